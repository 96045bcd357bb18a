// What a program's source tells the machine that is to run it: how it multiplies, and what each of
// its words is for. The simulator never sees a source, so this is put to it in its own terms.

#ifndef M1_SESSION_LAYOUT_H
#define M1_SESSION_LAYOUT_H

#include "link/program.h"
#include "sim/machine.h"

// Returns steps for a program that is written with mus and dis, and hardware for one that is
// written with mul and div. If it has both or neither, or is a tape, only running it can tell.
M1Multiply m1_layout_multiply(const M1Program *program);

// Returns where the machine arrives for an address that a user names. That is the next word if the
// address is the word of data at the head of a routine that the source calls by jda.
uint32_t m1_layout_entry(const M1Program *program, uint32_t address);

// Has a machine that has just loaded the program check it from now on, as sim/check.h describes.
void m1_layout_check(M1Machine *machine, const M1Program *program);

#endif
