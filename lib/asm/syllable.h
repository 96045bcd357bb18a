// The values of syllables.

#ifndef M1_ASM_SYLLABLE_H
#define M1_ASM_SYLLABLE_H

#include "asm/walker.h"

// Leaves the cursor at the syllable's last term.
M1Value m1_syllable(M1Assembler *as, const M1Term **cursor, const M1Term *end);

#endif
