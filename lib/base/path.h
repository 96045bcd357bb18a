// The names of files, taken apart and put together as text. Nothing here looks at a file. On
// Windows a backslash separates folders as a slash does, and a path may begin with a drive.

#ifndef M1_BASE_PATH_H
#define M1_BASE_PATH_H

#include "base/buffer.h"

#include <stdbool.h>

// Returns the length of the drive, such as "C:", that a path begins with. Except on Windows it is
// 0.
size_t m1_path_drive_length(const char *path);

// Returns the path with a slash for each backslash.
const char *m1_path_with_slashes(M1Arena *arena, const char *path);

// Returns a path to the same file in which only slashes separate folders.
const char *m1_path_plain(M1Arena *arena, const char *path);

// Returns a path of slashes without its "." and "folder/.." steps, and with no slash doubled.
const char *m1_path_tidy(M1Arena *arena, const char *path);

// Returns the name without its folders.
const char *m1_path_last_part(const char *path);

// Returns the path of the folder that holds a name, with no separator at its end, or NULL if the
// path names no folder. That of "/a" is "".
const char *m1_path_parent(M1Arena *arena, const char *path);

// Returns the path of `name` in a folder, where "" is the current one. An absolute name stays.
const char *m1_path_in(M1Arena *arena, const char *folder, const char *name);

// Returns the same for the folder that holds `path`.
const char *m1_path_beside(M1Arena *arena, const char *path, const char *name);

// An extension begins with its dot, as ".rim" does, and matches in either case.
bool m1_path_has_extension(const char *path, const char *extension);
const char *m1_path_with_extension(M1Arena *arena, const char *path, const char *extension);

#endif
