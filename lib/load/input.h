// Telling what kind of file an input is, and taking it as a source or a tape.

#ifndef M1_LOAD_INPUT_H
#define M1_LOAD_INPUT_H

#include "macro1.h"
#include "tape/content.h"

// Returns what a file holds that is meant to be a tape. Its kind overrides its content.
M1Content m1_input_tape_content(const M1Input *input);

// Returns a place that shows the file's name in a message, and quotes none of its bytes.
M1Span m1_input_place(M1Diagnostics *diags, const M1Input *input);

// Reports that a file is not what is wanted, such as "a script", but what `content` says.
void m1_input_refuse(M1Diagnostics *diags, const M1Input *input, M1Content content,
                     const char *wanted);

// Each of these adds a file to the sources. Any other kind of file gets one error that names the
// cause, and the result is NULL. A source is text or a FIO-DEC tape.
const M1File *m1_input_source(M1Diagnostics *diags, const M1Input *input);
const M1File *m1_input_included(M1Diagnostics *diags, const M1Input *input); // may be empty
const M1File *m1_input_source_or_tape(M1Diagnostics *diags, const M1Input *input);
const M1File *m1_input_symbol_tape(M1Diagnostics *diags, const M1Input *input);

#endif
