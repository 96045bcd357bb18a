// Diagnostics as text: "file:line:column: error: message [name]", the line with a caret, the chain
// of macro calls, and the notes.

#ifndef M1_BASE_RENDER_H
#define M1_BASE_RENDER_H

#include "base/diag.h"

// Appends all reports in the order of the source. One with no place begins with `program`.
void m1_render_diagnostics(M1Buffer *out, M1Diagnostics *diags, const char *program, bool colour);

#endif
