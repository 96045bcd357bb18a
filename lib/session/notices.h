// What the machine has seen a program do wrong, told as diagnostics at the source's lines.

#ifndef M1_SESSION_NOTICES_H
#define M1_SESSION_NOTICES_H

#include "session/session.h"

// Reports a notice, unless one of its kind has come from the same place before.
void m1_notices_tell(M1Session *session, const M1Notice *notice);

#endif
