// A file cut into stretches for an editor to colour. It is read by the assembler's own parser, but
// nothing is assembled, so it works on any text, however unfinished.

#ifndef M1_SYNTAX_LEXEMES_H
#define M1_SYNTAX_LEXEMES_H

#include "base/source.h"

typedef enum {
    M1_LEXEME_TITLE,
    M1_LEXEME_COMMENT,
    M1_LEXEME_KEYWORD, // It is spelt as a pseudo-instruction, though a program may define `term`.
    M1_LEXEME_DIRECTIVE,
    M1_LEXEME_NUMBER,
    M1_LEXEME_CHARACTERS,
    M1_LEXEME_NAME,
    M1_LEXEME_DEFINED_NAME, // A comma or `=` follows it. That is a definition, except in a call.
} M1LexemeKind;

// Only characters can take more than one line.
typedef struct {
    M1Span span;
    M1LexemeKind kind;
} M1Lexeme;

typedef M1_VECTOR(M1Lexeme) M1Lexemes;

// Returns the lexemes in order. Punctuation has none, and nor has a file that is past a limit.
M1Lexemes m1_syntax_lexemes(M1Sources *sources, const M1File *file, bool has_title);

#endif
