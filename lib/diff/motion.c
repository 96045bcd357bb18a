// Where each address of the old build has gone. There are three kinds:
//
//   - A word has gone to its partner.
//   - Storage, such as a variable, is not on the tape and has no partner. It is followed by its
//     name, or else by the words that refer to it. Each of those votes for the address that it
//     holds now, so that one edited reference among several stands out as a change.
//   - A constant is not followed at all. It may lie anywhere, and only its value counts.

#include "diff/comparison.h"

// Boyer and Moore's count, which needs only the leader and its lead to find a majority.
static void vote(const M1Comparison *comparison, M1Move move) {
    for (int side = 0; side < M1_SIDES; side++) {
        M1Findings *found = m1_findings_at(comparison, side, move);
        found->vote = found->lead ? found->vote : (uint16_t)move.at[1 - side];
        found->lead = (uint16_t)(found->lead + (found->vote == move.at[1 - side] ? 1 : -1));
    }
}

// A tape does not say which words are constants. Any may be that the program does not write. But
// a pool holds each value once, so a word that has kept its value in its place has not moved.
static bool may_be_constant(const M1Comparison *comparison, int side, M1Move move) {
    const M1Build *build = &comparison->builds[side];
    const M1Facts *facts = m1_facts_at(comparison, side, move);
    if (!facts->is_loaded || facts->is_known) {
        return facts->is_constant;
    }
    const M1Facts *others = comparison->builds[1 - side].facts;
    int partner = build->partners[facts->address];
    bool is_twice = partner != M1_NOWHERE && partner != (int)move.at[1 - side] &&
                    others[partner].word == facts->word &&
                    others[move.at[1 - side]].word == facts->word;
    return !is_twice && !(build->flow->marks[facts->address] & M1_FLOW_WRITTEN);
}

// A pair of words shows its operands to be constants if one of those is known to be, or if it reads
// the same value from another place.
static void guess_constants(const M1Comparison *comparison, M1Move pair, M1Move operands) {
    M1Findings *before = m1_findings_at(comparison, M1_BEFORE, operands);
    M1Findings *after = m1_findings_at(comparison, M1_AFTER, operands);
    int partner = comparison->builds[M1_BEFORE].partners[operands.at[M1_BEFORE]];
    if (may_be_constant(comparison, M1_BEFORE, operands) &&
        may_be_constant(comparison, M1_AFTER, operands) &&
        (before->is_constant || after->is_constant ||
         (m1_words_better_known(comparison, pair)->effects & M1_READS &&
          partner != (int)operands.at[M1_AFTER] &&
          m1_words_compare(comparison, operands) == M1_WORDS_SAME))) {
        before->is_constant = after->is_constant = true;
    }
}

typedef void Visit(const M1Comparison *comparison, M1Move pair, M1Move operands);

// Visits each pair of partners that refer to other addresses.
static void visit_references(const M1Comparison *comparison, Visit *visit) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    for (uint32_t at = 0; at < comparison->end; at++) {
        M1Move pair = {{at, (uint32_t)old->partners[at]}};
        M1Move operands;
        if (old->partners[at] != M1_NOWHERE && old->facts[at].is_loaded &&
            m1_words_imply(comparison, pair, &operands) && operands.at[M1_BEFORE] != at) {
            visit(comparison, pair, operands);
        }
    }
}

// On a tape only an instruction shows that there is storage at an address. Data may be any number.
static void cast_vote(const M1Comparison *comparison, M1Move pair, M1Move operands) {
    const M1Facts *voter = m1_words_better_known(comparison, pair);
    if (voter->is_known || voter->effects ||
        m1_facts_at(comparison, M1_BEFORE, operands)->is_loaded) {
        vote(comparison, operands);
    }
}

// Storage with no name is followed if the votes agree in both directions.
static void count_votes(const M1Comparison *comparison) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    for (uint32_t at = 0; at < comparison->end; at++) {
        M1Findings *found = &old->findings[at];
        const M1Findings *back = &comparison->builds[M1_AFTER].findings[found->vote];
        if (found->lead && back->lead && back->vote == at && !old->facts[at].is_loaded &&
            !old->facts[at].is_named) {
            found->storage = found->vote;
            found->is_followed = true;
        }
    }
}

static bool is_beside_storage(const M1Comparison *comparison, int side, uint32_t at) {
    const M1Build *build = &comparison->builds[side];
    bool is_beside = false;
    for (uint32_t next = at - 1; next != at + 3; next += 2) {
        is_beside |=
            next < comparison->end && build->findings[next].lead && !build->facts[next].is_loaded;
    }
    return is_beside;
}

// Storage moves together, so on a tape a lone `dac 3000` that becomes `dac 3001` is an edit. A vote
// is believed if the address has stayed, or has gone as far as its neighbour above or below, or
// lies among other storage in both builds.
static bool is_believed(const M1Comparison *comparison, uint32_t at, int shift_above) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    int to = old->findings[at].storage;
    int shift = to - (int)at;
    uint32_t next = at + 1;
    while (next < comparison->end && !old->findings[next].is_followed) {
        next++;
    }
    return m1_comparison_is_of_sources(comparison) || old->facts[at].is_named || shift == 0 ||
           shift == shift_above ||
           (next < comparison->end && shift == old->findings[next].storage - (int)next) ||
           (is_beside_storage(comparison, M1_BEFORE, at) &&
            is_beside_storage(comparison, M1_AFTER, (uint32_t)to));
}

static void mark_users(const M1Build *build) {
    for (uint32_t at = 0; at < build->image->end; at++) {
        M1Word word = build->facts[at].word;
        if (m1_instruction_group(word) == M1_GROUP_MEMORY) {
            M1Findings *operand = &build->findings[m1_address_operand(at, word)];
            operand->has_lone_user |= build->partners[at] == M1_NOWHERE;
            operand->has_paired_user |= build->partners[at] != M1_NOWHERE;
        }
    }
}

// A variable that only inserted words use has been inserted too, and likewise for deleted ones.
static bool is_lone_storage(const M1Comparison *comparison, int side, uint32_t at) {
    const M1Build *build = &comparison->builds[side];
    return at < comparison->end && build->findings[at].has_lone_user &&
           !build->findings[at].has_paired_user && !build->facts[at].is_loaded;
}

// What is not followed goes with the storage above it, and the first with the end of the words
// above that.
static void place_storage(const M1Comparison *comparison) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    int shift = 0;
    int highest = 0; // of the new addresses in this gap, as variables may be in another order
    for (uint32_t at = 0; at < comparison->end; at++) {
        M1Findings *found = &old->findings[at];
        if (old->partners[at] != M1_NOWHERE) {
            shift = old->partners[at] - (int)at;
            highest = 0;
        }
        if (!old->facts[at].is_loaded) {
            while (is_lone_storage(comparison, M1_AFTER, at + (uint32_t)shift)) {
                shift++;
            }
            shift -= is_lone_storage(comparison, M1_BEFORE, at);
        }
        found->is_followed = found->is_followed && is_believed(comparison, at, shift);
        if (found->is_followed) {
            highest = found->storage > highest ? found->storage : highest;
            shift = highest - (int)at;
        } else {
            found->storage = (uint16_t)((int)at + shift);
        }
    }
}

void m1_motion_learn(const M1Comparison *comparison) {
    bool has_tape = !m1_comparison_is_of_sources(comparison);
    for (const M1Build *build = comparison->builds; build < comparison->builds + M1_SIDES;
         build++) {
        for (uint32_t at = 0; at < comparison->end; at++) {
            build->findings[at] = (M1Findings){.is_constant = build->facts[at].is_constant};
        }
        if (has_tape) {
            mark_users(build);
        }
    }
    M1_EACH (const M1SharedName, name, comparison->names) {
        M1Findings *found = m1_findings_at(comparison, M1_BEFORE, name->move);
        vote(comparison, name->move);
        if (name->is_variable) {
            found->storage = (uint16_t)name->move.at[M1_AFTER];
            found->is_followed = true;
        }
    }
    visit_references(comparison, cast_vote);
    count_votes(comparison);
    place_storage(comparison);
    if (has_tape) {
        visit_references(comparison, guess_constants);
    }
}

static bool keeps_word(const M1Comparison *comparison, int side, M1Move move) {
    return m1_facts_at(comparison, side, move)->is_loaded &&
           comparison->builds[side].partners[move.at[side]] != M1_NOWHERE &&
           !m1_findings_at(comparison, side, move)->is_constant;
}

// A tag may stay where a word is inserted or deleted, but not go from one word to another.
bool m1_motion_has_by_name(const M1Comparison *comparison, M1Move move) {
    return !(keeps_word(comparison, M1_BEFORE, move) && keeps_word(comparison, M1_AFTER, move)) &&
           m1_map_get(&comparison->named_moves, m1_move_key(move));
}

bool m1_motion_has(const M1Comparison *comparison, M1Move move) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    uint32_t from = move.at[M1_BEFORE];
    int to = (int)move.at[M1_AFTER];
    if (old->facts[from].is_loaded && old->partners[from] == to) {
        return true;
    }
    if (old->facts[from].is_named || m1_facts_at(comparison, M1_AFTER, move)->is_named) {
        return m1_motion_has_by_name(comparison, move);
    }
    const M1Findings *back = m1_findings_at(comparison, M1_AFTER, move);
    return !old->facts[from].is_loaded && old->findings[from].storage == to &&
           (!back->lead || back->vote == from);
}
