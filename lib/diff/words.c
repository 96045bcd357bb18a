// Whether an old word and a new one are the same but for movement. There is one rule: the new word
// must be what the old statement would give in the new layout, and the other way round.
//
// The assembler tells which place is in each word. In `lac tab+2` it is `tab`, so if the word has
// grown by 3, then `tab` must have moved by 3. In `lac 105` there is none, so the word must not
// differ at all. A constant may lie anywhere in its pool, so there the contents are compared, by
// the same rule. One side with a source is enough. Between two tapes the place is a guess.

#include "diff/comparison.h"

#include <stdlib.h>

// A word, with what the assembler says of it.
typedef struct {
    uint32_t address;
    M1Word word;
    bool is_known; // otherwise only `is_instruction` is set below, and is a guess
    bool is_instruction;
    M1PlaceSum place, constant_place;
} Word;

static inline Word word_at(const M1Build *build, uint32_t address) {
    Word word = {.address = address, .word = build->image->words[address]};
    const M1Event *event = m1_program_origin(build->program, address);
    if (!event) {
        word.is_instruction = build->addresses[address].is_code;
        return word;
    }
    word.is_known = true;
    word.is_instruction = event->is_instruction;
    word.place = event->place;
    word.constant_place = event->constant_place;
    return word;
}

// Returns the place that two words of tapes hold, if they hold any.
static M1PlaceSum guess_place(const M1Comparison *comparison, const Word *words) {
    const Word *old = &words[M1_BEFORE];
    M1Word other = words[M1_AFTER].word;
    M1Word top = old->word & ~M1_ADDRESS_MASK;
    bool is_memory = m1_effects_group(&comparison->effects, top) == M1_GROUP_MEMORY;
    M1PlaceSum operand = m1_place_at(m1_address_operand(old->address, old->word));
    if (old->word == other) {
        return is_memory && old->is_instruction ? operand : (M1PlaceSum){0};
    }
    // Programmers mark a word that is to be filled in as `scr .`, which may carry into the opcode.
    M1Word bare = old->word - (old->address & M1_ADDRESS_MASK);
    if (bare >= M1_OP_SKP && bare < M1_WORD_MASK &&
        bare == other - (words[M1_AFTER].address & M1_ADDRESS_MASK) &&
        m1_word_shift_count(bare) == 0) {
        return m1_place_at(old->address);
    }
    if (comparison->builds[M1_BEFORE].addresses[old->address].is_number) {
        return (M1PlaceSum){0};
    }
    if (!old->is_instruction && old->word < comparison->end && other < comparison->end) {
        return m1_place_at(old->word);
    }
    if (top == (M1_OP_OPR | M1_INDIRECT)) {
        return m1_place_negate(m1_place_at(m1_address_operand(old->address, ~old->word)));
    }
    bool has_operand = is_memory || top <= M1_INDIRECT || (top & M1_OPCODE_MASK) == M1_OP_LAW;
    return has_operand ? operand : (M1PlaceSum){0};
}

static bool has_place(const Word *word) {
    return abs(word->place.count) == 1;
}

// Gives the move of the place in the word of one side that would make it the word of the other.
static bool imply(const M1Comparison *comparison, const Word *words, int side, M1Move *move) {
    const Word *own = &words[side];
    const Word *other = &words[1 - side];
    uint32_t here = m1_place_address(own->place);
    uint32_t there = here + (uint32_t)(((int)other->word - (int)own->word) * own->place.count);
    if (own->is_instruction || own->word >= comparison->end) {
        // Such a word holds no field. A place that left its field would be another opcode.
        if (m1_address_field(there) != m1_address_field(here)) {
            return false;
        }
        there += m1_address_field_start(other->address) - m1_address_field_start(own->address);
    }
    move->at[side] = here;
    move->at[1 - side] = there;
    return here < comparison->end && there < comparison->end;
}

static void guess_if_unknown(const M1Comparison *comparison, Word *words) {
    if (!words[M1_BEFORE].is_known && !words[M1_AFTER].is_known) {
        words[M1_BEFORE].place = guess_place(comparison, words);
    }
}

static bool are_constants(const M1Comparison *comparison, const Word *words, M1Move move) {
    bool are = true;
    for (int side = 0; side < M1_SIDES; side++) {
        const Word *word = &words[side];
        are &= m1_comparison_at(comparison, side, move)->by_value &&
               (!word->is_known ||
                (word->place.is_constant && m1_place_address(word->place) == move.at[side]));
    }
    return are;
}

// `(tab` and `(105` may share one word of the pool, so it is the use that tells which was meant.
static Word contents_of(const M1Build *build, const Word *use, uint32_t address) {
    Word contents = word_at(build, address);
    if (use->is_known && contents.is_known) {
        contents.place = contents.place.is_constant ? contents.place : use->constant_place;
        contents.constant_place = use->constant_place;
    }
    return contents;
}

// `words` are those at `pair`, or the constants that those use. If the pair are partners, then `.`
// has gone from the one to the other.
static M1Likeness compare(const M1Comparison *comparison, M1Move pair, Word *words, int depth) {
    enum { DEEPEST_CONSTANT = 8 }; // a constant may hold its own address
    guess_if_unknown(comparison, words);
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
        } else if (depth < DEEPEST_CONSTANT && are_constants(comparison, words, move)) {
            Word contents[M1_SIDES];
            for (int k = 0; k < M1_SIDES; k++) {
                contents[k] = contents_of(&comparison->builds[k], &words[k], move.at[k]);
            }
            return compare(comparison, pair, contents, depth + 1) ? M1_WORDS_ELSEWHERE
                                                                  : M1_WORDS_SAME;
        } else if (memcmp(&move, &pair, sizeof pair) != 0 && !m1_motion_has(comparison, move)) {
            likeness = M1_WORDS_ELSEWHERE;
        }
    }
    return likeness;
}

static inline void take_pair(const M1Comparison *comparison, M1Move pair, Word *words) {
    for (int side = 0; side < M1_SIDES; side++) {
        words[side] = word_at(&comparison->builds[side], pair.at[side]);
    }
}

M1Likeness m1_words_compare(const M1Comparison *comparison, M1Move pair) {
    Word words[M1_SIDES];
    take_pair(comparison, pair, words);
    return compare(comparison, pair, words, 0);
}

// Returns the word of which more is known.
static const Word *better_known(const Word *words) {
    return &words[!words[M1_BEFORE].is_known && words[M1_AFTER].is_known];
}

static unsigned effects_of(const M1Comparison *comparison, const Word *word) {
    bool has_operand = word->is_instruction && (word->word & ~M1_ADDRESS_MASK) != M1_OP_CAL;
    return has_operand ? m1_effects_flags(&comparison->effects, word->word) : 0;
}

unsigned m1_words_effects(const M1Comparison *comparison, M1Move pair) {
    Word words[M1_SIDES];
    take_pair(comparison, pair, words);
    return effects_of(comparison, better_known(words));
}

// A jump means one certain instruction, however it is written. So does an instruction that counts
// from its own place, such as `dap .+2`. Gives the operands of such a pair.
static bool aims_at_instruction(const M1Comparison *comparison, const Word *words, M1Move *move) {
    const Word *word = better_known(words);
    unsigned effects = effects_of(comparison, word);
    for (int side = 0; side < M1_SIDES; side++) {
        move->at[side] = m1_address_operand(words[side].address, words[side].word);
    }
    bool is_direct = !(word->word & M1_INDIRECT) || effects & M1_WRITES; // jda has that bit
    bool counts_from_here = has_place(word) && m1_place_address(word->place) == word->address;
    return effects && !word->place.is_constant &&
           ((effects & M1_JUMPS && is_direct) || counts_from_here) &&
           m1_comparison_loads(comparison, M1_BEFORE, *move);
}

bool m1_words_go_astray(const M1Comparison *comparison, M1Move pair) {
    Word words[M1_SIDES];
    take_pair(comparison, pair, words);
    M1Move move;
    if (!aims_at_instruction(comparison, words, &move)) {
        return false;
    }
    // A jda stores into its operand, and lands on the next word.
    bool is_jda = (words[M1_BEFORE].word & ~M1_ADDRESS_MASK) == M1_OP_JDA;
    for (int side = 0; side < M1_SIDES; side++) {
        move.at[side] = m1_address_after(move.at[side], is_jda);
    }
    return m1_comparison_loads(comparison, M1_BEFORE, move) &&
           m1_comparison_at(comparison, M1_BEFORE, move)->partner != (int)move.at[M1_AFTER];
}

bool m1_words_imply(const M1Comparison *comparison, M1Move pair, M1Move *move) {
    Word words[M1_SIDES];
    take_pair(comparison, pair, words);
    if (aims_at_instruction(comparison, words, move)) {
        return (words[M1_BEFORE].word ^ words[M1_AFTER].word) <= M1_ADDRESS_MASK;
    }
    guess_if_unknown(comparison, words);
    int side = better_known(words) == &words[M1_AFTER];
    return has_place(&words[side]) && imply(comparison, words, side, move);
}
