// Whether the sources that give a tape its names are those that it was punched from. If they have
// been edited since, a name may stand for another word.

#ifndef M1_LINK_STALE_H
#define M1_LINK_STALE_H

#include "link/program.h"

// To be called before any patch is laid. If none is to be, the tape may itself be a patch, and so a
// source that lies mostly elsewhere is let pass.
void m1_stale_check(const M1Program *program, const M1Assembly *const *sources, size_t count,
                    bool will_be_patched, M1Diagnostics *diags);

#endif
