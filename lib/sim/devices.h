// Inside the simulator: the in-out instructions, completion pulses and the sequence break.

#ifndef M1_SIM_DEVICES_H
#define M1_SIM_DEVICES_H

#include "sim/run.h"

#define M1_IOT_WAIT 010000U
#define M1_IOT_CKS 033U

static inline bool m1_iot_asks_for_pulse(M1Word word) {
    return (word >> 12 ^ word >> 11) & 1;
}

// The end of every iot clears the flip-flop that completion pulses set.
static inline void m1_iot_end(M1Machine *machine, uint64_t now) {
    machine->is_waiting = false;
    machine->has_pulse = false;
    if (machine->display_pulse <= now) {
        machine->display_pulse = 0;
    }
}

// Ends a wait if the flip-flop is set, or the display will set it by `horizon`. Returns the time
// that it is then.
static inline uint64_t m1_iot_wait(M1Machine *machine, uint64_t now, uint64_t horizon) {
    uint64_t pulse = machine->has_pulse ? now : machine->display_pulse;
    if (!machine->has_pulse && (!pulse || (pulse > now && pulse > horizon))) {
        machine->is_waiting = true;
        return now;
    }
    now = pulse > now ? pulse : now;
    m1_iot_end(machine, now);
    return now;
}

// Gives an iot's command to any device but the display. A fault leaves the machine as it was.
M1Stop m1_devices_command(M1Machine *machine, M1Word word);

// Lets the slow devices whose time has come finish, and returns when the next will, or M1_NO_LIMIT.
uint64_t m1_devices_serve(M1Machine *machine);

bool m1_devices_owe_pulse(const M1Machine *machine);

// Takes one line from the tape, or a binary word. Returns false, and takes nothing, at its end.
bool m1_devices_read(M1Reader *reader, bool binary, M1Word *value);

// Begins a sequence break, if one is due.
bool m1_devices_interrupt(M1Machine *machine, M1Probe *probe);

#endif
