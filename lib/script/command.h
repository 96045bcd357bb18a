// Inside the script language: its commands. The first word of a line is its verb. A verb is a row
// of a table, with one function that reads the rest of the line into a command, and another that
// obeys the command. Each *_verbs.c file has one such table.

#ifndef M1_SCRIPT_COMMAND_H
#define M1_SCRIPT_COMMAND_H

#include "pdp1/instructions.h"
#include "script/script.h"
#include "script/value.h"
#include "session/history.h"
#include "session/lines.h"

typedef struct M1Verb M1Verb;

// One of the things that a command lists with commas: text, a value, or a range of addresses.
typedef struct {
    M1Bytes text;
    M1Node *value; // NULL for text
    M1Node *last;  // the end of a range, or NULL
} M1ScriptItem;

// Each verb uses the fields that it needs.
typedef struct {
    const M1Verb *verb;
    M1Span span;
    int form; // which of the verb's forms this is
    bool is_on;
    bool runs_machine;
    bool counts_points; // some value in it does, so the run before it must keep them
    M1Word bits;
    M1Node *value, *other, *limit;
    M1Addresses addresses; // of a source line that was given in place of `value`
    M1Condition condition;
    M1Variable *variable;
    M1Bytes bytes;
    union {
        struct M1SavedFile *file;
        M1PictureTest *picture;
        const M1BreakTest *test;
        const M1Verb *topic;
        const M1Instruction *instruction;
        M1Span source_line;
    };
    M1_VECTOR(M1ScriptItem) items;
    size_t partner;       // the index of a loop's `end`, or of the loop that an `end` closes
    uint64_t rounds_left; // of a `repeat`
    uint64_t first_time, first_round; // the script's `time_run` and `rounds` when a `while` began
} M1ScriptCommand;

struct M1Verb {
    const char *name;
    void (*read)(M1Script *script, M1Line *line, M1ScriptCommand *command); // may be NULL
    void (*obey)(M1Script *script, M1ScriptCommand *command); // NULL if reading does it all
    const char *usage;                                        // a newline begins another form
    const char *help;                                         // a line for each form
};

typedef struct {
    const M1Verb *verbs;
    size_t count;
} M1Verbs;

extern const M1Verbs m1_run_verbs, m1_call_verbs, m1_trap_verbs, m1_past_verbs, m1_look_verbs,
    m1_expect_verbs, m1_panel_verbs, m1_file_verbs, m1_flow_verbs;

typedef struct M1SavedFile {
    const char *path;
    void *handle;
    M1SaveKind kind;
    M1Bytes frames; // of a tape, which can be mounted later
} M1SavedFile;

// A command that is running the machine. It may take many of the session's runs, and may be paused.
typedef struct {
    const M1ScriptCommand *command; // NULL when there is none
    // Is told how each of the session's runs ended. It returns true, with a new `goal`, for one
    // more; or else false, with the `end` of the whole command. It may be NULL.
    bool (*goes_on)(M1Script *script, M1RunEnd *end);
    M1Goal goal;
    bool has_begun;
    uint64_t began;         // on the machine's clock
    uint64_t wanted, found; // arrivals, changes or statements
    uint32_t first, last;   // the words of the statement that `next` is passing
    uint32_t latest_call;   // the number of the last call before that
    bool had_arrived;       // the machine's `has_arrived`, before a `call`
} M1ScriptRun;

// A script that is being read, and the one that included it.
typedef struct M1ScriptSource {
    const M1File *file;
    const struct M1ScriptSource *includer;
    size_t outer_loops; // those that were open when it began
} M1ScriptSource;

struct M1Script {
    M1Session *session;
    M1ValueScope scope;
    M1ScriptFiles files;
    bool is_interactive;
    M1Buffer text; // what a command is about to print or report

    // Reading.
    M1_VECTOR(M1ScriptCommand) commands;
    M1_VECTOR(size_t) open_loops;
    M1_VECTOR(M1SavedFile *) saved;
    const M1ScriptSource *source;
    size_t includes, included_bytes;
    M1Lines lines;     // empty until a command names one
    bool rewinds;      // some command may, so the machine's first state is kept
    bool keeps_points; // in every run, since a breakpoint's test counts them

    // Following.
    size_t next; // the index of the command to follow next
    M1ScriptRun run;
    bool has_quit;
    bool is_halted;
    bool has_switched_profile;
    M1Snapshot *snapshot;
    bool was_halted;                // when that was taken
    M1Variable *skipped;            // $skipped, once there has been a `call`
    uint64_t met, rounds;           // expectations, and rounds of loops
    uint64_t time_run;              // by all commands, which going back does not undo
    uint64_t busy_round, busy_time; // `rounds` and `time_run` when a round last ran the machine
};

// Speaking (command.c).

// Reports `text`, which says how things turned out otherwise than a command expected.
void m1_script_fail(M1Script *script, const M1ScriptCommand *command);

// Reports why a command or a value will not do, from a format and its values.
#define M1_SCRIPT_REFUSE(script, part, ...)                                                        \
    m1_value_fail(&(script)->scope, M1_E_SCRIPT, (part)->span, __VA_ARGS__)

// Prints `text`.
void m1_script_print(M1Script *script);

// Adds the script's own words to `text`.
void m1_script_say_source(M1Script *script, M1Span span);

// Appends text as it would be written in a script.
void m1_script_quote(M1Buffer *out, M1Bytes text);

// The kinds of argument (command.c). A value that cannot change is checked as it is read.

M1Bytes m1_script_read_text(M1Script *script, M1Line *line);

// Takes a string that the typewriter could have typed.
M1Bytes m1_script_read_typed(M1Script *script, M1Line *line);

// Takes the name of a file, with or without quotes.
const char *m1_script_read_path(M1Script *script, M1Line *line, M1Span *span);

M1Node *m1_script_read_address(M1Script *script, M1Line *line);

// Takes the address of a word, which may be in brackets.
M1Node *m1_script_read_place(M1Script *script, M1Line *line);

// Takes a count or a time, and gives its value later.
M1Node *m1_script_read_amount(M1Script *script, M1Line *line, M1Kind kind);
uint64_t m1_script_amount(M1Script *script, const M1Node *node);

// Takes `within TIME`, if it is there. The second gives that time, or the usual limit.
void m1_script_read_limit(M1Script *script, M1Line *line, M1ScriptCommand *command);
uint64_t m1_script_limit(M1Script *script, const M1ScriptCommand *command);

// Gives the addresses from `first` to `last`, which may be NULL. Returns false after a fault.
bool m1_script_range(M1Script *script, const M1Node *first, const M1Node *last, uint32_t *low,
                     uint32_t *high);

// Takes FILE:LINE, if that is next, and returns whether it was. After a fault, `*file` is NULL.
bool m1_script_takes_line(M1Script *script, M1Line *line, const M1File **file, uint32_t *number);

// The same for a line that must have instructions, whose addresses go into the command.
bool m1_script_takes_code_line(M1Script *script, M1Line *line, M1ScriptCommand *command);

// Running the machine (run.c).

// Makes `script->run` ready for a command, with the command's limit on time as its only goal.
M1ScriptRun *m1_script_prepare_run(M1Script *script, const M1ScriptCommand *command);

// Carries that run on to its end or to a pause. The command's form is the M1RunEnd that it asks
// for.
void m1_script_run(M1Script *script);

// Ends it, and says how it ended if that is wanted.
void m1_script_end_run(M1Script *script, M1RunEnd end);

// What one file of verbs does for another.

// Checks the lines of one file and adds their commands. Returns whether all were sound.
bool m1_script_read_file(M1Script *script, const M1File *file);

// Takes the verb at the start of a line. Returns NULL if there is no such verb.
const M1Verb *m1_script_read_verb(M1Script *script, M1Line *line);

M1SavedFile *m1_script_find_saved(const M1Script *script, const char *path);

// Takes what `expect` and `while` ask about, and says later whether it is true. If it is not,
// `text` tells what was expected and what was found.
void m1_script_read_claim(M1Script *script, M1Line *line, M1ScriptCommand *command);
bool m1_script_claim_holds(M1Script *script, const M1ScriptCommand *command);

bool m1_script_expects_halt(const M1ScriptCommand *command);

// Takes the count and the limit of `step` or `next`.
void m1_script_read_steps(M1Script *script, M1Line *line, M1ScriptCommand *command);

// Adds to `text` that this was expected on the typewriter, or was not, and what is there.
void m1_script_say_typed(M1Script *script, M1Bytes wanted, bool is_expected);

// Keeps the machine as it is now, for `rewind`.
void m1_script_take_snapshot(M1Script *script);

#endif
