// Which format a program is punched in. The period formats have 12-bit addresses and leave extend
// mode off, and two of them cannot load a word where their loader lies. When the usual format will
// not do, another takes its place. A format that the user asked for is punched or refused.

#ifndef M1_TAPE_FORMAT_H
#define M1_TAPE_FORMAT_H

#include "base/diag.h"
#include "tape/punch.h"

// Returns M1_FORMAT_FIELDS if the program needs it, and otherwise `wanted`. `request` is how the
// user asked for `wanted`, such as "-r", or NULL if it is only the usual format.
M1TapeFormat m1_format_for_fields(const M1Image *program, M1TapeFormat wanted, const char *request,
                                  M1Diagnostics *diags);

#endif
