// The options by which every tool takes a program from its command line:
//     FILE... [--patch FILE]... [--symbols FILE]... [-D NAME=VALUE]...
// They fill in a request for the library's loader.

#ifndef M1_LOAD_H
#define M1_LOAD_H

#include "files.h"

// The zero value of each is the default.
typedef struct {
    M1Request request; // all of it but the files
    M1InputKind kind;  // of the base
} M1InputOptions;

typedef struct {
    M1InputOptions input;
    M1Strings patches, symbols;
} M1LoadOptions;

// --input, --dialect, --variable-order, --resolve-forward, -D, -I, -W and -w.
M1OptionGroup m1_input_options(M1InputOptions *options);

// --patch and --symbols.
M1OptionGroup m1_load_options(M1LoadOptions *options);

// Reads the files of the base and of the options, and returns the whole request.
M1Request *m1_load_request(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                           size_t count);

// Returns an option's value as a Macro expression over the program's symbols. A fault is a misuse.
M1Word m1_load_value(M1Cli *cli, M1Program *program, const char *option, const char *expression);

#endif
