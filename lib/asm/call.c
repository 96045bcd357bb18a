// Calls of macros. Each argument is evaluated once, at the call, and passed by value.

#include "asm/call.h"

#include "asm/bound.h"
#include "asm/core.h"
#include "asm/define.h"
#include "asm/expression.h"
#include "asm/limit.h"
#include "asm/report.h"
#include "asm/statement.h"
#include "asm/tables.h"
#include "lint/lint.h"

static void pass_argument(M1Assembler *as, M1Call *call, const M1Cell *cell, size_t skipped) {
    M1Macro *macro = call->macro;
    size_t size = m1_cell_size(cell) - skipped;
    const M1Term *term = m1_walk_terms(as, cell) + skipped;
    m1_limit_steps(as, size, cell->span);
    M1Argument argument = {.value = m1_expression(as, cell, skipped, "usa")};
    m1_walk_lint(as, M1_LINT_ARGUMENT, argument.value, cell, skipped);
    if (size == 1 && term->kind == M1_TERM_NAME && !term->is_negated) {
        const M1Argument *dummy = m1_walk_dummy(as, term);
        argument.name = dummy ? dummy->name : term;
    }
    if (size == 0 && cell->end != M1_END_COMMA) {
        return;
    }
    if (as->dialect->binds_at_definition) {
        argument = m1_bound_keep(as, argument.value, NULL, cell->span);
    }
    if (++call->given > macro->parameters) {
        if (call->given == macro->parameters + 1) {
            m1_report(as, M1_W_EXTRA_ARGUMENT,
                      size ? m1_source_join(m1_term_span(term), cell->span) : cell->span,
                      "'%s' takes %u argument%s; this one is ignored", macro->name->text,
                      macro->parameters, macro->parameters == 1 ? "" : "s");
        }
        return;
    }
    if (size == 0) {
        M1Diagnostic *report = m1_report(as, M1_W_EMPTY_ARGUMENT, cell->span,
                                         "the argument for '%s' is empty, and so is 0",
                                         macro->dummies.items[call->given]->name->text);
        m1_report_advice(as, report, "simtools macro1 would move the later ones up; write the 0");
    }
    if (!macro->is_active && !macro->is_unfinished) {
        macro->arguments[call->given] = argument;
    }
}

static void expand(M1Assembler *as, M1Call *call) {
    M1Pass *pass = &as->pass;
    M1Macro *macro = call->macro;
    macro->arguments[0] = (M1Argument){
        .value = {.word = call->origin & M1_ADDRESS_MASK,
                  .place = m1_place_at(call->origin & M1_ADDRESS_MASK),
                  .traits = M1_OPERAND | M1_ADDRESS | (pass->location_is_unknown ? M1_UNKNOWN : 0)},
        .level = 1,
        .is_origin = true};
    size_t given = call->given < macro->parameters ? call->given : macro->parameters;
    for (size_t i = 1 + given; i < macro->dummies.count; i++) {
        macro->arguments[i] = (M1Argument){.value.traits = M1_OMITTED,
                                           .level = (uint16_t)(call->depth + pass->is_compiling)};
    }
    m1_limit_steps(as, macro->dummies.count, call->span);
    m1_limit_record(as, call->span);

    M1Macro *defining = pass->defining;
    uint32_t repeats = pass->repeats;
    bool is_linted = m1_walk_is_linted(as);
    macro->is_active = macro->was_called = true;
    pass->repeats = 0;
    m1_walk_enter(as, call, NULL);
    if (is_linted) {
        const char *omitted =
            given < macro->parameters ? macro->dummies.items[given + 1]->name->text : NULL;
        m1_lint_enter_call(
            as->lint, &(M1LintCall){m1_report_frame(as), call->origin, omitted, call->tab_follows});
    }
    m1_statement_walk_inside(as, macro->body, macro->end, 1, call->span);
    m1_walk_enter(as, call->caller, defining);
    macro->is_active = false;
    pass->repeats = repeats;
    if (is_linted) {
        m1_lint_leave_call(as->lint, pass->location);
    }
}

static M1Shape shape_so_far(const M1Pass *pass) {
    return (M1Shape){pass->words, pass->pool_uses, pass->records, pass->steps, pass->surprises};
}

// Pass 1 needs only the room that a call takes, and for most macros that is the same every time.
static void expand_for_size(M1Assembler *as, M1Call *call) {
    M1Pass *pass = &as->pass;
    M1Macro *macro = call->macro;
    const M1Shape *shape = &macro->shape;
    if (macro->shape_pass == as->pass_number && macro->shape_definitions == pass->definitions) {
        m1_core_pass_over(as, shape->words, call->span);
        pass->pool_uses += shape->constants;
        pass->records += shape->records - 1;
        m1_limit_record(as, call->span);
        m1_limit_steps(as, shape->steps, call->span);
        return;
    }
    M1Shape before = shape_so_far(pass);
    expand(as, call);
    M1Shape after = shape_so_far(pass);
    if (after.surprises == before.surprises) {
        macro->shape = (M1Shape){after.words - before.words, after.constants - before.constants,
                                 after.records - before.records, after.steps - before.steps, 0};
        macro->shape_pass = as->pass_number;
        macro->shape_definitions = pass->definitions;
    }
}

// Whether a comment follows the last argument, or a comma after it, with no tab.
static bool comment_touches(M1Assembler *as, const M1Cell *last) {
    const char *after = m1_source_text(as->diags->sources, last->span) + last->span.length;
    size_t passed = last->end == M1_END_COMMA ? strspn(after, ", ") : 0;
    m1_limit_steps(as, passed, last->span);
    return last->comment_after_space || (last->end == M1_END_COMMA && after[passed] == '/');
}

// Returns whether the statement is a call and nothing else.
static bool check_form(M1Assembler *as, const M1Cell *first, const M1Cell *last) {
    const M1Term *name = m1_walk_terms(as, first);
    if (last->end > M1_END_COMMA) {
        M1Diagnostic *report =
            m1_report(as, M1_E_BAD_CALL, last->span, "a call must end with a tab or the line");
        m1_report_advice(as, m1_report_code(report, "ilf"),
                         "put a tab before the slash of a comment");
        return false;
    }
    if (m1_cell_size(first) > 1 && name[1].join != M1_OPERATOR_ADD && !first->remarks) {
        m1_report(as, M1_E_BAD_CALL, first->span, "the macro '%s' is called inside an expression",
                  name->name->text);
        return false;
    }
    if (last->end == M1_END_COMMA && last[1].gap == M1_GAP_NONE && last[1].kind != M1_CELL_REMARK) {
        m1_report(as, M1_E_BAD_CALL, last[1].span, "a pseudo-instruction cannot be an argument");
    } else if (as->dialect->refuses_extensions && m1_cell_size(first) == 1 && !first->is_name &&
               !first->remarks) {
        m1_report_refusal(as, "", first->span, "DEC's MACRO needs an argument after this sign");
    } else if (as->dialect->spaced_slash_is_origin && comment_touches(as, last)) {
        m1_report_refusal(as, "ilf", last->span,
                          "after a call, DEC's MACRO needs a tab before a comment");
    }
    return true;
}

const M1Cell *m1_call(M1Assembler *as, M1Macro *macro, const M1Cell *cell) {
    M1Call call = {.caller = as->pass.call,
                   .macro = macro,
                   .depth = as->pass.call ? as->pass.call->depth + 1 : 1,
                   .origin = as->pass.location,
                   .first_word = as->pass.words};
    const M1Cell *last = cell;
    while (m1_cell_goes_on(last, M1_END_COMMA)) {
        last++;
    }
    m1_limit_steps(as, (size_t)(last - cell), cell->span);
    call.span = m1_source_join(cell->span, last->span);
    if (!check_form(as, cell, last) && !as->dialect->refuses_extensions) {
        return m1_statement_skip(as, last);
    }
    call.tab_follows =
        m1_cell_size(cell) == 1 && cell[1].gap == M1_GAP_TAB && cell[1].kind == M1_CELL_EXPRESSION;
    uint32_t slots = as->pass.tables.slots;
    m1_define_reference(as, macro->name, m1_term_span(m1_walk_terms(as, cell)), false);
    for (const M1Cell *argument = cell; argument <= last; argument++) {
        pass_argument(as, &call, argument, argument == cell);
    }
    if (as->dialect->most_dummies && last - cell > as->dialect->most_dummies) {
        m1_report_refusal(as, "tmp", call.span, "DEC's MACRO allows a call at most %d arguments",
                          as->dialect->most_dummies + 1);
    }
    if (as->pass.defining && !as->pass.is_compiling) {
        as->pass.location += macro->size;
    } else if (macro->is_active) {
        as->pass.surprises++;
        m1_report(as, M1_E_MACRO_RECURSION, call.span,
                  "the macro '%s' calls itself, which would never end", macro->name->text);
    } else {
        if (as->pass.is_final || as->pass.is_compiling) {
            expand(as, &call);
            m1_tables_use_macro(as, macro, call.span);
        } else {
            expand_for_size(as, &call);
        }
    }
    if (as->pass.defining) {
        as->pass.tables.slots = slots;
    }
    return last + 1;
}
