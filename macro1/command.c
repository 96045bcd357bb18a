// The start of a command. Every command has --help and --version besides its own options. The help
// is written from the tables that the options are read by, so the two cannot disagree.

#include "files.h"

#include <stdlib.h>

enum { HELP = M1_OPTION_LONG, VERSION, HELP_COLUMN = 30 };

static const M1Option own_options[] = {
    {HELP, "help", NULL, "show this and exit"},
    {VERSION, "version", NULL, "show the version and exit"},
};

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
    if (m1_option_may_lack_value(option)) {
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

static void write_help(M1Buffer *out, const M1Command *command) {
    const char *lead = "Usage:";
    for (const char *form = command->usage; *form; lead = "") {
        int length = (int)strcspn(form, "\n");
        m1_buffer_printf(out, "%-6s %s %.*s\n", lead, command->name, length, form);
        form += length + (form[length] == '\n');
    }
    m1_buffer_printf(out, "\n%s\n", command->summary);
    for (size_t g = 0; g < command->group_count; g++) {
        m1_buffer_printf(out, "\n%s:\n", command->groups[g].heading);
        for (size_t i = 0; i < command->groups[g].count; i++) {
            describe(out, &command->groups[g].options[i]);
        }
    }
    m1_buffer_printf(out, "\nThe manual: man %s\n", command->name);
}

static void answer(M1Cli *cli, void *command, int key, const char *value) {
    (void)value;
    M1Buffer text = {.arena = &cli->arena};
    if (key == HELP) {
        write_help(&text, command);
    } else {
        m1_buffer_printf(&text, "%s %s\n", cli->name, M1_VERSION);
    }
    m1_file_print(cli, m1_buffer_bytes(&text));
    exit(m1_cli_end(cli, M1_EXIT_SUCCESS));
}

void m1_cli_begin(M1Cli *cli, const M1Command *command, int argc, char **argv) {
    m1_cli_prepare(cli, command->name);
    M1Command whole = *command;
    M1OptionGroup *groups = M1_NEW(&cli->arena, M1OptionGroup, ++whole.group_count);
    whole.groups = memcpy(groups, command->groups, command->group_count * sizeof *groups);
    groups[command->group_count] =
        (M1OptionGroup){"Other", own_options, M1_COUNT(own_options), answer, &whole};
    M1Strings words = {.items = (const char **)argv + 1, .count = argc ? (size_t)argc - 1 : 0};
    m1_cli_take_words(cli, groups, whole.group_count, words);
}
