// The rest of the display: lost points, the second screen, the light pen and the symbol generator.
//
// The Type 33 symbol generator draws a character of 5 by 7 dots from two words, column by column
// from the left, and each column from the bottom up. sdb places it, gpl draws the first 17 dots and
// gpr the other 18.

#include "sim/display.h"

enum { PEN_REACH = 5 }; // screen units
enum { PEN_FLAG = 3 };
enum { ROWS = 7, LEFT_DOTS = 17 };
enum { LIT_DOT_TIME = 6, DARK_DOT_TIME = 3 }; // microseconds

// With two screens, the sign of the intensity chooses the screen instead.
static M1Plot on_its_screen(const M1Machine *machine, M1Plot point) {
    if (machine->screens != M1_ONE_SCREEN) {
        point.screen = point.intensity < 0;
        point.intensity &= 3;
    }
    return point;
}

// Sorts the points onto two screens, and returns how many are on one that is wanted.
static uint32_t keep_wanted(const M1Machine *machine, M1Plot *points, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        points[kept] = on_its_screen(machine, points[i]);
        kept += machine->screens != (points[kept].screen ? M1_FIRST_SCREEN : M1_SECOND_SCREEN);
    }
    return kept;
}

void m1_display_hand_over(M1Machine *machine, const M1Probe *probe) {
    M1Display *display = &machine->display;
    uint32_t unlit = display->lit > machine->time;
    uint32_t lit = display->point_count - unlit;
    if (!lit) {
        return;
    }
    uint32_t count =
        machine->screens == M1_ONE_SCREEN ? lit : keep_wanted(machine, display->points, lit);
    machine->points += count;
    machine->has_output = true;
    if (count && probe->plot) {
        probe->plot(probe->context, display->points, count);
    }
    // What is left behind is cleared, so that it does not show how a run was cut into pieces.
    M1Plot last = unlit ? display->points[lit] : (M1Plot){0};
    memset(display->points, 0, display->point_count * sizeof last);
    display->points[0] = last;
    display->point_count = unlit;
}

// If the pen sees one of the points from `first` on, it says so when the display finishes: that is,
// in time for the last cycle of a wait that ends at `done`.
static void show_to_pen(M1Machine *machine, uint32_t first, uint64_t done) {
    for (uint32_t i = first; machine->pen.is_down && i < machine->display.point_count; i++) {
        M1Plot point = on_its_screen(machine, machine->display.points[i]);
        int right = point.x - machine->pen.x;
        int up = point.y - machine->pen.y;
        if (!point.screen && right * right + up * up <= PEN_REACH * PEN_REACH) {
            machine->timers[M1_LIGHT_PEN].due = done - M1_CYCLE;
        }
    }
}

bool m1_pen_finish(M1Machine *machine) {
    machine->pen.has_seen = true;
    machine->flags |= m1_machine_bits(PEN_FLAG);
    return false;
}

M1Stop m1_display_command(const M1Iot *iot) {
    M1Machine *machine = iot->machine;
    M1Display *display = &machine->display;
    if (iot->time < display->lit) {
        display->points[--display->point_count] = (M1Plot){0};
        display->lit = machine->timers[M1_LIGHT_PEN].due = 0;
        m1_iot_notice(iot, M1_NOTICE_LOST_POINT, display->place);
    } else if (machine->timers[M1_LIGHT_PEN].due) {
        // The point has lit under the pen, so the flag must not be lost with the timer.
        machine->timers[M1_LIGHT_PEN].due = 0;
        m1_pen_finish(machine);
    }
    if (iot->word & M1_IOT_SYMBOL) {
        m1_display_place_beam(machine, iot->word, machine->ac, machine->io);
        display->is_subscript = false;
    } else {
        m1_display_point(machine, iot->word, machine->ac, machine->io, machine->last_address,
                         iot->time);
        show_to_pen(machine, display->point_count - 1, iot->time + M1_POINT_TIME);
    }
    return M1_STOP_NONE;
}

// Draws one dot of a character, if the sign of `bits` is set. Returns the time that this takes.
static unsigned draw_dot(const M1Iot *iot, M1Word bits, unsigned dot) {
    M1Display *display = &iot->machine->display;
    if (!(bits & M1_SIGN)) {
        return DARK_DOT_TIME;
    }
    int pitch = display->symbol_size + 2;
    int x = m1_display_coordinate(display->x) + (int)(dot / ROWS) * pitch;
    int y = m1_display_coordinate(display->y) +
            ((int)(dot % ROWS) - (display->is_subscript ? 2 : 0)) * pitch;
    if (x <= M1_SCREEN_EDGE && y <= M1_SCREEN_EDGE && y >= -M1_SCREEN_EDGE) {
        display->points[display->point_count++] =
            (M1Plot){iot->time, (int16_t)x, (int16_t)y, m1_display_intensity(display->order), 0};
    }
    return LIT_DOT_TIME;
}

// Draws the dots from `first` up to the one before `end`, as IO says from its sign on.
static unsigned draw_dots(const M1Iot *iot, unsigned first, unsigned end) {
    unsigned time = 0;
    for (unsigned dot = first; dot < end; dot++) {
        time += draw_dot(iot, iot->machine->io << (dot - first), dot);
    }
    return time;
}

// The beam moves on to the next character in steps of four units. For gsp, the generator goes on
// drawing as it does so, up the second column. Returns the time that this takes.
static unsigned advance(const M1Iot *iot, M1Word bits) {
    M1Display *display = &iot->machine->display;
    unsigned time = 0;
    for (unsigned step = 0; step < display->symbol_size + 4U; step++) {
        time += draw_dot(iot, bits << step, ROWS + step);
        display->x = (display->x + (4U << 8)) & M1_WORD_MASK;
    }
    return time;
}

static void draw_symbol(const M1Iot *iot) {
    M1Machine *machine = iot->machine;
    M1Display *display = &machine->display;
    uint32_t first = display->point_count;
    uint64_t done = iot->time + M1_CYCLE;
    display->lit = 0;
    if (m1_iot_code(iot->word) == M1_IOT_GSP) {
        done += display->advances ? advance(iot, machine->io) : 0;
    } else if (iot->word & M1_IOT_SYMBOL) {
        display->is_subscript = machine->io & 1;
        done += draw_dots(iot, 0, LEFT_DOTS);
    } else {
        done += draw_dots(iot, LEFT_DOTS, M1_SYMBOL_DOTS);
        done += display->advances ? advance(iot, 0) : 0;
    }
    m1_display_owe_pulse(machine, iot->word, iot->time, done);
    show_to_pen(machine, first, done);
}

M1Stop m1_symbol_generator_command(const M1Iot *iot) {
    enum { GCF = 0100 };
    M1Machine *machine = iot->machine;
    if (m1_iot_code(iot->word) == M1_IOT_GSP && iot->word & M1_IOT_SYMBOL) {
        machine->display.symbol_size = machine->io & 3;
        machine->display.advances = machine->io & 4;
    } else if (m1_iot_code(iot->word) == M1_IOT_GPR && iot->word & GCF) {
        machine->pen.has_seen &= !(iot->word & M1_IOT_SYMBOL);
    } else {
        draw_symbol(iot);
    }
    return M1_STOP_NONE;
}
