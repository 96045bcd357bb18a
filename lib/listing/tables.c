// Two tables can follow a listing, each with a row for a name, in the order of the names. This file
// has what they share, and the symbol table, which gives each name's value. The cross-reference is
// in references.c.

#include "listing/page.h"

#include <stdlib.h>

enum { NAME_WIDTH = 6 };

void m1_listing_begin_table(M1Page *page, const char *section) {
    page->section = section;
    page->lines_left = 0;
    if (page->stable) {
        m1_buffer_printf(page->out, "\n%s\n\n", section);
    }
}

void m1_listing_put_name(M1Buffer *out, const char *name) {
    size_t length = strlen(name);
    m1_buffer_append(out, name, length);
    m1_buffer_fill(out, ' ', length < NAME_WIDTH ? NAME_WIDTH - length : 0);
}

void m1_listing_sort(void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *)) {
    if (count) {
        qsort(items, count, size, compare);
    }
}

static int symbols_by_name(const void *a, const void *b) {
    return strcmp(((const M1Symbol *)a)->name, ((const M1Symbol *)b)->name);
}

void m1_listing_symbol_table(M1Page *page, const M1Assembly *assembly) {
    const M1Symbols *all = &assembly->symbols;
    M1Symbol *symbols = M1_NEW(page->out->arena, M1Symbol, all->count);
    for (size_t i = 0; i < all->count; i++) {
        symbols[i] = all->items[i];
    }
    m1_listing_sort(symbols, all->count, sizeof *symbols, symbols_by_name);
    m1_listing_begin_table(page, M1_LISTING_SYMBOLS);
    for (size_t i = 0; i < all->count; i++) {
        m1_listing_begin_line(page);
        m1_buffer_char(page->out, ' ');
        m1_listing_put_name(page->out, symbols[i].name);
        m1_buffer_char(page->out, ' ');
        m1_buffer_octal(page->out, symbols[i].value, M1_LISTING_WORD_WIDTH);
        m1_buffer_char(page->out, '\n');
    }
}
