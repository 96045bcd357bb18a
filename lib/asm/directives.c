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

// A comment that has only spaces before it is read as a division. That is nearly always an error,
// which is then explained.
static void explain_slash(M1Assembler *as, M1Span formula, M1Diagnostic *report) {
    const char *text = m1_source_text(as->diags->sources, formula);
    for (uint32_t at = 1; at < formula.length && formula.start + at <= report->span.start; at++) {
        if (text[at] == '/' && text[at - 1] == ' ') {
            m1_diag_note(as->diags, report, (M1Span){formula.start + at, 1},
                         "this slash divides; a comment here begins with a tab and a slash");
            return;
        }
    }
}

static M1FormulaResult evaluate(M1Assembler *as, const M1Cell *cell, M1ValueUse purpose) {
    M1FormulaResult result = {0};
    size_t reports = as->diags->kept.count;
    as->pass.evaluation = (M1Evaluation){.purpose = purpose};
    m1_braces_value(as, m1_cell_terms(as, cell), &result);
    if (as->diags->kept.count > reports) {
        explain_slash(as, m1_term_span(m1_cell_terms(as, cell)), as->diags->kept.items[reports]);
    }
    return result;
}

// After a faulty condition nobody knows which lines were meant, so they get no messages.
static bool holds(M1Assembler *as, const M1Cell *cell) {
    size_t errors = as->diags->errors;
    bool is_true = m1_cell_is_sound(as, cell);
    if (is_true && (cell->kind == M1_CELL_IFDEF || cell->kind == M1_CELL_IFNDEF)) {
        is_true = m1_scope_is_defined(as, m1_cell_terms(as, cell)) == (cell->kind == M1_CELL_IFDEF);
    } else if (is_true && cell->kind != M1_CELL_ELSE) {
        M1FormulaResult result = evaluate(as, cell, M1_FOR_CONDITION);
        is_true = result.is_known && result.is_true;
    }
    as->unit.is_muted |=
        as->diags->errors > errors && !as->pass.is_final && !as->options.is_being_typed;
    return is_true;
}

// At a definition every branch is walked, since a call may choose any, and none leaves a trace.
static void walk_branch(M1Assembler *as, const M1Cell *directive, const M1Cell *end) {
    M1Context outer = as->context;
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
    as->context = outer;
}

// The branches of a body are looked at once, at its definition, and not at each call.
static void skip_branch(M1Assembler *as, const M1Cell *directive, const M1Cell *end) {
    if (as->pass.is_final && as->context.kind != M1_CONTEXT_CALL && !as->unit.is_muted) {
        m1_lint_skipped(as->lint, directive + 1, end);
    }
    if (m1_pass_keeps_mentions(as) && !as->context.macro) {
        uint32_t start = directive->span.start + directive->span.length;
        M1_PUSH(as->arena, &as->unit.assembly->skipped) = (M1Span){start, end->span.start - start};
    }
}

static const M1Cell *run_condition(M1Assembler *as, const M1Cell *cell) {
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

static const char *message_of(M1Assembler *as, const M1Term *text) {
    return m1_arena_string(as->arena, m1_source_text(as->diags->sources, m1_term_span(text)),
                           text->length);
}

// An assertion that uses a symbol which is assigned further down waits for that symbol's last
// value.
static void run_assertion(M1Assembler *as, const M1Cell *cell) {
    M1FormulaResult result = evaluate(as, cell, M1_FOR_ASSERTION);
    if (as->pass.evaluation.is_stale) {
        m1_count_record(as, cell->span);
        M1_PUSH(as->arena, &as->unit.assertions) = (M1Assertion){
            cell, as->context, as->pass.core, as->pass.routine, as->pass.radix.is_decimal};
        return;
    }
    const M1Term *formula = m1_cell_terms(as, cell);
    M1Span span = m1_term_span(formula);
    if (!result.is_known || result.is_true || as->pass.mode == M1_MODE_DEFINE) {
        return;
    }
    M1Buffer text = {.arena = as->arena};
    if (m1_report_is_wanted(as, M1_E_ASSERTION, span)) {
        bool has_message = m1_braces_end(formula) < m1_cell_terms(as, cell + 1);
        m1_buffer_printf(&text, "the assertion fails: %s",
                         has_message ? message_of(as, m1_braces_end(formula))
                                     : m1_source_quote(as->diags->sources, span));
        if (result.has_comparison) {
            m1_buffer_text(&text, "; ");
            m1_formula_show_comparison(&text, &result);
        }
    }
    m1_report(as, M1_E_ASSERTION, span, "%s", text.count ? m1_buffer_string(&text) : "");
}

void m1_assert_deferred(M1Assembler *as) {
    M1Core core = as->pass.core;
    for (size_t i = 0, count = as->unit.assertions.count; i < count; i++) {
        M1Assertion assertion = as->unit.assertions.items[i];
        as->context = assertion.context;
        as->pass.core = assertion.core;
        as->pass.routine = assertion.routine;
        as->pass.radix = (M1Radix){assertion.is_decimal, assertion.is_decimal, {0}};
        run_assertion(as, assertion.cell);
    }
    as->pass.core = core;
}

const M1Cell *m1_run_directive(M1Assembler *as, const M1Cell *cell) {
    if (m1_kind_opens_condition(cell->kind)) {
        return run_condition(as, cell);
    }
    if (m1_kind_ends_branch(cell->kind)) {
        m1_report(as, M1_E_BAD_CONDITION, cell->span, "no '#if' is open here in this %s",
                  as->context.macro ? "macro" : "file");
        // One error will do for the rest of the condition, whose first line is missing.
        return find_endif(as, cell, as->context.end) + 1;
    }
    if (!m1_cell_is_sound(as, cell)) {
        as->unit.is_muted |= cell->kind == M1_CELL_INCLUDE && as->pass.mode != M1_MODE_DEFINE;
    } else if (cell->kind == M1_CELL_INCLUDE) {
        m1_include(as, cell);
    } else if (cell->kind == M1_CELL_ERROR) {
        bool is_wanted = m1_report_is_wanted(as, M1_E_ASSERTION, cell->span);
        m1_report(as, M1_E_ASSERTION, cell->span, "%s",
                  is_wanted ? message_of(as, m1_cell_terms(as, cell)) : "");
    } else if (as->pass.is_final) {
        run_assertion(as, cell);
    }
    return cell + 1;
}
