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
#include "query/ranges.h"

typedef struct {
    M1Diagnostics *diags;
    M1Assemblies assemblies;
    M1Ranger ranger;
} M1Query;

static inline M1Range m1_query_range(M1Query *query, M1Span span) {
    return m1_ranges_find(&query->ranger, query->diags->sources, span);
}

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
    bool has_word; // false if the line only sets words aside, as `variables` does
    M1Word word;   // the first
} M1LineWords;

typedef M1_VECTOR(M1LineWords) M1FileWords;

// Returns an item for each line of the file that takes up core, in the order of the lines.
M1FileWords m1_query_words(M1Query *query, const M1File *file);

#endif
