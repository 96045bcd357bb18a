// The dependencies of a tape, written as rules for make.

#ifndef M1_DEPENDS_H
#define M1_DEPENDS_H

#include "cli.h"

// Returns a rule by which `target` depends on every file that has been read. Each of them after the
// first `named` gets an empty rule too, so that make goes on if an included file is removed.
M1Bytes m1_depends_write(M1Cli *cli, const char *target, size_t named);

#endif
