// Constants and their pools.

#ifndef M1_ASM_CONSTANTS_H
#define M1_ASM_CONSTANTS_H

#include "asm/walker.h"

M1Value m1_constants_use(M1Assembler *as, M1Value content, M1Span use);
void m1_constants_store(M1Assembler *as, const M1Cell *cell);

#endif
