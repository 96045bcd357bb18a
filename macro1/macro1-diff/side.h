// Loading one side of a comparison: a listing, or a program as every tool takes it.

#ifndef M1_MACRO1_DIFF_SIDE_H
#define M1_MACRO1_DIFF_SIDE_H

#include "inspect/diff.h"
#include "load.h"

typedef struct {
    const char *const *paths;
    size_t count;
    const char *label; // to show in place of the name of a temporary file, or NULL
} M1SideFiles;

// Prints any errors, and returns whether there were none.
bool m1_side_load(M1Cli *cli, M1DiffSide *side, const M1SideFiles *files,
                  const M1LoadOptions *options);

#endif
