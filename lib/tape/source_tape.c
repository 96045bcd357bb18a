// Between FIO-DEC frames and UTF-8. The overbar does not move the carriage, so on a tape it comes
// before the letter that it marks, and it keeps that place in the text.

#include "tape/source_tape.h"

#include "base/text.h"
#include "pdp1/fiodec.h"
#include "tape/loader.h"

enum {
    LEADER = 60,
    STOP_GAP = 10, // blank tape before a stop code, as the Flexowriter's users left it
    COMBINING_MACRON = 0x304,
    COMBINING_OVERLINE = 0x305,
    STOP_MARK = '\v', // stands for a form feed in a source file, which would drop that
};

static const struct {
    uint8_t code;
    char text[12];
} named_keys[] = {
    {M1_FIODEC_RED, "{red}"},
    {M1_FIODEC_BLACK, "{black}"},
    {M1_FIODEC_BACKSPACE, "{backspace}"},
};

static void show_silent_key(M1Buffer *out, unsigned code, M1TextForm form) {
    if (form != M1_TEXT_EXACT) {
        bool is_dropped =
            code == M1_FIODEC_STOP || code == M1_FIODEC_RED || code == M1_FIODEC_BLACK;
        m1_buffer_text(out, is_dropped ? "" : code == M1_FIODEC_BACKSPACE ? "\b" : "\ufffd");
        return;
    }
    for (size_t i = 0; i < M1_COUNT(named_keys); i++) {
        if (named_keys[i].code == code) {
            m1_buffer_text(out, named_keys[i].text);
            return;
        }
    }
    if (code == M1_FIODEC_STOP) {
        m1_buffer_char(out, '\f');
    } else {
        char text[] = "{00}";
        m1_buffer_put_octal(text + 1, code, 2);
        m1_buffer_text(out, text);
    }
}

// Punching adds a stop code to text that has none at its end, and ends the last line.
static void settle_last_stop(M1Buffer *out, size_t first) {
    const char *end = m1_buffer_string(out) + out->count;
    size_t length = out->count - first;
    if (length >= 2 && end[-1] == '\f' && end[-2] == '\n') {
        out->count--;
    } else if (length && end[-1] != '\f' && end[-1] != '\n') {
        m1_buffer_char(out, '\f');
    }
}

M1SourceTapeCounts m1_source_tape_read(M1Buffer *out, const M1File *tape, M1TextForm form,
                                       M1Diagnostics *diags) {
    M1SourceTapeCounts counts = {0};
    size_t first = out->count;
    bool upper = false;
    for (uint32_t at = 0; at < tape->size; at++) {
        unsigned frame = (uint8_t)tape->text[at];
        if (!frame || frame & M1_HOLE_7) {
            counts.deleted += frame != 0;
            continue;
        }
        if (!__builtin_parity(frame)) {
            counts.bad_parity++;
            m1_diag_report(diags, M1_E_TAPE_PARITY, m1_source_span(tape, at, 0),
                           "bad parity: the frame %03o, in line %zu, has an even number of holes",
                           frame, counts.lines + 1);
        }
        unsigned code = frame & 077;
        const char *glyph = m1_fiodec_glyph(code, upper);
        counts.lines += code == M1_FIODEC_NEWLINE;
        counts.stop_codes += code == M1_FIODEC_STOP;
        if (code == M1_FIODEC_UPPER || code == M1_FIODEC_LOWER) {
            upper = code == M1_FIODEC_UPPER;
        } else if (!*glyph || code == M1_FIODEC_BACKSPACE) {
            show_silent_key(out, code, form);
        } else {
            counts.characters++;
            m1_buffer_append(out, glyph, glyph[1] ? strlen(glyph) : 1);
        }
    }
    if (form == M1_TEXT_EXACT) {
        settle_last_stop(out, first);
    }
    return counts;
}

typedef struct {
    M1Buffer *out;
    M1TextForm form;
    bool upper;
    M1KeyCache keys;
} Typist;

static void type(Typist *typist, M1Key key) {
    if (key.code == M1_FIODEC_STOP) {
        m1_buffer_fill(typist->out, 0, STOP_GAP);
    }
    uint8_t codes[2];
    unsigned count = m1_fiodec_type(key, &typist->upper, codes);
    for (unsigned i = 0; i < count; i++) {
        m1_buffer_char(typist->out, codes[i] | (__builtin_parity(codes[i]) ? 0 : M1_HOLE_8));
    }
}

// The key that is named in braces at *cursor, which is then moved past them. The text ends in NUL.
static M1Key take_named_key(const char **cursor) {
    const char *at = *cursor;
    for (size_t i = 0; i < M1_COUNT(named_keys); i++) {
        if (strncmp(at, named_keys[i].text, strlen(named_keys[i].text)) == 0) {
            *cursor += strlen(named_keys[i].text);
            return (M1Key){named_keys[i].code, M1_CASE_EITHER};
        }
    }
    bool is_octal = strspn(at + 1, "01234567") == 2 && at[3] == '}';
    uint8_t code = is_octal ? (uint8_t)((at[1] - '0') * 8 + at[2] - '0') : M1_FIODEC_UPPER;
    if (code == M1_FIODEC_UPPER || code == M1_FIODEC_LOWER) {
        ++*cursor;
        return (M1Key){M1_FIODEC_UNUSED, M1_CASE_NO_KEY};
    }
    *cursor += 4;
    return (M1Key){code, M1_CASE_EITHER};
}

static M1Key take_key(Typist *typist, const char **cursor, const char *end) {
    if (**cursor == '{' && typist->form == M1_TEXT_EXACT) {
        return take_named_key(cursor);
    }
    return m1_fiodec_cached(typist->keys,
                            typist->form == M1_TEXT_EXACT ? m1_fiodec_key : m1_fiodec_source_key,
                            m1_text_next(cursor, end));
}

// Unicode puts a combining overline after its letter.
static bool take_overline(const char **cursor, const char *end) {
    const char *at = *cursor;
    uint32_t point = at < end && (uint8_t)*at >= 0x80 ? m1_text_next(&at, end) : 0;
    if (point != COMBINING_OVERLINE && point != COMBINING_MACRON) {
        return false;
    }
    *cursor = at;
    return true;
}

static void report_character(M1Diagnostics *diags, M1DiagId id, const M1File *file,
                             const char *at) {
    const char *end = at;
    uint32_t point = m1_text_next(&end, file->text + file->size);
    M1Span span = m1_source_span(file, (size_t)(at - file->text), (size_t)(end - at));
    if (point >= M1_TEXT_STRAY_BYTE) {
        m1_diag_report(diags, id, span, "the byte %02X is not UTF-8 text", (uint8_t)*at);
    } else {
        m1_diag_report(diags, id, span, "FIO-DEC has no code for '%.*s' (U+%04X)", (int)(end - at),
                       at, (unsigned)point);
    }
}

static const M1File *add_with_stop_marks(M1Sources *sources, const char *name, M1Bytes text) {
    char *copy =
        m1_arena_string(sources->arena, text.size ? (const char *)text.data : "", text.size);
    for (char *at = copy; (at = memchr(at, '\f', text.size - (size_t)(at - copy)));) {
        *at = STOP_MARK;
    }
    return m1_source_add_text(sources, name, (M1Bytes){(const uint8_t *)copy, text.size});
}

void m1_source_tape_write(M1Buffer *out, const char *name, M1Bytes text, M1TextForm form,
                          M1Diagnostics *diags) {
    const M1Key stop = {M1_FIODEC_STOP, M1_CASE_EITHER};
    Typist typist = {.out = out, .form = form};
    const M1File *file = NULL;
    bool ends_in_stop = false;
    if (form == M1_TEXT_EXACT) {
        typist.keys[STOP_MARK] = stop;
        file = add_with_stop_marks(diags->sources, name, text);
        ends_in_stop = text.size && text.data[text.size - 1] == '\f';
    } else {
        file = m1_source_add_text(diags->sources, name, text);
    }
    m1_buffer_fill(out, 0, LEADER);
    const char *end = file->text + file->size - (ends_in_stop ? 2 : 0);
    bool begins_statement = true;
    bool is_in_comment = false;
    for (const char *at = file->text; at < end;) {
        const char *character = at;
        is_in_comment = *at != '\n' && (is_in_comment || (begins_statement && *at == '/'));
        begins_statement = *at == '\n' || *at == '\t' || (begins_statement && *at == ' ');
        M1Key key = take_key(&typist, &at, end);
        if (key.shift == M1_CASE_NO_KEY && form != M1_TEXT_AS_SOURCE) {
            bool is_harmless = form == M1_TEXT_FOR_READER && is_in_comment;
            report_character(diags, is_harmless ? M1_W_UNUSED_CODE : M1_E_NO_FIODEC_CODE, file,
                             character);
        }
        if (take_overline(&at, end)) {
            type(&typist, (M1Key){M1_FIODEC_OVERBAR, M1_CASE_LOWER});
        }
        type(&typist, key);
    }
    type(&typist, stop);
    m1_buffer_fill(out, 0, LEADER);
}
