// The report of a link: what each patch replaced, what it added, and the core that is left.

#ifndef M1_LINK_LINK_MAP_H
#define M1_LINK_LINK_MAP_H

#include "link/program.h"

void m1_link_map_write(M1Buffer *out, const M1Program *program);

#endif
