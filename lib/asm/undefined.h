// Names that have no value.

#ifndef M1_ASM_UNDEFINED_H
#define M1_ASM_UNDEFINED_H

#include "asm/walker.h"

void m1_undefined_report(M1Assembler *as, const M1Term *term, M1Entry *entry);
// MACRO reads on through a faulty statement, so its first code may be for a name there.
void m1_undefined_in_faulty(M1Assembler *as, const M1Cell *cell, size_t skipped, const char *code);
// MACRO's code for a name that it does not know, where the walk now stands.
const char *m1_undefined_code(const M1Assembler *as, size_t length, bool has_capital);

#endif
