// Which source lines have run, as a tracefile in the format of lcov, which CI tools read.

#ifndef M1_SESSION_COVERAGE_H
#define M1_SESSION_COVERAGE_H

#include "session/session.h"

// Appends a record for each source that has instructions. The session must count executions.
void m1_coverage_write(M1Buffer *out, const M1Session *session);

#endif
