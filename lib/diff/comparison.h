// What the files of the diff share: the two builds, and where each address of the old one has gone.
// words.c judges a pair of words by this, and motion.c works it out from the pairs.

#ifndef M1_DIFF_COMPARISON_H
#define M1_DIFF_COMPARISON_H

#include "diff/diff.h"
#include "dis/flow.h"

// An old address, and a new one that may stand for it.
typedef struct {
    uint32_t at[M1_SIDES];
} M1Move;

// What has been found out about one address of a build.
typedef struct {
    int partner;         // the same word on the other side, or M1_NOWHERE
    int storage;         // the same for an address that is not loaded
    int vote;            // where most of the references to it lead on the other side
    int lead;            // of that vote over the others; 0 if there is no majority
    bool in_block : 1;   // it has moved past other words
    bool is_named : 1;   // by a name that the other side has too
    bool by_value : 1;   // it is a constant, which is compared where it is used
    bool is_code : 1;    // on a tape: it seems to be an instruction
    bool is_number : 1;  // on a tape: an instruction masks or multiplies by it
    bool is_cell : 1;    // storage that is surely used, and so no mere number
    bool is_counted : 1; // among the words that only moved
    // It is the operand of a word that has no partner, and of one that has.
    bool has_lone_user : 1, has_paired_user : 1;
} M1Address;

typedef struct {
    const M1Program *program;
    const M1Image *image;
    const M1Flow *flow;   // NULL if the assembler has told of every word
    M1Address *addresses; // up to the comparison's `end`
} M1Build;

typedef struct {
    M1Arena *arena;
    M1Build builds[M1_SIDES];
    uint32_t end; // of the larger image
    M1Effects effects;
    M1Map named_moves;       // the set of moves that a tag or variable of the same name makes
    M1_VECTOR(M1Move) names; // the same as a list
} M1Comparison;

typedef enum {
    M1_WORDS_SAME,      // the new word is what the old one would be in the new layout
    M1_WORDS_ELSEWHERE, // they would be the same, but their addresses do not correspond
    M1_WORDS_UNLIKE,
} M1Likeness;

static inline M1Address *m1_comparison_at(const M1Comparison *comparison, int side, M1Move move) {
    return &comparison->builds[side].addresses[move.at[side]];
}

static inline bool m1_comparison_loads(const M1Comparison *comparison, int side, M1Move move) {
    return m1_image_loads(comparison->builds[side].image, move.at[side]);
}

static inline M1Word m1_comparison_word(const M1Comparison *comparison, int side, M1Move move) {
    return m1_image_word(comparison->builds[side].image, move.at[side]);
}

// words.c. In each of these, `pair` is the addresses of an old word and a new one.

M1Likeness m1_words_compare(const M1Comparison *comparison, M1Move pair);

// Returns whether the words are jumps that do not land on the same instruction.
bool m1_words_go_astray(const M1Comparison *comparison, M1Move pair);

// Gives the move that would make the words the same, or returns false if there is none.
bool m1_words_imply(const M1Comparison *comparison, M1Move pair, M1Move *move);

// Returns the flags of the old word as a memory instruction, or 0 if it is data.
unsigned m1_words_effects(const M1Comparison *comparison, M1Move pair);

// motion.c

// Takes in the names that both builds have, and their constants.
void m1_motion_begin(M1Comparison *comparison);

// Works out all the rest of each M1Address from the partners.
void m1_motion_learn(M1Comparison *comparison);

// Returns whether the new address stands for the old one.
bool m1_motion_has(const M1Comparison *comparison, M1Move move);

// Lists the old addresses of the variables that are in another order.
void m1_motion_list_reordered(const M1Comparison *comparison, M1Diff *diff);

#endif
