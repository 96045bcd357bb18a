// What can be done to a machine as a whole while it stands still: pressing the console's keys,
// setting its clock, and copying it.

#include "sim/machine.h"

#include "sim/devices.h"

// Copies a table that has an item for each address. Past `end` the original is known to be zeros,
// and the copy may have other items there as far as `dirty_end`.
static void copy_table(void *to, const void *from, size_t item_size, size_t end, size_t dirty_end) {
    memcpy(to, from, end * item_size);
    if (dirty_end > end) {
        memset((char *)to + end * item_size, 0, (dirty_end - end) * item_size);
    }
}

void m1_machine_copy(M1Machine *to, const M1Machine *from) {
    size_t end = m1_machine_core_end(from);
    size_t dirty_end = m1_machine_core_end(to);
    memcpy(to, from, offsetof(M1Machine, core));
    copy_table(to->core, from->core, sizeof *to->core, end, dirty_end);
    copy_table(to->writers, from->writers, sizeof *to->writers, end, dirty_end);
    copy_table(to->sources, from->sources, sizeof *to->sources, end, dirty_end);
    if (from->layout) {
        copy_table(to->arrays, from->arrays, sizeof *to->arrays, end, dirty_end);
    }
}

// Returns when something that is due will be so on a clock that is set to `time`. 0 means never.
static uint64_t moved(const M1Machine *machine, uint64_t due, uint64_t time) {
    return !due ? 0 : due > machine->time ? due - machine->time + time : 1;
}

void m1_machine_set_clock(M1Machine *machine, uint64_t time) {
    M1Display *display = &machine->display;
    display->lit = display->lit > machine->time ? moved(machine, display->lit, time) : 0;
    display->pulse = moved(machine, display->pulse, time);
    for (uint32_t i = 0; i < display->point_count; i++) {
        display->points[i].time = time;
    }
    for (M1TimedDevice device = 0; device < M1_TIMED_DEVICES; device++) {
        machine->timers[device].due = moved(machine, machine->timers[device].due, time);
    }
    machine->time = time;
}

void m1_machine_start(M1Machine *machine, uint32_t address) {
    machine->pc = address % M1_ADDRESSES;
    machine->last_address = machine->pc;
    machine->has_extended |= machine->pc >= M1_FIELD_WORDS;
    machine->overflow = machine->extend = machine->has_arrived = false;
    machine->breaks.is_on = false;
    machine->breaks.requested = machine->breaks.in_progress = machine->breaks.arriving = 0;
    machine->reader.unmet_read = 0;
    machine->jump_count = 0;
    machine->has_interrupted_wait = false;
    machine->display.lit = 0;
    m1_iot_end(machine, M1_NO_LIMIT);
    memset(machine->timers, 0, sizeof machine->timers);
    m1_keyboard_await_key(machine);
}

void m1_machine_deposit(M1Machine *machine, uint32_t address, M1Word word) {
    machine->core[address] = word;
    machine->writers[address] = 0;
    machine->sources[address] = M1_FROM_PANEL;
    machine->arrays[address] = 0;
    machine->has_extended |= address >= M1_FIELD_WORDS;
}
