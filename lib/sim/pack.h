// Snapshots that take little room. A machine has several tables with an item for each of 65,536
// addresses, and most programs leave all but the first field of each at zero. So a table is packed
// without the empty fields at its end.

#ifndef M1_SIM_PACK_H
#define M1_SIM_PACK_H

#include "sim/calls.h"
#include "sim/machine.h"

// Replaces the buffer's contents by a machine with its calls, which may be NULL.
void m1_pack_machine(M1Buffer *out, const M1Machine *machine, const M1Calls *calls);

// Makes both what they were. There must be calls if, and only if, there were in packing.
void m1_unpack_machine(const M1Buffer *packed, M1Machine *machine, M1Calls *calls);

#endif
