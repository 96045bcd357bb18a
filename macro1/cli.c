// Printing messages, and ending a run with the right status. Faults in the user's program arrive as
// diagnostics and give status 1. Wrong usage, or a file that cannot be read or written, ends the
// run at once with status 2. command.c begins a command's run.

#include "cli.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void out_of_memory(void *context) {
    fprintf(stderr, "%s: error: out of memory\n", ((const M1Cli *)context)->name);
    exit(M1_EXIT_TROUBLE);
}

void m1_cli_prepare(M1Cli *cli, const char *name) {
    *cli = (M1Cli){.name = name, .arena = {.on_exhausted = out_of_memory, .context = cli}};
    cli->sources.arena = &cli->arena;
    cli->diags.sources = &cli->sources;
}

bool m1_cli_wants_colour(int descriptor) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static _Noreturn void end_in_misuse(const M1Cli *cli) {
    fprintf(stderr, "Try '%s --help'.\n", cli->name);
    exit(M1_EXIT_TROUBLE);
}

bool m1_cli_report(M1Cli *cli) {
    bool sound = cli->diags.errors == 0;
    if (cli->diags.kept.count) {
        M1Buffer text = {.arena = &cli->arena};
        m1_render_diagnostics(&text, &cli->diags, cli->name, m1_cli_wants_colour(STDERR_FILENO));
        fputs(m1_buffer_string(&text), stderr);
    }
    for (size_t i = 0; i < cli->diags.kept.count; i++) {
        if (cli->diags.kept.items[i]->id == M1_E_USAGE) {
            end_in_misuse(cli);
        }
    }
    m1_diag_clear(&cli->diags);
    return sound;
}

int m1_cli_end(M1Cli *cli, int status) {
    bool sound = m1_cli_report(cli);
    m1_arena_free(&cli->arena);
    return status == M1_EXIT_SUCCESS && !sound ? M1_EXIT_FAULT : status;
}

M1_PRINTF(3, 0) static void say(M1Cli *cli, const char *level, const char *format, va_list values) {
    const char *raw = m1_buffer_vformat(&cli->arena, format, values);
    M1Buffer safe = {.arena = &cli->arena};
    m1_text_show(&safe, raw, strlen(raw));
    if (*level && cli->on_refusal) {
        cli->on_refusal(cli->context, m1_buffer_string(&safe));
    }
    fprintf(stderr, "%s: %s%s\n", cli->name, level, m1_buffer_string(&safe));
}

void m1_cli_say(M1Cli *cli, const char *format, ...) {
    va_list values;
    va_start(values, format);
    say(cli, "", format, values);
    va_end(values);
}

void m1_cli_fail(M1Cli *cli, const char *format, ...) {
    m1_cli_report(cli);
    va_list values;
    va_start(values, format);
    say(cli, "error: ", format, values);
    va_end(values);
    exit(M1_EXIT_TROUBLE);
}

void m1_cli_misuse(M1Cli *cli, const char *format, ...) {
    m1_cli_report(cli);
    va_list values;
    va_start(values, format);
    say(cli, "error: ", format, values);
    va_end(values);
    end_in_misuse(cli);
}

int m1_cli_choice(M1Cli *cli, const char *option, const char *value, const char *choices) {
    const char *choice = choices;
    for (int index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(value) && strncmp(choice, value, length) == 0) {
            return index;
        }
        choice += length + (choice[length] == '|');
    }
    m1_cli_misuse(cli, "%s takes %s, not '%s'", option, choices, value);
}

uint64_t m1_cli_count(M1Cli *cli, const char *option, const char *value, uint64_t least,
                      uint64_t most) {
    char *end = NULL;
    errno = 0;
    uint64_t count = strtoull(value, &end, 10);
    if (*value < '0' || *value > '9' || *end || errno || count < least || count > most) {
        m1_cli_misuse(cli, "%s takes a decimal number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                      option, least, most, value);
    }
    return count;
}
