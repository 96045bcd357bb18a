// The lines decide, where either side has them. A constant is judged at each of its uses, since a
// number and an address that happen to be equal share one word of the pool.

#include "diff/renumbered.h"

#include "diff/lines.h"
#include "diff/numbers.h"

typedef struct {
    const M1Motion *motion;
    const M1DiffSide *sides;
    M1Numbers numbers[M1_SIDES];
    M1Renumbered *found;
} Finder;

// A word on each side.
typedef struct {
    uint32_t at[M1_SIDES];
    M1Word words[M1_SIDES];
} Pair;

static Pair pair_at(const M1Motion *motion, uint32_t from, uint32_t to) {
    return (Pair){{from, to},
                  {motion->images[M1_BEFORE]->words[from], motion->images[M1_AFTER]->words[to]}};
}

static Pair operands_of(const M1Motion *motion, Pair pair) {
    return pair_at(motion, m1_motion_operand(pair.words[M1_BEFORE]),
                   m1_motion_operand(pair.words[M1_AFTER]));
}

// On a tape the pool is only a guess, so the word of the other side is enough.
static bool are_constants(const M1Motion *motion, Pair pair) {
    return m1_image_loads(motion->images[M1_BEFORE], pair.at[M1_BEFORE]) &&
           m1_image_loads(motion->images[M1_AFTER], pair.at[M1_AFTER]) &&
           (motion->is_constant[M1_BEFORE][pair.at[M1_BEFORE]] ||
            motion->is_constant[M1_AFTER][pair.at[M1_AFTER]]);
}

static bool seem_to_follow(const M1Motion *motion, Pair pair) {
    const M1Word *words = pair.words;
    return words[M1_BEFORE] != words[M1_AFTER] &&
           m1_align_shape(words[M1_BEFORE]) == m1_align_shape(words[M1_AFTER]) &&
           m1_motion_follows(motion, words[M1_BEFORE], words[M1_AFTER]);
}

static unsigned flags_of(const M1Motion *motion, Pair pair) {
    return m1_effects_flags(&motion->flow.effects, pair.words[M1_BEFORE]);
}

// Whether the lines of `use` make numbers of `values`, which are its words or its constants. The
// number in a `lac 105` is an address all the same.
static bool lines_give_number(Finder *finder, Pair use, Pair values, const M1Makeup **makeups) {
    bool is_own = values.at[M1_BEFORE] == use.at[M1_BEFORE];
    bool has_both = makeups[M1_BEFORE] && makeups[M1_AFTER];
    bool may_address = flags_of(finder->motion, values);
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Makeup *makeup = makeups[side];
        if (!makeup) {
            continue;
        }
        M1Word word = values.words[side];
        const M1DiffSide *own = &finder->sides[side];
        if ((!makeup->has_address && !(is_own && may_address && makeup->has_instruction)) ||
            (!has_both && (m1_diff_line_has_number(own, use.at[side], word) ||
                           (!may_address && m1_diff_line_has_number(own, use.at[side],
                                                                    m1_motion_operand(word)))))) {
            return true;
        }
    }
    return has_both && makeups[M1_BEFORE]->numbers != makeups[M1_AFTER]->numbers &&
           !(is_own && may_address && makeups[M1_BEFORE]->has_instruction);
}

static bool is_in_new_pool(const M1Motion *motion, M1Word value) {
    bool is_there = false;
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        is_there |= motion->is_constant[M1_AFTER][address] &&
                    motion->images[M1_AFTER]->words[address] == value;
    }
    return is_there;
}

// With no lines to go by. Nobody masks or multiplies by an address, or puts one under an opcode
// that does not exist. And a large term of a sum is a number if it has left its old value in the
// pool.
static bool looks_like_number(const M1Motion *motion, Pair use, Pair values) {
    enum { AND = 0020000, ADD = 0400000, SUB = 0420000, MUL = 0540000, DIV = 0560000 };
    M1Word operation = use.words[M1_BEFORE] & ~M1_ADDRESS_MASK;
    M1Word value = values.words[M1_BEFORE];
    bool is_large = value >= AND && value < M1_OP_SKP;
    return m1_motion_is_instruction(motion, M1_BEFORE, use.at[M1_BEFORE]) &&
           (operation == AND || operation == MUL || operation == DIV ||
            (is_large && !flags_of(motion, values)) ||
            (is_large && (operation == ADD || operation == SUB) && is_in_new_pool(motion, value)));
}

// A changed constant is reported once, in the pool, unless the use has gone to another word.
static void mark(Finder *finder, Pair use, Pair values) {
    uint32_t from = values.at[M1_BEFORE];
    bool are_partners = finder->motion->partners[M1_BEFORE][from] == (int)values.at[M1_AFTER];
    finder->found->is_changed[are_partners ? from : use.at[M1_BEFORE]] = true;
    finder->found->uses_changed[use.at[M1_BEFORE]] = from != use.at[M1_BEFORE];
}

static bool either_has_constant(const M1Makeup **makeups, bool nested) {
    bool has = false;
    for (int side = 0; side < M1_SIDES; side++) {
        has |= makeups[side] &&
               (nested ? makeups[side]->has_nested_constant : makeups[side]->has_constant);
    }
    return has;
}

// Most words are instructions beyond doubt, and their lines need not be read. But those behind a
// call may be its arguments.
static bool is_surely_instruction(const M1Motion *motion, uint32_t address) {
    enum { MOST_ARGUMENTS = 4, CAL = 0160000, JSP = 0620000 };
    for (uint32_t back = 1; back <= MOST_ARGUMENTS && back <= address; back++) {
        M1Word opcode = motion->images[M1_BEFORE]->words[address - back] & M1_OPCODE_MASK;
        if (opcode == CAL || opcode == JSP) {
            return false;
        }
    }
    return m1_motion_is_executed(motion, address);
}

static void examine(Finder *finder, Pair use) {
    enum { DEEPEST_CONSTANT = 8 };
    const M1Motion *motion = finder->motion;
    Pair values = operands_of(motion, use);
    bool reads_constant = are_constants(motion, values);
    bool constant_follows = reads_constant && seem_to_follow(motion, values);
    if (!constant_follows &&
        (is_surely_instruction(motion, use.at[M1_BEFORE]) || !seem_to_follow(motion, use))) {
        return;
    }
    const M1Makeup *makeups[M1_SIDES];
    for (int side = 0; side < M1_SIDES; side++) {
        makeups[side] = m1_numbers_behind(&finder->numbers[side], use.at[side]);
    }
    if (!makeups[M1_BEFORE] && !makeups[M1_AFTER]) {
        if (constant_follows && looks_like_number(motion, use, values)) {
            mark(finder, use, values);
        }
        return;
    }
    if (!reads_constant || !either_has_constant(makeups, false)) {
        values = use;
    } else if (either_has_constant(makeups, true)) {
        for (int depth = 0;
             depth < DEEPEST_CONSTANT && are_constants(motion, operands_of(motion, values));
             depth++) {
            values = operands_of(motion, values);
        }
    }
    if (seem_to_follow(motion, values) && lines_give_number(finder, use, values, makeups)) {
        mark(finder, use, values);
    }
}

M1Renumbered *m1_renumbered_find(const M1Motion *motion, const M1DiffSide *sides) {
    Finder finder = {
        .motion = motion, .sides = sides, .found = M1_NEW(motion->arena, M1Renumbered, 1)};
    for (int side = 0; side < M1_SIDES; side++) {
        finder.numbers[side] = (M1Numbers){.arena = motion->arena, .side = &sides[side]};
    }
    for (uint32_t from = 0; from < M1_CORE_WORDS; from++) {
        if (!motion->bonds[M1_BEFORE][from]) {
            continue;
        }
        uint32_t to = (uint32_t)motion->partners[M1_BEFORE][from];
        if (motion->images[M1_BEFORE]->use[from] != M1_USE_CONSTANT &&
            motion->images[M1_AFTER]->use[to] != M1_USE_CONSTANT) {
            examine(&finder, pair_at(motion, from, to));
        }
    }
    return finder.found;
}
