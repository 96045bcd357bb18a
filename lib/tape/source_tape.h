// Source tapes, as a Flexowriter punches them: a FIO-DEC code to a frame, with odd parity.
//
// In text a stop code is a form feed, but for the usual one after the last line, which goes
// without saying. The keys that print nothing are written in braces, which FIO-DEC lacks: {red},
// {black}, {backspace}, and an unused code in octal, as {12}.

#ifndef M1_TAPE_SOURCE_TAPE_H
#define M1_TAPE_SOURCE_TAPE_H

#include "base/diag.h"

typedef enum {
    M1_TEXT_EXACT, // all that the tape does, so that it can be punched again
    // What an assembler sees. In reading, stop codes and ribbon shifts are dropped. In punching, ~
    // is the overbar and a character with no key becomes an unused code.
    M1_TEXT_AS_SOURCE,
    M1_TEXT_FOR_READER, // the same, but such a character is an error, or in a comment a warning
} M1TextForm;

typedef struct {
    size_t characters, lines, stop_codes;
    size_t deleted; // frames with the seventh hole
    size_t bad_parity;
} M1SourceTapeCounts;

// Appends the UTF-8 text of a tape. A frame with bad parity is an error, and is read all the same.
M1SourceTapeCounts m1_source_tape_read(M1Buffer *out, const M1File *tape, M1TextForm form,
                                       M1Diagnostics *diags);

// Adds the text to the sources under `name`, and punches it with leader, stop code and trailer.
void m1_source_tape_write(M1Buffer *out, const char *name, M1Bytes text, M1TextForm form,
                          M1Diagnostics *diags);

#endif
