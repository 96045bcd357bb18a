// The clock. Between slices of the processor's work it serves the slow devices, lets waits run out,
// begins sequence breaks, and decides whether to stop.

#include "sim/run.h"

#include "sim/devices.h"
#include "sim/processor.h"

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

// An instruction that faults has not been executed.
static void take_back(M1Machine *machine) {
    machine->pc = machine->last_address;
    machine->instructions--;
    machine->has_arrived = true;
}

// The machine just after a cks, as far as a loop that stores nothing can change it.
typedef struct {
    M1Word ac, io, place, flags;
    uint64_t end, points, countdown;
} PollState;

typedef struct {
    PollState state;
    uint64_t time, instructions;
} Poll;

// DEC's MACRO spends most of its instructions asking whether the reader is ready. If nothing has
// changed since it last asked, nothing will until `end`, so all the whole rounds before that are
// taken at once.
static void hasten_polling(M1Machine *machine, const M1Probe *probe, Poll *last, uint64_t end,
                           uint64_t instructions) {
    PollState state = {
        machine->ac,      machine->io, m1_machine_return_word(machine, machine->pc),
        machine->flags,   end,         machine->points,
        probe->countdown,
    };
    if (!machine->has_acted && end > machine->time && !probe->profile && !probe->executions &&
        !machine->display_pulse && !machine->reader.unmet_read &&
        memcmp(&state, &last->state, sizeof state) == 0) {
        uint64_t period = machine->time - last->time;
        uint64_t length = machine->instructions - last->instructions;
        uint64_t rounds = least(end - machine->time, M1_LONGEST_SLICE) / period;
        if (rounds * length > instructions - machine->instructions) {
            rounds = (instructions - machine->instructions) / length;
        }
        machine->time += rounds * period;
        machine->instructions += rounds * length;
    }
    *last = (Poll){state, machine->time, machine->instructions};
    machine->has_acted = false;
}

static M1Stop finish_iot(M1Machine *machine, M1Word word) {
    M1Stop stop = m1_devices_command(machine, word);
    machine->has_acted |= (word & (M1_IOT_WAIT | 077)) != M1_IOT_CKS;
    if (!stop && word & M1_IOT_WAIT) {
        machine->is_waiting = true;
    } else if (!stop) {
        m1_iot_end(machine, machine->time);
    }
    return stop;
}

static M1Stop run_slice(M1Machine *machine, M1Probe *probe, Poll *last_poll, uint64_t end,
                        uint64_t instructions) {
    M1Slice slice; // the points are left unset, since there are many
    slice.stop = M1_STOP_NONE;
    slice.iot = 0;
    slice.point_count = 0;
    // No instruction takes less than a cycle, so a limit on time can stand for one on steps.
    uint64_t steps = least(instructions - machine->instructions, M1_LONGEST_SLICE / M1_CYCLE);
    slice.end = least(end, machine->time + steps * M1_CYCLE);
    m1_processor_run(machine, probe, &slice);
    machine->has_arrived = slice.stop == M1_STOP_MARK;
    machine->points += slice.point_count;
    if (slice.point_count && probe->plot) {
        probe->plot(probe->context, slice.points, slice.point_count);
    }
    M1Stop stop = slice.iot ? finish_iot(machine, slice.iot) : slice.stop;
    if (m1_stop_is_fault(stop)) {
        take_back(machine);
    } else if ((slice.iot & (M1_IOT_WAIT | 077)) == M1_IOT_CKS) {
        hasten_polling(machine, probe, last_poll, end, instructions);
    }
    return stop;
}

// Lets time pass in a wait, up to `end` at most.
static M1Stop wait_for_pulse(M1Machine *machine, M1Probe *probe, uint64_t end) {
    uint64_t from = machine->time;
    machine->time = m1_iot_wait(machine, from, end);
    if (machine->is_waiting && !m1_devices_owe_pulse(machine)) {
        machine->is_waiting = false;
        take_back(machine);
        return M1_STOP_ENDLESS_WAIT;
    }
    if (machine->is_waiting && end > from) {
        machine->time = end;
    }
    if (probe->profile) {
        probe->profile->at[machine->last_address].time += machine->time - from;
    }
    return M1_STOP_NONE;
}

static bool stops_at_mark(M1Machine *machine, M1Probe *probe) {
    bool is_new = !machine->has_arrived;
    machine->has_arrived = true;
    return is_new && probe->marks && m1_probe_arrives(probe, probe->marks[machine->pc]);
}

M1Stop m1_machine_run(M1Machine *machine, M1Probe *probe, uint64_t time, uint64_t instructions) {
    M1Probe none = {0};
    probe = probe ? probe : &none;
    probe->is_touched = false;
    Poll last_poll = {0};
    M1Stop stop = M1_STOP_NONE;
    while (!stop) {
        uint64_t end = least(m1_devices_serve(machine), time);
        if (probe->is_touched) {
            stop = M1_STOP_WATCH;
        } else if (machine->is_waiting) {
            bool is_late = machine->time >= time;
            stop = wait_for_pulse(machine, probe, end);
            stop = machine->is_waiting && is_late ? M1_STOP_TIME : stop;
        } else if (m1_devices_interrupt(machine, probe)) {
            continue;
        } else if (stops_at_mark(machine, probe)) {
            stop = M1_STOP_MARK;
        } else if (machine->instructions >= instructions) {
            stop = M1_STOP_STEPS;
        } else if (machine->time >= time) {
            stop = M1_STOP_TIME;
        } else {
            stop = run_slice(machine, probe, &last_poll, end, instructions);
        }
    }
    return stop;
}
