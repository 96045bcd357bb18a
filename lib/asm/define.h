// Defining symbols.

#ifndef M1_ASM_DEFINE_H
#define M1_ASM_DEFINE_H

#include "asm/walker.h"

void m1_define_permanent(M1Assembler *as);
void m1_define_expunge(M1Assembler *as, const M1Cell *cell);
// Gives an entry a role and a value. The name is one that m1_define_is_allowed has passed.
void m1_define(M1Assembler *as, M1Entry *entry, M1Role role, M1Value value, M1Span span);
bool m1_define_is_allowed(M1Assembler *as, const M1Term *term, M1Role role);
void m1_define_reference(M1Assembler *as, const M1Name *name, M1Span span, bool defines);
bool m1_define_yields(const M1Assembler *as, const M1Entry *entry);
void m1_define_report_duplicate(M1Assembler *as, const M1Entry *entry, M1Word value, M1Span span);

#endif
