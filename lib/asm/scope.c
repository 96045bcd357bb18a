// A name that begins with an underscore is local. Outside a macro it is short for the last ordinary
// tag and itself, so under `sine,` the tag `_ret,` is the symbol `sine_ret`. In a macro's body it
// belongs to one call. Calls are counted in each pass, so pass 2 finds the entries that pass 1 made
// for the same call, and a local name may be used above its tag.

#include "asm/state.h"

static M1Entry *new_entry(M1Assembler *as, const M1Name *name) {
    if (as->context.macro) {
        M1Entry *entry = M1_NEW(as->arena, M1Entry, 1);
        *entry = (M1Entry){.name = *name,
                           .is_of_one_call = true,
                           .is_listed = true,
                           .owner = as->context.macro->number + 1};
        return entry;
    }
    const char *routine = as->pass.routine ? as->pass.routine->text : "";
    return m1_symbols_named(as, m1_buffer_format(as->arena, "%s%s", routine, name->text));
}

M1Entry *m1_scope_entry(M1Assembler *as, const M1Name *name) {
    enum { STEPS_FOR_AN_ENTRY = 40 };
    M1Unit *unit = &as->unit;
    // Odd scopes are calls, of which a definition is the 0th. Even ones are routines.
    uint64_t scope = as->context.macro
                         ? 2 * (uint64_t)(as->context.call ? as->context.call->number : 0) + 1
                     : as->pass.routine ? 2 * (uint64_t)as->pass.routine->number + 2
                                        : 0;
    uint32_t *index = m1_map_at(&unit->local_indexes, as->arena, scope << 32 | name->number);
    if (!*index) {
        M1Entry *entry = new_entry(as, name);
        m1_count_steps(as, STEPS_FOR_AN_ENTRY + entry->name.length, as->context.cause);
        M1_PUSH(as->arena, &unit->locals) = entry;
        *index = (uint32_t)unit->locals.count;
    }
    return unit->locals.items[*index - 1];
}

// A dummy counts as defined if the call gave it an argument.
bool m1_scope_is_defined(M1Assembler *as, const M1Term *term) {
    if (M1_RARELY(as->pass.keeps_mentions)) {
        m1_mention_name(as, term, false);
    }
    const M1Dummy *dummy = m1_term_dummy(as, term);
    if (dummy) {
        return (dummy->value.traits & (M1_OMITTED | M1_OPERAND)) != M1_OMITTED || dummy->value.word;
    }
    const M1Entry *entry = m1_term_entry(as, term);
    bool is_defined = entry->pass == as->pass.number || entry->was_permanent ||
                      (entry->role != M1_ROLE_NONE && entry->pass < as->unit.first_pass) ||
                      m1_macro_visible(as, m1_symbols_macro_entry(as, term->name));
    if (is_defined && entry->role != M1_ROLE_PERMANENT) {
        m1_mention_in_listing(as, entry, m1_term_span(term), false);
    }
    return is_defined;
}
