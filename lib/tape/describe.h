// The report of `macro1-tape info`. It is for someone who has been handed a tape, and wants to know
// what is on it, whether it is whole, and what will load it.

#ifndef M1_TAPE_DESCRIBE_H
#define M1_TAPE_DESCRIBE_H

#include "tape/object_tape.h"

// Each appends all that can be read, and reports the damage. What lies after the start word is
// only described, since it never loads; `tape` is used up in reading it.
void m1_describe_object_tape(M1Buffer *out, M1ObjectTape *tape, M1Diagnostics *diags);
void m1_describe_source_tape(M1Buffer *out, const M1File *file, M1Diagnostics *diags);

#endif
