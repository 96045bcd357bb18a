// A file's name says what it should be, and its content what it is. Where they disagree the file is
// refused, except that the archives call source tapes and object tapes alike .bin.

#include "inputs.h"

#include "files.h"
#include "tape/source_tape.h"
#include "tape/symbol_tape.h"

enum { LARGEST_SOURCE = 16 * 1024 * 1024 }; // all the sources of a run together

enum { INPUT = M1_OPTION_LONG, DIALECT, VARIABLE_ORDER, RESOLVE_FORWARD };

static const M1Option input_options[] = {
    {INPUT, "input", "KIND", "text, fiodec or tape, whatever the extension"},
    {DIALECT, "dialect", "NAME", "default, or 1963 for DEC's MACRO"},
    {VARIABLE_ORDER, "variable-order", "ORDER", "use, or definition as in DEC's MACRO"},
    {RESOLVE_FORWARD, "resolve-forward", NULL, "settle assignments that use later symbols"},
    {'D', NULL, "NAME=VALUE", "assign a symbol before the first line"},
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

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1InputOptions *options = settings;
    switch (key) {
    case INPUT:
        options->kind =
            (M1InputKind)(M1_INPUT_TEXT + m1_cli_choice(cli, "--input", value, "text|fiodec|tape"));
        break;
    case DIALECT:
        options->is_1963 = m1_cli_choice(cli, "--dialect", value, "default|1963") == 1;
        cli->diags.show_macro_codes = options->is_1963;
        options->assembler.dialect = m1_dialect_named(value);
        break;
    case VARIABLE_ORDER:
        options->assembler.variables_in_definition_order =
            m1_cli_choice(cli, "--variable-order", value, "use|definition") == 1;
        break;
    case RESOLVE_FORWARD:
        options->assembler.resolve_forward = true;
        break;
    case 'D':
        if (*value == '=' || !strchr(value, '=') || !strchr(value, '=')[1] ||
            strpbrk(value, "\t\r\n")) {
            m1_cli_misuse(cli, "-D takes NAME=VALUE, not '%s'", value);
        }
        M1_PUSH(&cli->arena, &options->definitions) = value;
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
    return (M1OptionGroup){"Sources", input_options, M1_COUNT(input_options), take_option, options};
}

M1InputKind m1_input_kind(const M1InputOptions *options, const char *path) {
    static const struct {
        char extension[5];
        M1InputKind kind;
    } kinds[] = {
        {".rim", M1_INPUT_TAPE},   {".bin", M1_INPUT_TAPE},  {".tap", M1_INPUT_TAPE},
        {".fio", M1_INPUT_FIODEC}, {".pt", M1_INPUT_FIODEC},
    };
    for (size_t i = 0; i < M1_COUNT(kinds) && options->kind == M1_INPUT_BY_EXTENSION; i++) {
        if (m1_file_has_extension(path, kinds[i].extension)) {
            return kinds[i].kind;
        }
    }
    return options->kind == M1_INPUT_BY_EXTENSION ? M1_INPUT_TEXT : options->kind;
}

bool m1_input_is_source_tape(const M1InputOptions *options, const char *path, M1Bytes bytes,
                             M1Content content) {
    return options->kind == M1_INPUT_FIODEC ||
           (m1_input_kind(options, path) != M1_INPUT_TEXT &&
            (content == M1_CONTENT_SOURCE_TAPE ||
             (content == M1_CONTENT_TEXT && m1_content_may_be_source_tape(bytes))));
}

// A place that shows the file's name and quotes nothing of it.
static M1Span whole_file(M1Cli *cli, const char *path) {
    return m1_source_span(m1_source_add_text(&cli->sources, m1_file_name(path), (M1Bytes){0}), 0,
                          0);
}

static void refuse(M1Cli *cli, const char *path, M1Content content, const char *wanted,
                   const char *advice) {
    M1Span span = whole_file(cli, path);
    const char *name = m1_content_name(content);
    if (content == M1_CONTENT_BLANK) {
        m1_diag_report(&cli->diags, M1_E_NOT_TEXT, span, "this file is empty");
    } else if (content == M1_CONTENT_UTF16 || content == M1_CONTENT_UTF32) {
        m1_diag_report(&cli->diags, M1_E_NOT_TEXT, span, "this file is %s; save it as UTF-8", name);
    } else {
        m1_diag_report(&cli->diags, content == M1_CONTENT_TEXT ? M1_E_TAPE_FORMAT : M1_E_NOT_TEXT,
                       span, "this file is %s, not %s%s", name, wanted, advice);
    }
}

void m1_input_refuse(M1Cli *cli, const char *path, M1Content content, const char *wanted) {
    refuse(cli, path, content, wanted, "");
}

static void refuse_source(M1Cli *cli, const char *path, M1Content content) {
    if (content == M1_CONTENT_OBJECT_TAPE) {
        refuse(cli, path, content, "a source", "; macro1-dis makes a source of it");
    } else if (content == M1_CONTENT_SOURCE_TAPE) {
        refuse(cli, path, content, "text", "; give --input=fiodec to read it");
    } else {
        refuse(cli, path, content, "a paper tape", "; give --input=text to read it");
    }
}

static const M1File *add_source(M1Cli *cli, const char *path, M1Bytes text) {
    size_t total = text.size;
    for (size_t i = 0; i < cli->sources.files.count; i++) {
        const M1File *file = cli->sources.files.items[i];
        total += file->is_tape ? 0 : file->size;
    }
    if (total > LARGEST_SOURCE) {
        m1_diag_report(&cli->diags, M1_E_LIMIT, whole_file(cli, path),
                       "with this file the sources pass the limit of %d MiB", LARGEST_SOURCE >> 20);
        return NULL;
    }
    return m1_source_add_text(&cli->sources, m1_file_name(path), text);
}

static const M1File *add_source_tape(M1Cli *cli, const char *path, M1Bytes frames) {
    const M1File *tape = m1_source_add_tape(&cli->sources, m1_file_name(path), frames);
    M1Buffer text = {.arena = &cli->arena};
    if (m1_source_tape_read(&text, tape, M1_TEXT_AS_SOURCE, &cli->diags).bad_parity) {
        return NULL;
    }
    if (m1_content_of(m1_buffer_bytes(&text)) == M1_CONTENT_BLANK) {
        refuse_source(cli, path, M1_CONTENT_BLANK);
        return NULL;
    }
    return add_source(cli, path, m1_buffer_bytes(&text));
}

const M1File *m1_input_source_from(M1Cli *cli, const M1InputOptions *options, const char *path,
                                   M1Bytes bytes, M1Content content) {
    M1InputKind kind = m1_input_kind(options, path);
    if (kind == M1_INPUT_TEXT && content == M1_CONTENT_TEXT) {
        return add_source(cli, path, bytes);
    }
    if (m1_input_is_source_tape(options, path, bytes, content)) {
        return add_source_tape(cli, path, bytes);
    }
    refuse_source(cli, path, content);
    return NULL;
}

const M1File *m1_input_source(M1Cli *cli, const M1InputOptions *options, const char *path) {
    M1Bytes bytes = m1_file_read(cli, path);
    return m1_input_source_from(cli, options, path, bytes, m1_content_of(bytes));
}

M1Assembler *m1_input_assembler(M1Cli *cli, const M1InputOptions *options) {
    M1Assembler *as = m1_asm_new(&cli->diags, &options->assembler);
    for (size_t i = 0; i < options->definitions.count; i++) {
        const char *text = options->definitions.items[i];
        M1Bytes bytes = {(const uint8_t *)text, strlen(text)};
        m1_asm_define(as, m1_source_add_text(&cli->sources, "<command line>", bytes));
    }
    return as;
}

void m1_input_import(M1Cli *cli, M1Assembler *as, const M1File *tape) {
    M1Symbols symbols = m1_symbol_tape_read(tape, &cli->diags);
    for (size_t i = 0; i < symbols.count; i++) {
        m1_asm_import(as, &symbols.items[i]);
    }
}

void m1_input_symbol_tape(M1Cli *cli, M1Assembler *as, const char *path) {
    M1Bytes bytes = m1_file_read(cli, path);
    M1Content content = m1_content_of(bytes);
    if (content == M1_CONTENT_OBJECT_TAPE) {
        m1_input_import(cli, as, m1_source_add_tape(&cli->sources, m1_file_name(path), bytes));
    } else {
        m1_input_refuse(cli, path, content, "a symbol tape");
    }
}
