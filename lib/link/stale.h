// A tape has no names, so `--symbols` takes them from its sources. If those have been edited since
// the tape was punched, a name may stand for another word. This check warns of that.

#ifndef M1_LINK_STALE_H
#define M1_LINK_STALE_H

#include "link/program.h"

// Call this before any patch is laid. If there will be none, the tape may itself be a patch, so a
// source that lies mostly at other addresses draws no warning.
void m1_stale_check(const M1Program *program, const M1Assembly *const *sources, size_t count,
                    bool will_be_patched, M1Diagnostics *diags);

#endif
