// Inside the simulator: loops that only pass the time. When one round of a loop has left the
// machine just as it found it, so will every round until a device finishes. Those rounds are taken
// at once, by moving the clock and the count of instructions, and the outcome is the same as
// running them.
//
// Two kinds of loop are tried: a jump to itself, and one that asks for the devices' status with
// cks. DEC's MACRO spends most of its instructions asking whether the reader is ready.

#ifndef M1_SIM_SHORTCUTS_H
#define M1_SIM_SHORTCUTS_H

#include "pdp1/instructions.h"
#include "sim/run.h"

// The machine at the end of a round, as far as a loop that stores nothing can change it.
typedef struct {
    M1Word ac, io, return_word;
    uint8_t flags;
    uint64_t end, points, countdown;
    uint64_t time, instructions;
} M1Round;

// Returns whether the last instruction was a jump to itself.
static inline bool m1_shortcut_is_stuck(const M1Machine *machine) {
    if (machine->pc != machine->last_address || !machine->jump_count) {
        return false;
    }
    M1Jump last = m1_machine_jump_back(machine, 1);
    M1Word opcode = machine->core[machine->pc] & M1_OPCODE_MASK;
    return last.from == machine->pc && last.to == machine->pc &&
           (opcode == M1_OP_JMP || opcode == M1_OP_JSP || opcode == M1_OP_XCT);
}

// Returns whether something must see or count every round.
static inline bool m1_shortcut_is_barred(const M1Machine *machine, const M1Probe *probe) {
    return probe->profile || probe->executions || machine->display.pulse ||
           machine->display.point_count || machine->reader.vain_polls;
}

// Ends a round of what may be such a loop. If it was the same as `last`, takes all the whole rounds
// that fit before the time `end` and the count `instructions`.
static inline void m1_shortcut_round(M1Machine *machine, const M1Probe *probe, M1Round *last,
                                     uint64_t end, uint64_t instructions) {
    M1Word return_word = m1_machine_return_word(machine, machine->pc);
    if (!machine->has_acted && end == last->end && end > machine->time && machine->ac == last->ac &&
        machine->io == last->io && return_word == last->return_word &&
        machine->flags == last->flags && machine->points == last->points &&
        probe->countdown == last->countdown && !m1_shortcut_is_barred(machine, probe)) {
        uint64_t period = machine->time - last->time;
        uint64_t length = machine->instructions - last->instructions;
        uint64_t rounds = (end - machine->time) / period;
        if (rounds * length > instructions - machine->instructions) {
            rounds = (instructions - machine->instructions) / length;
        }
        machine->time += rounds * period;
        machine->instructions += rounds * length;
    }
    *last = (M1Round){machine->ac,     machine->io,      return_word,   machine->flags,       end,
                      machine->points, probe->countdown, machine->time, machine->instructions};
    machine->has_acted = false;
}

#endif
