// What the names in a program's text stand for: where each is defined and used, what an editor says
// about it, and which ones could be typed at a place. All of it is read from the assemblies'
// mentions, so they must have been made with `keep_mentions`.
//
// A place is an offset among the sources, as a span's start is. m1_query_offset gives one.

#ifndef M1_QUERY_NAMES_H
#define M1_QUERY_NAMES_H

#include "macro1.h"
#include "query/query.h"

// Finding: mentions.c

// Returns the first mention of the name at a place or just before it, or NULL. Where a call gave it
// a value, that mention is preferred.
const M1Mention *m1_query_name_at(M1Query *query, uint32_t offset);

typedef struct {
    M1Span span;
    const M1Mention *mention; // The one that defines the name, if any at this place does.
} M1NameUse;

typedef M1_VECTOR(M1NameUse) M1NameUses;

// Returns each place where the same thing is written, in the order of the sources. `name` may be
// NULL.
M1NameUses m1_query_uses(M1Query *query, const M1Mention *name);

// Returns where the name at a place is defined, which is several places for a symbol that is
// assigned again. For an #include it returns the start of the file, with no mention.
M1NameUses m1_query_definitions(M1Query *query, uint32_t offset);

// Returns the symbols as the program left them.
const M1Symbols *m1_query_symbols(const M1Query *query);

// Returns the one of those that a mention is of, or NULL.
const M1Symbol *m1_query_symbol(M1Query *query, const M1Mention *name);

// Returns the macro whose definition holds a place, or NULL.
const M1MacroOutline *m1_query_macro_at(M1Query *query, uint32_t offset);

// Returns the tag to which a local name would belong at a place, or NULL.
const M1Mention *m1_query_routine_at(M1Query *query, uint32_t offset);

// Hover: hover.c

typedef struct {
    M1Span span;
    const char *text; // Lines that are safe to show, or NULL if there is nothing to say.
} M1Hover;

M1Hover m1_query_hover(M1Query *query, uint32_t offset);

// The outline and completion: outline.c and completion.c

typedef enum {
    M1_NAME_TAG,
    M1_NAME_VARIABLE,
    M1_NAME_ASSIGNED,
    M1_NAME_MACRO,
    M1_NAME_DUMMY,
    M1_NAME_INSTRUCTION,
    M1_NAME_KEYWORD,
} M1NameKind;

typedef struct {
    M1Span span, whole; // In an outline, the name and all that belongs to it.
    M1NameKind kind;
    const char *name, *detail; // Both are safe to show.
    bool is_inner;             // In an outline, it belongs to the last item that is not.
} M1NameItem;

typedef M1_VECTOR(M1NameItem) M1NameItems;

// Returns a sentence about a pseudo-instruction.
const char *m1_query_keyword_summary(const char *name);

M1NameItem m1_query_symbol_item(M1Query *query, const M1Symbol *symbol);
M1NameItem m1_query_macro_item(M1Query *query, const M1MacroOutline *macro);

// Returns what a file defines, in its order.
M1NameItems m1_query_outline(M1Query *query, const M1File *file);

typedef struct {
    uint32_t typed; // An item takes the place of so many characters before the cursor.
    M1NameItems items;
    bool is_cut_short;
} M1Completions;

// Returns the names that begin with what has been typed before a place.
M1Completions m1_query_completions(M1Query *query, uint32_t offset);

// Renaming: rename.c and trial.c

typedef struct {
    const char *refusal;    // Why it cannot be done, or NULL.
    M1_VECTOR(M1Fix) edits; // In the order of the sources.
} M1Renaming;

// Returns why a name cannot be given another whatever that is, or NULL. `name` may be NULL.
const char *m1_query_rename_obstacle(M1Query *query, const M1Mention *name);

// Returns the name as a user would type it anew: a local one is short, and none has an overbar.
const char *m1_query_short_name(M1Query *query, const M1Mention *name);

// `request` is the one that the query's program was loaded with. The renamed program is loaded too,
// to make sure that it is the same.
M1Renaming m1_query_rename(M1Query *query, const M1Request *request, const M1Mention *name,
                           const char *new_name);

// Returns what a renaming in the sources `edited` would do to a program, as words that follow
// "would", or NULL if nothing. That may be another program, which shares some of the files.
// `request` is the one that `before` was loaded with.
const char *m1_query_harm(const M1Sources *edited, const M1Renaming *renaming,
                          const M1Query *before, const M1Request *request);

#endif
