// Scripts from a file, and the debugger.

#ifndef M1_SIM_SCRIPTS_H
#define M1_SIM_SCRIPTS_H

#include "console.h"
#include "script/script.h"

// Reads and checks the script, or makes the debugger's empty one. NULL after an error.
M1Script *m1_sim_prepare_script(M1Console *console);

// Returns whether it passed, and appends the beginning of the summary.
bool m1_sim_follow_script(M1Console *console, M1Script *script, M1Buffer *summary);

#endif
