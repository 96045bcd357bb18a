// A PDP-1 has no stack, and nothing marks where a routine ends. So a routine begins at an address
// that is called, and owns the code that it is the first to reach.

#include "sim/profile.h"

enum { MOST_ARGUMENTS = 3 }; // words between a call and the place of its return

static uint32_t routine_of(const M1Profile *profile, uint32_t address, uint32_t previous) {
    if (profile->at[address].calls || !profile->at[previous].count) {
        return address;
    }
    for (uint32_t back = 1; back <= MOST_ARGUMENTS + 1 && back <= address; back++) {
        const M1ProfileEntry *before = &profile->at[address - back];
        if (before->has_called) {
            return before->routine;
        }
        if (before->count) {
            break;
        }
    }
    return profile->at[previous].routine;
}

void m1_profile_adopt(M1Profile *profile, uint32_t address, uint32_t previous) {
    profile->at[address].routine = routine_of(profile, address, previous);
    if (address >= profile->end) {
        profile->end = address + 1;
    }
}
