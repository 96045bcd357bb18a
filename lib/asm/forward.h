// Assignments that use later symbols.

#ifndef M1_ASM_FORWARD_H
#define M1_ASM_FORWARD_H

#include "asm/walker.h"

const M1Doubt *m1_forward_doubt(M1Assembler *as, const M1Entry *entry, M1Span span, M1Value value);
void m1_forward_use(M1Assembler *as, M1Entry *entry, M1Span span);
void m1_forward_explain(M1Assembler *as);
void m1_forward_report_cycle(M1Assembler *as);

#endif
