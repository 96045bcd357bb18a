// Counting the work of a pass against its limits.

#ifndef M1_ASM_LIMIT_H
#define M1_ASM_LIMIT_H

#include "asm/walker.h"

// Limits on the work of one unit, so that runaway expansion is refused quickly.
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum {
    M1_MOST_STEPS = 40000000,  // statements and syllables walked in a pass
    M1_MOST_RECORDS = 2000000, // words, origins, assignments and calls in a pass
};
#else // a fuzzer has no time for those
enum { M1_MOST_STEPS = 200000, M1_MOST_RECORDS = 20000 };
#endif

void m1_limit_reached(M1Assembler *as, M1Span span, const char *what, int limit)
    __attribute__((cold));

static inline void m1_limit_steps(M1Assembler *as, size_t steps, M1Span span) {
    as->pass.steps += (uint32_t)steps;
    if (as->pass.steps > M1_MOST_STEPS) {
        m1_limit_reached(as, span, "statements and syllables", M1_MOST_STEPS);
    }
}

static inline void m1_limit_record(M1Assembler *as, M1Span span) {
    if (++as->pass.records > M1_MOST_RECORDS) {
        m1_limit_reached(as, span, "words, assignments and calls", M1_MOST_RECORDS);
    }
}

#endif
