// What the editor shows beside a file's text. Most replies are arrays of 32-bit numbers, in the
// order that src/core/program.ts describes. Lines count from 0.

#include "glue.h"

#include "dis/disassemble.h"

// A file that the program does not use, as one of the library's may be, is coloured all the same.
void m1_web_colours(void) {
    M1Buffer *out = m1_web_begin_reply();
    const M1File *file = m1_web_named_source();
    M1Bytes bytes = {0};
    if (!file && !m1_file_try_read(&m1_web.cli, m1_web_input_text(), &bytes)) {
        file = m1_source_add_text(&m1_web.cli.sources, m1_web_copy_input(), bytes);
    }
    M1Stretches stretches = file ? m1_query_colours(&m1_web.query, file) : (M1Stretches){0};
    M1_EACH (M1Stretch, stretch, stretches) {
        uint32_t row[] = {stretch->line, stretch->column, stretch->end_column, stretch->colour};
        m1_buffer_append(out, row, sizeof row);
    }
}

void m1_web_words(void) {
    M1Buffer *out = m1_web_begin_reply();
    const M1File *file = m1_web_named_source();
    M1FileWords words = file ? m1_query_words(&m1_web.query, file) : (M1FileWords){0};
    M1_EACH (M1LineWords, line, words) {
        uint32_t row[] = {line->line, line->address, line->count,
                          line->has_word ? line->word : UINT32_MAX};
        m1_buffer_append(out, row, sizeof row);
    }
}

// A FIO-DEC tape has been read into text under its own name, and an object tape is disassembled.
void m1_web_source(void) {
    M1Buffer *out = m1_web_begin_reply();
    const char *name = m1_web_input_text();
    const M1Layer *base = m1_web.session ? &m1_web.session->program->base : NULL;
    if (base && base->tape && strcmp(base->file->name, name) == 0) {
        m1_disassemble(out, m1_layer_image(base), &(M1DisassemblyOptions){0});
    }
    for (size_t i = 0; i < m1_web.cli.sources.files.count && !out->count; i++) {
        const M1File *file = m1_web.cli.sources.files.items[i];
        if (!file->is_tape && strcmp(file->name, name) == 0) {
            m1_buffer_append(out, file->text, file->size);
        }
    }
}

static const M1Lines *program_lines(void) {
    if (!m1_web.lines.count) {
        m1_web.lines = m1_lines_gather(&m1_web.cli.arena, m1_web.session->program, NULL);
    }
    return &m1_web.lines;
}

// A breakpoint inside a macro's words is shown at each line whose use begins there.
void m1_web_breakpoints(void) {
    M1Buffer *out = m1_web_begin_reply();
    const M1File *file = m1_web_named_source();
    const M1Lines *lines = program_lines();
    M1_EACH (const M1LineWord, word, *lines) {
        uint32_t line = word->line - 1;
        if (word->file == file &&
            m1_session_has_trap(m1_web.session, word->address, M1_TRAP_ARRIVAL)) {
            m1_buffer_append(out, &line, sizeof line);
        }
    }
}

int m1_web_set_breakpoint(uint32_t line, bool is_on) {
    const M1File *file = m1_web_named_source();
    M1Addresses addresses = {0};
    uint32_t taken =
        file ? m1_lines_find(&m1_web.cli.arena, program_lines(), file, line + 1, &addresses) : 0;
    for (size_t i = 0; i < addresses.count; i++) {
        m1_session_set_trap(m1_web.session, addresses.items[i], M1_TRAP_ARRIVAL, is_on);
    }
    return (int)taken - 1;
}
