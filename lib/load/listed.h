// A program read back from a listing: ours in either format, or simtools macro1's. listed.c takes
// the words from the columns, and listed_source.c assembles the source that stands beside them.

#ifndef M1_LOAD_LISTED_H
#define M1_LOAD_LISTED_H

#include "macro1.h"

// Returns whether a file begins as a listing does.
bool m1_listed_is_listing(M1Bytes bytes);

// Reads the listing that is the request's base. A listing that is damaged, cut short or of a failed
// assembly gets an error, and the result is NULL.
M1Program *m1_listed_read(M1Diagnostics *diags, const M1Request *request);

// One line of the source in a listing.
typedef struct {
    M1Span text;
    M1Word value; // the last that its rows show with no address, as for an assignment or `start`
} M1ListedLine;

typedef struct {
    M1Program *program;
    M1_VECTOR(M1ListedLine) lines;
    bool tells_start; // in its closing lines, as simtools' does not
} M1Listed;

// Gives the program the names and events of its source, wherever that makes the listed words.
// Returns false if the start address is not told, and cannot be found from the source either.
bool m1_listed_assemble(const M1Listed *listed, const M1Request *request);

#endif
