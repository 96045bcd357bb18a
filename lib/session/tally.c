// Each place and intensity is a cell with a count. Most screens are mostly dark, so the counts are
// kept in rows that are made when first hit, and a list names the cells that are in use. Counting
// and clearing go through that list alone.

#include "session/tally.h"

enum { ROW_CELLS = 1024 };

static const struct {
    unsigned shift, mask;
    int least;
} fields[M1_AXES] = {{0, 01777, -512}, {10, 01777, -512}, {20, 7, -4}};

static uint32_t field_of(M1Axis axis, int value) {
    return (uint32_t)(value - fields[axis].least) << fields[axis].shift;
}

static uint32_t *count_of(const M1Tally *tally, uint32_t cell) {
    return &tally->rows[cell / ROW_CELLS][cell % ROW_CELLS];
}

void m1_tally_add(M1Tally *tally, const M1Plot *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = field_of(M1_AXIS_X, points[i].x) | field_of(M1_AXIS_Y, points[i].y) |
                        field_of(M1_AXIS_INTENSITY, points[i].intensity);
        if (!tally->rows[cell / ROW_CELLS]) {
            tally->rows[cell / ROW_CELLS] = M1_NEW(tally->arena, uint32_t, ROW_CELLS);
        }
        uint32_t *hits = count_of(tally, cell);
        if (!*hits) {
            M1_PUSH(tally->arena, &tally->used) = cell;
        }
        *hits += *hits < UINT32_MAX;
    }
}

void m1_tally_clear(M1Tally *tally) {
    while (tally->used.count) {
        *count_of(tally, tally->used.items[--tally->used.count]) = 0;
    }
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
    for (size_t i = 0; i < tally->used.count; i++) {
        uint32_t cell = tally->used.items[i];
        count += holds(region, cell) ? *count_of(tally, cell) : 0;
    }
    return count;
}
