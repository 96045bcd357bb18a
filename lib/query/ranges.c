// Cleaning keeps a file's lines, and within a line it either drops a character or puts one in its
// place. So a column is found by walking along both forms of the line together.

#include "query/ranges.h"

#include "base/text.h"

static const char *given_end(const M1File *file) {
    return (const char *)file->given.data + file->given.size;
}

static const char *given_line(M1Ranger *ranger, M1Arena *arena, M1Place place) {
    uint32_t *first = m1_map_at(&ranger->first_lines, arena, place.file->base);
    if (!*first) {
        const char *at = (const char *)place.file->given.data, *end = given_end(place.file);
        M1_PUSH(arena, &ranger->given_lines) = at;
        *first = (uint32_t)ranger->given_lines.count;
        for (; at < end; at++) {
            if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'))) {
                M1_PUSH(arena, &ranger->given_lines) = at + 1;
            }
        }
    }
    return ranger->given_lines.items[*first - 1 + place.line - 1];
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
static M1Position position_of(M1Ranger *ranger, M1Arena *arena, M1Place place, bool is_start) {
    if (!place.file->size) {
        return (M1Position){0};
    }
    M1TextCursor *cursor = &ranger->cursor;
    const char *wanted = place.text + place.offset, *end = given_end(place.file);
    if (cursor->line != place.text || cursor->clean > wanted) {
        *cursor = (M1TextCursor){place.text, place.text, given_line(ranger, arena, place), 0};
    }
    while ((cursor->clean < wanted && cursor->given < end) ||
           (is_start && is_at_dropped(cursor->given, end))) {
        step(cursor, end, place.text + place.length);
    }
    return (M1Position){place.line - 1, cursor->column};
}

M1Range m1_ranges_find(M1Ranger *ranger, M1Sources *sources, M1Span span) {
    M1Place first = m1_source_place(sources, span);
    if (!first.file || first.file->is_tape) {
        return (M1Range){0};
    }
    // A span may run on into the next file, as an unclosed definition does.
    uint32_t file_end = first.file->base + first.file->size, end = span.start + span.length;
    M1Place last = m1_source_place(sources, (M1Span){end < file_end ? end : file_end, 0});
    M1Position start = position_of(ranger, sources->arena, first, true);
    return (M1Range){first.file, start, position_of(ranger, sources->arena, last, false)};
}

uint32_t m1_ranges_offset(M1Ranger *ranger, M1Sources *sources, const M1File *file,
                          M1Position position) {
    M1Place last = m1_source_place(sources, m1_source_span(file, file->size, 0));
    if (!file->size || position.line >= last.line) {
        return file->base + file->size;
    }
    M1Span line = m1_source_span(file, file->line_starts.items[position.line], 0);
    M1Place place = m1_source_place(sources, line);
    M1TextCursor cursor = {place.text, place.text, given_line(ranger, sources->arena, place), 0};
    while (cursor.column < position.column && cursor.clean < place.text + place.length) {
        step(&cursor, given_end(file), place.text + place.length);
    }
    return line.start + (uint32_t)(cursor.clean - place.text);
}
