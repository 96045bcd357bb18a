// Any bytes as a FIO-DEC tape, and as text to punch. The text of a tape must punch without an
// error, and read back as the same text.

#include "tape/source_tape.h"
#include "base/render.h"
#include "tape/describe.h"

#include <stdlib.h>

static M1Bytes text_of(M1Diagnostics *diags, M1Bytes frames) {
    M1Buffer text = {.arena = diags->sources->arena};
    const M1File *tape = m1_source_add_tape(diags->sources, "tape", frames);
    m1_source_tape_read(&text, tape, M1_TEXT_EXACT, diags);
    return m1_buffer_bytes(&text);
}

static M1Bytes tape_of(M1Diagnostics *diags, M1Bytes text, M1TextForm form) {
    M1Buffer frames = {.arena = diags->sources->arena};
    m1_source_tape_write(&frames, "text", text, form, diags);
    return m1_buffer_bytes(&frames);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    M1Arena arena = {0};
    M1Sources sources = {.arena = &arena};
    M1Diagnostics diags = {.sources = &sources};
    M1Diagnostics strict = {.sources = &sources};
    M1Buffer out = {.arena = &arena};
    M1Bytes input = {data, size};

    M1Bytes text = text_of(&diags, input);
    M1Bytes again = text_of(&strict, tape_of(&strict, text, M1_TEXT_EXACT));
    if (text.size && (again.size != text.size || memcmp(again.data, text.data, text.size) != 0)) {
        abort();
    }
    text_of(&strict, tape_of(&diags, input, size % 2 ? M1_TEXT_EXACT : M1_TEXT_AS_SOURCE));
    if (strict.errors) {
        abort();
    }
    m1_describe_source_tape(&out, m1_source_add_tape(&sources, "tape", input), &diags);
    m1_render_diagnostics(&out, &diags, "fuzz", false);
    m1_arena_free(&arena);
    return 0;
}
