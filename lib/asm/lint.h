// Warnings about what words do.

#ifndef M1_ASM_LINT_H
#define M1_ASM_LINT_H

#include "asm/walker.h"

void m1_lint_word(M1Assembler *as, M1Value value, M1Span span);
void m1_lint_statement(M1Assembler *as, M1Value value, const M1Cell *cell);
void m1_lint_call(M1Assembler *as, const M1Call *call, M1Site skip);
void m1_lint_end(M1Assembler *as);

#endif
