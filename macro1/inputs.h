// How every program reads sources and sets up the assembler.

#ifndef M1_INPUTS_H
#define M1_INPUTS_H

#include "asm/assembler.h"
#include "cli.h"
#include "tape/content.h"

typedef enum { M1_INPUT_BY_EXTENSION, M1_INPUT_TEXT, M1_INPUT_FIODEC, M1_INPUT_TAPE } M1InputKind;

// The zero value is the default.
typedef struct {
    M1InputKind kind;
    M1AsmOptions assembler;
    bool is_1963; // so the usual tape format is MACRO's
    M1Strings definitions;
} M1InputOptions;

// --input, --dialect, --variable-order, --resolve-forward, -D, -W and -w.
M1OptionGroup m1_input_options(M1InputOptions *options);

// What --input or else the extension says that a file is.
M1InputKind m1_input_kind(const M1InputOptions *options, const char *path);

// Whether --input says that a file is a FIO-DEC tape, or its name says a tape and its frames agree.
bool m1_input_is_source_tape(const M1InputOptions *options, const char *path, M1Bytes bytes,
                             M1Content content);

// Reads a source, as text or from a FIO-DEC tape. Anything else, such as an object tape, UTF-16 or
// an empty file, gets one error that names the cause, and the result is NULL.
const M1File *m1_input_source(M1Cli *cli, const M1InputOptions *options, const char *path);

// The same for a file that has been read, and whose content is known.
const M1File *m1_input_source_from(M1Cli *cli, const M1InputOptions *options, const char *path,
                                   M1Bytes bytes, M1Content content);

// Reports that a file is not what is wanted, as "an object tape", but what `content` says.
void m1_input_refuse(M1Cli *cli, const char *path, M1Content content, const char *wanted);

// An assembler with the options set and the -D definitions made.
M1Assembler *m1_input_assembler(M1Cli *cli, const M1InputOptions *options);

// Reads a DDT symbol tape into the assembler.
void m1_input_symbol_tape(M1Cli *cli, M1Assembler *as, const char *path);

// The same for a tape that has been read.
void m1_input_import(M1Cli *cli, M1Assembler *as, const M1File *tape);

#endif
