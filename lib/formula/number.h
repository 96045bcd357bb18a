// Whole numbers that are wide enough for the product of seven words, so that `a * b / c` is exact.
// C has no such type on a 32-bit host, so a number is a sign and two halves of 64 bits.

#ifndef M1_FORMULA_NUMBER_H
#define M1_FORMULA_NUMBER_H

#include "base/buffer.h"
#include "pdp1/word.h"

// The size of a number is below 2 to this power.
#define M1_NUMBER_BITS 127

// Only a number that comes straight from a word can be a negative zero. It equals zero, but keeps
// its ones for the operators that work on bits.
typedef struct {
    uint64_t high, low;
    bool is_negative;
} M1Number;

M1Number m1_number_from_int(int64_t value);

// Reads a word as a signed ones' complement number.
M1Number m1_number_from_word(M1Word word);

// Returns whether a number fits a word, with or without a sign: from -377777 to 777777.
bool m1_number_to_word(M1Number number, M1Word *word);

// Returns whether a number's size is at most `most`, which is below 2 to the 63.
bool m1_number_to_int(M1Number number, uint64_t most, int64_t *value);

static inline bool m1_number_is_zero(M1Number number) {
    return !(number.high | number.low);
}

// Returns -1, 0 or 1 as `a` is less than, equal to or more than `b`.
int m1_number_compare(M1Number a, M1Number b);

M1Number m1_number_negate(M1Number number);

// These two return false if the result is too large.
bool m1_number_add(M1Number a, M1Number b, M1Number *sum);
bool m1_number_multiply(M1Number a, M1Number b, M1Number *product);

// Returns the quotient, cut toward zero. The remainder has the sign of `a`, and `b` is not zero.
M1Number m1_number_divide(M1Number a, M1Number b, M1Number *remainder);

// Returns the square root of a number's size, rounded down.
M1Number m1_number_root(M1Number number);

// Appends a number in octal, and in decimal too if that reads differently: "-12 (-10.)".
void m1_number_show(M1Buffer *out, M1Number number);

#endif
