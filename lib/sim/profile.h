// Where machine time goes: for each address, how often it ran, for how long, and in what routine.

#ifndef M1_SIM_PROFILE_H
#define M1_SIM_PROFILE_H

#include "sim/machine.h"

typedef struct {
    uint64_t time, count;
    uint64_t calls;   // by jsp, jda or cal
    uint32_t routine; // the address of its first instruction
    bool has_called;
} M1ProfileEntry;

// A zeroed one is empty.
typedef struct {
    uint32_t end; // past the highest address that has run
    M1ProfileEntry at[M1_MACHINE_WORDS];
} M1Profile;

// Gives an address that is about to run for the first time to a routine.
void m1_profile_adopt(M1Profile *profile, uint32_t address, uint32_t previous);

#endif
