// An expression and a slash set the location, as in `100/`. If the new location is reckoned from
// the old, as in `buf, .+20/`, the words between are reserved. An origin has 16 bits, and is the
// only way into another field: `10200/` is address 200 of field 1.

#include "asm/state.h"

static bool is_relative(M1Assembler *as, M1Expression origin) {
    for (const M1Term *term = origin.first; term < origin.end; term++) {
        const M1Value *value = term->kind == M1_TERM_NAME ? &m1_term_entry(as, term)->value : NULL;
        if (term->kind == M1_TERM_LOCATION ||
            (value && value->traits & M1_ADDRESS && value->word == m1_core_position(as))) {
            return true;
        }
    }
    return false;
}

static bool divisor_follows(const M1Assembler *as, const M1Cell *cell) {
    const M1Term *next = m1_cell_terms(as, cell + 1);
    return cell[1].gap == M1_GAP_NONE && m1_cell_size(cell + 1) && next->kind == M1_TERM_NUMBER &&
           !next->is_negated && next->start == cell->span.start + cell->span.length + 1;
}

// Returns whether the cell after the slash has a name that means nothing.
static bool prose_follows(M1Assembler *as, const M1Cell *cell) {
    const M1Term *terms = m1_cell_terms(as, cell + 1);
    bool follows = cell[1].gap == M1_GAP_NONE && cell + 1 < as->context.end;
    for (size_t i = 0; follows && i < m1_cell_size(cell + 1); i++) {
        const M1Term *term = &terms[i];
        const M1Entry *entry = term->kind == M1_TERM_NAME ? m1_lookup_symbol(as, term) : NULL;
        if (entry && entry->role == M1_ROLE_NONE && !entry->is_declared && !entry->is_macro_name &&
            term->name->fit == M1_FIT_LOOSE && !m1_term_dummy(as, term) &&
            !m1_lookup_operation(as, term, false).macro) {
            return true;
        }
    }
    return false;
}

// Reports `law n/2` and `lac x/ note`, and returns whether the statement is one of those.
static bool is_meant_as_word(M1Assembler *as, const M1Cell *cell, M1Value value) {
    bool is_word = value.instructions || value.traits & M1_CONSTANT;
    if (!is_word || as->dialect.spaced_slash_is_origin) {
        return false;
    }
    bool divides = divisor_follows(as, cell);
    if (!divides && !prose_follows(as, cell)) {
        return false;
    }
    m1_report(as, M1_E_BAD_EXPRESSION, cell->span,
              "a slash straight after a word makes an origin of it, and %s\n%s",
              divides ? "does not divide" : "begins no comment",
              divides ? "Macro has no division; write the quotient" : "put a tab before the slash");
    return true;
}

// Returns the address that an origin names. Macro keeps the low 12 bits of any that names no field.
// Only reserved space may reach the end of the last field.
static uint32_t address_of(M1Assembler *as, M1Value value, bool is_reserving, M1Span span) {
    uint32_t most = as->dialect.location_wraps || value.instructions ? M1_ADDRESS_MASK
                                                                     : M1_ADDRESSES - !is_reserving;
    uint32_t address = value.word <= most ? value.word : value.word & M1_ADDRESS_MASK;
    if (value.word != address && as->pass.is_final && !(value.traits & M1_UNKNOWN)) {
        m1_report(as, M1_W_ORIGIN_RANGE, span,
                  "the origin %o is no address, so the location becomes %o\n%s", value.word,
                  address,
                  value.instructions ? "if the slash begins a comment, put a tab before it"
                  : as->dialect.location_wraps ? "addresses run from 0 to 7777"
                                               : "addresses run from 0 to 177777");
    }
    return address;
}

// A table may span fields, since a pointer steps from one into the next. But it may also be one
// that has outgrown its field, and whatever follows it would then move to another.
static void reserve_up_to(M1Assembler *as, uint32_t address, M1Span span) {
    M1Core *core = &as->pass.core;
    if (address > core->field + M1_FIELD_WORDS && as->pass.is_final) {
        m1_report(as, M1_W_ORIGIN_RANGE, span,
                  "this reserves words past the end of field %o, up to %o\n"
                  "if that is meant, give the next origin as a number",
                  m1_address_field(core->field), address - 1);
    }
    while (address > core->field + M1_FIELD_WORDS) {
        m1_core_reserve(as, M1_EVENT_RESERVE, M1_FIELD_WORDS - core->location, span);
        core->field += M1_FIELD_WORDS;
        core->location = 0;
    }
    m1_core_reserve(as, M1_EVENT_RESERVE, address - m1_core_position(as), span);
}

const M1Cell *m1_run_origin(M1Assembler *as, const M1Cell *cell) {
    M1Core *core = &as->pass.core;
    M1Expression origin = m1_cell_expression(as, cell, 0);
    M1Value value = *m1_expression_value(as, origin, M1_FOR_ORIGIN);
    const M1Entry *blamed = as->pass.evaluation.blamed;
    if (as->pass.mode == M1_MODE_DEFINE) {
        return cell + 1;
    }
    m1_count_record(as, cell->span);
    if (is_meant_as_word(as, cell, value)) {
        m1_core_store(as, M1_EVENT_WORD, &value, cell->span);
        return m1_cell_after(cell, M1_GAP_TAB);
    }
    m1_pass_lint(as);
    bool is_reserving = value.word > core->field && is_relative(as, origin);
    uint32_t address = address_of(as, value, is_reserving, cell->span);
    if (is_reserving && address > m1_core_position(as)) {
        reserve_up_to(as, address, cell->span);
    }
    core->field = m1_address_field_start(address - (address == M1_ADDRESSES));
    core->location = address - core->field;
    if (core->field && !(value.traits & M1_DOUBTFUL)) {
        as->has_fields = true;
        // A mere tag there may be used as a pointer, unless it only marks the end of a table.
        as->unit.assembly->image.extend_mode |= !is_reserving;
    }
    core->is_unknown = value.traits & M1_DOUBTFUL;
    core->wanted = blamed ? blamed : core->wanted;
    core->is_overflow_told = false;
    M1Event *event = m1_core_event(as, M1_EVENT_ORIGIN, address, cell->span);
    if (event) {
        event->subject = cell->span;
        event->is_named = value.traits & M1_NAMED;
    }
    return cell + 1;
}
