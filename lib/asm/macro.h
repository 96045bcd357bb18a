// Definitions of macros.

#ifndef M1_ASM_MACRO_H
#define M1_ASM_MACRO_H

#include "asm/walker.h"

const M1Cell *m1_macro_define(M1Assembler *as, const M1Cell *header);
const M1Cell *m1_macro_end(const M1Cell *header);
void m1_macro_add_local(M1Assembler *as, const M1Term *term, const M1Cell *after);

#endif
