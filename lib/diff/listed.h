// A program read back from a listing: ours in either format, or simtools macro1's.

#ifndef M1_DIFF_LISTED_H
#define M1_DIFF_LISTED_H

#include "link/program.h"

// Whether a file begins as a listing does.
bool m1_listed_is_listing(M1Bytes bytes);

// The image and start address, with the tags and variables that the listing shows. Each word's
// event has the source text of its row as its span. A listing that is damaged, cut short or of a
// failed assembly gets an error, and the result is NULL.
M1Program *m1_listed_read(const char *name, M1Bytes bytes, M1Diagnostics *diags);

#endif
