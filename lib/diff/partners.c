// Which old word is which new one. That depends on where addresses have gone, and where they have
// gone depends on which word is which. So the words are lined up twice: first on trust, as if any
// address could have gone anywhere, and then by what the first time showed. If that
// changes anything, the moved blocks are sought a third time, since a word that refers into its own
// block can join it only when the word that it refers to has.

#include "diff/comparison.h"

#include <stdlib.h>

// The costs of lining up make the report as short as it can be: a changed word costs about as much
// as an inserted one. The small amounts only choose among reports of one length.
enum {
    IN_DOUBT = 1,
    OTHER_OPERAND = M1_ALIGN_LONE,
    OTHER_WORD = M1_ALIGN_LONE * 3 / 2,
    NEVER = 4 * M1_ALIGN_LONE,
    VOTED_FOR = -3,
};

// The first free address after a run of words is an item too, which keeps the runs apart.
#define END_OF_RUN (M1_WORD_MASK + 1)

typedef struct {
    const M1Comparison *comparison;
    M1Alignment alignment;
    uint16_t *addresses[M1_SIDES]; // Of the items in the sequences.
    bool is_on_trust;
} Matcher;

static int cost_of_words(const Matcher *matcher, const M1Facts *before, const M1Facts *after) {
    const M1Comparison *comparison = matcher->comparison;
    M1Move pair = {{before->address, after->address}};
    M1Likeness likeness = m1_words_compare(comparison, pair);
    if (likeness == M1_WORDS_SAME) {
        return !matcher->is_on_trust && m1_words_go_astray(comparison, pair) ? IN_DOUBT : 0;
    }
    if (likeness == M1_WORDS_ELSEWHERE && matcher->is_on_trust) {
        return IN_DOUBT;
    }
    return (before->word ^ after->word) <= M1_ADDRESS_MASK ? OTHER_OPERAND : OTHER_WORD;
}

static void give_costs(const void *context, int old_at, int new_at, int count, int *costs) {
    const Matcher *matcher = context;
    const M1Build *old = &matcher->comparison->builds[M1_BEFORE];
    const M1Facts *new_facts = matcher->comparison->builds[M1_AFTER].facts;
    const uint16_t *addresses = matcher->addresses[M1_AFTER] + new_at;
    M1Facts before = old->facts[matcher->addresses[M1_BEFORE][old_at]];
    const M1Findings *found = &old->findings[before.address];
    int vote = found->lead ? found->vote : M1_NOWHERE;
    // Movement changes a word by less than a field, unless it is a whole address.
    int reach =
        (int)(before.word < matcher->comparison->end ? matcher->comparison->end : M1_FIELD_WORDS);
    for (int i = 0; i < count; i++) {
        const M1Facts *after = &new_facts[addresses[i]];
        if (!before.is_loaded || !after->is_loaded) {
            costs[i] = before.is_loaded || after->is_loaded ? NEVER : 0;
            continue;
        }
        bool is_near = abs((int)before.word - (int)after->word) < reach;
        costs[i] = (is_near ? cost_of_words(matcher, &before, after) : OTHER_WORD) +
                   (after->address == vote ? VOTED_FOR : 0);
    }
}

// The key is what is left of a word without the bits that may be an address.
static uint32_t key_of(const M1Comparison *comparison, const M1Facts *facts) {
    M1Word top = facts->word & ~M1_ADDRESS_MASK;
    bool may_hold_address = m1_comparison_is_of_sources(comparison)
                                ? facts->place.count != 0
                                : top < M1_OP_SKP || (top & M1_OPCODE_MASK) == M1_OP_LAW ||
                                      top == (M1_OP_OPR | M1_INDIRECT);
    return !facts->is_loaded ? END_OF_RUN : may_hold_address ? top : facts->word;
}

// Each field is a part of the sequence.
static void make_sequence(Matcher *matcher, int side) {
    const M1Comparison *comparison = matcher->comparison;
    const M1Facts *facts = comparison->builds[side].facts;
    M1Sequence sequence = {
        .keys = M1_NEW(comparison->arena, uint32_t, comparison->end),
        .part_starts = M1_NEW(comparison->arena, int, m1_address_field(comparison->end) + 1)};
    matcher->addresses[side] = M1_NEW(comparison->arena, uint16_t, comparison->end);
    for (uint32_t at = 0; at < comparison->end; at++) {
        if (facts[at].is_loaded || (at % M1_FIELD_WORDS && facts[at - 1].is_loaded)) {
            sequence.keys[sequence.count] = key_of(comparison, &facts[at]);
            matcher->addresses[side][sequence.count++] = (uint16_t)at;
        }
        sequence.part_starts[m1_address_field(at) + 1] = sequence.count;
    }
    matcher->alignment.sides[side] = sequence;
}

// Takes the partners from the alignment and learns from them. Returns whether any of them is new.
static bool take_partners(const Matcher *matcher) {
    bool has_changed = false;
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Sequence *sequence = &matcher->alignment.sides[side];
        const M1Build *build = &matcher->comparison->builds[side];
        for (int i = 0; i < sequence->count; i++) {
            uint32_t at = matcher->addresses[side][i];
            int other = sequence->partners[i];
            int partner = other == M1_NOWHERE ? other : matcher->addresses[1 - side][other];
            has_changed |= partner != build->partners[at];
            build->partners[at] = partner;
            build->in_block[at] = sequence->bonds[i] == M1_BOND_BLOCK;
        }
    }
    if (has_changed) {
        m1_motion_learn(matcher->comparison);
    }
    return has_changed;
}

void m1_partners_find(const M1Comparison *comparison) {
    Matcher matcher = {.comparison = comparison, .is_on_trust = true};
    matcher.alignment = (M1Alignment){.arena = comparison->arena,
                                      .part_count = (int)m1_address_field(comparison->end),
                                      .give_costs = give_costs,
                                      .context = &matcher};
    make_sequence(&matcher, M1_BEFORE);
    make_sequence(&matcher, M1_AFTER);
    m1_motion_learn(comparison); // With no partners yet, that is what the names show.
    m1_align(&matcher.alignment);
    take_partners(&matcher);
    matcher.is_on_trust = false;
    m1_align(&matcher.alignment);
    if (take_partners(&matcher)) {
        m1_align_blocks(&matcher.alignment);
        take_partners(&matcher);
    }
}
