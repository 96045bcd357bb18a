// What the command line asks of a run.

#ifndef M1_SIM_SETTINGS_H
#define M1_SIM_SETTINGS_H

#include "setup.h"

// The outputs that options name, in the order in which they are created.
typedef enum {
    M1_SIM_DUMP,
    M1_SIM_PNG,
    M1_SIM_POINTS,
    M1_SIM_PUNCH,
    M1_SIM_TRACE,
    M1_SIM_PROFILE,
    M1_SIM_COVERAGE,
    M1_SIM_GIF,
    M1_SIM_WAV,
    M1_SIM_OUTPUTS
} M1SimOutput;

// Addresses and words stay as text until the program's symbols are known. NULL is "not given".
typedef struct {
    M1LoadOptions load;
    M1Setup setup;

    uint64_t time, steps; // or M1_NO_LIMIT
    const char *until;
    uint64_t hits;
    const char *script;
    bool debugs;

    const char *outputs[M1_SIM_OUTPUTS], *frame;
    unsigned size;
    bool is_quiet;
} M1SimSettings;

// Begins the run, and ends it on any misuse.
void m1_sim_read_settings(M1Cli *cli, M1SimSettings *settings, int argc, char **argv);

#endif
