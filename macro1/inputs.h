// How every program reads sources and sets up the assembler.

#ifndef M1_INPUTS_H
#define M1_INPUTS_H

#include "asm/assembler.h"
#include "cli.h"

typedef enum { M1_INPUT_BY_EXTENSION, M1_INPUT_TEXT, M1_INPUT_FIODEC, M1_INPUT_TAPE } M1InputKind;

// The zero value is the default.
typedef struct {
    M1InputKind kind;
    M1AsmOptions assembler;
    M1Strings definitions;
} M1InputOptions;

// --input, --dialect, --variable-order, --resolve-forward, -D, -W and -w.
M1OptionGroup m1_input_options(M1InputOptions *options);

// What --input or else the extension says that a file is.
M1InputKind m1_input_kind(const M1InputOptions *options, const char *path);

// Reads a source, as text or from a FIO-DEC tape. Anything else, such as an object tape, UTF-16 or
// an empty file, gets one error that names the cause, and the result is NULL.
const M1File *m1_input_source(M1Cli *cli, const M1InputOptions *options, const char *path);

// An assembler with the options set and the -D definitions made.
M1Assembler *m1_input_assembler(M1Cli *cli, const M1InputOptions *options);

// Reads a DDT symbol tape into the assembler.
void m1_input_symbol_tape(M1Cli *cli, M1Assembler *as, const char *path);

#endif
