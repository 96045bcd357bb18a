// The options that tell macro1-link and macro1-tape what tape to punch.

#ifndef M1_PUNCHING_H
#define M1_PUNCHING_H

#include "load.h"

// The zero value is the default.
typedef struct {
    const char *output;
    M1TapeRequest tape;
    const char *start;
} M1PunchingOptions;

// -o, --format, --title and --start.
M1OptionGroup m1_punching_options(M1PunchingOptions *options);

#endif
