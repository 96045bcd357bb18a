// The walk over a context's cells. It finds out what statement each one begins, and passes that to
// its handler. Both passes take the same walk, and differ only in what is known and in the mode.

#include "asm/state.h"

static const M1Cell *run_noinput(M1Assembler *as, const M1Cell *cell) {
    as->unit.assembly->no_loader = true;
    return cell + 1;
}

static const struct {
    const M1Cell *(*run)(M1Assembler *as, const M1Cell *cell);
    // It takes no operand, and in a macro's body it does nothing until the call.
    bool stands_alone;
} pseudos[M1_PSEUDOS] = {
    [M1_PSEUDO_DEFINE] = {m1_run_define, false},
    [M1_PSEUDO_TERMINATE] = {m1_run_terminate, false},
    [M1_PSEUDO_REPEAT] = {m1_run_repeat, false},
    [M1_PSEUDO_START] = {m1_run_start, false},
    [M1_PSEUDO_TEXT] = {m1_run_text, false},
    [M1_PSEUDO_DIMENSION] = {m1_run_dimension, false},
    [M1_PSEUDO_CONSTANTS] = {m1_run_constants, true},
    [M1_PSEUDO_VARIABLES] = {m1_run_variables, true},
    [M1_PSEUDO_EXPUNGE] = {m1_run_expunge, true},
    [M1_PSEUDO_NOINPUT] = {run_noinput, true},
};

M1_APART static const M1Cell *run_pseudo(M1Assembler *as, const M1Cell *cell, M1Pseudo pseudo) {
    if (pseudos[pseudo].run && !pseudos[pseudo].stands_alone) {
        return pseudos[pseudo].run(as, cell);
    }
    const char *name = m1_name_of_pseudo(pseudo);
    if (cell->end > M1_END_NEWLINE) {
        m1_report(as, M1_E_BAD_EXPRESSION, cell->span,
                  cell->end == M1_END_SLASH ? "'%s' is no origin\n"
                                              "put a tab before the slash of a comment"
                                            : "the pseudo-instruction '%s' cannot stand here",
                  name);
        return m1_cell_after(cell, M1_GAP_TAB);
    }
    if (!m1_cell_is_sound(as, cell)) {
        return cell + 1;
    }
    if (m1_cell_size(cell) > 1) {
        m1_report(as, M1_W_EXTRA_ARGUMENT, m1_term_span(m1_cell_terms(as, cell) + 1),
                  "'%s' takes no operand; this is ignored", name);
    }
    return as->pass.mode == M1_MODE_DEFINE ? cell + 1 : pseudos[pseudo].run(as, cell);
}

// `decimal` and `octal` count as zero beside a syllable, but alone they make no word.
M1_APART static bool only_sets_radix(M1Assembler *as, M1Expression expression) {
    for (const M1Term *term = expression.first; term < expression.end; term++) {
        if (term->kind != M1_TERM_NAME || !m1_pseudo_is_radix(m1_lookup_syllable(as, term))) {
            return false;
        }
    }
    return true;
}

static M1_INLINED const M1Cell *run_word(M1Assembler *as, const M1Cell *cell) {
    M1Expression expression = m1_cell_expression(as, cell, 0);
    const M1Value *value = m1_expression_value(as, expression, M1_FOR_WORD);
    if (M1_RARELY(!value->word) && (!(value->traits & M1_OPERAND) || !m1_cell_size(cell)) &&
        only_sets_radix(as, expression)) {
        return cell + 1;
    }
    if (m1_pass_is_linted(as)) {
        m1_lint_word(as->lint, &as->pass.evaluation, m1_core_position(as));
    }
    m1_count_record(as, cell->span);
    if (M1_RARELY(as->has_fields) && as->pass.mode == M1_MODE_EMIT) {
        m1_fields_check(as, *value, cell->span, false);
    }
    m1_core_store(as, M1_EVENT_WORD, value, cell->span);
    return cell + 1;
}

M1_INLINED const M1Cell *m1_statement_run(M1Assembler *as, M1Statement statement) {
    const M1Cell *cell = statement.cell;
    switch (statement.kind) {
    case M1_STATEMENT_WORD:
        return run_word(as, cell);
    case M1_STATEMENT_TAG:
        return m1_run_tag(as, cell);
    case M1_STATEMENT_ORIGIN:
        return m1_run_origin(as, cell);
    case M1_STATEMENT_ASSIGNMENT:
        return m1_run_assignment(as, cell);
    case M1_STATEMENT_CALL:
        return m1_run_call(as, cell, statement.macro);
    case M1_STATEMENT_PSEUDO:
        return run_pseudo(as, cell, statement.pseudo);
    case M1_STATEMENT_TITLE:
        return m1_run_title(as, cell);
    case M1_STATEMENT_COMMENT:
        return m1_run_comment(as, cell);
    case M1_STATEMENT_DIRECTIVE:
        return m1_run_directive(as, cell);
    }
    return cell + 1;
}

static M1_INLINED M1Statement classify(M1Assembler *as, const M1Cell *cell, bool warns) {
    if (M1_RARELY(cell->kind != M1_CELL_EXPRESSION)) {
        M1StatementKind kind = cell->kind == M1_CELL_TITLE     ? M1_STATEMENT_TITLE
                               : cell->kind == M1_CELL_COMMENT ? M1_STATEMENT_COMMENT
                                                               : M1_STATEMENT_DIRECTIVE;
        return (M1Statement){.kind = kind, .cell = cell};
    }
    M1Operation operation =
        cell->has_head ? m1_lookup_operation(as, m1_cell_terms(as, cell), warns) : (M1Operation){0};
    bool is_pseudo = operation.pseudo && (pseudos[operation.pseudo].run ||
                                          (cell->is_name && cell->end == M1_END_SLASH));
    M1StatementKind kind = operation.macro               ? M1_STATEMENT_CALL
                           : is_pseudo                   ? M1_STATEMENT_PSEUDO
                           : cell->end <= M1_END_NEWLINE ? M1_STATEMENT_WORD
                           : cell->end == M1_END_EQUALS  ? M1_STATEMENT_ASSIGNMENT
                           : cell->end == M1_END_COMMA   ? M1_STATEMENT_TAG
                                                         : M1_STATEMENT_ORIGIN;
    return (M1Statement){kind, operation.pseudo, operation.macro, cell};
}

M1Statement m1_statement_at(M1Assembler *as, const M1Cell *cell) {
    return classify(as, cell, false);
}

M1_INLINED bool m1_statement_is(M1Assembler *as, const M1Cell *cell, M1Pseudo pseudo) {
    return cell->may_be_pseudo && m1_cell_terms(as, cell)->name->pseudo == pseudo &&
           m1_statement_at(as, cell).pseudo == pseudo;
}

M1_INLINED void m1_statement_walk(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    while (cell < end && !as->unit.is_stopped) {
        cell = M1_RARELY(as->dialect.run) ? as->dialect.run(as, classify(as, cell, true))
                                          : m1_statement_run(as, classify(as, cell, true));
    }
}

M1Expression m1_statement_operand(M1Assembler *as, const M1Cell *cell) {
    // The name of a macro may even stand on a later line than its `define`.
    bool may_leave_line = m1_cell_terms(as, cell)->name->pseudo == M1_PSEUDO_DEFINE;
    const M1Cell *next = cell + 1;
    while (may_leave_line && next->kind == M1_CELL_COMMENT) {
        next++;
    }
    bool follows = cell->is_name && cell->end <= M1_END_NEWLINE && next < as->context.end &&
                   next->kind == M1_CELL_EXPRESSION &&
                   (may_leave_line || (next->gap == M1_GAP_TAB && !cell->space_before_end));
    return follows ? m1_cell_expression(as, next, 0) : m1_cell_expression(as, cell, 1);
}
