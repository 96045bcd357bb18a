// A condition is `#if`, `#ifdef` or `#ifndef`, any number of `#elif`, perhaps `#else`, and
// `#endif`. The parser has made a cell of each of those lines, and has parsed the branches between
// them like any other text. Here one branch is chosen and walked. The others define nothing, and
// the only fault that is sought in them is a misspelt `#else`.

#include "asm/state.h"

// Returns the #elif, #else or #endif that ends the branch after this directive, or NULL. A
// condition must end in its own file.
static const M1Cell *end_of_branch(M1Assembler *as, const M1Cell *directive, const M1Cell *end) {
    const M1Cell *cell = directive + 1;
    size_t open = 0;
    for (; cell < end && cell->gap != M1_GAP_FILE && (open || !m1_kind_ends_branch(cell->kind));
         cell++) {
        open += m1_kind_opens_condition(cell->kind);
        open -= cell->kind == M1_CELL_ENDIF;
    }
    m1_count_steps(as, (size_t)(cell - directive) / 4, directive->span);
    return cell < end && cell->gap != M1_GAP_FILE && !as->unit.is_stopped ? cell : NULL;
}

// Returns the #endif of the condition that the directive belongs to, or else the directive.
static const M1Cell *find_endif(M1Assembler *as, const M1Cell *directive, const M1Cell *end) {
    const M1Cell *last = as->unit.is_stopped ? NULL : directive;
    while (last && last->kind != M1_CELL_ENDIF) {
        last = end_of_branch(as, last, end);
    }
    return last ? last : directive;
}

const M1Cell *m1_condition_pass_over(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    return m1_kind_opens_condition(cell->kind) ? find_endif(as, cell, end) : cell;
}

// After a faulty condition nobody knows which lines were meant, so they get no messages.
static bool holds(M1Assembler *as, const M1Cell *cell) {
    size_t errors = as->diags->errors;
    bool is_true = m1_cell_is_sound(as, cell);
    if (is_true && (cell->kind == M1_CELL_IFDEF || cell->kind == M1_CELL_IFNDEF)) {
        is_true = m1_scope_is_defined(as, m1_cell_terms(as, cell)) == (cell->kind == M1_CELL_IFDEF);
    } else if (is_true && cell->kind != M1_CELL_ELSE) {
        M1FormulaResult result = m1_directive_evaluate(as, cell, M1_FOR_CONDITION);
        is_true = result.is_known && result.is_true;
    }
    as->unit.is_muted |=
        as->diags->errors > errors && !as->pass.is_final && !as->options.is_being_typed;
    return is_true;
}

// At a definition every branch is walked, since a call may choose any, and none leaves a trace.
static void walk_branch(M1Assembler *as, const M1Cell *directive, const M1Cell *end) {
    bool was_branch = as->context.is_branch;
    as->context.is_branch = true;
    M1Context branch = as->context;
    branch.first = directive + 1;
    branch.end = end;
    branch.cause = directive->span;
    M1Radix radix = as->pass.radix;
    uint32_t location = as->pass.core.location;
    if (as->pass.mode == M1_MODE_MEASURE) {
        m1_symbols_declare(as, branch.first, branch.end);
    }
    m1_context_walk(as, &branch, 1);
    if (as->pass.mode == M1_MODE_DEFINE) {
        as->pass.radix = radix;
        as->pass.core.location = location;
    }
    as->context.is_branch = was_branch;
}

// The branches of a body are looked at once, at its definition, and not at each call.
static void skip_branch(M1Assembler *as, const M1Cell *directive, const M1Cell *end) {
    if (as->pass.is_final && as->context.kind != M1_CONTEXT_CALL && !as->unit.is_muted) {
        m1_lint_skipped(as->lint, directive + 1, end);
    }
    if (M1_RARELY(as->pass.keeps_mentions) && !as->context.macro) {
        uint32_t start = directive->span.start + directive->span.length;
        M1_PUSH(as->arena, &as->unit.assembly->skipped) = (M1Span){start, end->span.start - start};
    }
}

const M1Cell *m1_run_condition(M1Assembler *as, const M1Cell *cell) {
    if (m1_kind_ends_branch(cell->kind)) {
        m1_report(as, M1_E_BAD_CONDITION, cell->span, "no '#if' is open here in this %s",
                  as->context.macro ? "macro" : "file");
        // One error will do for the rest of the condition, whose first line is missing.
        return find_endif(as, cell, as->context.end) + 1;
    }
    const M1Cell *last = m1_condition_pass_over(as, cell, as->context.end);
    if (last == cell) {
        M1Diagnostic *report = m1_report(as, M1_E_BAD_CONDITION, cell->span,
                                         "this condition has no '#endif' in its %s",
                                         as->context.macro ? "macro" : "file");
        m1_report_unfinished(as, report);
        return cell + 1;
    }
    bool is_chosen = false;
    for (const M1Cell *next; cell != last && (next = end_of_branch(as, cell, last + 1));
         cell = next) {
        if (cell->kind == M1_CELL_ELSE && next != last) {
            m1_diag_note(as->diags,
                         m1_report(as, M1_E_BAD_CONDITION, next->span,
                                   "only '#endif' may follow '#else' in a condition"),
                         cell->span, "the '#else' is here");
        }
        if (as->pass.mode == M1_MODE_DEFINE) {
            (void)holds(as, cell);
            walk_branch(as, cell, next);
        } else if (is_chosen) {
            (void)m1_cell_is_sound(as, cell);
        } else if (holds(as, cell)) {
            is_chosen = true;
            walk_branch(as, cell, next);
            continue;
        }
        skip_branch(as, cell, next);
    }
    (void)m1_cell_is_sound(as, last);
    return last + 1;
}
