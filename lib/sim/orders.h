// Inside the simulator: the meaning of each instruction, written once. processor.c inlines each
// function with the upper bits of its word as a constant, so the tests on those bits vanish.
//
// An instruction spends its time last, where it can. That addition to the clock then also tells the
// host whether the slice is over.

#ifndef M1_SIM_ORDERS_H
#define M1_SIM_ORDERS_H

#include "pdp1/instructions.h"
#include "sim/breaks.h"
#include "sim/display.h"
#include "sim/observe.h"

// So many of the same mul or div in a row are taken for steps. A routine of steps has 17 or more,
// while a program that raises a number to a power may have three.
enum { FEWEST_STEPS = 4 };

M1_INLINE M1Word return_word(const Cpu *cpu) {
    return (cpu->overflow & M1_SIGN) | (M1Word)extends(cpu) << 16 |
           (M1Word)in_field(cpu, cpu->here + 1);
}

M1_INLINE void set_pair(Cpu *cpu, M1Pair pair) {
    cpu->ac = pair.ac;
    cpu->io = pair.io;
}

M1_INLINE void skip_if(Cpu *cpu, bool condition) {
    if (condition) {
        KEEP_BRANCH();
        cpu->pc = in_field(cpu, cpu->pc + 1);
    }
}

M1_INLINE M1Word load(Cpu *cpu, size_t address) {
    observe_read(cpu, address);
    return cpu->machine->core[address];
}

// Finds the address of the operand, or ends the slice with a fault.
M1_INLINE bool locate(Cpu *cpu, M1Word word, size_t *address) {
    *address = cpu->named;
    if (!RARELY(word & M1_INDIRECT)) {
        return true;
    }
    observe_pointer(cpu, *address);
    M1Word pointer = load(cpu, *address);
    spend(cpu, M1_CYCLE);
    if (RARELY(extends(cpu))) {
        *address = pointer % M1_ADDRESSES;
        return true;
    }
    for (uint32_t levels = 0; RARELY(pointer & M1_INDIRECT); levels++) {
        if (levels == M1_FIELD_WORDS) {
            spend(cpu, -(int64_t)(levels + 1) * M1_CYCLE);
            stop_run(cpu, M1_STOP_INDIRECT_LOOP);
            return false;
        }
        observe_pointer(cpu, in_field(cpu, pointer));
        pointer = load(cpu, in_field(cpu, pointer));
        spend(cpu, M1_CYCLE);
    }
    *address = in_field(cpu, pointer);
    return true;
}

M1_INLINE void store(Cpu *cpu, size_t address, M1Word word) {
    observe_write(cpu, address, word);
    cpu->machine->core[address] = word;
    cpu->machine->writers[address] = (uint32_t)(cpu->here + 1);
    cpu->machine->has_acted = true;
}

M1_INLINE void go_to(Cpu *cpu, size_t address) {
    m1_machine_note_jump(cpu->machine, cpu->here, address);
    cpu->pc = address;
    cpu->has_jumped = true;
}

M1_INLINE void call(Cpu *cpu, size_t address) {
    cpu->ac = return_word(cpu);
    go_to(cpu, address);
    observe_call(cpu, address);
}

// Like signs that give the other sign are an overflow. A sum of -0 then becomes +0.
M1_INLINE void add(Cpu *cpu, M1Word operand) {
    M1Word sum = m1_add(cpu->ac, operand);
    cpu->overflow |= (cpu->ac ^ sum) & (operand ^ sum);
    if (RARELY(sum == M1_MINUS_ZERO)) {
        KEEP_BRANCH();
        sum = 0;
    }
    cpu->ac = settled(sum);
}

M1_INLINE void subtract(Cpu *cpu, M1Word operand) {
    M1Word difference = m1_subtract(cpu->ac, operand);
    cpu->overflow |= (cpu->ac ^ difference) & (cpu->ac ^ operand);
    cpu->ac = settled(difference);
}

// A quarter of Spacewar's instructions are `isp n` and `jmp .-1`. After an isp that did not skip,
// this takes at once all the further rounds that neither skip nor outlast the slice.
M1_INLINE void hasten_delay(Cpu *cpu, M1Word word, size_t counter) {
    enum { ROUND_TIME = 3 * M1_CYCLE };
    const M1Word *core = cpu->machine->core;
    size_t next = in_field(cpu, cpu->here + 1);
    if (word & M1_INDIRECT || core[next] != (M1_OP_JMP | (cpu->here & M1_ADDRESS_MASK)) ||
        core[cpu->here] != word || counter == next || counter == cpu->here ||
        time_left(cpu) <= ROUND_TIME || observes_each_round(cpu, next, counter)) {
        return;
    }
    uint32_t rounds = M1_MINUS_ZERO - 1 - cpu->ac;
    uint32_t most = (uint32_t)time_left(cpu) / ROUND_TIME - 1;
    rounds = rounds < most ? rounds : most;
    spend(cpu, (int64_t)rounds * ROUND_TIME);
    count_instructions(cpu, 2 * (int64_t)rounds);
    cpu->ac += rounds;
    store(cpu, counter, cpu->ac);
}

// Returns whether opcodes 54 and 56 are mus and dis. Nothing on a tape says so, but a routine that
// is made of steps gives itself away when it runs: it executes one such word many times in a row.
M1_INLINE bool takes_steps(Cpu *cpu) {
    M1Machine *machine = cpu->machine;
    if (USUALLY(machine->multiply == M1_MULTIPLY_STEP)) {
        return true;
    }
    if (machine->multiply == M1_MULTIPLY_AUTO &&
        RARELY(machine->core[cpu->here] == machine->core[in_field(cpu, cpu->here + 1)])) {
        uint32_t length = 2;
        while (length < FEWEST_STEPS &&
               machine->core[in_field(cpu, cpu->here + length)] == machine->core[cpu->here]) {
            length++;
        }
        machine->multiply = length == FEWEST_STEPS ? M1_MULTIPLY_STEP : M1_MULTIPLY_AUTO;
    }
    return machine->multiply == M1_MULTIPLY_STEP;
}

M1_INLINE void multiply(Cpu *cpu, M1Word operand) {
    if (takes_steps(cpu)) {
        set_pair(cpu, m1_multiply_step(cpu->ac, cpu->io, operand));
    } else {
        set_pair(cpu, m1_multiply(cpu->ac, operand));
        spend(cpu, M1_MUL_TIME - 2 * M1_CYCLE);
    }
}

M1_INLINE void divide(Cpu *cpu, M1Word operand) {
    if (takes_steps(cpu)) {
        set_pair(cpu, m1_divide_step(cpu->ac, cpu->io, operand));
    } else if (m1_can_divide(cpu->ac, operand)) {
        set_pair(cpu, m1_divide(cpu->ac, cpu->io, operand));
        spend(cpu, M1_DIV_TIME - 2 * M1_CYCLE);
        skip_if(cpu, true);
    } else {
        cpu->ac = m1_word_clean(cpu->ac);
        spend(cpu, M1_REFUSED_DIV_TIME - 2 * M1_CYCLE);
    }
}

// Defines an instruction of two cycles by what it does with its operand's address, `y`.
#define MEMORY_ORDER(name, effect)                                                                 \
    M1_INLINE void order_##name(Cpu *cpu, M1Word word) {                                           \
        size_t y = 0;                                                                              \
        if (locate(cpu, word, &y)) {                                                               \
            observe_operand(cpu, word, y);                                                         \
            effect;                                                                                \
            spend(cpu, 2 * M1_CYCLE);                                                              \
        }                                                                                          \
    }

// Stores those bits of AC that are in `mask`, and leaves the word's others.
M1_INLINE void store_part(Cpu *cpu, size_t address, M1Word mask) {
    store(cpu, address, (cpu->machine->core[address] & ~mask) | (cpu->ac & mask));
}

// Adds one, for idx and isp. After -1 comes +0, and after -0 comes 1.
M1_INLINE void count_up(Cpu *cpu, size_t address, M1Word word) {
    cpu->ac = word + 1;
    if (RARELY(cpu->ac >= M1_MINUS_ZERO)) {
        KEEP_BRANCH();
        cpu->ac -= M1_MINUS_ZERO;
    }
    store(cpu, address, cpu->ac);
}

M1_INLINE void count_and_skip(Cpu *cpu, M1Word word, size_t address, M1Word count) {
    count_up(cpu, address, count);
    if (m1_word_is_negative(cpu->ac)) {
        hasten_delay(cpu, word, address);
    } else {
        skip_if(cpu, true);
    }
}

// clang-format off
MEMORY_ORDER(and, cpu->ac &= load(cpu, y))
MEMORY_ORDER(ior, cpu->ac |= load(cpu, y))
MEMORY_ORDER(xor, cpu->ac ^= load(cpu, y))
MEMORY_ORDER(lac, cpu->ac = load(cpu, y))
MEMORY_ORDER(lio, cpu->io = load(cpu, y))
MEMORY_ORDER(dac, store(cpu, y, cpu->ac))
MEMORY_ORDER(dap, store_part(cpu, y, M1_ADDRESS_MASK))
MEMORY_ORDER(dip, store_part(cpu, y, ~M1_ADDRESS_MASK))
MEMORY_ORDER(dio, store(cpu, y, cpu->io))
MEMORY_ORDER(dzm, store(cpu, y, 0))
MEMORY_ORDER(add, add(cpu, load(cpu, y)))
MEMORY_ORDER(sub, subtract(cpu, load(cpu, y)))
MEMORY_ORDER(idx, count_up(cpu, y, load(cpu, y)))
MEMORY_ORDER(isp, count_and_skip(cpu, word, y, load(cpu, y)))
MEMORY_ORDER(sad, skip_if(cpu, cpu->ac != load(cpu, y)))
MEMORY_ORDER(sas, skip_if(cpu, cpu->ac == load(cpu, y)))
MEMORY_ORDER(mul, multiply(cpu, load(cpu, y)))
MEMORY_ORDER(div, divide(cpu, load(cpu, y)))
// clang-format on

// Replaces an xct by the word that it names, or ends the slice with a fault.
M1_INLINE bool fetch_target(Cpu *cpu, M1Word *word) {
    size_t address = 0;
    if (!locate(cpu, *word, &address)) {
        return false;
    }
    observe_xct(cpu, address);
    *word = load(cpu, address);
    cpu->named = in_field(cpu, *word);
    spend(cpu, M1_CYCLE);
    return true;
}

// Replaces an xct by the instruction at the end of its chain, or ends the slice with a fault.
M1_INLINE bool follow_xct(Cpu *cpu, M1Word *word) {
    bool is_found = fetch_target(cpu, word);
    for (uint32_t levels = 1; is_found && RARELY(*word - M1_OP_XCT < 2 * M1_INDIRECT); levels++) {
        if (levels > M1_FIELD_WORDS) {
            spend(cpu, -(int64_t)levels * M1_CYCLE);
            stop_run(cpu, M1_STOP_XCT_LOOP);
            return false;
        }
        is_found = fetch_target(cpu, word);
    }
    return is_found;
}

// cal, and with the indirect bit jda.
M1_INLINE void order_cal(Cpu *cpu, M1Word word) {
    size_t address = in_field(cpu, word & M1_INDIRECT ? word : 0100);
    spend(cpu, 2 * M1_CYCLE);
    observe_operand(cpu, word, address);
    store(cpu, address, cpu->ac);
    call(cpu, in_field(cpu, address + 1));
}

// `jmp i 1`, or the like for another channel, ends a sequence break.
M1_INLINE bool dismiss_break(Cpu *cpu, M1Word word) {
    M1Machine *machine = cpu->machine;
    if (!m1_breaks_end_at(&machine->breaks, in_field(cpu, word))) {
        return false;
    }
    observe_pointer(cpu, word & M1_ADDRESS_MASK);
    M1Word saved = load(cpu, word & M1_ADDRESS_MASK);
    machine->breaks.in_progress &= (uint16_t) ~(1U << (word & M1_ADDRESS_MASK) / M1_CHANNEL_WORDS);
    machine->has_acted = true;
    cpu->overflow = saved;
    machine->extend = saved >> 16 & 1;
    go_to(cpu, saved % M1_ADDRESSES);
    machine->has_extended |= machine->extend || cpu->pc >= M1_FIELD_WORDS;
    observe_jump(cpu, cpu->pc);
    cpu->field = cpu->pc & ~M1_ADDRESS_MASK;
    spend(cpu, 2 * M1_CYCLE);
    end_slice(cpu);
    return true;
}

// jmp and jsp.
M1_INLINE void order_jump(Cpu *cpu, M1Word word) {
    bool is_jmp = (word & M1_OPCODE_MASK) == M1_OP_JMP;
    size_t address = 0;
    if ((is_jmp && word & M1_INDIRECT && RARELY(cpu->machine->breaks.is_on) &&
         dismiss_break(cpu, word)) ||
        !locate(cpu, word, &address)) {
        return;
    }
    spend(cpu, M1_CYCLE);
    if (is_jmp) {
        go_to(cpu, address);
        observe_jump(cpu, address);
    } else {
        call(cpu, address);
    }
    if (word & M1_INDIRECT) {
        cpu->field = cpu->pc & ~M1_ADDRESS_MASK;
    }
}

// The conditions of a skip.
enum {
    M1_SKP_SNI = 04000,
    M1_SKP_SPI = 02000,
    M1_SKP_SZO = 01000,
    M1_SKP_SMA = 0400,
    M1_SKP_SPA = 0200,
    M1_SKP_SZA = 0100,
    M1_SKP_SWITCH = 070,
    M1_SKP_FLAG = 07,
};

M1_INLINE bool switch_or_flag_is_off(M1Machine *machine, M1Word word) {
    unsigned sense = (word & M1_SKP_SWITCH) >> 3;
    unsigned flag = word & M1_SKP_FLAG;
    bool flag_is_off = flag && !(machine->flags & m1_machine_bits(flag));
    machine->keyboard.is_awaited |= flag == 1 && flag_is_off;
    return flag_is_off || (sense && !(machine->switches & m1_machine_bits(sense)));
}

// Each bit of a skip names a condition, and one that holds is enough.
M1_INLINE void order_skip(Cpu *cpu, M1Word word) {
    M1Word met = word & (cpu->ac >= M1_SIGN ? M1_SKP_SMA
                         : cpu->ac          ? M1_SKP_SPA
                                            : M1_SKP_SPA | M1_SKP_SZA);
    met |= word & M1_SKP_SPI ? ~cpu->io & M1_SIGN : 0;
    met |= word & M1_SKP_SNI ? cpu->io : 0;
    if (word & M1_SKP_SZO) {
        met |= ~cpu->overflow & M1_SIGN;
        cpu->overflow = 0;
    }
    if (RARELY(word & (M1_SKP_SWITCH | M1_SKP_FLAG))) {
        met |= switch_or_flag_is_off(cpu->machine, word);
    }
    skip_if(cpu, word & M1_INDIRECT ? !met : met);
    spend(cpu, M1_CYCLE);
}

// A table, since not every host counts bits in one instruction.
#define ONES_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define ONES_4(n) ONES_2(n), ONES_2((n) + 1), ONES_2((n) + 1), ONES_2((n) + 2)
#define ONES_6(n) ONES_4(n), ONES_4((n) + 1), ONES_4((n) + 1), ONES_4((n) + 2)
#define ONES_8(n) ONES_6(n), ONES_6((n) + 1), ONES_6((n) + 1), ONES_6((n) + 2)
static const uint8_t shift_counts[01000] = {ONES_8(0), ONES_8(1)};

M1_INLINE void shift(Cpu *cpu, M1Word word, unsigned count) {
    if ((word & M1_SHIFT_BOTH) == M1_SHIFT_BOTH) {
        set_pair(cpu, (M1Pair){m1_shift_high(cpu->ac, cpu->io, true, word, count),
                               m1_shift_low(cpu->io, cpu->ac, word, count)});
    } else if (word & M1_SHIFT_IO) {
        cpu->io = m1_shift_high(cpu->io, cpu->io, false, word, count);
    } else if (word & M1_SHIFT_AC) {
        cpu->ac = m1_shift_high(cpu->ac, cpu->ac, false, word, count);
    }
}

// Most shifts of both registers are by nine places, since two of those swap the registers.
M1_INLINE void order_shift(Cpu *cpu, M1Word word) {
    M1Word bits = word & M1_SHIFT_COUNT_MASK;
    observe_registers(cpu, word);
    if ((word & M1_SHIFT_BOTH) == M1_SHIFT_BOTH && USUALLY(bits == M1_SHIFT_COUNT_MASK)) {
        shift(cpu, word, 9);
    } else {
        shift(cpu, word, shift_counts[bits]);
    }
    spend(cpu, M1_CYCLE);
}

M1_INLINE void order_law(Cpu *cpu, M1Word word) {
    observe_registers(cpu, word);
    cpu->ac = (word & M1_ADDRESS_MASK) ^ (word & M1_INDIRECT ? M1_WORD_MASK : 0);
    spend(cpu, M1_CYCLE);
}

M1_INLINE void set_flags(Cpu *cpu, uint8_t flags) {
    M1Slice *slice = cpu->slice;
    if (cpu->probe->listen && flags != cpu->machine->flags) {
        cpu->machine->has_acted = true;
        slice->changes[slice->change_count++] = (M1FlagChange){time_now(cpu), flags};
        if (RARELY(slice->change_count == M1_SLICE_CHANGES)) {
            end_slice(cpu);
        }
    }
    cpu->machine->flags = flags;
}

// The bits of an operate instruction act in this order: clear AC and IO; OR in the test word and
// the return word; complement; set or clear flags; move between AC and IO; halt.
M1_INLINE void order_operate(Cpu *cpu, M1Word word) {
    observe_registers(cpu, word);
    M1Machine *machine = cpu->machine;
    M1Word ac =
        (word & M1_OPR_CLA ? 0 : cpu->ac) | (word & M1_OPR_TEST_WORD ? machine->test_word : 0);
    M1Word io = (word & M1_OPR_CLI ? 0 : cpu->io) ^ (word & M1_OPR_CMI ? M1_WORD_MASK : 0);
    if (RARELY(word & M1_OPR_RETURN_WORD)) {
        ac |= return_word(cpu);
    }
    cpu->ac = ac ^= word & M1_OPR_CMA ? M1_WORD_MASK : 0;
    cpu->io = io;
    if (RARELY(word & (M1_OPR_HLT | M1_OPR_LAI | M1_OPR_LIA | M1_OPR_SET_FLAG | M1_OPR_FLAG))) {
        uint8_t flags = m1_machine_bits(word & M1_OPR_FLAG);
        set_flags(cpu, (uint8_t)(word & M1_OPR_SET_FLAG ? machine->flags | flags
                                                        : machine->flags & ~flags));
        cpu->ac = word & M1_OPR_LAI ? io : ac;
        cpu->io = word & M1_OPR_LIA ? ac : io;
        if (word & M1_OPR_HLT) {
            stop_run(cpu, M1_STOP_HALT);
        }
    }
    spend(cpu, M1_CYCLE);
}

// A plain point and a bare wait come too often to end a slice for. All else goes to devices.c.
M1_INLINE void order_iot(Cpu *cpu, M1Word word) {
    M1Machine *machine = cpu->machine;
    uint64_t now = time_now(cpu);
    bool is_point = (word & (M1_IOT_SYMBOL | M1_IOT_CODE)) == M1_IOT_DPY;
    spend(cpu, M1_CYCLE);
    if (RARELY(machine->has_interrupted_wait) ||
        (is_point ? RARELY(now < machine->display.lit) || RARELY(machine->pen.is_down)
                  : RARELY(m1_iot_code(word) != M1_IOT_IOH))) {
        cpu->slice->iot = word;
        end_slice(cpu);
        return;
    }
    if (is_point) {
        m1_display_point(machine, word, cpu->ac, cpu->io, (uint32_t)cpu->here, now);
    }
    now += M1_CYCLE;
    if (word & M1_IOT_WAIT) {
        spend(cpu, (int64_t)(m1_iot_wait(machine, now, cpu->end) - now));
    } else {
        m1_iot_end(machine, now);
    }
    if (RARELY(machine->is_waiting || machine->display.point_count >= M1_POINT_BATCH)) {
        end_slice(cpu);
    }
}

// The plain loop does not wrap the PC, but lets it run off the end of field 0. The word there is
// zero, which is illegal, so the PC is wrapped here, with no time or instruction counted.
M1_INLINE void order_illegal(Cpu *cpu, M1Word word) {
    (void)word;
    if (cpu->level == PLAIN && cpu->here == M1_FIELD_WORDS) {
        cpu->pc = 0;
        cpu->has_jumped = true;
        count_instructions(cpu, -1);
    } else if (cpu->machine->is_lenient) {
        spend(cpu, M1_CYCLE);
    } else {
        stop_run(cpu, M1_STOP_ILLEGAL);
    }
}

#endif
