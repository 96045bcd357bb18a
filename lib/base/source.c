// Each file is given the next free range of offsets when it is added. Finding the place of a span
// is then two binary searches: one among the files, and one among the starts of that file's lines.
// Text is cleaned as it is added, so no other code meets a CR or a byte-order mark.

#include "base/source.h"

#include "base/text.h"

enum { CTRL_Z = 0x1a, LONGEST_QUOTE = 100 };

static M1File *add_file(M1Sources *sources, const char *name, const char *text, size_t size) {
    const M1File *last =
        sources->files.count ? sources->files.items[sources->files.count - 1] : NULL;
    M1File *file = M1_NEW(sources->arena, M1File, 1);
    // One offset is left between files, so that the end of a file is still a place in it.
    *file = (M1File){.name = name,
                     .text = text,
                     .size = (uint32_t)size,
                     .base = last ? last->base + last->size + 1 : 1};
    M1_PUSH(sources->arena, &sources->files) = file;
    return file;
}

// Returns whether a character is a no-break space, or another of those that web pages use.
static bool is_space(uint32_t point) {
    return point == 0xa0 || point == M1_TEXT_STRAY_BYTE + 0xa0 ||
           (point >= 0x2000 && point <= 0x200a) || point == 0x202f;
}

// Returns whether a character is dropped. A byte-order mark or a Ctrl-Z may stand anywhere, since
// people join files.
bool m1_source_drops(uint32_t point) {
    return point == '\0' || point == '\f' || point == CTRL_Z || point == 0x200b ||
           point == 0x2060 || point == 0xfeff;
}

static char *copy_clean(char *to, const char *at, const char *end) {
    while (at < end) {
        if ((uint8_t)(*at - ' ') <= '~' - ' ') {
            *to++ = *at++;
            continue;
        }
        const char *character = at;
        uint32_t point = m1_text_next(&at, end);
        if (point == '\r') {
            at += at < end && *at == '\n';
            *to++ = '\n';
        } else if (is_space(point)) {
            *to++ = ' ';
        } else if (!m1_source_drops(point)) {
            while (character < at) {
                *to++ = *character++;
            }
        }
    }
    return to;
}

const M1File *m1_source_add_text(M1Sources *sources, const char *name, M1Bytes bytes) {
    char *text = m1_arena_alloc(sources->arena, bytes.size + 3);
    char *end = text;
    bool was_plain = bytes.size && m1_text_is_plain((const char *)bytes.data, bytes.size);
    if (was_plain) {
        end = (char *)memcpy(text, bytes.data, bytes.size) + bytes.size;
    } else if (bytes.size) {
        end = copy_clean(text, (const char *)bytes.data, (const char *)bytes.data + bytes.size);
    }
    if (end > text && end[-1] != '\n') {
        *end++ = '\n';
    }
    M1File *file = add_file(sources, name, text, (size_t)(end - text));
    file->given = bytes;
    file->lines = (uint32_t)m1_text_count_lines(text, file->size);
    file->is_plain = was_plain || m1_text_is_plain(text, file->size);
    return file;
}

const M1File *m1_source_add_tape(M1Sources *sources, const char *name, M1Bytes frames) {
    M1File *file = add_file(sources, name, (const char *)frames.data, frames.size);
    file->given = frames;
    file->is_tape = true;
    return file;
}

M1File *m1_source_file(const M1Sources *sources, M1Span span) {
    size_t low = 0;
    for (size_t high = sources->files.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(sources->files.items[middle]->base <= span.start ? &low : &high) = middle;
    }
    return sources->files.items[low];
}

const char *m1_source_text(const M1Sources *sources, M1Span span) {
    const M1File *file = m1_source_file(sources, span);
    return file->text + (span.start - file->base);
}

const char *m1_source_quote(const M1Sources *sources, M1Span span) {
    enum { LONGEST = 60 };
    M1Buffer text = {.arena = sources->arena};
    const char *source = m1_source_text(sources, span);
    size_t length = span.length < LONGEST ? span.length : LONGEST;
    while (length && source[length - 1] == ' ') {
        length--;
    }
    m1_buffer_append(&text, source, length);
    m1_buffer_text(&text, span.length > LONGEST ? "..." : "");
    return m1_buffer_string(&text);
}

bool m1_source_begins_line(const M1Sources *sources, M1Span span) {
    const M1File *file = m1_source_file(sources, span);
    return span.start == file->base || file->text[span.start - file->base - 1] == '\n';
}

// Finds where each line starts. The last entry is the end of the file, as if one more line began
// there.
static void index_lines(M1Arena *arena, M1File *file) {
    const char *end = file->text + file->size;
    M1_RESERVE(arena, &file->line_starts, file->lines + 1);
    uint32_t *start = file->line_starts.items;
    for (const char *at = file->text; at < end;) {
        *start++ = (uint32_t)(at - file->text);
        at = (const char *)memchr(at, '\n', (size_t)(end - at)) + 1;
    }
    *start++ = file->size;
    file->line_starts.count = (size_t)(start - file->line_starts.items);
}

M1Place m1_source_place(M1Sources *sources, M1Span span) {
    if (!span.start) {
        return (M1Place){.text = ""};
    }
    M1File *file = m1_source_file(sources, span);
    uint32_t offset = span.start - file->base;
    if (file->is_tape || !file->size) {
        return (M1Place){.file = file, .line = !file->is_tape, .offset = offset, .text = ""};
    }
    if (!file->line_starts.count) {
        index_lines(sources->arena, file);
    }
    const uint32_t *starts = file->line_starts.items;
    size_t low = 0;
    for (size_t high = file->line_starts.count - 1; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(starts[middle] <= offset ? &low : &high) = middle;
    }
    uint32_t length = starts[low + 1] - starts[low] - 1;
    offset -= starts[low];
    return (M1Place){file, (uint32_t)low + 1, offset < length ? offset : length,
                     file->text + starts[low], length};
}

void m1_source_show_place(M1Buffer *out, M1Place place) {
    if (place.file) {
        m1_text_show(out, place.file->name, strlen(place.file->name));
        m1_buffer_text(out, place.file->is_tape ? ": frame " : ":");
        m1_buffer_decimal(out, place.file->is_tape ? place.offset : place.line, 0);
    }
}

void m1_source_show_line(M1Buffer *out, M1Place place) {
    m1_source_show_place(out, place);
    size_t indent = strspn(place.text, " \t");
    if (indent >= place.length) {
        return;
    }
    m1_buffer_text(out, ": ");
    const char *end = place.text + place.length;
    const char *cut = place.text + indent;
    for (int shown = 0; cut < end && shown < LONGEST_QUOTE; shown++) {
        m1_text_next(&cut, end);
    }
    size_t first = out->count;
    m1_text_show(out, place.text + indent, (size_t)(cut - place.text) - indent);
    for (size_t i = first; i < out->count; i++) {
        if (out->items[i] == '\t') {
            out->items[i] = ' ';
        }
    }
    m1_buffer_text(out, cut < end ? "..." : "");
}
