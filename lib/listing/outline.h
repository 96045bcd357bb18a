// A listing shows the lines of an included file where its `#include` stands. So the order of a
// listing is not that of the offsets in the sources. The outline gives that order, as a list of
// parts, each a run of whole lines from one file:
//
//     game.mac, lines 1 to 3      The third is `#include "ship.mac"`.
//     ship.mac, all of it
//     game.mac, from line 4

#ifndef M1_LISTING_OUTLINE_H
#define M1_LISTING_OUTLINE_H

#include "asm/assembly.h"

typedef struct {
    const M1File *file;
    uint32_t start, end;  // These are offsets.
    uint32_t end_event;   // The part made no event from this index on.
    uint32_t included_at; // This is the offset of the outermost `#include`, or 0 if there is none.
} M1ListingPart;

typedef M1_VECTOR(M1ListingPart) M1Outline;

M1Outline m1_listing_outline(const M1Assembly *assembly);

#endif
