// A detour is a call that a script makes, in the midst of whatever the program is doing.
//
// A call needs a place to return to, and may have arguments in the words that follow it. So a few
// words that the program does not use are borrowed, and the call is made from there. When it
// returns, the words are given back and the PC is put where it was. A breakpoint may end a run in
// the routine, so that happens in whichever run sees the return.

#ifndef M1_SESSION_DETOUR_H
#define M1_SESSION_DETOUR_H

#include "sim/run.h"

enum { M1_MOST_ARGUMENTS = 16, M1_MOST_DETOURS = 8 };

typedef struct {
    uint32_t call;   // its number among the calls in progress
    uint32_t site;   // the first borrowed word
    uint32_t length; // of the call with its arguments
    M1Word saved[1 + M1_MOST_ARGUMENTS];
    uint32_t pc, last_address; // the machine's, from before
    bool has_arrived;
} M1Detour;

typedef struct {
    uint32_t count;
    M1Detour stack[M1_MOST_DETOURS]; // the innermost last
    int32_t skipped; // words that the last to return passed over, after its arguments
} M1Detours;

struct M1Session;

// Executes the call in `words[0]`, with the other words after it, in the field that holds `field`.
// The session must follow calls, and its machine must be about to execute an instruction. Returns
// NULL, or why it cannot be done.
const char *m1_detour_begin(struct M1Session *session, uint32_t field, const M1Word *words,
                            uint32_t length);

// Returns whether the call of the innermost detour is no longer in progress.
bool m1_detour_has_ended(struct M1Session *session);

// Ends each detour of which that is so. Returns whether one returned, so that the PC was put back.
bool m1_detour_end(struct M1Session *session);

// Gives back all borrowed words, and leaves the PC alone.
void m1_detour_drop_all(struct M1Session *session);

#endif
