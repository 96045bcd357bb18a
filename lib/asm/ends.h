// Titles and starts.

#ifndef M1_ASM_ENDS_H
#define M1_ASM_ENDS_H

#include "asm/walker.h"

void m1_ends_title(M1Assembler *as, const M1Cell *cell);
void m1_ends_start(M1Assembler *as, const M1Cell *cell);
void m1_ends_check_start(M1Assembler *as);

#endif
