// There are two kinds of operator. Arithmetic and comparisons work on signed numbers, so 777776 is
// -1 and a zero result is plus zero. The others work on the 18 bits of a word, so `-1 & 7` is 6.

#include "formula/operators.h"

enum { WORD_BITS = 18 };

static const char division_by_zero[] = "division by zero";
static const char too_large[] = "this is too large to calculate with; the limit is 127 bits";

static const char *calculate_bits(M1Calculation calculation, const M1Number *arguments,
                                  M1Number *result) {
    M1Word a = 0;
    M1Word b = 0;
    bool shifts = calculation == M1_DO_SHIFT_LEFT || calculation == M1_DO_SHIFT_RIGHT;
    if (!m1_number_to_word(arguments[0], &a) || !m1_number_to_word(arguments[1], &b)) {
        return "this operator works on the 18 bits of a word, but an operand does not fit in one";
    }
    if (shifts && m1_number_compare(arguments[1], (M1Number){0}) < 0) {
        return "the count of this shift is negative";
    }
    unsigned places = arguments[1].low < WORD_BITS ? (unsigned)arguments[1].low : WORD_BITS;
    M1Word word = calculation == M1_DO_AND          ? a & b
                  : calculation == M1_DO_XOR        ? a ^ b
                  : calculation == M1_DO_OR         ? a | b
                  : calculation == M1_DO_COMPLEMENT ? ~a
                  : calculation == M1_DO_SHIFT_LEFT ? a << places
                                                    : a >> places;
    *result = m1_number_from_word(word & M1_WORD_MASK);
    return NULL;
}

static bool holds(M1Calculation comparison, int order) {
    switch (comparison) {
    case M1_DO_LESS:
        return order < 0;
    case M1_DO_AT_MOST:
        return order <= 0;
    case M1_DO_MORE:
        return order > 0;
    case M1_DO_AT_LEAST:
        return order >= 0;
    case M1_DO_EQUAL:
        return order == 0;
    default:
        return order != 0;
    }
}

// The arguments are the angle, the angle of a whole turn, and the scale.
static const char *calculate_sine(bool is_cosine, const M1Number *arguments, M1Number *result) {
    int64_t angle = 0;
    int64_t turn = 0;
    int64_t scale = 0;
    M1Number rest;
    if (m1_number_is_zero(arguments[1])) {
        return "a whole turn cannot be zero steps";
    }
    if (!m1_number_to_int(arguments[1], INT32_MAX, &turn) ||
        !m1_number_to_int(arguments[2], INT32_MAX, &scale)) {
        return "the turn and the scale of a sine must fit in 31 bits";
    }
    m1_number_divide(arguments[0], arguments[1], &rest);
    m1_number_to_int(rest, INT32_MAX, &angle);
    // A cosine is the sine of an angle that is a quarter of a turn further on.
    *result = m1_number_from_int(m1_sine(4 * angle + (is_cosine ? turn : 0), 4 * turn, scale));
    return NULL;
}

// Returns a number that is never a negative zero.
static M1Number plain(M1Number number) {
    return m1_number_is_zero(number) ? (M1Number){0} : number;
}

const char *m1_calculate(M1Calculation calculation, const M1Number arguments[M1_MOST_OPERANDS],
                         M1Number *result) {
    M1Number a = plain(arguments[0]);
    M1Number b = plain(arguments[1]);
    if (m1_calculation_works_on_bits(calculation)) {
        return calculate_bits(calculation, arguments, result);
    }
    switch (calculation) {
    case M1_DO_ADD:
        return m1_number_add(a, b, result) ? NULL : too_large;
    case M1_DO_SUBTRACT:
        return m1_number_add(a, m1_number_negate(b), result) ? NULL : too_large;
    case M1_DO_MULTIPLY:
        return m1_number_multiply(a, b, result) ? NULL : too_large;
    case M1_DO_DIVIDE:
    case M1_DO_MOD: {
        if (m1_number_is_zero(b)) {
            return division_by_zero;
        }
        M1Number remainder;
        M1Number quotient = m1_number_divide(a, b, &remainder);
        *result = calculation == M1_DO_MOD ? remainder : quotient;
        return NULL;
    }
    case M1_DO_NEGATE:
        *result = m1_number_negate(a);
        return NULL;
    case M1_DO_NOT:
        *result = m1_number_from_int(m1_number_is_zero(a));
        return NULL;
    case M1_DO_BOTH:
        *result = m1_number_from_int(!m1_number_is_zero(a) && !m1_number_is_zero(b));
        return NULL;
    case M1_DO_EITHER:
        *result = m1_number_from_int(!m1_number_is_zero(a) || !m1_number_is_zero(b));
        return NULL;
    case M1_DO_ABS:
        *result = a.is_negative ? m1_number_negate(a) : a;
        return NULL;
    case M1_DO_MIN:
        *result = m1_number_compare(a, b) < 0 ? a : b;
        return NULL;
    case M1_DO_MAX:
        *result = m1_number_compare(a, b) > 0 ? a : b;
        return NULL;
    case M1_DO_SQRT:
        *result = m1_number_root(a);
        return a.is_negative ? "a negative number has no square root" : NULL;
    case M1_DO_SIN:
    case M1_DO_COS:
        return calculate_sine(calculation == M1_DO_COS, arguments, result);
    default:
        *result = m1_number_from_int(holds(calculation, m1_number_compare(a, b)));
        return NULL;
    }
}
