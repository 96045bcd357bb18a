// Parsing sources into a tree. The parser knows nothing of symbols or macros, so a text always
// gives the same tree, whatever else the program holds.

#ifndef M1_SYNTAX_SYNTAX_H
#define M1_SYNTAX_SYNTAX_H

#include "base/diag.h"
#include "syntax/characters.h"

enum {
    M1_DEEPEST_NESTING = 200, // This holds for parentheses, and for the stack of contexts.
    M1_LONGEST_SYLLABLE = 1000,
    M1_MOST_LINES = 2000000,
    M1_MOST_NAMES = 1000000,
    M1_MOST_SYLLABLES = 5000000, // Cells and remarks count too.
};

// What all the parses of one run share.
typedef struct {
    M1Diagnostics *diags;
    M1Names names;
    M1Flexowriter keyboard;
    bool spaced_slash_is_origin; // `200 / x` is an origin and a word, and has no comment.
} M1Syntax;

// Each of these reports an error and returns NULL if the text is past a limit. Any other fault
// becomes a remark in the tree. The files make one tree. An included file and a fragment have no
// title.
const M1Tree *m1_syntax_parse_files(M1Syntax *syntax, const M1File *const *files, size_t count);
const M1Tree *m1_syntax_parse_included(M1Syntax *syntax, const M1File *file);
const M1Tree *m1_syntax_parse_fragment(M1Syntax *syntax, M1Span span);

// Returns the name of a directive, as "#if".
const char *m1_directive_name(M1CellKind kind);

// Returns the kind of the directive that a line begins with, or else M1_CELL_EXPRESSION.
M1CellKind m1_directive_kind(const char *line);

#endif
