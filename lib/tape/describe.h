// What is on a tape, in words: the report of `macro1-tape info`.

#ifndef M1_TAPE_DESCRIBE_H
#define M1_TAPE_DESCRIBE_H

#include "base/diag.h"

// Each appends all that can be read, and reports the damage. What lies behind the start word is
// only described, since it never loads.
void m1_describe_object_tape(M1Buffer *out, const M1File *file, M1Diagnostics *diags);
void m1_describe_source_tape(M1Buffer *out, const M1File *file, M1Diagnostics *diags);

#endif
