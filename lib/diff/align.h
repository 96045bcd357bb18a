// Lining up two sequences of words, so that as many as can be have a partner that is like them.

#ifndef M1_DIFF_ALIGN_H
#define M1_DIFF_ALIGN_H

#include "base/arena.h"
#include "base/map.h"
#include "pdp1/instructions.h"

enum { M1_BEFORE, M1_AFTER, M1_SIDES };
enum { M1_NOWHERE = -1 };

// Stands in a sequence for the addresses between two runs of words.
#define M1_ALIGN_GAP 01000000U

// What is left of a word without the bits that may be an address. Any word may be data that holds
// one, but for those that would be instructions with no address.
static inline M1Word m1_align_shape(M1Word word) {
    M1Word top = word & ~M1_ADDRESS_MASK;
    bool has_address = top < M1_OP_SKP || (top & ~M1_INDIRECT) == M1_OP_LAW || top == 0770000;
    return has_address ? top : word;
}

// Whether two words are both, say, `scr .`, which is how programmers mark a word that is to be
// filled in. The sum with the location may carry into the opcode.
static inline bool m1_align_is_placeholder(M1Word old_word, uint32_t from, M1Word new_word,
                                           uint32_t to) {
    M1Word bare = old_word - from;
    return bare == new_word - to && bare >= M1_OP_SKP && bare < M1_WORD_MASK && !(bare & 0777);
}

typedef struct {
    M1Word *words;
    uint16_t *addresses;
    int16_t *partners; // places in the other sequence, or M1_NOWHERE
    int count;
} M1Sequence;

typedef struct {
    M1Arena *arena;
    M1Sequence sides[M1_SIDES];
    // Whether two words that differ, but not in shape, are alike. If it is NULL, they all are.
    bool (*are_alike)(const void *context, M1Word old_word, M1Word new_word);
    // Where equal words leave a choice of partners, the sum of these decides. It may be NULL.
    int (*merit)(const void *context, uint32_t old_address, uint32_t new_address);
    const void *context;
    int16_t *trail; // for the search
} M1Alignment;

static inline bool m1_align_alike(const M1Alignment *alignment, int old_at, int new_at) {
    M1Word old_word = alignment->sides[M1_BEFORE].words[old_at];
    M1Word new_word = alignment->sides[M1_AFTER].words[new_at];
    if (old_word - new_word + M1_ADDRESS_MASK > 2 * M1_ADDRESS_MASK) {
        return false; // they differ by more than any address, as most pairs in a search do
    }
    return old_word == new_word ||
           m1_align_is_placeholder(old_word, alignment->sides[M1_BEFORE].addresses[old_at],
                                   new_word, alignment->sides[M1_AFTER].addresses[new_at]) ||
           (m1_align_shape(old_word) == m1_align_shape(new_word) &&
            (!alignment->are_alike ||
             alignment->are_alike(alignment->context, old_word, new_word)));
}

static inline void m1_align_pair(M1Alignment *alignment, int old_at, int new_at) {
    alignment->sides[M1_BEFORE].partners[old_at] = (int16_t)new_at;
    alignment->sides[M1_AFTER].partners[new_at] = (int16_t)old_at;
}

// A key for `length` words of a sequence, or for their shapes.
static inline uint64_t m1_align_key(const M1Word *words, int length, bool by_shape) {
    uint64_t key = 0;
    for (int i = 0; i < length; i++) {
        key = m1_map_extend(key, by_shape ? m1_align_shape(words[i]) : words[i]);
    }
    return key;
}

// Fills in the partners, which come in the same order on both sides.
void m1_align(M1Alignment *alignment);

// Moves the runs that have no partners, where equal words allow it, to where they read best.
void m1_align_settle(M1Alignment *alignment);

#endif
