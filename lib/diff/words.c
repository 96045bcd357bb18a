// Whether an old word and a new one are the same but for movement. There is one rule: the new word
// must be what the old statement would give in the new layout, and the other way round.
//
// The assembler tells which place is in each word. In `lac tab+2` it is `tab`, so if the word has
// grown by 3, then `tab` must have moved by 3. In `lac 105` there is none, so the word must not
// differ at all. A constant may lie anywhere in its pool, so there the contents are compared, by
// the same rule. One side with a source is enough. Between two tapes the place is a guess.

#include "diff/comparison.h"

#include <stdlib.h>

// Returns the place that two words of tapes hold, if they hold any.
static M1PlaceSum guess_place(const M1Comparison *comparison, const M1Facts *before,
                              const M1Facts *after) {
    M1Word top = before->word & ~M1_ADDRESS_MASK;
    bool is_memory = m1_instruction_group(top) == M1_GROUP_MEMORY;
    M1PlaceSum operand = m1_place_at(m1_address_operand(before->address, before->word));
    if (before->word == after->word) {
        return is_memory && before->is_instruction ? operand : (M1PlaceSum){0};
    }
    // Programmers mark a word that is to be filled in as `scr .`, which may carry into the opcode.
    M1Word bare = before->word - before->address % M1_FIELD_WORDS;
    if (bare >= M1_OP_SKP && bare < M1_WORD_MASK &&
        bare == after->word - after->address % M1_FIELD_WORDS && m1_word_shift_count(bare) == 0) {
        return m1_place_at(before->address);
    }
    if (before->is_number) {
        return (M1PlaceSum){0};
    }
    if (!before->is_instruction && before->word < comparison->end &&
        after->word < comparison->end) {
        return m1_place_at(before->word);
    }
    if (top == (M1_OP_OPR | M1_INDIRECT)) {
        return m1_place_negate(m1_place_at(m1_address_operand(before->address, ~before->word)));
    }
    bool has_operand = is_memory || top <= M1_INDIRECT || (top & M1_OPCODE_MASK) == M1_OP_LAW;
    return has_operand ? operand : (M1PlaceSum){0};
}

static inline void take_words(const M1Comparison *comparison, M1Move pair, M1Facts *words) {
    words[M1_BEFORE] = *m1_facts_at(comparison, M1_BEFORE, pair);
    words[M1_AFTER] = *m1_facts_at(comparison, M1_AFTER, pair);
    if (!words[M1_BEFORE].is_known && !words[M1_AFTER].is_known) {
        words[M1_BEFORE].place = guess_place(comparison, &words[M1_BEFORE], &words[M1_AFTER]);
    }
}

static bool has_place(const M1Facts *word) {
    return abs(word->place.count) == 1;
}

// Gives the move of the place in the word of one side that would make it the word of the other.
static inline bool imply(const M1Comparison *comparison, const M1Facts *words, int side,
                         M1Move *move) {
    const M1Facts *own = &words[side];
    const M1Facts *other = &words[1 - side];
    uint32_t here = m1_place_address(own->place);
    uint32_t there = here + (uint32_t)(((int)other->word - (int)own->word) * own->place.count);
    if (own->is_instruction || own->word >= comparison->end) {
        // Such a word holds no field. A place that left its field would be another opcode.
        if (m1_address_field(there) != m1_address_field(here)) {
            return false;
        }
        there += m1_address_field_start(other->address) - m1_address_field_start(own->address);
    }
    *move = side == M1_BEFORE ? (M1Move){{here, there}} : (M1Move){{there, here}};
    return here < comparison->end && there < comparison->end;
}

static inline bool uses_constant(const M1Comparison *comparison, const M1Facts *words, int side,
                                 M1Move move) {
    M1PlaceSum place = words[side].place;
    return m1_findings_at(comparison, side, move)->is_constant &&
           (!words[side].is_known ||
            (place.is_constant && m1_place_address(place) == move.at[side]));
}

// `(tab` and `(105` may share one word of the pool, so it is the use that tells which was meant.
static void take_constants(const M1Comparison *comparison, const M1Facts *uses, M1Move move,
                           M1Facts *constants) {
    take_words(comparison, move, constants);
    for (int side = 0; side < M1_SIDES; side++) {
        M1Facts *constant = &constants[side];
        if (uses[side].is_known && constant->is_known) {
            constant->constant_place = uses[side].constant_place;
            constant->place =
                constant->place.is_constant ? constant->place : constant->constant_place;
        }
    }
}

// Two words are judged as if they were partners, whatever the last lining up made of them.
static bool has_moved_so(const M1Comparison *comparison, M1Move pair, M1Move move) {
    bool is_from_here = move.at[M1_BEFORE] == pair.at[M1_BEFORE];
    bool is_to_here = move.at[M1_AFTER] == pair.at[M1_AFTER];
    if (is_from_here || is_to_here) {
        return (is_from_here && is_to_here) || m1_motion_has_by_name(comparison, move);
    }
    return m1_motion_has(comparison, move);
}

// `words` are those at `pair`, or the constants that those use.
static M1Likeness compare(const M1Comparison *comparison, M1Move pair, const M1Facts *words,
                          int depth) {
    enum { DEEPEST_CONSTANT = 8 }; // A constant may hold its own address.
    bool are_equal = words[M1_BEFORE].word == words[M1_AFTER].word;
    M1Likeness likeness = M1_WORDS_SAME;
    for (int side = 0; side < M1_SIDES; side++) {
        M1Move move;
        if (!has_place(&words[side])) {
            bool is_number = words[side].is_known || !has_place(&words[1 - side]);
            if (is_number && !are_equal) {
                return M1_WORDS_UNLIKE;
            }
        } else if (!imply(comparison, words, side, &move)) {
            return are_equal ? likeness : M1_WORDS_UNLIKE;
        } else if (uses_constant(comparison, words, M1_BEFORE, move) &&
                   uses_constant(comparison, words, M1_AFTER, move) && depth < DEEPEST_CONSTANT) {
            M1Facts constants[M1_SIDES];
            take_constants(comparison, words, move, constants);
            return compare(comparison, pair, constants, depth + 1) ? M1_WORDS_ELSEWHERE
                                                                   : M1_WORDS_SAME;
        } else if (likeness == M1_WORDS_SAME && !has_moved_so(comparison, pair, move)) {
            likeness = M1_WORDS_ELSEWHERE;
        }
    }
    return likeness;
}

M1Likeness m1_words_compare(const M1Comparison *comparison, M1Move pair) {
    M1Facts words[M1_SIDES];
    take_words(comparison, pair, words);
    return compare(comparison, pair, words, 0);
}

bool m1_words_imply(const M1Comparison *comparison, M1Move pair, M1Move *move) {
    M1Facts words[M1_SIDES];
    take_words(comparison, pair, words);
    int side = !words[M1_BEFORE].is_known && words[M1_AFTER].is_known;
    return has_place(&words[side]) && imply(comparison, words, side, move);
}

// A jump means one certain instruction, however it is written. So does an instruction that counts
// from its own place, such as `dap .+2`.
static bool aims_at_instruction(const M1Facts *word) {
    bool is_direct = !(word->word & M1_INDIRECT) || word->effects & M1_WRITES; // jda has that bit.
    bool counts_from_here = has_place(word) && m1_place_address(word->place) == word->address;
    return word->effects && !word->place.is_constant &&
           ((word->effects & M1_JUMPS && is_direct) || counts_from_here);
}

bool m1_words_go_astray(const M1Comparison *comparison, M1Move pair) {
    if (!aims_at_instruction(m1_words_better_known(comparison, pair))) {
        return false;
    }
    const M1Build *old = &comparison->builds[M1_BEFORE];
    M1Word word = m1_facts_at(comparison, M1_BEFORE, pair)->word;
    uint32_t from = m1_address_operand(pair.at[M1_BEFORE], word);
    uint32_t to =
        m1_address_operand(pair.at[M1_AFTER], m1_facts_at(comparison, M1_AFTER, pair)->word);
    // A jda stores into its operand, and lands on the next word.
    bool is_jda = (word & ~M1_ADDRESS_MASK) == M1_OP_JDA;
    uint32_t landing = m1_address_after(from, is_jda);
    return old->facts[from].is_loaded && old->facts[landing].is_loaded &&
           old->partners[landing] != (int)m1_address_after(to, is_jda);
}
