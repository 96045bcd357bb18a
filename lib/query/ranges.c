// From spans to the positions that editors use. A span counts bytes of the cleaned text. An editor
// counts lines, and UTF-16 units within a line, of the text as it was given: with its CR LF, its
// byte-order mark and whatever else the assembler passes over.
//
// Cleaning keeps a file's lines, and within a line it either drops a character or puts one in its
// place. So a column is found by walking along both forms of the line together.

#include "base/text.h"
#include "query/query.h"

#include <stdlib.h>

static const char *given_end(const M1File *file) {
    return (const char *)file->given.data + file->given.size;
}

static M1TextCursor start_of_line(M1Query *query, M1Place place) {
    M1Arena *arena = m1_query_arena(query);
    uint32_t *first = m1_map_at(&query->first_lines, arena, place.file->base);
    if (!*first) {
        const char *at = (const char *)place.file->given.data, *end = given_end(place.file);
        M1_PUSH(arena, &query->given_lines) = at;
        *first = (uint32_t)query->given_lines.count;
        for (; at < end; at++) {
            if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'))) {
                M1_PUSH(arena, &query->given_lines) = at + 1;
            }
        }
    }
    return (M1TextCursor){place.text, place.text,
                          query->given_lines.items[*first - 1 + place.line - 1], 0};
}

// Moves over one character of the given text, and of the clean text too if it is there.
static void step(M1TextCursor *cursor, const char *end, const char *clean_end) {
    uint32_t point = m1_text_next(&cursor->given, end);
    cursor->column += point > UINT16_MAX && point < M1_TEXT_STRAY_BYTE ? 2 : 1;
    if (!m1_source_drops(point)) {
        m1_text_next(&cursor->clean, clean_end);
    }
}

static bool is_at_dropped(const char *given, const char *end) {
    return given < end && m1_source_drops(m1_text_next(&given, end));
}

// A range leaves out any dropped characters at its edges, so its start moves on past them.
static M1Position position_of(M1Query *query, M1Place place, bool is_start) {
    if (!place.file->size) {
        return (M1Position){0};
    }
    M1TextCursor *cursor = &query->cursor;
    const char *wanted = place.text + place.offset, *end = given_end(place.file);
    if (cursor->line != place.text || cursor->clean > wanted) {
        *cursor = start_of_line(query, place);
    }
    while ((cursor->clean < wanted && cursor->given < end) ||
           (is_start && is_at_dropped(cursor->given, end))) {
        step(cursor, end, place.text + place.length);
    }
    return (M1Position){place.line - 1, cursor->column};
}

M1Range m1_query_range(M1Query *query, M1Span span) {
    M1Sources *sources = query->diags->sources;
    M1Place first = m1_source_place(sources, span);
    if (!first.file || first.file->is_tape) {
        return (M1Range){0};
    }
    // A span may run on into the next file, as an unclosed definition does.
    uint32_t file_end = first.file->base + first.file->size, end = span.start + span.length;
    M1Place last = m1_source_place(sources, (M1Span){end < file_end ? end : file_end, 0});
    M1Position start = position_of(query, first, true);
    return (M1Range){first.file, start, position_of(query, last, false)};
}

uint32_t m1_query_offset(M1Query *query, const M1File *file, M1Position position) {
    M1Sources *sources = query->diags->sources;
    M1Place last = m1_source_place(sources, m1_source_span(file, file->size, 0));
    if (!file->size || position.line >= last.line) {
        return file->base + file->size;
    }
    M1Span line = m1_source_span(file, file->line_starts.items[position.line], 0);
    M1Place place = m1_source_place(sources, line);
    M1TextCursor cursor = start_of_line(query, place);
    while (cursor.column < position.column && cursor.clean < place.text + place.length) {
        step(&cursor, given_end(file), place.text + place.length);
    }
    return line.start + (uint32_t)(cursor.clean - place.text);
}

static int by_place(const void *first, const void *second) {
    uint32_t a = ((const M1Span *)first)->start;
    uint32_t b = ((const M1Span *)second)->start;
    return (a > b) - (a < b);
}

void m1_query_sort(void *items, size_t count, size_t item_size) {
    if (count) {
        qsort(items, count, item_size, by_place);
    }
}
