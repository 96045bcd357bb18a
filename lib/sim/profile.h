// Where machine time goes: for each address, how often it ran, for how long, and in what routine.

#ifndef M1_SIM_PROFILE_H
#define M1_SIM_PROFILE_H

#include "sim/calls.h"

typedef struct {
    uint64_t time, count;
    uint64_t calls;   // that began here
    uint32_t routine; // the address of its first instruction
    bool has_routine;
} M1ProfileEntry;

// A zeroed one is empty.
typedef struct {
    uint32_t end; // past the highest address that has a routine
    M1ProfileEntry at[M1_ADDRESSES];
} M1Profile;

// Gives a routine to an address that has none yet, and that is reached from `previous`. After a
// return, that is the place of the call. `calls` may be NULL.
void m1_profile_adopt(M1Profile *profile, const M1Calls *calls, size_t address, size_t previous);

#endif
