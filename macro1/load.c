// The order of loading is the order in which names become known: -D, --symbols, the base, and then
// each patch. Every file is read before any is assembled, so that all faulty ones are told at once.

#include "load.h"

#include "files.h"
#include "link/patch.h"
#include "link/stale.h"

enum { PATCH = M1_OPTION_LONG, SYMBOLS };

static const M1Option load_options[] = {
    {PATCH, "patch", "FILE", "lay a source or a tape over the program"},
    {SYMBOLS, "symbols", "FILE", "take names from a source or a symbol tape"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1LoadOptions *options = settings;
    M1Strings *list = key == PATCH ? &options->patches : &options->symbols;
    M1_PUSH(&cli->arena, list) = value;
}

M1OptionGroup m1_load_options(M1LoadOptions *options) {
    return (M1OptionGroup){"Patches", load_options, M1_COUNT(load_options), take_option, options};
}

// Whether a file is to be taken as an object tape. Standard input and a symbol tape have no
// extension that would say so.
static bool is_object_tape(const M1InputOptions *options, const char *path, M1Content content) {
    if (options->kind != M1_INPUT_BY_EXTENSION) {
        return options->kind == M1_INPUT_TAPE;
    }
    return content == M1_CONTENT_OBJECT_TAPE &&
           (m1_input_kind(options, path) != M1_INPUT_TEXT || strcmp(path, "-") == 0 ||
            m1_file_has_extension(path, ".sym"));
}

// A source or an object tape, or NULL after an error.
static const M1File *read_file(M1Cli *cli, const M1InputOptions *options, const char *path) {
    M1Bytes bytes = m1_file_read(cli, path);
    M1Content content = m1_content_of(bytes);
    if (is_object_tape(options, path, content)) {
        return m1_source_add_tape(&cli->sources, m1_file_name(path), bytes);
    }
    if (content == M1_CONTENT_OBJECT_TAPE && options->kind == M1_INPUT_BY_EXTENSION) {
        m1_input_refuse(cli, path, content, "a source; name it .rim or give --input=tape");
        return NULL;
    }
    return m1_input_source_from(cli, options, path, bytes, content);
}

static const M1File **read_files(M1Cli *cli, const M1InputOptions *options,
                                 const char *const *paths, size_t count) {
    const M1File **files = M1_NEW(&cli->arena, const M1File *, count + 1);
    bool all_read = true;
    for (size_t i = 0; i < count; i++) {
        files[i] = read_file(cli, options, paths[i]);
        all_read = all_read && files[i];
    }
    return all_read ? files : NULL;
}

typedef struct {
    M1Cli *cli;
    const M1LoadOptions *options;
    size_t earlier_errors;
    bool takes_any_tape; // damaged, or with a loader of its own
    M1Assembler *assembler;
    M1_VECTOR(const M1Assembly *) symbol_sources;
} Loader;

static bool has_failed(const Loader *loader) {
    return loader->cli->diags.errors > loader->earlier_errors;
}

static M1Layer load_layer(const Loader *loader, const M1File *const *files, size_t count,
                          M1UnitKind kind) {
    M1Cli *cli = loader->cli;
    M1Layer layer = {.file = files[0]};
    if (!layer.file->is_tape) {
        layer.assembly = m1_asm_assemble(loader->assembler, files, count, kind);
        return layer;
    }
    layer.tape = m1_object_read(&cli->arena, layer.file);
    if (!loader->takes_any_tape) {
        m1_object_check_image(layer.tape, &cli->diags);
    }
    return layer;
}

static void load_symbols(Loader *loader, const M1File *const *files) {
    for (size_t i = 0; i < loader->options->symbols.count && !has_failed(loader); i++) {
        if (files[i]->is_tape) {
            m1_input_import(loader->cli, loader->assembler, files[i]);
        } else {
            M1_PUSH(&loader->cli->arena, &loader->symbol_sources) =
                m1_asm_assemble(loader->assembler, &files[i], 1, M1_UNIT_SYMBOLS);
        }
    }
}

static void need_one_program(M1Cli *cli, const M1File *const *files, size_t count) {
    for (size_t i = 0; i < count && count > 1; i++) {
        if (files[i]->is_tape) {
            m1_cli_misuse(cli,
                          "'%s' is an object tape, which cannot be assembled with other files; "
                          "lay one file over another with --patch",
                          files[i]->name);
        }
    }
}

static M1Program *load(Loader *loader, const char *const *paths, size_t count) {
    M1Cli *cli = loader->cli;
    const M1LoadOptions *options = loader->options;
    if (!count) {
        m1_cli_misuse(cli, "no program is given");
    }
    M1InputOptions by_name = options->input; // --input is about the base alone
    by_name.kind = M1_INPUT_BY_EXTENSION;
    const M1File **base = read_files(cli, &options->input, paths, count);
    const M1File **names =
        read_files(cli, &by_name, options->symbols.items, options->symbols.count);
    const M1File **patches =
        read_files(cli, &by_name, options->patches.items, options->patches.count);
    if (!base || !names || !patches) {
        return NULL;
    }
    need_one_program(cli, base, count);
    loader->assembler = m1_input_assembler(cli, &options->input);
    load_symbols(loader, names);
    if (has_failed(loader)) {
        return NULL;
    }
    M1Layer layer = load_layer(loader, base, count, M1_UNIT_PROGRAM);
    M1Program *program = m1_program_new(&cli->sources, loader->assembler, layer);
    m1_program_take_symbols(program, layer.assembly ? layer.assembly->symbols
                                                    : m1_asm_symbols(loader->assembler));
    if (layer.tape && m1_object_is_sound(layer.tape) && !layer.tape->has_own_loader &&
        (options->patches.count || !options->symbols_are_loose)) {
        m1_stale_check(program, loader->symbol_sources.items, loader->symbol_sources.count,
                       options->patches.count > 0, &cli->diags);
    }
    for (size_t i = 0; i < loader->symbol_sources.count && layer.tape && options->patches.count;
         i++) {
        m1_patch_learn_storage(program, &loader->symbol_sources.items[i]->image);
    }
    for (size_t i = 0; i < options->patches.count && !has_failed(loader); i++) {
        layer = load_layer(loader, &patches[i], 1, M1_UNIT_PATCH);
        if (!has_failed(loader)) {
            m1_patch_apply(program, layer, &cli->diags);
        }
    }
    return has_failed(loader) ? NULL : program;
}

M1Program *m1_load_program(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                           size_t count) {
    Loader loader = {.cli = cli, .options = options, .earlier_errors = cli->diags.errors};
    return load(&loader, paths, count);
}

M1Program *m1_load_as_found(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                            size_t count) {
    Loader loader = {.cli = cli,
                     .options = options,
                     .earlier_errors = cli->diags.errors,
                     .takes_any_tape = !options->patches.count};
    return load(&loader, paths, count);
}

M1Program *m1_load_runnable(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                            size_t count, M1Bytes *tape) {
    M1Program *program = m1_load_as_found(cli, options, paths, count);
    if (!program) {
        return NULL;
    }
    const M1ObjectTape *found = program->patches.count ? NULL : program->base.tape;
    if (found && (found->has_loader || found->format == M1_FORMAT_READ_IN)) {
        m1_object_warn(found, &cli->diags);
        *tape = (M1Bytes){(const uint8_t *)found->file->text, found->file->size};
        return program;
    }
    // Blocks punched under `noinput` count on a loader that a fresh machine does not have.
    if (found && !m1_object_check_image(found, &cli->diags)) {
        return NULL;
    }
    M1Buffer frames = {.arena = &cli->arena};
    M1Diagnostics quiet = {.sources = &cli->sources, .no_warnings = true};
    m1_program_punch(&frames, program, &program->image, (M1PunchOptions){0}, &quiet);
    *tape = m1_buffer_bytes(&frames);
    return program;
}

M1Word m1_load_value(M1Cli *cli, M1Program *program, const char *option, const char *expression) {
    M1Bytes bytes = {(const uint8_t *)expression, strlen(expression)};
    const M1File *file = m1_source_add_text(&cli->sources, option, bytes);
    M1Word value = 0;
    if (file->size < 2 ||
        !m1_asm_evaluate(program->assembler, m1_source_span(file, 0, file->size - 1),
                         program->image.start, &value)) {
        m1_cli_misuse(cli, "%s takes an octal number or a Macro expression, not '%s'", option,
                      expression);
    }
    return value;
}
