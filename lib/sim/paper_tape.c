// The reader and the punch. Each moves its tape as soon as it gets a command, and then stays busy
// for as long as the real one would.

#include "sim/devices.h"

enum { READ_TIME = 2500, PUNCH_TIME = 15900 }; // microseconds for a line
enum { BINARY_HOLE = 0200 };                   // marks the lines that are part of a binary word

bool m1_reader_take(M1Reader *reader, bool is_binary, M1Word *value) {
    size_t position = reader->position;
    M1Word word = 0;
    for (unsigned wanted = is_binary ? 3 : 1; wanted; position++) {
        if (position >= reader->tape.size) {
            return false;
        }
        M1Word frame = reader->tape.data[position];
        if (!is_binary || frame & BINARY_HOLE) {
            word = is_binary ? word << 6 | (frame & 077) : frame;
            wanted--;
        }
    }
    reader->position = position;
    *value = word;
    return true;
}

// A program may read ahead of its needs, so the tape's end is a fault only when it wants the line.
static M1Stop read_tape(const M1Iot *iot) {
    M1Reader *reader = &iot->machine->reader;
    size_t from = reader->position;
    bool is_found = m1_reader_take(reader, m1_iot_code(iot->word) == M1_IOT_RPB, &reader->buffer);
    if (!is_found && m1_iot_asks_for_pulse(iot->word)) {
        return M1_STOP_TAPE_END;
    }
    reader->is_full = false;
    reader->unmet_read = is_found ? 0 : iot->word;
    iot->machine->timers[M1_READER] = (M1Timer){0};
    if (is_found) {
        m1_iot_begin(iot, M1_READER, (uint64_t)(reader->position - from) * READ_TIME);
    }
    return M1_STOP_NONE;
}

M1Stop m1_reader_command(const M1Iot *iot) {
    M1Reader *reader = &iot->machine->reader;
    if (m1_iot_code(iot->word) != M1_IOT_RRB) {
        return read_tape(iot);
    }
    if (reader->unmet_read) {
        return M1_STOP_TAPE_END;
    }
    iot->machine->io = reader->buffer;
    reader->is_full = false;
    return M1_STOP_NONE;
}

// What was read goes to IO if a pulse was asked for. Otherwise it stays in the buffer for rrb.
bool m1_reader_finish(M1Machine *machine) {
    machine->reader.is_full = !machine->timers[M1_READER].sends_pulse;
    if (!machine->reader.is_full) {
        machine->io = machine->reader.buffer;
    }
    return true;
}

void m1_machine_mount(M1Machine *machine, M1Bytes tape) {
    machine->reader.tape = tape;
    machine->reader.position = machine->reader.vain_polls = 0;
    if (machine->reader.unmet_read) {
        read_tape(&(M1Iot){machine, NULL, machine->reader.unmet_read, machine->time});
    }
}

M1Stop m1_punch_command(const M1Iot *iot) {
    M1Machine *machine = iot->machine;
    bool is_binary = m1_iot_code(iot->word) == M1_IOT_PPB;
    if (machine->timers[M1_PUNCH].due) {
        m1_iot_notice(iot, M1_NOTICE_LOST_LINE, 0);
    }
    if (machine->punched) {
        m1_buffer_char(machine->punched,
                       (int)(is_binary ? machine->io >> 12 | BINARY_HOLE : machine->io & 0377));
    }
    machine->has_output = true;
    m1_iot_begin(iot, M1_PUNCH, PUNCH_TIME);
    return M1_STOP_NONE;
}
