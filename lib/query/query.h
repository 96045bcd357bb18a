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
    M1Map symbol_numbers; // for m1_query_symbol
} M1Query;

typedef M1_VECTOR(M1Span) M1Spans;

// Loops over one list of each assembly in turn, as `M1_QUERY_EACH(query, M1Event, event, events)`.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take none
#define M1_QUERY_EACH(query, Type, item, list)                                                     \
    for (size_t unit_ = 0; unit_ < (query)->assemblies.count; unit_++)                             \
        for (const Type *item = (query)->assemblies.items[unit_]->list.items,                      \
                        *end_ = item ? item + (query)->assemblies.items[unit_]->list.count : NULL; \
             item != end_; item++)
// NOLINTEND(bugprone-macro-parentheses)

static inline M1Arena *m1_query_arena(const M1Query *query) {
    return query->diags->sources->arena;
}

static inline bool m1_query_is_in(const M1File *file, M1Span span) {
    return span.start - file->base < file->size;
}

static inline uint32_t m1_query_offset(M1Query *query, const M1File *file, M1Position position) {
    return m1_ranges_offset(&query->ranger, query->diags->sources, file, position);
}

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

#endif
