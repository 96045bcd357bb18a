// How macro1-link and macro1-tape are told what tape to punch, and how they punch it.

#ifndef M1_PUNCHING_H
#define M1_PUNCHING_H

#include "files.h"
#include "load.h"

// The zero value is the default.
typedef struct {
    const char *output;
    bool has_format;
    M1TapeFormat format;
    const char *title;
    const char *start;
} M1PunchingOptions;

// -o, --format, --title and --start.
M1OptionGroup m1_punching_options(M1PunchingOptions *options);

// Gives the program the address of --start, if that is given.
void m1_punching_set_start(M1Cli *cli, const M1PunchingOptions *options, M1Program *program);

// Punches a tape that loads `image`, which is all or part of the program. Without --format it
// is MACRO's if there is a --title, or else in the `usual` format. Faults go to the diagnostics.
void m1_punching_tape(M1Buffer *out, M1Cli *cli, const M1PunchingOptions *options,
                      const M1Program *program, const M1Image *image, M1TapeFormat usual);

#endif
