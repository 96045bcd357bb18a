// Calls of macros.

#ifndef M1_ASM_CALL_H
#define M1_ASM_CALL_H

#include "asm/walker.h"

const M1Cell *m1_call(M1Assembler *as, M1Macro *macro, const M1Cell *cell);

#endif
