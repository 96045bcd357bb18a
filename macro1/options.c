// Reading the command line. A program lists its options in groups, some of which it shares with the
// other programs. The same tables feed both getopt_long and --help, so the two cannot disagree, and
// each option that is found goes to its own group's function.

#include "cli.h"
#include "files.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HELP = M1_OPTION_LONG, VERSION, HELP_COLUMN = 30 };

static const M1Option own_options[] = {
    {HELP, "help", NULL, "show this and exit"},
    {VERSION, "version", NULL, "show the version and exit"},
};

typedef struct {
    const M1Option *option;
    const M1OptionGroup *group; // NULL for own_options
} Entry;

// For an option with no letter, getopt_long returns M1_OPTION_LONG plus the index of its entry.
typedef struct {
    M1_VECTOR(Entry) entries;
    M1_VECTOR(struct option) longs;
    M1Buffer letters;
} Parser;

static void out_of_memory(void *context) {
    fprintf(stderr, "%s: error: out of memory\n", ((const M1Cli *)context)->name);
    exit(M1_EXIT_TROUBLE);
}

static bool is_optional(const M1Option *option) {
    return option->argument && option->argument[0] == '[';
}

static int code_of(const Parser *parser, size_t index) {
    int key = parser->entries.items[index].option->key;
    return key < M1_OPTION_LONG ? key : M1_OPTION_LONG + (int)index;
}

static void add_option(M1Arena *arena, Parser *parser, Entry entry) {
    const M1Option *option = entry.option;
    M1_PUSH(arena, &parser->entries) = entry;
    if (option->key < M1_OPTION_LONG) {
        m1_buffer_char(&parser->letters, option->key);
        m1_buffer_text(&parser->letters, option->argument ? ":" : "");
    }
    if (option->name) {
        int need = is_optional(option) ? optional_argument : option->argument != NULL;
        M1_PUSH(arena, &parser->longs) =
            (struct option){option->name, need, NULL, code_of(parser, parser->entries.count - 1)};
    }
}

static void describe(M1Buffer *out, const M1Option *option) {
    size_t line = out->count;
    if (option->key < M1_OPTION_LONG) {
        m1_buffer_printf(out, "  -%c%s", option->key, option->name ? ", " : "");
    } else {
        m1_buffer_text(out, "      ");
    }
    if (option->name) {
        m1_buffer_printf(out, "--%s", option->name);
    }
    if (is_optional(option)) {
        m1_buffer_printf(out, "[=%s", option->argument + 1);
    } else if (option->argument) {
        m1_buffer_printf(out, "%c%s", option->name ? '=' : ' ', option->argument);
    }
    if (out->count - line + 2 > HELP_COLUMN) {
        m1_buffer_char(out, '\n');
        line = out->count;
    }
    m1_buffer_printf(out, "%*s%s\n", HELP_COLUMN - (int)(out->count - line), "", option->help);
}

static void write_help(M1Buffer *out, const M1Command *command, const Parser *parser) {
    const char *lead = "Usage:";
    for (const char *form = command->usage; *form; lead = "") {
        int length = (int)strcspn(form, "\n");
        m1_buffer_printf(out, "%-6s %s %.*s\n", lead, command->name, length, form);
        form += length + (form[length] == '\n');
    }
    m1_buffer_printf(out, "\n%s\n", command->summary);
    for (size_t i = 0; i < parser->entries.count; i++) {
        const M1OptionGroup *group = parser->entries.items[i].group;
        if (i == 0 || group != parser->entries.items[i - 1].group) {
            m1_buffer_printf(out, "\n%s:\n", group ? group->heading : "Other");
        }
        describe(out, parser->entries.items[i].option);
    }
    m1_buffer_printf(out, "\nThe manual: man %s\n", command->name);
}

static _Noreturn void answer(M1Cli *cli, const M1Command *command, const Parser *parser, int key) {
    M1Buffer text = {.arena = &cli->arena};
    if (key == HELP) {
        write_help(&text, command, parser);
    } else {
        m1_buffer_printf(&text, "%s %s\n", command->name, M1_VERSION);
    }
    m1_file_print(cli, m1_buffer_bytes(&text));
    exit(m1_cli_end(cli, M1_EXIT_SUCCESS));
}

static const Entry *entry_of(const Parser *parser, int code) {
    for (size_t i = 0; i < parser->entries.count; i++) {
        if (code_of(parser, i) == code) {
            return &parser->entries.items[i];
        }
    }
    return NULL;
}

static _Noreturn void refuse(M1Cli *cli, const Parser *parser, int code, const char *word) {
    if (code == ':') {
        m1_cli_misuse(cli, "the option '%s' needs a value", word);
    }
    if (optopt && entry_of(parser, optopt)) {
        m1_cli_misuse(cli, "the option '%s' takes no value", word);
    }
    if (optopt) {
        m1_cli_misuse(cli, "unknown option '-%c'", optopt);
    }
    m1_cli_misuse(cli, "unknown or ambiguous option '%s'", word);
}

static void parse(M1Cli *cli, const M1Command *command, bool has_own, int argc, char **argv) {
    Parser parser = {.letters = {.arena = &cli->arena}};
    m1_buffer_char(&parser.letters, ':');
    for (size_t g = 0; g < command->group_count; g++) {
        const M1OptionGroup *group = &command->groups[g];
        for (size_t i = 0; i < group->count; i++) {
            add_option(&cli->arena, &parser, (Entry){&group->options[i], group});
        }
    }
    for (size_t i = 0; i < M1_COUNT(own_options) && has_own; i++) {
        add_option(&cli->arena, &parser, (Entry){&own_options[i], NULL});
    }
    M1_PUSH(&cli->arena, &parser.longs) = (struct option){0};

    const char *letters = m1_buffer_string(&parser.letters);
    for (int code; (code = getopt_long(argc, argv, letters, parser.longs.items, NULL)) != -1;) {
        const Entry *entry = entry_of(&parser, code);
        if (!entry) {
            refuse(cli, &parser, code, argv[optind - 1]);
        }
        if (!entry->group) {
            answer(cli, command, &parser, entry->option->key);
        }
        entry->group->take(cli, entry->group->settings, entry->option->key, optarg);
    }
    for (int i = optind; i < argc; i++) {
        M1_PUSH(&cli->arena, &cli->operands) = argv[i];
    }
}

void m1_cli_begin(M1Cli *cli, const M1Command *command, int argc, char **argv) {
    *cli = (M1Cli){.name = command->name, .arena = {.on_exhausted = out_of_memory, .context = cli}};
    cli->sources.arena = &cli->arena;
    cli->diags.sources = &cli->sources;
    parse(cli, command, true, argc, argv);
}

void m1_cli_take_words(M1Cli *cli, const M1Command *command, M1Strings words) {
    optind = 0; // This makes getopt_long begin afresh.
    M1_PUSH(&cli->arena, &words) = NULL;
    parse(cli, command, false, (int)words.count - 1, (char **)words.items);
}
