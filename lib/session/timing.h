// Reports of where a session's machine time went.

#ifndef M1_SESSION_TIMING_H
#define M1_SESSION_TIMING_H

#include "session/session.h"

// Appends two tables, costliest first: by routine, and by source line or else by address.
void m1_timing_profile(M1Buffer *out, const M1Session *session);

// Appends a line with the least, mean and greatest frame. False if there was no whole frame.
bool m1_timing_frames(M1Buffer *out, const M1Session *session);

#endif
