// A symbol tape tells DDT, the PDP-1's debugger, the names of a program. It keeps three characters
// of each name, and the value. It is an ordinary block tape, whose words are the table.

#ifndef M1_TAPE_SYMBOL_TAPE_H
#define M1_TAPE_SYMBOL_TAPE_H

#include "base/diag.h"
#include "pdp1/symbols.h"
#include "tape/object_tape.h"

typedef struct {
    bool no_loader;
    bool pad_as_macro; // short names as in MACRO's own table, and not as simtools macro1 has them
    // The names of symbols and macros in the order of their uses, on which simtools macro1's
    // padding depends. Without them the order of the symbols stands in.
    const char *const *mentions;
    size_t mention_count;
} M1SymbolTapeOptions;

void m1_symbol_tape_write(M1Buffer *out, const M1Symbols *all, const M1SymbolTapeOptions *options,
                          M1Diagnostics *diags);

// Returns whether a program on a tape is a table of symbols: one of ours, or MACRO's own symbol
// punch.
bool m1_symbol_tape_is_table(const M1ObjectTape *tape);

// Returns the symbols on a tape with either padding, as far as it can be read. They may lie after
// the start word of a program, where MACRO punches them.
M1Symbols m1_symbol_tape_read(const M1File *file, M1Diagnostics *diags);

#endif
