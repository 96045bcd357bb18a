// All that the programs need of files beyond open, read, write and stat, which is what differs
// between operating systems. Each system has one file that defines these functions.

#ifndef M1_SYSTEM_H
#define M1_SYSTEM_H

#include "base/arena.h"

#include <stdbool.h>

// Opens a file as open does. The descriptor is never 0, 1 or 2, even if one of those is closed,
// since what is meant for a standard stream would then land in the file.
int m1_system_open(const char *path, int flags);

// Returns the path with its symbolic links followed. If it names one of the process's descriptors,
// as /dev/stdout does, *descriptor is set to that, and otherwise to -1.
const char *m1_system_resolve(M1Arena *arena, const char *path, int *descriptor);

// Returns whether a descriptor was open for writing when the program began.
bool m1_system_is_writable_stream(int descriptor);

// Gives a finished file the name `target` in one step. The system may start to write the file to
// the disk first, unless it `is_disposable`.
bool m1_system_replace(const char *temporary, const char *target, bool is_disposable);

// Has a function called when the program exits, or a signal ends it.
void m1_system_at_end(void (*clean_up)(void));

// Returns the path of the running program, with no link in it, or NULL.
const char *m1_system_program_path(M1Arena *arena);

#endif
