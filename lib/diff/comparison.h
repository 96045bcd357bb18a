// What the files of the diff share. A comparison has three tables for each build, and each table is
// made by one file, from the tables above it:
//
//     facts      facts.c      what the build tells of each address by itself
//     partners   partners.c   which word of the other build each word is
//     findings   motion.c     what the partners show: where storage has gone, and what is constant
//
// words.c only reads them, and says whether two words are the same but for movement.

#ifndef M1_DIFF_COMPARISON_H
#define M1_DIFF_COMPARISON_H

#include "diff/diff.h"
#include "dis/flow.h"

// An old address, and a new one that may stand for it.
typedef struct {
    uint32_t at[M1_SIDES];
} M1Move;

typedef struct {
    M1Word word;
    M1PlaceSum place, constant_place; // As in the word's event.
    uint16_t address;
    uint8_t effects; // M1_READS and the like, if the word is an instruction with an operand.
    bool is_loaded : 1;
    bool is_known : 1; // A source made the word. If not, it has no place and the rest is guessed.
    bool is_instruction : 1;
    bool is_constant : 1; // A source has put it in a pool.
    bool is_number : 1;   // A tape masks or multiplies by it.
    bool is_named : 1;    // It has a name that the other build has too.
} M1Facts;

typedef struct {
    uint16_t storage; // For an old address that is not loaded, the new one that stands for it.
    uint16_t lead;    // Of `vote` over the other votes; 0 if there is no majority.
    uint16_t vote;    // Where most of the references to this address lead in the other build.
    bool is_followed; // `storage` comes from a name or a vote, and not only from the neighbours.
    bool is_constant : 1; // It is compared where it is used, and not where it lies.
    bool has_lone_user : 1, has_paired_user : 1; // It is an operand without and with a partner.
} M1Findings;

// Each table has an item for every address below the comparison's `end`.
typedef struct {
    const M1Image *image;
    const M1Flow *flow; // NULL if every word is known.
    M1Facts *facts;
    int *partners;  // M1_NOWHERE for a word that only this build has.
    bool *in_block; // The word and its partner have moved past others.
    M1Findings *findings;
} M1Build;

// A tag or variable that both builds have.
typedef struct {
    M1Move move;
    bool is_variable;
} M1SharedName;

typedef struct {
    M1Arena *arena;
    M1Build builds[M1_SIDES];
    uint32_t end; // Of the larger image.
    M1_VECTOR(M1SharedName) names;
    M1Map named_moves; // The set of their moves, by m1_move_key.
} M1Comparison;

static inline uint64_t m1_move_key(M1Move move) {
    return (uint64_t)move.at[M1_BEFORE] << 32 | move.at[M1_AFTER];
}

static inline M1Facts *m1_facts_at(const M1Comparison *comparison, int side, M1Move move) {
    return &comparison->builds[side].facts[move.at[side]];
}

static inline M1Findings *m1_findings_at(const M1Comparison *comparison, int side, M1Move move) {
    return &comparison->builds[side].findings[move.at[side]];
}

static inline bool m1_comparison_is_of_sources(const M1Comparison *comparison) {
    return !comparison->builds[M1_BEFORE].flow && !comparison->builds[M1_AFTER].flow;
}

// Makes the tables of a comparison whose `arena` and `end` are set, and fills in the facts.
void m1_facts_gather(M1Comparison *comparison, const M1DiffSide *sides);

// Fills in the partners, and leaves the findings that go with them.
void m1_partners_find(const M1Comparison *comparison);

// Works out the findings afresh from the partners.
void m1_motion_learn(const M1Comparison *comparison);

// Returns whether the new address stands for the old one.
bool m1_motion_has(const M1Comparison *comparison, M1Move move);

// Returns whether it does so because a name has gone from the one to the other.
bool m1_motion_has_by_name(const M1Comparison *comparison, M1Move move);

typedef enum {
    M1_WORDS_SAME,      // The new word is what the old one would be in the new layout.
    M1_WORDS_ELSEWHERE, // They would be the same, but the addresses in them do not correspond.
    M1_WORDS_UNLIKE,
} M1Likeness;

// In each of these, `pair` is the addresses of an old word and a new one.
M1Likeness m1_words_compare(const M1Comparison *comparison, M1Move pair);

// Returns whether the words are jumps that do not land on the same instruction.
bool m1_words_go_astray(const M1Comparison *comparison, M1Move pair);

// Gives the move that would make the words the same, or returns false if there is none.
bool m1_words_imply(const M1Comparison *comparison, M1Move pair, M1Move *move);

// Returns the word of which more is known.
static inline const M1Facts *m1_words_better_known(const M1Comparison *comparison, M1Move pair) {
    const M1Facts *before = m1_facts_at(comparison, M1_BEFORE, pair);
    const M1Facts *after = m1_facts_at(comparison, M1_AFTER, pair);
    return !before->is_known && after->is_known ? after : before;
}

#endif
