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

typedef struct {
    int count;
    uint32_t *keys; // items that are alike should have equal keys
    int *partners;  // the result: an index in the other sequence, or M1_NOWHERE
    bool *in_block; // the result: whether the item has moved past others
} M1Sequence;

typedef struct {
    M1Arena *arena;
    M1Sequence sides[M1_SIDES];
    int (*cost)(const void *context, int old_at, int new_at);
    const void *context;
    int *twins;               // for align.c
    M1_VECTOR(uint8_t) trail; // the same
} M1Alignment;

// Fills in the results. It may be called again when the costs have changed, but not the keys.
void m1_align(M1Alignment *alignment);

#endif
