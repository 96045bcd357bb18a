// `name=expression` gives a symbol or a dummy a value, and makes no word. A symbol may be assigned
// again and again. If pass 1 lacks something that the value needs, the symbol gets a provisional
// one, and forward.c keeps the reason.

#include "asm/state.h"

#include "pdp1/instructions.h"

M1_APART static void report_left_side(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = m1_cell_name(as, cell);
    bool is_location = m1_cell_size(cell) == 1 && m1_cell_terms(as, cell)->kind == M1_TERM_LOCATION;
    m1_report(as, M1_E_BAD_ASSIGNMENT, cell->span, "%s\n%s",
              term ? "no space may stand between a name and its '='"
                   : "one name must stand before '='",
              is_location ? "a slash sets the location, as in '100/'" : "");
    if (term) {
        m1_term_entry(as, term)->is_excused = true;
    }
}

// Warns where the old value was most likely meant to stay.
static void check_change(M1Assembler *as, const M1Entry *entry, M1Value value, M1Span span) {
    if (entry->role == M1_ROLE_PERMANENT && !value.instructions && value.word <= M1_ADDRESS_MASK &&
        (entry->value.traits & M1_HAS_INDIRECT ||
         m1_instruction_group(entry->value.word) == M1_GROUP_MEMORY)) {
        m1_report(as, M1_W_SHADOWED_INSTRUCTION, span,
                  "this number hides the permanent symbol '%s' (%06o), above this line too\n"
                  "give the number another name",
                  entry->name.text, entry->value.word);
    }
    if (!as->pass.is_final || entry->value.word == value.word) {
        return;
    }
    M1Diagnostic *report = NULL;
    if (entry->is_from_options && as->unit.assembly && !(value.traits & M1_NAMED)) {
        report = m1_report(as, M1_W_OVERRIDDEN_DEFINITION, span,
                           "'%s' becomes %o here, so the %o from -D is lost; remove one of them",
                           entry->name.text, value.word, entry->value.word);
    } else if (as->context.call && entry->name.has_capital && !entry->is_from_macro) {
        report = m1_report(as, M1_W_MACRO_ASSIGNMENT, span,
                           "'%s' is no dummy, so this changes the symbol outside the macro; "
                           "DEC's MACRO would keep it local, so use another name",
                           entry->name.text);
    }
    m1_diag_note(as->diags, entry->span.start ? report : NULL, entry->span, "it was assigned here");
}

// Returns the value as later uses of the symbol are to see it. An assigned instruction is an
// instruction in its own right, however it was made, and anything else is a named operand.
static M1Value as_symbol(M1Value value) {
    uint16_t kept = M1_DOUBTFUL | M1_MASK | M1_ADDRESS | M1_OFFSET | M1_OPERAND;
    if (value.instructions == 1) {
        value.opcode = (uint8_t)(value.word >> 12);
        value.traits &= kept;
        value.traits |=
            value.word & M1_SHIFT_COUNT_MASK ? M1_NAMED | M1_MASK : 0; // Any count has been linted.
    } else {
        value.opcode = 0;
        value.instructions = 0;
        value.traits &= kept | M1_HAS_INDIRECT | M1_SUBTRACTS | M1_DROPS_INDIRECT;
        value.traits |= M1_NAMED | M1_OPERAND;
    }
    if (value.traits & M1_UNKNOWN) {
        value.traits ^= M1_UNKNOWN;
        value.traits |= M1_PROVISIONAL;
    }
    return value;
}

M1_APART void m1_assign_symbol(M1Assembler *as, const M1Term *name, M1Value value, M1Span right) {
    M1Entry *entry = m1_term_entry(as, name);
    M1Span left = m1_term_span(name);
    M1Span span = m1_source_join(left, right);
    m1_count_record(as, span);
    as->pass.forward.doubts += (value.traits & M1_DOUBTFUL) != 0;
    // A patch may move a tag of its base, but within one unit a tag keeps its value.
    if (entry->role >= M1_ROLE_TAG && entry->pass >= as->unit.first_pass &&
        !m1_entry_yields(entry)) {
        if (entry->value.word != value.word && !(value.traits & M1_DOUBTFUL)) {
            m1_symbols_report_duplicate(as, entry, value.word, left);
        } else if ((value.traits | entry->value.traits) & M1_UNPLACED) {
            m1_report(as, M1_E_DUPLICATE_LABEL, left, "'%s' is already a label or a variable",
                      entry->name.text);
        }
        return;
    }
    check_change(as, entry, value, left);
    if (m1_pass_is_linted(as) && value.instructions && !(value.traits & M1_OFFSET)) {
        m1_lint_value(as->lint, &value, right);
    }
    bool is_doubtful = value.traits & M1_DOUBTFUL && !as->pass.is_final;
    const M1Doubt *doubt = is_doubtful ? m1_forward_doubt(as, entry, span, value) : NULL;
    if (!is_doubtful) {
        value.traits &= (uint16_t)~M1_DOUBTFUL;
    }
    m1_symbols_define(as, entry, M1_ROLE_ASSIGNED, as_symbol(value), left);
    entry->doubt = doubt;
    M1Event *event = m1_core_event(as, M1_EVENT_ASSIGNMENT, value.word, span);
    if (event) {
        event->subject = left;
    }
}

M1_APART static const M1Cell *report_ending(M1Assembler *as, const M1Term *name,
                                            const M1Cell *right) {
    m1_report(as, M1_E_ASSIGNMENT_END, right->span,
              "an assignment must end with a tab or the line\n%s",
              right->end == M1_END_SLASH
                  ? "Macro has no division, and a comment needs a tab before its slash"
                  : "assign one name at a time");
    if (name) {
        m1_term_entry(as, name)->is_excused = true;
    }
    return m1_cell_after(right, M1_GAP_TAB);
}

// The scanner always makes a cell after `=`, even if it is empty.
M1_INLINED const M1Cell *m1_run_assignment(M1Assembler *as, const M1Cell *cell) {
    const M1Term *name = m1_cell_is_sound(as, cell) ? m1_cell_terms(as, cell) : NULL;
    if (name && (!cell->is_name || cell->space_before_end)) {
        report_left_side(as, cell);
        name = NULL;
    }
    M1Dummy *dummy = name ? m1_term_dummy(as, name) : NULL;
    if (name && !dummy &&
        !m1_symbols_may_define(as, m1_term_entry(as, name), M1_ROLE_ASSIGNED, name)) {
        name = NULL;
    }
    const M1Cell *right = cell + 1;
    if (M1_RARELY(!m1_cell_size(right)) && m1_cell_has_tab_after(right)) {
        m1_report(as, M1_W_TAB_BEFORE_OPERAND, right[1].span,
                  "a tab ends the assignment, so nothing is assigned and this is a word\n"
                  "write the value straight after '=', or after a space");
    }
    if (M1_RARELY(right->end > M1_END_NEWLINE)) {
        return report_ending(as, name, right);
    }
    const M1Value *value =
        m1_expression_value(as, m1_cell_expression(as, right, 0), M1_FOR_ASSIGNMENT);
    m1_pass_lint(as);
    if (dummy && m1_cell_size(right)) {
        *dummy = (M1Dummy){.entry = dummy->entry, .value = *value};
    } else if (name && m1_cell_size(right) && as->pass.mode != M1_MODE_DEFINE) {
        m1_assign_symbol(as, name, *value, right->span);
    }
    return right + 1;
}
