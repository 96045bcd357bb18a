// Sums in a bound body.

#ifndef M1_ASM_BOUND_H
#define M1_ASM_BOUND_H

#include "asm/walker.h"

void m1_bound_set_aside(M1Assembler *as, const M1Term *term, M1Value *value);
M1Word m1_bound_add_late(M1Assembler *as, M1Word sum, size_t first, M1Span span);
// What a dummy is to hold when it is given a value: by a call, with `old` NULL, or by assignment.
M1Argument m1_bound_keep(M1Assembler *as, M1Value value, const M1Argument *old, M1Span span);

#endif
