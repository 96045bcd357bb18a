// A machine together with what is known of its program: the one way in which the command line, a
// script and the debugger all run it, stop it and learn what it did.

#ifndef M1_SCRIPT_SESSION_H
#define M1_SCRIPT_SESSION_H

#include "link/program.h"
#include "script/tally.h"

#define M1_SECOND UINT64_C(1000000)
#define M1_MOST_STEPS UINT64_C(1000000000000)

// How long a run may wait for something, unless the user says.
#define M1_DEFAULT_WAIT (600 * M1_SECOND)

typedef enum { M1_STREAM_TYPED, M1_STREAM_PRINTED, M1_STREAM_TRACE, M1_STREAM_PUNCH } M1Stream;

// Where a session's output goes.
typedef struct {
    void *context;
    void (*write)(void *context, M1Stream stream, M1Bytes bytes);
    void (*plot)(void *context, const M1Plot *points, size_t count); // may be NULL
    bool (*may_go_on)(void *context); // asked about once in a second of machine time
} M1Host;

typedef enum { M1_MULTIPLY_AUTO, M1_MULTIPLY_HARDWARE, M1_MULTIPLY_STEP } M1Multiply;

// What a run is for. It ends at the first of these that comes about.
typedef struct {
    uint64_t time, instructions; // on the machine's own counters, or M1_NO_LIMIT
    uint64_t hits;               // arrivals at `address`, or 0
    bool watches;                // the word at `address`, for a change
    uint32_t address;
    M1Bytes typed; // text to wait for, if not empty
} M1Goal;

typedef enum {
    M1_END_TIME,
    M1_END_STEPS,
    M1_END_ARRIVAL,
    M1_END_CHANGE,
    M1_END_TYPED,
    M1_END_BREAKPOINT,
    M1_END_INTERRUPT,
    M1_END_HALT,
    M1_END_FAULT, // also a halt in data
} M1End;

typedef struct {
    bool is_on;
    uint32_t address;
    bool has_begun; // a frame, at the time `last`
    uint64_t last, count, total, least, greatest;
} M1Frames;

typedef struct {
    M1Program *program;
    M1Diagnostics *diags;
    M1Host host;
    M1Multiply multiply;
    bool is_tracing;
    bool keeps_typed, keeps_punched, keeps_points; // in these three, for a script to look at:
    M1Buffer typed;                                // as text, since the last that was looked for
    M1Buffer punched;
    M1Tally points;

    M1Stop stop;       // the machine's reason, after the last run or read-in
    bool is_loading;   // it was a read-in
    uint64_t arrivals; // at the goal's address, in the last run
    M1Frames frames;
    M1Probe probe;
    size_t breakpoints;
    uint64_t next_poll;
    M1Bytes *source_lines; // as they are shown, for each address that has been
    bool types_upper;
    M1Buffer keys, new_codes, new_frames, line;
    uint8_t marks[M1_MACHINE_WORDS];
    M1Machine machine;
} M1Session;

M1Session *m1_session_new(M1Program *program, M1Diagnostics *diags, M1Host host);

// Reads in the tape that is in the reader. After a fault, returns false.
bool m1_session_read_in(M1Session *session);

// Adds UTF-8 text to what is yet to be typed. All of it must have keys.
void m1_session_type(M1Session *session, M1Bytes text);

// Appends text with \n, \t, \b, \" and \\ replaced. Any other backslash is the overbar.
void m1_session_unescape(M1Buffer *out, const char *text, size_t length);

// The first character of the text that the typewriter has no key for, or none.
M1Bytes m1_session_untypable(M1Bytes text);

// Whether `typed` holds the text. If so and `consumes`, it is forgotten up to the end of that.
bool m1_session_has_typed(M1Session *session, M1Bytes text, bool consumes);

// Returns whether that changed anything.
bool m1_session_set_breakpoint(M1Session *session, uint32_t address, bool on);

void m1_session_time_frames(M1Session *session, uint32_t address);
void m1_session_profile(M1Session *session);

M1End m1_session_run(M1Session *session, const M1Goal *goal);

#endif
