// Reading and writing files so that nothing is lost: an output appears whole or not at all, and
// never takes the place of an input or of another output. "-" is standard input or output. Trouble
// ends the run with M1_EXIT_TROUBLE.

#ifndef M1_FILES_H
#define M1_FILES_H

#include "cli.h"

enum { M1_LARGEST_INPUT = 32 * 1024 * 1024 };

typedef struct M1Output M1Output;

// The name of an input in messages.
const char *m1_file_name(const char *path);

M1Bytes m1_file_read(M1Cli *cli, const char *path);

// Reads a file for the loader.
M1Input m1_file_input(M1Cli *cli, const char *path, M1InputKind kind);

// Begins an output. Read all inputs first, and create all outputs before committing any, so that a
// clash or an unwritable folder changes nothing. What is never committed vanishes at exit.
M1Output *m1_file_create(M1Cli *cli, const char *path);
void m1_file_append(M1Output *output, M1Bytes bytes);
void m1_file_commit(M1Output *output);

// All three at once.
void m1_file_write(M1Cli *cli, const char *path, M1Bytes bytes);

// Writes several outputs, of which none appears unless all can. A NULL path is left out.
void m1_file_write_all(M1Cli *cli, const char *const *paths, const M1Buffer *contents,
                       size_t count);

// Whether a path names a file, or one yet to be made, and not a pipe, a device or "-".
bool m1_file_is_ordinary(const char *path);

// A tape is binary, so sending one to a terminal is a misuse.
void m1_file_refuse_terminal(M1Cli *cli, const char *path);

// Writes to standard output, unbuffered.
void m1_file_print(M1Cli *cli, M1Bytes bytes);

// The path with another extension, which begins with its dot.
const char *m1_file_with_extension(M1Cli *cli, const char *path, const char *extension);

#endif
