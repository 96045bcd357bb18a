// Parsing sources into a tree.

#ifndef M1_SYNTAX_SYNTAX_H
#define M1_SYNTAX_SYNTAX_H

#include "base/diag.h"
#include "syntax/dialect.h"
#include "syntax/tree.h"

enum {
    M1_DEEPEST_NESTING = 200, // of parentheses; and of calls and repeats together
    M1_LONGEST_SYLLABLE = 1000,
    M1_MOST_LINES = 2000000,
    M1_MOST_NAMES = 1000000,
    M1_MOST_SYLLABLES = 5000000, // and cells, in one tree
};

typedef struct {
    const M1Dialect *dialect;
    M1Diagnostics *diags;
    M1Names names;
} M1Syntax;

// Each returns NULL, and reports, only if the text is past a limit. Other faults are remarks.
const M1Tree *m1_syntax_parse_files(M1Syntax *syntax, const M1File *const *files, size_t count,
                                    bool start_is_optional);

// Statements with no title or start.
const M1Tree *m1_syntax_parse_fragment(M1Syntax *syntax, M1Span span);

#endif
