// Inside the simulator: all that looks on while the processor works. The instructions call these
// functions as they go, and in any copy of the loop but the observed one they compile to nothing.

#ifndef M1_SIM_OBSERVE_H
#define M1_SIM_OBSERVE_H

#include "sim/cpu.h"

// The instruction at `cpu->here` begins. The one before it was at `previous`.
M1_INLINE void observe_fetch(Cpu *cpu, uint32_t previous) {
    if (cpu->level == OBSERVED && cpu->probe->profile) {
        M1ProfileEntry *entry = &cpu->probe->profile->at[cpu->here];
        if (RARELY(!entry->count)) {
            m1_profile_adopt(cpu->probe->profile, cpu->here, previous);
        }
        entry->count++;
        entry->time -= time_now(cpu);
    }
}

// That instruction has ended.
M1_INLINE void observe_end(Cpu *cpu) {
    if (cpu->level == OBSERVED && cpu->probe->profile) {
        cpu->probe->profile->at[cpu->here].time += time_now(cpu);
    }
}

// A jsp, jda or cal goes to `address`. AC holds the return word.
M1_INLINE void observe_call(Cpu *cpu, uint32_t address) {
    if (cpu->level == OBSERVED && cpu->probe->profile) {
        cpu->probe->profile->at[address].calls++;
        cpu->probe->profile->at[cpu->here].has_called = true;
    }
}

// The jmp in `word` goes to `address`.
M1_INLINE void observe_jump(Cpu *cpu, M1Word word, uint32_t address) {
    (void)cpu, (void)word, (void)address;
}

// The instruction reads a word as its operand, as a pointer, or to execute it by xct.
M1_INLINE void observe_read(Cpu *cpu, uint32_t address) {
    if (cpu->level == OBSERVED && RARELY(cpu->marks[address] & M1_MARK_READ)) {
        m1_probe_touch(cpu->probe, cpu->machine, address, false);
        end_slice(cpu);
    }
}

// The instruction is about to write a word.
M1_INLINE void observe_write(Cpu *cpu, uint32_t address) {
    if (cpu->level == OBSERVED && RARELY(cpu->marks[address] & M1_MARK_WRITE)) {
        m1_probe_touch(cpu->probe, cpu->machine, address, true);
        end_slice(cpu);
    }
}

// Returns whether something must see each round of a loop of two instructions that counts in a
// word, so that the rounds cannot be taken all at once.
M1_INLINE bool observes_each_round(const Cpu *cpu, uint32_t next, uint32_t counter) {
    return (cpu->level >= MARKED && (cpu->marks[cpu->here] | cpu->marks[next])) ||
           (cpu->level == OBSERVED && (cpu->marks[counter] || cpu->probe->profile));
}

#endif
