// Lengths of machine time as people write them: 50us, 100ms, 2.5s, 10m, 1h.

#ifndef M1_SESSION_DURATION_H
#define M1_SESSION_DURATION_H

#include "base/buffer.h"

#include <stdbool.h>

#define M1_DURATION_FORM "a time with its unit, such as 50us, 100ms, 2.5s, 10m or 1h"
#define M1_LONGEST_DURATION (UINT64_C(3600000000) * 10000)

// Gives microseconds, and drops any fraction of one. False if it is no time, or too long.
bool m1_duration_parse(const char *text, size_t length, uint64_t *time);

// Appends it exactly, in the largest of us, ms and s that it has one of.
void m1_duration_show(M1Buffer *out, uint64_t time);

#endif
