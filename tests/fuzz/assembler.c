// Any bytes as a source, in each dialect, and then as a patch over itself. Each byte 01 in them
// begins another file, which the first may include by any name. Listings, tapes and messages are
// all written. A tape must load the assembly's image, and no message may hold a control character.

#include "asm/assembler.h"
#include "asm/output.h"
#include "base/render.h"
#include "listing/listing.h"
#include "macro1963/macro1963.h"
#include "syntax/lexemes.h"
#include "tape/object_tape.h"
#include "tape/symbol_tape.h"

#include <stdlib.h>

static void check_tape(const M1Assembly *assembly, M1TapeFormat format, M1Diagnostics *diags) {
    M1Arena *arena = diags->sources->arena;
    M1Buffer frames = {.arena = arena};
    m1_output_tape(&frames, assembly, format, diags);
    bool is_blocks = format != M1_FORMAT_READ_IN;
    for (uint32_t address = M1_LOADER_ADDRESS; address < M1_FIELD_WORDS; address++) {
        if (m1_image_loads(&assembly->image, address)) {
            return; // such words may be taken for a loader's
        }
    }
    if (is_blocks && assembly->no_loader) {
        return;
    }
    const M1File *file = m1_source_add_tape(diags->sources, "tape", m1_buffer_bytes(&frames));
    const M1ObjectTape *tape = m1_object_read(arena, file);
    bool is_same = m1_object_is_sound(tape) && tape->image.start == assembly->image.start;
    for (uint32_t address = 0; address < assembly->image.end; address++) {
        bool loads = m1_image_loads(&assembly->image, address);
        is_same &= loads == m1_image_loads(&tape->image, address) &&
                   (!loads || tape->image.words[address] == assembly->image.words[address]);
    }
    if (!is_same) {
        abort();
    }
}

static void check_messages(M1Diagnostics *diags) {
    M1Buffer text = {.arena = diags->sources->arena};
    m1_render_diagnostics(&text, diags, "fuzz", false);
    for (size_t i = 0; i < text.count; i++) {
        if ((uint8_t)text.items[i] < ' ' && text.items[i] != '\n' && text.items[i] != '\t') {
            abort();
        }
    }
}

// The lexemes must lie in the file, in order.
static void check_lexemes(M1Sources *sources, const M1File *file, bool has_title) {
    M1Lexemes lexemes = m1_syntax_lexemes(sources, file, has_title);
    uint32_t done = file->base;
    for (size_t i = 0; i < lexemes.count; i++) {
        M1Span span = lexemes.items[i].span;
        if (span.start < done || span.start + span.length > file->base + file->size) {
            abort();
        }
        done = span.start + span.length;
    }
}

typedef M1_VECTOR(const M1File *) Files;

static Files split(M1Sources *sources, M1Bytes text) {
    Files files = {0};
    for (size_t first = 0, at = 0; at <= text.size; at++) {
        if (at == text.size || text.data[at] == 1) {
            const M1File *file =
                m1_source_add_text(sources, "source", (M1Bytes){text.data + first, at - first});
            M1_PUSH(sources->arena, &files) = file;
            first = at + 1;
        }
    }
    return files;
}

// The first character of the name picks the file: "a" is the first, and "b" the second.
static const M1File *find_file(void *context, const M1File *from, const char *name, bool is_library,
                               const char **trouble) {
    (void)from, (void)is_library;
    const Files *files = context;
    size_t index = (size_t)(name[0] - 'a') % 8;
    *trouble = "there is no such file";
    return index < files->count ? files->items[index] : NULL;
}

// The bits of `choice` pick the options.
static void assemble(M1Bytes text, const char *dialect, size_t choice) {
    M1Arena arena = {0};
    M1Sources sources = {.arena = &arena};
    M1Diagnostics diags = {.sources = &sources, .show_macro_codes = strcmp(dialect, "1963") == 0};
    Files files = split(&sources, text);
    check_lexemes(&sources, files.items[0], choice & 1);
    M1AsmOptions options = {.dialect = m1_dialect_named(dialect),
                            .includer = {&files, find_file},
                            .resolve_forward = choice & 1,
                            .keep_references = choice & 2,
                            .variables_in_definition_order = choice & 4};
    M1Assembler *as = m1_asm_new(&diags, &options);
    const M1Assembly *assembly =
        m1_asm_assemble(as, files.items, choice & 16 ? files.count : 1, M1_UNIT_PROGRAM);
    if (!assembly->is_cut_short) {
        M1Buffer out = {.arena = &arena};
        M1ListingOptions listing = {.cross_reference = choice & 2,
                                    .expansions = choice & 4,
                                    .stable = choice & 8,
                                    .symbol_table = true,
                                    .errors = diags.errors};
        m1_listing_write(&out, assembly, &listing);
        if (!diags.errors) {
            M1TapeFormat usual = options.dialect->punches_title ? M1_FORMAT_MACRO : M1_FORMAT_BLOCK;
            check_tape(assembly, choice & 8 ? M1_FORMAT_READ_IN : usual, &diags);
            m1_symbol_tape_write(&out, &assembly->symbols, &(M1SymbolTapeOptions){0}, &diags);
            const M1File *patch = m1_source_add_text(&sources, "patch", files.items[0]->given);
            m1_asm_assemble(as, &patch, 1, M1_UNIT_PATCH);
        }
    }
    check_messages(&diags);
    m1_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    assemble((M1Bytes){data, size}, "default", size);
    assemble((M1Bytes){data, size}, "1963", size);
    return 0;
}
