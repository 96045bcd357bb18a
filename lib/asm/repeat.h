// Repeats.

#ifndef M1_ASM_REPEAT_H
#define M1_ASM_REPEAT_H

#include "asm/walker.h"

const M1Cell *m1_repeat(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

#endif
