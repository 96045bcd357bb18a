// The report of `macro1-link --map`. For each patch it shows the words that were replaced and the
// ranges that were added. The map of core follows, so that the next patch can find room.

#ifndef M1_LINK_LINK_MAP_H
#define M1_LINK_LINK_MAP_H

#include "link/program.h"

void m1_link_map_write(M1Buffer *out, const M1Program *program);

#endif
