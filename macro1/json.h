// Writing JSON for the player's page.

#ifndef M1_JSON_H
#define M1_JSON_H

#include "base/buffer.h"

#include <stdbool.h>

// Appends `before` as it is, and then a string in quotes. That has no '<' in it, so it cannot end
// the script element it stands in.
void m1_json_string(M1Buffer *out, const char *before, const char *text);

// Appends a string without the quotes, for one that is written in pieces.
void m1_json_escape(M1Buffer *out, M1Bytes text);

static inline const char *m1_json_truth(bool value) {
    return value ? "true" : "false";
}

// Appends a comma, unless an array has just been opened.
void m1_json_separate(M1Buffer *out);

#endif
