// Reading options. A program lists its options in groups, some of which it shares with the other
// programs. The tables are turned into getopt_long's, and each option that is found goes to its own
// group's function.

#include "cli.h"

#include <getopt.h>

// getopt_long returns an option's letter, or else M1_OPTION_LONG plus the index of its entry.
typedef struct {
    int code;
    const M1Option *option;
    const M1OptionGroup *group;
} Entry;

typedef struct {
    M1_VECTOR(Entry) entries;
    M1_VECTOR(struct option) longs;
    M1Buffer letters;
} Parser;

static void add_option(M1Arena *arena, Parser *parser, const M1OptionGroup *group,
                       const M1Option *option) {
    bool has_letter = option->key < M1_OPTION_LONG;
    int code = has_letter ? option->key : M1_OPTION_LONG + (int)parser->entries.count;
    M1_PUSH(arena, &parser->entries) = (Entry){code, option, group};
    if (has_letter) {
        m1_buffer_char(&parser->letters, code);
        m1_buffer_text(&parser->letters, option->argument ? ":" : "");
    }
    if (option->name) {
        int need = m1_option_may_lack_value(option) ? optional_argument : option->argument != NULL;
        M1_PUSH(arena, &parser->longs) = (struct option){option->name, need, NULL, code};
    }
}

static const Entry *entry_of(const Parser *parser, int code) {
    for (size_t i = 0; i < parser->entries.count; i++) {
        if (parser->entries.items[i].code == code) {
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

void m1_cli_take_words(M1Cli *cli, const M1OptionGroup *groups, size_t group_count,
                       M1Strings words) {
    Parser parser = {.letters = {.arena = &cli->arena}};
    m1_buffer_char(&parser.letters, ':');
    for (const M1OptionGroup *group = groups; group < groups + group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            add_option(&cli->arena, &parser, group, &group->options[i]);
        }
    }
    M1_PUSH(&cli->arena, &parser.longs) = (struct option){0};
    const char *letters = m1_buffer_string(&parser.letters);

    // getopt_long passes over the first word, and changes the order of the rest.
    int argc = (int)words.count + 1;
    char **argv = M1_NEW(&cli->arena, char *, words.count + 2);
    for (int i = 0; i < argc; i++) {
        argv[i] = (char *)(i ? words.items[i - 1] : cli->name);
    }
    optind = 0; // This makes it begin afresh.
    for (int code; (code = getopt_long(argc, argv, letters, parser.longs.items, NULL)) != -1;) {
        const Entry *entry = entry_of(&parser, code);
        if (!entry) {
            refuse(cli, &parser, code, argv[optind - 1]);
        }
        M1_PUSH(&cli->arena, &cli->options) =
            (M1GivenOption){entry->option, entry->group->settings, optarg};
        if (entry->group->take) {
            entry->group->take(cli, entry->group->settings, entry->option->key, optarg);
        }
    }
    for (int i = optind; i < argc; i++) {
        M1_PUSH(&cli->arena, &cli->operands) = argv[i];
    }
}
