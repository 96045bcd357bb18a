// Inside the simulator: the arithmetic unit, as functions of words alone. Nearly every instruction
// needs the AC that the last one left, so each function keeps the path from the old AC to the new
// one as short as it can, and has no branch that the host would often mispredict.

#ifndef M1_SIM_ARITHMETIC_H
#define M1_SIM_ARITHMETIC_H

#include "base/arena.h"
#include "pdp1/word.h"

#define M1_OUT_OF_LINE static __attribute__((noinline, unused))

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(undefined_behavior_sanitizer)
#define M1_IS_SANITIZED
#endif
#endif

// The processor's registers stay in the host's only if all that touches them is inlined. In a build
// that is not for speed, that would only take minutes to compile.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(M1_IS_SANITIZED)
#define M1_INLINE static inline __attribute__((always_inline))
#else
#define M1_INLINE M1_OUT_OF_LINE
#endif

#define RARELY M1_RARELY
#define USUALLY(condition) __builtin_expect(!!(condition), 1)

// Keeps an `if` a branch, which the host predicts. If the compiler made it into arithmetic, all
// that follows would wait for the condition.
#define KEEP_BRANCH() __asm__ volatile("")

// Makes the compiler put a variable's value in a register here, and forget how it came about. So it
// cannot work the value out again at each use, nor rearrange the steps that lead to it.
#define SETTLE(variable) __asm__("" : "+r"(variable))

M1_INLINE M1Word settled(M1Word word) {
    SETTLE(word);
    return word;
}

#define M1_SHIFT_RIGHT 010000U
#define M1_SHIFT_KEEPS_SIGN 04000U

// AC and IO, which some instructions treat as one number of 36 bits.
typedef struct {
    M1Word ac, io;
} M1Pair;

// Returns +0 for -0, and any other word as it is.
M1_INLINE M1Word m1_word_clean(M1Word word) {
    return word == M1_MINUS_ZERO ? 0 : word;
}

M1_INLINE M1Word m1_word_magnitude(M1Word word) {
    return m1_word_is_negative(word) ? m1_word_negate(word) : word;
}

// The sum as `add` gives it, which is -0 only for -0 and -0. Ones' complement is arithmetic modulo
// 777777.
M1_INLINE M1Word m1_add(M1Word a, M1Word b) {
    M1Word wrapped = settled(a + settled(b - M1_MINUS_ZERO));
    return settled(a >= settled(M1_MINUS_ZERO - b) ? wrapped : a + b);
}

// The difference as `sub` gives it, which is -0 only for -0 less +0.
M1_INLINE M1Word m1_subtract(M1Word a, M1Word b) {
    M1Word wrapped = settled(a + settled(M1_MINUS_ZERO - b));
    return settled(a < b ? wrapped : a - b);
}

// Returns a word that is all copies of a word's sign.
M1_INLINE M1Word m1_signs(M1Word word) {
    return (M1Word)((int32_t)(word << 14) >> 31) & M1_WORD_MASK;
}

// Moves a word by up to nine places. The bits that come in are the nearer end of `next`.
M1_INLINE M1Word m1_shift_left(M1Word word, M1Word next, unsigned count) {
    return (word << count | next >> (18 - count)) & M1_WORD_MASK;
}

M1_INLINE M1Word m1_shift_right(M1Word word, M1Word next, unsigned count) {
    return (word | next << 18) >> count & M1_WORD_MASK;
}

// Moves the word, or the high one of a pair, as a shift instruction says. `next` is the pair's
// other word, or else the same one. An arithmetic shift keeps the sign, and feeds it in to the left
// too.
M1_INLINE M1Word m1_shift_high(M1Word word, M1Word next, bool is_pair, M1Word order,
                               unsigned count) {
    bool is_arithmetic = order & M1_SHIFT_KEEPS_SIGN;
    if (order & M1_SHIFT_RIGHT) {
        return is_arithmetic ? (M1Word)((int32_t)(word << 14) >> (14 + count)) & M1_WORD_MASK
                             : m1_shift_right(word, next, count);
    }
    M1Word moved = m1_shift_left(word, is_arithmetic && !is_pair ? m1_signs(word) : next, count);
    return is_arithmetic ? (moved & ~M1_SIGN) | (word & M1_SIGN) : moved;
}

// Moves IO as the low word of a pair.
M1_INLINE M1Word m1_shift_low(M1Word io, M1Word ac, M1Word order, unsigned count) {
    return order & M1_SHIFT_RIGHT
               ? m1_shift_right(io, ac, count)
               : m1_shift_left(io, order & M1_SHIFT_KEEPS_SIGN ? m1_signs(ac) : ac, count);
}

// A routine multiplies magnitudes, so the sum hardly ever carries. The bit that moves into IO is
// made ready for both cases, since the next step waits for IO.
M1_INLINE M1Pair m1_multiply_step(M1Word ac, M1Word io, M1Word operand) {
    M1Word added = ac + operand;
    if (RARELY(added > M1_WORD_MASK)) {
        KEEP_BRANCH();
        added -= M1_MINUS_ZERO;
    }
    M1Word bit_if_added = settled((added & 1) << 17);
    M1Word bit_if_not = settled((ac & 1) << 17);
    return (M1Pair){settled(io & 1 ? added : ac) >> 1,
                    io >> 1 | settled(io & 1 ? bit_if_added : bit_if_not)};
}

M1_INLINE M1Pair m1_divide_step(M1Word ac, M1Word io, M1Word operand) {
    bool was_negative = m1_word_is_negative(ac);
    M1Word sum = ((ac << 1 | io >> 17) & M1_WORD_MASK) +
                 (was_negative ? operand + 1 : m1_word_negate(operand));
    return (M1Pair){m1_word_clean((sum + (sum >> 18)) & M1_WORD_MASK),
                    (io << 1 | !was_negative) & M1_WORD_MASK};
}

M1_INLINE M1Pair m1_multiply(M1Word ac, M1Word operand) {
    uint64_t product = (uint64_t)m1_word_magnitude(ac) * m1_word_magnitude(operand) * 2;
    product = product && m1_word_is_negative(ac ^ operand) ? ~product : product;
    return (M1Pair){(M1Word)(product >> 18) & M1_WORD_MASK, (M1Word)product & M1_WORD_MASK};
}

M1_INLINE bool m1_can_divide(M1Word ac, M1Word operand) {
    return m1_word_magnitude(ac) < m1_word_magnitude(operand);
}

// Returns the quotient and the remainder, which has the dividend's sign.
M1_INLINE M1Pair m1_divide(M1Word ac, M1Word io, M1Word operand) {
    M1Word low = m1_word_is_negative(ac) ? m1_word_negate(io) : io;
    uint64_t dividend = ((uint64_t)m1_word_magnitude(ac) << 18 | low) >> 1;
    int32_t quotient = (int32_t)(dividend / m1_word_magnitude(operand));
    int32_t remainder = (int32_t)(dividend % m1_word_magnitude(operand));
    return (M1Pair){m1_word_from_int(m1_word_is_negative(ac ^ operand) ? -quotient : quotient),
                    m1_word_from_int(m1_word_is_negative(ac) ? -remainder : remainder)};
}

#endif
