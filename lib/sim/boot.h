// Loading a program as the operator does, from the frames of its tape.

#ifndef M1_SIM_BOOT_H
#define M1_SIM_BOOT_H

#include "sim/machine.h"

// Presses Read In for the tape in the reader and, if that brings in a loader, runs the loader. With
// M1_STOP_NONE the machine is about to execute the program's first instruction. Loading takes no
// time on the machine's clock, and its instructions are not counted.
M1Stop m1_boot_read_in(M1Machine *machine);

// Whether core holds the long run of one mus or dis word that multiplying by steps needs.
bool m1_boot_needs_steps(const M1Machine *machine);

#endif
