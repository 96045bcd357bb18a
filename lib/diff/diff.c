// Comparing two programs. Their words are lined up, and then each is judged in the order of the new
// program. One without a partner is inserted or deleted. A pair has changed or has only moved, and
// in doubt it has changed.

#include "diff/comparison.h"

#include <stdlib.h>

typedef struct {
    const M1Comparison *comparison;
    M1Diff *diff;
    bool *is_counted; // For each new address, whether it is among the words that only moved.
} Judge;

static bool uses_constant(const M1Build *build, int at) {
    if (at == M1_NOWHERE) {
        return false;
    }
    const M1Facts *facts = &build->facts[at];
    uint32_t operand = m1_address_operand(facts->address, facts->word);
    return facts->is_known ? facts->place.is_constant && facts->place.sum == operand
                           : build->findings[operand].is_constant;
}

static M1Difference *add(const Judge *judge, M1DiffKind kind, int from, int to) {
    const M1Build *builds = judge->comparison->builds;
    M1Difference *difference = &M1_PUSH(judge->comparison->arena, &judge->diff->differences);
    *difference = (M1Difference){.kind = kind,
                                 .addresses = {from, to},
                                 .has_constant = {uses_constant(&builds[M1_BEFORE], from),
                                                  uses_constant(&builds[M1_AFTER], to)}};
    judge->diff->counts[kind]++;
    return difference;
}

// A constant is not listed itself, since each word that uses it shows its value.
static bool is_lone_word(const M1Build *build, uint32_t at) {
    return build->facts[at].is_loaded && build->partners[at] == M1_NOWHERE &&
           !build->findings[at].is_constant;
}

// Lists the deleted words from *next up to `end`.
static void list_deleted(const Judge *judge, uint32_t *next, uint32_t end) {
    for (; *next < end; ++*next) {
        if (is_lone_word(&judge->comparison->builds[M1_BEFORE], *next)) {
            add(judge, M1_DIFF_DELETED, (int)*next, M1_NOWHERE);
        }
    }
}

static bool are_constants(const M1Comparison *comparison, M1Move pair) {
    return m1_findings_at(comparison, M1_BEFORE, pair)->is_constant &&
           m1_findings_at(comparison, M1_AFTER, pair)->is_constant;
}

static bool are_equal(const M1Comparison *comparison, M1Move pair) {
    return m1_facts_at(comparison, M1_BEFORE, pair)->word ==
           m1_facts_at(comparison, M1_AFTER, pair)->word;
}

static void count_if_moved(const Judge *judge, M1Move pair) {
    bool *is_counted = &judge->is_counted[pair.at[M1_AFTER]];
    if (!*is_counted &&
        (pair.at[M1_BEFORE] != pair.at[M1_AFTER] || !are_equal(judge->comparison, pair))) {
        *is_counted = true;
        judge->diff->moved++;
    }
}

static void judge_pair(const Judge *judge, M1Move pair) {
    const M1Comparison *comparison = judge->comparison;
    if (are_constants(comparison, pair)) {
        return;
    }
    bool is_same = m1_words_compare(comparison, pair) == M1_WORDS_SAME;
    bool goes_astray = m1_words_go_astray(comparison, pair);
    if (!is_same || goes_astray) {
        add(judge, M1_DIFF_CHANGED, (int)pair.at[M1_BEFORE], (int)pair.at[M1_AFTER])->is_astray =
            goes_astray && (is_same || are_equal(comparison, pair));
        return;
    }
    count_if_moved(judge, pair);
    M1Move operands;
    if (m1_words_imply(comparison, pair, &operands) && are_constants(comparison, operands)) {
        count_if_moved(judge, operands);
    }
}

// Returns how many words of a moved block begin at a new address, or 0 if none begins there.
static unsigned block_at(const M1Build *build, uint32_t first) {
    uint32_t at = first;
    while (m1_image_loads(build->image, at) && build->in_block[at] &&
           !build->findings[at].is_constant &&
           build->partners[at] == build->partners[first] + (int)(at - first)) {
        at++;
    }
    return at - first;
}

static void judge_words(const Judge *judge) {
    const M1Build *new = &judge->comparison->builds[M1_AFTER];
    uint32_t next_old = 0;
    uint32_t block_end = 0;
    for (uint32_t at = 0; at < new->image->end; at++) {
        int partner = new->partners[at];
        if (is_lone_word(new, at)) {
            add(judge, M1_DIFF_INSERTED, M1_NOWHERE, (int)at);
        }
        if (partner == M1_NOWHERE || !new->facts[at].is_loaded) {
            continue;
        }
        unsigned length = at < block_end ? 0 : block_at(new, at);
        if (length) {
            add(judge, M1_DIFF_BLOCK, partner, (int)at)->length = length;
            block_end = at + length;
        }
        list_deleted(judge, &next_old, new->in_block[at] ? 0 : (uint32_t)partner);
        judge_pair(judge, (M1Move){{(uint32_t)partner, at}});
    }
    list_deleted(judge, &next_old, judge->comparison->end);
}

static int ascending(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

// A variable is out of order if it does not have the same rank among the new addresses as the old.
static void list_reordered(const M1Comparison *comparison, M1Diff *diff) {
    const M1Findings *findings = comparison->builds[M1_BEFORE].findings;
    uint16_t *in_order = M1_NEW(comparison->arena, uint16_t, comparison->end);
    size_t count = 0;
    for (uint32_t at = 0; at < comparison->end; at++) {
        if (findings[at].is_followed) {
            in_order[count++] = findings[at].storage;
        }
    }
    qsort(in_order, count, sizeof *in_order, ascending);
    for (uint32_t at = 0; at < comparison->end; at++) {
        if (findings[at].is_followed && findings[at].storage != *in_order++) {
            M1_PUSH(comparison->arena, &diff->reordered) = at;
        }
    }
}

static void compare_aligned(const M1Comparison *comparison, M1Diff *diff) {
    m1_partners_find(comparison);
    judge_words(&(Judge){comparison, diff, M1_NEW(comparison->arena, bool, comparison->end)});
    list_reordered(comparison, diff);
    const M1Image *before = comparison->builds[M1_BEFORE].image;
    const M1Image *after = comparison->builds[M1_AFTER].image;
    if (diff->start_changed && before->has_start && after->has_start &&
        before->start < comparison->end && after->start < comparison->end) {
        diff->start_moved = m1_motion_has(comparison, (M1Move){{before->start, after->start}});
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
    M1_EACH (const M1Difference, difference, diff->differences) {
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
    m1_facts_gather(&comparison, diff->sides);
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
            add(&(Judge){&comparison, diff, NULL}, from == M1_NOWHERE ? M1_DIFF_INSERTED : kind,
                from, to);
        }
    }
}
