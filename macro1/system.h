// All that differs between operating systems. The programs use open, read, write and a few more
// calls that every system has, and these functions for the rest. system_posix.c and
// system_windows.c each define them all, and the Makefile picks one.
//
// On every system, names are UTF-8 and streams are binary. A function that fails sets errno, unless
// it returns the reason.

#ifndef M1_SYSTEM_H
#define M1_SYSTEM_H

#include "base/buffer.h"

#include <stdbool.h>

// Files

// A pipe stands here for all that is none of the others.
typedef enum { M1_ORDINARY_FILE, M1_FOLDER, M1_DEVICE, M1_PIPE } M1FileKind;

typedef struct {
    M1FileKind kind;
    uint64_t device, number; // together they tell a file from all others
    size_t size;
    unsigned permissions;
} M1FileStatus;

// These do as stat and fstat do.
bool m1_system_status(const char *path, M1FileStatus *status);
bool m1_system_status_of(int descriptor, M1FileStatus *status);

// Opens a file as open does. The descriptor is never 0, 1 or 2, even if one of those is closed,
// since what is meant for a standard stream would then land in the file.
int m1_system_open(const char *path, int flags);

// Opens a file to read, and does not wait for a writer if it is a named pipe.
int m1_system_open_at_once(const char *path);

// Gives an open file the permissions of another, where the file system has such things.
void m1_system_permit(int descriptor, const M1FileStatus *like);

// Gives a finished file the name `target` in one step. Returns NULL, or why it could not. The
// system may start to write the file to the disk first, unless it `is_disposable`.
const char *m1_system_replace(const char *temporary, const char *target, bool is_disposable);

// Makes a folder for this user alone.
bool m1_system_make_folder(const char *path);

// Names

// Returns the path with its symbolic links followed. If it names one of the process's descriptors,
// as /dev/stdout does, *descriptor is set to that, and otherwise to -1.
const char *m1_system_resolve(M1Arena *arena, const char *path, int *descriptor);

// Returns a path that leads to the same place from any folder, or NULL.
const char *m1_system_absolute(M1Arena *arena, const char *path);

// Returns whether two names in one folder would be the same file's.
bool m1_system_is_same_name(const char *name, const char *other);

// Returns the path of the running program, with no link in it, or NULL.
const char *m1_system_program_path(M1Arena *arena);

// Returns the folder for the user's files that can be made again, or NULL.
const char *m1_system_cache_folder(M1Arena *arena);

// The process

// Returns whether a descriptor was open for writing when the program began.
bool m1_system_is_writable_stream(int descriptor);

bool m1_system_is_terminal(int descriptor);

// Has a function called when the program exits, or a signal ends it.
void m1_system_at_end(void (*clean_up)(void));

// From now on Ctrl-C does not end the program. If it `ends_reading`, a read of the terminal returns
// at it, as at the end of the input.
void m1_system_catch_interrupt(bool ends_reading);

// Returns whether Ctrl-C has been typed since the last call of that function.
bool m1_system_is_interrupted(void);

// Returns the time on a clock that is never set back.
uint64_t m1_system_milliseconds(void);

// Opens a page with the given program, or else as the desktop would. No shell reads either name.
// Returns NULL, or a clause that tells what went wrong.
const char *m1_system_browse(M1Arena *arena, const char *browser, const char *path);

#endif
