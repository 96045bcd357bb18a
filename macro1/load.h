// The one way in which every tool takes a program from its command line:
//     FILE... [--patch FILE]... [--symbols FILE]... and the options of inputs.h

#ifndef M1_LOAD_H
#define M1_LOAD_H

#include "inputs.h"
#include "link/program.h"

// The zero value is the default.
typedef struct {
    M1InputOptions input; // its options are a group of their own
    M1Strings patches;
    M1Strings symbols;
    bool symbols_are_loose; // they are for several programs, and need not fit this one
} M1LoadOptions;

// --patch and --symbols.
M1OptionGroup m1_load_options(M1LoadOptions *options);

// Loads one object tape, or sources that are assembled together, for its image. After an error,
// which is left in the diagnostics, the result is NULL.
M1Program *m1_load_program(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                           size_t count);

// The same, but an unpatched object tape is not checked, and gives as much as could be read.
M1Program *m1_load_as_found(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                            size_t count);

// The same for a machine, which needs the frames of a tape to read in. An unpatched object tape is
// handed over as it is, damaged or not, since its own loader is the judge.
M1Program *m1_load_runnable(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                            size_t count, M1Bytes *tape);

// An option's value as a Macro expression over the program's symbols. A fault is a misuse.
M1Word m1_load_value(M1Cli *cli, M1Program *program, const char *option, const char *expression);

#endif
