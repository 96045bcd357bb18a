// Inside the simulator: the processor runs in slices of time in which no timed device finishes, so
// that its loop has nothing to do but instructions. Whatever is rare ends the slice, and is left to
// run.c.

#ifndef M1_SIM_PROCESSOR_H
#define M1_SIM_PROCESSOR_H

#include "pdp1/instructions.h"
#include "sim/run.h"

enum { M1_LONGEST_SLICE = 1 << 20 }; // in microseconds
enum { M1_SLICE_CHANGES = 256 };

typedef struct {
    uint64_t end; // no instruction begins at this time or later
    M1Stop stop;
    M1Word iot; // one that ended the slice and is left to the caller, or 0
    size_t change_count;
    M1FlagChange changes[M1_SLICE_CHANGES]; // only if the probe listens
} M1Slice;

// Executes at least one instruction, whatever mark that has.
void m1_processor_run(M1Machine *machine, M1Probe *probe, M1Slice *slice);

// Counts an arrival at an address, and returns whether the machine is to stop there.
static inline bool m1_probe_arrives(M1Probe *probe, uint8_t mark) {
    return ((mark & M1_MARK_COUNT) && --probe->countdown == 0) || (mark & M1_MARK_STOP);
}

// Records that a watched word is being read, or is about to be written.
static inline void m1_probe_touch(M1Probe *probe, const M1Machine *machine, size_t address,
                                  bool is_write) {
    probe->touch = (M1Touch){(uint32_t)address, is_write, machine->core[address]};
    probe->is_touched = true;
}

static inline void m1_probe_notice(const M1Probe *probe, M1Notice notice) {
    if (probe->notice) {
        probe->notice(probe->context, &notice);
    }
}

#endif
