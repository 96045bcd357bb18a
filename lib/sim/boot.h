// Loading a program as the operator does, from the frames of its tape.

#ifndef M1_SIM_BOOT_H
#define M1_SIM_BOOT_H

#include "sim/machine.h"

// Presses Read In for the tape in the reader and, if that brings in a loader, runs the loader.
// Loading takes no time on the machine's clock, and its instructions are not counted. All else is
// as the loader left it: the registers, extend mode, and its request for a sequence break.
//
// With M1_STOP_NONE the machine is about to execute the program's first instruction. M1_STOP_HALT
// means that the tape loads and halts, and the PC is then at that halt. The rest are faults.
M1Stop m1_boot_read_in(M1Machine *machine);

// Returns whether the tape left a word of the program at an address. A loader's own words, and
// those that it only used or cleared, do not count.
static inline bool m1_boot_loaded(const M1Machine *machine, uint32_t address) {
    return machine->sources[address] == M1_FROM_TAPE;
}

// Appends the cause of a fault that m1_boot_read_in has returned.
void m1_boot_explain(M1Buffer *out, const M1Machine *machine, M1Stop stop);

#endif
