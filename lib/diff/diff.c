// Comparing two programs. Which words are alike depends on where addresses have gone, and that
// depends on which words are alike. So the words are first lined up by their shapes alone, and then
// again by what that showed, until nothing changes. Then each pair is judged.

#include "diff/diff.h"

#include "diff/lines.h"
#include "diff/motion.h"
#include "diff/renumbered.h"

enum { MOST_PASSES = 4 };

typedef struct {
    M1Diff *diff;
    M1Arena *arena;
    M1Motion *motion;
    uint8_t (*is_pooled)[M1_CORE_WORDS]; // a constant that the other side has somewhere else
    M1Renumbered *renumbered;
} Judge;

static void add_of_kind(M1Diff *diff, M1Arena *arena, M1DiffKind kind, int from, int to) {
    M1_PUSH(arena, &diff->differences) = (M1Difference){kind, {from, to}, 1};
    diff->counts[kind]++;
}

static void add(M1Diff *diff, M1Arena *arena, int from, int to) {
    M1DiffKind kind = from == M1_NOWHERE ? M1_DIFF_INSERTED : M1_DIFF_CHANGED;
    add_of_kind(diff, arena, to == M1_NOWHERE ? M1_DIFF_DELETED : kind, from, to);
}

static bool differs_at(const M1Image *before, const M1Image *after, uint32_t address) {
    bool loads = m1_image_loads(before, address);
    return loads != m1_image_loads(after, address) ||
           (loads && before->words[address] != after->words[address]);
}

static M1Sequence sequence_of(M1Arena *arena, const M1Image *image) {
    enum { LONGEST = M1_CORE_WORDS + 1 };
    M1Sequence sequence = {M1_NEW(arena, M1Word, LONGEST), M1_NEW(arena, uint16_t, LONGEST),
                           M1_NEW(arena, int16_t, LONGEST), 0};
    bool in_run = false;
    for (uint32_t address = 0; address <= M1_CORE_WORDS; address++) {
        bool loads = address < M1_CORE_WORDS && m1_image_loads(image, address);
        if (loads || in_run) {
            sequence.words[sequence.count] = loads ? image->words[address] : M1_ALIGN_GAP;
            sequence.addresses[sequence.count++] = (uint16_t)address;
        }
        in_run = loads;
    }
    return sequence;
}

static bool are_alike(const void *motion, M1Word old_word, M1Word new_word) {
    return m1_motion_follows(motion, old_word, new_word);
}

// Of several like words, the old one is that to which the references have gone, and whose own
// address has followed.
static int merit(const void *context, uint32_t from, uint32_t to) {
    const M1Motion *motion = context;
    const M1Votes *votes = &motion->votes[from];
    return (votes->lead && votes->target == (int)to) + (votes->stays && from == to) +
           (m1_motion_is_instruction(motion, M1_BEFORE, from) &&
            m1_motion_follows(motion, motion->images[M1_BEFORE]->words[from],
                              motion->images[M1_AFTER]->words[to]));
}

// More passes would not help programs that have little in common, and those take longest.
static bool is_hopeless(const M1Alignment *alignment) {
    const M1Sequence *sides = alignment->sides;
    int paired = 0;
    for (int at = 0; at < sides[M1_BEFORE].count; at++) {
        paired += sides[M1_BEFORE].partners[at] != M1_NOWHERE;
    }
    return paired * 2 < sides[M1_BEFORE].count && paired * 2 < sides[M1_AFTER].count;
}

static void find_motion(M1Motion *motion) {
    M1Alignment alignment = {.arena = motion->arena, .context = motion};
    for (int side = 0; side < M1_SIDES; side++) {
        alignment.sides[side] = sequence_of(motion->arena, motion->images[side]);
    }
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        if (!m1_motion_pair(motion, &alignment) && pass > 0) {
            break;
        }
        m1_motion_learn(motion);
        if (pass > 0 && is_hopeless(&alignment)) {
            break;
        }
        alignment.are_alike = are_alike;
        alignment.merit = merit;
    }
}

// A `lac \a` that becomes `lac \b` may give the same word, since variables and constants are placed
// in the order of their first use. Only the source can tell.
static bool has_other_meaning(const Judge *judge, uint32_t from, uint32_t to) {
    const M1DiffSide *sides = judge->diff->sides;
    M1Word word = judge->motion->images[M1_BEFORE]->words[from];
    return sides[M1_BEFORE].program->origins[from] && sides[M1_AFTER].program->origins[to] &&
           m1_motion_is_instruction(judge->motion, M1_BEFORE, from) &&
           !m1_motion_follows(judge->motion, word, word) && m1_diff_lines_differ(sides, from, to);
}

// Whether the uses of some word close by have changed, as they do when a real pool moves.
static bool has_stirred(const M1Motion *motion, uint32_t address) {
    enum { CLOSE = 2 };
    bool stirred = false;
    for (uint32_t at = address - CLOSE; at != address + CLOSE + 1; at++) {
        stirred |= at < M1_CORE_WORDS && motion->votes[at].lead;
    }
    return stirred;
}

// A changed constant is reported once, in the pool, and not at each use. But if an instruction has
// gone over to another constant, it has changed, though the pool's new order may leave its word the
// same.
static bool reads_other_constant(const Judge *judge, uint32_t address, M1Word new_word) {
    const M1Motion *motion = judge->motion;
    uint32_t from = m1_motion_operand(motion->images[M1_BEFORE]->words[address]);
    uint32_t to = m1_motion_operand(new_word);
    return motion->is_constant[M1_BEFORE][from] && motion->is_constant[M1_AFTER][to] &&
           (motion->partners[M1_BEFORE][from] != (int)to || judge->is_pooled[M1_BEFORE][from] ||
            judge->is_pooled[M1_AFTER][to]) &&
           (motion->knows_constants || has_stirred(motion, from)) &&
           m1_motion_is_executed(motion, address) && !m1_motion_is_same_constant(motion, from, to);
}

// A constant that is still wanted elsewhere has not changed, so then its use has.
static bool is_renumbered(const Judge *judge, uint32_t address, M1Word new_word) {
    uint32_t from = m1_motion_operand(judge->motion->images[M1_BEFORE]->words[address]);
    return judge->renumbered->is_changed[address] ||
           (judge->renumbered->uses_changed[address] &&
            (judge->is_pooled[M1_BEFORE][from] ||
             judge->is_pooled[M1_AFTER][m1_motion_operand(new_word)]));
}

static bool is_changed(const Judge *judge, uint32_t from, uint32_t to) {
    M1Word old_word = judge->motion->images[M1_BEFORE]->words[from];
    M1Word new_word = judge->motion->images[M1_AFTER]->words[to];
    if (is_renumbered(judge, from, new_word) || reads_other_constant(judge, from, new_word)) {
        return true;
    }
    if (old_word == new_word) {
        return has_other_meaning(judge, from, to);
    }
    if (m1_align_is_placeholder(old_word, from, new_word, to)) {
        return false;
    }
    return m1_align_shape(old_word) != m1_align_shape(new_word) ||
           !m1_motion_follows(judge->motion, old_word, new_word);
}

// A constant that an unchanged instruction finds elsewhere is neither inserted nor deleted.
static void find_pooled(Judge *judge) {
    const M1Motion *motion = judge->motion;
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        if (!motion->bonds[M1_BEFORE][address] || judge->renumbered->uses_changed[address]) {
            continue;
        }
        M1Word old_word = motion->images[M1_BEFORE]->words[address];
        M1Word new_word = motion->images[M1_AFTER]->words[motion->partners[M1_BEFORE][address]];
        uint32_t from = m1_motion_operand(old_word);
        uint32_t to = m1_motion_operand(new_word);
        if (motion->is_constant[M1_BEFORE][from] && motion->partners[M1_BEFORE][from] != (int)to &&
            (m1_effects_flags(&motion->flow.effects, old_word) & M1_READS) &&
            m1_align_shape(old_word) == m1_align_shape(new_word) &&
            m1_motion_follows(motion, old_word, new_word)) {
            judge->is_pooled[M1_BEFORE][from] = true;
            judge->is_pooled[M1_AFTER][to] = true;
        }
    }
}

static void judge_lone_word(const Judge *judge, int side, int address) {
    if (judge->is_pooled[side][address]) {
        judge->diff->moved += side == M1_AFTER;
    } else if (side == M1_BEFORE) {
        add(judge->diff, judge->arena, address, M1_NOWHERE);
    } else {
        add(judge->diff, judge->arena, M1_NOWHERE, address);
    }
}

static void judge_pair(const Judge *judge, int from, int to) {
    const M1Image *const *images = judge->motion->images;
    if (!is_changed(judge, (uint32_t)from, (uint32_t)to)) {
        judge->diff->moved +=
            from != to || images[M1_BEFORE]->words[from] != images[M1_AFTER]->words[to];
    } else if (judge->is_pooled[M1_BEFORE][from] || judge->is_pooled[M1_AFTER][to]) {
        judge_lone_word(judge, M1_BEFORE, from);
        judge_lone_word(judge, M1_AFTER, to);
    } else {
        add(judge->diff, judge->arena, from, to);
    }
}

// Returns the block's length.
static int judge_block(const Judge *judge, int to) {
    const M1Motion *motion = judge->motion;
    int from = motion->partners[M1_AFTER][to];
    add_of_kind(judge->diff, judge->arena, M1_DIFF_BLOCK, from, to);
    size_t entry = judge->diff->differences.count - 1;
    int length = 0;
    for (; to + length < (int)M1_CORE_WORDS &&
           motion->bonds[M1_AFTER][to + length] == M1_BOND_BLOCK &&
           motion->partners[M1_AFTER][to + length] == from + length;
         length++) {
        judge_pair(judge, from + length, to + length);
    }
    judge->diff->differences.items[entry].length = (unsigned)length;
    return length;
}

// Judges the deleted words from *next up to an old address.
static void judge_deletions(const Judge *judge, int *next, int limit) {
    const M1Motion *motion = judge->motion;
    for (; *next < limit; ++*next) {
        if (m1_image_loads(motion->images[M1_BEFORE], (uint32_t)*next) &&
            !motion->bonds[M1_BEFORE][*next]) {
            judge_lone_word(judge, M1_BEFORE, *next);
        }
    }
}

static void judge_words(const Judge *judge) {
    const M1Motion *motion = judge->motion;
    int next = 0;
    for (int to = 0; to < (int)M1_CORE_WORDS; to++) {
        if (motion->bonds[M1_AFTER][to] == M1_BOND_BLOCK) {
            to += judge_block(judge, to) - 1;
        } else if (motion->bonds[M1_AFTER][to]) {
            judge_deletions(judge, &next, motion->partners[M1_AFTER][to]);
            judge_pair(judge, motion->partners[M1_AFTER][to], to);
        } else if (m1_image_loads(motion->images[M1_AFTER], (uint32_t)to)) {
            judge_lone_word(judge, M1_AFTER, to);
        }
    }
    judge_deletions(judge, &next, M1_CORE_WORDS);
}

static void compare_aligned(M1Diff *diff, M1Arena *arena) {
    const M1Program *before = diff->sides[M1_BEFORE].program;
    const M1Program *after = diff->sides[M1_AFTER].program;
    M1Motion *motion = M1_NEW(arena, M1Motion, 1);
    m1_motion_init(motion, arena, before, after);
    find_motion(motion);
    Judge judge = {diff, arena, motion, m1_arena_alloc(arena, M1_SIDES * M1_CORE_WORDS),
                   m1_renumbered_find(motion, diff->sides)};
    find_pooled(&judge);
    judge_words(&judge);
    diff->reordered.items = motion->reordered.items;
    diff->reordered.count = motion->reordered.count;
    if (diff->start_changed && before->image.has_start && after->image.has_start) {
        diff->start_moved = m1_motion_follows(motion, before->image.start, after->image.start);
        diff->start_changed = !diff->start_moved;
    }
}

void m1_diff_compare(M1Diff *diff, M1Arena *arena, bool exact) {
    const M1Image *before = &diff->sides[M1_BEFORE].program->image;
    const M1Image *after = &diff->sides[M1_AFTER].program->image;
    diff->start_changed = before->start != after->start; // with none, its tape starts at 0
    size_t unequal = 0;
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        unequal += differs_at(before, after, address);
    }
    if (!exact && unequal) {
        M1Diff aligned = *diff;
        compare_aligned(&aligned, arena);
        // Programs that have nothing in common are shorter told address by address.
        if (aligned.differences.count < unequal) {
            *diff = aligned;
            return;
        }
    }
    for (uint32_t address = 0; unequal && address < M1_CORE_WORDS; address++) {
        if (differs_at(before, after, address)) {
            int from = m1_image_loads(before, address) ? (int)address : M1_NOWHERE;
            int to = m1_image_loads(after, address) ? (int)address : M1_NOWHERE;
            add(diff, arena, from, to);
        }
    }
}
