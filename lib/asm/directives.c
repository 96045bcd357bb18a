// The directives that are a single line. `#assert` and `#error` make no word, and only stop a
// program that is not as its writer requires. Conditions and `#include` are handed on from here.

#include "asm/state.h"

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

M1FormulaResult m1_directive_evaluate(M1Assembler *as, const M1Cell *cell, M1ValueUse purpose) {
    M1FormulaResult result = {0};
    size_t reports = as->diags->kept.count;
    as->pass.evaluation = (M1Evaluation){.purpose = purpose};
    m1_braces_value(as, m1_cell_terms(as, cell), &result);
    if (as->diags->kept.count > reports) {
        explain_slash(as, m1_term_span(m1_cell_terms(as, cell)), as->diags->kept.items[reports]);
    }
    return result;
}

// An assertion that uses a symbol which is assigned further down waits for that symbol's last
// value.
static void run_assertion(M1Assembler *as, const M1Cell *cell) {
    M1FormulaResult result = m1_directive_evaluate(as, cell, M1_FOR_ASSERTION);
    if (as->pass.evaluation.is_stale) {
        m1_count_record(as, cell->span);
        M1_PUSH(as->arena, &as->unit.assertions) = (M1Assertion){
            cell, as->context, as->pass.core, as->pass.routine, as->pass.radix.is_decimal};
        return;
    }
    const M1Term *formula = m1_cell_terms(as, cell);
    M1Span span = m1_term_span(formula);
    if (!result.is_known || result.is_true || as->pass.mode == M1_MODE_DEFINE ||
        !m1_report_is_wanted(as, M1_E_ASSERTION, span)) {
        return;
    }
    M1Buffer text = {.arena = as->arena};
    const M1Term *message = m1_braces_end(formula);
    if (message < m1_cell_terms(as, cell + 1)) {
        m1_buffer_append(&text, m1_source_text(as->diags->sources, m1_term_span(message)),
                         message->length);
    } else {
        m1_buffer_text(&text, m1_source_quote(as->diags->sources, span));
    }
    if (result.has_comparison) {
        m1_buffer_text(&text, "; ");
        m1_formula_show_comparison(&text, &result);
    }
    m1_report(as, M1_E_ASSERTION, span, "the assertion fails: %s", m1_buffer_string(&text));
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
    if (m1_kind_opens_condition(cell->kind) || m1_kind_ends_branch(cell->kind)) {
        return m1_run_condition(as, cell);
    }
    if (!m1_cell_is_sound(as, cell)) {
        as->unit.is_muted |= cell->kind == M1_CELL_INCLUDE && as->pass.mode != M1_MODE_DEFINE;
    } else if (cell->kind == M1_CELL_INCLUDE) {
        m1_include(as, cell);
    } else if (cell->kind == M1_CELL_ERROR) {
        M1Span message = m1_term_span(m1_cell_terms(as, cell));
        m1_report(as, M1_E_ASSERTION, cell->span, "%.*s", (int)message.length,
                  m1_source_text(as->diags->sources, message));
    } else if (as->pass.is_final) {
        run_assertion(as, cell);
    }
    return cell + 1;
}
