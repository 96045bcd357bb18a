// Whether an output may take the place of a file that is already there.

#ifndef M1_LOAD_REPLACE_H
#define M1_LOAD_REPLACE_H

#include "macro1.h"

typedef enum {
    M1_OUTPUT_TEXT,   // a listing or another report
    M1_OUTPUT_BINARY, // an object tape, a picture or sound
    M1_OUTPUT_PUNCH,  // what a running program punches, which may be any frames at all
    // These are sources themselves. Each may replace only an earlier output of its own kind.
    M1_OUTPUT_DISASSEMBLY,
    M1_OUTPUT_PERMANENT_SYMBOLS,
    M1_OUTPUT_SOURCE_TEXT,
    M1_OUTPUT_SOURCE_TAPE,
} M1OutputKind;

enum { M1_REPLACE_SAMPLE = 4096 };

// Returns whether the first M1_REPLACE_SAMPLE bytes of a file show it to be an object tape, or a
// report or picture of ours. Any output may replace those, so the rest need not be read.
bool m1_replace_is_harmless(M1Arena *arena, M1Bytes sample);

// Judges any other file, given whole. Returns NULL if `old` may be replaced, or else the reason why
// not. `fresh` is the whole output, or is empty if a run of the machine has yet to make that.
const char *m1_replace_refusal(M1Arena *arena, const M1Input *old, M1OutputKind kind,
                               M1Bytes fresh);

// Returns a disassembly with a checksum in a comment below its title, for writing to a file.
M1Bytes m1_replace_seal(M1Arena *arena, M1Bytes disassembly);

#endif
