// Lining up two sequences, as diff(1) does with lines. Nothing here knows about words: the caller
// gives each item a key, and says what it costs to make partners of two items.

#ifndef M1_DIFF_ALIGN_H
#define M1_DIFF_ALIGN_H

#include "base/arena.h"

#include <stdbool.h>

enum { M1_BEFORE, M1_AFTER, M1_SIDES };
enum { M1_NOWHERE = -1 };

// What it costs to leave an item without a partner. Two items that cost less as a pair are alike.
enum { M1_ALIGN_LONE = 8 };

// The fewest items that are believed to have moved, as a block, past others.
enum { M1_ALIGN_RUN = 4 };

typedef enum {
    M1_BOND_UNLIKE, // the item has no partner, or one that only stands in the same place
    M1_BOND_ALIKE,
    M1_BOND_BLOCK, // the item and its partner are in a block that has moved past others
} M1Bond;

typedef struct {
    int count;
    int *part_starts; // for each part its first item, and then the count
    uint32_t *keys;   // items that are alike should have equal keys
    int *partners;    // the result: an index in the other sequence, or M1_NOWHERE
    uint8_t *bonds;   // the result: an M1Bond
} M1Sequence;

typedef struct {
    M1Arena *arena;
    M1Sequence sides[M1_SIDES];
    int part_count; // only a block has its partners in another part than its own
    // Gives the costs of pairing one old item with each of `count` new ones.
    void (*give_costs)(const void *context, int old_at, int new_at, int count, int *costs);
    const void *context;
    // The rest belongs to align.c. A run is the keys of M1_ALIGN_RUN items, from a given one on.
    int *first_with_run; // for each new item, the first old one with its run, or M1_NOWHERE
    int *next_with_run;  // for each old item, the next one with its run
    int *anchors;        // for each new item, its partner if the keys alone settle that
    M1_VECTOR(uint8_t) trail;
} M1Alignment;

// Fills in the results. It may be called again when the costs have changed, but not the keys.
void m1_align(M1Alignment *alignment);

// The same, but it only seeks the blocks again, and keeps what is in order. That is much quicker.
void m1_align_blocks(M1Alignment *alignment);

#endif
