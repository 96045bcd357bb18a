// Mentions come in the order of the walk, and a name in a macro's body has one for each call. An
// editor asks one question and then the text changes, so each answer is one sweep over them all.

#include "query/names.h"

#include <stdlib.h>

// A cursor just after a name is still on it.
static bool touches(M1Span span, uint32_t offset) {
    return offset - span.start <= span.length;
}

static unsigned merit(const M1Mention *mention, uint32_t offset) {
    bool is_under_cursor = offset < mention->span.start + mention->span.length;
    return 4U * is_under_cursor + 2U * mention->has_value + (mention->kind != M1_MENTION_UNDEFINED);
}

const M1Mention *m1_query_name_at(M1Query *query, uint32_t offset) {
    const M1Mention *best = NULL;
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (touches(mention->span, offset) && mention->kind != M1_MENTION_CONSTANT &&
            (!best || merit(mention, offset) > merit(best, offset))) {
            best = mention;
        }
    }
    return best;
}

static int by_place(const void *first, const void *second) {
    uint32_t a = (*(const M1Mention *const *)first)->span.start;
    uint32_t b = (*(const M1Mention *const *)second)->span.start;
    return (a > b) - (a < b);
}

M1Mentions m1_query_uses(M1Query *query, const M1Mention *name) {
    M1Arena *arena = m1_query_arena(query);
    M1Mentions uses = {0};
    // A local name in a file that is included twice stands for two symbols at once.
    M1Map subjects = {0};
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (mention->span.start == name->span.start && mention->subject) {
            *m1_map_at(&subjects, arena, mention->subject) = true;
        }
    }
    M1Map numbers = {0}; // From a place to its index among the uses, plus one.
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (name->subject ? !m1_map_get(&subjects, mention->subject)
                          : mention->name != name->name) {
            continue;
        }
        uint32_t *number = m1_map_at(&numbers, arena, mention->span.start);
        if (!*number) {
            M1_PUSH(arena, &uses) = mention;
            *number = (uint32_t)uses.count;
        } else if (mention->defines && uses.items) {
            uses.items[*number - 1] = mention;
        }
    }
    if (uses.count) {
        qsort((void *)uses.items, uses.count, sizeof(const M1Mention *), by_place);
    }
    return uses;
}

M1Spans m1_query_definitions(M1Query *query, const M1Mention *name) {
    M1Spans spans = {0};
    M1Mentions uses = m1_query_uses(query, name);
    for (size_t i = 0; i < uses.count; i++) {
        if (uses.items[i]->defines) {
            M1_PUSH(m1_query_arena(query), &spans) = uses.items[i]->span;
        }
    }
    return spans;
}

const M1File *m1_query_included_at(M1Query *query, uint32_t offset) {
    M1_QUERY_EACH (query, M1Inclusion, inclusion, inclusions) {
        if (touches(inclusion->directive, offset)) {
            return inclusion->file;
        }
    }
    return NULL;
}

// Each spelling is kept once, so its address identifies it.
const M1Symbol *m1_query_symbol(M1Query *query, const M1Mention *name) {
    if (name->kind != M1_MENTION_SYMBOL || !query->assemblies.count) {
        return NULL;
    }
    const M1Symbols *symbols = &query->assemblies.items[query->assemblies.count - 1]->symbols;
    for (size_t i = query->symbol_numbers.count; i < symbols->count; i++) {
        *m1_map_at(&query->symbol_numbers, m1_query_arena(query),
                   (uintptr_t)symbols->items[i].name) = (uint32_t)i + 1;
    }
    uint32_t number = m1_map_get(&query->symbol_numbers, (uintptr_t)name->name);
    return number ? &symbols->items[number - 1] : NULL;
}

const M1MacroOutline *m1_query_macro_at(M1Query *query, uint32_t offset) {
    M1_QUERY_EACH (query, M1MacroOutline, macro, macros) {
        if (touches(macro->whole, offset)) {
            return macro;
        }
    }
    return NULL;
}

const M1Mention *m1_query_routine_at(M1Query *query, uint32_t offset) {
    const M1Sources *sources = query->diags->sources;
    uint32_t first = m1_source_file(sources, (M1Span){offset, 0})->base;
    const M1Mention *last = NULL;
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        if (!mention->defines || mention->span.start < first || mention->span.start > offset) {
            continue;
        }
        // A tag whose name is an argument of a call begins no routine.
        const M1Symbol *symbol = m1_query_symbol(query, mention);
        const char *after = m1_source_text(sources, mention->span) + mention->span.length;
        if (symbol && symbol->kind == M1_SYMBOL_TAG && !symbol->is_local && *after == ',' &&
            (!last || mention->span.start > last->span.start)) {
            last = mention;
        }
    }
    return last;
}
