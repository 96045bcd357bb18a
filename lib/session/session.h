// A session is a machine together with what is known of its program. The command line, scripts, the
// debugger and any other front end all run the machine through one, so they agree on where a run
// stops and on what it has put out.
//
//     session = m1_session_new(program, diags, host);
//     m1_machine_mount(&session->machine, tape);
//     m1_session_read_in(session);
//     end = m1_session_run(session, &goal);

#ifndef M1_SESSION_SESSION_H
#define M1_SESSION_SESSION_H

#include "link/program.h"
#include "session/detour.h"
#include "session/tally.h"

#define M1_SECOND UINT64_C(1000000)
#define M1_LARGEST_COUNT UINT64_C(1000000000000)

// How long a run may wait for something, unless the user says.
#define M1_DEFAULT_WAIT (600 * M1_SECOND)

typedef enum { M1_STREAM_TYPED, M1_STREAM_PRINTED, M1_STREAM_TRACE, M1_STREAM_PUNCH } M1Stream;

// Where a session's output goes.
typedef struct {
    void *context;
    void (*write)(void *context, M1Stream stream, M1Bytes bytes);
    void (*plot)(void *context, const M1Plot *points, size_t count); // may be NULL
    bool (*may_go_on)(void *context);           // asked about once in a second of machine time
    void (*ribbon)(void *context, bool is_red); // in order with the typed text; may be NULL
    void (*listen)(void *context, const M1FlagChange *changes, size_t count); // may be NULL
    // After going back, this is given no points, to clear the screen, and then those that still
    // glow.
    void (*redraw)(void *context, const M1Plot *points, size_t count); // may be NULL
} M1Host;

typedef M1_VECTOR(uint32_t) M1Addresses;

// What a run is for. It ends at the first of these that comes about.
typedef struct {
    uint64_t time, instructions; // on the machine's own counters, or M1_NO_LIMIT
    uint64_t hits;               // arrivals at `address` or at any of `others`, or 0
    bool watches;                // the word at `address`, for a change
    uint32_t address;
    M1Addresses others;
    M1Bytes typed;  // text to wait for, if not empty
    uint32_t call;  // the number of a call in progress whose end to wait for, or 0
    bool has_moved; // it carries on a run that has executed something
} M1Goal;

typedef enum {
    M1_END_TIME,
    M1_END_STEPS,
    M1_END_ARRIVAL,
    M1_END_TYPED,
    M1_END_RETURN,    // of the goal's call
    M1_END_DETOUR,    // a call that a script made has returned, and the PC has been put back
    M1_END_NO_RETURN, // a call of either kind has ended, though it never returned
    M1_END_BREAKPOINT,
    M1_END_INTERRUPT,
    M1_END_PAUSE,
    // The rest are the doing of the instruction last executed.
    M1_END_CHANGE, // of the goal's word
    M1_END_WATCH,
    M1_END_HALT,
    M1_END_FAULT, // also a halt in data
} M1RunEnd;

// The reasons to stop at an address that stand from one run to the next.
typedef enum {
    M1_TRAP_READ = M1_MARK_READ,
    M1_TRAP_ARRIVAL = 16, // a breakpoint
    M1_TRAP_CHANGE = 32,
} M1Trap;

// The condition of a breakpoint. Its owner makes it the first member of a larger struct.
typedef struct M1BreakTest {
    bool (*holds)(const struct M1BreakTest *test);
} M1BreakTest;

// The times from one arrival at an address to the next.
typedef struct {
    bool is_on;
    uint32_t address;
    bool has_begun; // a frame began at the time `last`
    uint64_t last, count, total, least, greatest;
} M1Frames;

// How far the typewriter and the punch have got.
typedef struct {
    uint64_t typed, punched; // in bytes of text, and in frames
    bool is_upper;
} M1PaperProgress;

typedef struct M1History M1History;

typedef struct M1Session {
    M1Program *program;
    M1Diagnostics *diags;
    M1Host host;
    M1Multiply multiply; // as the user chose it; each read-in begins with this
    bool is_tracing;
    uint64_t pause_time; // a run ends with M1_END_PAUSE at this machine time, unless it is 0

    // Output is kept for a script to look at, but only if it says that it will.
    bool keeps_typed, keeps_punched, keeps_points;
    M1Buffer typed; // as text, since the last that was looked for
    M1Buffer punched;
    M1Tally points;
    M1PaperProgress progress;

    M1Stop stop;       // the machine's reason, after the last run or read-in
    bool is_loading;   // it was a read-in
    uint64_t arrivals; // at the goal's address, in the last run
    M1Frames frames;
    M1Profile *profile; // NULL if there is none; the probe has it too while it is switched on
    M1History *history; // NULL unless the machine may be stepped backward
    M1Detours detours;
    M1Probe probe;
    size_t breakpoints, watches;
    M1_ADDRESS_TABLE(const M1BreakTest *) break_tests;
    uint64_t next_poll;
    M1_ADDRESS_TABLE(M1Bytes) source_lines; // as they are shown, for each address that has been
    M1_ADDRESS_TABLE(uint16_t) told;        // for each place, a bit for each kind of notice from it
    M1Buffer keys, new_codes, new_frames, line;
    uint8_t marks[M1_ADDRESSES];
    M1Machine machine;
} M1Session;

M1Session *m1_session_new(M1Program *program, M1Diagnostics *diags, M1Host host);

// Reads in the tape that is in the reader. After a fault, returns false. If the tape loads and then
// halts, `stop` says so, and that halt is the next instruction.
bool m1_session_read_in(M1Session *session);

// Presses Start.
void m1_session_start(M1Session *session, uint32_t address);

// Changes a word of core from outside the program.
void m1_session_deposit(M1Session *session, uint32_t address, M1Word word);

// Each of these holds from now on, and costs nothing until it is asked for.
void m1_session_follow_calls(M1Session *session);
void m1_session_profile(M1Session *session);
void m1_session_count_executions(M1Session *session);
void m1_session_listen(M1Session *session); // to the flags, for the host's `listen`
void m1_session_time_frames(M1Session *session, uint32_t address);

// Running and stopping (running.c).

M1RunEnd m1_session_run(M1Session *session, const M1Goal *goal);

// Sets a breakpoint or a watch, or takes it away. Returns whether that changed anything.
bool m1_session_set_trap(M1Session *session, uint32_t address, M1Trap trap, bool on);

static inline bool m1_session_has_trap(const M1Session *session, uint32_t address, M1Trap trap) {
    return session->marks[address] & trap;
}

// Sets a breakpoint that stops only when the test holds, or always if that is NULL.
void m1_session_break_when(M1Session *session, uint32_t address, const M1BreakTest *test);

// The typewriter and the punch (paper.c).

// Adds UTF-8 text to what is yet to be typed. All of it must have keys.
void m1_session_type(M1Session *session, M1Bytes text);

// Appends text with \n, \t, \b, \" and \\ replaced. Any other backslash is the overbar.
void m1_session_unescape(M1Buffer *out, const char *text, size_t length);

// The first character of the text that the typewriter has no key for, or none.
M1Bytes m1_session_untypable(M1Bytes text);

// Whether `typed` holds the text. If so and `consumes`, it is forgotten up to the end of that.
bool m1_session_has_typed(M1Session *session, M1Bytes text, bool consumes);

// Returns where the text first ends in `typed`, if that is past `from`; or else 0.
size_t m1_session_find_typed(const M1Session *session, M1Bytes text, size_t from);

// Forgets the oldest of `typed`, if there is more of it than is promised to be kept.
void m1_session_trim_typed(M1Session *session);

// Takes what the machine has lately typed and punched. It goes to the host if it `is_new`, and is
// only counted if the machine is repeating its past.
void m1_session_take_output(M1Session *session, bool is_new);

// Appends what a FIO-DEC code prints, and follows its shifts in `is_upper`.
void m1_session_print_code(M1Buffer *out, unsigned code, bool *is_upper);

#endif
