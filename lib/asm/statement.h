// Walking statements. The functions for each kind return the cell after theirs.

#ifndef M1_ASM_STATEMENT_H
#define M1_ASM_STATEMENT_H

#include "asm/walker.h"

void m1_statement_walk(M1Assembler *as, const M1Cell *cell, const M1Cell *end);
// The cell after the rest of a faulty statement.
const M1Cell *m1_statement_skip(M1Assembler *as, const M1Cell *cell);
// Walks cells one level further in, as a body or a range, which `span` is the cause of.
void m1_statement_walk_inside(M1Assembler *as, const M1Cell *cell, const M1Cell *end,
                              uint32_t turns, M1Span span);

#endif
