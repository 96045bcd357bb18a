// Two kinds of loop are tried: a jump to itself, and one that asks for the devices' status with
// cks. DEC's MACRO spends most of its instructions asking whether the reader is ready.

#include "sim/shortcuts.h"

#include "pdp1/instructions.h"

bool m1_shortcut_is_stuck(const M1Machine *machine) {
    if (machine->pc != machine->last_address || !machine->jump_count) {
        return false;
    }
    M1Jump last = machine->jumps[(machine->jump_count - 1) % M1_MACHINE_JUMPS];
    M1Word opcode = machine->core[machine->pc] & M1_OPCODE_MASK;
    return last.from == machine->pc && last.to == machine->pc &&
           (opcode == M1_OP_JMP || opcode == M1_OP_JSP || opcode == M1_OP_XCT);
}

bool m1_shortcut_is_barred(const M1Machine *machine, const M1Probe *probe) {
    return probe->profile || probe->executions || machine->display.pulse ||
           machine->display.point_count || machine->reader.vain_polls;
}

void m1_shortcut_round(M1Machine *machine, const M1Probe *probe, M1Round *last, uint64_t end,
                       uint64_t instructions) {
    M1RoundState state = {
        machine->ac,      machine->io, m1_machine_return_word(machine, machine->pc),
        machine->flags,   end,         machine->points,
        probe->countdown,
    };
    if (!machine->has_acted && end > machine->time && !m1_shortcut_is_barred(machine, probe) &&
        memcmp(&state, &last->state, sizeof state) == 0) {
        uint64_t period = machine->time - last->time;
        uint64_t length = machine->instructions - last->instructions;
        uint64_t rounds = (end - machine->time) / period;
        uint64_t most = (instructions - machine->instructions) / length;
        rounds = rounds < most ? rounds : most;
        machine->time += rounds * period;
        machine->instructions += rounds * length;
    }
    *last = (M1Round){state, machine->time, machine->instructions};
    machine->has_acted = false;
}
