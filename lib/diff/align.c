// The cheapest way to line up two sequences is found by filling in a table, as for an edit
// distance. That takes time as the product of their lengths, so they are first cut into pieces.
//
// A run of four keys that each sequence has just once is a pair of twins. The longest chain of
// twins that is in the same order on both sides gives the anchors, and the table is filled in only
// for what lies between those. What is still unmatched after that is searched for blocks that have
// moved past others.

#include "diff/align.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

// How far the search of a table strays from its diagonal, and how many places are tried for a
// block. This keeps the time linear.
enum { REACH = 64 };

// Each run of lone items costs this much more, so that an insertion is kept in one piece.
enum { NEW_RUN = 2 };

// The least cost of a pair that is not alike.
enum { UNLIKE = M1_ALIGN_LONE / 2 };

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
    int cost = 0;
    alignment->give_costs(alignment->context, old_at, new_at, 1, &cost);
    return cost;
}

static bool are_alike(const M1Alignment *alignment, int old_at, int new_at) {
    return cost_of(alignment, old_at, new_at) < UNLIKE;
}

// Makes partners of two items, which lose any that they had.
static void pair(M1Alignment *alignment, int old_at, int new_at, M1Bond bond) {
    const int at[M1_SIDES] = {old_at, new_at};
    for (int side = 0; side < M1_SIDES; side++) {
        M1Sequence *sequence = &alignment->sides[side];
        int former = sequence->partners[at[side]];
        if (former != M1_NOWHERE) {
            alignment->sides[1 - side].partners[former] = M1_NOWHERE;
            alignment->sides[1 - side].bonds[former] = M1_BOND_UNLIKE;
        }
        sequence->partners[at[side]] = at[1 - side];
        sequence->bonds[at[side]] = (uint8_t)bond;
    }
}

// The table has a row for each number of old items that have been passed, and a column for each
// number of new ones. Only a band of it is filled in, where column - row is from `low` to `high`.
typedef struct {
    Range range;
    int rows, columns, low, high;
} Band;

// What the trail says of a cell: whether the cheapest path enters it with a lone item if a pair
// comes next, and if a lone item does; and whether that item is a new one.
enum { LONE_BEFORE_PAIR = 1, LONE_BEFORE_LONE = 2, LONE_IS_NEW = 4 };

// The least cost of a cell if a pair comes next, and if a lone item does.
typedef struct {
    int before_pair, before_lone;
} Costs;

static uint8_t *trail_at(const M1Alignment *alignment, const Band *band, int row, int column) {
    size_t width = (size_t)least(band->high - band->low, band->columns) + 1;
    return alignment->trail.items + (size_t)row * width + (column - most(0, row + band->low));
}

static void fill_table(M1Alignment *alignment, const Band *band) {
    enum { NEVER = INT32_MAX / 2, WIDEST = 3 * REACH + 1 };
    // One row is kept, by diagonal, with a spare cell at each end. It is updated from left to
    // right, so a cell has the one above it on its right.
    Costs cells[WIDEST + 2];
    for (int i = 0; i < WIDEST + 2; i++) {
        cells[i] = (Costs){NEVER, NEVER};
    }
    cells[1 - band->low].before_pair = 0;
    int pairings[WIDEST] = {0}; // No pair leads into row 0 or column 0, so those have none.
    for (int row = 0; row <= band->rows; row++) {
        int first = most(0, row + band->low);
        int count = least(band->columns, row + band->high) - first + 1;
        if (row) {
            alignment->give_costs(alignment->context, band->range.old_at + row - 1,
                                  band->range.new_at + most(first, 1) - 1, count - !first,
                                  pairings + !first);
        }
        Costs *cell = &cells[first - row - band->low + 1];
        uint8_t *trail = trail_at(alignment, band, row, first);
        for (int i = 0, left = cell[-1].before_lone; i < count; i++, cell++) {
            int paired = cell->before_pair + pairings[i];
            int above = cell[1].before_lone;
            int lone = least(left, above) + M1_ALIGN_LONE;
            trail[i] = (uint8_t)((lone <= paired) * LONE_BEFORE_PAIR +
                                 (lone <= paired + NEW_RUN) * LONE_BEFORE_LONE +
                                 (left <= above) * LONE_IS_NEW);
            left = least(paired + NEW_RUN, lone);
            *cell = (Costs){least(paired, lone), left};
        }
    }
}

static void unpair(M1Sequence *sequence, int at, int end) {
    memset(sequence->partners + at, M1_NOWHERE, (size_t)(end - at) * sizeof(int));
    memset(sequence->bonds + at, M1_BOND_UNLIKE, (size_t)(end - at));
}

// Pairs the items on the cheapest path, and returns how far a cheaper one might stray from it. Each
// step away leaves two more items alone, and that can pay only along a stretch where this path is
// bad. So the worst stretch is measured, in which a like pair makes up for one lone item.
static int follow_trail(M1Alignment *alignment, const Band *band) {
    unpair(&alignment->sides[M1_BEFORE], band->range.old_at, band->range.old_end);
    unpair(&alignment->sides[M1_AFTER], band->range.new_at, band->range.new_end);
    int stretch = 0;
    int worst = 0;
    bool is_lone = false;
    for (int row = band->rows, column = band->columns; row && column;) {
        unsigned step = *trail_at(alignment, band, row, column);
        is_lone = step & (is_lone ? LONE_BEFORE_LONE : LONE_BEFORE_PAIR);
        int cost = M1_ALIGN_LONE;
        if (is_lone) {
            --*(step & LONE_IS_NEW ? &column : &row);
        } else {
            int old_at = band->range.old_at + --row;
            int new_at = band->range.new_at + --column;
            cost = cost_of(alignment, old_at, new_at);
            pair(alignment, old_at, new_at, cost < UNLIKE ? M1_BOND_ALIKE : M1_BOND_UNLIKE);
        }
        stretch = most(0, stretch + (cost < UNLIKE ? -M1_ALIGN_LONE : cost));
        worst = most(worst, stretch);
    }
    return worst / (2 * M1_ALIGN_LONE);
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
        pair(alignment, --range.old_end, --range.new_end, M1_BOND_ALIKE);
    }
    range.old_end = least(range.old_end, range.old_at + shorter + REACH);
    range.new_end = least(range.new_end, range.new_at + shorter + REACH);
    return range;
}

// Most ranges need only a narrow band, so it is widened only while a cheaper path may lie outside.
static void align_range(M1Alignment *alignment, Range range) {
    range = within_reach(alignment, range);
    Band band = {range, range.old_end - range.old_at, range.new_end - range.new_at, 0, 0};
    if (!band.rows || !band.columns) {
        return;
    }
    for (int stray = 0, useful = 0;; stray = least(useful, 8 * stray + 8)) {
        band.low = least(0, band.columns - band.rows) - stray;
        band.high = most(0, band.columns - band.rows) + stray;
        M1_RESERVE(alignment->arena, &alignment->trail,
                   (size_t)(band.rows + 1) * (size_t)(band.high - band.low + 1));
        fill_table(alignment, &band);
        useful = least(REACH, follow_trail(alignment, &band));
        if (useful <= stray) {
            return;
        }
    }
}

static int *new_indexes(M1Arena *arena, int count) {
    return memset(M1_NEW(arena, int, (size_t)count), M1_NOWHERE, (size_t)count * sizeof(int));
}

static Range range_of_parts(const M1Alignment *alignment, int first, int end) {
    const int *before = alignment->sides[M1_BEFORE].part_starts;
    const int *after = alignment->sides[M1_AFTER].part_starts;
    return (Range){before[first], before[end], after[first], after[end]};
}

// A hash table of old items by their runs. It is never full.
typedef struct {
    const uint32_t *keys;
    int *slots;
    uint32_t size; // a power of two
} RunTable;

static int *slot_of_run(const RunTable *table, const uint32_t *run) {
    uint64_t key = 0;
    for (int i = 0; i < M1_ALIGN_RUN; i++) {
        key = m1_map_extend(key, run[i]);
    }
    for (uint32_t hash = m1_map_hash(key);; hash++) {
        int *slot = &table->slots[hash & (table->size - 1)];
        if (*slot == M1_NOWHERE || !memcmp(table->keys + *slot, run, M1_ALIGN_RUN * sizeof *run)) {
            return slot;
        }
    }
}

static void index_runs(const M1Alignment *alignment, Range range) {
    RunTable table = {.keys = alignment->sides[M1_BEFORE].keys, .size = 1};
    while (table.size < 2 * (uint32_t)(range.old_end - range.old_at)) {
        table.size *= 2;
    }
    table.slots = new_indexes(alignment->arena, (int)table.size);
    for (int at = range.old_end - M1_ALIGN_RUN; at >= range.old_at; at--) {
        int *slot = slot_of_run(&table, table.keys + at);
        alignment->next_with_run[at] = *slot;
        *slot = at;
    }
    for (int at = range.new_at; at + M1_ALIGN_RUN <= range.new_end; at++) {
        alignment->first_with_run[at] = *slot_of_run(&table, alignment->sides[M1_AFTER].keys + at);
    }
}

// Returns for each new item the old one with its run, if each is the only one to have that run.
static const int *find_twins(const M1Alignment *alignment) {
    int *twins = new_indexes(alignment->arena, alignment->sides[M1_AFTER].count);
    int *claimants = new_indexes(alignment->arena, alignment->sides[M1_BEFORE].count);
    for (int at = 0; at < alignment->sides[M1_AFTER].count; at++) {
        int old_at = alignment->first_with_run[at];
        if (old_at == M1_NOWHERE || alignment->next_with_run[old_at] != M1_NOWHERE) {
            continue;
        }
        if (claimants[old_at] == M1_NOWHERE) {
            claimants[old_at] = at;
            twins[at] = old_at;
        } else {
            twins[claimants[old_at]] = M1_NOWHERE;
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

// The anchors are the longest chain of sure items that is in order on both sides.
static void find_anchors(M1Alignment *alignment, const int *twins) {
    int count = alignment->sides[M1_AFTER].count;
    int *earlier = new_indexes(alignment->arena, count);
    int *ends = new_indexes(alignment->arena, count + 1); // of each length's chain
    int longest = 0;
    for (int at = 0; at < count; at++) {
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
    alignment->anchors = new_indexes(alignment->arena, count);
    for (int at = ends[longest]; at != M1_NOWHERE; at = earlier[at]) {
        alignment->anchors[at] = twins[at];
    }
}

// Twins are sought within each part, but blocks across all of them.
static void begin(M1Alignment *alignment) {
    for (M1Sequence *side = alignment->sides; side < alignment->sides + M1_SIDES; side++) {
        side->partners = new_indexes(alignment->arena, side->count);
        side->bonds = M1_NEW(alignment->arena, uint8_t, (size_t)side->count);
    }
    alignment->first_with_run = new_indexes(alignment->arena, alignment->sides[M1_AFTER].count);
    alignment->next_with_run = new_indexes(alignment->arena, alignment->sides[M1_BEFORE].count);
    for (int part = 0; part < alignment->part_count; part++) {
        index_runs(alignment, range_of_parts(alignment, part, part + 1));
    }
    find_anchors(alignment, find_twins(alignment));
    if (alignment->part_count > 1) {
        index_runs(alignment, range_of_parts(alignment, 0, alignment->part_count));
    }
}

// Pairs the anchors, and lines up the pieces between them.
static void align_in_order(M1Alignment *alignment, Range range) {
    for (int at = range.new_at; at < range.new_end; at++) {
        int anchor = alignment->anchors[at];
        if (anchor == M1_NOWHERE) {
            continue;
        }
        if (range.old_at < anchor && range.new_at < at) {
            align_range(alignment, (Range){range.old_at, anchor, range.new_at, at});
        }
        pair(alignment, anchor, at, M1_BOND_ALIKE);
        range.old_at = anchor + 1;
        range.new_at = at + 1;
    }
    align_range(alignment, range);
}

// An item may join a block unless it is like its partner, and its neighbours are like theirs too.
static bool is_loose(const M1Sequence *sequence, int at) {
    if (at < 0 || at >= sequence->count || sequence->bonds[at] == M1_BOND_BLOCK) {
        return false;
    }
    return !sequence->bonds[at] || (at > 0 && !sequence->bonds[at - 1]) ||
           (at + 1 < sequence->count && !sequence->bonds[at + 1]);
}

// Returns how many items could move as one block, from two given ones on in the direction of
// `step`. A changed item between two that are alike does not end the block.
static int block_length(const M1Alignment *alignment, int old_at, int new_at, int step) {
    const M1Sequence *sides = alignment->sides;
    int length = 0;
    for (int i = 0;
         i <= length + 1 && is_loose(&sides[M1_BEFORE], old_at) &&
         is_loose(&sides[M1_AFTER], new_at) && sides[M1_BEFORE].partners[old_at] != new_at;
         i++, old_at += step, new_at += step) {
        if (are_alike(alignment, old_at, new_at)) {
            length = i + 1;
        } else if (step > 0 && i < M1_ALIGN_RUN) {
            break;
        }
    }
    return length;
}

static void pair_blocks(M1Alignment *alignment) {
    for (int at = 0; at < alignment->sides[M1_AFTER].count; at++) {
        int loose = 0;
        while (loose < M1_ALIGN_RUN && is_loose(&alignment->sides[M1_AFTER], at + loose)) {
            loose++;
        }
        int best = 0;
        int longest = 0;
        int old_at = loose == M1_ALIGN_RUN ? alignment->first_with_run[at] : M1_NOWHERE;
        for (int tries = 0; old_at != M1_NOWHERE && tries < REACH; tries++) {
            int length = block_length(alignment, old_at, at, 1);
            best = length > longest ? old_at : best;
            longest = most(length, longest);
            old_at = alignment->next_with_run[old_at];
        }
        if (longest >= M1_ALIGN_RUN) {
            for (int i = -block_length(alignment, best - 1, at - 1, -1); i < longest; i++) {
                pair(alignment, best + i, at + i, M1_BOND_BLOCK);
            }
        }
    }
}

void m1_align(M1Alignment *alignment) {
    if (!alignment->anchors) {
        begin(alignment);
    }
    for (int side = 0; side < M1_SIDES; side++) {
        unpair(&alignment->sides[side], 0, alignment->sides[side].count);
    }
    for (int part = 0; part < alignment->part_count; part++) {
        align_in_order(alignment, range_of_parts(alignment, part, part + 1));
    }
    pair_blocks(alignment);
}

void m1_align_blocks(M1Alignment *alignment) {
    for (M1Sequence *side = alignment->sides; side < alignment->sides + M1_SIDES; side++) {
        for (int at = 0; at < side->count; at++) {
            if (side->bonds[at] == M1_BOND_BLOCK) {
                unpair(side, at, at + 1);
            }
        }
    }
    pair_blocks(alignment);
}
