// The names that a disassembly gives to addresses: the program's own where they are known and safe
// to write, and else made-up ones of three characters, which DEC's MACRO takes too.

#ifndef M1_DIS_TAGS_H
#define M1_DIS_TAGS_H

#include "dis/flow.h"
#include "pdp1/symbols.h"

typedef struct {
    const M1Flow *flow;
    const M1AddressNames *known;
    const char **names; // for each address of the image, or NULL
    bool *is_wanted;    // for each address, whether some word is written with its name
} M1Tags;

// Stands for `from` where a whole address is wanted: after `start`, and in a pointer.
#define M1_TAGS_AFAR UINT32_MAX

// `known` may be NULL. Of its names, none longer than `longest` is used.
const M1Tags *m1_tags_choose(M1Arena *arena, const M1Flow *flow, const M1AddressNames *known,
                             size_t longest);

// Returns the name to define at an address, or NULL.
const char *m1_tags_name(const M1Tags *tags, uint32_t address);

// Returns whether the word at an address refers to another, and gives that one.
bool m1_tags_target(const M1Tags *tags, uint32_t address, uint32_t *target);

// Appends `target` as the instruction at `from` would write it: "j04", "tab+2", ".-1" or "3107".
void m1_tags_show(M1Buffer *out, const M1Tags *tags, uint32_t from, uint32_t target);

#endif
