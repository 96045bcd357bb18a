// The statement name=expression.

#include "asm/assign.h"

#include "asm/bound.h"
#include "asm/core.h"
#include "asm/define.h"
#include "asm/expression.h"
#include "asm/forward.h"
#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/macro.h"
#include "asm/remarks.h"
#include "asm/report.h"
#include "asm/statement.h"
#include "asm/undefined.h"
#include "lint/lint.h"

// The name to be assigned, or NULL after a report.
static const M1Term *left_side(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = m1_walk_sole_name(as, cell);
    if (!m1_remarks_pass(as, cell)) {
        return NULL;
    }
    if (!term || cell->space_before_end) {
        if (!term || term->name->length > M1_SHORT_NAME) {
            m1_undefined_in_faulty(as, cell, 0, "usw");
        }
        M1Diagnostic *report = m1_report(as, M1_E_BAD_ASSIGNMENT, cell->span, "%s",
                                         term ? "no space may stand between a name and its '='"
                                              : "one name must stand before '='");
        m1_report_code(report, as->pass.defining ? "ilf" : "ipa");
        if (m1_cell_size(cell) == 1 && m1_walk_terms(as, cell)->kind == M1_TERM_LOCATION) {
            m1_report_advice(as, report, "a slash sets the location, as in '100/'");
        }
        if (term) {
            m1_lookup_own(as, term->name)->is_excused = true;
        }
        return NULL;
    }
    if (!m1_walk_dummy(as, term) && !m1_define_is_allowed(as, term, M1_ROLE_ASSIGNED)) {
        return NULL;
    }
    if (term->has_overbar && as->dialect->refuses_extensions) {
        m1_report_refusal(as, "ipa", cell->span, "DEC's MACRO assigns to no name with an overbar");
        return NULL;
    }
    return term;
}

static void check_change(M1Assembler *as, const M1Entry *entry, M1Value value, M1Span span) {
    if (entry->role == M1_ROLE_PERMANENT && !value.instructions && value.word <= M1_ADDRESS_MASK &&
        (entry == as->indirect || m1_instruction_group(entry->value.word) == M1_GROUP_MEMORY)) {
        M1Diagnostic *hiding =
            m1_report(as, M1_W_SHADOWED_INSTRUCTION, span,
                      "this number hides the permanent symbol '%s' (%06o), above this line too",
                      entry->name->text, entry->value.word);
        m1_report_advice(as, hiding, "give the number another name");
    }
    if (!as->pass.is_final || entry->value.word == value.word) {
        return;
    }
    M1Diagnostic *report = NULL;
    if (entry->is_from_options && as->assembly && !(value.traits & M1_NAMED)) {
        report = m1_report(as, M1_W_OVERRIDDEN_DEFINITION, span,
                           "'%s' becomes %o here, so the %o from -D is lost; remove one of them",
                           entry->name->text, value.word, entry->value.word);
    } else if (as->pass.call && entry->name->has_capital && !entry->is_from_macro) {
        report = m1_report(as, M1_W_MACRO_ASSIGNMENT, span,
                           "'%s' is no dummy, so this changes the symbol outside the macro; "
                           "DEC's MACRO would keep it local, so use another name",
                           entry->name->text);
    }
    m1_diag_note(as->diags, entry->span.start ? report : NULL, entry->span, "it was assigned here");
}

// An assigned instruction is an instruction in its own right, however it was made.
static M1Value as_symbol(M1Value value) {
    uint16_t kept = M1_DOUBTFUL | M1_MASK | M1_ADDRESS | M1_OFFSET | M1_HAS_INDIRECT | M1_OPERAND;
    if (value.instructions == 1) {
        value.opcode = (uint8_t)(value.word >> 12);
        value.traits &= (uint16_t)(kept & ~M1_HAS_INDIRECT);
        value.traits |= value.word & 0777 ? M1_NAMED | M1_MASK : 0; // any count has been judged
    } else {
        value.opcode = 0;
        value.instructions = 0;
        value.traits =
            (value.traits & (kept | M1_SUBTRACTS | M1_DROPS_INDIRECT)) | M1_NAMED | M1_OPERAND;
    }
    if (value.traits & M1_UNKNOWN) {
        value.traits ^= M1_UNKNOWN;
        value.traits |= M1_PROVISIONAL;
    }
    return value;
}

static void assign(M1Assembler *as, const M1Term *term, M1Value value, M1Span right) {
    M1Span span = m1_source_join(m1_term_span(term), right);
    M1Entry *entry = m1_lookup_own(as, term->name);
    M1Span name = m1_term_span(term);
    m1_limit_record(as, span);
    as->pass.surprises++;
    as->pass.doubts += (value.traits & M1_DOUBTFUL) != 0;
    if (value.traits & M1_UNKNOWN && as->dialect->undefined_assignment_does_nothing) {
        if (entry->role == M1_ROLE_NONE) {
            const M1Entry *blamed = as->pass.blamed;
            entry->span = name;
            entry->wanted = blamed && blamed->wanted ? blamed->wanted : blamed;
        }
        return;
    }
    if (entry->role >= M1_ROLE_TAG && entry->pass >= as->first_pass &&
        !m1_define_yields(as, entry)) {
        if (entry->value.word != value.word && !(value.traits & M1_DOUBTFUL)) {
            m1_define_report_duplicate(as, entry, value.word, name);
        } else if (value.traits & M1_UNPLACED || entry->value.traits & M1_UNPLACED) {
            m1_report(as, M1_E_DUPLICATE_LABEL, name, "'%s' is already a label or a variable",
                      entry->name->text);
        }
        return;
    }
    check_change(as, entry, value, name);
    if (m1_walk_is_linted(as) && value.instructions && !(value.traits & M1_OFFSET)) {
        m1_lint_value(as->lint, value, right, as->pass.is_decimal);
    }
    bool is_doubtful = value.traits & M1_DOUBTFUL && !as->pass.is_final;
    const M1Doubt *doubt = is_doubtful ? m1_forward_doubt(as, entry, span, value) : NULL;
    if (!is_doubtful) {
        value.traits &= (uint16_t)~M1_DOUBTFUL;
    }
    m1_define(as, entry, M1_ROLE_ASSIGNED, as_symbol(value), name);
    entry->doubt = doubt;
    M1Event *event = as->assembly ? m1_core_event(as, M1_EVENT_ASSIGNMENT, value.word, span) : NULL;
    if (event) {
        event->subject = name;
    }
}

// MACRO knows a variable that has no address yet by its being -0.
static void check_mistaken_variable(M1Assembler *as, const M1Term *name, const M1Cell *right) {
    const M1Entry *entry = m1_lookup_own(as, name->name);
    const M1Term *terms = m1_walk_terms(as, right);
    for (size_t i = 0;
         i < m1_cell_size(right) && entry->value.word == M1_MINUS_ZERO && as->pass.is_final; i++) {
        if (terms[i].has_overbar) {
            m1_report(
                as, M1_E_TABLES_CLASH, m1_term_span(&terms[i]),
                "'%s' is -0, so this overbar would make DEC's MACRO give it a variable's room too",
                name->name->text);
        }
    }
}

M1_APART static const M1Cell *any_assignment(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = left_side(as, cell);
    bool is_empty = !m1_cell_goes_on(cell, M1_END_EQUALS) || !m1_cell_size(cell + 1);
    if (is_empty && as->pass.is_compiling) {
        m1_report_refusal(as, "", cell->span,
                          "in a macro, DEC's MACRO would take the next word for the value");
    }
    if (is_empty && cell[1].gap == M1_GAP_NONE && cell[2].gap == M1_GAP_TAB &&
        cell[2].kind == M1_CELL_EXPRESSION) {
        M1Diagnostic *report =
            m1_report(as, M1_W_TAB_BEFORE_OPERAND, cell[2].span,
                      "a tab ends the assignment, so nothing is assigned and this is a word");
        m1_report_advice(as, report, "write the value straight after '=', or after a space");
    }
    if (!m1_cell_goes_on(cell, M1_END_EQUALS)) {
        return cell + 1;
    }
    const M1Cell *right = cell + 1;
    m1_limit_steps(as, m1_cell_size(right), right->span);
    M1Value value = {0};
    if (right->end <= M1_END_NEWLINE) {
        value = m1_expression(as, right, 0, as->pass.defining ? "usd" : "usp");
        m1_walk_lint(as, M1_LINT_ASSIGNED, value, right, 0);
    }
    if (right->end > M1_END_NEWLINE) {
        M1Diagnostic *report = m1_report(as, M1_E_BAD_ASSIGNMENT, right->span,
                                         "an assignment must end with a tab or the line");
        m1_report_advice(as, m1_report_code(report, "ilf"),
                         right->end == M1_END_SLASH
                             ? "Macro has no division, and a comment needs a tab before its slash"
                             : "assign one name at a time");
        if (term) {
            m1_lookup_own(as, term->name)->is_excused = true;
        }
        m1_undefined_in_faulty(as, right, 0, "usp");
        return m1_statement_skip(as, right);
    }
    M1Argument *dummy = term ? m1_walk_dummy(as, term) : NULL;
    if (!term || is_empty) {
        return right + 1;
    }
    if (as->dialect->variables_wait_for_pass_2 && !m1_walk_macro(as)) {
        check_mistaken_variable(as, term, right);
    }
    if (!dummy && as->pass.defining && as->pass.is_compiling) {
        m1_macro_add_local(as, term, right + 1);
        dummy = m1_walk_dummy(as, term);
    }
    if (dummy) {
        *dummy = as->dialect->binds_at_definition ? m1_bound_keep(as, value, dummy, cell->span)
                                                  : (M1Argument){.value = value};
    } else if (!m1_walk_only_makes_words(as)) {
        assign(as, term, value, right->span);
    }
    return right + 1;
}

// Macro has no shift, so `repeat 8, Y=Y+Y` is what a table of data spends its time on.
const M1Cell *m1_assign(M1Assembler *as, const M1Cell *cell) {
    const M1Cell *right = cell + 1;
    bool is_plain = cell->is_name && !as->pass.is_careful && !cell->remarks &&
                    !cell->space_before_end && m1_cell_goes_on(cell, M1_END_EQUALS) &&
                    right->end <= M1_END_NEWLINE && m1_cell_size(right);
    M1Argument *dummy = is_plain ? m1_walk_dummy(as, m1_walk_terms(as, cell)) : NULL;
    if (!dummy) {
        return any_assignment(as, cell);
    }
    m1_limit_steps(as, m1_cell_size(right), right->span);
    M1Value value = m1_expression(as, right, 0, "usp");
    m1_walk_lint(as, M1_LINT_ASSIGNED, value, right, 0);
    dummy->value = value;
    dummy->name = NULL;
    return right + 1;
}
