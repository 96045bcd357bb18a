// Inside the simulator: the tests that check.h describes. observe.h calls them, for a machine that
// has a layout. Each is inlined with the opcode as a constant, so only one case of it is left.

#ifndef M1_SIM_CHECKER_H
#define M1_SIM_CHECKER_H

#include "pdp1/instructions.h"
#include "sim/check.h"
#include "sim/cpu.h"

M1_OUT_OF_LINE void send_notice(const M1Probe *probe, M1NoticeKind kind, size_t place,
                                size_t address, M1Word word) {
    m1_probe_notice(probe, (M1Notice){kind, (uint32_t)place, (uint32_t)address, word});
}

M1_INLINE void report(const Cpu *cpu, M1NoticeKind kind, size_t address, M1Word word) {
    send_notice(cpu->probe, kind, cpu->here, address, word);
}

M1_INLINE bool is_unset(const M1Machine *machine, size_t address) {
    return RARELY(!(machine->sources[address] | machine->writers[address]));
}

// A program may compile code into an array or into free core, and an operator may deposit it.
M1_INLINE bool is_data(const M1Machine *machine, size_t address) {
    M1Use use = machine->layout->uses[address];
    return use == M1_USE_CONSTANT || use == M1_USE_VARIABLE
               ? machine->sources[address] != M1_FROM_PANEL
               : is_unset(machine, address);
}

// The fault lies with the instruction that led into the data, which was at `previous`. If there was
// none, `previous` is `address`.
M1_OUT_OF_LINE void check_arrival(const M1Machine *machine, const M1Probe *probe, size_t address,
                                  size_t previous) {
    if (is_data(machine, address) && (previous == address || !is_data(machine, previous))) {
        send_notice(probe, M1_NOTICE_DATA_EXECUTED, previous, address, 0);
    }
}

M1_INLINE void check_fetch(const Cpu *cpu, size_t previous) {
    if (RARELY(cpu->layout->uses[cpu->here] != M1_USE_WORD)) {
        check_arrival(cpu->machine, cpu->probe, cpu->here, previous);
    }
}

M1_INLINE void check_read(const Cpu *cpu, size_t address) {
    if (RARELY(is_unset(cpu->machine, address))) {
        report(cpu, M1_NOTICE_UNSET_READ, address, 0);
    }
}

// An indirect address and an xct depend on the bits that a dap leaves as they were.
M1_INLINE void check_upper_bits(const Cpu *cpu, size_t address) {
    if (RARELY(cpu->machine->sources[address] == M1_FROM_DAP)) {
        report(cpu, M1_NOTICE_UNSET_BITS, address, 0);
    }
}

// Keeps track of the words that nothing but a dap has set. idx and isp change nothing in that.
M1_INLINE void note_upper_bits(M1Machine *machine, M1Word opcode, size_t address) {
    if (opcode == M1_OP_DAP && is_unset(machine, address)) {
        machine->sources[address] = M1_FROM_DAP;
    } else if (opcode != M1_OP_DAP && opcode <= M1_OP_DZM &&
               RARELY(machine->sources[address] == M1_FROM_DAP)) {
        machine->sources[address] = M1_FROM_NOWHERE;
    }
}

M1_INLINE void check_write(const Cpu *cpu, size_t address) {
    uint16_t number = cpu->machine->arrays[cpu->addresser];
    const M1Array *array = number ? &cpu->layout->arrays.items[number - 1] : NULL;
    if (array && RARELY(address >= array->end) && address < m1_address_field_end(array->first)) {
        report(cpu, M1_NOTICE_OVERRUN, address, array->first);
    } else if (RARELY(cpu->layout->uses[address] == M1_USE_CONSTANT)) {
        report(cpu, M1_NOTICE_CONSTANT_STORE, address, 0);
    }
}

// Returns whether the word at `address` is a constant that is at least as large as an array. To add
// that is to go to the same place in another table, as Macro programs often do on purpose.
M1_INLINE bool leaps_over(const Cpu *cpu, size_t address, uint16_t number) {
    const M1Array *array = &cpu->layout->arrays.items[number - 1];
    return cpu->layout->uses[address] == M1_USE_CONSTANT &&
           cpu->machine->core[address] < M1_ADDRESSES &&
           cpu->machine->core[address] % M1_FIELD_WORDS >= array->end - array->first;
}

// Returns whether the word at `address` is a constant that lies beyond an array, and was not
// written with its name. A loop that runs up to such a limit is meant to sweep several tables.
M1_INLINE bool is_limit_elsewhere(const Cpu *cpu, size_t address, uint16_t number) {
    const M1Array *array = &cpu->layout->arrays.items[number - 1];
    return cpu->layout->uses[address] == M1_USE_CONSTANT &&
           cpu->machine->arrays[address] != number &&
           m1_address_operand(array->first, cpu->machine->core[address]) > array->end;
}

// Passes on the arrays' numbers for an instruction whose operand is at `address`.
M1_INLINE void point_by_memory(const Cpu *cpu, M1Word word, size_t address) {
    M1Machine *machine = cpu->machine;
    uint16_t *operand = &machine->arrays[address];
    switch (word & M1_OPCODE_MASK) {
    case M1_OP_LAC:
    case M1_OP_IDX:
    case M1_OP_ISP:
        machine->ac_array = *operand;
        machine->ac_source = (uint16_t)address;
        break;
    case M1_OP_SAD:
    case M1_OP_SAS:
        if (machine->ac_array && is_limit_elsewhere(cpu, address, machine->ac_array)) {
            machine->arrays[machine->ac_source] = 0;
        }
        break;
    case M1_OP_LIO:
        machine->io_array = *operand;
        break;
    case M1_OP_ADD:
    case M1_OP_IOR:
        if (!machine->ac_array) {
            machine->ac_array = *operand;
        } else if (*operand || leaps_over(cpu, address, machine->ac_array)) {
            machine->ac_array = 0;
        }
        break;
    case M1_OP_SUB:
    case M1_OP_AND:
        machine->ac_array = *operand ? 0 : machine->ac_array;
        break;
    case M1_OP_XOR:
    case M1_OP_MUL:
    case M1_OP_DIV:
        machine->ac_array = machine->io_array = 0;
        break;
    case M1_OP_DAC:
    case M1_OP_DAP:
    case M1_OP_CAL:
        *operand = machine->ac_array;
        break;
    case M1_OP_DIO:
        *operand = machine->io_array;
        break;
    case M1_OP_DZM:
        *operand = 0;
        break;
    default:
        break;
    }
}

// Checks an instruction whose operand is at `address`, before it has any effect.
M1_INLINE void check_operand(const Cpu *cpu, M1Word word, size_t address) {
    M1Word opcode = word & M1_OPCODE_MASK;
    if ((opcode >= M1_OP_DAC && opcode <= M1_OP_DZM) || opcode == M1_OP_IDX ||
        opcode == M1_OP_ISP || opcode == M1_OP_CAL) {
        check_write(cpu, address);
        note_upper_bits(cpu->machine, opcode, address);
    }
    point_by_memory(cpu, word, address);
}

// Passes on the arrays' numbers for a law, a shift or an operate instruction. An address survives
// in a register that is left alone, and when it is copied from one register to the other.
M1_INLINE void point_by_registers(const Cpu *cpu, M1Word word) {
    enum { CHANGES_AC = M1_OPR_CLA | M1_OPR_CMA | M1_OPR_TEST_WORD | M1_OPR_RETURN_WORD };
    enum { CHANGES_IO = M1_OPR_CLI | M1_OPR_CMI };
    M1Machine *machine = cpu->machine;
    if ((word & M1_OPCODE_MASK) == M1_OP_LAW) {
        machine->ac_array = word & M1_INDIRECT ? 0 : machine->arrays[cpu->addresser];
        return;
    }
    bool is_shift = (word & M1_OPCODE_MASK) == M1_OP_SFT;
    uint16_t in_ac = word & (is_shift ? M1_SHIFT_AC : CHANGES_AC) ? 0 : machine->ac_array;
    uint16_t in_io = word & (is_shift ? M1_SHIFT_IO : CHANGES_IO) ? 0 : machine->io_array;
    machine->ac_array = !is_shift && word & M1_OPR_LAI ? in_io : in_ac;
    machine->io_array = !is_shift && word & M1_OPR_LIA ? in_ac : in_io;
}

#endif
