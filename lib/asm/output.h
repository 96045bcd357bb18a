// Punches an assembly as an object tape. The usual format has a loader that lives at the top of
// core, so a program with words there is punched in read-in format, which needs none.

#ifndef M1_ASM_OUTPUT_H
#define M1_ASM_OUTPUT_H

#include "asm/assembly.h"
#include "asm/dialect.h"
#include "tape/punch.h"

// A word that lies where the block loader does, and would crash it.
typedef struct {
    uint32_t address;     // 0 if there is none
    const M1Event *event; // that made it, if a source did
    const char *option;   // by which the user asks for read-in format
    bool keeps_format;    // the tape is to be MACRO's own, though it may not load
} M1LoaderClash;

// Returns the format to punch: the wanted one or, after a clash, read-in format with a warning.
M1TapeFormat m1_output_format(M1TapeFormat wanted, M1LoaderClash clash, M1Diagnostics *diags);

// Returns the title of the first source tape, which may be empty.
M1Bytes m1_output_title(const M1Assembly *assembly);

// Writes the object tape, with its words in the order in which they were assembled. MACRO's format
// is kept even if a word clashes with the loader.
void m1_output_tape(M1Buffer *out, const M1Assembly *assembly, M1TapeFormat format,
                    M1Diagnostics *diags);

// Writes the permanent symbols as a source tape of their own. `dialect` may be NULL for the
// default.
void m1_output_permanent_symbols(M1Buffer *out, const M1Dialect *dialect);

#endif
