// Inside the simulator: where each instruction carries a return address. calls.h tells why that is
// followed. Each function is inlined with the opcode as a constant, so only one case of it is left.

#ifndef M1_SIM_CARRY_H
#define M1_SIM_CARRY_H

#include "pdp1/instructions.h"
#include "sim/arithmetic.h"
#include "sim/calls.h"

M1_INLINE void carry_to_core(M1Calls *calls, size_t address, uint32_t number) {
    if (calls->in_core[address] != number) {
        m1_calls_store(calls, address, number);
    }
}

// An instruction whose operand is at `address`.
M1_INLINE void carry_by_memory(M1Calls *calls, M1Word word, size_t address) {
    uint32_t operand = calls->in_core[address];
    switch (word & M1_OPCODE_MASK) {
    case M1_OP_LAC:
    case M1_OP_IDX:
    case M1_OP_ISP:
        calls->in_ac = operand;
        break;
    case M1_OP_LIO:
        calls->in_io = operand;
        break;
    case M1_OP_ADD:
    case M1_OP_AND:
    case M1_OP_IOR:
    case M1_OP_XOR:
        calls->in_ac = operand > calls->in_ac ? operand : calls->in_ac; // the later call's
        break;
    case M1_OP_SUB:
        calls->in_ac = operand ? 0 : calls->in_ac; // a distance is no address
        break;
    case M1_OP_MUL:
    case M1_OP_DIV:
        calls->in_ac = calls->in_io = 0;
        break;
    case M1_OP_DAC:
    case M1_OP_DAP:
    case M1_OP_CAL:
        carry_to_core(calls, address, calls->in_ac);
        break;
    case M1_OP_DIO:
        carry_to_core(calls, address, calls->in_io);
        break;
    case M1_OP_DZM:
        carry_to_core(calls, address, 0);
        break;
    default:
        break;
    }
}

// A shift at `here`. One of both registers spoils an address, but two rotations by nine places in a
// row swap the registers.
M1_INLINE void carry_by_shift(M1Calls *calls, M1Word word, size_t here) {
    enum { ROTATE_BOTH_BY_NINE = M1_SHIFT_BOTH | M1_SHIFT_COUNT_MASK };
    if ((word & M1_SHIFT_BOTH) != M1_SHIFT_BOTH) {
        return;
    }
    uint32_t in_ac = calls->in_ac;
    if ((word & M1_ADDRESS_MASK) != ROTATE_BOTH_BY_NINE) {
        calls->in_ac = calls->in_io = 0;
    } else if (calls->half_swap != here) {
        calls->half_swap = (uint32_t)here + 1;
    } else {
        calls->in_ac = calls->in_io;
        calls->in_io = in_ac;
        calls->half_swap = 0;
    }
}

M1_INLINE void carry_by_operate(M1Calls *calls, M1Word word) {
    uint32_t in_ac = word & M1_OPR_CLA ? 0 : calls->in_ac;
    uint32_t in_io = word & M1_OPR_CLI ? 0 : calls->in_io;
    calls->in_ac = word & M1_OPR_LAI ? in_io : in_ac;
    calls->in_io = word & M1_OPR_LIA ? in_ac : in_io;
}

#endif
