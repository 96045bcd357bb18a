// Variables and arrays. Pass 1 gives them addresses at the next `variables`, in the order of their
// declaration; pass 2 sees that each is declared before it is used.

#include "asm/variables.h"

#include "asm/core.h"
#include "asm/define.h"
#include "asm/expression.h"
#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/remarks.h"
#include "asm/report.h"

static void declare(M1Assembler *as, const M1Term *term, M1Entry *entry, uint32_t size) {
    if (entry->role != M1_ROLE_VARIABLE) {
        if (!m1_define_is_allowed(as, term, M1_ROLE_VARIABLE) || as->pass.is_final) {
            entry->value.traits |= M1_COMPUTED; // so that no warning follows from the error
            return;
        }
        M1Value value = {.word = m1_walk_nothing(as),
                         .traits = M1_OPERAND | M1_NAMED | M1_ADDRESS | M1_UNPLACED};
        m1_define(as, entry, M1_ROLE_VARIABLE, value, m1_term_span(term));
    }
    m1_define_reference(as, entry->name, m1_term_span(term), true);
    entry->pass = as->pass_number;
    entry->size = size;
    M1_PUSH(as->arena, &as->pass.variables) = entry;
}

void m1_variables_mark(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    if (as->pass.defining && !as->options.variables_in_definition_order) {
        return;
    }
    bool is_declared = entry->pass == as->pass_number || entry->pass < as->first_pass;
    bool is_array = entry->role == M1_ROLE_VARIABLE && entry->is_array;
    if (entry->role <= M1_ROLE_PERMANENT ||
        (entry->role == M1_ROLE_VARIABLE && !is_declared && !is_array)) {
        declare(as, term, entry, 1);
    } else if (entry->role != M1_ROLE_VARIABLE && entry->role != M1_ROLE_IMPORTED &&
               as->dialect->refuses_extensions) {
        m1_report_refusal(as, "mdv", m1_term_span(term),
                          "'%s' is already a symbol, and cannot be a variable", entry->name->text);
    } else if (entry->role == M1_ROLE_ASSIGNED && m1_walk_is_linted(as)) {
        m1_lint_match(as->lint, M1_LINT_OVERBAR_ASSIGNED, term, entry->name->text, entry->span);
    } else if (entry->role == M1_ROLE_TAG && as->pass.is_final && !term->has_dot_overbar &&
               !entry->is_excused) {
        M1Diagnostic *report =
            m1_report(as, M1_W_OVERBAR_ON_LABEL, m1_term_span(term),
                      "'%s' is a label, so the overbar makes no variable", entry->name->text);
        m1_diag_note(as->diags, report, entry->span,
                     "the label is here; remove the overbar, or rename one of them");
        entry->is_excused = report != NULL;
    }
}

static void declare_array(M1Assembler *as, const M1Cell *cell) {
    const M1Term *name = m1_walk_terms(as, cell);
    const M1Term *end = m1_walk_terms(as, cell + 1);
    bool is_array = end - name >= 3 && name->kind == M1_TERM_NAME &&
                    name[1].kind == M1_TERM_CONSTANT && cell->end <= M1_END_COMMA &&
                    !name->is_negated && !name[1].is_negated &&
                    name[1].start == name->start + name->length;
    for (const M1Term *term = name + 2; is_array && term < end; term++) {
        is_array = term + 1 < end ? term->kind != M1_TERM_CONSTANT : term->kind == M1_TERM_CLOSE;
    }
    if (!is_array) {
        m1_report_code(
            m1_report(as, M1_E_BAD_DIMENSION, cell->span,
                      "'dimension' takes names with sizes, as in 'dimension a(10), b(n)'"),
            "ilf");
        return;
    }
    M1Value size = m1_expression(as, cell, 2, "usa");
    M1Entry *entry = m1_lookup_own(as, name->name);
    bool is_mine = entry->role == M1_ROLE_VARIABLE && entry->span.start == name->start &&
                   entry->pass != as->pass_number;
    M1Diagnostic *report = NULL;
    if (entry->role != M1_ROLE_NONE && !entry->is_spare && !is_mine) {
        report = m1_report(as, M1_E_BAD_DIMENSION, m1_term_span(name), "'%s' is already defined",
                           entry->name->text);
        m1_diag_note(as->diags, entry->span.start ? report : NULL, entry->span,
                     "it is defined here");
        m1_report_code(report, "mdd");
        return;
    }
    if (size.traits & M1_DOUBTFUL ||
        (is_mine && (uint32_t)m1_word_to_int(size.word) != entry->size && !entry->is_excused)) {
        report = m1_report(as, M1_E_BAD_DIMENSION, cell->span,
                           "the size of '%s' must be settled above this line", entry->name->text);
        m1_report_code(report, "usa");
    } else if (m1_word_to_int(size.word) < 0) {
        m1_report(as, M1_E_BAD_DIMENSION, cell->span, "the size of '%s' is negative",
                  entry->name->text);
    }
    declare(as, name, entry, m1_word_is_negative(size.word) ? 0 : size.word);
    entry->is_array = true;
}

const M1Cell *m1_variables_dimension(M1Assembler *as, const M1Cell *cell) {
    if (as->pass.defining && as->dialect->binds_at_definition) {
        m1_report_refusal(as, "", cell->span, "DEC's MACRO cannot take 'dimension' in a macro");
    }
    as->pass.surprises++;
    do {
        m1_limit_steps(as, 1 + m1_cell_size(cell), cell->span);
        if (m1_remarks_pass(as, cell) && !m1_walk_only_makes_words(as)) {
            declare_array(as, cell);
        }
    } while (m1_cell_goes_on(cell++, M1_END_COMMA));
    return cell;
}

static void place_variable(M1Placement placement) {
    placement.entry->value.word = placement.address;
    placement.entry->value.place = m1_place_at(placement.address);
    placement.entry->value.traits &= (uint16_t)~M1_UNPLACED;
}

void m1_variables_end_pass(M1Assembler *as) {
    for (size_t i = 0; i < as->pass.placements.count; i++) {
        place_variable(as->pass.placements.items[i]);
    }
}

void m1_variables_reserve(M1Assembler *as, const M1Cell *cell) {
    M1Pass *pass = &as->pass;
    m1_limit_record(as, cell->span);
    m1_core_place_block(as, &as->variable_blocks, pass->variable_block, pass->variables.count > 0,
                        cell);
    if (pass->variable_block++ == as->dialect->most_variable_blocks &&
        as->dialect->most_variable_blocks) {
        m1_report_refusal(as, "tmv", cell->span, "DEC's MACRO allows only one 'variables'");
    }
    for (size_t i = 0; i < pass->variables.count; i++) {
        M1Entry *entry = pass->variables.items[i];
        if (entry->role != M1_ROLE_VARIABLE) {
            continue; // it has turned out to be a tag
        }
        if (!pass->is_final && !pass->location_is_unknown) {
            M1Placement placement = {entry, pass->location & M1_ADDRESS_MASK};
            M1_PUSH(as->arena, &pass->placements) = placement;
            if (!as->dialect->variables_wait_for_pass_2) {
                place_variable(placement);
            }
        }
        M1Event *event = m1_core_reserve(as, M1_EVENT_VARIABLE, entry->size, cell->span);
        if (event) {
            event->subject = entry->span;
        }
    }
    pass->variables.count = 0;
}

void m1_variables_check_placed(M1Assembler *as) {
    for (size_t i = 0; i < as->pass.variables.count; i++) {
        const M1Entry *entry = as->pass.variables.items[i];
        if (entry->role == M1_ROLE_VARIABLE && as->kind != M1_UNIT_SYMBOLS) {
            M1Diagnostic *report = m1_report(as, M1_E_NO_VARIABLES, entry->span,
                                             "no 'variables' line follows '%s', so it has no place",
                                             entry->name->text);
            m1_report_advice(as, report,
                             "write 'variables' after the last instruction, above 'start'");
            return;
        }
    }
}
