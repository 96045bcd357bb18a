// Inside the simulator: the sequence break, which is the PDP-1's interrupt.
//
// A device that finishes makes a request, which is kept until the mode is on. The break then saves
// AC, the return word and IO in the first three words of its channel, and goes to the fourth. The
// standard machine has only channel 0, whose words are 0 to 3. The Type 20 has sixteen, with four
// words each, and a lower one may break into a higher.

#ifndef M1_SIM_BREAKS_H
#define M1_SIM_BREAKS_H

#include "sim/run.h"

enum { M1_CHANNEL_WORDS = 4 };

// Makes a device's request. `channel` is the one that it has on a machine with sixteen.
static inline void m1_breaks_request(M1Breaks *breaks, unsigned channel) {
    breaks->requested |=
        (uint16_t)(breaks->has_sixteen_channels ? 1U << channel & breaks->enabled : 1U);
}

// Returns whether a request comes before all the breaks that are in progress.
static inline bool m1_breaks_are_due(const M1Breaks *breaks) {
    unsigned first_in_progress = breaks->in_progress & (0U - breaks->in_progress);
    return breaks->is_on && breaks->requested & (first_in_progress - 1);
}

// Returns whether a `jmp i` to this address, with the mode on, ends a channel's break.
static inline bool m1_breaks_end_at(const M1Breaks *breaks, size_t address) {
    return address % M1_CHANNEL_WORDS == 1 &&
           address / M1_CHANNEL_WORDS < (breaks->has_sixteen_channels ? 16U : 1U);
}

// Begins the break that is due.
void m1_breaks_begin(M1Machine *machine, M1Probe *probe);

#endif
