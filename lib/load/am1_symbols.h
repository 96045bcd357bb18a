// The symbol file of am1, another assembler for the PDP-1.

#ifndef M1_LOAD_AM1_SYMBOLS_H
#define M1_LOAD_AM1_SYMBOLS_H

#include "base/source.h"
#include "pdp1/symbols.h"

// Returns whether a text file is such a table, and if so gives its symbols.
bool m1_am1_symbols_read(M1Arena *arena, const M1File *file, M1Symbols *symbols);

#endif
