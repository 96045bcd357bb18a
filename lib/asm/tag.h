// Tags and checks of the location.

#ifndef M1_ASM_TAG_H
#define M1_ASM_TAG_H

#include "asm/walker.h"

void m1_tag(M1Assembler *as, const M1Cell *cell);
void m1_tag_define_uncalled(M1Assembler *as);

#endif
