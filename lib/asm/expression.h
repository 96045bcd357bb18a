// The values of expressions.

#ifndef M1_ASM_EXPRESSION_H
#define M1_ASM_EXPRESSION_H

#include "asm/remarks.h"

// Leaves the cursor at `end`, or at the CLOSE of an enclosing constant or group.
M1Value m1_expression_sum(M1Assembler *as, const M1Term **cursor, const M1Term *end);

// `skipped` terms at the head of the cell are no part of the expression.
static inline M1Value m1_expression(M1Assembler *as, const M1Cell *cell, size_t skipped,
                                    const char *undefined_code) {
    as->pass.undefined_code = undefined_code;
    as->pass.blamed = NULL;
    if (!m1_remarks_pass(as, cell)) {
        return (M1Value){.traits = M1_UNKNOWN | M1_OPERAND};
    }
    const M1Term *first = m1_walk_terms(as, cell) + skipped;
    return m1_expression_sum(as, &first, m1_walk_terms(as, cell + 1));
}

#endif
