// Reading and writing files so that nothing is lost. An output appears whole or not at all, and
// never takes the place of an input, of another output or of a Macro source.
//
// "-" is standard input or output. Trouble ends the run with M1_EXIT_TROUBLE, except in the
// functions named `try`, which return NULL or else the reason, to follow "cannot read 'FILE': ".

#ifndef M1_FILES_H
#define M1_FILES_H

#include "cli.h"
#include "load/replace.h"

// Inputs: files.c

enum { M1_LARGEST_INPUT = 32 * 1024 * 1024 };

// Returns the name of an input in messages.
const char *m1_file_name(const char *path);

// Returns whether a path names a file, or one yet to be made, and not a pipe, a device or "-".
bool m1_file_is_ordinary(M1Cli *cli, const char *path);

M1Bytes m1_file_read(M1Cli *cli, const char *path);
const char *m1_file_try_read(M1Cli *cli, const char *path, M1Bytes *bytes);

// Reads from a descriptor to its end, or until there are at least `most` bytes.
const char *m1_file_read_up_to(M1Arena *arena, int descriptor, size_t expected, size_t most,
                               M1Bytes *bytes);

// Reads a file for the loader, and adds it to cli->inputs.
M1Input m1_file_input(M1Cli *cli, const char *path, M1InputKind kind);

// Returns the means by which the loader reads included files. They too go into cli->inputs.
M1FileReader m1_file_reader(M1Cli *cli);

// Returns the path of a name in share/macro1, which lies beside the folder of the programs both in
// the build and where they are installed. Returns NULL if the program cannot find itself.
const char *m1_file_shared(M1Cli *cli, const char *name);

// Outputs: outputs.c

typedef struct M1Output M1Output;

// Begins an output. Create all outputs before committing any, so that a clash or an unwritable
// folder changes nothing. What is never committed vanishes at exit.
M1Output *m1_file_create(M1Cli *cli, const char *path, M1OutputKind kind);
void m1_file_append(M1Output *output, M1Bytes bytes);
void m1_file_commit(M1Output *output);

// Writes over the first bytes, just before committing. A stream is left as it is.
void m1_file_revise_head(M1Output *output, M1Bytes bytes);

// If the user `is_typing` commands, a later output may have the same name, and a failure to write
// this one is left in the diagnostics and does not end the run.
const char *m1_file_try_create(M1Cli *cli, const char *path, M1OutputKind kind, bool is_typing,
                               M1Output **output);

// An output whose bytes are all known.
typedef struct {
    const char *path; // NULL if it is not wanted
    M1Bytes bytes;
    M1OutputKind kind;
    bool is_withheld;   // after an error: it is not written, yet no other output may take its place
    bool is_disposable; // it is easily made again, so the system need not hurry it to the disk
} M1WholeFile;

// Writes several outputs, of which none appears unless all can.
void m1_file_write_all(M1Cli *cli, const M1WholeFile *files, size_t count);

void m1_file_write(M1Cli *cli, const char *path, M1OutputKind kind, M1Bytes bytes);

// Returns whether a path is "-", /dev/stdout or another name for that. It may be NULL.
bool m1_file_is_standard_output(M1Cli *cli, const char *path);

// Writes to standard output, unbuffered.
void m1_file_print(M1Cli *cli, M1Bytes bytes);

#endif
