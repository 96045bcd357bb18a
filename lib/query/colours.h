// How an editor colours a file. The scanner says what each stretch of text is, and the assembly
// says what each name meant there.

#ifndef M1_QUERY_COLOURS_H
#define M1_QUERY_COLOURS_H

#include "query/query.h"
#include "syntax/lexemes.h"

// The page has these in the same order, in macro1/web/src/workbench/colours.ts.
typedef enum {
    M1_COLOUR_TITLE,
    M1_COLOUR_COMMENT,
    M1_COLOUR_KEYWORD,
    M1_COLOUR_DIRECTIVE,
    M1_COLOUR_NUMBER,
    M1_COLOUR_CHARACTERS,
    M1_COLOUR_INSTRUCTION, // or any other permanent symbol
    M1_COLOUR_MACRO,
    M1_COLOUR_DEFINITION, // of a symbol
    M1_COLOUR_SYMBOL,
    M1_COLOUR_DUMMY,
    M1_COLOURS,
} M1Colour;

// A stretch of one line.
typedef struct {
    uint32_t line, column, end_column;
    M1Colour colour;
} M1Stretch;

typedef M1_VECTOR(M1Stretch) M1Stretches;

// Returns what the scanner makes of a file, with a title if the program gave it one.
M1Lexemes m1_query_lexemes(M1Query *query, const M1File *file);

// Returns the stretches in order. The file need not have been assembled.
M1Stretches m1_query_colours(M1Query *query, const M1File *file);

#endif
