// The C library's sine differs in its last bits from one host to another, which could change a
// rounded word. This one folds the angle into the first quadrant, which is exact, and then sums
// Taylor's series in fixed point:
//
//     sin x = x (1 - x^2 / (2 * 3) (1 - x^2 / (4 * 5) (1 - ...)))

#include "formula/operators.h"

// A fraction has this many bits after the point, which leaves room for numbers below 4.
enum { FRACTION_BITS = 62 };

// The series ends with this power of x. At a right angle, the next term is below the last bit.
enum { LAST_POWER = 23 };

#define ONE (UINT64_C(1) << FRACTION_BITS)
#define HALF_PI UINT64_C(0x6487ed5110b4611a)

// This is more than the sum can be wrong by. With it, the sine of 30 degrees is not below a half.
#define ERROR_BOUND 16

// Returns the product of a fraction and a number, rounded down.
static uint64_t times(uint64_t fraction, uint64_t number) {
    M1Number product;
    m1_number_multiply((M1Number){.low = fraction}, (M1Number){.low = number}, &product);
    return product.high << (64 - FRACTION_BITS) | product.low >> FRACTION_BITS;
}

// Returns the sine of `part` / `quarter` of a right angle, as a fraction.
static uint64_t sine_in_quadrant(uint64_t part, uint64_t quarter) {
    M1Number arc;
    M1Number rest;
    m1_number_multiply((M1Number){.low = HALF_PI}, (M1Number){.low = part}, &arc);
    uint64_t x = m1_number_divide(arc, (M1Number){.low = quarter}, &rest).low;
    uint64_t square = times(x, x);
    uint64_t sum = ONE;
    for (uint64_t power = LAST_POWER; power > 1; power -= 2) {
        sum = ONE - times(square, sum) / (power * (power - 1));
    }
    return times(x, sum);
}

int64_t m1_sine(int64_t angle, int64_t turn, int64_t scale) {
    if (turn < 0) {
        angle = -angle;
        turn = -turn;
    }
    int64_t half = turn / 2;
    int64_t quarter = turn / 4;
    angle = (angle % turn + turn) % turn;
    bool is_negative = (angle >= half) != (scale < 0);
    angle %= half;
    uint64_t sine =
        sine_in_quadrant((uint64_t)(angle > quarter ? half - angle : angle), (uint64_t)quarter);
    uint64_t halves = times(sine + ERROR_BOUND, 2 * (uint64_t)(scale < 0 ? -scale : scale));
    int64_t size = (int64_t)((halves + 1) / 2);
    return is_negative ? -size : size;
}
