// Inside the simulator: shifts, multiplication and division, as functions of words alone.

#ifndef M1_SIM_ARITHMETIC_H
#define M1_SIM_ARITHMETIC_H

#include "pdp1/word.h"

// The processor's registers stay in the host's only if all that touches them is inlined. In a build
// that is not for speed, that would only take minutes to compile.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
#define M1_INLINE static inline __attribute__((always_inline))
#else
#define M1_INLINE static __attribute__((noinline, unused))
#endif

#define M1_PAIR_MASK UINT64_C(0777777777777)

// AC and IO as one number of 36 bits.
typedef uint64_t M1Pair;

M1_INLINE M1Pair m1_pair(M1Word ac, M1Word io) {
    return (M1Pair)ac << 18 | io;
}

M1_INLINE M1Word m1_word_clean(M1Word word) {
    return word == M1_MINUS_ZERO ? 0 : word;
}

M1_INLINE M1Word m1_word_magnitude(M1Word word) {
    return m1_word_is_negative(word) ? m1_word_negate(word) : word;
}

// Moves `width` bits as a shift instruction says. An arithmetic shift keeps the sign and feeds it
// in, to the left too.
M1_INLINE uint64_t m1_shift(uint64_t bits, unsigned width, M1Word instruction, unsigned count) {
    uint64_t mask = (UINT64_C(1) << width) - 1;
    uint64_t signs = 0 - (bits >> (width - 1));
    bool to_right = instruction & 010000;
    if (!(instruction & 04000)) {
        return (to_right ? bits >> count | bits << (width - count)
                         : bits << count | bits >> (width - count)) &
               mask;
    }
    return ((to_right ? ((bits ^ signs) & mask) >> count : (bits ^ signs) << count & mask >> 1) ^
            signs) &
           mask;
}

M1_INLINE M1Pair m1_multiply_step(M1Word ac, M1Word io, M1Word operand) {
    return m1_pair(m1_word_add(ac, operand & (0 - (io & 1))), io) >> 1;
}

M1_INLINE M1Pair m1_divide_step(M1Word ac, M1Word io, M1Word operand) {
    bool was_negative = m1_word_is_negative(ac);
    ac = (ac << 1 | io >> 17) & M1_WORD_MASK;
    io = (io << 1 | !was_negative) & M1_WORD_MASK;
    M1Word sum = ac + (was_negative ? operand + 1 : m1_word_negate(operand));
    return m1_pair(m1_word_clean((sum + (sum >> 18)) & M1_WORD_MASK), io);
}

M1_INLINE M1Pair m1_multiply(M1Word ac, M1Word operand) {
    M1Pair product = (M1Pair)m1_word_magnitude(ac) * m1_word_magnitude(operand) * 2;
    return product && m1_word_is_negative(ac ^ operand) ? product ^ M1_PAIR_MASK : product;
}

M1_INLINE bool m1_can_divide(M1Word ac, M1Word operand) {
    return m1_word_magnitude(ac) < m1_word_magnitude(operand);
}

// The quotient and the remainder, which has the dividend's sign.
M1_INLINE M1Pair m1_divide(M1Word ac, M1Word io, M1Word operand) {
    M1Pair dividend = (m1_pair(ac, io) ^ (m1_word_is_negative(ac) ? M1_PAIR_MASK : 0)) >> 1;
    int32_t quotient = (int32_t)(dividend / m1_word_magnitude(operand));
    int32_t remainder = (int32_t)(dividend % m1_word_magnitude(operand));
    return m1_pair(m1_word_from_int(m1_word_is_negative(ac ^ operand) ? -quotient : quotient),
                   m1_word_from_int(m1_word_is_negative(ac) ? -remainder : remainder));
}

#endif
