// The symbol table and the cross-reference at the end of a listing.

#include "asm/listing_page.h"

#include <stdlib.h>

enum { NAME_WIDTH = 6, USES_A_LINE = 8, LINE_NUMBER_WIDTH = 7 };

static void begin_section(M1Page *page, const char *section) {
    page->section = section;
    page->lines_left = 0;
    if (page->stable) {
        m1_buffer_printf(page->out, "\n%s\n\n", section);
    }
}

static void put_name(M1Buffer *out, const char *name) {
    size_t length = strlen(name);
    m1_buffer_append(out, name, length);
    m1_buffer_fill(out, ' ', length < NAME_WIDTH ? NAME_WIDTH - length : 0);
}

static void *sorted_copy(M1Arena *arena, const void *items, size_t count, size_t size,
                         int (*compare)(const void *, const void *)) {
    void *copy = m1_arena_alloc(arena, count * size);
    if (count) {
        qsort(memcpy(copy, items, count * size), count, size, compare);
    }
    return copy;
}

static int compare_spans(M1Span a, M1Span b) {
    return (a.start > b.start) - (a.start < b.start);
}

static int symbols_by_name(const void *a, const void *b) {
    return strcmp(((const M1Symbol *)a)->name, ((const M1Symbol *)b)->name);
}

static int symbols_by_place(const void *a, const void *b) {
    int order = compare_spans(((const M1Symbol *)a)->span, ((const M1Symbol *)b)->span);
    return order ? order : symbols_by_name(a, b);
}

static int references_by_name(const void *first, const void *second) {
    const M1Reference *a = first;
    const M1Reference *b = second;
    int order = a->name == b->name ? 0 : strcmp(a->name, b->name);
    order = order ? order : b->defines - a->defines;
    return order ? order : compare_spans(a->span, b->span);
}

void m1_listing_symbol_table(M1Page *page, const M1Assembly *assembly) {
    const M1Symbols *all = &assembly->symbols;
    const M1Symbol *symbols =
        sorted_copy(page->out->arena, all->items, all->count, sizeof *symbols, symbols_by_name);
    begin_section(page, M1_LISTING_SYMBOLS);
    for (size_t i = 0; i < all->count; i++) {
        m1_listing_begin_line(page);
        m1_buffer_char(page->out, ' ');
        put_name(page->out, symbols[i].name);
        m1_buffer_char(page->out, ' ');
        m1_buffer_octal(page->out, symbols[i].value, M1_LISTING_WORD_WIDTH);
        m1_buffer_char(page->out, '\n');
    }
}

// The places that references are given by: the first line number of each file, or else the tags.
typedef struct {
    M1Page *page;
    const M1Assembly *assembly;
    M1Map lines_before; // by a file's base
    M1Symbol *tags;     // in the order of the source
    size_t tag_count;
    unsigned rows;
} Index;

// Line numbers run on from file to file. What is defined in none of them is on line 0.
static void number_files(Index *index) {
    uint32_t lines = 1;
    for (size_t i = 0; i < index->assembly->file_count; i++) {
        const M1File *file = index->assembly->files[i];
        *m1_map_at(&index->lines_before, index->page->out->arena, file->base) = lines;
        M1Span end = m1_source_span(file, file->size, 0);
        lines += file->size ? m1_source_place(index->page->sources, end).line : 0;
    }
}

static uint32_t line_of(const Index *index, M1Span span) {
    M1Place place = m1_source_place(index->page->sources, span);
    uint32_t first = place.file ? m1_map_get(&index->lines_before, place.file->base) : 0;
    return first ? first + place.line - 1 : 0;
}

static void put_numbered_entry(Index *index, const M1Reference *entry, const M1Reference *end) {
    M1Buffer *out = index->page->out;
    m1_listing_begin_line(index->page);
    m1_buffer_decimal(out, ++index->rows, M1_LISTING_NUMBER_WIDTH);
    m1_buffer_text(out, " A");
    m1_buffer_decimal(out, entry->defines ? line_of(index, entry->span) : 0, LINE_NUMBER_WIDTH);
    m1_buffer_text(out, "  ");
    put_name(out, entry->name);
    m1_buffer_text(out, "  ");
    unsigned uses = 0;
    for (const M1Reference *use = entry + entry->defines; use < end; use++) {
        // A body's uses come once for each call, and a repeat's once for each turn.
        if (use > entry && use->span.start == use[-1].span.start) {
            continue;
        }
        if (uses && uses % USES_A_LINE == 0) {
            m1_buffer_char(out, '\n');
            m1_listing_begin_line(index->page);
            m1_buffer_decimal(out, ++index->rows, M1_LISTING_NUMBER_WIDTH);
            m1_buffer_fill(out, ' ', M1_LISTING_CLASSIC_TEXT - M1_LISTING_NUMBER_WIDTH);
        }
        m1_buffer_decimal(out, line_of(index, use->span), LINE_NUMBER_WIDTH);
        uses++;
    }
    m1_buffer_char(out, '\n');
}

static void order_tags(Index *index) {
    const M1Symbols *all = &index->assembly->symbols;
    index->tags = sorted_copy(index->page->out->arena, all->items, all->count, sizeof(M1Symbol),
                              symbols_by_place);
    for (size_t i = 0; i < all->count; i++) {
        if (index->tags[i].kind == M1_SYMBOL_TAG) {
            index->tags[index->tag_count++] = index->tags[i];
        }
    }
}

static const char *tag_above(const Index *index, M1Span span) {
    size_t low = 0;
    for (size_t high = index->tag_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (index->tags[middle].span.start <= span.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? index->tags[low - 1].name : "-";
}

// With no line numbers, a use is known by the last tag above it.
static void put_stable_entry(Index *index, const M1Reference *entry, const M1Reference *end) {
    M1Buffer *out = index->page->out;
    m1_buffer_char(out, ' ');
    m1_buffer_text(out, entry->name);
    m1_buffer_char(out, ':');
    const char *last = NULL;
    for (const M1Reference *use = entry; use < end; use++) {
        const char *tag = use->defines ? last : tag_above(index, use->span);
        if (tag != last) {
            m1_buffer_char(out, ' ');
            m1_buffer_text(out, tag);
        }
        last = tag;
    }
    m1_buffer_char(out, '\n');
}

void m1_listing_cross_reference(M1Page *page, const M1Assembly *assembly) {
    size_t count = assembly->references.count;
    const M1Reference *entry = sorted_copy(page->out->arena, assembly->references.items, count,
                                           sizeof *entry, references_by_name);
    Index index = {.page = page, .assembly = assembly};
    (page->stable ? order_tags : number_files)(&index);
    begin_section(page, "Cross Reference");
    for (const M1Reference *last = entry + count; entry < last;) {
        const M1Reference *end = entry;
        while (end < last && end->name == entry->name) {
            end++;
        }
        (page->stable ? put_stable_entry : put_numbered_entry)(&index, entry, end);
        entry = end;
    }
}
