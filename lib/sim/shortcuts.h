// Inside the simulator: loops that only pass the time. When one round of a loop has left the
// machine just as it found it, so will every round until a device finishes. Those rounds are taken
// at once, by moving the clock and the count of instructions, and the outcome is the same as
// running them.

#ifndef M1_SIM_SHORTCUTS_H
#define M1_SIM_SHORTCUTS_H

#include "sim/run.h"

// The machine at the end of a round, as far as a loop that stores nothing can change it.
typedef struct {
    M1Word ac, io, place, flags;
    uint64_t end, points, countdown;
} M1RoundState;

typedef struct {
    M1RoundState state;
    uint64_t time, instructions;
} M1Round;

// Returns whether the last instruction was a jump to itself.
bool m1_shortcut_is_stuck(const M1Machine *machine);

// Returns whether something must see or count every round.
bool m1_shortcut_is_barred(const M1Machine *machine, const M1Probe *probe);

// Ends a round of what may be such a loop. If it was the same as `last`, takes all the whole rounds
// that fit before the time `end` and the count `instructions`.
void m1_shortcut_round(M1Machine *machine, const M1Probe *probe, M1Round *last, uint64_t end,
                       uint64_t instructions);

#endif
