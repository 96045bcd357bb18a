// A short interval is a list of points, which is quick to fill, search and clear. When the list
// grows long it is folded into a count for each place and intensity.

#include "script/tally.h"

enum { MOST_RECENT = 1 << 20, CELLS = 1 << 23 };

static const struct {
    unsigned shift, mask;
    int least;
} fields[M1_AXES] = {{0, 01777, -512}, {10, 01777, -512}, {20, 7, -4}};

static uint32_t field_of(M1Axis axis, int value) {
    return (uint32_t)(value - fields[axis].least) << fields[axis].shift;
}

static void fold(M1Tally *tally) {
    if (!tally->cells) {
        tally->cells = M1_NEW(tally->arena, uint32_t, CELLS);
    }
    for (size_t i = 0; i < tally->recent.count; i++) {
        uint32_t *cell = &tally->cells[tally->recent.items[i]];
        *cell += *cell < UINT32_MAX;
    }
    tally->recent.count = 0;
    tally->has_older = true;
}

void m1_tally_add(M1Tally *tally, const M1Plot *points, size_t count) {
    if (tally->recent.count + count > MOST_RECENT) {
        fold(tally);
    }
    M1_RESERVE(tally->arena, &tally->recent, tally->recent.count + count);
    uint32_t *to = tally->recent.items + tally->recent.count;
    tally->recent.count += count;
    for (size_t i = 0; i < count; i++) {
        to[i] = field_of(M1_AXIS_X, points[i].x) | field_of(M1_AXIS_Y, points[i].y) |
                field_of(M1_AXIS_INTENSITY, points[i].intensity);
    }
}

void m1_tally_clear(M1Tally *tally) {
    if (tally->has_older) {
        memset(tally->cells, 0, CELLS * sizeof *tally->cells);
    }
    tally->recent.count = 0;
    tally->has_older = false;
}

static bool holds(const M1Region *region, uint32_t cell) {
    for (M1Axis axis = 0; axis < M1_AXES; axis++) {
        int value = (int)(cell >> fields[axis].shift & fields[axis].mask) + fields[axis].least;
        if (value < region->low[axis] || value > region->high[axis]) {
            return false;
        }
    }
    return true;
}

uint64_t m1_tally_count(const M1Tally *tally, const M1Region *region) {
    uint64_t count = 0;
    for (size_t i = 0; i < tally->recent.count; i++) {
        count += holds(region, tally->recent.items[i]);
    }
    for (uint32_t cell = 0; tally->has_older && cell < CELLS; cell++) {
        count += tally->cells[cell] && holds(region, cell) ? tally->cells[cell] : 0;
    }
    return count;
}
