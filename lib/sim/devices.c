// The reader, punch, typewriter and keyboard, which each have a timer, and the other commands that
// an iot can give. Output is recorded when it is commanded, so none is lost by a hasty program.

#include "sim/devices.h"

#include "pdp1/fiodec.h"
#include "sim/processor.h"

enum {
    RPA = 001,
    RPB = 002,
    TYO = 003,
    TYI = 004,
    PPA = 005,
    PPB = 006,
    BOXES = 011,
    RRB = 030,
    DSC = 050,
    ASC = 051,
    ISB = 052,
    CAC = 053,
    LSM = 054,
    ESM = 055,
    CBS = 056,
    EXTEND = 074,
};

// In microseconds.
enum {
    READ_TIME = 2500,
    PUNCH_TIME = 15900,
    TYPE_TIME = 105000,
    SHIFT_TIME = 175000,
    RETURN_TIME = 205000,
    BREAK_TIME = 15,
};

enum { BINARY_HOLE = 0200, MOST_VAIN_POLLS = 10000 };

static void begin(M1Machine *machine, M1SlowDevice device, M1Word word, uint64_t duration) {
    machine->timers[device] =
        (M1Timer){machine->time - M1_CYCLE + duration, m1_iot_asks_for_pulse(word)};
}

bool m1_devices_read(M1Reader *reader, bool binary, M1Word *value) {
    size_t position = reader->position;
    M1Word word = 0;
    for (unsigned wanted = binary ? 3 : 1; wanted; position++) {
        if (position >= reader->tape.size) {
            return false;
        }
        M1Word frame = reader->tape.data[position];
        if (!binary || frame & BINARY_HOLE) {
            word = binary ? word << 6 | (frame & 077) : frame;
            wanted--;
        }
    }
    reader->position = position;
    *value = word;
    return true;
}

// A program may read ahead of its needs, so the tape's end is a fault only when it wants the line.
static M1Stop read_tape(M1Machine *machine, M1Word word) {
    M1Reader *reader = &machine->reader;
    size_t from = reader->position;
    bool found = m1_devices_read(reader, (word & 077) == RPB, &reader->buffer);
    if (!found && m1_iot_asks_for_pulse(word)) {
        return M1_STOP_TAPE_END;
    }
    reader->is_full = false;
    reader->unmet_read = found ? 0 : word;
    machine->timers[M1_READER] = (M1Timer){0};
    if (found) {
        begin(machine, M1_READER, word, (uint64_t)(reader->position - from) * READ_TIME);
    }
    return M1_STOP_NONE;
}

static void punch(M1Machine *machine, M1Word word, M1Word frame) {
    if (machine->punched) {
        m1_buffer_char(machine->punched, (int)frame);
    }
    begin(machine, M1_PUNCH, word, PUNCH_TIME);
}

static void type_out(M1Machine *machine, M1Word word) {
    unsigned code = machine->io & 077;
    bool shifts = code == M1_FIODEC_UPPER || code == M1_FIODEC_LOWER || code == M1_FIODEC_RED ||
                  code == M1_FIODEC_BLACK;
    if (machine->typed) {
        m1_buffer_char(machine->typed, (int)code);
    }
    begin(machine, M1_TYPEWRITER, word,
          code == M1_FIODEC_NEWLINE ? RETURN_TIME
          : shifts                  ? SHIFT_TIME
                                    : TYPE_TIME);
}

static M1Stop check_status(M1Machine *machine) {
    bool types = machine->timers[M1_TYPEWRITER].due;
    bool punches = machine->timers[M1_PUNCH].due;
    if (machine->reader.unmet_read && !types && !punches &&
        ++machine->reader.vain_polls > MOST_VAIN_POLLS) {
        return M1_STOP_TAPE_END;
    }
    machine->keyboard.is_awaited |= !machine->keyboard.is_full;
    machine->io = (machine->reader.is_full ? 0200000U : 0) | (types ? 0 : 0100000U) |
                  (machine->keyboard.is_full ? 040000U : 0) | (punches ? 0 : 020000U) |
                  (machine->breaks.is_on ? 04000U : 0);
    return M1_STOP_NONE;
}

static void request_break(M1Breaks *breaks, unsigned channels) {
    breaks->requested |= (uint16_t)(channels & (breaks->toggled ^ 1U));
}

static void command_breaks(M1Breaks *breaks, M1Word word) {
    unsigned channel = 1U << (word >> 6 & 017);
    unsigned enabled = breaks->toggled ^ 1U;
    switch (word & 077) {
    case DSC:
        enabled &= ~channel;
        break;
    case ASC:
        enabled |= channel;
        break;
    case ISB:
        breaks->requested |= (uint16_t)channel;
        break;
    case CAC:
        enabled = 0;
        break;
    case LSM:
        breaks->is_on = false;
        break;
    case ESM:
        breaks->is_on = true;
        break;
    case CBS:
        breaks->requested = breaks->in_progress = 0;
        break;
    default:
        break; // no device answers
    }
    breaks->toggled = (uint16_t)(enabled ^ 1U);
}

M1Stop m1_devices_command(M1Machine *machine, M1Word word) {
    if ((word & 077) == M1_IOT_CKS) {
        return check_status(machine);
    }
    machine->reader.vain_polls = 0;
    switch (word & 077) {
    case RPA:
    case RPB:
        return read_tape(machine, word);
    case RRB:
        if (machine->reader.unmet_read) {
            return M1_STOP_TAPE_END;
        }
        machine->io = machine->reader.buffer;
        machine->reader.is_full = false;
        break;
    case PPA:
        punch(machine, word, machine->io & 0377);
        break;
    case PPB:
        punch(machine, word, machine->io >> 12 | BINARY_HOLE);
        break;
    case TYO:
        type_out(machine, word);
        break;
    case TYI:
        machine->io = machine->keyboard.buffer;
        machine->keyboard.is_awaited = !machine->keyboard.is_full;
        machine->keyboard.is_full = false;
        break;
    case BOXES:
        machine->io |= machine->control_boxes;
        break;
    case EXTEND:
        machine->extend = word & 04000;
        machine->has_extended |= machine->extend;
        break;
    default:
        command_breaks(&machine->breaks, word);
    }
    return M1_STOP_NONE;
}

static void await_next_key(M1Machine *machine) {
    bool remain = machine->keyboard.position < machine->keyboard.keys.size;
    machine->keyboard.is_awaited = false;
    machine->timers[M1_KEYBOARD].due = remain ? machine->time + TYPE_TIME : 0;
}

static void offer_key(M1Machine *machine) {
    M1Keyboard *keyboard = &machine->keyboard;
    bool is_wanted = keyboard->is_awaited || (machine->breaks.is_on && !keyboard->is_full);
    if (is_wanted && !machine->timers[M1_TYPEWRITER].due) {
        keyboard->buffer = keyboard->keys.data[keyboard->position++] & 077;
        keyboard->is_full = true;
        machine->flags |= m1_machine_bits(1);
        request_break(&machine->breaks, 1);
    }
    await_next_key(machine);
}

static void finish(M1Machine *machine, M1SlowDevice device) {
    bool sends_pulse = machine->timers[device].sends_pulse;
    machine->timers[device] = (M1Timer){0};
    if (device == M1_KEYBOARD) {
        offer_key(machine);
        return;
    }
    if (device == M1_READER) {
        machine->reader.is_full = !sends_pulse;
        machine->io = sends_pulse ? machine->reader.buffer : machine->io;
    }
    machine->has_pulse |= sends_pulse;
    request_break(&machine->breaks, 1);
}

uint64_t m1_devices_serve(M1Machine *machine) {
    uint64_t next = M1_NO_LIMIT;
    for (M1SlowDevice device = 0; device < M1_SLOW_DEVICES; device++) {
        const M1Timer *timer = &machine->timers[device];
        if (timer->due && timer->due <= machine->time) {
            finish(machine, device);
        }
        if (timer->due && timer->due < next) {
            next = timer->due;
        }
    }
    return next;
}

bool m1_devices_owe_pulse(const M1Machine *machine) {
    bool owed = machine->display_pulse;
    for (M1SlowDevice device = 0; device < M1_SLOW_DEVICES; device++) {
        owed |= machine->timers[device].sends_pulse;
    }
    return owed;
}

bool m1_devices_interrupt(M1Machine *machine, M1Probe *probe) {
    M1Breaks *breaks = &machine->breaks;
    if (!breaks->is_on || !breaks->requested) {
        return false;
    }
    unsigned channel = (unsigned)__builtin_ctz(breaks->requested | breaks->in_progress);
    if (breaks->in_progress >> channel & 1) {
        return false;
    }
    breaks->requested ^= (uint16_t)(1U << channel);
    breaks->in_progress |= (uint16_t)(1U << channel);
    uint32_t base = 4 * channel;
    const M1Word saved[] = {machine->ac, m1_machine_return_word(machine, machine->pc), machine->io};
    for (uint32_t i = 0; i < M1_COUNT(saved); i++) {
        if (probe->observes && probe->marks[base + i] & M1_MARK_WRITE &&
            machine->core[base + i] != saved[i]) {
            m1_probe_touch(probe, machine, base + i, true);
        }
        machine->core[base + i] = saved[i];
    }
    if (probe->calls) {
        m1_calls_break(probe->calls, machine->pc, base);
    }
    if (probe->profile) {
        probe->profile->at[base + 3].calls++;
    }
    machine->jumps[machine->jump_count++ % M1_MACHINE_JUMPS] =
        (M1Jump){(uint16_t)machine->last_address, (uint16_t)(base + 3)};
    machine->pc = base + 3;
    machine->has_acted = true;
    machine->overflow = machine->extend = machine->has_arrived = false;
    machine->time += BREAK_TIME;
    return true;
}

void m1_machine_start(M1Machine *machine, uint32_t address) {
    machine->pc = address % M1_MACHINE_WORDS;
    machine->has_extended |= machine->pc >= M1_CORE_WORDS;
    machine->overflow = machine->extend = machine->has_arrived = false;
    machine->breaks = (M1Breaks){0};
    machine->reader.unmet_read = 0;
    machine->jump_count = 0;
    m1_iot_end(machine, M1_NO_LIMIT);
    memset(machine->timers, 0, sizeof machine->timers);
    await_next_key(machine);
}

void m1_machine_mount(M1Machine *machine, M1Bytes tape) {
    machine->reader.tape = tape;
    machine->reader.position = machine->reader.vain_polls = 0;
    if (machine->reader.unmet_read) {
        read_tape(machine, machine->reader.unmet_read);
    }
}

void m1_machine_type(M1Machine *machine, M1Bytes keys) {
    machine->keyboard.keys = keys;
    machine->keyboard.position = 0;
    await_next_key(machine);
}
