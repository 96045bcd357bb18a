// Punching a loaded program. The block formats cannot load a word at an address where their loader
// lies. If the user has named such a format, that is an error; the default one gives way to read-in
// format. tape/format.h does the same for a program in several fields.

#include "macro1.h"

#include "link/patch.h"
#include "tape/format.h"
#include "tape/loader.h"

M1TapeFormat m1_usual_format(const M1Request *request) {
    const M1Dialect *dialect = request->assembler.dialect;
    return dialect && dialect->punches_title ? M1_FORMAT_MACRO : M1_FORMAT_BLOCK;
}

void m1_punch(M1Buffer *out, M1Diagnostics *diags, const M1Program *program, M1TapeRequest tape) {
    M1PunchOptions options = {.format = tape.format};
    if (tape.title) {
        options.format = M1_FORMAT_MACRO;
        options.title = m1_bytes_of(tape.title);
    }
    const M1Image *image = &program->image;
    const char *request = tape.title ? "--title" : tape.is_format_required ? "this --format" : NULL;
    options.format = m1_format_for_fields(image, options.format, request, diags);
    uint32_t clash = m1_loader_clash(image);
    if (clash && tape.is_format_required && options.format != M1_FORMAT_READ_IN &&
        options.format != M1_FORMAT_FIELDS) {
        m1_diag_report(diags, M1_E_TAPE_FORMAT, (M1Span){0},
                       "the word at %04o lies where the block loader does, so only "
                       "--format=read-in or --format=fields can load this program",
                       (unsigned)clash);
        return;
    }
    if (!image->has_start) {
        m1_diag_report(diags, M1_E_NO_START_ADDRESS, (M1Span){0},
                       "nothing gives a start address; name one with --start");
    }
    if (tape.patches_only) {
        M1Image *overlay = m1_image_new(out->arena);
        m1_patch_overlay(overlay, program);
        image = overlay;
    }
    m1_program_punch(out, program, image, options, diags);
}

bool m1_boot_tape(M1Diagnostics *diags, const M1Program *program, M1Bytes *frames) {
    const M1ObjectTape *tape = program->patches.count ? NULL : program->base.tape;
    if (tape && (tape->has_loader || tape->format == M1_FORMAT_READ_IN)) {
        m1_object_warn(tape, diags);
        *frames = (M1Bytes){(const uint8_t *)tape->file->text, tape->file->size};
        return true;
    }
    // Blocks that were punched under `noinput` need a loader, so they are punched afresh.
    if (tape && !m1_object_check_image(tape, diags)) {
        return false;
    }
    M1Buffer out = {.arena = diags->sources->arena};
    M1Diagnostics quiet = {.sources = diags->sources, .no_warnings = true};
    M1TapeFormat format = m1_format_for_fields(&program->image, M1_FORMAT_BLOCK, NULL, &quiet);
    m1_program_punch(&out, program, &program->image, (M1PunchOptions){.format = format}, &quiet);
    *frames = m1_buffer_bytes(&out);
    return true;
}
