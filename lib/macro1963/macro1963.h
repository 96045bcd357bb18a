// The dialects by name. This folder is the 1963 one: all that DEC's MACRO of June 1963 does
// differently from the engine in ../asm. It promises MACRO's very tape, or else a refusal.

#ifndef M1_MACRO1963_MACRO1963_H
#define M1_MACRO1963_MACRO1963_H

#include "asm/dialect.h"

// Returns the dialect of a name, "default" or "1963", or NULL.
const M1Dialect *m1_dialect_named(const char *name);

#endif
