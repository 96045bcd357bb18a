// The table of devices. A row says which iots a device answers, what it does at once and when its
// timer runs out, and on which channel it requests a sequence break. A row with no functions is a
// device that other PDP-1s have, so that a program that calls on it can be told what is missing.

#include "sim/devices.h"

#include "sim/breaks.h"

// A program that only asks for a line that the tape does not have is stopped after so many tries.
enum { MOST_VAIN_POLLS = 10000 };

// The bits that cks gives.
enum { PEN_HAS_SEEN = 0400000, READER_FULL = 0200000, TYPEWRITER_FREE = 0100000 };
enum { KEY_STRUCK = 040000, PUNCH_FREE = 020000, BREAKS_ON = 04000 };

static M1Stop do_nothing(const M1Iot *iot) {
    (void)iot;
    return M1_STOP_NONE;
}

static M1Stop check_status(const M1Iot *iot) {
    M1Machine *machine = iot->machine;
    bool is_typing = machine->timers[M1_TYPEWRITER].due;
    bool is_punching = machine->timers[M1_PUNCH].due;
    if (machine->reader.unmet_read && !is_typing && !is_punching &&
        ++machine->reader.vain_polls > MOST_VAIN_POLLS) {
        return M1_STOP_TAPE_END;
    }
    machine->keyboard.is_awaited |= !machine->keyboard.is_full;
    machine->io =
        (machine->pen.has_seen ? PEN_HAS_SEEN : 0U) | (machine->reader.is_full ? READER_FULL : 0U) |
        (is_typing ? 0U : TYPEWRITER_FREE) | (machine->keyboard.is_full ? KEY_STRUCK : 0U) |
        (is_punching ? 0U : PUNCH_FREE) | (machine->breaks.is_on ? BREAKS_ON : 0U);
    return M1_STOP_NONE;
}

static M1Stop read_control_boxes(const M1Iot *iot) {
    M1Machine *machine = iot->machine;
    machine->io = (machine->is_lenient ? 0 : machine->io) | machine->control_boxes;
    return M1_STOP_NONE;
}

static M1Stop set_extend_mode(const M1Iot *iot) {
    enum { EEM = 04000 }; // Without this bit, the iot is lem.
    iot->machine->extend = iot->word & EEM;
    iot->machine->has_extended |= iot->machine->extend;
    return M1_STOP_NONE;
}

typedef struct {
    const char *name;
    uint64_t codes; // a bit for each iot that it answers
    M1Stop (*command)(const M1Iot *iot);
    bool (*finish)(M1Machine *machine); // NULL if it only requests a break
    unsigned channel;                   // on a machine with sixteen
} Device;

#define CODE(code) (UINT64_C(1) << (code))
#define CODES(first, last) (CODE((last) + 1) - CODE(first))

// clang-format off
static const Device devices[] = {
    [M1_READER]     = {"reader", CODES(M1_IOT_RPA, M1_IOT_RPB) | CODE(M1_IOT_RRB),
                       m1_reader_command, m1_reader_finish, 1},
    [M1_PUNCH]      = {"punch", CODES(M1_IOT_PPA, M1_IOT_PPB),
                       m1_punch_command, NULL, 6},
    [M1_TYPEWRITER] = {"typewriter", CODE(M1_IOT_TYO), m1_typewriter_command, NULL, 010},
    [M1_KEYBOARD]   = {"keyboard", CODE(M1_IOT_TYI), m1_keyboard_command, m1_keyboard_finish, 7},
    [M1_LIGHT_PEN]  = {"Type 32 light pen", .finish = m1_pen_finish},
    [M1_BREAK_SYSTEM] = {"sequence break", CODES(M1_IOT_DSC, M1_IOT_CBS),
                       m1_breaks_command, m1_breaks_finish, 0},
    {"status bits",              CODE(M1_IOT_CKS),              .command = check_status},
    {"Type 30 display",          CODE(M1_IOT_DPY),              .command = m1_display_command},
    {"Type 33 symbol generator", CODES(M1_IOT_GSP, M1_IOT_GPR),
                                 .command = m1_symbol_generator_command},
    {"control boxes",            CODE(M1_IOT_BOXES),            .command = read_control_boxes},
    {"Type 15 memory extension", CODE(M1_IOT_EXTEND),           .command = set_extend_mode},
    {"bare wait",                CODE(M1_IOT_IOH),              .command = do_nothing},
    {"Type 340 display",                   .codes = CODES(015, 017)},
    {"Type 630 data communication system", .codes = CODE(022)},
    {"clock",                              .codes = CODE(032)},
    {"Type 23 drum",                       .codes = CODES(060, 063)},
};
// clang-format on

static const Device *find_device(M1Word word) {
#pragma GCC unroll 16
    for (size_t i = 0; i < M1_COUNT(devices); i++) {
        if (devices[i].codes & CODE(m1_iot_code(word))) {
            return &devices[i];
        }
    }
    return NULL;
}

const char *m1_notice_device_name(M1Word word) {
    const Device *device = find_device(word);
    return device ? device->name : NULL;
}

static M1Stop give_command(const M1Iot *iot) {
    const Device *device = find_device(iot->word);
    if (m1_iot_code(iot->word) != M1_IOT_CKS) {
        iot->machine->reader.vain_polls = 0;
    }
    iot->machine->io_array = 0;
    if (device && device->command) {
        return device->command(iot);
    }
    // The codes from 30 to 37 are for input, so IO is cleared even if no device then fills it.
    if ((iot->word & 070) == 030) {
        iot->machine->io = 0;
    }
    m1_iot_notice(iot, M1_NOTICE_ABSENT_DEVICE, 0);
    return M1_STOP_NONE;
}

// The machine remembers that a break cut into a wait, but not which iot was waiting. It takes the
// next one that waits for that same one come again, and gives no second command. The iots between
// leave the flip-flop alone, so that the awaited pulse is kept.
M1Stop m1_devices_command(M1Machine *machine, const M1Probe *probe, M1Word word) {
    M1Iot iot = {machine, probe, word, machine->time - M1_CYCLE};
    bool waits = word & M1_IOT_WAIT;
    M1Stop stop = M1_STOP_NONE;
    if (!waits || !machine->has_interrupted_wait) {
        stop = give_command(&iot);
    } else if (m1_iot_code(word) != M1_IOT_IOH && machine->last_address != machine->wait_address) {
        m1_iot_notice(&iot, M1_NOTICE_LOST_COMMAND, machine->wait_address);
    }
    if (!stop && waits) {
        machine->is_waiting = true;
        machine->has_interrupted_wait = false;
    } else if (!stop && !machine->has_interrupted_wait) {
        m1_iot_end(machine, machine->time);
    }
    return stop;
}

// Returns when the first timer runs out, or M1_NO_LIMIT. Most of them are idle most of the time.
static uint64_t first_due(const M1Machine *machine) {
    uint64_t first = M1_NO_LIMIT;
#pragma GCC unroll 8
    for (M1TimedDevice device = 0; device < M1_TIMED_DEVICES; device++) {
        uint64_t due = machine->timers[device].due;
        if (M1_RARELY(due) && due < first) {
            first = due;
        }
    }
    return first;
}

static void finish_due_devices(M1Machine *machine) {
#pragma GCC unroll 8
    for (M1TimedDevice device = 0; device < M1_TIMED_DEVICES; device++) {
        M1Timer *timer = &machine->timers[device];
        if (timer->due && timer->due <= machine->time) {
            timer->due = 0;
            if (!devices[device].finish || devices[device].finish(machine)) {
                m1_breaks_request(&machine->breaks, devices[device].channel);
            }
            machine->has_pulse |= timer->sends_pulse;
            timer->sends_pulse = false;
        }
    }
}

uint64_t m1_devices_serve(M1Machine *machine) {
    uint64_t next = first_due(machine);
    for (; next <= machine->time; next = first_due(machine)) {
        finish_due_devices(machine);
    }
    return next;
}

bool m1_devices_owe_pulse(const M1Machine *machine) {
    bool is_owed = machine->display.pulse;
    for (M1TimedDevice device = 0; device < M1_TIMED_DEVICES; device++) {
        is_owed |= machine->timers[device].sends_pulse;
    }
    return is_owed;
}

static bool may_finish(const M1Machine *machine, M1TimedDevice device) {
    const M1Keyboard *keyboard = &machine->keyboard;
    if (device != M1_KEYBOARD) {
        return machine->timers[device].due;
    }
    return !keyboard->is_closed ||
           (machine->timers[device].due && (keyboard->is_awaited || !keyboard->is_full));
}

bool m1_devices_may_break(const M1Machine *machine) {
    M1Breaks breaks = machine->breaks;
    breaks.requested |= breaks.arriving;
    for (M1TimedDevice device = 0; device <= M1_KEYBOARD; device++) {
        if (may_finish(machine, device)) {
            m1_breaks_request(&breaks, devices[device].channel);
        }
    }
    return m1_breaks_are_due(&breaks);
}
