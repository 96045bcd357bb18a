// The iots that govern the sequence break, and the beginning of a break. Its end is a jmp, and so
// is in orders.h.

#include "sim/breaks.h"

#include "pdp1/instructions.h"
#include "sim/devices.h"

static bool takes_one_cycle(M1Word word) {
    return word >= M1_OP_SKP || (word >= M1_OP_JMP && !(word & M1_INDIRECT));
}

bool m1_breaks_finish(M1Machine *machine) {
    machine->breaks.requested |= machine->breaks.arriving;
    machine->breaks.arriving = 0;
    return false;
}

// The processor sees a request in the cycle after the isb. An instruction of one cycle has been
// executed by then, and a longer one is given up, to be begun again after the break.
static void request_by_program(M1Machine *machine, uint16_t channel) {
    m1_breaks_finish(machine);
    machine->breaks.arriving = channel;
    machine->timers[M1_BREAK_SYSTEM].due =
        machine->time + takes_one_cycle(machine->core[machine->pc]);
}

static void command_channels(M1Machine *machine, M1Word word) {
    M1Breaks *breaks = &machine->breaks;
    unsigned number = word >> 6 & 077;
    uint16_t channel = (uint16_t)(number < 16 ? 1U << number : 0);
    switch (m1_iot_code(word)) {
    case M1_IOT_DSC:
        breaks->enabled &= (uint16_t)~channel;
        break;
    case M1_IOT_ASC:
        breaks->enabled |= channel;
        break;
    case M1_IOT_ISB:
        request_by_program(machine, channel);
        break;
    default:
        breaks->enabled = 0;
    }
}

M1Stop m1_breaks_command(const M1Iot *iot) {
    M1Breaks *breaks = &iot->machine->breaks;
    M1IotCode code = m1_iot_code(iot->word);
    if (code == M1_IOT_LSM || code == M1_IOT_ESM) {
        breaks->is_on = code == M1_IOT_ESM;
    } else if (code == M1_IOT_CBS) {
        // On the standard machine, only Start clears a request.
        breaks->in_progress = breaks->arriving = 0;
        breaks->requested = breaks->has_sixteen_channels ? 0 : breaks->requested;
    } else if (breaks->has_sixteen_channels) {
        command_channels(iot->machine, iot->word);
    } else {
        m1_iot_notice(iot, M1_NOTICE_ONE_CHANNEL, 0);
    }
    return M1_STOP_NONE;
}

static void save_registers(M1Machine *machine, M1Probe *probe, uint32_t base) {
    const M1Word saved[] = {machine->ac, m1_machine_return_word(machine, machine->pc), machine->io};
    const uint16_t arrays[] = {machine->ac_array, 0, machine->io_array};
    for (uint32_t i = 0; i < M1_COUNT(saved); i++) {
        if (probe->observes && probe->marks[base + i] & M1_MARK_WRITE &&
            machine->core[base + i] != saved[i]) {
            m1_probe_touch(probe, machine, base + i, true);
        }
        m1_machine_deposit(machine, base + i, saved[i]);
        machine->arrays[base + i] = arrays[i];
    }
    // The return word gets to core by way of AC, and stays there.
    machine->ac = saved[1];
    machine->ac_array = 0;
}

void m1_breaks_begin(M1Machine *machine, M1Probe *probe) {
    M1Breaks *breaks = &machine->breaks;
    unsigned channel = (unsigned)__builtin_ctz(breaks->requested);
    uint32_t base = M1_CHANNEL_WORDS * channel;
    breaks->requested ^= (uint16_t)(1U << channel);
    breaks->in_progress |= (uint16_t)(1U << channel);
    if (machine->is_waiting) {
        // The break will return to the iot, which then goes on waiting.
        machine->is_waiting = false;
        machine->has_interrupted_wait = true;
        machine->pc = machine->wait_address = machine->last_address;
    }
    save_registers(machine, probe, base);
    if (probe->calls) {
        m1_calls_break(probe->calls, machine->pc, base);
    }
    if (probe->profile) {
        probe->profile->at[base + 3].calls++;
    }
    m1_machine_note_jump(machine, machine->last_address, base + 3);
    machine->pc = base + 3;
    machine->has_acted = true;
    machine->extend = machine->has_arrived = false;
    machine->time += 3 * (uint64_t)M1_CYCLE;
}
