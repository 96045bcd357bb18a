// A call works out each argument once, where the call stands, and gives the values to the macro's
// dummies. Then it walks the body in a context of its own, with R as the location of the call.

#include "asm/state.h"
#include "base/text.h"

static void pass_argument(M1Assembler *as, M1Call *call, M1Expression argument) {
    M1Macro *macro = call->macro;
    const M1Cell *cell = argument.cell;
    const M1Term *term = argument.first;
    size_t size = (size_t)(argument.end - term);
    if (size == 0 && cell->end != M1_END_COMMA) {
        (void)m1_cell_is_sound(as, cell);
        return;
    }
    const M1Value *value = m1_expression_value(as, argument, M1_FOR_ARGUMENT);
    m1_pass_lint(as);
    if (++call->given > macro->parameters) {
        if (call->given == macro->parameters + 1) {
            m1_report(as, M1_W_EXTRA_ARGUMENT,
                      size ? m1_source_join(m1_term_span(term), cell->span) : cell->span,
                      "'%s' takes %u argument%s; this one is ignored", macro->name->text,
                      macro->parameters, m1_text_plural(macro->parameters));
        }
        return;
    }
    M1Dummy *dummy = &macro->dummies.items[call->given];
    if (size == 0) {
        m1_report(as, M1_W_EMPTY_ARGUMENT, cell->span,
                  "the argument for '%s' is empty, and so is 0\n"
                  "simtools macro1 would move the later ones up; write the 0",
                  dummy->entry->name.text);
    }
    if (macro->is_active) {
        return;
    }
    *dummy = (M1Dummy){.entry = dummy->entry, .value = *value};
    if (size == 1 && term->kind == M1_TERM_NAME && !term->is_negated) {
        const M1Dummy *passed_on = m1_term_dummy(as, term);
        dummy->term = passed_on ? passed_on->term : term;
        dummy->named = passed_on ? passed_on->named : m1_term_entry(as, term);
    }
}

static void expand(M1Assembler *as, M1Call *call) {
    M1Macro *macro = call->macro;
    M1Dummy *dummies = macro->dummies.items;
    size_t given = call->given < macro->parameters ? call->given : macro->parameters;
    dummies[0] = (M1Dummy){.entry = dummies[0].entry, .value = m1_core_here(as)};
    for (size_t i = 1 + given; i < macro->dummies.count; i++) {
        dummies[i] = (M1Dummy){.entry = dummies[i].entry, .value.traits = M1_OMITTED};
    }
    m1_count_steps(as, macro->dummies.count, call->span);
    m1_count_record(as, call->span);

    M1LintSkip skip = {0};
    if (m1_pass_is_linted(as)) {
        m1_call_frame(as->arena, call);
        skip = m1_lint_skip_before(as->lint, call->origin);
    }
    macro->is_active = macro->was_called = true;
    M1Context body = m1_context_of_body(macro, call);
    m1_context_walk(as, &body, 1);
    macro->is_active = false;
    if (skip.span.start) {
        m1_lint_call(as->lint, call, skip, m1_core_position(as));
    }
}

// Returns whether the statement is a call and nothing else. If not, that has been reported.
static bool is_well_formed(M1Assembler *as, const M1Cell *first, const M1Cell *last) {
    const M1Term *name = m1_cell_terms(as, first);
    bool runs_into_terminate = last >= as->context.end;
    if (last->end > M1_END_COMMA || runs_into_terminate) {
        m1_report(as, M1_E_CALL_END, last->span, "a call must end with a tab or the line\n%s",
                  runs_into_terminate ? "give 'terminate' a line of its own"
                                      : "put a tab before the slash of a comment");
        return false;
    }
    if (m1_cell_size(first) > 1 && name[1].join != M1_OPERATOR_ADD && !first->has_remarks) {
        m1_report(as, M1_E_BAD_CALL, first->span, "the macro '%s' is called inside an expression",
                  name->name->text);
        return false;
    }
    return true;
}

const M1Cell *m1_run_call(M1Assembler *as, const M1Cell *cell, M1Macro *macro) {
    const M1Cell *last = m1_cell_last_of_list(cell);
    M1Call *caller = as->context.call;
    M1Call call = {.caller = caller,
                   .macro = macro,
                   .span = m1_source_join(cell->span, last->span),
                   .number = ++as->pass.calls,
                   .depth = caller ? caller->depth + 1 : 1,
                   .origin = m1_core_position(as)};
    if (!is_well_formed(as, cell, last)) {
        return m1_cell_after(last, M1_GAP_TAB);
    }
    m1_mention_in_listing(as, m1_symbols_macro_entry(as, macro->name),
                          m1_term_span(m1_cell_terms(as, cell)), false);
    for (const M1Cell *argument = cell; argument <= last; argument++) {
        pass_argument(as, &call, m1_cell_expression(as, argument, argument == cell));
    }
    if (as->pass.mode == M1_MODE_DEFINE && !as->dialect.compiles_macros) {
        as->pass.core.location += macro->size;
    } else if (macro->is_active) {
        m1_report(as, M1_E_MACRO_RECURSION, call.span,
                  "the macro '%s' calls itself, which no macro may do", macro->name->text);
    } else {
        call.tab_follows_name = m1_cell_size(cell) == 1 && m1_cell_has_tab_after(cell);
        expand(as, &call);
    }
    return last + 1;
}

const M1Frame *m1_call_frame(M1Arena *arena, M1Call *call) {
    if (call && !call->frame) {
        M1Frame *frame = M1_NEW(arena, M1Frame, 1);
        *frame = (M1Frame){m1_call_frame(arena, call->caller), call->macro->name->text, call->span};
        call->frame = frame;
    }
    return call ? call->frame : NULL;
}
