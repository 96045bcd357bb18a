// Nothing marks where a routine's code ends. So a routine begins at an address that is called, and
// owns the code that it is the first to reach. The code that a call returns to is reached by the
// caller, however far past the call it lies.

#include "sim/profile.h"

static size_t routine_of(const M1Profile *profile, const M1Calls *calls, size_t address,
                         size_t previous) {
    if (profile->at[address].calls) {
        return address;
    }
    if (profile->at[previous].has_routine) {
        return profile->at[previous].routine;
    }
    // The profile has only now been switched on.
    return !calls ? address : calls->depth ? calls->stack[calls->depth - 1].entry : calls->start;
}

void m1_profile_adopt(M1Profile *profile, const M1Calls *calls, size_t address, size_t previous) {
    profile->at[address].routine = (uint32_t)routine_of(profile, calls, address, previous);
    profile->at[address].has_routine = true;
    if (address >= profile->end) {
        profile->end = (uint32_t)address + 1;
    }
}
