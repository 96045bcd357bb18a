// Listings of an assembly.

#ifndef M1_LISTING_H
#define M1_LISTING_H

#include "asm/assembly.h"

// The zero value is the plain listing, with simtools macro1's columns.
typedef struct {
    bool stable; // to check in: no page heads, line numbers or paths
    bool expansions;
    bool symbol_table;
    bool cross_reference;
    size_t errors; // for the closing line
} M1ListingOptions;

void m1_listing_write(M1Buffer *out, const M1Assembly *assembly, const M1ListingOptions *options);

#endif
