// Comparing two programs. Which words are the same depends on where addresses have gone, and that
// depends on which words are the same. So the words are first lined up on trust, as if any address
// could have gone anywhere, and then again by what that showed. Then each pair is judged, and in
// doubt it is a change.

#include "diff/comparison.h"

#include <stdlib.h>

enum { MOST_PASSES = 3 };

// The costs of lining up make the report as short as it can be: a changed word costs about as much
// as an inserted one. The small amounts only choose among reports of one length.
enum {
    ON_TRUST = 1,
    OTHER_OPERAND = M1_ALIGN_LONE,
    OTHER_WORD = M1_ALIGN_LONE * 3 / 2,
    NEVER = 4 * M1_ALIGN_LONE,
    VOTED_FOR = -3,
};

// The key of the first free address after a run of words. It keeps the runs apart.
#define END_OF_RUN (M1_WORD_MASK + 1)

typedef struct {
    M1Comparison *comparison;
    M1Alignment alignment;
    uint32_t *addresses[M1_SIDES]; // of the items in the sequences
    bool on_trust;
} Matcher;

static int cost(const void *context, int old_at, int new_at) {
    const Matcher *matcher = context;
    const M1Comparison *comparison = matcher->comparison;
    const M1Sequence *sides = matcher->alignment.sides;
    int ends = (sides[M1_BEFORE].keys[old_at] == END_OF_RUN) +
               (sides[M1_AFTER].keys[new_at] == END_OF_RUN);
    if (ends) {
        return ends == M1_SIDES ? 0 : NEVER;
    }
    M1Move pair = {{matcher->addresses[M1_BEFORE][old_at], matcher->addresses[M1_AFTER][new_at]}};
    const M1Address *old = m1_comparison_at(comparison, M1_BEFORE, pair);
    int votes = old->lead && old->vote == (int)pair.at[M1_AFTER] ? VOTED_FOR : 0;
    M1Word before = m1_comparison_word(comparison, M1_BEFORE, pair);
    M1Word after = m1_comparison_word(comparison, M1_AFTER, pair);
    bool may_be_pointers = before < comparison->end && after < comparison->end;
    if (!may_be_pointers && abs((int)before - (int)after) >= (int)M1_FIELD_WORDS) {
        return votes + OTHER_WORD; // no address has moved so far
    }
    M1Likeness likeness = m1_words_compare(comparison, pair);
    if (likeness == M1_WORDS_SAME || (likeness == M1_WORDS_ELSEWHERE && matcher->on_trust)) {
        return votes + (likeness == M1_WORDS_SAME ? 0 : ON_TRUST);
    }
    return votes + ((before ^ after) <= M1_ADDRESS_MASK ? OTHER_OPERAND : OTHER_WORD);
}

// The key is what is left of a word without the bits that may be an address.
static uint32_t key_of(const M1Comparison *comparison, int side, uint32_t address) {
    const M1Build *build = &comparison->builds[side];
    M1Word word = build->image->words[address];
    M1Word top = word & ~M1_ADDRESS_MASK;
    bool may_hold_address =
        top < M1_OP_SKP || (top & M1_OPCODE_MASK) == M1_OP_LAW || top == (M1_OP_OPR | M1_INDIRECT);
    if (!build->flow && !comparison->builds[1 - side].flow) {
        may_hold_address = m1_program_origin(build->program, address)->place.count != 0;
    }
    return may_hold_address ? top : word;
}

// Each field is a part of the sequence.
static void make_sequence(Matcher *matcher, int side) {
    const M1Comparison *comparison = matcher->comparison;
    const M1Image *image = comparison->builds[side].image;
    size_t most = image->end;
    M1Sequence sequence = {.keys = M1_NEW(comparison->arena, uint32_t, most),
                           .partners = M1_NEW(comparison->arena, int, most),
                           .bonds = M1_NEW(comparison->arena, uint8_t, most)};
    matcher->addresses[side] = M1_NEW(comparison->arena, uint32_t, most);
    sequence.part_starts = M1_NEW(comparison->arena, int, m1_address_field(comparison->end) + 1);
    for (uint32_t address = 0; address < comparison->end; address++) {
        bool loads = m1_image_loads(image, address);
        if (loads || (address % M1_FIELD_WORDS && m1_image_loads(image, address - 1))) {
            sequence.keys[sequence.count] = loads ? key_of(comparison, side, address) : END_OF_RUN;
            matcher->addresses[side][sequence.count++] = address;
        }
        sequence.part_starts[m1_address_field(address) + 1] = sequence.count;
    }
    matcher->alignment.sides[side] = sequence;
}

// Returns whether any word has another partner than it had.
static bool take_partners(const Matcher *matcher) {
    bool is_new = false;
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Sequence *sequence = &matcher->alignment.sides[side];
        M1Address *addresses = matcher->comparison->builds[side].addresses;
        for (int i = 0; i < sequence->count; i++) {
            M1Address *address = &addresses[matcher->addresses[side][i]];
            int other = sequence->partners[i];
            int partner = other == M1_NOWHERE ? other : (int)matcher->addresses[1 - side][other];
            is_new |= partner != address->partner;
            address->partner = partner;
            address->in_block = sequence->bonds[i] == M1_BOND_BLOCK;
        }
    }
    return is_new;
}

static void find_partners(M1Comparison *comparison) {
    Matcher matcher = {.comparison = comparison};
    matcher.alignment = (M1Alignment){.arena = comparison->arena,
                                      .part_count = (int)m1_address_field(comparison->end),
                                      .cost = cost,
                                      .context = &matcher};
    make_sequence(&matcher, M1_BEFORE);
    make_sequence(&matcher, M1_AFTER);
    m1_motion_begin(comparison);
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        matcher.on_trust = pass == 0;
        m1_align(&matcher.alignment);
        if (!take_partners(&matcher)) {
            break;
        }
        m1_motion_learn(comparison);
    }
}

// Some words of a table may pass for instructions. So code is believed only in a run of words that
// the flow of control surely enters, if that can be followed at all.
static void mark_code(const M1Build *build) {
    const uint8_t *marks = build->flow->marks;
    for (uint32_t first = 0, end = 0; first < build->image->end; first = end + 1) {
        bool is_entered = !build->image->has_start;
        for (end = first; m1_image_loads(build->image, end); end++) {
            is_entered |= marks[end] & M1_FLOW_SURE || end == build->image->start;
        }
        for (uint32_t address = first; is_entered && address < end; address++) {
            build->addresses[address].is_code = marks[address] & M1_FLOW_CODE;
        }
    }
}

static M1Build build_of(const M1Comparison *comparison, const M1Program *program) {
    M1Build build = {.program = program,
                     .image = &program->image,
                     .addresses = M1_NEW(comparison->arena, M1Address, comparison->end)};
    for (uint32_t address = 0; address < comparison->end; address++) {
        build.addresses[address].partner = build.addresses[address].storage = M1_NOWHERE;
        if (!build.flow && m1_image_loads(build.image, address) &&
            !m1_program_origin(program, address)) {
            build.flow = m1_flow_trace(comparison->arena, build.image);
            mark_code(&build);
        }
    }
    return build;
}

static M1Difference *add(const M1Comparison *comparison, M1Diff *diff, M1DiffKind kind, int from,
                         int to) {
    M1Difference *difference = &M1_PUSH(comparison->arena, &diff->differences);
    *difference = (M1Difference){.kind = kind, .addresses = {from, to}};
    diff->counts[kind]++;
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Build *build = &comparison->builds[side];
        uint32_t at = (uint32_t)difference->addresses[side];
        if (m1_image_loads(build->image, at)) {
            const M1Event *event = m1_program_origin(build->program, at);
            uint32_t operand = m1_address_operand(at, build->image->words[at]);
            difference->has_constant[side] =
                event ? event->place.is_constant && event->place.sum == operand
                      : build->addresses[operand].by_value;
        }
    }
    return difference;
}

// A constant is not listed itself, since each word that uses it shows its value.
static void judge_lone_word(const M1Comparison *comparison, M1Diff *diff, int side, uint32_t at) {
    const M1Build *build = &comparison->builds[side];
    const M1Address *address = &build->addresses[at];
    if (m1_image_loads(build->image, at) && address->partner == M1_NOWHERE && !address->by_value) {
        add(comparison, diff, side == M1_BEFORE ? M1_DIFF_DELETED : M1_DIFF_INSERTED,
            side == M1_BEFORE ? (int)at : M1_NOWHERE, side == M1_AFTER ? (int)at : M1_NOWHERE);
    }
}

static bool are_constants(const M1Comparison *comparison, M1Move pair) {
    return m1_comparison_at(comparison, M1_BEFORE, pair)->by_value &&
           m1_comparison_at(comparison, M1_AFTER, pair)->by_value;
}

static void count_if_moved(const M1Comparison *comparison, M1Diff *diff, M1Move pair) {
    M1Address *address = m1_comparison_at(comparison, M1_AFTER, pair);
    if (!address->is_counted && (pair.at[M1_BEFORE] != pair.at[M1_AFTER] ||
                                 m1_comparison_word(comparison, M1_BEFORE, pair) !=
                                     m1_comparison_word(comparison, M1_AFTER, pair))) {
        address->is_counted = true;
        diff->moved++;
    }
}

static void judge_pair(const M1Comparison *comparison, M1Diff *diff, M1Move pair) {
    if (are_constants(comparison, pair)) {
        return;
    }
    bool is_same = m1_words_compare(comparison, pair) == M1_WORDS_SAME;
    bool goes_astray = m1_words_go_astray(comparison, pair);
    if (!is_same || goes_astray) {
        bool looks_same = is_same || m1_comparison_word(comparison, M1_BEFORE, pair) ==
                                         m1_comparison_word(comparison, M1_AFTER, pair);
        add(comparison, diff, M1_DIFF_CHANGED, (int)pair.at[M1_BEFORE], (int)pair.at[M1_AFTER])
            ->is_astray = goes_astray && looks_same;
        return;
    }
    count_if_moved(comparison, diff, pair);
    M1Move operands;
    if (m1_words_imply(comparison, pair, &operands) && are_constants(comparison, operands)) {
        count_if_moved(comparison, diff, operands);
    }
}

// Returns how many words of a moved block begin at a new address, or 0 if none begins there.
static unsigned block_at(const M1Build *new, uint32_t at) {
    const M1Address *first = &new->addresses[at];
    unsigned length = 0;
    while (m1_image_loads(new->image, at + length) && first[length].in_block &&
           !first[length].by_value && first[length].partner == first->partner + (int)length) {
        length++;
    }
    return length;
}

static void judge_words(const M1Comparison *comparison, M1Diff *diff) {
    const M1Build *new = &comparison->builds[M1_AFTER];
    uint32_t next_old = 0; // the deleted words above this one have been listed
    uint32_t block_end = 0;
    for (uint32_t at = 0; at < new->image->end; at++) {
        const M1Address *address = &new->addresses[at];
        if (address->partner == M1_NOWHERE || !m1_image_loads(new->image, at)) {
            judge_lone_word(comparison, diff, M1_AFTER, at);
            continue;
        }
        unsigned length = at < block_end ? 0 : block_at(new, at);
        if (length) {
            add(comparison, diff, M1_DIFF_BLOCK, address->partner, (int)at)->length = length;
            block_end = at + length;
        }
        while (!address->in_block && next_old < (uint32_t)address->partner) {
            judge_lone_word(comparison, diff, M1_BEFORE, next_old++);
        }
        judge_pair(comparison, diff, (M1Move){{(uint32_t)address->partner, at}});
    }
    while (next_old < comparison->end) {
        judge_lone_word(comparison, diff, M1_BEFORE, next_old++);
    }
}

static void compare_aligned(M1Comparison *comparison, M1Diff *diff) {
    find_partners(comparison);
    judge_words(comparison, diff);
    m1_motion_list_reordered(comparison, diff);
    const M1Image *before = comparison->builds[M1_BEFORE].image;
    const M1Image *after = comparison->builds[M1_AFTER].image;
    M1Move start = {{before->start, after->start}};
    if (diff->start_changed && before->has_start && after->has_start &&
        before->start < comparison->end && after->start < comparison->end) {
        diff->start_moved = m1_motion_has(comparison, start);
        diff->start_changed = !diff->start_moved;
    }
}

static bool differs_at(const M1Image *before, const M1Image *after, uint32_t at) {
    return m1_image_loads(before, at) != m1_image_loads(after, at) ||
           (m1_image_loads(before, at) && before->words[at] != after->words[at]);
}

// Counts the differences that an exact comparison of the two words would find too.
static size_t count_unequal(const M1Diff *diff) {
    size_t count = 0;
    for (size_t i = 0; i < diff->differences.count; i++) {
        const M1Difference *difference = &diff->differences.items[i];
        count += difference->kind != M1_DIFF_CHANGED ||
                 (!difference->is_astray && !difference->has_constant[M1_AFTER]);
    }
    return count;
}

void m1_diff_compare(M1Diff *diff, M1Arena *arena, bool exact) {
    const M1Image *before = &diff->sides[M1_BEFORE].program->image;
    const M1Image *after = &diff->sides[M1_AFTER].program->image;
    M1Comparison comparison = {.arena = arena,
                               .end = before->end > after->end ? before->end : after->end};
    diff->start_changed = before->start != after->start; // with none, its tape starts at 0
    size_t unequal = 0;
    for (uint32_t at = 0; at < comparison.end; at++) {
        unequal += differs_at(before, after, at);
    }
    if (!unequal) {
        return;
    }
    m1_effects_init(&comparison.effects);
    for (int side = 0; side < M1_SIDES; side++) {
        comparison.builds[side] = build_of(&comparison, diff->sides[side].program);
    }
    M1Diff aligned = *diff;
    if (!exact) {
        compare_aligned(&comparison, &aligned);
    }
    // Programs that have nothing in common are shorter told address by address.
    if ((aligned.differences.count || aligned.moved) && count_unequal(&aligned) <= unequal) {
        *diff = aligned;
        return;
    }
    for (uint32_t at = 0; at < comparison.end; at++) {
        int from = m1_image_loads(before, at) ? (int)at : M1_NOWHERE;
        int to = m1_image_loads(after, at) ? (int)at : M1_NOWHERE;
        M1DiffKind kind = to == M1_NOWHERE ? M1_DIFF_DELETED : M1_DIFF_CHANGED;
        if (differs_at(before, after, at)) {
            add(&comparison, diff, from == M1_NOWHERE ? M1_DIFF_INSERTED : kind, from, to);
        }
    }
}
