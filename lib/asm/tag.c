// Outside a call, a comma does one of two things. After a name it defines a tag, whose value is the
// location; in a macro's body it is the offset from the call, unless the name is local. After any
// other expression it only checks that the location has that value.

#include "asm/state.h"

void m1_tag_define(M1Assembler *as, M1Entry *entry, const M1Term *term, M1Role role, M1Word word) {
    M1Span span = m1_term_span(term);
    bool is_same_line = entry->span.start == span.start;
    // --resolve-forward repeats pass 1, and a tag may move from one of those to the next.
    bool may_move = !as->pass.is_final && entry->pass != as->pass.number && is_same_line;
    bool is_free = entry->role <= M1_ROLE_PERMANENT || m1_entry_yields(entry) || may_move;
    if (is_free && !m1_symbols_may_define(as, entry, role, term)) {
        return;
    }
    if (!is_free && (entry->value.word != word || entry->value.traits & M1_UNPLACED)) {
        if (as->pass.is_final || !(entry->value.traits & M1_PROVISIONAL)) {
            m1_symbols_report_duplicate(as, entry, word, span);
        }
    } else if (is_free || is_same_line) {
        // An offset becomes a place when R is added to it.
        M1Value offset = {
            .word = word, .traits = M1_OPERAND | M1_NAMED | M1_OFFSET, .place.sum = (uint16_t)word};
        m1_symbols_define(as, entry, role,
                          role == M1_ROLE_TAG ? m1_value_of_address(word, M1_NAMED) : offset, span);
    }
}

static void name_location(M1Assembler *as, const M1Term *term) {
    M1Core *core = &as->pass.core;
    M1Entry *entry = m1_term_entry(as, term);
    if (term->has_overbar && !term->has_dot_overbar) {
        m1_report(as, M1_W_OVERBAR_ON_LABEL, m1_term_span(term),
                  "the overbar on the label '%s' is ignored; remove it", term->name->text);
    }
    if (as->context.kind == M1_CONTEXT_SOURCE && !term->name->is_local) {
        as->pass.routine = term->name;
    }
    if (as->context.kind == M1_CONTEXT_DEFINITION) {
        if (as->pass.number == as->unit.first_pass && !term->name->is_local &&
            !as->context.is_branch) {
            M1_PUSH(as->arena, &as->unit.body_tags) =
                (M1BodyTag){term, as->context.macro, m1_core_address(as)};
        }
    } else if (as->context.kind == M1_CONTEXT_CALL && !term->name->is_local) {
        m1_tag_define(as, entry, term, M1_ROLE_MACRO_TAG,
                      (core->location - as->context.call->origin) & M1_ADDRESS_MASK);
    } else if (!core->is_unknown) {
        m1_tag_define(as, entry, term, M1_ROLE_TAG, m1_core_here(as).word);
    } else if (m1_symbols_may_define(as, entry, M1_ROLE_TAG, term) && entry->role == M1_ROLE_NONE) {
        entry->span = m1_term_span(term);
        entry->wanted = core->wanted;
        entry->pass = as->pass.number;
        entry->is_declared = true;
        as->pass.forward.doubts++;
    }
}

// The tags of a macro that is never called are defined all the same, at the end of pass 1.
void m1_tag_define_uncalled(M1Assembler *as) {
    M1_EACH (const M1BodyTag, tag, as->unit.body_tags) {
        M1Entry *entry = m1_term_entry(as, tag->term);
        if (!tag->macro->was_called && entry->role == M1_ROLE_NONE) {
            M1Value value = {.word = tag->offset, .traits = M1_OPERAND | M1_NAMED | M1_OFFSET};
            m1_symbols_define(as, entry, M1_ROLE_MACRO_TAG, value, m1_term_span(tag->term));
        }
    }
    as->unit.body_tags.count = 0;
}

static void check_location(M1Assembler *as, const M1Cell *cell) {
    M1Core *core = &as->pass.core;
    M1Value value = *m1_expression_value(as, m1_cell_expression(as, cell, 0), M1_FOR_CHECK);
    const M1Entry *blamed = as->pass.evaluation.blamed;
    uint32_t address = m1_core_here(as).word;
    uint32_t offset =
        (address - (as->context.call ? as->context.call->origin : 0)) & M1_ADDRESS_MASK;
    if (value.traits & M1_UNKNOWN && blamed && as->pass.is_final && !blamed->is_excused) {
        m1_report(as, M1_W_UNDEFINED_CHECK, cell->span,
                  "'%s' is not defined, so this comma checks nothing and defines nothing\n"
                  "a label is one name with the comma straight after it",
                  blamed->name.text);
    } else if (!(value.traits & M1_DOUBTFUL) && !core->is_unknown && !core->is_move_told &&
               value.word != address && value.word != offset) {
        bool follows_failure = cell->gap == M1_GAP_NONE && core->failed_check == cell - 1;
        core->failed_check = cell;
        if (follows_failure) {
            return; // `1,2,3` is one mistake.
        }
        m1_report(
            as, M1_E_LOCATION_CHECK, cell->span,
            "the comma checks that the location is %o, but it is %o\n"
            "a tab or a new line separates words; commas are for labels and a macro's arguments",
            value.word, address);
    }
}

// `move a,b` with no such macro is an error, and not the harmless check that it would otherwise be.
// Reports that, and returns whether it is so.
static bool is_unknown_call(M1Assembler *as, const M1Cell *cell) {
    const M1Term *head = m1_cell_terms(as, cell);
    if (m1_cell_size(cell) < 2 || !cell->has_head || cell->has_remarks ||
        as->pass.mode == M1_MODE_DEFINE || m1_term_dummy(as, head) ||
        m1_lookup_operation(as, head, false).pseudo) {
        return false;
    }
    M1Entry *entry = m1_lookup_symbol(as, head);
    bool may_be_macro =
        head->name->length > M1_SHORT_NAME ||
        (!as->dialect.short_names && (entry->is_macro_name || m1_cell_goes_on(cell, M1_END_COMMA)));
    if (entry->role != M1_ROLE_NONE || entry->is_declared || !may_be_macro) {
        return false;
    }
    as->pass.evaluation = (M1Evaluation){.purpose = M1_FOR_WORD};
    m1_lookup_report_undefined(as, head, entry);
    return true;
}

const M1Cell *m1_run_tag(M1Assembler *as, const M1Cell *cell) {
    if (is_unknown_call(as, cell)) {
        return m1_cell_after(cell, M1_GAP_TAB);
    }
    if (!m1_cell_is_sound(as, cell)) {
        return cell + 1;
    }
    const M1Term *term = m1_cell_name(as, cell);
    const M1Dummy *dummy = term ? m1_term_dummy(as, term) : NULL;
    if (dummy && dummy->named) {
        // The call has passed the name of a tag, which is then a true address and no offset.
        if (!as->pass.core.is_unknown) {
            m1_tag_define(as, dummy->named, dummy->term, M1_ROLE_TAG, m1_core_here(as).word);
        }
    } else if (!term || dummy) {
        check_location(as, cell);
    } else if (cell->space_before_end) {
        m1_report(as, M1_E_SPACED_LABEL, cell->span,
                  "no space may stand between a label and its comma");
        m1_term_entry(as, term)->is_excused = true;
    } else {
        name_location(as, term);
    }
    return cell + 1;
}
