// Copies of a machine.

#include "sim/machine.h"

void m1_machine_copy(M1Machine *to, const M1Machine *from) {
    size_t words = to->has_extended || from->has_extended ? M1_MACHINE_WORDS : M1_CORE_WORDS;
    memcpy(to, from, offsetof(M1Machine, core));
    memcpy(to->core, from->core, words * sizeof *to->core);
    memcpy(to->writers, from->writers, words * sizeof *to->writers);
}

void m1_machine_rewind(M1Machine *machine, const M1Machine *earlier) {
    uint64_t passed = machine->time - earlier->time;
    uint64_t instructions = machine->instructions;
    uint64_t points = machine->points;
    m1_machine_copy(machine, earlier);
    machine->instructions = instructions;
    machine->points = points;
    machine->time += passed;
    machine->display_pulse += machine->display_pulse ? passed : 0;
    for (M1SlowDevice device = 0; device < M1_SLOW_DEVICES; device++) {
        machine->timers[device].due += machine->timers[device].due ? passed : 0;
    }
}
