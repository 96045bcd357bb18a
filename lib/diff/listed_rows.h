// One row of a listing, and what the rows so far have built. listed.c finds the rows in their
// columns, and listed_rows.c takes them in.

#ifndef M1_DIFF_LISTED_ROWS_H
#define M1_DIFF_LISTED_ROWS_H

#include "link/program.h"

typedef struct {
    bool has_address, has_word;
    uint32_t address;
    M1Word word;
    char mark; // M1_MARK_SOURCE and so on, or 0 for a row with no text
    const char *text, *end;
} M1Row;

typedef struct {
    const M1File *file;
    M1Program *program;
    M1Symbols symbols;
    size_t placed;       // the symbols before this one have their values
    M1Span line;         // the last source line
    unsigned statements; // the pseudo-instructions on it
    bool in_definition;
    bool knows_location;
    uint32_t location;
} M1Rows;

void m1_rows_take(M1Rows *rows, const M1Row *row);

// A line of the symbol table.
void m1_rows_take_symbol(M1Rows *rows, const char *text, const char *end);

#endif
