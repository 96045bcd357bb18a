// Inside the simulator: the in-out transfer instruction, iot, and the devices that answer it.
//
// The low six bits of an iot choose a device, which starts some work and lets the processor go on.
// Two more bits say whether the device is to send a completion pulse when it has finished, and
// whether the processor is to wait for one. All pulses set one flip-flop, and a wait ends as soon
// as that is set. So `tyo` types and waits, while `tyo-4000` types, and a later `ioh` waits.

#ifndef M1_SIM_DEVICES_H
#define M1_SIM_DEVICES_H

#include "sim/processor.h"

#define M1_IOT_WAIT 010000U
#define M1_IOT_PULSE 04000U // With a wait it means no pulse, and without one a pulse.
#define M1_IOT_CODE 077U

typedef enum {
    M1_IOT_IOH = 000,
    M1_IOT_RPA = 001,
    M1_IOT_RPB = 002,
    M1_IOT_TYO = 003,
    M1_IOT_TYI = 004,
    M1_IOT_PPA = 005,
    M1_IOT_PPB = 006,
    M1_IOT_DPY = 007,
    M1_IOT_BOXES = 011,
    M1_IOT_GSP = 026,
    M1_IOT_GPR = 027,
    M1_IOT_RRB = 030,
    M1_IOT_CKS = 033,
    M1_IOT_DSC = 050,
    M1_IOT_ASC = 051,
    M1_IOT_ISB = 052,
    M1_IOT_CAC = 053,
    M1_IOT_LSM = 054,
    M1_IOT_ESM = 055,
    M1_IOT_CBS = 056,
    M1_IOT_EXTEND = 074,
} M1IotCode;

// An iot, as a device receives it.
typedef struct {
    M1Machine *machine;
    const M1Probe *probe;
    M1Word word;
    uint64_t time; // when the instruction began
} M1Iot;

static inline M1IotCode m1_iot_code(M1Word word) {
    return (M1IotCode)(word & M1_IOT_CODE);
}

static inline bool m1_iot_asks_for_pulse(M1Word word) {
    return !(word & M1_IOT_WAIT) != !(word & M1_IOT_PULSE);
}

// The end of an iot clears the flip-flop that completion pulses set.
static inline void m1_iot_end(M1Machine *machine, uint64_t now) {
    machine->is_waiting = false;
    machine->has_pulse = false;
    if (machine->display.pulse <= now) {
        machine->display.pulse = 0;
    }
}

// Ends a wait if the flip-flop is set, or if the display will set it by `horizon`. Returns the time
// that it is then.
static inline uint64_t m1_iot_wait(M1Machine *machine, uint64_t now, uint64_t horizon) {
    uint64_t pulse = machine->has_pulse ? now : machine->display.pulse;
    if (!machine->has_pulse && (!pulse || (pulse > now && pulse > horizon))) {
        machine->is_waiting = true;
        return now;
    }
    now = pulse > now ? pulse : now;
    m1_iot_end(machine, now);
    return now;
}

// Sets a device's timer. This replaces any pulse that the device still owes.
static inline void m1_iot_begin(const M1Iot *iot, M1TimedDevice device, uint64_t duration) {
    iot->machine->timers[device] =
        (M1Timer){iot->time + duration, m1_iot_asks_for_pulse(iot->word)};
}

static inline void m1_iot_notice(const M1Iot *iot, M1NoticeKind kind, uint32_t address) {
    m1_probe_notice(iot->probe, (M1Notice){kind, iot->machine->last_address, address, iot->word});
}

// Carries out the iot whose cycle has just ended. A fault leaves the machine as it was.
M1Stop m1_devices_command(M1Machine *machine, const M1Probe *probe, M1Word word);

// Lets the devices whose time has come finish, and returns when the next will, or M1_NO_LIMIT.
uint64_t m1_devices_serve(M1Machine *machine);

// Returns whether any device is going to send a completion pulse.
bool m1_devices_owe_pulse(const M1Machine *machine);

// Returns whether a key, or a device that is at work, could begin a sequence break.
bool m1_devices_may_break(const M1Machine *machine);

// The functions that the table in devices.c names. A command answers an iot, and the others are
// called when a timer runs out. Those return whether the device then requests a sequence break.
M1Stop m1_reader_command(const M1Iot *iot);
bool m1_reader_finish(M1Machine *machine);
M1Stop m1_punch_command(const M1Iot *iot);
M1Stop m1_typewriter_command(const M1Iot *iot);
M1Stop m1_keyboard_command(const M1Iot *iot);
bool m1_keyboard_finish(M1Machine *machine);
M1Stop m1_display_command(const M1Iot *iot);
M1Stop m1_symbol_generator_command(const M1Iot *iot);
bool m1_pen_finish(M1Machine *machine);
M1Stop m1_breaks_command(const M1Iot *iot);
bool m1_breaks_finish(M1Machine *machine);

// Takes one line from the tape, or a binary word. Returns false, and takes nothing, at its end.
bool m1_reader_take(M1Reader *reader, bool is_binary, M1Word *value);

// Sets the keyboard's timer for the next key, if one remains.
void m1_keyboard_await_key(M1Machine *machine);

#endif
