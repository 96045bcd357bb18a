// Inside the simulator: the Type 30 display. A dpy moves the beam to the place that AC and IO give,
// and the point lights when the beam has settled. A dpy that comes before then takes the beam away,
// and the earlier point is never seen. So points gather in the machine, and each is handed to the
// probe only when it has lit.

#ifndef M1_SIM_DISPLAY_H
#define M1_SIM_DISPLAY_H

#include "sim/devices.h"

// Microseconds from the beginning of a dpy until its point has lit, and until its wait ends.
enum { M1_LIGHT_TIME = 40, M1_POINT_TIME = 50 };

// This bit makes dpy into sdb, which only places the beam; gsp into glf; and gpr into gpl.
#define M1_IOT_SYMBOL 02000U

#define RUN_4(n) (n), (n) + 1, (n) + 2, (n) + 3
#define RUN_16(n) RUN_4(n), RUN_4((n) + 4), RUN_4((n) + 8), RUN_4((n) + 12)
#define RUN_64(n) RUN_16(n), RUN_16((n) + 16), RUN_16((n) + 32), RUN_16((n) + 48)
#define RUN_256(n) RUN_64(n), RUN_64((n) + 64), RUN_64((n) + 128), RUN_64((n) + 192)

// Returns the x or y that a register's top ten bits stand for. A table is quickest.
static inline int16_t m1_display_coordinate(M1Word word) {
    static const int16_t coordinates[] = {RUN_256(0), RUN_256(256), RUN_256(-511), RUN_256(-255)};
    return coordinates[word >> 8];
}

// Returns the three bits from 100 to 400 as a signed number.
static inline int8_t m1_display_intensity(M1Word order) {
    return (int8_t)((int32_t)(order << 23) >> 29);
}

static inline void m1_display_place_beam(M1Machine *machine, M1Word order, M1Word ac, M1Word io) {
    machine->display.x = ac;
    machine->display.y = io;
    machine->display.order = order;
    machine->pen.has_seen = false;
}

// Replaces the pulse that the display owes by one at `due`, if the iot in `order` asks for it.
static inline void m1_display_owe_pulse(M1Machine *machine, M1Word order, uint64_t now,
                                        uint64_t due) {
    machine->has_pulse |= machine->display.pulse && machine->display.pulse <= now;
    machine->display.pulse = m1_iot_asks_for_pulse(order) ? due : 0;
}

// Does what every dpy does. m1_display_command adds what haste and the light pen bring.
static inline void m1_display_point(M1Machine *machine, M1Word order, M1Word ac, M1Word io,
                                    uint32_t place, uint64_t now) {
    M1Display *display = &machine->display;
    m1_display_place_beam(machine, order, ac, io);
    display->place = place;
    display->lit = now + M1_LIGHT_TIME;
    M1Plot *point = &display->points[display->point_count++]; // Unused points are all zeros.
    point->time = now;
    point->intensity = m1_display_intensity(order);
    point->x = m1_display_coordinate(ac);
    point->y = m1_display_coordinate(io);
    m1_display_owe_pulse(machine, order, now, now + M1_POINT_TIME);
}

// Counts the points that have lit, and hands them to the probe.
void m1_display_hand_over(M1Machine *machine, const M1Probe *probe);

#endif
