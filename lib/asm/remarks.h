// The parser's remarks, as diagnostics.

#ifndef M1_ASM_REMARKS_H
#define M1_ASM_REMARKS_H

#include "asm/walker.h"

// Returns whether the remark is an error.
bool m1_remarks_tell_one(M1Assembler *as, M1Remark remark);

// Tells a cell's remarks, and returns whether none of them is an error.
bool m1_remarks_tell(M1Assembler *as, const M1Cell *cell);

static inline bool m1_remarks_pass(M1Assembler *as, const M1Cell *cell) {
    return !cell->remarks || m1_remarks_tell(as, cell);
}

#endif
