// The names of files, taken apart and put together as text. Nothing here looks at a file.

#ifndef M1_BASE_PATH_H
#define M1_BASE_PATH_H

#include "base/buffer.h"

#include <stdbool.h>

// Returns the name without its folders.
const char *m1_path_last_part(const char *path);

// Returns the path of `name` in a folder, where "" is the current one. An absolute name stays.
const char *m1_path_in(M1Arena *arena, const char *folder, const char *name);

// Returns the same for the folder that holds `path`.
const char *m1_path_beside(M1Arena *arena, const char *path, const char *name);

// An extension begins with its dot, as ".rim" does, and matches in either case.
bool m1_path_has_extension(const char *path, const char *extension);
const char *m1_path_with_extension(M1Arena *arena, const char *path, const char *extension);

#endif
