// Diagnostics as text: "file:line:column: error: message [name]", the line with a caret, the chain
// of macro calls, and the notes.

#ifndef M1_BASE_RENDER_H
#define M1_BASE_RENDER_H

#include "base/diag.h"

// Appends all reports in the order of the source. One with no place begins with `program`.
void m1_render_diagnostics(M1Buffer *out, M1Diagnostics *diags, const char *program, bool colour);

// The rest are the steps of that, for an editor, which shows the reports in its own way.

typedef M1_VECTOR(M1Note) M1Notes;

// Puts the reports in the order of the source.
void m1_render_sort(M1Diagnostics *diags);

// Returns a note for each macro call that led to a report, and then the report's own notes.
M1Notes m1_render_notes(M1Arena *arena, const M1Diagnostic *report);

// Appends the text of a report or a note, safe to show and of bounded length.
void m1_render_text(M1Buffer *out, const char *text);

#endif
