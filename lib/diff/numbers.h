// What a source line says that its words are made of. A word does not tell a number from an
// address, but its line does, together with the assignments and macros that the line names.

#ifndef M1_DIFF_NUMBERS_H
#define M1_DIFF_NUMBERS_H

#include "base/map.h"
#include "diff/diff.h"

typedef struct {
    uint64_t numbers; // a hash of them all, in order
    bool has_address; // or a name that may be one
    bool has_instruction;
    bool has_constant, has_nested_constant;
} M1Makeup;

// Start one as `M1Numbers numbers = {.arena = arena, .side = side};`.
typedef struct {
    M1Arena *arena;
    const M1DiffSide *side;
    M1Map places; // from a name or a line to its meaning's index, plus one
    M1_VECTOR(struct M1Meaning *) meanings;
} M1Numbers;

// The makeup of the line that made a word, or NULL if that is not known.
const M1Makeup *m1_numbers_behind(M1Numbers *numbers, uint32_t address);

#endif
