// From a command line to a request for the loader: the shared options, and reading the files that
// they name. The rules of loading are in lib/load.

#include "load.h"
#include "macro1963/macro1963.h"

enum { INPUT = M1_OPTION_LONG, DIALECT, VARIABLE_ORDER, RESOLVE_FORWARD, PATCH, SYMBOLS };

static const M1Option input_options[] = {
    {INPUT, "input", "KIND", "text, fiodec or tape, whatever the extension"},
    {DIALECT, "dialect", "NAME", "default, or 1963 for DEC's MACRO"},
    {VARIABLE_ORDER, "variable-order", "ORDER", "use, or definition as in DEC's MACRO"},
    {RESOLVE_FORWARD, "resolve-forward", NULL, "settle assignments that use later symbols"},
    {'D', NULL, "NAME=VALUE", "assign a symbol before the first line"},
    {'I', NULL, "FOLDER", "look here too for included files"},
    {'W', NULL, "SETTING", "NAME, no-NAME, error or error=NAME"},
    {'w', NULL, NULL, "give no warnings"},
};

static void configure_warning(M1Cli *cli, const char *setting) {
    const char *nearest = NULL;
    if (m1_diag_configure(&cli->diags, setting, &nearest)) {
        return;
    }
    if (nearest) {
        m1_cli_misuse(cli, "'-W%s' names no warning; did you mean '%s'?", setting, nearest);
    }
    m1_cli_misuse(cli, "'-W%s' names no warning; macro1-warnings(7) lists them", setting);
}

static void take_input_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1InputOptions *options = settings;
    switch (key) {
    case INPUT:
        options->kind =
            (M1InputKind)(M1_INPUT_TEXT + m1_cli_choice(cli, "--input", value, "text|fiodec|tape"));
        break;
    case DIALECT:
        cli->diags.show_macro_codes = m1_cli_choice(cli, "--dialect", value, "default|1963") == 1;
        options->request.assembler.dialect = m1_dialect_named(value);
        break;
    case VARIABLE_ORDER:
        options->request.assembler.variables_in_definition_order =
            m1_cli_choice(cli, "--variable-order", value, "use|definition") == 1;
        break;
    case RESOLVE_FORWARD:
        options->request.assembler.resolve_forward = true;
        break;
    case 'D':
        if (*value == '=' || !strchr(value, '=') || !strchr(value, '=')[1] ||
            strpbrk(value, "\t\r\n")) {
            m1_cli_misuse(cli, "-D takes NAME=VALUE, not '%s'", value);
        }
        M1_PUSH(&cli->arena, &options->request.definitions) = value;
        break;
    case 'I':
        M1_PUSH(&cli->arena, &options->request.include_folders) = value;
        break;
    case 'W':
        configure_warning(cli, value);
        break;
    default:
        cli->diags.no_warnings = true;
        break;
    }
}

M1OptionGroup m1_input_options(M1InputOptions *options) {
    return (M1OptionGroup){"Sources", input_options, M1_COUNT(input_options), take_input_option,
                           options};
}

static const M1Option load_options[] = {
    {PATCH, "patch", "FILE", "lay a source or a tape over the program"},
    {SYMBOLS, "symbols", "FILE", "take names from a source or a symbol tape"},
};

static void take_load_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1LoadOptions *options = settings;
    M1Strings *list = key == PATCH ? &options->patches : &options->symbols;
    M1_PUSH(&cli->arena, list) = value;
}

M1OptionGroup m1_load_options(M1LoadOptions *options) {
    return (M1OptionGroup){"Patches", load_options, M1_COUNT(load_options), take_load_option,
                           options};
}

static M1Inputs read_inputs(M1Cli *cli, const char *const *paths, size_t count, M1InputKind kind) {
    M1Input *inputs = M1_NEW(&cli->arena, M1Input, count + 1);
    for (size_t i = 0; i < count; i++) {
        inputs[i] = m1_file_input(cli, paths[i], kind);
    }
    return (M1Inputs){inputs, count};
}

M1Request *m1_load_request(M1Cli *cli, const M1LoadOptions *options, const char *const *paths,
                           size_t count) {
    const M1Strings *symbols = &options->symbols;
    const M1Strings *patches = &options->patches;
    M1Request *request = M1_NEW(&cli->arena, M1Request, 1);
    *request = options->input.request;
    request->reader = m1_file_reader(cli);
    request->base = read_inputs(cli, paths, count, options->input.kind);
    request->symbols = read_inputs(cli, symbols->items, symbols->count, M1_INPUT_BY_NAME);
    request->patches = read_inputs(cli, patches->items, patches->count, M1_INPUT_BY_NAME);
    return request;
}

M1Word m1_load_value(M1Cli *cli, M1Program *program, const char *option, const char *expression) {
    M1Word value = 0;
    if (!m1_evaluate(program, option, expression, &value)) {
        m1_cli_misuse(cli, "%s takes an octal number or a Macro expression, not '%s'", option,
                      expression);
    }
    return value;
}
