// Inside the simulator: all that looks on while the processor works. The instructions call these
// functions as they go, and in any copy of the loop but the observed one they compile to nothing.

#ifndef M1_SIM_OBSERVE_H
#define M1_SIM_OBSERVE_H

#include "sim/carry.h"
#include "sim/checker.h"

M1_INLINE bool has_marks(const Cpu *cpu) {
    return cpu->level == OBSERVED || (cpu->level == MARKED && USUALLY(cpu->marks));
}

M1_INLINE bool follows_calls(const Cpu *cpu) {
    return cpu->level == OBSERVED && cpu->calls;
}

M1_INLINE bool checks(const Cpu *cpu) {
    return cpu->level == OBSERVED && cpu->layout;
}

M1_INLINE bool counts(const Cpu *cpu) {
    return cpu->level == OBSERVED && RARELY(cpu->counts);
}

// Counts the instruction at `address`, which begins at the time `now`. This is not inlined, since
// there would be a hundred copies of it.
M1_OUT_OF_LINE void count_fetch(const M1Probe *probe, size_t address, size_t previous,
                                uint64_t now) {
    if (probe->executions) {
        probe->executions[address]++;
    }
    if (probe->profile) {
        M1ProfileEntry *entry = &probe->profile->at[address];
        if (RARELY(!entry->has_routine)) {
            m1_profile_adopt(probe->profile, probe->calls, address, previous);
        }
        entry->count++;
        entry->time -= now;
    }
}

// The instruction at `cpu->here` begins. The one before it was at `previous`.
M1_INLINE void observe_fetch(Cpu *cpu, size_t previous) {
    cpu->via = cpu->addresser = cpu->here;
    if (checks(cpu)) {
        check_fetch(cpu, previous);
    }
    if (counts(cpu)) {
        count_fetch(cpu->probe, cpu->here, previous, time_now(cpu));
    }
}

// That instruction has ended.
M1_INLINE void observe_end(Cpu *cpu) {
    if (counts(cpu) && cpu->probe->profile) {
        cpu->probe->profile->at[cpu->here].time += time_now(cpu);
    }
}

M1_INLINE void stop_for_news(Cpu *cpu) {
    if (RARELY(cpu->calls->has_news)) {
        stop_run(cpu, M1_STOP_RETURN);
    }
}

// The instruction takes its operand's address from the pointer at `address`.
M1_INLINE void observe_pointer(Cpu *cpu, size_t address) {
    cpu->via = cpu->addresser = address;
    if (checks(cpu)) {
        check_upper_bits(cpu, address);
    }
}

// An xct executes the word at `address`. If it got there by a return address, the word is one of
// the call's arguments, and a jmp in it leaves the routine.
M1_INLINE void observe_xct(Cpu *cpu, size_t address) {
    if (counts(cpu) && cpu->probe->executions) {
        cpu->probe->executions[address]++;
    }
    cpu->addresser = address;
    if (checks(cpu)) {
        check_upper_bits(cpu, address);
    }
    if (follows_calls(cpu) && !m1_calls_find(cpu->calls, cpu->calls->in_core[cpu->via])) {
        cpu->via = address;
    }
}

// The instruction in `word` is about to work on its operand at `address`.
M1_INLINE void observe_operand(Cpu *cpu, M1Word word, size_t address) {
    if (checks(cpu)) {
        check_operand(cpu, word, address);
    }
    if (follows_calls(cpu)) {
        carry_by_memory(cpu->calls, word, address);
        stop_for_news(cpu);
    }
}

// The instruction in `word` is a law, a shift or an operate instruction.
M1_INLINE void observe_registers(Cpu *cpu, M1Word word) {
    if (checks(cpu)) {
        point_by_registers(cpu, word);
    }
    if (!follows_calls(cpu)) {
        return;
    }
    M1Calls *calls = cpu->calls;
    if ((word & M1_OPCODE_MASK) == M1_OP_LAW) {
        calls->in_ac = cpu->machine->core[cpu->here] == word ? calls->in_core[cpu->here] : 0;
    } else if ((word & M1_OPCODE_MASK) == M1_OP_SFT) {
        carry_by_shift(calls, word, cpu->here);
    } else {
        carry_by_operate(calls, word);
    }
}

// A jsp, jda or cal goes to `address`. AC holds the return word.
M1_INLINE void observe_call(Cpu *cpu, size_t address) {
    if (checks(cpu)) {
        cpu->machine->ac_array = 0;
    }
    if (follows_calls(cpu)) {
        // `jsp .+1` calls nothing. It only finds out where it is.
        if (address == in_field(cpu, cpu->here + 1)) {
            cpu->calls->in_ac = 0;
            return;
        }
        cpu->calls->in_ac = m1_calls_begin(cpu->calls, cpu->here, address, false);
        stop_for_news(cpu);
    }
    if (counts(cpu) && cpu->probe->profile) {
        cpu->probe->profile->at[address].calls++;
    }
}

// A jmp goes to `address`.
M1_INLINE void observe_jump(Cpu *cpu, size_t address) {
    if (!follows_calls(cpu) || !cpu->calls->in_core[cpu->via]) {
        return;
    }
    M1Calls *calls = cpu->calls;
    M1Profile *profile = cpu->probe->profile;
    const M1RoutineCall *call = m1_calls_find(calls, calls->in_core[cpu->via]);
    if (call) {
        uint32_t caller = call->site;
        m1_calls_return(calls, call);
        if (profile && !profile->at[address].has_routine) {
            m1_profile_adopt(profile, calls, address, caller);
        }
        stop_for_news(cpu);
    }
}

// The instruction reads a word as its operand, as a pointer, or to execute it by xct.
M1_INLINE void observe_read(Cpu *cpu, size_t address) {
    if (checks(cpu)) {
        check_read(cpu, address);
    }
    if (cpu->level == OBSERVED && RARELY(cpu->marks[address] & M1_MARK_READ)) {
        m1_probe_touch(cpu->probe, cpu->machine, address, false);
        end_slice(cpu);
    }
}

// The instruction is about to write `word`.
M1_INLINE void observe_write(Cpu *cpu, size_t address, M1Word word) {
    if (cpu->level == OBSERVED && RARELY(cpu->marks[address] & M1_MARK_WRITE) &&
        cpu->machine->core[address] != word) {
        m1_probe_touch(cpu->probe, cpu->machine, address, true);
        end_slice(cpu);
    }
}

// Returns whether something must see each round of a loop of two instructions that counts in a
// word, so that the rounds cannot be taken all at once.
M1_INLINE bool observes_each_round(const Cpu *cpu, size_t next, size_t counter) {
    return (has_marks(cpu) && (cpu->marks[cpu->here] | cpu->marks[next])) ||
           (cpu->level == OBSERVED && (cpu->marks[counter] || cpu->counts));
}

#endif
