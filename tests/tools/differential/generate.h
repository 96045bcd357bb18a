// Random Macro programs, most of which DEC's MACRO accepts.

#ifndef M1_TESTS_GENERATE_H
#define M1_TESTS_GENERATE_H

#include "base/buffer.h"

#include <stdbool.h>

// Appends the program of a seed, with a form feed between one tape and the next. Returns whether a
// slip was made in it on purpose; otherwise it is plain Macro, which we have no excuse to refuse.
bool generate_program(M1Buffer *out, uint32_t seed);

#endif
