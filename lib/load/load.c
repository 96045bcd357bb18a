// Loading a program. One assembler works through all the files, so the order of loading is the
// order in which names become known: the definitions, the symbols, the base, and then each patch.
// Every file is looked at before any is assembled, so that all the unreadable ones are told at
// once.

#include "macro1.h"

#include "base/path.h"
#include "link/patch.h"
#include "link/stale.h"
#include "load/am1_symbols.h"
#include "load/input.h"
#include "load/listed.h"
#include "load/own_loader.h"
#include "load/sources.h"
#include "tape/symbol_tape.h"

typedef struct {
    M1Diagnostics *diags;
    M1Arena *arena;
    const M1Request *request;
    size_t earlier_errors; // the caller's, which are no concern of this load
    M1SourceSet *files;
    M1Assembler *assembler;
    M1Assemblies symbol_sources;
    M1Assemblies *assemblies; // the caller's list, or NULL
} Loader;

static Loader new_loader(M1Diagnostics *diags, const M1Request *request) {
    return (Loader){.diags = diags,
                    .arena = diags->sources->arena,
                    .request = request,
                    .assemblies = request->assemblies,
                    .earlier_errors = diags->errors,
                    .files = m1_sources_new(diags, request)};
}

static bool has_failed(const Loader *loader) {
    return loader->diags->errors > loader->earlier_errors;
}

static const M1File *add_text(M1Sources *sources, const char *name, const char *text) {
    return m1_source_add_text(sources, name, m1_bytes_of(text));
}

static const M1Assembly *assemble(const Loader *loader, const M1File *const *files, size_t count,
                                  M1UnitKind kind) {
    const M1Assembly *assembly = m1_asm_assemble(loader->assembler, files, count, kind);
    if (loader->assemblies) {
        M1_PUSH(loader->arena, loader->assemblies) = assembly;
    }
    return assembly;
}

// Returns whether a file of symbols is a mere table of them, and no source.
static bool is_table(const Loader *loader, const M1File *file) {
    return file->is_tape || m1_am1_symbols_read(loader->arena, file, &(M1Symbols){0});
}

static void import_table(const Loader *loader, const M1File *file) {
    M1Symbols table = {0};
    if (file->is_tape) {
        table = m1_symbol_tape_read(file, loader->diags);
    } else {
        m1_am1_symbols_read(loader->arena, file, &table);
    }
    for (size_t i = 0; i < table.count; i++) {
        m1_asm_import(loader->assembler, &table.items[i]);
    }
}

// Makes the assembler, and gives it the names that are known before the base. The sources among the
// symbols are assembled together, as one program, or else each by itself, as a base and its
// patches.
static void begin_assembler(Loader *loader, const M1File *const *symbols, bool are_one_program) {
    const M1Request *request = loader->request;
    M1AsmOptions options = request->assembler;
    options.includer = m1_sources_includer(loader->files);
    options.start_is_optional |= request->start != NULL;
    M1Assembler *as = loader->assembler = m1_asm_new(loader->diags, &options);
    for (size_t i = 0; i < request->definitions.count; i++) {
        const char *definition = request->definitions.items[i];
        m1_asm_define(as, add_text(loader->diags->sources, "<command line>", definition));
    }
    for (size_t i = 0, count = 1; i < request->symbols.count && !has_failed(loader); i += count) {
        count = 1;
        if (is_table(loader, symbols[i])) {
            import_table(loader, symbols[i]);
            continue;
        }
        while (are_one_program && symbols[i + count] && !is_table(loader, symbols[i + count])) {
            count++;
        }
        M1_PUSH(loader->arena, &loader->symbol_sources) =
            assemble(loader, &symbols[i], count, M1_UNIT_SYMBOLS);
    }
}

// Assembles the symbols for a trial, and returns the first assembly, or NULL after an error.
static const M1Assembly *try_symbols(Loader trial, const M1File *const *symbols,
                                     bool are_one_program) {
    M1Diagnostics *unheard = M1_NEW(trial.arena, M1Diagnostics, 1);
    unheard->sources = trial.diags->sources;
    trial.diags = unheard;
    trial.earlier_errors = 0;
    trial.assemblies = NULL;
    begin_assembler(&trial, symbols, are_one_program);
    return has_failed(&trial) || !trial.symbol_sources.count ? NULL : trial.symbol_sources.items[0];
}

// Several sources are a base and its patches if each assembles without the later ones, and the
// first has a start address. Otherwise they are one program, unless only the first way works.
static bool symbols_are_one_program(const Loader *loader, const M1File *const *symbols) {
    if (loader->request->symbols.count < 2 || has_failed(loader)) {
        return false;
    }
    const M1Assembly *first = try_symbols(*loader, symbols, false);
    return !first || (!first->image.has_start && try_symbols(*loader, symbols, true));
}

static bool evaluate(M1Assembler *as, const M1File *expression, uint32_t location, M1Word *value) {
    return expression->size > 1 &&
           m1_asm_evaluate(as, m1_source_span(expression, 0, expression->size - 1), location,
                           value);
}

bool m1_evaluate(const M1Program *program, const char *name, const char *expression,
                 M1Word *value) {
    return evaluate(program->assembler, add_text(program->sources, name, expression),
                    program->image.start, value);
}

// Gives the image the start address of the request, if that has one.
static void set_start(const Loader *loader, M1Image *image) {
    const char *expression = loader->request->start;
    M1Word start = 0;
    if (!expression || has_failed(loader)) {
        return;
    }
    if (!evaluate(loader->assembler, add_text(loader->diags->sources, "--start", expression),
                  image->start, &start)) {
        m1_diag_report(loader->diags, M1_E_USAGE, (M1Span){0},
                       "--start takes an octal number or a Macro expression, not '%s'", expression);
    } else if (start % M1_MINUS_ZERO >= M1_ADDRESSES) {
        m1_diag_report(loader->diags, M1_E_USAGE, (M1Span){0},
                       "--start takes an address from 0 to 177777, and '%s' is %o", expression,
                       (unsigned)start);
    } else {
        image->has_start = true;
        image->start = start % M1_MINUS_ZERO;
    }
}

const M1Assembly *m1_assemble(M1Diagnostics *diags, const M1Request *request) {
    Loader loader = new_loader(diags, request);
    const M1File **base = m1_sources_add(loader.files, request->base, m1_input_source);
    begin_assembler(&loader, m1_sources_add(loader.files, request->symbols, m1_input_symbol_tape),
                    false);
    if (has_failed(&loader)) {
        return NULL;
    }
    M1Assembly *assembly = M1_NEW(loader.arena, M1Assembly, 1);
    *assembly = *assemble(&loader, base, request->base.count, M1_UNIT_PROGRAM);
    set_start(&loader, &assembly->image);
    return assembly;
}

static M1Layer load_layer(const Loader *loader, const M1File *const *files, size_t count,
                          M1UnitKind kind) {
    M1Layer layer = {.file = files[0]};
    if (!layer.file->is_tape) {
        layer.assembly = assemble(loader, files, count, kind);
        return layer;
    }
    layer.tape = m1_load_tape(loader->arena, layer.file);
    if (loader->request->purpose != M1_LOAD_AS_FOUND || loader->request->patches.count) {
        m1_object_check_image(layer.tape, loader->diags);
    }
    return layer;
}

// A tape has neither names nor storage of its own. It takes them from the sources of its symbols,
// which must then be the sources that it was punched from.
static void match_tape_to_symbols(const Loader *loader, M1Program *program) {
    const M1ObjectTape *tape = program->base.tape;
    bool is_patched = loader->request->patches.count > 0;
    if (m1_object_is_sound(tape) &&
        (is_patched || loader->request->purpose != M1_LOAD_TO_COMPARE)) {
        m1_stale_check(program, loader->symbol_sources.items, loader->symbol_sources.count,
                       is_patched, loader->diags);
    }
    for (size_t i = 0; i < loader->symbol_sources.count && is_patched; i++) {
        m1_patch_learn_storage(program, &loader->symbol_sources.items[i]->image);
    }
}

static M1Program *load_base(const Loader *loader, const M1File *const *files) {
    M1Layer layer = load_layer(loader, files, loader->request->base.count, M1_UNIT_PROGRAM);
    M1Program *program = m1_program_new(loader->diags->sources, loader->assembler, layer);
    m1_program_take_symbols(program, layer.assembly ? layer.assembly->symbols
                                                    : m1_asm_symbols(loader->assembler));
    if (layer.tape && layer.tape->image.end > M1_FIELD_WORDS) {
        m1_asm_expect_fields(loader->assembler);
    }
    if (layer.tape) {
        match_tape_to_symbols(loader, program);
    }
    return program;
}

static bool is_listing(const M1Request *request) {
    const M1Input *input = request->base.items;
    return request->purpose == M1_LOAD_TO_COMPARE && request->base.count == 1 &&
           (m1_path_has_extension(input->name, ".lst") || m1_listed_is_listing(input->bytes));
}

static M1Program *load_listing(M1Diagnostics *diags, const M1Request *request) {
    const M1Input *input = request->base.items;
    M1Content content = m1_content_of(input->bytes);
    if (request->patches.count) {
        m1_diag_report(diags, M1_E_USAGE, (M1Span){0},
                       "a patch goes on a tape or a source, and '%s' is a listing", input->name);
    } else if (content != M1_CONTENT_TEXT) {
        m1_input_refuse(diags, input, content, "a listing");
    } else {
        return m1_listed_read(diags, request);
    }
    return NULL;
}

M1Program *m1_load(M1Diagnostics *diags, const M1Request *request) {
    if (is_listing(request)) {
        return load_listing(diags, request);
    }
    Loader loader = new_loader(diags, request);
    const M1File **base = m1_sources_add(loader.files, request->base, m1_input_source_or_tape);
    const M1File **symbols =
        m1_sources_add(loader.files, request->symbols, m1_input_source_or_tape);
    const M1File **patches =
        m1_sources_add(loader.files, request->patches, m1_input_source_or_tape);
    if (!request->base.count) {
        m1_diag_report(diags, M1_E_USAGE, (M1Span){0}, "no program is given");
    }
    for (size_t i = 0; i < request->base.count && !has_failed(&loader); i++) {
        if (base[i]->is_tape && request->base.count > 1) {
            m1_diag_report(diags, M1_E_USAGE, (M1Span){0},
                           "'%s' is an object tape, which cannot be assembled with other files; "
                           "lay one file over another with --patch",
                           base[i]->name);
        }
    }
    begin_assembler(&loader, symbols, symbols_are_one_program(&loader, symbols));
    if (has_failed(&loader)) {
        return NULL;
    }
    M1Program *program = load_base(&loader, base);
    for (size_t i = 0; i < request->patches.count && !has_failed(&loader); i++) {
        M1Layer layer = load_layer(&loader, &patches[i], 1, M1_UNIT_PATCH);
        if (!has_failed(&loader)) {
            m1_patch_apply(program, layer, diags);
        }
    }
    set_start(&loader, &program->image);
    return has_failed(&loader) ? NULL : program;
}
