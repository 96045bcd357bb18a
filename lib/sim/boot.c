// Read-in mode, and the telling of a loader from a program. Nothing here knows a block format: a
// loader is code near the top of core that sets about reading binary tape, and its work is done
// when it jumps out of itself.

#include "sim/boot.h"

#include "pdp1/instructions.h"
#include "sim/devices.h"

enum {
    LOWEST_LOADER = 07600,
    RPB = 2,
    MOST_BETWEEN_READS = 50000, // instructions: enough to clear core
    LEAST_STEPS = 12,           // a whole multiplication has 17
};

static M1Stop read_in(M1Machine *machine, uint8_t *marks) {
    for (M1Word order = 0; m1_devices_read(&machine->reader, true, &order);) {
        uint32_t address = order & M1_ADDRESS_MASK;
        machine->io = order;
        if ((order & M1_OPCODE_MASK) == M1_OP_JMP) {
            machine->pc = address;
            return M1_STOP_NONE;
        }
        if ((order & M1_OPCODE_MASK) != M1_OP_DIO) {
            return M1_STOP_BAD_READ_IN;
        }
        if (!m1_devices_read(&machine->reader, true, &machine->io)) {
            return M1_STOP_CUT_SHORT;
        }
        machine->core[address] = machine->io;
        marks[address] = 0;
    }
    return M1_STOP_NO_START;
}

// The address of the rpb that the code at the PC comes to before it leaves the loader's place or
// shows anything; or 0, if it is no loader. A copy with an empty reader is run to find out.
static uint32_t find_first_read(const M1Machine *machine, const uint8_t *marks) {
    M1Machine trial; // large, and copying sets as much of it as the loader can use
    trial.has_extended = false;
    m1_machine_copy(&trial, machine);
    trial.typed = trial.punched = NULL;
    trial.has_arrived = true;
    m1_machine_mount(&trial, (M1Bytes){0});
    M1Probe probe = {.marks = marks};
    M1Stop stop =
        m1_machine_run(&trial, &probe, M1_NO_LIMIT, trial.instructions + MOST_BETWEEN_READS);
    bool reads = stop == M1_STOP_TAPE_END && (trial.core[trial.pc] & 077) == RPB;
    return reads && trial.points == machine->points ? trial.pc : 0;
}

static M1Stop run_loader(M1Machine *machine, const uint8_t *marks, uint32_t first_read) {
    M1Probe probe = {.marks = marks};
    M1Stop stop = M1_STOP_STEPS;
    machine->has_arrived = true;
    for (size_t from = SIZE_MAX; stop == M1_STOP_STEPS && from != machine->reader.position;) {
        from = machine->reader.position;
        stop = m1_machine_run(machine, &probe, M1_NO_LIMIT,
                              machine->instructions + MOST_BETWEEN_READS);
    }
    if (stop == M1_STOP_TAPE_END) {
        return machine->pc == first_read ? M1_STOP_NO_START : M1_STOP_CUT_SHORT;
    }
    return stop == M1_STOP_HALT ? M1_STOP_CHECKSUM : m1_stop_is_fault(stop) ? stop : M1_STOP_NONE;
}

static bool has_more_words(M1Reader reader) {
    M1Word word = 0;
    return m1_devices_read(&reader, true, &word);
}

// The addresses outside the loader are marked. One loader may bring in another.
static M1Stop load(M1Machine *machine) {
    uint8_t marks[M1_MACHINE_WORDS] = {0};
    memset(marks, M1_MARK_STOP, M1_CORE_WORDS);
    M1Stop stop = read_in(machine, marks);
    while (!stop && machine->pc >= LOWEST_LOADER && machine->pc < M1_CORE_WORDS &&
           has_more_words(machine->reader)) {
        if (marks[machine->pc]) {
            memset(marks + LOWEST_LOADER, 0, M1_CORE_WORDS - LOWEST_LOADER);
        }
        size_t from = machine->reader.position;
        uint32_t first_read = find_first_read(machine, marks);
        stop = first_read ? run_loader(machine, marks, first_read) : M1_STOP_NONE;
        if (from == machine->reader.position) {
            break;
        }
    }
    return stop;
}

M1Stop m1_boot_read_in(M1Machine *machine) {
    uint64_t time = machine->time;
    uint64_t instructions = machine->instructions;
    m1_machine_start(machine, 0);
    M1Stop stop = load(machine);
    machine->time = time;
    machine->instructions = instructions;
    memset(machine->writers, 0, M1_CORE_WORDS * sizeof *machine->writers);
    if (!stop) {
        bool overflow = machine->overflow;
        m1_machine_start(machine, machine->pc);
        machine->overflow = overflow;
    }
    return stop;
}

bool m1_boot_needs_steps(const M1Machine *machine) {
    enum { MUS = 0540000, DIS = 0560000 };
    unsigned run = 0;
    for (uint32_t address = 1; address < M1_CORE_WORDS && run < LEAST_STEPS; address++) {
        M1Word word = machine->core[address];
        M1Word opcode = word & M1_OPCODE_MASK;
        run = (opcode == MUS || opcode == DIS) && word == machine->core[address - 1] ? run + 1 : 1;
    }
    return run == LEAST_STEPS;
}
