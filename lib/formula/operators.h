// What each operator and function of a formula does to numbers. Scripts calculate with these too.

#ifndef M1_FORMULA_OPERATORS_H
#define M1_FORMULA_OPERATORS_H

#include "formula/number.h"

typedef enum {
    M1_DO_ADD,
    M1_DO_SUBTRACT,
    M1_DO_MULTIPLY,
    M1_DO_DIVIDE,
    M1_DO_NEGATE,
    M1_DO_NOT,
    M1_DO_BOTH,   // &&
    M1_DO_EITHER, // ||

    // These compare.
    M1_DO_LESS,
    M1_DO_AT_MOST,
    M1_DO_MORE,
    M1_DO_AT_LEAST,
    M1_DO_EQUAL,
    M1_DO_UNEQUAL,

    // These work on the 18 bits of a word.
    M1_DO_AND,
    M1_DO_XOR,
    M1_DO_OR,
    M1_DO_COMPLEMENT,
    M1_DO_SHIFT_LEFT,
    M1_DO_SHIFT_RIGHT,

    // These are written as functions.
    M1_DO_MOD,
    M1_DO_ABS,
    M1_DO_MIN,
    M1_DO_MAX,
    M1_DO_SQRT,
    M1_DO_SIN,
    M1_DO_COS,
} M1Calculation;

enum { M1_MOST_OPERANDS = 3 };

// Sets the result and returns NULL, or returns the message for a fault. Arguments that the
// calculation does not take must be zero.
const char *m1_calculate(M1Calculation calculation, const M1Number arguments[M1_MOST_OPERANDS],
                         M1Number *result);

// Returns scale * sin(2 pi * angle / turn) to the nearest whole number; a half goes away from zero.
// `turn` is a multiple of 4 other than 0. The size of each argument is below 2 to the 35.
int64_t m1_sine(int64_t angle, int64_t turn, int64_t scale);

static inline bool m1_calculation_compares(M1Calculation calculation) {
    return calculation >= M1_DO_LESS && calculation <= M1_DO_UNEQUAL;
}

static inline bool m1_calculation_works_on_bits(M1Calculation calculation) {
    return calculation >= M1_DO_AND && calculation <= M1_DO_SHIFT_RIGHT;
}

#endif
