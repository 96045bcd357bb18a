// A PDP-1 word has 18 bits. An instruction has its opcode in the top five, then the indirect bit,
// and then an address of twelve.
//
// Numbers are in ones' complement: a negative number has every bit of the positive one turned over,
// so -1 is 777776. There are two zeros, 000000 and 777777.

#ifndef M1_PDP1_WORD_H
#define M1_PDP1_WORD_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t M1Word;

#define M1_WORD_MASK 0777777U
#define M1_MINUS_ZERO 0777777U
#define M1_SIGN 0400000U
#define M1_OPCODE_MASK 0760000U
#define M1_INDIRECT 0010000U
#define M1_ADDRESS_MASK 0007777U
#define M1_SHIFT_COUNT_MASK 0000777U

static inline M1Word m1_word_negate(M1Word word) {
    return word ^ M1_WORD_MASK;
}

// Adds with end-around carry. A number plus its negative gives minus zero.
static inline M1Word m1_word_add(M1Word a, M1Word b) {
    M1Word sum = a + b;
    return (sum + (sum >> 18)) & M1_WORD_MASK;
}

static inline bool m1_word_is_negative(M1Word word) {
    return (word & M1_SIGN) != 0;
}

// Both zeros give 0.
static inline int32_t m1_word_to_int(M1Word word) {
    return m1_word_is_negative(word) ? -(int32_t)m1_word_negate(word) : (int32_t)word;
}

static inline M1Word m1_word_from_int(int32_t value) {
    return (value < 0 ? ~(M1Word)-value : (M1Word)value) & M1_WORD_MASK;
}

// Returns how far a shift instruction moves: the number of ones in its low nine bits.
static inline unsigned m1_word_shift_count(M1Word word) {
    return (unsigned)__builtin_popcount(word & M1_SHIFT_COUNT_MASK);
}

#endif
