// Constants and variables are used first and given room later, by the next `constants` or
// `variables`. The room that one of those lines makes is a block. Pass 1 notes where each block
// lies, so that pass 2 has the addresses before it comes to the line.

#ifndef M1_ASM_STORAGE_H
#define M1_ASM_STORAGE_H

#include "asm/symbols.h"

#define M1_NO_ADDRESS UINT32_MAX

// The address of each block of one kind, or M1_NO_ADDRESS if pass 1 did not know the location
// there.
typedef M1_VECTOR(uint32_t) M1Blocks;

typedef struct {
    M1Value value;
    M1Span use;
} M1Constant;

// The constants since the last `constants`.
typedef struct {
    uint32_t block, uses;
    M1_VECTOR(M1Constant) constants; // Only pass 2 knows their values, and so which are equal.
    M1Map places;                    // From a block and a word to its index there, plus one.
} M1Pool;

// The variables since the last `variables`.
typedef struct {
    uint32_t block;
    M1_VECTOR(M1Entry *) waiting;
    M1Span last_block;
    bool are_any; // A block has had some.
    bool is_told; // There has been a warning about more than one block.
} M1Variables;

// Notes a block's address in pass 1, and checks in pass 2 that it has not moved.
void m1_storage_place(M1Assembler *as, M1Blocks *blocks, uint32_t index, bool is_used,
                      const M1Cell *cell);

// Returns the address of a word that holds the value.
M1Value m1_constants_use(M1Assembler *as, M1Value content, M1Span use);

// Obeys the overbar on a name.
void m1_variables_mark(M1Assembler *as, const M1Term *term, M1Entry *entry);

// Reports the variables that no `variables` follows.
void m1_variables_check_placed(M1Assembler *as);

#endif
