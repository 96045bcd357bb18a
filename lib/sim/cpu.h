// Inside the simulator: the processor's registers while it runs a slice. They are copied out of the
// machine so that the compiler can keep them in the host's own registers.

#ifndef M1_SIM_CPU_H
#define M1_SIM_CPU_H

#include "sim/arithmetic.h"
#include "sim/processor.h"

// How much a copy of the processor's loop attends to. Each level includes the one before.
typedef enum {
    PLAIN,    // it stays in field 0, and out of extend mode
    MARKED,   // it goes anywhere, and looks at the mark of each instruction if there are marks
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
    M1Word overflow; // the flag is this word's sign, so that a sum can set it without a test
    // Addresses are as wide as pointers, or the host would have to widen them at each use.
    size_t field; // its first address
    size_t here;  // the address of this instruction
    size_t named; // the address in its low 12 bits, in this field
    size_t pc;    // `here`, until the instruction skips or jumps, or has ended
    bool has_jumped;
    // These two are kept only when OBSERVED.
    size_t addresser; // the word that gave it its operand's address
    size_t via;       // the same, but for a call's argument it is the word that led the xct there
    uint64_t end;     // the time at which the slice is over
    int64_t clock;
} Cpu;

// Every instruction must be timed, counted and tested against the end of the slice. One addition
// does all three, since `clock` holds the microseconds from the slice's end until now, above a
// count of instructions. So the slice goes on as long as that is negative.
#define COUNT_RANGE (INT64_C(1) << 20)
_Static_assert(M1_LONGEST_SLICE / M1_CYCLE < COUNT_RANGE / 2, "a slice's count must fit");

M1_INLINE void spend(Cpu *cpu, int64_t microseconds) {
    cpu->clock += microseconds * COUNT_RANGE;
}

M1_INLINE void count_instructions(Cpu *cpu, int64_t count) {
    cpu->clock += count;
}

M1_INLINE int64_t time_left(const Cpu *cpu) {
    return -(cpu->clock >> __builtin_ctzll(COUNT_RANGE));
}

M1_INLINE uint64_t time_now(const Cpu *cpu) {
    return cpu->end - (uint64_t)time_left(cpu);
}

// Makes this instruction the last of the slice.
M1_INLINE void end_slice(Cpu *cpu) {
    cpu->end = time_now(cpu);
    spend(cpu, time_left(cpu));
}

// The same, and the run stops too.
M1_INLINE void stop_run(Cpu *cpu, M1Stop stop) {
    cpu->slice->stop = stop;
    end_slice(cpu);
}

// Returns the first address of the field where the processor is.
M1_INLINE size_t field_start(const Cpu *cpu) {
    return cpu->level == PLAIN ? 0 : cpu->field;
}

// Returns the full address that 12 bits mean there.
M1_INLINE size_t in_field(const Cpu *cpu, size_t bits) {
    return field_start(cpu) + (bits & M1_ADDRESS_MASK);
}

M1_INLINE bool extends(const Cpu *cpu) {
    return cpu->level != PLAIN && cpu->machine->extend;
}

#endif
