// The location, and the events that fill core.

#ifndef M1_ASM_CORE_H
#define M1_ASM_CORE_H

#include "asm/walker.h"

M1Event *m1_core_event(M1Assembler *as, M1EventKind kind, M1Word value, M1Span span);
void m1_core_word(M1Assembler *as, M1Value value, M1Span span);
void m1_core_constant(M1Assembler *as, M1Constant constant, M1Span span);
M1Event *m1_core_reserve(M1Assembler *as, M1EventKind kind, uint32_t count, M1Span span);
const M1Cell *m1_core_origin(M1Assembler *as, const M1Cell *cell);

// Notes a block of constants or variables in pass 1, and checks in pass 2 that it has not moved.
void m1_core_place_block(M1Assembler *as, M1Blocks *blocks, uint32_t index, bool is_used,
                         const M1Cell *cell);

// Deals with a location that has run past the end of core.
void m1_core_wrap(M1Assembler *as, M1Span span);

static inline void m1_core_advance(M1Assembler *as, uint32_t count, M1Span span) {
    as->pass.location += count;
    if (as->pass.location > M1_CORE_WORDS) {
        m1_core_wrap(as, span);
    }
}

// The same, for words that are stored.
static inline void m1_core_pass_over(M1Assembler *as, uint32_t words, M1Span span) {
    m1_core_advance(as, words, span);
    as->pass.words += words;
}

#endif
