// The simulator's script language. A script is read and checked whole, and then followed. The
// debugger does the same with a line at a time.
//
//     script = m1_script_new(session, files, is_interactive);
//     if (m1_script_read(script, file) && !m1_script_is_open(script)) {
//         result = m1_script_follow(script);
//     }

#ifndef M1_SCRIPT_SCRIPT_H
#define M1_SCRIPT_SCRIPT_H

#include "session/session.h"

typedef struct M1Script M1Script;

typedef enum { M1_MOUNT_BY_NAME, M1_MOUNT_TAPE, M1_MOUNT_TEXT } M1MountKind;
typedef enum { M1_SAVE_CORE, M1_SAVE_TAPE, M1_SAVE_PICTURE, M1_SAVE_RECORDING } M1SaveKind;

// The screen beside a picture of what it should be.
typedef struct {
    const char *path;
    M1Bytes png;
    const char *found_path; // where to write the screen if it differs, or NULL
    uint64_t differences;   // the result, in pixels
} M1PictureTest;

// The files that a script names. A function that returns text returns NULL, or else what is wrong.
typedef struct {
    void *context;
    // These two are called as the script is checked.
    const char *(*read)(void *context, const char *path, M1MountKind kind, M1Bytes *frames);
    const char *(*create)(void *context, const char *path, M1SaveKind kind, void **file);
    // Writes the bytes or a picture, or begins a recording; with no file, ends the recording.
    void (*save)(void *context, void *file, M1SaveKind kind, M1Bytes bytes);
    // A front end without these has no `expect picture`. The first is called as the script is
    // checked, and reads the PNG, unless the script is yet to write it. The second then does.
    const char *(*open_picture)(void *context, M1PictureTest *comparison, bool is_written_later);
    const char *(*compare_picture)(void *context, M1PictureTest *comparison);
} M1ScriptFiles;

// An interactive script says where each run ends, and takes an unlooked-for end as no failure.
M1Script *m1_script_new(M1Session *session, M1ScriptFiles files, bool is_interactive);

// Checks the lines and adds them to those that wait to be followed. After any error, none waits.
// Commands that were paused are given up.
bool m1_script_read(M1Script *script, const M1File *file);

// Whether a loop still lacks its `end`, which is an error only in a script that is not interactive.
bool m1_script_is_open(const M1Script *script);

typedef enum {
    M1_SCRIPT_DONE,
    M1_SCRIPT_QUIT,
    M1_SCRIPT_FAILED,
    M1_SCRIPT_PAUSED, // the machine's clock has reached the session's `pause_time`
} M1ScriptResult;

// Follows the waiting commands, up to the first that fails, which is reported. After a pause, it
// goes on where it was.
M1ScriptResult m1_script_follow(M1Script *script);

// Gives up the commands that wait, as Ctrl-C does. A paused run says where it has got to.
void m1_script_interrupt(M1Script *script);

// How many expectations have been met.
uint64_t m1_script_met(const M1Script *script);

// Returns the name of a command, or NULL after the last, for a front end that completes words.
const char *m1_script_command_name(size_t index);

#endif
