// The cheapest way to line up two sequences is found by filling in a table, as for an edit
// distance. That takes time as the product of their lengths, so they are first cut into pieces.
//
// A run of four keys that each sequence has just once is a pair of twins. Of all the twins, the
// longest chain that is in the same order on both sides is taken as settled, and the table is
// filled in only for what lies between. Twins that are out of order show a block that has moved.

#include "diff/align.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

// How far the search of a table strays from its diagonal. This keeps the time linear.
enum { REACH = 64 };

// Each run of lone items costs this much more, so that an insertion is kept in one piece.
enum { NEW_RUN = 2 };

// The parts of the two sequences that are yet to be lined up.
typedef struct {
    int old_at, old_end, new_at, new_end;
} Range;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

static int cost_of(const M1Alignment *alignment, int old_at, int new_at) {
    return alignment->cost(alignment->context, old_at, new_at);
}

static bool are_alike(const M1Alignment *alignment, int old_at, int new_at) {
    return cost_of(alignment, old_at, new_at) < M1_ALIGN_LONE / 2;
}

// Makes partners of two items, which lose any that they had.
static void pair(M1Alignment *alignment, int old_at, int new_at, bool in_block) {
    const int at[M1_SIDES] = {old_at, new_at};
    for (int side = 0; side < M1_SIDES; side++) {
        M1Sequence *sequence = &alignment->sides[side];
        int former = sequence->partners[at[side]];
        if (former != M1_NOWHERE) {
            alignment->sides[1 - side].partners[former] = M1_NOWHERE;
        }
        sequence->partners[at[side]] = at[1 - side];
        sequence->in_block[at[side]] = in_block;
    }
}

// The table has a row for each number of old items that have been passed, and a column for each
// number of new ones. Only a band of it is filled in, where column - row is from `low` to `high`.
typedef struct {
    Range range;
    int rows, columns, low, high;
} Band;

// How the cheapest path enters a cell.
enum { PAIRED, DELETED, INSERTED, STEP = 3 };

// The least cost of a cell if a pair comes next, and if a lone item does.
typedef struct {
    int before_pair, before_lone;
} Costs;

static uint8_t *trail_at(const M1Alignment *alignment, const Band *band, int row, int column) {
    size_t width = (size_t)least(band->high - band->low, band->columns) + 1;
    return alignment->trail.items + (size_t)row * width + (column - most(0, row + band->low));
}

static void fill_table(M1Alignment *alignment, const Band *band) {
    enum { NEVER = INT32_MAX / 2 };
    // One row is kept, by diagonal, with a spare cell at each end. It is updated from left to
    // right, so a cell has the one above it on its right.
    Costs costs[3 * REACH + 3];
    for (int i = 0; i < band->high - band->low + 3; i++) {
        costs[i] = (Costs){NEVER, NEVER};
    }
    for (int row = 0; row <= band->rows; row++) {
        int last = least(band->columns, row + band->high);
        for (int column = most(0, row + band->low); column <= last; column++) {
            Costs *cell = &costs[column - row - band->low + 1];
            int paired = row || column ? NEVER : 0;
            if (row && column) {
                paired = cell->before_pair + cost_of(alignment, band->range.old_at + row - 1,
                                                     band->range.new_at + column - 1);
            }
            int lone = least(cell[-1].before_lone, cell[1].before_lone) + M1_ALIGN_LONE;
            int lone_step = cell[-1].before_lone <= cell[1].before_lone ? INSERTED : DELETED;
            *cell = (Costs){least(paired, lone), least(paired + NEW_RUN, lone)};
            *trail_at(alignment, band, row, column) =
                (uint8_t)((paired < lone ? PAIRED : lone_step) |
                          (paired + NEW_RUN < lone ? PAIRED : lone_step) << 2);
        }
    }
}

static void follow_trail(M1Alignment *alignment, const Band *band) {
    for (int row = band->rows, column = band->columns, step = PAIRED; row && column;) {
        step = *trail_at(alignment, band, row, column) >> (step == PAIRED ? 0 : 2) & STEP;
        row -= step != INSERTED;
        column -= step != DELETED;
        if (step == PAIRED) {
            pair(alignment, band->range.old_at + row, band->range.new_at + column, false);
        }
    }
}

// Where both sides are long and one is much longer, the like items at the end are paired as they
// come, and the surplus above them is left without partners.
static Range within_reach(M1Alignment *alignment, Range range) {
    int shorter = least(range.old_end - range.old_at, range.new_end - range.new_at);
    int longer = most(range.old_end - range.old_at, range.new_end - range.new_at);
    if (longer - shorter <= REACH) {
        return range;
    }
    for (; shorter && are_alike(alignment, range.old_end - 1, range.new_end - 1); shorter--) {
        pair(alignment, --range.old_end, --range.new_end, false);
    }
    range.old_end = least(range.old_end, range.old_at + shorter + REACH);
    range.new_end = least(range.new_end, range.new_at + shorter + REACH);
    return range;
}

static void align_range(M1Alignment *alignment, Range range) {
    range = within_reach(alignment, range);
    Band band = {range, range.old_end - range.old_at, range.new_end - range.new_at, 0, 0};
    // To stray by one leaves two more items alone, which must cost less than going straight on.
    int straight = 0;
    for (int i = 0; i < least(band.rows, band.columns); i++) {
        straight += most(0, cost_of(alignment, range.old_at + i, range.new_at + i));
    }
    int stray = least(REACH, straight / (2 * M1_ALIGN_LONE));
    band.low = least(0, band.columns - band.rows) - stray;
    band.high = most(0, band.columns - band.rows) + stray;
    M1_RESERVE(alignment->arena, &alignment->trail,
               (size_t)(band.rows + 1) * (size_t)(band.high - band.low + 1));
    fill_table(alignment, &band);
    follow_trail(alignment, &band);
}

static uint64_t key_of_run(const M1Sequence *sequence, int at) {
    uint64_t key = 0;
    for (int i = 0; i < M1_ALIGN_RUN; i++) {
        key = m1_map_extend(key, sequence->keys[at + i]);
    }
    return key;
}

// Returns, for each new item, the old one at which the twin of its run begins, or M1_NOWHERE.
static int *find_twins(const M1Alignment *alignment) {
    const M1Sequence *sides = alignment->sides;
    int *twins = M1_NEW(alignment->arena, int, (size_t)sides[M1_AFTER].count + 1);
    memset(twins, M1_NOWHERE, (size_t)sides[M1_AFTER].count * sizeof(int));
    // For each run, its old index plus one, or once it is found again, that plus the new index.
    const uint32_t repeated = UINT32_MAX;
    const uint32_t old_count = (uint32_t)sides[M1_BEFORE].count;
    M1Map seen = {0};
    for (int at = 0; at + M1_ALIGN_RUN <= sides[M1_BEFORE].count; at++) {
        uint32_t *entry = m1_map_at(&seen, alignment->arena, key_of_run(&sides[M1_BEFORE], at));
        *entry = *entry ? repeated : (uint32_t)at + 1;
    }
    for (int at = 0; at + M1_ALIGN_RUN <= sides[M1_AFTER].count; at++) {
        uint32_t *entry = m1_map_at(&seen, alignment->arena, key_of_run(&sides[M1_AFTER], at));
        if (*entry && *entry <= old_count) {
            twins[at] = (int)*entry - 1;
            *entry = old_count + 1 + (uint32_t)at;
        } else if (*entry && *entry != repeated) {
            twins[*entry - old_count - 1] = M1_NOWHERE;
        }
    }
    return twins;
}

// An item is sure of its partner if the run that ends with it and the run that begins with it
// agree. Beside an insertion of like items they do not, and the table must decide.
static bool is_sure(const int *twins, int at) {
    enum { BACK = M1_ALIGN_RUN - 1 };
    return at >= BACK && twins[at] >= BACK && twins[at - BACK] == twins[at] - BACK;
}

// Pairs the longest chain of sure items that is in order, and lines up the pieces between them.
static void align_in_order(M1Alignment *alignment) {
    const int *twins = alignment->twins;
    Range range = {0, alignment->sides[M1_BEFORE].count, 0, alignment->sides[M1_AFTER].count};
    int *earlier = M1_NEW(alignment->arena, int, (size_t)range.new_end + 1);
    int *ends = M1_NEW(alignment->arena, int, (size_t)range.new_end + 1); // of each length's chain
    int longest = 0;
    ends[0] = M1_NOWHERE;
    for (int at = 0; at < range.new_end; at++) {
        if (!is_sure(twins, at)) {
            continue;
        }
        int length = 0;
        for (int high = longest; length < high;) {
            int middle = (length + high + 1) / 2;
            if (twins[ends[middle]] < twins[at]) {
                length = middle;
            } else {
                high = middle - 1;
            }
        }
        earlier[at] = ends[length];
        ends[length + 1] = at;
        longest = most(longest, length + 1);
    }
    for (int at = ends[longest]; at != M1_NOWHERE; at = earlier[at]) {
        align_range(alignment, (Range){twins[at] + 1, range.old_end, at + 1, range.new_end});
        pair(alignment, twins[at], at, false);
        range = (Range){0, twins[at], 0, at};
    }
    align_range(alignment, range);
}

static bool could_pair(const M1Alignment *alignment, int old_at, int new_at) {
    return least(old_at, new_at) >= 0 && old_at < alignment->sides[M1_BEFORE].count &&
           new_at < alignment->sides[M1_AFTER].count && are_alike(alignment, old_at, new_at);
}

// Returns whether two partners are alike, and the items on both sides of them are too.
static bool is_settled(const M1Alignment *alignment, int old_at, int new_at) {
    return could_pair(alignment, old_at, new_at) && could_pair(alignment, old_at - 1, new_at - 1) &&
           could_pair(alignment, old_at + 1, new_at + 1);
}

static bool would_rather_pair(const M1Alignment *alignment, int old_at, int new_at) {
    const M1Sequence *sides = alignment->sides;
    return could_pair(alignment, old_at, new_at) && sides[M1_BEFORE].partners[old_at] != new_at &&
           !is_settled(alignment, old_at, sides[M1_BEFORE].partners[old_at]) &&
           !is_settled(alignment, sides[M1_AFTER].partners[new_at], new_at);
}

static void pair_blocks(M1Alignment *alignment) {
    for (int at = 0; at < alignment->sides[M1_AFTER].count; at++) {
        if (alignment->twins[at] == M1_NOWHERE ||
            alignment->twins[at] == alignment->sides[M1_AFTER].partners[at]) {
            continue;
        }
        int shift = alignment->twins[at] - at;
        int first = at;
        int end = at;
        while (would_rather_pair(alignment, end + shift, end)) {
            end++;
        }
        while (end > at && would_rather_pair(alignment, first - 1 + shift, first - 1)) {
            first--;
        }
        for (int i = first; end - first >= M1_ALIGN_RUN && i < end; i++) {
            pair(alignment, i + shift, i, true);
        }
    }
}

void m1_align(M1Alignment *alignment) {
    if (!alignment->twins) {
        alignment->twins = find_twins(alignment);
    }
    for (int side = 0; side < M1_SIDES; side++) {
        M1Sequence *sequence = &alignment->sides[side];
        memset(sequence->partners, M1_NOWHERE, (size_t)sequence->count * sizeof(int));
        memset(sequence->in_block, false, (size_t)sequence->count * sizeof(bool));
    }
    align_in_order(alignment);
    pair_blocks(alignment);
}
