// The tape buffer of DEC's MACRO.

#ifndef M1_ASM_READER_H
#define M1_ASM_READER_H

#include "asm/walker.h"

void m1_reader_check(M1Assembler *as, const M1Cell *start);

#endif
