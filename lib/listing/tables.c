// Two tables can follow a listing, both in the order of the names. The symbol table gives each
// name's value. The cross-reference tells where each is used: by line number in a classic listing,
// and in a stable one by the tag above the use, which most edits do not change.
//
//     classic   |    3 A     12  score        7     31
//     stable    | score: go hit

#include "listing/page.h"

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

// One definition or use of a name.
typedef struct {
    uint32_t start; // This is its offset in the source.
    uint32_t place; // This is its line or, in a stable listing, the number of tags above it.
    bool defines;
} Mention;

// A name with its mentions. Its definitions come first, and then its uses in the order of the
// source.
typedef struct {
    const char *name;
    Mention *mentions;
    size_t count;
} Entry;

typedef M1_VECTOR(Entry) Entries;

// What is needed to turn an offset in the source into a place.
typedef struct {
    M1Page *page;
    const M1Assembly *assembly;
    M1Map lines_before; // For the base of each file, this has the number of its first line.
    M1Symbol *tags;     // They are in the order of the source.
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

static void put_numbered_entry(Index *index, const Entry *entry) {
    M1Buffer *out = index->page->out;
    const Mention *first = entry->mentions;
    m1_listing_begin_line(index->page);
    m1_buffer_decimal(out, ++index->rows, M1_LISTING_NUMBER_WIDTH);
    m1_buffer_text(out, " A");
    m1_buffer_decimal(out, first->defines ? first->place : 0, LINE_NUMBER_WIDTH);
    m1_buffer_text(out, "  ");
    put_name(out, entry->name);
    m1_buffer_text(out, "  ");
    unsigned uses = 0;
    for (const Mention *use = first + first->defines; use < first + entry->count; use++) {
        // A body's uses come once for each call, and a repeat's once for each turn.
        if (use > first && use->start == use[-1].start) {
            continue;
        }
        if (uses && uses % USES_A_LINE == 0) {
            m1_buffer_char(out, '\n');
            m1_listing_begin_line(index->page);
            m1_buffer_decimal(out, ++index->rows, M1_LISTING_NUMBER_WIDTH);
            m1_buffer_fill(out, ' ', M1_LISTING_CLASSIC_TEXT - M1_LISTING_NUMBER_WIDTH);
        }
        m1_buffer_decimal(out, use->place, LINE_NUMBER_WIDTH);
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

static uint32_t count_tags_above(const Index *index, M1Span span) {
    size_t low = 0;
    for (size_t high = index->tag_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (index->tags[middle].span.start <= span.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

// A use above the first tag is shown as "-".
static void put_stable_entry(Index *index, const Entry *entry) {
    M1Buffer *out = index->page->out;
    m1_buffer_char(out, ' ');
    m1_buffer_text(out, entry->name);
    m1_buffer_char(out, ':');
    const Mention *last = NULL;
    for (const Mention *use = entry->mentions; use < entry->mentions + entry->count; use++) {
        if (!use->defines && (!last || use->place != last->place)) {
            m1_buffer_char(out, ' ');
            const char *tag = use->place ? index->tags[use->place - 1].name : "-";
            size_t length = strnlen(tag, M1_LISTING_LONGEST_QUOTATION);
            m1_buffer_append(out, tag, length);
            m1_buffer_text(out, tag[length] ? "..." : "");
            last = use;
        }
    }
    m1_buffer_char(out, '\n');
}

static int entries_by_name(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static int mentions_by_place(const void *first, const void *second) {
    const Mention *a = first;
    const Mention *b = second;
    return a->defines != b->defines ? b->defines - a->defines
                                    : (a->start > b->start) - (a->start < b->start);
}

// Sorts the mentions of a name, unless they are in order already.
static void order_mentions(const Entry *entry) {
    for (size_t i = 1; i < entry->count; i++) {
        if (mentions_by_place(&entry->mentions[i - 1], &entry->mentions[i]) > 0) {
            qsort(entry->mentions, entry->count, sizeof(Mention), mentions_by_place);
            return;
        }
    }
}

// Groups the references by name. They are counted and then copied into place, which is much quicker
// than sorting them all.
static Entries gather_entries(const Index *index) {
    M1Arena *arena = index->page->out->arena;
    const M1Reference *references = index->assembly->references.items;
    size_t count = index->assembly->references.count;
    uint32_t *owners = M1_NEW(arena, uint32_t, count);
    Entries entries = {.items = M1_NEW(arena, Entry, 1), .capacity = 1};
    M1Map numbers = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t *number = m1_map_at(&numbers, arena, (uintptr_t)references[i].name);
        if (!*number) {
            M1_PUSH(arena, &entries) = (Entry){.name = references[i].name};
            *number = (uint32_t)entries.count;
        }
        owners[i] = *number - 1;
        entries.items[owners[i]].count++;
    }
    for (size_t i = 0; i < entries.count; i++) {
        entries.items[i].mentions = M1_NEW(arena, Mention, entries.items[i].count);
        entries.items[i].count = 0;
    }
    for (int defines = 1; defines >= 0; defines--) {
        for (size_t i = 0; i < count; i++) {
            if (references[i].defines == defines) {
                M1Span span = references[i].span;
                uint32_t place = (index->page->stable ? count_tags_above : line_of)(index, span);
                Entry *entry = &entries.items[owners[i]];
                entry->mentions[entry->count++] = (Mention){span.start, place, defines};
            }
        }
    }
    return entries;
}

void m1_listing_cross_reference(M1Page *page, const M1Assembly *assembly) {
    Index index = {.page = page, .assembly = assembly};
    (page->stable ? order_tags : number_files)(&index);
    Entries all = gather_entries(&index);
    const Entry *entries =
        sorted_copy(page->out->arena, all.items, all.count, sizeof *entries, entries_by_name);
    begin_section(page, "Cross Reference");
    for (size_t i = 0; i < all.count; i++) {
        order_mentions(&entries[i]);
        (page->stable ? put_stable_entry : put_numbered_entry)(&index, &entries[i]);
    }
}
