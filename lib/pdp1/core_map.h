// The map of core: which ranges are used, reserved and free.

#ifndef M1_PDP1_CORE_MAP_H
#define M1_PDP1_CORE_MAP_H

#include "pdp1/image.h"
#include "pdp1/symbols.h"

// Appends a line for each range, and the totals. `names` may be NULL.
void m1_core_map_write(M1Buffer *out, const M1Image *image, const M1AddressNames *names);

// Appends the first two columns of such a line: "0100-0177" and the count.
void m1_core_map_range(M1Buffer *out, uint32_t first, uint32_t count);

#endif
