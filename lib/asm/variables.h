// Variables and arrays.

#ifndef M1_ASM_VARIABLES_H
#define M1_ASM_VARIABLES_H

#include "asm/walker.h"

void m1_variables_mark(M1Assembler *as, const M1Term *term, M1Entry *entry);
const M1Cell *m1_variables_dimension(M1Assembler *as, const M1Cell *cell);
void m1_variables_reserve(M1Assembler *as, const M1Cell *cell);
void m1_variables_end_pass(M1Assembler *as);
void m1_variables_check_placed(M1Assembler *as);

#endif
