// The file macro1.project describes the programs in its folder and below. Each line is written as
// the arguments of a command are. A line that names files is one program, and a line that has only
// options holds for all:
//
//     -I lib -Wno-six-characters
//     macros.mac game.mac stars.mac -D lives=3
//     old/spacewar.mac --dialect=1963 --patch old/score.mac
//
// The options are read by the commands' own tables, so they mean just what they do there.
// Where a command would end its run over a wrong one, the line is left out and the fault is kept.

#include "server.h"

#include "base/path.h"
#include "load.h"

#include <setjmp.h>

static const char project_name[] = "macro1.project";

static const M1Option start_option = {M1_OPTION_LONG, "start", "ADDRESS", ""};

static void take_start(M1Cli *cli, void *settings, int key, const char *value) {
    (void)cli, (void)key;
    ((M1Request *)settings)->start = value;
}

// Adds a line's options to `options` and to the run's diagnostics, and its files to the operands.
static void take_line(M1Cli *cli, M1LoadOptions *options, const M1ProjectLine *line) {
    const M1OptionGroup groups[] = {m1_input_options(&options->input),
                                    m1_load_options(options),
                                    {"", &start_option, 1, take_start, &options->input.request}};
    m1_cli_take_words(cli, groups, M1_COUNT(groups), line->words);
}

static void forget_options(M1Cli *cli) {
    cli->diags = (M1Diagnostics){.sources = &cli->sources};
    cli->operands = (M1Strings){0};
}

typedef struct {
    jmp_buf resume;
    const char *volatile message;
} Refusal;

static void keep_refusal(void *context, const char *message) {
    Refusal *refusal = context;
    refusal->message = message;
    longjmp(refusal->resume, 1);
}

// Finds out whether the line names files. Returns what is wrong with it, or NULL.
static const char *try_line(M1Cli *cli, M1ProjectLine *line) {
    Refusal refusal = {0};
    forget_options(cli);
    cli->on_refusal = keep_refusal;
    cli->context = &refusal;
    if (!setjmp(refusal.resume)) {
        take_line(cli, &(M1LoadOptions){0}, line);
        line->names_files = cli->operands.count > 0;
    }
    cli->on_refusal = NULL;
    return refusal.message;
}

// Adds the word at *cursor, in which quotes may hold blanks. Returns false if one is left open.
static bool take_word(M1Arena *arena, const char **cursor, M1Strings *words) {
    M1Buffer word = {.arena = arena};
    char quote = '\0';
    const char *at = *cursor;
    for (; *at != '\n' && (quote || !strchr(" \t", *at)); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? '\0' : *at);
        } else {
            m1_buffer_char(&word, *at);
        }
    }
    *cursor = at;
    M1_PUSH(arena, words) = m1_buffer_string(&word);
    return !quote;
}

// The text is a clean source, so each of its lines ends in a newline.
static void read_lines(M1Cli *cli, M1ProjectFile *project, const char *at) {
    for (unsigned number = 1; *at; at++, number++) {
        M1ProjectLine line = {0};
        unsigned first = number;
        const char *trouble = NULL;
        while (*(at += strspn(at, " \t")) != '\n') {
            if (*at == '#') {
                at += strcspn(at, "\n");
            } else if (*at == '\\' && at[1] == '\n') {
                at += at[2] ? 2 : 1;
                number++;
            } else if (!take_word(&cli->arena, &at, &line.words)) {
                trouble = "a quote is not closed";
            }
        }
        trouble = trouble ? trouble : try_line(cli, &line);
        if (trouble) {
            M1_PUSH(&cli->arena, &project->troubles) =
                m1_buffer_format(&cli->arena, "%s:%u: %s", project->path, first, trouble);
        } else if (line.words.count) {
            M1_PUSH(&cli->arena, &project->lines) = line;
        }
    }
}

M1ProjectFile m1_project_find(M1Server *server, const char *path) {
    M1Arena *arena = &server->cli.arena;
    for (const char *folder; (folder = m1_path_parent(arena, path)); path = folder) {
        M1ProjectFile project = {.path = m1_path_beside(arena, path, project_name)};
        M1FileRead found = m1_document_read(server, project.path);
        if (!found.exists) {
            continue;
        }
        if (found.trouble) {
            M1_PUSH(arena, &project.troubles) =
                m1_buffer_format(arena, "cannot read '%s': %s", project.path, found.trouble);
        } else {
            M1Cli *cli = &server->cli;
            read_lines(cli, &project,
                       m1_source_add_text(&cli->sources, project.path, found.bytes)->text);
        }
        return project;
    }
    return (M1ProjectFile){0};
}

static M1Strings beside_project(M1Arena *arena, const M1ProjectFile *project, M1Strings names) {
    for (size_t i = 0; i < names.count; i++) {
        names.items[i] = m1_path_beside(arena, project->path, names.items[i]);
    }
    return names;
}

static M1Inputs read_inputs(M1Server *server, M1Analysis *analysis, M1Strings paths,
                            M1InputKind kind) {
    M1Input *inputs = M1_NEW(&server->cli.arena, M1Input, paths.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        M1FileRead found = m1_document_read(server, paths.items[i]);
        if (found.trouble) {
            m1_diag_report(&analysis->diags, M1_E_USAGE, (M1Span){0},
                           "cannot read '%s', which %s names: %s", paths.items[i], project_name,
                           found.trouble);
        } else {
            inputs[count++] = (M1Input){.name = paths.items[i], .bytes = found.bytes, .kind = kind};
        }
    }
    return (M1Inputs){inputs, count};
}

void m1_project_prepare(M1Server *server, const M1ProjectFile *project, const M1ProjectLine *line,
                        const char *path, M1Analysis *analysis) {
    M1Cli *cli = &server->cli;
    M1Arena *arena = &cli->arena;
    M1LoadOptions options = {0};
    forget_options(cli);
    M1_EACH (M1ProjectLine, each, project->lines) {
        if (!each->names_files) {
            take_line(cli, &options, each);
        }
    }
    if (line) {
        take_line(cli, &options, line);
        beside_project(arena, project, cli->operands);
    } else {
        M1_PUSH(arena, &cli->operands) = path;
    }
    analysis->diags = cli->diags;
    analysis->diags.sources = &analysis->sources;
    M1Request *request = &analysis->request;
    *request = options.input.request;
    beside_project(arena, project, request->include_folders);
    request->base = read_inputs(server, analysis, cli->operands, options.input.kind);
    request->symbols = read_inputs(
        server, analysis, beside_project(arena, project, options.symbols), M1_INPUT_BY_NAME);
    request->patches = read_inputs(
        server, analysis, beside_project(arena, project, options.patches), M1_INPUT_BY_NAME);
}
