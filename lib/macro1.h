// The front door of the library: load a program, punch it, run it, and ask about it. The commands,
// the web page and the language server all come in here, so they take a program in the same way.
//
// The library opens no file and prints nothing. The caller hands over each file as a name and its
// bytes, and gets back buffers and a list of diagnostics. All of it lives in one arena:
//
//     M1Arena arena = {.on_exhausted = give_up, .context = state};
//     M1Sources sources = {.arena = &arena};
//     M1Diagnostics diags = {.sources = &sources};
//     M1Input game = {.name = "game.mac", .bytes = text};
//     M1Program *program = m1_load(&diags, &(M1Request){.base = {&game, 1}});
//     ...
//     m1_arena_free(&arena);

#ifndef M1_MACRO1_H
#define M1_MACRO1_H

#include "asm/output.h"      // m1_output_tape punches an assembly in the order of its words
#include "base/render.h"     // m1_render_diagnostics turns the diagnostics into text
#include "link/program.h"    // M1Program holds the image, the symbols and the line of each word
#include "session/session.h" // m1_session_new puts a program on a machine

// Loading

typedef enum { M1_INPUT_BY_NAME, M1_INPUT_TEXT, M1_INPUT_FIODEC, M1_INPUT_TAPE } M1InputKind;

// One file. The name and the bytes must last as long as the arena.
typedef struct {
    const char *name; // for messages; its extension tells the kind of file
    M1Bytes bytes;
    M1InputKind kind; // overrides the extension
    const char *path; // what it includes is sought beside this, if that is not its name
    bool is_piped;    // so its name says nothing, and it may be a source or an object tape
} M1Input;

typedef struct {
    const M1Input *items;
    size_t count;
} M1Inputs;

typedef M1_VECTOR(const char *) M1Strings;

typedef struct {
    bool exists;
    M1Bytes bytes;       // the same pointer for the same file, however its path is spelt
    const char *trouble; // why it cannot be read, or NULL
} M1FileRead;

// How the loader gets the files that sources include.
typedef struct {
    void *context;
    M1FileRead (*read)(void *context, const char *path);
    const char *(*library)(void *context); // returns the folder of our library; either may be NULL
} M1FileReader;

typedef enum {
    M1_LOAD_IMAGE,      // a damaged tape is an error
    M1_LOAD_AS_FOUND,   // a tape with no patches is not checked, and gives what could be read
    M1_LOAD_TO_COMPARE, // the base may be a listing, and the symbols may be another program's
} M1Purpose;

// What to load. The zero value of each field is the default.
typedef struct {
    M1Inputs base;             // one object tape, or sources that are assembled together
    M1Inputs patches;          // sources or tapes, laid over the base in this order
    M1Inputs symbols;          // sources or symbol tapes, which give only their names and macros
    M1Strings definitions;     // each is NAME=VALUE, as for -D
    M1Strings include_folders; // as for -I
    M1FileReader reader;       // without one, no file can be included
    const char *start;         // an expression for the start address, whatever the files say
    M1AsmOptions assembler;
    M1Purpose purpose;
    M1Assemblies *assemblies; // if not NULL, each assembly is added here, even if the load fails
} M1Request;

// Loads a program, or returns NULL after an error.
M1Program *m1_load(M1Diagnostics *diags, const M1Request *request);

// Assembles a base of sources, with symbols from symbol tapes only. A faulty program still gives
// its assembly, for a listing or an editor. The result is NULL if nothing could be assembled.
const M1Assembly *m1_assemble(M1Diagnostics *diags, const M1Request *request);

// Punching

// The zero value is the block format.
typedef struct {
    M1TapeFormat format;
    bool is_format_required; // otherwise read-in format serves where no other could load the words
    const char *title;       // for MACRO's format, in place of the program's own
    bool patches_only;       // the tape is to be read in after the base's
} M1TapeRequest;

// The format of a tape when the user names none: MACRO's in its dialect, or else the block format.
M1TapeFormat m1_usual_format(const M1Request *request);

// Appends the program's tape, with its words in the order of their addresses.
void m1_punch(M1Buffer *out, M1Diagnostics *diags, const M1Program *program, M1TapeRequest tape);

// Running

// Gives the frames of a file that a running program is to read, or returns false after an error.
// Text, which is a file named .mac or .txt unless its kind says otherwise, is punched in FIO-DEC.
bool m1_reader_tape(M1Diagnostics *diags, const M1Input *input, M1Bytes *frames);

// Gives the frames to put in the machine's reader, or returns false after an error. An object tape
// with no patches is given as it is, damaged or not, since its own loader is the judge.
bool m1_boot_tape(M1Diagnostics *diags, const M1Program *program, M1Bytes *frames);

// Asking

// Evaluates a Macro expression over the program's symbols, or returns false. `name` stands for the
// expression in messages, as "--until" does.
bool m1_evaluate(const M1Program *program, const char *name, const char *expression, M1Word *value);

#endif
