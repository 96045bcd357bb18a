// The clock. Between slices of the processor's work it serves the devices, lets waits run out,
// begins sequence breaks, hands output to the probe, and decides whether to stop.

#include "sim/run.h"

#include "sim/breaks.h"
#include "sim/display.h"
#include "sim/shortcuts.h"

typedef struct {
    M1Machine *machine;
    M1Probe *probe;
    uint64_t time, instructions; // the limits
    M1Slice *slice;
    M1Round last_round;
} Run;

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

// An instruction that faults has not been executed.
static void take_back(M1Machine *machine) {
    machine->pc = machine->last_address;
    machine->instructions--;
    machine->has_arrived = true;
}

// Devices and the caller change flags too, so a listener also hears how they stand between slices.
static void tell_flags(const Run *run) {
    if (run->probe->listen) {
        run->probe->listen(run->probe->context,
                           &(M1FlagChange){run->machine->time, run->machine->flags}, 1);
    }
}

// The clock stands still while the machine is halted, but by the time that an operator has pressed
// Continue, the last point has lit and the typewriter and the punch have finished.
static void finish_output(M1Machine *machine) {
    machine->display.lit = 0;
    for (M1TimedDevice device = M1_PUNCH; device <= M1_TYPEWRITER; device++) {
        machine->timers[device].due = least(machine->timers[device].due, machine->time);
    }
}

static void execute(Run *run, uint64_t end) {
    M1Machine *machine = run->machine;
    M1Slice *slice = run->slice;
    bool tries_round = m1_shortcut_is_stuck(machine) && !m1_shortcut_is_barred(machine, run->probe);
    uint64_t steps = least(tries_round ? 1 : M1_LONGEST_SLICE / M1_CYCLE,
                           run->instructions - machine->instructions);
    // No instruction takes less than a cycle, so a limit on time can stand for one on steps.
    slice->end = least(end, machine->time + steps * M1_CYCLE);
    slice->stop = M1_STOP_NONE;
    slice->iot = 0;
    slice->change_count = 0;
    tell_flags(run);
    m1_processor_run(machine, run->probe, slice);
    machine->has_arrived = slice->stop == M1_STOP_MARK;
    if (slice->change_count) {
        run->probe->listen(run->probe->context, slice->changes, slice->change_count);
    }
}

static M1Stop run_slice(Run *run, uint64_t end) {
    M1Machine *machine = run->machine;
    execute(run, end);
    M1Word iot = run->slice->iot;
    M1Stop stop = iot ? m1_devices_command(machine, run->probe, iot) : run->slice->stop;
    bool has_polled = iot && m1_iot_code(iot) == M1_IOT_CKS && !(iot & M1_IOT_WAIT);
    bool is_stuck = !stop && !iot && m1_shortcut_is_stuck(machine);
    machine->has_acted |= iot && !has_polled;
    if (machine->display.point_count) {
        m1_display_hand_over(machine, run->probe);
    }
    if (is_stuck && !m1_devices_may_break(machine)) {
        m1_probe_notice(run->probe, (M1Notice){M1_NOTICE_ENDLESS_JUMP, machine->pc, 0, 0});
    }
    if (m1_stop_is_fault(stop)) {
        take_back(machine);
    } else if ((has_polled || is_stuck) && !run->probe->is_touched) {
        m1_shortcut_round(machine, run->probe, &run->last_round, end, run->instructions);
    }
    return stop;
}

// Lets time pass in a wait, up to `end` at most.
static M1Stop wait_for_pulse(Run *run, uint64_t end) {
    M1Machine *machine = run->machine;
    uint64_t from = machine->time;
    machine->time = m1_iot_wait(machine, from, end);
    if (machine->is_waiting && !m1_devices_owe_pulse(machine)) {
        if (machine->is_lenient) {
            m1_iot_end(machine, from);
        } else if (!m1_devices_may_break(machine)) {
            machine->is_waiting = false;
            take_back(machine);
            return M1_STOP_ENDLESS_WAIT;
        }
    }
    if (machine->is_waiting && m1_breaks_are_due(&machine->breaks)) {
        m1_breaks_begin(machine, run->probe);
        return M1_STOP_NONE;
    }
    if (machine->is_waiting && (from >= run->time || end == M1_NO_LIMIT)) {
        return M1_STOP_TIME;
    }
    if (machine->is_waiting) {
        tell_flags(run);
        machine->time = end;
    }
    if (run->probe->profile) {
        run->probe->profile->at[machine->last_address].time += machine->time - from;
    }
    return M1_STOP_NONE;
}

static bool stops_at_mark(M1Machine *machine, M1Probe *probe) {
    bool is_new = !machine->has_arrived;
    machine->has_arrived = true;
    return is_new && probe->marks && m1_probe_arrives(probe, probe->marks[machine->pc]);
}

// Does the next thing that is to be done.
static M1Stop advance(Run *run) {
    M1Machine *machine = run->machine;
    uint64_t end = least(m1_devices_serve(machine), run->time);
    if (run->probe->is_touched) {
        return M1_STOP_WATCH;
    }
    if (machine->is_waiting) {
        // A break that is due cuts in now, so it does not wait for the display.
        return wait_for_pulse(run, m1_breaks_are_due(&machine->breaks) ? machine->time : end);
    }
    if (m1_breaks_are_due(&machine->breaks)) {
        m1_breaks_begin(machine, run->probe);
        return M1_STOP_NONE;
    }
    return stops_at_mark(machine, run->probe)           ? M1_STOP_MARK
           : machine->instructions >= run->instructions ? M1_STOP_STEPS
           : machine->time >= run->time                 ? M1_STOP_TIME
                                                        : run_slice(run, end);
}

static void note_lost_point(void *is_lost, const M1Notice *notice) {
    *(bool *)is_lost |= notice->kind == M1_NOTICE_LOST_POINT;
}

// Returns whether the point that has yet to light is going to be lost, by running a copy of the
// machine for those few microseconds. The copy is large, so it has a stack frame of its own, and
// its other fields are cleared only if it comes to use them.
static M1_APART bool will_lose_point(const M1Machine *machine) {
    M1Machine copy;
    copy.has_extended = false;
    copy.core[M1_FIELD_WORDS] = 0; // The processor looks at this word before it begins.
    m1_machine_copy(&copy, machine);
    copy.typed = copy.punched = NULL;
    copy.layout = NULL;
    bool is_lost = false;
    M1Probe probe = {.notice = note_lost_point, .context = &is_lost};
    for (M1Stop stop = M1_STOP_STEPS; stop == M1_STOP_STEPS;) {
        uint32_t end = m1_machine_core_end(&copy);
        stop = m1_machine_run(&copy, &probe, machine->display.lit, copy.instructions + 1);
        memset(copy.core + end, 0, (m1_machine_core_end(&copy) - end) * sizeof(M1Word));
    }
    return is_lost;
}

M1Stop m1_machine_run(M1Machine *machine, M1Probe *probe, uint64_t time, uint64_t instructions) {
    M1Probe none = {0};
    M1Slice slice; // It is large, and so is left unset.
    Run run = {machine, probe ? probe : &none, time, instructions, &slice, {0}};
    M1Stop stop = M1_STOP_NONE;
    run.probe->is_touched = false;
    while (!stop) {
        stop = advance(&run);
    }
    if (stop >= M1_STOP_HALT) {
        finish_output(machine);
    }
    // A point belongs to the run that drew it, even if that ends before it has lit.
    if (run.probe->plot && machine->display.lit > machine->time && !will_lose_point(machine)) {
        machine->display.lit = 0;
    }
    m1_display_hand_over(machine, run.probe);
    tell_flags(&run);
    return stop;
}
