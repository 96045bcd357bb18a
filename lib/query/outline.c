// A file's outline lists its macros and the first definition of each of its symbols. A routine
// reaches from its tag to the next item that stands by itself, and holds its local names.

#include "base/text.h"
#include "query/names.h"

M1NameItem m1_query_symbol_item(M1Query *query, const M1Symbol *symbol) {
    M1NameKind kind = symbol->kind == M1_SYMBOL_VARIABLE ? M1_NAME_VARIABLE
                      : symbol->kind == M1_SYMBOL_TAG || symbol->kind == M1_SYMBOL_MACRO_TAG
                          ? M1_NAME_TAG
                          : M1_NAME_ASSIGNED;
    const char *detail = m1_buffer_format(
        m1_query_arena(query), kind == M1_NAME_ASSIGNED ? "= %o" : "%04o", symbol->value);
    return (M1NameItem){.kind = kind, .name = symbol->name, .detail = detail};
}

M1NameItem m1_query_macro_item(M1Query *query, const M1MacroOutline *macro) {
    M1Buffer header = {.arena = m1_query_arena(query)};
    m1_text_show(&header, m1_source_text(query->diags->sources, macro->header),
                 macro->header.length);
    return (M1NameItem){macro->name_span, macro->whole, M1_NAME_MACRO, macro->name,
                        .detail = m1_buffer_string(&header)};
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
    m1_query_sort(items.items, items.count, sizeof(M1NameItem));
    return items;
}

// If the item is a routine, it is made to reach up to the character before `end`.
static void end_routine(M1NameItem *item, uint32_t end) {
    if (item->kind == M1_NAME_TAG) {
        item->whole.length = end - 1 - item->whole.start;
    }
}

M1NameItems m1_query_outline(M1Query *query, const M1File *file) {
    M1NameItems items = gather(query, file);
    M1NameItem *outer = &(M1NameItem){.kind = M1_NAME_KEYWORD}; // This one holds nothing.
    M1_EACH (M1NameItem, item, items) {
        item->is_inner = (item->is_inner && outer->kind == M1_NAME_TAG) ||
                         m1_query_holds(outer->whole, item->span.start);
        if (!item->is_inner) {
            end_routine(outer, item->whole.start);
            outer = item;
        }
    }
    end_routine(outer, file->base + file->size);
    return items;
}
