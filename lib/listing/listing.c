// A listing shows each line of the source beside the first word that the line made. Each further
// word, from a macro, a repeat or a text, gets a row of its own below it:
//
//        7 00100 200104      go,     lac (5
//        8                           swap
//          00101 663777
//          00102 663777
//
// The lines of the outline (outline.c) and the assembly's events are in the same order, so they are
// merged in one pass. Writing the listing is much of a run's time, so each row is laid out directly
// in the output buffer, and not with printf.

#include "listing/listing.h"

#include "base/text.h"
#include "listing/page.h"

// This is room for the widest columns before a row's text, and for its newline.
enum { ROW_ROOM = M1_LISTING_CLASSIC_TEXT + 2 };

typedef struct {
    M1Page page;
    bool shows_expansions;
    const M1Event *events;
    const M1Symbols *symbols;
    M1Map local_variables; // For the offset of each one's name, this has its index plus one.
    size_t next, end;      // These bound the events that are still to come in the present part.
    uint32_t next_offset;  // This is where in the source the next event belongs.
    uint32_t end_offset;   // This is the end of the last file, or of an included one.
    const M1Event *last_expansion;
    char line_number[M1_LISTING_NUMBER_WIDTH + 1]; // It is kept as the digits that are shown.
} Lister;

// Notes where the next event belongs. What a macro makes belongs to the line of the outermost call.
// An event that lies in none of the files, such as that of a -D option, belongs wherever it comes.
static inline void find_next(Lister *lister) {
    if (lister->next >= lister->end) {
        lister->next_offset = UINT32_MAX;
        return;
    }
    const M1Event *event = &lister->events[lister->next];
    uint32_t at = m1_diag_outermost(event->span, event->frame).start;
    lister->next_offset = at > lister->end_offset ? 0 : at;
}

static inline const M1Event *take_event(Lister *lister) {
    const M1Event *event = &lister->events[lister->next++];
    find_next(lister);
    return event;
}

// Adds one to the line number. After 99999 comes 00000, since other tools rely on the columns.
static inline void count_line(Lister *lister) {
    for (int digit = M1_LISTING_NUMBER_WIDTH - 1; digit >= 0; digit--) {
        char *at = &lister->line_number[digit];
        if (*at != '9') {
            *at = (char)((*at | '0') + 1); // A space counts as 0.
            return;
        }
        *at = '0';
    }
}

#define EIGHT_PAIRS(first)                                                                         \
    first "0" first "1" first "2" first "3" first "4" first "5" first "6" first "7"

// Writes the two octal digits of a value's low six bits.
static inline void put_pair(char *to, uint32_t value) {
    static const char pairs[] = EIGHT_PAIRS("0") EIGHT_PAIRS("1") EIGHT_PAIRS("2") EIGHT_PAIRS("3")
        EIGHT_PAIRS("4") EIGHT_PAIRS("5") EIGHT_PAIRS("6") EIGHT_PAIRS("7");
    memcpy(to, pairs + (size_t)2 * (value & 077), 2);
}

static inline void put_address(char *to, uint32_t address) {
    to[0] = (char)('0' + (address >> 12 & 7));
    put_pair(to + 1, address >> 6);
    put_pair(to + 3, address);
}

static inline void put_word(char *to, M1Word word) {
    put_pair(to, word >> 12);
    put_pair(to + 2, word >> 6);
    put_pair(to + 4, word);
}

static inline bool shows_address(const M1Event *event) {
    return event->kind != M1_EVENT_ASSIGNMENT && event->kind != M1_EVENT_START;
}

// Fills in the address and the word, where the event has them, and returns the width used.
static M1_INLINED size_t put_columns(char *to, const M1Event *event) {
    bool has_address = shows_address(event);
    if (has_address) {
        put_address(to, event->address);
    }
    if (has_address && !m1_event_stores(event)) {
        return M1_LISTING_ADDRESS_WIDTH;
    }
    put_word(to + M1_LISTING_ADDRESS_WIDTH + 1, event->value);
    return M1_LISTING_FIELDS_WIDTH;
}

// Writes the columns before a row's text, and returns where the text goes. There is room for
// `length` bytes and the newline. A row with the mark 0 has no text, and ends after its last digit.
static M1_INLINED char *begin_row(Lister *lister, const M1Event *event, char mark, size_t length) {
    M1Buffer *out = lister->page.out;
    m1_listing_begin_line(&lister->page);
    M1_RESERVE(out->arena, out, out->count + ROW_ROOM + length + 1);
    char *row = memset(out->items + out->count, ' ', ROW_ROOM - 1);
    char *columns = lister->page.stable ? row : row + M1_LISTING_NUMBER_WIDTH + 1;
    char *number = row;
    // An address of six digits pushes the rest of the row one column to the right.
    if (event && M1_RARELY(event->address >> 3 * M1_LISTING_ADDRESS_WIDTH) &&
        shows_address(event)) {
        *columns++ = '1';
        row++;
    }
    size_t width = event ? put_columns(columns, event) : 0;
    if (!mark) {
        return columns + width;
    }
    if (lister->page.stable) {
        row[M1_LISTING_STABLE_MARK] = mark;
        return row + M1_LISTING_STABLE_TEXT - (length == 0);
    }
    memcpy(number, lister->line_number, M1_LISTING_NUMBER_WIDTH);
    return row + M1_LISTING_CLASSIC_TEXT;
}

static inline void end_row(M1Buffer *out, char *end) {
    *end = '\n';
    out->count = (size_t)(end + 1 - out->items);
}

// Writes a row with a line of the source. `is_plain` says that its text needs no escapes.
static M1_INLINED void put_row(Lister *lister, const M1Event *event, char mark, const char *text,
                               size_t length, bool is_plain) {
    M1Buffer *out = lister->page.out;
    while (lister->page.stable && length && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    char *to = begin_row(lister, event, mark, length);
    if (is_plain) {
        end_row(out, (char *)memcpy(to, text, length) + length);
        return;
    }
    out->count = (size_t)(to - out->items);
    m1_text_show(out, text, length);
    m1_buffer_char(out, '\n');
}

static void find_local_variables(Lister *lister) {
    for (size_t i = 0; i < lister->symbols->count; i++) {
        const M1Symbol *symbol = &lister->symbols->items[i];
        if (symbol->is_local && symbol->kind == M1_SYMBOL_VARIABLE) {
            *m1_map_at(&lister->local_variables, lister->page.out->arena, symbol->span.start) =
                (uint32_t)i + 1;
        }
    }
}

// Appends the name of a variable without its overbar, and the size if it is an array. A routine's
// local variable is given its whole name, by which the other tools know it.
static void put_variable(Lister *lister, const M1Event *event, const char *name, size_t length) {
    M1Buffer *out = lister->page.out;
    uint32_t size = event->value;
    uint32_t local = m1_map_get(&lister->local_variables, event->subject.start);
    if (local) {
        name = lister->symbols->items[local - 1].name;
        length = strnlen(name, M1_LISTING_LONGEST_QUOTATION);
    }
    for (size_t i = 0; i < length; i++) {
        m1_buffer_append(out, name + i, m1_text_is_in_name(name[i]));
    }
    if (size != 1) {
        m1_buffer_char(out, '(');
        m1_buffer_octal(out, size, 1);
        m1_buffer_char(out, ')');
    }
}

// Writes a row whose text is quoted from elsewhere in the source, and indented by a tab. Only the
// first line of the span is shown, and a long one is cut short.
M1_APART static void put_quotation(Lister *lister, const M1Event *event, char mark, M1Span span) {
    M1Buffer *out = lister->page.out;
    const char *text = span.length ? m1_source_text(lister->page.sources, span) : "";
    size_t most =
        span.length < M1_LISTING_LONGEST_QUOTATION ? span.length : M1_LISTING_LONGEST_QUOTATION;
    const char *newline = memchr(text, '\n', most);
    size_t length = newline ? (size_t)(newline - text) : most;
    bool is_cut = length < span.length && text[length] != '\n';
    while (is_cut && length && (text[length] & 0300) == 0200) { // Cut between characters.
        length--;
    }
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    char *to = begin_row(lister, event, mark, length);
    out->count = (size_t)(to - out->items);
    m1_buffer_text(out, length ? "\t" : "");
    if (mark == M1_MARK_VARIABLE) {
        put_variable(lister, event, text, length);
    } else {
        m1_text_show(out, text, length);
    }
    m1_buffer_text(out, is_cut ? "...\n" : "\n");
}

// Returns whether the event is made by a `constants` or `variables` line.
static inline bool is_pooled(const M1Event *event) {
    return event->kind == M1_EVENT_CONSTANT || event->kind == M1_EVENT_VARIABLE;
}

// Returns whether an event's statement in a macro's body is to be shown beside it. A `text` makes
// many words, and is shown only beside the first.
static inline bool is_new_expansion(const Lister *lister, const M1Event *event) {
    const M1Event *last = lister->last_expansion;
    return lister->shows_expansions && event->frame &&
           !(last && last->frame == event->frame && last->span.start == event->span.start);
}

// Writes the row of an event that does not stand beside its line.
static M1_INLINED void put_further_row(Lister *lister, const M1Event *event) {
    if (lister->page.stable && is_pooled(event)) {
        char mark = event->kind == M1_EVENT_CONSTANT ? M1_MARK_CONSTANT : M1_MARK_VARIABLE;
        put_quotation(lister, event, mark, event->subject);
    } else if (is_new_expansion(lister, event)) {
        lister->last_expansion = event;
        put_quotation(lister, event, M1_MARK_EXPANSION, event->span);
    } else {
        end_row(lister->page.out, begin_row(lister, event, 0, 0));
    }
}

// Returns the next event that gets a row, or NULL if there is none before the given offset. A title
// that is passed on the way heads the pages from then on.
static inline const M1Event *next_row(Lister *lister, uint32_t before) {
    while (lister->next_offset < before) {
        const M1Event *event = take_event(lister);
        if (m1_event_stores(event)) {
            return event;
        }
        if (event->kind == M1_EVENT_TITLE) {
            lister->page.title = event->span;
            lister->page.head.count = 0;
        } else if (event->kind == M1_EVENT_START ? event->has_address
                                                 : event->kind != M1_EVENT_RESERVE) {
            return event;
        }
    }
    return NULL;
}

static void list_part(Lister *lister, const M1ListingPart *part) {
    const M1File *file = part->file;
    if (part->start == part->end) {
        return;
    }
    uint32_t line = m1_source_place(lister->page.sources, (M1Span){part->start, 0}).line;
    for (const uint32_t *start = &file->line_starts.items[line - 1];
         file->base + *start < part->end; start++) {
        uint32_t before = file->base + start[1];
        const M1Event *event = next_row(lister, before);
        bool is_beside = event && !event->frame && !(lister->page.stable && is_pooled(event));
        count_line(lister);
        put_row(lister, is_beside ? event : NULL, M1_MARK_SOURCE, file->text + start[0],
                start[1] - start[0] - 1, file->is_plain);
        for (event = is_beside ? next_row(lister, before) : event; event;
             event = next_row(lister, before)) {
            put_further_row(lister, event);
        }
    }
}

// The rows of a `start` and of an assignment look alike, so the start address is given again here
// for tools that read the listing.
static void put_closing_lines(M1Buffer *out, const M1Image *image, size_t errors) {
    m1_buffer_text(out, image->has_start ? "\n" M1_LISTING_START : "\n" M1_LISTING_NO_START);
    if (image->has_start) {
        m1_buffer_octal(out, image->start, M1_LISTING_ADDRESS_WIDTH);
    }
    if (errors) {
        m1_buffer_printf(out, "\n" M1_LISTING_INDENT "%zu" M1_LISTING_ERRORS "%s\n", errors,
                         m1_text_plural(errors));
    } else {
        m1_buffer_text(out, "\n" M1_LISTING_NO_ERRORS "\n");
    }
}

void m1_listing_write(M1Buffer *out, const M1Assembly *assembly, const M1ListingOptions *options) {
    Lister lister = {
        .page = {.out = out, .sources = assembly->sources, .stable = options->stable},
        .shows_expansions = options->expansions,
        .events = assembly->events.items,
        .symbols = &assembly->symbols,
        .line_number = "    0",
    };
    if (options->stable) {
        find_local_variables(&lister);
    }
    M1Outline outline = m1_listing_outline(assembly);
    size_t likely_size = assembly->events.count * ROW_ROOM;
    uint32_t end_of_files = 0;
    for (size_t i = 0; i < outline.count; i++) {
        likely_size += (size_t)(outline.items[i].end - outline.items[i].start) * 3;
        end_of_files = outline.items[i].end;
    }
    M1_RESERVE(out->arena, out, out->count + likely_size);
    if (assembly->events.count && lister.events->kind == M1_EVENT_TITLE) {
        lister.page.title = lister.events->span; // Blank lines may come before it.
    }
    m1_buffer_text(out, options->stable ? M1_LISTING_STABLE_HEAD "\n\n" : "");
    M1_EACH (const M1ListingPart, part, outline) {
        lister.end = part->end_event;
        lister.end_offset = part->included_at ? part->file->base + part->file->size : end_of_files;
        find_next(&lister);
        list_part(&lister, part);
    }
    lister.end = assembly->events.count;
    find_next(&lister);
    for (const M1Event *event; (event = next_row(&lister, UINT32_MAX));) {
        put_further_row(&lister, event);
    }
    put_closing_lines(out, &assembly->image, options->errors);
    if (options->symbol_table) {
        m1_listing_symbol_table(&lister.page, assembly);
    }
    if (options->cross_reference) {
        m1_listing_cross_reference(&lister.page, assembly);
    }
}
