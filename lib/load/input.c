// A file's name says what it should be, and its bytes say what it is. Where the two disagree, the
// file is refused with advice, since a wrong guess would give wrong words. There is one exception:
// the archives name both source tapes and object tapes .bin, so between those the bytes decide.

#include "load/input.h"

#include "base/path.h"
#include "tape/source_tape.h"

static bool is_named_as_tape(const M1Input *input) {
    static const char extensions[][5] = {".rim", ".bin", ".tap", ".fio", ".pt"};
    for (size_t i = 0; i < M1_COUNT(extensions) && input->kind == M1_INPUT_BY_NAME; i++) {
        if (m1_path_has_extension(input->name, extensions[i])) {
            return true;
        }
    }
    return input->kind > M1_INPUT_TEXT;
}

// A short source tape with no leader can look like text, so then its name decides.
static bool is_source_tape(const M1Input *input, M1Content content) {
    return input->kind == M1_INPUT_FIODEC ||
           (is_named_as_tape(input) &&
            (content == M1_CONTENT_SOURCE_TAPE ||
             (content == M1_CONTENT_TEXT && m1_content_may_be_source_tape(input->bytes))));
}

M1Content m1_input_tape_content(const M1Input *input) {
    M1Content content =
        input->kind == M1_INPUT_TAPE ? M1_CONTENT_OBJECT_TAPE : m1_content_of(input->bytes);
    return is_source_tape(input, content) ? M1_CONTENT_SOURCE_TAPE : content;
}

M1Span m1_input_place(M1Diagnostics *diags, const M1Input *input) {
    return m1_source_span(m1_source_add_text(diags->sources, input->name, (M1Bytes){0}), 0, 0);
}

void m1_input_refuse(M1Diagnostics *diags, const M1Input *input, M1Content content,
                     const char *wanted) {
    M1Span span = m1_input_place(diags, input);
    const char *found = m1_content_name(content);
    if (content == M1_CONTENT_BLANK) {
        m1_diag_report(diags, M1_E_NOT_TEXT, span, "this file is empty");
    } else if (content == M1_CONTENT_UTF16 || content == M1_CONTENT_UTF32) {
        m1_diag_report(diags, M1_E_NOT_TEXT, span, "this file is %s; save it as UTF-8", found);
    } else {
        m1_diag_report(diags, content == M1_CONTENT_TEXT ? M1_E_TAPE_FORMAT : M1_E_NOT_TEXT, span,
                       "this file is %s, not %s", found, wanted);
    }
}

static const M1File *add_source(M1Diagnostics *diags, const M1Input *input, M1Content content) {
    if (content == M1_CONTENT_TEXT && !is_named_as_tape(input)) {
        return m1_source_add_text(diags->sources, input->name, input->bytes);
    }
    if (is_source_tape(input, content)) {
        const M1File *tape = m1_source_add_tape(diags->sources, input->name, input->bytes);
        M1Buffer text = {.arena = diags->sources->arena};
        if (m1_source_tape_read(&text, tape, M1_TEXT_AS_SOURCE, diags).bad_parity) {
            return NULL;
        }
        content = m1_content_of(m1_buffer_bytes(&text));
        if (content != M1_CONTENT_BLANK) {
            return m1_source_add_text(diags->sources, input->name, m1_buffer_bytes(&text));
        }
    }
    m1_input_refuse(
        diags, input, content,
        content == M1_CONTENT_BINARY        ? "a program"
        : content == M1_CONTENT_OBJECT_TAPE ? "a source; macro1-dis makes a source of it"
        : content == M1_CONTENT_SOURCE_TAPE ? "text; give --input=fiodec to read it"
                                            : "a paper tape; give --input=text to read it");
    return NULL;
}

const M1File *m1_input_source(M1Diagnostics *diags, const M1Input *input) {
    return add_source(diags, input, m1_content_of(input->bytes));
}

const M1File *m1_input_included(M1Diagnostics *diags, const M1Input *input) {
    M1Content content = m1_content_of(input->bytes);
    return add_source(diags, input, content == M1_CONTENT_BLANK ? M1_CONTENT_TEXT : content);
}

const M1File *m1_input_source_or_tape(M1Diagnostics *diags, const M1Input *input) {
    M1Content content = m1_content_of(input->bytes);
    bool is_by_name = input->kind == M1_INPUT_BY_NAME;
    if (is_by_name ? content != M1_CONTENT_OBJECT_TAPE : input->kind != M1_INPUT_TAPE) {
        return add_source(diags, input, content);
    }
    if (is_named_as_tape(input) || input->is_piped || m1_path_has_extension(input->name, ".sym")) {
        return m1_source_add_tape(diags->sources, input->name, input->bytes);
    }
    m1_input_refuse(diags, input, content, "a source; name it .rim or give --input=tape");
    return NULL;
}

const M1File *m1_input_symbol_tape(M1Diagnostics *diags, const M1Input *input) {
    M1Content content = m1_content_of(input->bytes);
    if (content == M1_CONTENT_OBJECT_TAPE) {
        return m1_source_add_tape(diags->sources, input->name, input->bytes);
    }
    m1_input_refuse(diags, input, content, "a symbol tape");
    return NULL;
}

bool m1_reader_tape(M1Diagnostics *diags, const M1Input *input, M1Bytes *frames) {
    bool is_named_as_text =
        m1_path_has_extension(input->name, ".mac") || m1_path_has_extension(input->name, ".txt");
    if (input->kind == M1_INPUT_BY_NAME ? !is_named_as_text : input->kind != M1_INPUT_TEXT) {
        *frames = input->bytes;
        return true;
    }
    M1Content content = m1_content_of(input->bytes);
    if (content != M1_CONTENT_TEXT && content != M1_CONTENT_BLANK) {
        m1_input_refuse(diags, input, content, "text; name it .bin, or use 'mount tape'");
        return false;
    }
    size_t errors = diags->errors;
    M1Buffer out = {.arena = diags->sources->arena};
    m1_source_tape_write(&out, input->name, input->bytes, M1_TEXT_FOR_READER, diags);
    *frames = m1_buffer_bytes(&out);
    return diags->errors == errors;
}
