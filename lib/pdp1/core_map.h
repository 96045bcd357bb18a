// The map of core: which ranges are used, reserved and free.

#ifndef M1_PDP1_CORE_MAP_H
#define M1_PDP1_CORE_MAP_H

#include "pdp1/image.h"
#include "pdp1/symbols.h"

// Appends a line for each range, and the totals. `names` may be NULL.
void m1_core_map_write(M1Buffer *out, const M1Image *image, const M1AddressNames *names);

#endif
