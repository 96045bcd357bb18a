// Two builds of a program mostly differ in a few places, and Myers's search finds those at once.
// Its time grows as the square of their number, so when there are many, the sequences are first cut
// at runs of words that occur just once in each. What is then still too unlike gets no partners.

#include "diff/align.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_EDITS = 64, MOST_EDITS = 256 };

// The parts of the two sequences that are yet to be lined up.
typedef struct {
    int old_at, old_end, new_at, new_end;
} Range;

static bool is_empty(Range range) {
    return range.old_at == range.old_end || range.new_at == range.new_end;
}

static Range pair_ends(M1Alignment *alignment, Range range) {
    while (!is_empty(range) && m1_align_alike(alignment, range.old_at, range.new_at)) {
        m1_align_pair(alignment, range.old_at++, range.new_at++);
    }
    while (!is_empty(range) && m1_align_alike(alignment, range.old_end - 1, range.new_end - 1)) {
        m1_align_pair(alignment, --range.old_end, --range.new_end);
    }
    return range;
}

// For each number of deletions among so many edits: how many old words the best path has used.
static int16_t *trail_row(const M1Alignment *alignment, int edits) {
    return alignment->trail + edits * (edits + 1) / 2;
}

static bool ends_in_insertion(const int16_t *earlier, int edits, int deletions) {
    return deletions == 0 || (deletions < edits && earlier[deletions - 1] < earlier[deletions]);
}

static inline int after_edit(const int16_t *earlier, int edits, int deletions) {
    if (edits == 0) {
        return 0;
    }
    return ends_in_insertion(earlier, edits, deletions) ? earlier[deletions]
                                                        : earlier[deletions - 1] + 1;
}

static void retrace(M1Alignment *alignment, Range range, int edits, int deletions) {
    for (; edits >= 0; edits--) {
        const int16_t *earlier = trail_row(alignment, edits ? edits - 1 : 0);
        int shift = edits - 2 * deletions;
        int end = trail_row(alignment, edits)[deletions];
        for (int at = after_edit(earlier, edits, deletions); at < end; at++) {
            m1_align_pair(alignment, range.old_at + at, range.new_at + at + shift);
        }
        deletions -= !ends_in_insertion(earlier, edits, deletions);
    }
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Returns false, having paired nothing, if it would take more than so many edits.
static bool search(M1Alignment *alignment, Range range, int most_edits) {
    int old_count = range.old_end - range.old_at;
    int new_count = range.new_end - range.new_at;
    if (abs(old_count - new_count) > most_edits) {
        return false;
    }
    // The lengths fix the difference of insertions and deletions, and that bounds each.
    int most_deletions = least(old_count, (most_edits + old_count - new_count) / 2);
    int most_insertions = most_deletions + new_count - old_count;
    for (int edits = 0; edits <= most_deletions + most_insertions; edits++) {
        const int16_t *earlier = trail_row(alignment, edits ? edits - 1 : 0);
        int last = least(edits, most_deletions);
        for (int deletions = edits - least(edits, most_insertions); deletions <= last;
             deletions++) {
            int shift = edits - 2 * deletions;
            int at = after_edit(earlier, edits, deletions);
            while (at < old_count && at + shift < new_count &&
                   m1_align_alike(alignment, range.old_at + at, range.new_at + at + shift)) {
                at++;
            }
            trail_row(alignment, edits)[deletions] = (int16_t)at;
            if (at >= old_count && at + shift >= new_count) {
                retrace(alignment, range, edits, deletions);
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    int old_at, new_at;
    int below; // the anchor before it in the longest chain that ends in it
} Anchor;

typedef M1_VECTOR(Anchor) Anchors;

// Where a run of words begins that each side of the range has just once, in the new side's order.
static Anchors find_anchors(const M1Alignment *alignment, Range range, bool by_shape) {
    enum { EXACT_RUN = 4, SHAPE_RUN = 8, IN_OLD = 1 << 16, REPEATED = 1 << 17 };
    const int run = by_shape ? SHAPE_RUN : EXACT_RUN;
    const M1Word *old_words = alignment->sides[M1_BEFORE].words;
    const M1Word *new_words = alignment->sides[M1_AFTER].words;
    M1Map seen = {0};
    for (int at = range.old_at; at + run <= range.old_end; at++) {
        uint32_t *entry =
            m1_map_at(&seen, alignment->arena, m1_align_key(old_words + at, run, by_shape));
        *entry |= *entry ? REPEATED : IN_OLD | (uint32_t)at;
    }
    Anchors anchors = {0};
    uint16_t *claims = M1_NEW(alignment->arena, uint16_t, (size_t)(range.old_end - range.old_at));
    for (int at = range.new_at; at + run <= range.new_end; at++) {
        uint32_t entry = m1_map_get(&seen, m1_align_key(new_words + at, run, by_shape));
        if (entry && !(entry & REPEATED)) {
            int old_at = (int)(entry % IN_OLD);
            claims[old_at - range.old_at]++;
            M1_PUSH(alignment->arena, &anchors) = (Anchor){old_at, at, M1_NOWHERE};
        }
    }
    size_t found = anchors.count;
    anchors.count = 0;
    for (size_t i = 0; i < found; i++) {
        if (claims[anchors.items[i].old_at - range.old_at] == 1) {
            anchors.items[anchors.count++] = anchors.items[i];
        }
    }
    return anchors;
}

// Links the most anchors that are in order on both sides, and returns the last of them.
static int chain_anchors(M1Arena *arena, Anchors anchors) {
    int *last_of_length = M1_NEW(arena, int, anchors.count);
    int longest = 0;
    for (int i = 0; i < (int)anchors.count; i++) {
        int low = 0;
        for (int high = longest; low < high;) {
            int middle = (low + high) / 2;
            if (anchors.items[last_of_length[middle]].old_at < anchors.items[i].old_at) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        anchors.items[i].below = low ? last_of_length[low - 1] : M1_NOWHERE;
        last_of_length[low] = i;
        longest += low == longest;
    }
    return last_of_length[longest - 1];
}

// Words that have not changed at all are the surest anchors, so they cut first.
typedef enum { CUT_AT_WORDS, CUT_AT_SHAPES, CUT_NO_MORE } Cut;

static void align_range(M1Alignment *alignment, Range range, Cut cut) {
    range = pair_ends(alignment, range);
    if (is_empty(range) || search(alignment, range, cut == CUT_NO_MORE ? MOST_EDITS : FEW_EDITS) ||
        cut == CUT_NO_MORE) {
        return;
    }
    Anchors anchors = find_anchors(alignment, range, cut == CUT_AT_SHAPES);
    Cut next = cut == CUT_AT_WORDS ? CUT_AT_SHAPES : CUT_NO_MORE;
    int last = anchors.count ? chain_anchors(alignment->arena, anchors) : M1_NOWHERE;
    for (int i = last; i != M1_NOWHERE; i = anchors.items[i].below) {
        Anchor anchor = anchors.items[i];
        align_range(alignment, (Range){anchor.old_at, range.old_end, anchor.new_at, range.new_end},
                    next);
        range.old_end = anchor.old_at;
        range.new_end = anchor.new_at;
    }
    align_range(alignment, range, next);
}

void m1_align(M1Alignment *alignment) {
    if (!alignment->trail) {
        alignment->trail =
            M1_NEW(alignment->arena, int16_t, (MOST_EDITS + 1) * (MOST_EDITS + 2) / 2);
    }
    for (int side = 0; side < M1_SIDES; side++) {
        M1Sequence *sequence = &alignment->sides[side];
        memset(sequence->partners, M1_NOWHERE, (size_t)sequence->count * sizeof(int16_t));
    }
    Range all = {0, alignment->sides[M1_BEFORE].count, 0, alignment->sides[M1_AFTER].count};
    align_range(alignment, all, CUT_AT_WORDS);
}
