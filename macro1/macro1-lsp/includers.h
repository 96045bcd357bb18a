// The search for the program that includes a file, where no project file says.

#ifndef M1_LSP_INCLUDERS_H
#define M1_LSP_INCLUDERS_H

#include "server.h"

// Returns the paths of files that seem to include this one, directly or through others. The
// likeliest comes first, and a file comes after those that include it. Only assembling one can tell
// for sure.
M1Strings m1_includers_find(M1Server *server, const char *path);

#endif
