// Read-in mode, and the telling of a loader from a program.
//
// Read-in stores words from the tape, and starts them. If more words follow on the tape, what was
// started may be a loader for those. Nothing here knows any loader's words or any block format, so
// the only way to find out is to let it run:
//
//     A loader reads tape, shows nothing, and has finished when it jumps to a word that it loaded.
//
// Code that does otherwise is the program, and the machine is put back to where that began. What a
// loader starts may be another loader, so the rule is then applied again.
//
// A damaged tape, or one that only loads and halts, never gets as far as the jump. Code is still
// taken for a loader then if it lies at the top of a field, where loaders are put, or if it was
// loading words when a checksum failed or the tape ran out.

#include "sim/boot.h"

#include "pdp1/instructions.h"
#include "sim/devices.h"

#include <inttypes.h>

enum {
    TOP_OF_FIELD = 07600,
    PIECE = 10000,               // instructions between looks at what the code has done
    MOST_BETWEEN_READS = 500000, // instructions: enough to clear all sixteen fields
};

// One run of code that may be a loader.
typedef struct {
    M1Machine *machine;
    size_t first_frame;          // where the tape stood when it began
    uint32_t entry;              // the address of its first instruction
    uint8_t marks[M1_ADDRESSES]; // M1_MARK_STOP at each word that is not known to be its own
} Stage;

// Returns the next binary word on the tape without taking it, or false if there is none.
static bool peek(const M1Machine *machine, M1Word *word) {
    M1Reader reader = machine->reader;
    return m1_reader_take(&reader, true, word);
}

static bool has_more_words(const M1Machine *machine) {
    M1Word word = 0;
    return peek(machine, &word);
}

// Reads in to the field in which the PC stands.
static M1Stop read_in(M1Machine *machine) {
    for (M1Word order = 0; m1_reader_take(&machine->reader, true, &order);) {
        uint32_t address = m1_address_operand(machine->pc, order);
        machine->io = order;
        if ((order & M1_OPCODE_MASK) == M1_OP_JMP) {
            machine->pc = address;
            return M1_STOP_NONE;
        }
        if ((order & M1_OPCODE_MASK) != M1_OP_DIO) {
            return M1_STOP_BAD_READ_IN;
        }
        if (!m1_reader_take(&machine->reader, true, &machine->io)) {
            return M1_STOP_CUT_SHORT;
        }
        machine->core[address] = machine->io;
        machine->sources[address] = M1_FROM_TAPE;
    }
    return M1_STOP_NO_START;
}

// Returns whether this stage has loaded a word. A loader names its own storage in its instructions,
// but the tape says where a loaded word goes, so that is stored through a pointer, an xct, or an
// instruction that the loader has changed.
static bool was_loaded(const M1Machine *machine, uint32_t address) {
    if (!machine->writers[address]) {
        return false;
    }
    uint32_t writer = machine->writers[address] - 1;
    M1Word opcode = machine->core[writer] & M1_OPCODE_MASK;
    return opcode != M1_OP_DZM && opcode != M1_OP_CAL &&
           (machine->core[writer] & M1_INDIRECT || opcode == M1_OP_XCT || machine->writers[writer]);
}

static bool has_loaded_any(const M1Machine *machine) {
    for (uint32_t address = 0; address < m1_machine_core_end(machine); address++) {
        if (was_loaded(machine, address)) {
            return true;
        }
    }
    return false;
}

static bool came_together(const M1Machine *machine, uint32_t a, uint32_t b) {
    return machine->sources[a] == machine->sources[b] &&
           (machine->sources[a] || !machine->writers[a] == !machine->writers[b]);
}

// Takes the word at the PC for part of the stage, with the unbroken run of words around it.
static void take_in_code(Stage *stage) {
    const M1Machine *machine = stage->machine;
    uint32_t first = machine->pc;
    uint32_t end = machine->pc + 1;
    while (first & M1_ADDRESS_MASK && came_together(machine, first - 1, machine->pc)) {
        first--;
    }
    while (end & M1_ADDRESS_MASK && came_together(machine, end, machine->pc)) {
        end++;
    }
    memset(stage->marks + first, 0, end - first);
}

// Returns whether the word at the PC, which the stage has not run before, is more of its own code.
static bool is_own_code(const Stage *stage) {
    const M1Machine *machine = stage->machine;
    bool has_read = machine->reader.position > stage->first_frame;
    return (machine->sources[machine->pc] || machine->writers[machine->pc]) &&
           has_more_words(machine) && !(has_read && was_loaded(machine, machine->pc));
}

// Runs the stage until it leaves its own code, which gives M1_STOP_NONE; or until it stops, shows
// something or gives up reading.
static M1Stop run_stage(Stage *stage) {
    M1Machine *machine = stage->machine;
    M1Probe probe = {.marks = stage->marks};
    uint64_t last_read = machine->instructions;
    memset(stage->marks, M1_MARK_STOP, sizeof stage->marks);
    take_in_code(stage);
    while (!machine->has_output && machine->instructions - last_read < MOST_BETWEEN_READS) {
        size_t from = machine->reader.position;
        M1Stop stop = m1_machine_run(machine, &probe, M1_NO_LIMIT, machine->instructions + PIECE);
        last_read = machine->reader.position > from ? machine->instructions : last_read;
        if (stop == M1_STOP_MARK && is_own_code(stage)) {
            take_in_code(stage);
        } else if (stop == M1_STOP_TIME) {
            break; // it waits for a key
        } else if (stop != M1_STOP_STEPS) {
            return stop == M1_STOP_MARK ? M1_STOP_NONE : stop;
        }
    }
    return M1_STOP_LOADER_LOOP;
}

static bool keeps_a_sum(const Stage *stage) {
    for (uint32_t address = 0; address < m1_machine_core_end(stage->machine); address++) {
        M1Word opcode = stage->machine->core[address] & M1_OPCODE_MASK;
        if (!stage->marks[address] && !stage->machine->writers[address] &&
            (opcode == M1_OP_ADD || opcode == M1_OP_SUB || opcode == M1_OP_XOR)) {
            return true;
        }
    }
    return false;
}

// Returns whether a sad or a sas stands just before the halt, or before the jump that led to it.
static bool halted_on_comparing(const M1Machine *machine) {
    M1Jump last = m1_machine_jump_back(machine, 1);
    uint32_t address = last.to == machine->last_address ? last.from : machine->last_address;
    for (uint32_t back = 1; back <= 2; back++) {
        M1Word opcode = machine->core[m1_address_after(address, 0 - back)] & M1_OPCODE_MASK;
        if (opcode == M1_OP_SAD || opcode == M1_OP_SAS) {
            return true;
        }
    }
    return false;
}

static bool has_read_in_next(const M1Machine *machine) {
    M1Word word = 0;
    return peek(machine, &word) && (word & M1_OPCODE_MASK) == M1_OP_DIO;
}

// Returns whether the machine stopped at the stage's first rpb, which begins each block.
static bool is_between_blocks(const Stage *stage) {
    const M1Word *core = stage->machine->core;
    uint32_t address = stage->entry;
    while (address < stage->machine->pc &&
           (core[address] & (M1_OPCODE_MASK | M1_IOT_CODE)) != (M1_OP_IOT | M1_IOT_RPB)) {
        address++;
    }
    return address == stage->machine->pc;
}

// Returns what a stop means, if it is a loader that has stopped.
static M1Stop as_loader_stop(const Stage *stage, M1Stop stop) {
    const M1Machine *machine = stage->machine;
    if (stop == M1_STOP_TAPE_END) {
        return is_between_blocks(stage) ? M1_STOP_NO_START : M1_STOP_CUT_SHORT;
    }
    if (stop != M1_STOP_HALT || !keeps_a_sum(stage)) {
        return stop;
    }
    return halted_on_comparing(machine)                            ? M1_STOP_CHECKSUM
           : has_more_words(machine) && !has_read_in_next(machine) ? M1_STOP_LOADER_HALT
                                                                   : M1_STOP_HALT;
}

static bool was_loader(const Stage *stage, M1Stop stop) {
    const M1Machine *machine = stage->machine;
    if (machine->has_output || machine->reader.position == stage->first_frame) {
        return false;
    }
    if ((stage->entry & M1_ADDRESS_MASK) >= TOP_OF_FIELD) {
        return true;
    }
    bool is_damaged =
        stop == M1_STOP_CHECKSUM || stop == M1_STOP_CUT_SHORT || stop == M1_STOP_NO_START;
    return stop == M1_STOP_NONE ? was_loaded(machine, machine->pc)
                                : is_damaged && has_loaded_any(machine);
}

// Records which words the loader brought, and which were its own.
static void sort_out_words(const Stage *stage) {
    M1Machine *machine = stage->machine;
    uint32_t end = m1_machine_core_end(machine);
    for (uint32_t address = 0; address < end; address++) {
        if (machine->writers[address] || !stage->marks[address]) {
            bool is_program = stage->marks[address] && was_loaded(machine, address);
            machine->sources[address] = is_program ? M1_FROM_TAPE : M1_FROM_LOADER;
        }
    }
    memset(machine->writers, 0, end * sizeof *machine->writers);
}

// Runs the code at the PC if it is a loader, and returns whether it was.
static bool run_loader(M1Machine *machine, M1Stop *stop) {
    M1Machine before; // these two are large, and only what is used of them is set
    Stage stage;
    before.has_extended = false;
    m1_machine_copy(&before, machine);
    stage.machine = machine;
    stage.entry = machine->pc;
    stage.first_frame = machine->reader.position;
    M1Stop outcome = as_loader_stop(&stage, run_stage(&stage));
    if (!was_loader(&stage, outcome)) {
        m1_machine_copy(machine, &before);
        return false;
    }
    sort_out_words(&stage);
    *stop = outcome;
    return true;
}

// A loader that cannot get out of its own way halts, for the operator to press Read In again.
static M1Stop load(M1Machine *machine) {
    M1Stop stop = read_in(machine);
    while (!stop && has_more_words(machine) && run_loader(machine, &stop)) {
        if (stop == M1_STOP_HALT && has_read_in_next(machine)) {
            stop = read_in(machine);
        }
    }
    return stop;
}

M1Stop m1_boot_read_in(M1Machine *machine) {
    uint64_t time = machine->time;
    uint64_t instructions = machine->instructions;
    M1Buffer *typed = machine->typed;
    M1Buffer *punched = machine->punched;
    machine->typed = machine->punched = NULL;
    machine->has_output = false;
    memset(machine->writers, 0, m1_machine_core_end(machine) * sizeof *machine->writers);
    m1_machine_start(machine, 0);
    M1Stop stop = load(machine);
    m1_machine_set_clock(machine, time);
    machine->instructions = instructions;
    machine->typed = typed;
    machine->punched = punched;
    machine->has_arrived = false;
    machine->pc = stop == M1_STOP_HALT ? machine->last_address : machine->pc;
    machine->last_address = stop ? machine->last_address : machine->pc;
    machine->jump_count = m1_stop_is_fault(stop) ? machine->jump_count : 0;
    return stop;
}

void m1_boot_explain(M1Buffer *out, const M1Machine *machine, M1Stop stop) {
    size_t frame = machine->reader.position;
    size_t frames = machine->reader.tape.size;
    uint32_t address = machine->last_address;
    switch (stop) {
    case M1_STOP_CHECKSUM:
        m1_buffer_printf(out,
                         "the loader halted at %04" PRIo32
                         ": bad checksum in the block that ends at frame %zu of %zu",
                         address, frame, frames);
        break;
    case M1_STOP_LOADER_HALT:
        m1_buffer_printf(out,
                         "the loader halted at %04" PRIo32
                         " when it had read %zu of %zu frames, so the tape may be damaged",
                         address, frame, frames);
        break;
    case M1_STOP_LOADER_LOOP:
        m1_buffer_printf(out,
                         "the loader never finishes: it stopped reading at frame %zu of %zu, and "
                         "is still running at %04" PRIo32,
                         frame, frames, address);
        break;
    case M1_STOP_BAD_READ_IN:
        m1_buffer_printf(out,
                         "read-in stopped at frame %zu: the word %06" PRIo32
                         " is neither dio nor jmp, so this is no object tape, or it is damaged",
                         frame, machine->io);
        break;
    case M1_STOP_CUT_SHORT:
        m1_buffer_printf(
            out, "read past the end of the tape in loading: it is cut short at frame %zu", frames);
        break;
    case M1_STOP_NO_START:
        m1_buffer_text(out, frame ? "read past the end of the tape in loading: it has no start word"
                                  : "the tape holds no program");
        break;
    default:
        m1_buffer_printf(out,
                         "the machine could not go on at %04" PRIo32
                         " in loading, at frame %zu: the tape or its loader is damaged",
                         address, frame);
    }
}
