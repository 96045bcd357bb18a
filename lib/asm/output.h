// The object tape of an assembly, with its words in the order in which they were assembled.

#ifndef M1_ASM_OUTPUT_H
#define M1_ASM_OUTPUT_H

#include "asm/assembly.h"
#include "tape/punch.h"

// Words where the block loader lies would crash it, so such a program is punched in read-in format,
// with a warning, unless the format is MACRO's.
void m1_output_tape(M1Buffer *out, const M1Assembly *assembly, M1TapeFormat format,
                    M1Diagnostics *diags);

#endif
