// The names that could be typed at a place. The nearest come first: a macro's dummies and a
// routine's local names, then the program's own, and then those of the language.

#include "base/text.h"
#include "pdp1/instructions.h"
#include "query/colours.h"
#include "query/names.h"
#include "syntax/names.h"

#include <strings.h>

enum { MOST_COMPLETIONS = 1000 };

static const char *const directives[] = {"#assert", "#elif",  "#else",   "#endif",  "#error",
                                         "#if",     "#ifdef", "#ifndef", "#include"};

typedef struct {
    M1Query *query;
    const char *typed;
    M1Completions found;
} Search;

static bool fits(const Search *search, const char *name) {
    return strncasecmp(name, search->typed, search->found.typed) == 0;
}

static void offer(Search *search, M1NameItem item) {
    if (!fits(search, item.name)) {
        return;
    }
    search->found.is_cut_short = search->found.items.count == MOST_COMPLETIONS;
    if (!search->found.is_cut_short) {
        M1_PUSH(m1_query_arena(search->query), &search->found.items) = item;
    }
}

static void offer_names_of_macro(Search *search, const M1MacroOutline *macro) {
    M1Map seen = {0};
    M1_QUERY_EACH (search->query, M1Mention, mention, mentions) {
        bool is_dummy = mention->kind == M1_MENTION_DUMMY;
        if ((is_dummy || mention->kind == M1_MENTION_OF_ONE_CALL) && mention->defines &&
            mention->span.start - macro->whole.start < macro->whole.length &&
            !(*m1_map_at(&seen, m1_query_arena(search->query), mention->subject))++) {
            offer(search, (M1NameItem){.kind = is_dummy ? M1_NAME_DUMMY : M1_NAME_TAG,
                                       .name = mention->name,
                                       .detail = is_dummy ? "a dummy" : "local to each call"});
        }
    }
    offer(search,
          (M1NameItem){.kind = M1_NAME_DUMMY, .name = "R", .detail = "the location of the call"});
}

// The local names of the routine, if there is one, are offered in their short form.
static void offer_symbols(Search *search, const M1Symbols *symbols, const M1Mention *routine) {
    size_t length = routine ? strlen(routine->name) : 0;
    for (const M1Symbol *each = symbols->items; each < symbols->items + symbols->count; each++) {
        bool is_near = routine && each->is_local &&
                       strncmp(each->name, routine->name, length) == 0 && each->name[length] == '_';
        if (is_near || fits(search, each->name)) {
            M1NameItem item = m1_query_symbol_item(search->query, each);
            item.name += is_near && fits(search, each->name + length) ? length : 0;
            offer(search, item);
        }
    }
}

static void offer_language(Search *search) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        offer(search, (M1NameItem){.kind = M1_NAME_INSTRUCTION,
                                   .name = m1_instructions[i].name,
                                   .detail = m1_instructions[i].summary});
    }
    for (M1Pseudo pseudo = M1_PSEUDO_NONE + 1; pseudo < M1_PSEUDOS; pseudo++) {
        const char *name = m1_name_of_pseudo(pseudo);
        offer(search, (M1NameItem){.kind = M1_NAME_KEYWORD,
                                   .name = name,
                                   .detail = m1_query_keyword_summary(name)});
    }
}

static bool is_in_prose(M1Query *query, const M1File *file, uint32_t offset) {
    M1Lexemes lexemes = m1_query_lexemes(query, file);
    for (const M1Lexeme *each = lexemes.items; each < lexemes.items + lexemes.count; each++) {
        if (offset - each->span.start - 1 < each->span.length) {
            return each->kind == M1_LEXEME_TITLE || each->kind == M1_LEXEME_COMMENT ||
                   each->kind == M1_LEXEME_CHARACTERS;
        }
    }
    return false;
}

M1Completions m1_query_completions(M1Query *query, uint32_t offset) {
    M1Sources *sources = query->diags->sources;
    const M1File *file = m1_source_file(sources, (M1Span){offset, 0});
    const char *end = file->text + (offset - file->base);
    const char *typed = end;
    while (typed > file->text && m1_text_is_in_name(typed[-1])) {
        typed--;
    }
    typed -= typed > file->text && typed[-1] == '#';
    uint32_t length = (uint32_t)(end - typed);
    Search search = {query, typed, {.typed = length}};
    if (is_in_prose(query, file, offset)) {
        return search.found;
    }
    const M1MacroOutline *inside = m1_query_macro_at(query, offset);
    if (inside) {
        offer_names_of_macro(&search, inside);
    }
    if (query->assemblies.count) {
        offer_symbols(&search, &query->assemblies.items[query->assemblies.count - 1]->symbols,
                      inside ? NULL : m1_query_routine_at(query, offset));
    }
    M1_QUERY_EACH (query, M1MacroOutline, macro, macros) {
        offer(&search, m1_query_macro_item(query, macro));
    }
    offer_language(&search);
    for (size_t i = 0; i < M1_COUNT(directives) && length; i++) {
        offer(
            &search,
            (M1NameItem){.kind = M1_NAME_KEYWORD, .name = directives[i], .detail = "a directive"});
    }
    return search.found;
}
