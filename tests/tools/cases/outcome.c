// The words are read back from the punched tape, so that a case tests the punch too.

#include "outcome.h"

#include "asm/assembler.h"
#include "asm/output.h"
#include "base/render.h"
#include "macro1963/macro1963.h"
#include "tape/object_tape.h"

#include <ctype.h>
#include <stdlib.h>

enum { WORDS_IN_ITEM = 8, WIDTH = 100 };

typedef struct {
    M1Arena arena;
    M1Sources sources;
    M1Diagnostics diags;
    M1AsmOptions options;
    M1_VECTOR(const M1File *) definitions;
    M1_VECTOR(const M1File *) files;
    bool shows_messages;
} Run;

static const M1File *find_file(void *context, const M1File *from, const char *name, bool is_library,
                               const char **trouble) {
    (void)from, (void)is_library;
    const Run *run = context;
    for (size_t i = 0; i < run->files.count; i++) {
        if (strcmp(name, run->files.items[i]->name) == 0) {
            return run->files.items[i];
        }
    }
    *trouble = "there is no such file";
    return NULL;
}

static bool take_word(Run *run, const char *word) {
    const char *nearest = NULL;
    if (m1_dialect_named(word)) {
        run->options.dialect = m1_dialect_named(word);
        run->diags.show_macro_codes = run->options.dialect->punches_title;
    } else if (strcmp(word, "messages") == 0) {
        run->shows_messages = true;
    } else if (strcmp(word, "included") == 0) {
        run->options.includer = (M1Includer){run, find_file};
    } else if (strcmp(word, "--resolve-forward") == 0) {
        run->options.resolve_forward = true;
    } else if (strcmp(word, "--variable-order=definition") == 0) {
        run->options.variables_in_definition_order = true;
    } else if (strncmp(word, "-D", 2) == 0) {
        M1Bytes text = {(const uint8_t *)word + 2, strlen(word + 2)};
        M1_PUSH(&run->arena, &run->definitions) =
            m1_source_add_text(&run->sources, "<command line>", text);
    } else {
        return strncmp(word, "-W", 2) == 0 && m1_diag_configure(&run->diags, word + 2, &nearest);
    }
    return true;
}

static void end_file(Run *run, M1Buffer *text) {
    const char name[] = {(char)('a' + run->files.count), '.', 'm', 'a', 'c'};
    const M1File *file = m1_source_add_text(
        &run->sources, m1_arena_string(&run->arena, name, sizeof name), m1_buffer_bytes(text));
    M1_PUSH(&run->arena, &run->files) = file;
    text->count = 0;
}

static void add_files(Run *run, M1Bytes source) {
    static const char end_mark[] = "<EOF>\n";
    M1Buffer text = {.arena = &run->arena};
    const char *at = m1_arena_string(&run->arena, (const char *)source.data, source.size);
    while (*at) {
        if (strncmp(at, end_mark, strlen(end_mark)) == 0) {
            end_file(run, &text);
            at += strlen(end_mark);
        } else if (*at == '<' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]) &&
                   at[3] == '>') {
            m1_buffer_char(&text, (int)strtol(at + 1, NULL, 16));
            at += strlen("<00>");
        } else {
            m1_buffer_char(&text, *at++);
        }
    }
    if (text.count || !run->files.count) {
        end_file(run, &text);
    }
}

static uint32_t crc_step(uint32_t crc, uint8_t byte) {
    crc ^= (uint32_t)byte << 24;
    for (int bit = 0; bit < 8; bit++) {
        crc = crc << 1 ^ (crc >> 31 ? 0x04c11db7U : 0);
    }
    return crc;
}

// The first number that POSIX cksum prints.
static uint32_t cksum(M1Bytes bytes) {
    uint32_t crc = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        crc = crc_step(crc, bytes.data[i]);
    }
    for (size_t size = bytes.size; size; size >>= 8) {
        crc = crc_step(crc, (uint8_t)size);
    }
    return ~crc;
}

// Adds an item to the list that `out` ends with, on a new line if need be, and empties it.
static void add_item(M1Buffer *out, M1Buffer *item) {
    m1_buffer_text(out, out->items[out->count - 1] == ':' ? "" : ";");
    const char *line = m1_buffer_string(out);
    line = strrchr(line, '\n') ? strrchr(line, '\n') : line;
    m1_buffer_text(out, strlen(line) + item->count + 2 > WIDTH ? "\n   " : " ");
    m1_buffer_append(out, item->items, item->count);
    item->count = 0;
}

static void list_image(M1Buffer *out, const M1Image *image) {
    M1Buffer item = {.arena = out->arena};
    for (uint32_t address = 0; address < image->end;) {
        if (!m1_image_loads(image, address)) {
            address++;
            continue;
        }
        m1_buffer_printf(&item, "%o/", address);
        for (int count = 0; count < WORDS_IN_ITEM && m1_image_loads(image, address); count++) {
            m1_buffer_printf(&item, " %06o", image->words[address++]);
        }
        add_item(out, &item);
    }
    m1_buffer_printf(&item, "start %o", image->start);
    add_item(out, &item);
}

static void list_reports(M1Buffer *out, Run *run) {
    M1Buffer item = {.arena = out->arena};
    for (size_t i = 0; i < run->diags.kept.count; i++) {
        const M1Diagnostic *report = run->diags.kept.items[i];
        m1_buffer_printf(&item, "%s %s at %u", report->is_error ? "error" : "warning",
                         m1_diag_kind(report->id)->name,
                         m1_source_place(&run->sources, report->span).line);
        add_item(out, &item);
    }
}

static void note_period(Period *period, const M1Diagnostics *diags, M1Bytes tape) {
    *period = (Period){.is_known = true, .is_refused = diags->errors > 0, .cksum = cksum(tape)};
    for (size_t i = 0, length = 0; i < diags->kept.count && length + 5 < sizeof period->codes;
         i++) {
        const M1Diagnostic *report = diags->kept.items[i];
        if (report->is_error && *report->code) {
            memcpy(period->codes + length, report->code, 3);
            period->codes[length + 3] = ' ';
            length += 4;
        }
    }
}

static void assemble(M1Buffer *out, Run *run, Period *period) {
    M1Assembler *as = m1_asm_new(&run->diags, &run->options);
    for (size_t i = 0; i < run->definitions.count; i++) {
        m1_asm_define(as, run->definitions.items[i]);
    }
    const M1Assembly *assembly = m1_asm_assemble(
        as, run->files.items, run->options.includer.find ? 1 : run->files.count, M1_UNIT_PROGRAM);
    M1Buffer tape = {.arena = &run->arena};
    if (!run->diags.errors) {
        m1_output_tape(&tape, assembly,
                       run->diags.show_macro_codes ? M1_FORMAT_MACRO : M1_FORMAT_BLOCK,
                       &run->diags);
    }
    M1Buffer messages = {.arena = &run->arena};
    m1_render_diagnostics(&messages, &run->diags, "macro1", false); // which also sorts them
    if (period) {
        note_period(period, &run->diags, m1_buffer_bytes(&tape));
    }
    if (run->shows_messages) {
        m1_buffer_printf(out, "\n%s", m1_buffer_string(&messages));
        return;
    }
    if (!run->diags.errors) {
        const M1File *file = m1_source_add_tape(&run->sources, "tape", m1_buffer_bytes(&tape));
        list_image(out, &m1_object_read(&run->arena, file)->image);
    }
    list_reports(out, run);
    m1_buffer_char(out, '\n');
}

bool write_outcome(M1Buffer *out, M1Bytes source, const char *how, Period *period) {
    Run run = {.sources.arena = &run.arena, .diags.sources = &run.sources};
    bool is_understood = true;
    char *rest = NULL;
    for (char *word = strtok_r(m1_arena_string(&run.arena, how, strlen(how)), " ", &rest); word;
         word = strtok_r(NULL, " ", &rest)) {
        is_understood &= take_word(&run, word);
    }
    add_files(&run, source);
    bool is_period = strcmp(how, "1963") == 0 || strcmp(how, "1963 messages") == 0;
    assemble(out, &run, is_period ? period : NULL);
    m1_arena_free(&run.arena);
    return is_understood;
}
