// Where each address of an old program has gone in a new one, and from that, whether a word differs
// only because the address in it has moved.

#ifndef M1_DIFF_MOTION_H
#define M1_DIFF_MOTION_H

#include "diff/align.h"
#include "dis/flow.h"
#include "link/program.h"

// How a word came by its partner.
typedef enum {
    M1_BOND_NONE,
    M1_BOND_ALIKE,
    M1_BOND_PLACE, // they are unlike, but stand in the same place
    M1_BOND_BLOCK, // they are in a block that has moved past other words
} M1Bond;

// What the words that hold one old address now hold.
typedef struct {
    int16_t target; // of most of those that differ
    uint8_t lead;   // over the others
    bool stays : 1; // an instruction holds it still
    bool is_mixed : 1;
    bool by_instruction : 1; // and not only by `law` or by data, where it may be a mere number
} M1Votes;

typedef struct {
    M1Arena *arena;
    const M1Program *programs[M1_SIDES];
    const M1Image *images[M1_SIDES];
    M1Flow flow;                               // of the old program
    int16_t partners[M1_SIDES][M1_CORE_WORDS]; // by address
    uint8_t bonds[M1_SIDES][M1_CORE_WORDS];    // an M1Bond
    uint8_t is_constant[M1_SIDES][M1_CORE_WORDS];
    bool knows_constants; // from a source, on one side at least
    // By old address. For a word, where a tag before any words inserted above it would be; for an
    // address that is not loaded, where it has gone.
    int16_t places[M1_CORE_WORDS];
    M1Votes votes[M1_CORE_WORDS];
    M1_VECTOR(uint16_t) reordered; // the old addresses of variables that are in another order
} M1Motion;

// The address that a word may hold. A small negative number may be one's complement.
static inline uint32_t m1_motion_operand(M1Word word) {
    return (word >= 0770000 ? ~word : word) & M1_ADDRESS_MASK;
}

// `motion` must be zeroed.
void m1_motion_init(M1Motion *motion, M1Arena *arena, const M1Program *before,
                    const M1Program *after);

// Pairs the words afresh, by their shapes at first, and later by what has been learnt. Returns
// whether any has another partner than it had.
bool m1_motion_pair(M1Motion *motion, M1Alignment *alignment);

// Works out the votes and places from the partners.
void m1_motion_learn(M1Motion *motion);

// The same for the addresses that the old program does not load: its variables and tables.
void m1_motion_place_storage(M1Motion *motion);

// Whether a word is a memory instruction, in the company of other instructions.
bool m1_motion_is_instruction(const M1Motion *motion, int side, uint32_t address);

// Whether an old word is that, and the flow of control reaches it too. Data that looks like an
// instruction may seem to hold any address by chance.
bool m1_motion_is_executed(const M1Motion *motion, uint32_t address);

// Whether the words at an old and a new address are equal, but for an address that has moved.
bool m1_motion_is_same_constant(const M1Motion *motion, uint32_t from, uint32_t to);

// Whether the addresses in two words mean the same place, or constants of the same meaning.
bool m1_motion_follows(const M1Motion *motion, M1Word old_word, M1Word new_word);

#endif
