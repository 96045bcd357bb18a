// Any bytes as an object tape, a symbol tape or a file that an output is to replace. Whatever is
// read must read the same after it has been punched again in each format.

#include "base/render.h"
#include "link/link_map.h"
#include "link/patch.h"
#include "load/own_loader.h"
#include "load/replace.h"
#include "tape/content.h"
#include "tape/describe.h"
#include "tape/loader.h"
#include "tape/symbol_tape.h"

#include <stdlib.h>

static void punch_again(M1Sources *sources, const M1Program *program, M1TapeFormat format) {
    M1Diagnostics diags = {.sources = sources};
    M1Buffer frames = {.arena = sources->arena};
    m1_program_punch(&frames, program, &program->image, (M1PunchOptions){.format = format}, &diags);
    const M1File *file = m1_source_add_tape(sources, "again", m1_buffer_bytes(&frames));
    const M1ObjectTape *again = m1_object_read(sources->arena, file);
    if (m1_loader_clash(&program->image) && program->image.start == M1_LOADER_ADDRESS) {
        return; // the program may be the block loader itself
    }
    bool is_same = m1_object_is_sound(again) && again->image.start == program->image.start;
    for (uint32_t address = 0; address < again->image.end || address < program->image.end;
         address++) {
        is_same &= m1_image_use(&again->image, address) == m1_image_use(&program->image, address) &&
                   m1_image_word(&again->image, address) == m1_image_word(&program->image, address);
    }
    if (!is_same) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    M1Arena arena = {0};
    M1Sources sources = {.arena = &arena};
    M1Diagnostics diags = {.sources = &sources};
    M1Buffer out = {.arena = &arena};
    const M1File *file = m1_source_add_tape(&sources, "tape", (M1Bytes){data, size});
    m1_buffer_text(&out, m1_content_name(m1_content_of((M1Bytes){data, size})));
    m1_describe_object_tape(&out, m1_load_tape(&arena, file), &diags);

    M1Layer layer = {.file = file, .tape = m1_load_tape(&arena, file)};
    m1_object_check_image(layer.tape, &diags);
    M1Program *program = m1_program_new(&sources, NULL, layer);
    m1_program_take_symbols(program, m1_symbol_tape_read(file, &diags));
    m1_patch_apply(program, layer, &diags);
    punch_again(&sources, program,
                m1_image_first_beyond_field_0(&program->image) ? M1_FORMAT_FIELDS
                                                               : (M1TapeFormat)(size % 4));
    if (program->changes.count < 100) {
        m1_link_map_write(&out, program);
    }
    M1Input old = {.name = "old", .bytes = {data, size}};
    if (!m1_replace_is_harmless(&arena, old.bytes)) {
        m1_replace_refusal(&arena, &old, (M1OutputKind)(size % (M1_OUTPUT_SOURCE_TAPE + 1)),
                           (M1Bytes){0});
    }
    m1_render_diagnostics(&out, &diags, "fuzz", false);
    m1_arena_free(&arena);
    return 0;
}
