// Inside the simulator: the processor's registers while it runs a slice. They are copied out of the
// machine so that the compiler can keep them in the host's own registers.

#ifndef M1_SIM_CPU_H
#define M1_SIM_CPU_H

#include "sim/arithmetic.h"
#include "sim/processor.h"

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
    M1Calls *calls;
    bool counts; // the probe has a profile, or counts executions
    M1Word ac, io;
    uint32_t field; // its first address
    uint32_t here;  // the address of this instruction
    uint32_t pc;    // and of the next
    uint32_t named; // the address in this instruction's low 12 bits, in this field
    // These two are kept only when OBSERVED.
    uint32_t addresser; // the word that gave it its operand's address
    uint32_t via;       // the same, but for a call's argument it is the word that led the xct there
    int64_t budget;
} Cpu;

// Every instruction must be timed, counted and tested against the end of the slice. One subtraction
// does all three, since `budget` holds the microseconds that are left, less one, above a count of
// instructions that runs down from all ones. So the slice is over when that is negative.
#define COUNT_RANGE (INT64_C(1) << 20)
_Static_assert(M1_LONGEST_SLICE / M1_CYCLE < COUNT_RANGE / 2, "a slice's count must fit");

M1_INLINE int64_t budget_for(uint64_t microseconds) {
    return (int64_t)microseconds * COUNT_RANGE - 1;
}

M1_INLINE void spend(Cpu *cpu, int64_t microseconds) {
    cpu->budget -= microseconds * COUNT_RANGE;
}

M1_INLINE void count_instructions(Cpu *cpu, int64_t count) {
    cpu->budget -= count;
}

M1_INLINE int64_t time_left(const Cpu *cpu) {
    return (cpu->budget >> __builtin_ctzll(COUNT_RANGE)) + 1;
}

M1_INLINE uint64_t instructions_in_slice(const Cpu *cpu) {
    return ~(uint64_t)cpu->budget % COUNT_RANGE;
}

M1_INLINE uint64_t time_now(const Cpu *cpu) {
    return cpu->slice->end - (uint64_t)time_left(cpu);
}

// Makes this instruction the last of the slice.
M1_INLINE void end_slice(Cpu *cpu) {
    cpu->slice->end = time_now(cpu);
    spend(cpu, time_left(cpu));
}

// The same, and the run stops too.
M1_INLINE void stop_run(Cpu *cpu, M1Stop stop) {
    cpu->slice->stop = stop;
    end_slice(cpu);
}

// Returns the full address that 12 bits mean in the field where the processor is.
M1_INLINE uint32_t in_field(const Cpu *cpu, uint32_t bits) {
    return cpu->field | (bits & M1_ADDRESS_MASK);
}

// Returns the address after this one. The last in a field is followed by its first.
M1_INLINE uint32_t after(const Cpu *cpu, uint32_t address) {
    if (RARELY(!((address + 1) & M1_ADDRESS_MASK))) {
        KEEP_BRANCH();
        return cpu->field;
    }
    return address + 1;
}

#endif
