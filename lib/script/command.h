// Inside the script language: its commands. Each is a row of a table, with a function that reads
// the rest of its line and one that carries it out, side by side.

#ifndef M1_SCRIPT_COMMAND_H
#define M1_SCRIPT_COMMAND_H

#include "script/script.h"
#include "script/value.h"

typedef struct M1Verb M1Verb;

typedef struct {
    M1Bytes text;
    M1Node *value; // NULL for text
} M1PrintItem;

// Each verb uses the fields that it needs.
typedef struct {
    const M1Verb *verb;
    M1Span span;
    int form;
    bool is_on;
    bool counts_points;
    M1Word bits;
    M1Node *value, *other, *limit;
    M1Condition condition;
    M1Variable *variable;
    M1Bytes bytes;
    struct M1SavedFile *file;
    M1_VECTOR(M1PrintItem) items;
    const M1Verb *topic;
    size_t partner;     // of an `end`: the place of its `repeat`
    uint64_t remaining; // rounds of a `repeat`
} M1ScriptCommand;

struct M1Verb {
    const char *name;
    void (*read)(M1Script *script, M1Line *line, M1ScriptCommand *command); // may be NULL
    void (*obey)(M1Script *script, M1ScriptCommand *command);
    const char *usage; // a newline begins another form
    const char *help;
};

typedef struct {
    const M1Verb *verbs;
    size_t count;
} M1Verbs;

extern const M1Verbs m1_panel_verbs, m1_run_verbs, m1_look_verbs, m1_file_verbs;

typedef struct M1SavedFile {
    const char *path;
    void *handle;
    M1SaveKind kind;
    bool is_tape; // and so can be mounted later
    M1Bytes frames;
} M1SavedFile;

struct M1Script {
    M1Session *session;
    M1Scope scope;
    M1ScriptFiles files;
    bool is_interactive;
    M1_VECTOR(M1ScriptCommand) commands;
    M1_VECTOR(size_t) open_repeats;
    M1_VECTOR(M1SavedFile *) saved;
    size_t next; // the place of the command to follow next
    bool has_quit;
    bool is_halted;
    bool rewinds;
    M1Machine *snapshot;
    bool was_halted, typed_upper; // when that was taken
    uint64_t met, rounds;
    uint64_t busy_round, busy_time; // when a round last ran the machine
    M1Buffer text;                  // what a command is about to print or report
};

// Reports `text` as the failure of a command.
void m1_script_fail(M1Script *script, const M1ScriptCommand *command, M1DiagId id);

// Prints `text`.
void m1_script_print(M1Script *script);

// Takes a string. Appends one as it would be written.
M1Bytes m1_script_read_text(M1Script *script, M1Line *line);
void m1_script_quote(M1Buffer *out, M1Bytes text);

// Takes a string that the typewriter could have typed.
M1Bytes m1_script_read_typed(M1Script *script, M1Line *line);

// Takes a value and, if that cannot change, checks it now: an address; a count or a time.
M1Node *m1_script_read_address(M1Script *script, M1Line *line);
M1Node *m1_script_read_amount(M1Script *script, M1Line *line, M1Kind kind);
uint64_t m1_script_amount(M1Script *script, const M1Node *node);

// The same for the place of a word, which is written as its address, in brackets or not.
M1Node *m1_script_read_place(M1Script *script, M1Line *line);

bool m1_script_expects_halt(const M1ScriptCommand *command);

// Adds to `text` that this was expected on the typewriter, and what is there.
void m1_script_say_untyped(M1Script *script, M1Bytes wanted);

// Keeps the machine as it is now, for `rewind`.
void m1_script_take_snapshot(M1Script *script);

#endif
