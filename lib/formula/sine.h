// A sine that uses only whole numbers, so that a table of them is the same on every host.

#ifndef M1_FORMULA_SINE_H
#define M1_FORMULA_SINE_H

#include <stdint.h>

// Returns scale * sin(2 pi * angle / turn) to the nearest whole number; a half goes away from zero.
// `turn` is a multiple of 4 other than 0. The size of each argument is below 2 to the 35.
int64_t m1_sine(int64_t angle, int64_t turn, int64_t scale);

#endif
