// What a machine has found wrong, as diagnostics at the source's lines. For a fault, that is the
// cause, the place, and how the machine got there.

#ifndef M1_SESSION_EXPLAIN_H
#define M1_SESSION_EXPLAIN_H

#include "session/session.h"

// After a halt: whether the word that halted was never meant as an instruction.
bool m1_explain_halted_in_data(const M1Session *session);

// Reports the fault that ended the last run or read-in: at `command`, the line of a script that
// asked for it, or if that is nowhere at the instruction's own source line.
void m1_explain_fault(M1Session *session, M1Span command);

// Reports a notice to the session in `context`, unless the like has come from that place before.
void m1_explain_notice(void *context, const M1Notice *notice);

#endif
