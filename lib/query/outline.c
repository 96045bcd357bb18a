// A file's outline lists its macros and the first definition of each of its symbols. A routine
// reaches from its tag to the next item that stands by itself, and holds its local names.

#include "base/text.h"
#include "query/names.h"

#include <stdlib.h>

M1NameItem m1_query_symbol_item(M1Query *query, const M1Symbol *symbol) {
    M1NameKind kind = symbol->kind == M1_SYMBOL_VARIABLE ? M1_NAME_VARIABLE
                      : symbol->kind == M1_SYMBOL_TAG || symbol->kind == M1_SYMBOL_MACRO_TAG
                          ? M1_NAME_TAG
                          : M1_NAME_ASSIGNED;
    const char *detail = m1_buffer_format(
        m1_query_arena(query), kind == M1_NAME_ASSIGNED ? "= %o" : "%04o", symbol->value);
    return (M1NameItem){kind, symbol->name, detail, symbol->span, symbol->span, false};
}

M1NameItem m1_query_macro_item(M1Query *query, const M1MacroOutline *macro) {
    M1Buffer header = {.arena = m1_query_arena(query)};
    m1_text_show(&header, m1_source_text(query->diags->sources, macro->header),
                 macro->header.length);
    return (M1NameItem){M1_NAME_MACRO,    macro->name,  m1_buffer_string(&header),
                        macro->name_span, macro->whole, false};
}

static int by_place(const void *first, const void *second) {
    uint32_t a = ((const M1NameItem *)first)->span.start;
    uint32_t b = ((const M1NameItem *)second)->span.start;
    return (a > b) - (a < b);
}

// Returns whether something that is defined at a span is new to the file's outline.
static bool is_new(M1Arena *arena, M1Map *seen, const M1File *file, M1Span span, uint64_t subject) {
    return m1_query_is_in(file, span) && !(*m1_map_at(seen, arena, subject))++;
}

static M1NameItems gather(M1Query *query, const M1File *file) {
    M1Arena *arena = m1_query_arena(query);
    M1NameItems items = {0};
    M1Map seen = {0};
    M1_QUERY_EACH (query, M1MacroOutline, macro, macros) {
        if (is_new(arena, &seen, file, macro->name_span, macro->subject)) {
            M1_PUSH(arena, &items) = m1_query_macro_item(query, macro);
        }
    }
    M1_QUERY_EACH (query, M1Mention, mention, mentions) {
        const M1Symbol *symbol = mention->defines ? m1_query_symbol(query, mention) : NULL;
        if (symbol && is_new(arena, &seen, file, mention->span, mention->subject)) {
            M1NameItem item = m1_query_symbol_item(query, symbol);
            item.span = item.whole = mention->span;
            item.is_inner = symbol->is_local || item.kind == M1_NAME_VARIABLE;
            M1_PUSH(arena, &items) = item;
        }
    }
    if (items.count) {
        qsort(items.items, items.count, sizeof *items.items, by_place);
    }
    return items;
}

M1NameItems m1_query_outline(M1Query *query, const M1File *file) {
    M1NameItems items = gather(query, file);
    M1NameItem *outer = NULL;
    for (size_t i = 0; i <= items.count; i++) {
        M1NameItem *item = i < items.count ? &items.items[i] : NULL;
        bool is_in_routine = outer && outer->kind == M1_NAME_TAG;
        if (item) {
            item->is_inner = (item->is_inner && is_in_routine) ||
                             (outer && item->span.start - outer->whole.start < outer->whole.length);
        }
        if (item && item->is_inner) {
            continue;
        }
        if (is_in_routine) {
            uint32_t end = item ? item->whole.start : file->base + file->size;
            outer->whole.length = end - 1 - outer->whole.start;
        }
        outer = item;
    }
    return items;
}
