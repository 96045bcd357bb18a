// DEC's MACRO, run from its own tape in our simulator, as its operator would run it.

#ifndef M1_TESTS_ORACLE_H
#define M1_TESTS_ORACLE_H

#include "base/diag.h"
#include "sim/machine.h"

typedef struct {
    bool is_accepted;
    char code[4]; // the first that it typed; "" if it ran out of tape, looped or crashed
    M1Bytes tape;
} Verdict;

// Reads MACRO in, and runs it to the halt at which it waits for a source. False if it never does.
bool oracle_boot(M1Machine *machine, M1Bytes tape);

// Assembles a source, whose tapes have form feeds between them, on a copy of that machine.
Verdict oracle_assemble(const M1Machine *booted, M1Machine *scratch, M1Diagnostics *diags,
                        const char *source);

#endif
