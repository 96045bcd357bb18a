// A listing shows the lines of an included file where its `#include` stands. So the order of a
// listing is not that of the offsets in the sources. The outline gives that order, as a list of
// parts, each a run of whole lines from one file:
//
//     game.mac, lines 1 to 3      The third is `#include "ship.mac"`.
//     ship.mac, all of it
//     game.mac, from line 4
//
// The assembly lists its inclusions in the order in which they began, each with its depth. That is
// a tree written out from the top down, and the outline is found by walking it.

#include "listing/page.h"

typedef struct {
    const M1Assembly *assembly;
    M1Outline outline;
    size_t next; // This is the index of the first inclusion that has not been met.
} Walk;

// Returns the next inclusion if its directive lies in the rest of this part, and otherwise NULL.
static const M1Inclusion *next_within(const Walk *walk, M1ListingPart rest, uint32_t depth) {
    const M1Assembly *assembly = walk->assembly;
    const M1Inclusion *next =
        walk->next < assembly->inclusions.count ? &assembly->inclusions.items[walk->next] : NULL;
    return next && next->depth == depth && next->directive.start >= rest.start &&
                   next->directive.start < rest.end
               ? next
               : NULL;
}

static M1ListingPart whole(const M1File *file, uint32_t end_event, uint32_t included_at) {
    return (M1ListingPart){file, file->base, file->base + file->size, end_event, included_at};
}

// Adds a file, cut after each of its directives. `depth` is that of the files that it includes.
static void add_file(Walk *walk, M1ListingPart rest, uint32_t depth) {
    M1Sources *sources = walk->assembly->sources;
    for (const M1Inclusion *inner; (inner = next_within(walk, rest, depth));) {
        M1Span directive = inner->directive;
        M1ListingPart before = rest;
        before.end =
            directive.start + (uint32_t)strcspn(m1_source_text(sources, directive), "\n") + 1;
        before.end_event = inner->first_event;
        M1_PUSH(sources->arena, &walk->outline) = before;
        rest.start = before.end;
        walk->next++;
        add_file(walk,
                 whole(inner->file, inner->end_event,
                       rest.included_at ? rest.included_at : directive.start),
                 depth + 1);
    }
    M1_PUSH(sources->arena, &walk->outline) = rest;
}

M1Outline m1_listing_outline(const M1Assembly *assembly) {
    Walk walk = {.assembly = assembly};
    for (size_t i = 0; i < assembly->file_count; i++) {
        add_file(&walk, whole(assembly->files[i], (uint32_t)assembly->events.count, 0), 1);
    }
    return walk.outline;
}
