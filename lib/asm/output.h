// What the assembler writes besides listings.

#ifndef M1_ASM_OUTPUT_H
#define M1_ASM_OUTPUT_H

#include "asm/assembly.h"
#include "syntax/dialect.h"
#include "tape/punch.h"

// The object tape, with its words in the order in which they were assembled. Words where the block
// loader lies would crash it, so such a program is punched in read-in format, with a warning,
// unless the format is MACRO's.
void m1_output_tape(M1Buffer *out, const M1Assembly *assembly, M1TapeFormat format,
                    M1Diagnostics *diags);

// The permanent symbols as a source tape of their own. `dialect` may be NULL for the default.
void m1_output_permanent_symbols(M1Buffer *out, const M1Dialect *dialect);

#endif
