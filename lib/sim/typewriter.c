// The typewriter and its keyboard, which share one buffer of six bits. The buffer is locked while a
// character is being typed, so a tyo that comes too soon is lost.
//
// Nobody sits at the keyboard. The keys to be struck are known in advance, and a timer offers the
// next one about ten times a second, until the program is ready for it.

#include "sim/devices.h"

#include "pdp1/fiodec.h"

// In microseconds.
enum { TYPE_TIME = 105000, SHIFT_TIME = 175000, RETURN_TIME = 205000 };

static uint64_t time_to_type(unsigned code) {
    switch (code) {
    case M1_FIODEC_NEWLINE:
        return RETURN_TIME;
    case M1_FIODEC_UPPER:
    case M1_FIODEC_LOWER:
    case M1_FIODEC_RED:
    case M1_FIODEC_BLACK:
        return SHIFT_TIME;
    default:
        return TYPE_TIME;
    }
}

M1Stop m1_typewriter_command(const M1Iot *iot) {
    M1Machine *machine = iot->machine;
    M1Timer *timer = &machine->timers[M1_TYPEWRITER];
    if (timer->due) {
        // This iot still decides whether the earlier character ends with a pulse.
        timer->sends_pulse = m1_iot_asks_for_pulse(iot->word);
        m1_iot_notice(iot, M1_NOTICE_LOST_CHARACTER, 0);
        return M1_STOP_NONE;
    }
    machine->keyboard.buffer = machine->io & 077;
    if (machine->typed) {
        m1_buffer_char(machine->typed, machine->keyboard.buffer);
    }
    machine->has_output = true;
    m1_iot_begin(iot, M1_TYPEWRITER, time_to_type(machine->keyboard.buffer));
    return M1_STOP_NONE;
}

M1Stop m1_keyboard_command(const M1Iot *iot) {
    M1Keyboard *keyboard = &iot->machine->keyboard;
    iot->machine->io = keyboard->buffer;
    keyboard->is_awaited = !keyboard->is_full;
    keyboard->is_full = false;
    return M1_STOP_NONE;
}

void m1_keyboard_await_key(M1Machine *machine) {
    bool has_keys = machine->keyboard.position < machine->keyboard.keys.size;
    machine->keyboard.is_awaited = false;
    machine->timers[M1_KEYBOARD].due = has_keys ? machine->time + TYPE_TIME : 0;
}

bool m1_keyboard_finish(M1Machine *machine) {
    M1Keyboard *keyboard = &machine->keyboard;
    bool is_wanted = keyboard->is_awaited || (machine->breaks.is_on && !keyboard->is_full);
    bool is_struck = is_wanted && !machine->timers[M1_TYPEWRITER].due;
    if (is_struck) {
        keyboard->buffer = keyboard->keys.data[keyboard->position++] & 077;
        keyboard->is_full = true;
        machine->flags |= m1_machine_bits(1);
        if (keyboard->echoes && machine->typed) {
            m1_buffer_char(machine->typed, keyboard->buffer);
        }
    }
    m1_keyboard_await_key(machine);
    return is_struck;
}

void m1_machine_type(M1Machine *machine, M1Bytes keys) {
    machine->keyboard.keys = keys;
    machine->keyboard.position = 0;
    m1_keyboard_await_key(machine);
}
