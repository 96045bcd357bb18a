// A program's base, its names, and its tape. patch.c lays the patches over it.

#include "link/program.h"

#include "asm/output.h"
#include "tape/loader.h"
#include "tape/title.h"

void m1_program_cover(M1Program *program, uint32_t address) {
    uint32_t end = program->origins ? program->image.end : 0;
    if (address >= end) {
        m1_image_cover(&program->image, address);
        program->origins = m1_address_table_grow(program->sources->arena, (void *)program->origins,
                                                 sizeof(M1Event *), &end, address);
    }
}

static M1Program *program_with(M1Sources *sources, M1Image image) {
    M1Program *program = M1_NEW(sources->arena, M1Program, 1);
    program->sources = sources;
    program->image = image;
    m1_program_cover(program, image.end - 1);
    return program;
}

M1Program *m1_program_empty(M1Sources *sources) {
    return program_with(sources, m1_image_empty(sources->arena));
}

M1Program *m1_program_new(M1Sources *sources, M1Assembler *assembler, M1Layer base) {
    M1Program *program = program_with(sources, m1_image_copy(m1_layer_image(&base)));
    program->assembler = assembler;
    program->base = base;
    for (size_t i = 0; base.assembly && i < base.assembly->events.count; i++) {
        const M1Event *event = &base.assembly->events.items[i];
        if (m1_event_stores(event)) {
            program->origins[event->address] = event;
        }
        for (uint32_t word = 0; event->kind == M1_EVENT_VARIABLE && word < event->value; word++) {
            uint32_t address = m1_address_after(event->address, word);
            M1_TABLE_AT(sources->arena, &program->variables, address) = event;
        }
    }
    return program;
}

void m1_program_take_symbols(M1Program *program, M1Symbols symbols) {
    program->symbols = symbols;
    if (symbols.count) {
        program->names = *m1_symbols_index(program->sources->arena, &program->symbols);
    }
}

M1Bytes m1_program_title(const M1Program *program) {
    if (program->base.assembly) {
        return m1_output_title(program->base.assembly);
    }
    M1Buffer text = {.arena = program->sources->arena};
    m1_title_read(&text, program->base.tape->title, 0);
    return m1_buffer_bytes(&text);
}

// Lettering that cannot be read is copied hole for hole.
static void take_title(M1PunchOptions *options, const M1Program *program) {
    const M1ObjectTape *tape = program->base.tape;
    options->title = m1_program_title(program);
    if (tape && !options->title.data && m1_title_is_lettering(tape->title)) {
        options->punched_title = tape->title;
    }
}

void m1_program_punch(M1Buffer *out, const M1Program *program, const M1Image *image,
                      M1PunchOptions options, M1Diagnostics *diags) {
    uint32_t address = m1_loader_clash(&program->image);
    M1LoaderClash clash = {address, program->origins[address], "--format=read-in", false};
    options.format = m1_output_format(options.format, clash, diags);
    options.whole = &program->image;
    if (!options.title.data) {
        take_title(&options, program);
    }
    m1_punch_image(out, image, &options);
}
