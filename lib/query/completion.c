// The names that could be typed at a place. The nearest come first: a macro's dummies and a
// routine's local names, then the program's own, and then those of the language.

#include "base/text.h"
#include "pdp1/instructions.h"
#include "query/names.h"
#include "syntax/syntax.h"

#include <strings.h>

enum { MOST_COMPLETIONS = 1000 };

static const struct {
    const char *name, *summary;
} keywords[] = {
#define PSEUDO(id, name, summary) {name, summary},
#include "syntax/pseudos.def"
};

typedef struct {
    M1Query *query;
    const char *typed;
    M1Completions found;
} Search;

const char *m1_query_keyword_summary(const char *name) {
    for (size_t i = 0; i < M1_COUNT(keywords); i++) {
        if (strcmp(keywords[i].name, name) == 0) {
            return keywords[i].summary;
        }
    }
    return "";
}

static bool fits(const Search *search, const char *name) {
    return strncasecmp(name, search->typed, search->found.typed) == 0;
}

static void offer(Search *search, M1NameKind kind, const char *name, const char *detail) {
    if (!fits(search, name)) {
        return;
    }
    search->found.is_cut_short = search->found.items.count == MOST_COMPLETIONS;
    if (!search->found.is_cut_short) {
        M1_PUSH(m1_query_arena(search->query), &search->found.items) =
            (M1NameItem){.kind = kind, .name = name, .detail = detail};
    }
}

static void offer_names_of_macro(Search *search, const M1MacroOutline *macro) {
    M1Map seen = {0};
    M1_QUERY_EACH (search->query, M1Mention, mention, mentions) {
        bool is_dummy = mention->kind == M1_MENTION_DUMMY;
        if ((is_dummy || mention->kind == M1_MENTION_OF_ONE_CALL) && mention->defines &&
            m1_query_holds(macro->whole, mention->span.start) &&
            !(*m1_map_at(&seen, m1_query_arena(search->query), mention->subject))++) {
            offer(search, is_dummy ? M1_NAME_DUMMY : M1_NAME_TAG, mention->name,
                  is_dummy ? "a dummy" : "local to each call");
        }
    }
    offer(search, M1_NAME_DUMMY, "R", "the location of the call");
}

// The local names of the routine, if there is one, are offered in their short form.
static void offer_symbols(Search *search, const M1Mention *routine) {
    size_t length = routine ? strlen(routine->name) : 0;
    const M1Symbols *symbols = m1_query_symbols(search->query);
    M1_EACH (const M1Symbol, each, *symbols) {
        bool is_short = routine && each->is_local &&
                        strncmp(each->name, routine->name, length) == 0 &&
                        each->name[length] == '_' && fits(search, each->name + length);
        if (is_short || fits(search, each->name)) {
            M1NameItem item = m1_query_symbol_item(search->query, each);
            offer(search, item.kind, item.name + (is_short ? length : 0), item.detail);
        }
    }
}

static void offer_language(Search *search) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        offer(search, M1_NAME_INSTRUCTION, m1_instructions[i].name, m1_instructions[i].summary);
    }
    for (size_t i = 0; i < M1_COUNT(keywords); i++) {
        offer(search, M1_NAME_KEYWORD, keywords[i].name, keywords[i].summary);
    }
    for (M1CellKind kind = M1_CELL_INCLUDE; kind <= M1_CELL_ENDIF && search->found.typed; kind++) {
        offer(search, M1_NAME_KEYWORD, m1_directive_name(kind), "a directive");
    }
}

static bool is_in_prose(M1Query *query, const M1File *file, uint32_t offset) {
    M1Lexemes lexemes = m1_query_lexemes(query, file);
    M1_EACH (M1Lexeme, each, lexemes) {
        if (m1_query_holds(each->span, offset - 1)) {
            return each->kind == M1_LEXEME_TITLE || each->kind == M1_LEXEME_COMMENT ||
                   each->kind == M1_LEXEME_CHARACTERS;
        }
    }
    return false;
}

M1Completions m1_query_completions(M1Query *query, uint32_t offset) {
    const M1File *file = m1_source_file(query->diags->sources, (M1Span){offset, 0});
    const char *end = file->text + (offset - file->base);
    const char *typed = end;
    while (typed > file->text && m1_text_is_in_name(typed[-1])) {
        typed--;
    }
    typed -= typed > file->text && typed[-1] == '#';
    Search search = {query, typed, {.typed = (uint32_t)(end - typed)}};
    if (is_in_prose(query, file, offset)) {
        return search.found;
    }
    const M1MacroOutline *inside = m1_query_macro_at(query, offset);
    if (inside) {
        offer_names_of_macro(&search, inside);
    }
    offer_symbols(&search, inside ? NULL : m1_query_routine_at(query, offset));
    M1_QUERY_EACH (query, M1MacroOutline, macro, macros) {
        offer(&search, M1_NAME_MACRO, macro->name, m1_query_macro_item(query, macro).detail);
    }
    offer_language(&search);
    return search.found;
}
