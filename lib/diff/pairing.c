// From an alignment of sequences to partners by address. The words that the alignment leaves over
// are paired in two more ways: as changed words, where old and new ones stand in the same place,
// and as blocks, where a routine or a table has moved past others.

#include "base/map.h"
#include "diff/motion.h"

enum { SHORTEST_BLOCK = 4 };

// The partners that are being found. The motion keeps the earlier ones, to judge words by.
typedef struct {
    const M1Motion *motion;
    const M1Alignment *alignment;
    int16_t partners[M1_SIDES][M1_CORE_WORDS];
    uint8_t bonds[M1_SIDES][M1_CORE_WORDS];
    unsigned unlike[M1_SIDES]; // how many words the alignment left over
} Pairing;

// The addresses from the first to the last word of a run with no partners.
typedef struct {
    int first, last;
} Stretch;

static void bond(Pairing *pairing, int from, int to, M1Bond kind) {
    const int addresses[M1_SIDES] = {from, to};
    for (int side = 0; side < M1_SIDES; side++) {
        if (pairing->bonds[side][addresses[side]]) {
            int former = pairing->partners[side][addresses[side]];
            pairing->bonds[1 - side][former] = M1_BOND_NONE;
            pairing->partners[1 - side][former] = M1_NOWHERE;
        }
    }
    for (int side = 0; side < M1_SIDES; side++) {
        pairing->bonds[side][addresses[side]] = (uint8_t)kind;
        pairing->partners[side][addresses[side]] = (int16_t)addresses[1 - side];
    }
}

static bool are_alike(const Pairing *pairing, M1Word old_word, M1Word new_word) {
    return old_word == new_word || (m1_align_shape(old_word) == m1_align_shape(new_word) &&
                                    (!pairing->alignment->are_alike ||
                                     m1_motion_follows(pairing->motion, old_word, new_word)));
}

// Rates the pairs that a shift would make of two stretches, or makes them.
static int lay_over(Pairing *pairing, const Stretch *stretches, int shift, bool for_good) {
    const M1Image *const *images = pairing->motion->images;
    int score = 0;
    for (int from = stretches[M1_BEFORE].first; from <= stretches[M1_BEFORE].last; from++) {
        int to = from + shift;
        if (to < stretches[M1_AFTER].first || to > stretches[M1_AFTER].last ||
            !m1_image_loads(images[M1_BEFORE], (uint32_t)from) ||
            !m1_image_loads(images[M1_AFTER], (uint32_t)to)) {
            continue;
        }
        M1Word old_word = images[M1_BEFORE]->words[from];
        M1Word new_word = images[M1_AFTER]->words[to];
        bool has_same_operand =
            pairing->alignment->are_alike && m1_motion_follows(pairing->motion, old_word, new_word);
        score += 2 + ((old_word ^ new_word) <= M1_ADDRESS_MASK) + has_same_operand;
        if (for_good) {
            bond(pairing, from, to,
                 are_alike(pairing, old_word, new_word) ? M1_BOND_ALIKE : M1_BOND_PLACE);
        }
    }
    return score;
}

static void pair_stretches(Pairing *pairing, const Stretch *stretches) {
    const int shifts[] = {stretches[M1_AFTER].first - stretches[M1_BEFORE].first,
                          stretches[M1_AFTER].last - stretches[M1_BEFORE].last, 0};
    int best = 0;
    int best_score = -1;
    for (size_t i = 0; i < M1_COUNT(shifts); i++) {
        int score = lay_over(pairing, stretches, shifts[i], false);
        if (score > best_score) {
            best = shifts[i];
            best_score = score;
        }
    }
    lay_over(pairing, stretches, best, true);
}

// Passes over the words from *at that have no partner.
static Stretch take_stretch(Pairing *pairing, int side, int *at) {
    const M1Sequence *sequence = &pairing->alignment->sides[side];
    Stretch stretch = {M1_NOWHERE, M1_NOWHERE};
    for (; *at < sequence->count && sequence->partners[*at] == M1_NOWHERE; ++*at) {
        if (sequence->words[*at] != M1_ALIGN_GAP) {
            stretch.last = sequence->addresses[*at];
            stretch.first = stretch.first == M1_NOWHERE ? stretch.last : stretch.first;
            pairing->unlike[side]++;
        }
    }
    return stretch;
}

static void pair_in_order(Pairing *pairing) {
    const M1Sequence *sides = pairing->alignment->sides;
    for (int old_at = 0, new_at = 0;; old_at++, new_at++) {
        const Stretch stretches[M1_SIDES] = {take_stretch(pairing, M1_BEFORE, &old_at),
                                             take_stretch(pairing, M1_AFTER, &new_at)};
        if (stretches[M1_BEFORE].first != M1_NOWHERE && stretches[M1_AFTER].first != M1_NOWHERE) {
            pair_stretches(pairing, stretches);
        }
        if (old_at == sides[M1_BEFORE].count) {
            return;
        }
        if (sides[M1_BEFORE].words[old_at] != M1_ALIGN_GAP) {
            bond(pairing, sides[M1_BEFORE].addresses[old_at], sides[M1_AFTER].addresses[new_at],
                 M1_BOND_ALIKE);
        }
    }
}

static inline bool is_loose(const Pairing *pairing, int side, int address) {
    return address < (int)M1_CORE_WORDS &&
           (!pairing->bonds[side][address] || pairing->bonds[side][address] == M1_BOND_PLACE) &&
           m1_image_loads(pairing->motion->images[side], (uint32_t)address) &&
           !pairing->motion->is_constant[side][address];
}

// The key of the shortest block that could begin at an address, or 0.
static inline uint64_t block_key(const Pairing *pairing, int side, int address) {
    for (int i = 0; i < SHORTEST_BLOCK; i++) {
        if (!is_loose(pairing, side, address + i)) {
            return 0;
        }
    }
    return m1_align_key(pairing->motion->images[side]->words + address, SHORTEST_BLOCK, true) << 1 |
           1;
}

// How many words from two addresses have the same shapes, and are mostly alike. The addresses of a
// block that point into it go with it.
static int block_length(const Pairing *pairing, int from, int to) {
    const M1Image *const *images = pairing->motion->images;
    int length = 0;
    int unlike = 0;
    for (int i = 0; is_loose(pairing, M1_BEFORE, from + i) && is_loose(pairing, M1_AFTER, to + i);
         i++) {
        M1Word old_word = images[M1_BEFORE]->words[from + i];
        M1Word new_word = images[M1_AFTER]->words[to + i];
        if (m1_align_shape(old_word) != m1_align_shape(new_word) || unlike > 1 + i / 2) {
            break;
        }
        if (are_alike(pairing, old_word, new_word) || (int)new_word - (int)old_word == to - from) {
            length = unlike * 3 <= i ? i + 1 : length;
        } else {
            unlike++;
        }
    }
    return length;
}

static void pair_blocks(Pairing *pairing) {
    enum { MOST_TRIES = 8 };
    M1Arena *arena = pairing->motion->arena;
    M1Map first_with_key = {0}; // these two hold a new address plus one
    uint16_t *next_with_key = M1_NEW(arena, uint16_t, M1_CORE_WORDS);
    for (int to = M1_ADDRESS_MASK; to >= 0; to--) {
        uint64_t key = block_key(pairing, M1_AFTER, to);
        if (key) {
            uint32_t *first = m1_map_at(&first_with_key, arena, key);
            next_with_key[to] = (uint16_t)*first;
            *first = (uint32_t)to + 1;
        }
    }
    for (int from = 0; from < (int)M1_CORE_WORDS; from++) {
        int best = 0;
        int longest = 0;
        uint64_t key = block_key(pairing, M1_BEFORE, from);
        int next = key ? (int)m1_map_get(&first_with_key, key) : 0;
        for (int tries = 0; next && tries < MOST_TRIES; tries++, next = next_with_key[next - 1]) {
            bool is_in_order = pairing->partners[M1_BEFORE][from] == next - 1;
            int length = is_in_order ? 0 : block_length(pairing, from, next - 1);
            best = length > longest ? next - 1 : best;
            longest = length > longest ? length : longest;
        }
        for (int i = 0; longest >= SHORTEST_BLOCK && i < longest; i++) {
            bond(pairing, from + i, best + i, M1_BOND_BLOCK);
        }
    }
}

bool m1_motion_pair(M1Motion *motion, M1Alignment *alignment) {
    m1_align(alignment);
    m1_align_settle(alignment);
    Pairing pairing = {.motion = motion, .alignment = alignment};
    memset(pairing.partners, M1_NOWHERE, sizeof pairing.partners);
    pair_in_order(&pairing);
    if (pairing.unlike[M1_BEFORE] >= SHORTEST_BLOCK && pairing.unlike[M1_AFTER] >= SHORTEST_BLOCK) {
        pair_blocks(&pairing);
    }
    bool is_new = memcmp(motion->partners, pairing.partners, sizeof pairing.partners) != 0;
    memcpy(motion->partners, pairing.partners, sizeof pairing.partners);
    memcpy(motion->bonds, pairing.bonds, sizeof pairing.bonds);
    return is_new;
}
