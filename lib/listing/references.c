// The cross-reference tells where each name is used. A classic listing gives the numbers of its own
// lines, which run on through all the files. A stable one gives the last tag above each use, which
// most edits do not change:
//
//     classic   |    3 A     12  score        7     31
//     stable    | score: go hit

#include "listing/page.h"

#include <stdlib.h>

enum { USES_A_LINE = 8, LINE_NUMBER_WIDTH = 7 };

// One definition or use of a name.
typedef struct {
    uint64_t order; // What comes later in the listing has a greater one.
    uint32_t place; // This is its line or, in a stable listing, the number of tags above it.
    bool defines;
} Mention;

// A name with its mentions. Its definitions come first, and then its uses in the listing's order.
typedef struct {
    const char *name;
    Mention *mentions;
    size_t count;
} Entry;

typedef M1_VECTOR(Entry) Entries;

// A part of the outline, and how much of the listing comes before it.
typedef struct {
    M1ListingPart part;
    uint32_t bytes_before;
    uint32_t added_lines; // This turns the number of a line in its file into that in the listing.
} Placed;

typedef struct {
    uint64_t order;
    const char *name;
} Tag;

// What is needed to turn an offset in a source into a place in the listing.
typedef struct {
    M1Page *page;
    const M1Assembly *assembly;
    M1_VECTOR(Placed) parts; // They are in the order of their offsets.
    M1_VECTOR(Tag) tags;     // They are in the order of the listing.
    unsigned rows;
} Index;

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int parts_by_offset(const void *a, const void *b) {
    return compare(((const Placed *)a)->part.start, ((const Placed *)b)->part.start);
}

static uint32_t line_in_file(const Index *index, uint32_t offset) {
    return m1_source_place(index->page->sources, (M1Span){offset, 0}).line;
}

// A file that is included twice is known by the first place where it is listed.
static void place_parts(Index *index) {
    M1Arena *arena = index->page->out->arena;
    M1Outline outline = m1_listing_outline(index->assembly);
    M1Map placed_ends = {0}; // For the base of a file, this has the end of what has been placed.
    uint32_t bytes = 0;
    uint32_t lines = 0;
    for (size_t i = 0; i < outline.count; i++) {
        M1ListingPart part = outline.items[i];
        if (part.start == part.end) {
            continue;
        }
        uint32_t lines_above = line_in_file(index, part.start) - 1;
        uint32_t *placed_end = m1_map_at(&placed_ends, arena, part.file->base);
        if (*placed_end <= part.start) {
            *placed_end = part.end;
            M1_PUSH(arena, &index->parts) = (Placed){part, bytes, lines - lines_above};
        }
        bytes += part.end - part.start;
        lines += line_in_file(index, part.end - 1) - lines_above;
    }
    m1_listing_sort(index->parts.items, index->parts.count, sizeof(Placed), parts_by_offset);
}

static int offset_against_part(const void *offset, const void *placed) {
    const M1ListingPart *part = &((const Placed *)placed)->part;
    return *(const uint32_t *)offset < part->start ? -1 : *(const uint32_t *)offset >= part->end;
}

// Returns NULL for what is not listed, such as a -D option or the base of a patch.
static const Placed *part_at(const Index *index, uint32_t offset) {
    return index->parts.count ? bsearch(&offset, index->parts.items, index->parts.count,
                                        sizeof(Placed), offset_against_part)
                              : NULL;
}

// What is included is ordered by the outermost directive, and then by its place in the listing.
static uint64_t order_of(const Placed *placed, uint32_t offset) {
    if (!placed || !placed->part.included_at) {
        return (uint64_t)offset << 32;
    }
    return (uint64_t)placed->part.included_at << 32 |
           (placed->bytes_before + offset - placed->part.start);
}

static int tags_by_order(const void *first, const void *second) {
    const Tag *a = first;
    const Tag *b = second;
    return a->order != b->order ? compare(a->order, b->order) : strcmp(a->name, b->name);
}

static void gather_tags(Index *index) {
    const M1Symbols *symbols = &index->assembly->symbols;
    M1_EACH (const M1Symbol, symbol, *symbols) {
        uint32_t offset = symbol->span.start;
        if (symbol->kind == M1_SYMBOL_TAG) {
            M1_PUSH(index->page->out->arena, &index->tags) =
                (Tag){order_of(part_at(index, offset), offset), symbol->name};
        }
    }
    m1_listing_sort(index->tags.items, index->tags.count, sizeof(Tag), tags_by_order);
}

static uint32_t count_tags_above(const Index *index, uint64_t order) {
    size_t low = 0;
    for (size_t high = index->tags.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (index->tags.items[middle].order <= order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

// What is not listed is on line 0.
static Mention mention_of(const Index *index, const M1Reference *reference) {
    uint32_t offset = reference->span.start;
    const Placed *placed = part_at(index, offset);
    uint64_t order = order_of(placed, offset);
    uint32_t place = index->page->stable ? count_tags_above(index, order)
                     : placed            ? line_in_file(index, offset) + placed->added_lines
                                         : 0;
    return (Mention){order, place, reference->defines};
}

static void put_numbered_entry(Index *index, const Entry *entry) {
    M1Buffer *out = index->page->out;
    const Mention *first = entry->mentions;
    m1_listing_begin_line(index->page);
    m1_buffer_decimal(out, ++index->rows, M1_LISTING_NUMBER_WIDTH);
    m1_buffer_text(out, " A");
    m1_buffer_decimal(out, first->defines ? first->place : 0, LINE_NUMBER_WIDTH);
    m1_buffer_text(out, "  ");
    m1_listing_put_name(out, entry->name);
    m1_buffer_text(out, "  ");
    unsigned uses = 0;
    for (const Mention *use = first + first->defines; use < first + entry->count; use++) {
        // A body's uses come once for each call, and a repeat's once for each turn.
        if (use > first && use->order == use[-1].order) {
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
            const char *tag = use->place ? index->tags.items[use->place - 1].name : "-";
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
    return a->defines != b->defines ? b->defines - a->defines : compare(a->order, b->order);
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
                Entry *entry = &entries.items[owners[i]];
                entry->mentions[entry->count++] = mention_of(index, &references[i]);
            }
        }
    }
    return entries;
}

void m1_listing_cross_reference(M1Page *page, const M1Assembly *assembly) {
    Index index = {.page = page, .assembly = assembly};
    place_parts(&index);
    if (page->stable) {
        gather_tags(&index);
    }
    Entries entries = gather_entries(&index);
    m1_listing_sort(entries.items, entries.count, sizeof(Entry), entries_by_name);
    m1_listing_begin_table(page, "Cross Reference");
    for (size_t i = 0; i < entries.count; i++) {
        order_mentions(&entries.items[i]);
        (page->stable ? put_stable_entry : put_numbered_entry)(&index, &entries.items[i]);
    }
}
