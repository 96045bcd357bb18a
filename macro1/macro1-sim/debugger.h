// The debugger: a script that is typed, and obeyed a line at a time.

#ifndef M1_SIM_DEBUGGER_H
#define M1_SIM_DEBUGGER_H

#include "console.h"
#include "script/script.h"

// Takes commands up to `quit` or the end of input. Returns false if one failed, unless they come
// from a terminal, where the user has seen that.
bool m1_sim_debug(M1Console *console, M1Script *script);

#endif
