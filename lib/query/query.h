// What an editor asks about a program. The web page and the language server both ask here, so they
// agree with each other and with the assembler. The answers come from the assemblies and the
// diagnostics, and are there for a faulty program too:
//
//     M1Query query = {.diags = &diags};
//     request.assemblies = &query.assemblies;
//     m1_load(&diags, &request);
//     M1Problems problems = m1_query_problems(&query);

#ifndef M1_QUERY_QUERY_H
#define M1_QUERY_QUERY_H

#include "asm/assembly.h"
#include "syntax/lexemes.h"

// A point in a line, in both the cleaned text and the text as it was given.
typedef struct {
    const char *line, *clean, *given;
    uint32_t column;
} M1TextCursor;

// The caller fills in the first two. The rest keep what has been worked out so far.
typedef struct {
    M1Diagnostics *diags;
    M1Assemblies assemblies;
    M1Map symbol_numbers; // From a name to its index among the symbols, plus one.
    M1Map first_lines;    // From the base of a file to its index in `given_lines`, plus one.
    M1_VECTOR(const char *) given_lines;
    M1TextCursor cursor; // With this, going through a file in order takes linear time.
} M1Query;

// NOLINTBEGIN(bugprone-macro-parentheses): a type takes none
// Loops over one list of each assembly in turn, as `M1_QUERY_EACH(query, M1Event, event, events)`.
#define M1_QUERY_EACH(query, Type, item, list)                                                     \
    for (size_t unit_ = 0; unit_ < (query)->assemblies.count; unit_++)                             \
        M1_EACH (const Type, item, (query)->assemblies.items[unit_]->list)
// NOLINTEND(bugprone-macro-parentheses)

static inline M1Arena *m1_query_arena(const M1Query *query) {
    return query->diags->sources->arena;
}

static inline bool m1_query_holds(M1Span span, uint32_t offset) {
    return offset - span.start < span.length;
}

static inline bool m1_query_is_in(const M1File *file, M1Span span) {
    return span.start - file->base < file->size;
}

// Places: ranges.c

// Both count from 0, and a column counts UTF-16 units.
typedef struct {
    uint32_t line, column;
} M1Position;

typedef struct {
    const M1File *file; // NULL for nowhere, and for a frame of a tape
    M1Position start, end;
} M1Range;

M1Range m1_query_range(M1Query *query, M1Span span);

// The way back: returns the offset among the sources of a position in a file. One that lies past
// the end of its line, or of the file, stands for that end.
uint32_t m1_query_offset(M1Query *query, const M1File *file, M1Position position);

// Sorts items by their places. Each item must begin with its span.
void m1_query_sort(void *items, size_t count, size_t item_size);

// Diagnostics: problems.c

typedef struct {
    M1Range range;    // a note that is plain advice has no place
    const char *text; // safe to show
} M1Message;

typedef struct {
    const M1Diagnostic *report;
    M1Message message;
    M1_VECTOR(M1Message) notes; // the macro calls that led to it come first
} M1Problem;

typedef M1_VECTOR(M1Problem) M1Problems;

// Returns the diagnostics in the order of the source.
M1Problems m1_query_problems(M1Query *query);

// Addresses and words: words.c

// What one line puts in core. The words of a macro belong to the line that calls it.
typedef struct {
    uint32_t line; // from 0
    uint32_t address, count;
    bool has_word;         // false if the line only sets words aside, as `variables` does
    M1Word word;           // the first
    uint32_t microseconds; // of its instructions, if each is executed once
    M1Span text;           // the whole line
} M1LineWords;

typedef M1_VECTOR(M1LineWords) M1FileWords;

// Returns the time of a word that was written as an instruction, and otherwise 0.
uint32_t m1_query_microseconds(const M1Event *event);

// Returns an item for each line of the file that takes up core, in the order of the lines.
M1FileWords m1_query_words(M1Query *query, const M1File *file);

// Colours: colours.c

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
