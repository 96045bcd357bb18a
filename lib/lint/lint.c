// The lint's entry points, which hand each expression to the checks that apply to it, and the
// helpers with which those checks word their warnings.

#include "lint/checks.h"
#include "pdp1/spell.h"

#include <strings.h>

M1Lint *m1_lint_new(M1Diagnostics *diags, M1LintHost host) {
    M1Arena *arena = diags->sources->arena;
    M1Lint *lint = M1_NEW(arena, M1Lint, 1);
    *lint = (M1Lint){.arena = arena, .diags = diags, .host = host};
    return lint;
}

// Asking what a name means takes time, so the checks that do are given only an expression whose
// text calls for them.
M1_APART static void check_text(M1Lint *lint, const M1Evaluation *expression) {
    if (expression->value.traits & M1_UNKNOWN) {
        return; // An error has been given.
    }
    if (expression->end - expression->first > 1) {
        m1_lint_check_spaces(lint, expression);
        m1_lint_check_indirect(lint, expression);
    }
    if (expression->purpose == M1_FOR_ORIGIN) {
        m1_lint_check_origin(lint, expression);
    } else if (expression->cell->comment_after_space) {
        m1_lint_check_comment(lint, expression);
    }
}

// Returns whether there is a slash, a wide gap, a digit 1, or a sum that could be a row of words.
static M1_INLINED bool has_doubtful_text(const M1Lint *lint, const M1Evaluation *expression) {
    const M1Term *first = expression->first;
    for (const M1Term *term = first + 1; term < expression->end; term++) {
        if (term->start > term[-1].start + term[-1].length + 1U ||
            (term->kind == M1_TERM_NUMBER && term->octal == 1)) {
            return true;
        }
    }
    bool has_instruction = expression->value.instructions;
    return expression->purpose == M1_FOR_WORD
               ? !has_instruction || first->kind == M1_TERM_NUMBER || lint->hiding_indirect.name ||
                     expression->cell->comment_after_space
               : has_instruction || expression->purpose == M1_FOR_ORIGIN ||
                     expression->cell->comment_after_space;
}

M1_INLINED void m1_lint_expression(M1Lint *lint, const M1Evaluation *expression) {
    if (expression->value.place.count == 2) {
        m1_lint_check_two_places(lint, expression);
    }
    if (has_doubtful_text(lint, expression)) {
        check_text(lint, expression);
    }
}

M1_INLINED void m1_lint_word(M1Lint *lint, const M1Evaluation *word, uint32_t location) {
    m1_lint_value(lint, &word->value, word->cell->span);
    if (word->cell->end == M1_END_TAB) {
        m1_lint_check_tab(lint, word);
    }
    m1_lint_check_flow(lint, word, location);
    m1_lint_expression(lint, word);
}

void m1_lint_end(M1Lint *lint, const M1Assembly *assembly) {
    if (!assembly->is_cut_short) {
        m1_lint_check_narrow_masks(lint);
        m1_lint_check_jumps(lint, assembly);
        m1_lint_check_names(lint, assembly);
    }
    lint->unit = (M1LintUnit){0};
    // Where errors carry the codes of DEC's MACRO, those are wanted, and our spellings are refused.
    if (!lint->diags->show_macro_codes && !m1_lint_refuse_am1(lint, assembly)) {
        m1_lint_explain_habits(lint);
        if (assembly->events.count && assembly->events.items[0].kind == M1_EVENT_TITLE) {
            m1_lint_check_title(lint, assembly->events.items[0].span);
        }
    }
}

M1LintSite m1_lint_site(const M1Lint *lint, M1Span span) {
    const M1Call *call = *lint->host.call;
    return (M1LintSite){span, call ? call->frame : NULL};
}

M1Diagnostic *m1_lint_warn_at(M1Lint *lint, M1DiagId id, M1LintSite site, const char *format, ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *report = m1_diag_vreport(lint->diags, id, site.span, format, values);
    va_end(values);
    if (report) {
        report->frame = site.frame;
    }
    return report;
}

const char *m1_lint_spell(M1Lint *lint, M1Word word) {
    M1Buffer text = {.arena = lint->arena};
    M1Buffer instruction = {.arena = lint->arena};
    m1_buffer_printf(&text, "%06o", word);
    if (m1_instruction_group(word) == M1_GROUP_NONE) {
        m1_buffer_text(&text, ", which is no instruction");
    } else if (m1_spell_word(&instruction, word, NULL)) {
        m1_buffer_printf(&text, ", which is '%s'", m1_buffer_string(&instruction));
    }
    return m1_buffer_string(&text);
}

M1Meaning m1_lint_meaning(M1Lint *lint, const M1Term *term) {
    return term->kind == M1_TERM_NAME ? lint->host.meaning_of_term(lint->host.context, term)
                                      : (M1Meaning){.value.traits = M1_OPERAND};
}

bool m1_lint_is_named(const M1Term *term, const char *name) {
    return term->kind == M1_TERM_NAME && strcasecmp(term->name->text, name) == 0;
}
