// The screens. The points go to a phosphor for each, whose picture is then put in the form that a
// canvas takes.

#include "glue.h"

#include "picture/phosphor.h"

// One bit of `dpy` picks the second screen where there is one, and otherwise makes the point very
// dim. A program for two screens draws about as much on each, so its first points tell which it is.
enum { TELLING_POINTS = 4096, DIMMEST = -4 };

typedef struct {
    M1Phosphor *phosphors[2];
    uint64_t last_time, time_undone; // see phosphor_time
    unsigned points, dimmest_points; // counted until the number of screens is settled
} Screens;

static Screens screens;

// The picture is kept from one frame and one program to the next, so that only its changes are
// drawn.
typedef struct {
    M1Arena arena;
    size_t groups;          // of eight pixels
    uint64_t *fresh, *last; // a byte for the colour of each pixel
    uint32_t *rgba;
    uint32_t palette[M1_PHOSPHOR_COLOURS];
} Canvas;

static Canvas canvas;

// A phosphor's time cannot go back. When the debugger's does, the picture stays as it was.
static uint64_t phosphor_time(uint64_t time) {
    screens.time_undone += time < screens.last_time ? screens.last_time - time : 0;
    screens.last_time = time;
    return time + screens.time_undone;
}

unsigned m1_web_screens(void) {
    return m1_web.session->machine.screens == M1_BOTH_SCREENS ? 2 : 1;
}

void m1_web_set_screens(unsigned count) {
    m1_web.session->machine.screens = count == 2 ? M1_BOTH_SCREENS : m1_web.settings.setup.screens;
    screens.points = TELLING_POINTS;
    screens.dimmest_points = 0;
    m1_phosphor_clear(screens.phosphors[0]);
    m1_phosphor_clear(screens.phosphors[1]);
}

void m1_web_settle_screens(void) {
    unsigned dimmest = screens.dimmest_points;
    if (screens.points == TELLING_POINTS && dimmest > TELLING_POINTS * 2 / 5 &&
        dimmest < TELLING_POINTS * 3 / 5) {
        m1_web_set_screens(2);
    }
}

void m1_web_plot(void *context, const M1Plot *points, size_t count) {
    (void)context;
    bool has_two = m1_web_screens() == 2;
    for (const M1Plot *point = points; point < points + count; point++) {
        if (screens.points < TELLING_POINTS) {
            screens.points++;
            screens.dimmest_points += point->intensity == DIMMEST;
        }
        m1_phosphor_plot(screens.phosphors[has_two ? point->screen : 0], phosphor_time(point->time),
                         point->x, point->y, point->intensity);
    }
}

// Light adds to what is behind it, so each colour becomes its hue at full strength, and as opaque
// as it is bright.
static void make_palette(void) {
    uint8_t colours[M1_PHOSPHOR_COLOURS * 3];
    m1_phosphor_palette(colours);
    for (size_t i = 1; i < M1_PHOSPHOR_COLOURS; i++) {
        const uint8_t *light = colours + 3 * i;
        uint8_t pixel[4] = {0, 0, 0, 1};
        for (size_t part = 0; part < 3; part++) {
            pixel[3] = light[part] > pixel[3] ? light[part] : pixel[3];
        }
        for (size_t part = 0; part < 3; part++) {
            pixel[part] = (uint8_t)(light[part] * UINT8_MAX / pixel[3]);
        }
        memcpy(&canvas.palette[i], pixel, sizeof pixel);
    }
}

const uint32_t *m1_web_paint(unsigned screen, unsigned size) {
    size_t groups = ((size_t)size * size + 7) / 8;
    if (groups > canvas.groups) {
        m1_arena_free(&canvas.arena);
        canvas.groups = groups;
        canvas.fresh = M1_NEW(&canvas.arena, uint64_t, groups);
        canvas.last = M1_NEW(&canvas.arena, uint64_t, groups);
        canvas.rgba = M1_NEW(&canvas.arena, uint32_t, 8 * groups);
        make_palette();
    }
    uint64_t *fresh = canvas.fresh, *last = canvas.last;
    const uint8_t *pixels = (const uint8_t *)last;
    m1_phosphor_paint(screens.phosphors[screen], phosphor_time(m1_web.session->machine.time),
                      (uint8_t *)fresh, size);
    for (size_t group = 0; group < groups; group++) {
        if (fresh[group] | last[group]) {
            last[group] = fresh[group];
            fresh[group] = 0;
            for (size_t i = 8 * group; i < 8 * group + 8; i++) {
                canvas.rgba[i] = canvas.palette[pixels[i]];
            }
        }
    }
    return canvas.rgba;
}

void m1_web_begin_screens(void) {
    M1Arena *arena = &m1_web.cli.arena;
    screens = (Screens){.phosphors = {m1_phosphor_new(arena), m1_phosphor_new(arena)}};
    if (m1_web.settings.screens) {
        m1_web_set_screens(m1_web.settings.screens);
    }
}
