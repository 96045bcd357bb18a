// Inside the simulator: the processor's registers while it runs a slice. They are copied out of the
// machine so that the compiler can keep them in the host's own registers.

#ifndef M1_SIM_CPU_H
#define M1_SIM_CPU_H

#include "sim/arithmetic.h"
#include "sim/processor.h"

#define RARELY(condition) __builtin_expect(!!(condition), 0)

// How closely a copy of the processor's loop is watched. Each level includes the one before.
typedef enum {
    PLAIN,
    MARKED,   // it looks at the mark of each instruction
    OBSERVED, // it tells observe.h of each fetch, read, write, call and jump
} Level;

typedef struct {
    Level level; // a constant in each copy of the loop, so that tests of it vanish
    M1Machine *machine;
    M1Probe *probe;
    M1Slice *slice;
    const uint8_t *marks;
    const M1Layout *layout;
    M1Word ac, io;
    uint32_t field;
    uint32_t pc;   // only its low 12 bits count
    uint32_t here; // the address of this instruction
    // These two are kept only when OBSERVED.
    uint32_t addresser; // the word that gave it its operand's address
    uint32_t via;       // the same, but for a call's argument it is the word that led the xct there
    int32_t left;       // microseconds to the end of the slice
    uint32_t count;     // of the instructions begun in this slice
} Cpu;

M1_INLINE uint64_t time_now(const Cpu *cpu) {
    return cpu->slice->end - (uint64_t)(int64_t)cpu->left;
}

// Makes this instruction the last of the slice.
M1_INLINE void end_slice(Cpu *cpu) {
    cpu->slice->end = time_now(cpu);
    cpu->left = 0;
}

// The same, and the run stops too.
M1_INLINE void stop_run(Cpu *cpu, M1Stop stop) {
    cpu->slice->stop = stop;
    end_slice(cpu);
}

// The full address that 12 bits mean in the field where the processor is.
M1_INLINE uint32_t in_field(const Cpu *cpu, uint32_t bits) {
    return cpu->field | (bits & M1_ADDRESS_MASK);
}

#endif
