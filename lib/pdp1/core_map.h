// The map of core tells which ranges a program uses, which it reserves, and which are free:
//
//     range      words  use
//     0000-0077     64  free
//     0100-0104      5  used       go
//
// Addresses are octal and counts are decimal. A program in several fields gets such a table for
// each field that it uses.

#ifndef M1_PDP1_CORE_MAP_H
#define M1_PDP1_CORE_MAP_H

#include "pdp1/image.h"
#include "pdp1/symbols.h"

// Appends a line for each range, and the totals. `names` may be NULL.
void m1_core_map_write(M1Buffer *out, const M1Image *image, const M1AddressNames *names);

// Appends the first two columns of such a line, "0100-0177" and the count, in a table that is wide
// enough for any address of `image`.
void m1_core_map_range(M1Buffer *out, const M1Image *image, uint32_t first, uint32_t count);

// Appends the heading of those two columns. `name` is that of the first.
void m1_core_map_heading(M1Buffer *out, const M1Image *image, const char *name);

#endif
