// The points of an interval, kept so that any rectangle can be counted afterward, in memory that
// has a bound however long the interval is.

#ifndef M1_SESSION_TALLY_H
#define M1_SESSION_TALLY_H

#include "sim/run.h"

// Start one as `M1Tally tally = {.arena = arena};`.
typedef struct {
    M1Arena *arena;
    uint32_t *rows[8 * 1024]; // For each intensity and y: NULL, or a count for each x.
    M1_VECTOR(uint32_t) used; // The cells whose count is not zero.
} M1Tally;

typedef enum { M1_AXIS_X, M1_AXIS_Y, M1_AXIS_INTENSITY, M1_AXES } M1Axis;

// Both ends belong to it.
typedef struct {
    int64_t low[M1_AXES], high[M1_AXES];
} M1Region;

void m1_tally_add(M1Tally *tally, const M1Plot *points, size_t count);
void m1_tally_clear(M1Tally *tally);
uint64_t m1_tally_count(const M1Tally *tally, const M1Region *region);

#endif
