// Turning diagnostics into text, in the form that gcc uses and editors understand. A source may
// hold anything, so all that comes from it passes through m1_text_show, and a long line or a deep
// chain of macro calls is cut short.

#include "base/render.h"

#include "base/text.h"

enum {
    TAB_WIDTH = 8,
    QUOTE_BEFORE = 80, // bytes of a long line that are shown before the caret, and from it on
    QUOTE_AFTER = 100,
    LONGEST_MESSAGE = 400,
    CALLS_AT_EACH_END = 3,
};

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

typedef struct {
    M1Buffer *out;
    M1Diagnostics *diags;
    const char *program;
    bool colour;
} Renderer;

static void paint(const Renderer *r, const char *escape) {
    m1_buffer_text(r->out, r->colour ? escape : "");
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static size_t count_characters(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += !continues_character(text[i]);
    }
    return count;
}

// Appends text that begins at `column`, with its tabs as spaces, and returns the column after it.
static size_t show_expanded(M1Buffer *out, const char *text, const char *end, size_t column) {
    while (text < end) {
        const char *character = text;
        size_t before = out->count;
        if (m1_text_next(&text, end) == '\t') {
            m1_buffer_fill(out, ' ', TAB_WIDTH - column % TAB_WIDTH);
        } else {
            m1_text_show(out, character, (size_t)(text - character));
        }
        column += count_characters(out->items + before, out->count - before);
    }
    return column;
}

static void quote(const Renderer *r, M1Place place, M1Span span) {
    const char *caret = place.text + place.offset;
    const char *line_end = place.text + place.length;
    const char *first = place.offset > QUOTE_BEFORE ? caret - QUOTE_BEFORE : place.text;
    const char *end = line_end - caret > QUOTE_AFTER ? caret + QUOTE_AFTER : line_end;
    const char *marked_end = (size_t)(end - caret) > span.length ? caret + span.length : end;
    size_t line_start = r->out->count;
    m1_buffer_decimal(r->out, place.line, 5);
    size_t margin = r->out->count - line_start;
    m1_buffer_text(r->out, first > place.text ? " | ..." : " | ");
    size_t from = show_expanded(r->out, first, caret, first > place.text ? 3 : 0);
    size_t to = show_expanded(r->out, caret, marked_end, from);
    show_expanded(r->out, marked_end, end, to);
    m1_buffer_text(r->out, end < line_end ? "...\n" : "\n");
    m1_buffer_fill(r->out, ' ', margin);
    m1_buffer_text(r->out, " | ");
    m1_buffer_fill(r->out, ' ', from);
    paint(r, GREEN);
    m1_buffer_char(r->out, '^');
    m1_buffer_fill(r->out, '~', to > from ? to - from - 1 : 0);
    paint(r, PLAIN);
    m1_buffer_char(r->out, '\n');
}

void m1_render_text(M1Buffer *out, const char *text) {
    size_t length = strnlen(text, LONGEST_MESSAGE);
    m1_text_show(out, text, length);
    m1_buffer_text(out, text[length] ? "..." : "");
}

static void begin_message(const Renderer *r, M1Place place, const char *escape, const char *level,
                          const char *text) {
    paint(r, BOLD);
    m1_source_show_place(r->out, place);
    if (place.line) {
        m1_buffer_printf(r->out, ":%zu", count_characters(place.text, place.offset) + 1);
    }
    m1_buffer_printf(r->out, "%s: ", place.file ? "" : r->program);
    paint(r, escape);
    m1_buffer_printf(r->out, "%s: ", level);
    paint(r, PLAIN);
    m1_render_text(r->out, text);
}

static void end_message(const Renderer *r, M1Place place, M1Span span) {
    m1_buffer_char(r->out, '\n');
    if (place.length) {
        quote(r, place, span);
    }
}

// Advice with no place of its own is given at the place of its report, which is not quoted again.
static void render_note(const Renderer *r, const M1Diagnostic *report, M1Note note) {
    M1Place place = m1_source_place(r->diags->sources, note.span.start ? note.span : report->span);
    begin_message(r, place, CYAN, "note", note.text);
    end_message(r, note.span.start ? place : (M1Place){0}, note.span);
}

// Adds a note for each call or #include of a chain. A long chain shows only its two ends.
static void add_chain(M1Arena *arena, M1Notes *notes, const M1Frame *chain) {
    size_t depth = 0;
    for (const M1Frame *frame = chain; frame; frame = frame->caller) {
        depth++;
    }
    size_t index = 0;
    for (const M1Frame *frame = chain; frame; frame = frame->caller, index++) {
        if (index >= CALLS_AT_EACH_END && index + CALLS_AT_EACH_END < depth) {
            continue;
        }
        M1Buffer text = {.arena = arena};
        if (frame->macro) {
            m1_buffer_printf(&text, "in the macro '%s', called here", frame->macro);
        } else {
            m1_buffer_text(&text, "in the file that is included here");
        }
        if (index > CALLS_AT_EACH_END && index + CALLS_AT_EACH_END == depth) {
            m1_buffer_printf(&text, " (%zu %s between are not shown)", index - CALLS_AT_EACH_END,
                             frame->macro ? "calls" : "files");
        }
        M1_PUSH(arena, notes) = (M1Note){frame->call, m1_buffer_string(&text)};
    }
}

M1Notes m1_render_notes(M1Arena *arena, const M1Diagnostic *report) {
    M1Notes notes = {0};
    add_chain(arena, &notes, report->frame);
    add_chain(arena, &notes, report->inclusion);
    for (size_t i = 0; i < report->notes.count; i++) {
        M1_PUSH(arena, &notes) = report->notes.items[i];
    }
    return notes;
}

static void render_report(const Renderer *r, const M1Diagnostic *report) {
    const M1DiagKind *kind = m1_diag_kind(report->id);
    M1Place place = m1_source_place(r->diags->sources, report->span);
    begin_message(r, place, report->is_error ? RED : MAGENTA,
                  report->is_error ? "error" : "warning", report->text);
    if (r->diags->show_macro_codes && report->code[0]) {
        m1_buffer_printf(r->out, " (MACRO: %s)", report->code);
    }
    const char *option = report->is_error ? "-Werror=" : "-W";
    m1_buffer_printf(r->out, " [%s%s]", kind->is_warning ? option : "", kind->name);
    end_message(r, place, report->span);
    M1Notes notes = m1_render_notes(r->out->arena, report);
    for (size_t i = 0; i < notes.count; i++) {
        render_note(r, report, notes.items[i]);
    }
}

static uint32_t position(const M1Diagnostic *report) {
    return m1_diag_outermost(report->span, report->frame).start -
           1; // no place wraps to the greatest
}

// An insertion sort keeps reports at one place in their order, and the list is short.
void m1_render_sort(M1Diagnostics *diags) {
    M1Diagnostic **reports = diags->kept.items;
    for (size_t i = 1; i < diags->kept.count; i++) {
        M1Diagnostic *moving = reports[i];
        size_t at = i;
        for (; at > 0 && position(reports[at - 1]) > position(moving); at--) {
            reports[at] = reports[at - 1];
        }
        reports[at] = moving;
    }
}

void m1_render_diagnostics(M1Buffer *out, M1Diagnostics *diags, const char *program, bool colour) {
    Renderer r = {out, diags, program, colour};
    m1_render_sort(diags);
    for (size_t i = 0; i < diags->kept.count; i++) {
        render_report(&r, diags->kept.items[i]);
    }
    if (diags->errors + diags->warnings > diags->kept.count) {
        m1_buffer_printf(out,
                         "%s: there are more; only the first %d errors and %d warnings are shown\n",
                         program, M1_DIAG_MOST_KEPT, M1_DIAG_MOST_KEPT);
    }
}
