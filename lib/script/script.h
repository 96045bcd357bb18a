// The simulator's script language. A script is read and checked whole, and then followed; the
// debugger does the same with a line at a time.

#ifndef M1_SCRIPT_SCRIPT_H
#define M1_SCRIPT_SCRIPT_H

#include "script/session.h"

typedef struct M1Script M1Script;

typedef enum { M1_MOUNT_BY_NAME, M1_MOUNT_TAPE, M1_MOUNT_TEXT } M1MountKind;
typedef enum { M1_SAVE_BYTES, M1_SAVE_PICTURE, M1_SAVE_RECORDING } M1SaveKind;

// The files that a script names. `read` and `create` are called as it is checked, and return NULL
// or else what is wrong.
typedef struct {
    void *context;
    const char *(*read)(void *context, const char *path, M1MountKind kind, M1Bytes *frames);
    const char *(*create)(void *context, const char *path, M1SaveKind kind, void **file);
    // Writes the bytes or a picture, or begins a recording; with no file, ends the recording.
    void (*save)(void *context, void *file, M1SaveKind kind, M1Bytes bytes);
} M1ScriptFiles;

// An interactive script says where each run ends, and takes an unlooked-for end as no failure.
M1Script *m1_script_new(M1Session *session, M1ScriptFiles files, bool is_interactive);

// Checks the lines and adds them to those that wait to be followed. After any error, none waits.
bool m1_script_read(M1Script *script, const M1File *file);

// Whether a `repeat` still lacks its `end`, which is an error only in a script that is not
// interactive.
bool m1_script_is_open(const M1Script *script);

typedef enum { M1_SCRIPT_DONE, M1_SCRIPT_QUIT, M1_SCRIPT_FAILED } M1ScriptResult;

// Follows the waiting commands, up to the first that fails, which is reported.
M1ScriptResult m1_script_follow(M1Script *script);

// How many expectations have been met.
uint64_t m1_script_met(const M1Script *script);

#endif
