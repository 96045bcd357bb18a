// Following addresses from the old program to the new. Each rule here makes a difference count as
// mere movement, so each is kept as narrow as it can be: in doubt, a word is reported as changed.

#include "diff/motion.h"

#include <stdlib.h>

enum { READ = 1, SPOILT = 2, CONVINCING_POOL = 5, NEAR = 4 };

static bool is_legal(const M1Motion *motion, const M1Image *image, uint32_t address) {
    return address < M1_CORE_WORDS && m1_image_loads(image, address) &&
           m1_effects_group(&motion->flow.effects, image->words[address]) != M1_GROUP_NONE;
}

bool m1_motion_is_instruction(const M1Motion *motion, int side, uint32_t address) {
    const M1Image *image = motion->images[side];
    return m1_effects_flags(&motion->flow.effects, image->words[address]) &&
           image->use[address] == M1_USE_WORD &&
           (is_legal(motion, image, address - 1) || is_legal(motion, image, address + 1));
}

// On a tape, a pool shows as a run of words that instructions only read. A short one is believed
// only before a gap, where the variables would be.
static void guess_constants(M1Motion *motion, int side) {
    const M1Image *image = motion->images[side];
    uint8_t *marks = motion->is_constant[side];
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        M1Word word = image->words[address];
        uint32_t operand = word & M1_ADDRESS_MASK;
        if (m1_motion_is_instruction(motion, side, address) && m1_image_loads(image, operand)) {
            bool spoils = m1_effects_flags(&motion->flow.effects, word) & (M1_WRITES | M1_JUMPS);
            marks[operand] |= spoils ? SPOILT : READ;
        }
    }
    for (uint32_t first = 0, end = 0; first < M1_CORE_WORDS; first = end + 1) {
        for (end = first; end < M1_CORE_WORDS && marks[end] == READ;) {
            end++;
        }
        bool is_last = end == M1_CORE_WORDS || !m1_image_loads(image, end);
        for (uint32_t address = first; address <= end && address < M1_CORE_WORDS; address++) {
            marks[address] = address < end && end - first >= (is_last ? 2 : CONVINCING_POOL);
        }
    }
}

void m1_motion_init(M1Motion *motion, M1Arena *arena, const M1Program *before,
                    const M1Program *after) {
    motion->arena = arena;
    motion->programs[M1_BEFORE] = before;
    motion->programs[M1_AFTER] = after;
    m1_flow_trace(&motion->flow, &before->image);
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Image *image = motion->images[side] = &motion->programs[side]->image;
        if (!memchr(image->use, M1_USE_CONSTANT, image->end)) {
            guess_constants(motion, side);
            continue;
        }
        motion->knows_constants = true;
        for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
            motion->is_constant[side][address] = image->use[address] == M1_USE_CONSTANT;
        }
    }
}

static void vote(M1Votes *votes, int target) {
    votes->is_mixed |= votes->lead && votes->target != target;
    if (!votes->lead) {
        votes->target = (int16_t)target;
    }
    if (votes->target != target) {
        votes->lead--;
    } else if (votes->lead < UINT8_MAX) {
        votes->lead++;
    }
}

bool m1_motion_is_executed(const M1Motion *motion, uint32_t address) {
    return (motion->flow.marks[address] & M1_FLOW_CODE) &&
           m1_motion_is_instruction(motion, M1_BEFORE, address);
}

static void count_votes(M1Motion *motion) {
    memset(motion->votes, 0, sizeof motion->votes);
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        if (!motion->bonds[M1_BEFORE][address]) {
            continue;
        }
        M1Word old_word = motion->images[M1_BEFORE]->words[address];
        M1Word new_word = motion->images[M1_AFTER]->words[motion->partners[M1_BEFORE][address]];
        M1Votes *votes = &motion->votes[m1_motion_operand(old_word)];
        if (old_word == new_word) {
            votes->stays |= m1_motion_is_executed(motion, address);
        } else if (m1_align_shape(old_word) == m1_align_shape(new_word)) {
            vote(votes, (int)m1_motion_operand(new_word));
            votes->by_instruction |= m1_effects_flags(&motion->flow.effects, old_word) != 0;
        }
    }
}

static bool is_unpaired(const M1Motion *motion, int side, int address) {
    return address >= 0 && address < (int)M1_CORE_WORDS &&
           m1_image_loads(motion->images[side], (uint32_t)address) && !motion->bonds[side][address];
}

// Where the new words begin that stand for a run of old ones.
static int start_of_run(const M1Motion *motion, int address) {
    while (is_unpaired(motion, M1_BEFORE, address)) {
        address++;
    }
    if (address == (int)M1_CORE_WORDS || !motion->bonds[M1_BEFORE][address]) {
        return M1_NOWHERE;
    }
    int place = motion->partners[M1_BEFORE][address];
    while (is_unpaired(motion, M1_AFTER, place - 1)) {
        place--;
    }
    return place;
}

void m1_motion_learn(M1Motion *motion) {
    const M1Image *image = motion->images[M1_BEFORE];
    count_votes(motion);
    int place = M1_NOWHERE;
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        if (!m1_image_loads(image, address)) {
            continue;
        }
        if (!address || !m1_image_loads(image, address - 1)) {
            place = start_of_run(motion, (int)address);
        }
        motion->places[address] = (int16_t)place;
        if (motion->bonds[M1_BEFORE][address]) {
            place = motion->partners[M1_BEFORE][address] + 1;
        }
    }
    m1_motion_place_storage(motion);
}

// At an insertion or a deletion, a tag may have stayed where it was or gone with its word.
static bool follows_at_edit(const M1Motion *motion, bool jumps, uint32_t from, uint32_t to) {
    const M1Votes *votes = &motion->votes[from];
    if (jumps && (votes->is_mixed || (votes->stays && from != to))) {
        return false;
    }
    int distance = abs(motion->places[from] - (int)to);
    M1Bond old_bond = motion->bonds[M1_BEFORE][from];
    M1Bond new_bond = motion->bonds[M1_AFTER][to];
    if (old_bond == M1_BOND_PLACE ? is_unpaired(motion, M1_AFTER, (int)to)
                                  : !old_bond && new_bond == M1_BOND_PLACE) {
        return distance <= NEAR;
    }
    // The last is an address such as tab-1.
    return distance == 0 || (!jumps && from < M1_ADDRESS_MASK &&
                             motion->partners[M1_BEFORE][from + 1] == (int)to + 1);
}

static bool follows_address(const M1Motion *motion, M1Word old_word, M1Word new_word) {
    uint32_t from = m1_motion_operand(old_word);
    uint32_t to = m1_motion_operand(new_word);
    if (!m1_image_loads(motion->images[M1_BEFORE], from)) {
        return motion->places[from] == (int)to;
    }
    unsigned flags = m1_effects_flags(&motion->flow.effects, old_word);
    return motion->partners[M1_BEFORE][from] == (int)to ||
           (!((flags & M1_READS) && motion->is_constant[M1_BEFORE][from]) &&
            follows_at_edit(motion, flags & M1_JUMPS, from, to));
}

static bool has_equal_partner(const M1Motion *motion, int side, uint32_t address) {
    return motion->bonds[side][address] &&
           motion->images[1 - side]->words[motion->partners[side][address]] ==
               motion->images[side]->words[address];
}

bool m1_motion_is_same_constant(const M1Motion *motion, uint32_t from, uint32_t to) {
    M1Word old_value = motion->images[M1_BEFORE]->words[from];
    M1Word new_value = motion->images[M1_AFTER]->words[to];
    return old_value == new_value || (m1_align_shape(old_value) == m1_align_shape(new_value) &&
                                      follows_address(motion, old_value, new_value));
}

// A pool is in the order of first use, and equal values share a word, so constants change places,
// part and merge. But two words that only seem to be constants may just happen to be equal.
static bool follows_constant(const M1Motion *motion, uint32_t from, uint32_t to) {
    if (!motion->is_constant[M1_BEFORE][from] || !motion->is_constant[M1_AFTER][to] ||
        !m1_motion_is_same_constant(motion, from, to)) {
        return false;
    }
    return motion->knows_constants ||
           motion->images[M1_BEFORE]->words[from] != motion->images[M1_AFTER]->words[to] ||
           !(has_equal_partner(motion, M1_BEFORE, from) || has_equal_partner(motion, M1_AFTER, to));
}

bool m1_motion_follows(const M1Motion *motion, M1Word old_word, M1Word new_word) {
    return follows_address(motion, old_word, new_word) ||
           follows_constant(motion, m1_motion_operand(old_word), m1_motion_operand(new_word));
}
