// Mentions come in the order of the walk, and a name in a macro's body has one for each call. An
// editor asks one question and then the text changes, so each answer is one sweep over them all.

#include "query/names.h"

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

M1NameUses m1_query_uses(M1Query *query, const M1Mention *name) {
    M1Arena *arena = m1_query_arena(query);
    M1NameUses uses = {0};
    if (!name) {
        return uses;
    }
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
            M1_PUSH(arena, &uses) = (M1NameUse){mention->span, mention};
            *number = (uint32_t)uses.count;
        } else if (mention->defines && uses.items) {
            uses.items[*number - 1].mention = mention;
        }
    }
    m1_query_sort(uses.items, uses.count, sizeof(M1NameUse));
    return uses;
}

M1NameUses m1_query_definitions(M1Query *query, uint32_t offset) {
    M1NameUses found = {0};
    M1_QUERY_EACH (query, M1Inclusion, inclusion, inclusions) {
        if (touches(inclusion->directive, offset)) {
            M1_PUSH(m1_query_arena(query), &found) =
                (M1NameUse){.span = {inclusion->file->base, 0}};
            return found;
        }
    }
    M1NameUses uses = m1_query_uses(query, m1_query_name_at(query, offset));
    M1_EACH (M1NameUse, use, uses) {
        if (use->mention->defines) {
            M1_PUSH(m1_query_arena(query), &found) = *use;
        }
    }
    return found;
}

const M1Symbols *m1_query_symbols(const M1Query *query) {
    static const M1Symbols none;
    size_t units = query->assemblies.count;
    return units ? &query->assemblies.items[units - 1]->symbols : &none;
}

// Each spelling is kept once, so its address identifies it.
const M1Symbol *m1_query_symbol(M1Query *query, const M1Mention *name) {
    const M1Symbols *symbols = m1_query_symbols(query);
    for (size_t i = query->symbol_numbers.count; i < symbols->count; i++) {
        *m1_map_at(&query->symbol_numbers, m1_query_arena(query),
                   (uintptr_t)symbols->items[i].name) = (uint32_t)i + 1;
    }
    uint32_t number = m1_map_get(&query->symbol_numbers, (uintptr_t)name->name);
    return number && name->kind == M1_MENTION_SYMBOL ? &symbols->items[number - 1] : NULL;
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
