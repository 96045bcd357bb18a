// Assembling the source of a case, and putting what comes of it into words.

#ifndef M1_TESTS_OUTCOME_H
#define M1_TESTS_OUTCOME_H

#include "base/buffer.h"

#include <stdbool.h>

// What --dialect=1963 made of a source, to hold against what DEC's MACRO did.
typedef struct {
    bool is_known, is_refused;
    uint32_t cksum;
    char codes[64]; // of its errors, each with a space behind it
} Period;

// Appends the text that belongs behind "-- HOW:", and returns whether `how` could be understood.
// If it is the 1963 dialect and nothing else, fills in `period`.
bool write_outcome(M1Buffer *out, M1Bytes source, const char *how, Period *period);

#endif
