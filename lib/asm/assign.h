// Assignments.

#ifndef M1_ASM_ASSIGN_H
#define M1_ASM_ASSIGN_H

#include "asm/walker.h"

// Returns the cell after the statement.
const M1Cell *m1_assign(M1Assembler *as, const M1Cell *cell);

#endif
