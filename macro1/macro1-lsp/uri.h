// Between the URIs by which an editor names files, and paths. Windows has drive letters and
// backslashes, and ignores case. Each function is told which kind of system it works for, so that
// both kinds are tested everywhere.

#ifndef M1_LSP_URI_H
#define M1_LSP_URI_H

#include "base/buffer.h"

#include <stdbool.h>

typedef enum { M1_PATHS_POSIX, M1_PATHS_WINDOWS } M1PathStyle;

#ifdef _WIN32
#define M1_PATHS_HERE M1_PATHS_WINDOWS
#else
#define M1_PATHS_HERE M1_PATHS_POSIX
#endif

// Returns the path of a `file:` URI, with slashes, or NULL for any other.
const char *m1_uri_to_path(M1Arena *arena, const char *uri, M1PathStyle style);

// The path must be absolute. Any `.` and `..` in it are worked out, as text.
const char *m1_uri_of_path(M1Arena *arena, const char *path, M1PathStyle style);

// Returns whether two absolute paths are the same as text, once those are worked out.
bool m1_uri_is_same_path(M1Arena *arena, const char *first, const char *second, M1PathStyle style);

#endif
