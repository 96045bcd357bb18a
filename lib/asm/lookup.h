// Macro lets a name be written in more than one way. These functions find what a name stands for
// when it has no definition just as it is written, and explain it when it stands for nothing.

#ifndef M1_ASM_LOOKUP_H
#define M1_ASM_LOOKUP_H

#include "asm/symbols.h"

// At most one of the two is set.
typedef struct {
    M1Macro *macro;
    M1Pseudo pseudo;
} M1Operation;

// Returns the symbol that the name stands for, or else its own entry.
M1Entry *m1_lookup_symbol(M1Assembler *as, const M1Term *term);

// Returns the macro or pseudo-instruction that the name stands for, if any. With `warns`, a
// far-fetched match is reported.
M1Operation m1_lookup_operation(M1Assembler *as, const M1Term *term, bool warns);

// Returns the pseudo-instruction that the name stands for, if that is one of the syllables.
M1Pseudo m1_lookup_syllable(M1Assembler *as, const M1Term *term);

void m1_lookup_report_undefined(M1Assembler *as, const M1Term *term, M1Entry *entry);

#endif
