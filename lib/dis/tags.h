// The names that a disassembly gives to addresses: the program's own where they are known and safe
// to write, and else made-up ones of three characters, which DEC's MACRO takes too.

#ifndef M1_DIS_TAGS_H
#define M1_DIS_TAGS_H

#include "dis/flow.h"
#include "pdp1/symbols.h"

typedef struct {
    const M1Flow *flow;
    const M1AddressNames *known;
    M1_VECTOR(const char *) names;
    uint16_t index[M1_CORE_WORDS]; // into the names, plus one
    uint8_t is_wanted[M1_CORE_WORDS];
} M1Tags;

// `tags` must be zeroed. `known` may be NULL; of its names, none longer than `longest` is used.
void m1_tags_choose(M1Tags *tags, M1Arena *arena, const M1Flow *flow, const M1AddressNames *known,
                    size_t longest);

// The name to define at an address, or NULL.
const char *m1_tags_name(const M1Tags *tags, uint32_t address);

// Whether the low twelve bits of the word at an address are an address themselves.
bool m1_tags_has_address(const M1Tags *tags, uint32_t address);

// Appends `target` as the word at `from` would write it: "j04", "tab+2", ".-1" or "3107".
void m1_tags_show(M1Buffer *out, const M1Tags *tags, uint32_t from, uint32_t target);

#endif
