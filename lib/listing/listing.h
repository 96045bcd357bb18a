// A listing shows a source beside the words that it made. There are two forms. The classic one has
// pages and line numbers, in the columns of simtools macro1. The stable one is for version control:
// it has no page heads, line numbers or paths, so an edit changes only the rows that it affects.

#ifndef M1_LISTING_H
#define M1_LISTING_H

#include "asm/assembly.h"

// The zero value gives the classic listing with no tables.
typedef struct {
    bool stable;
    bool expansions; // Each word of a macro call is shown with its statement from the body.
    bool symbol_table;
    bool cross_reference;
    size_t errors; // The closing line gives this count.
} M1ListingOptions;

void m1_listing_write(M1Buffer *out, const M1Assembly *assembly, const M1ListingOptions *options);

#endif
