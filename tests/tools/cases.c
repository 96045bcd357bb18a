// cases [--update] FILE...: runs the assembler's cases, whose form tests/cases/README gives. With
// --update it writes what they now give into the files. What DEC's MACRO did is never rewritten, so
// a case that disagrees with that fails either way.

#include "cases/outcome.h"
#include "files.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    M1Cli cli;
    bool updates;
    unsigned passed, failed;
    // The case being run
    const char *path, *name;
    M1Bytes source;
    Period period;
    bool has_failed;
} Runner;

static bool begins(const char *text, const char *mark) {
    return strncmp(text, mark, strlen(mark)) == 0;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

// The next line that begins a case or an outcome, or the end of the text.
static const char *next_mark(const char *line) {
    while (*line && !begins(line, "== ") && !begins(line, "-- ")) {
        line = next_line(line);
    }
    return line;
}

static void fail(Runner *runner, const char *why) {
    printf("%s: %.*s: %s\n", runner->path, (int)strcspn(runner->name, ":\n"), runner->name, why);
    runner->has_failed = true;
}

// The promise of the dialect: MACRO's very tape or a refusal, and MACRO's code if it has one.
static void check_period(Runner *runner, const char *record) {
    const Period *period = &runner->period;
    if (!period->is_known) {
        fail(runner, "no '-- 1963:' stands before '-- MACRO:'");
    } else if (begins(record, "tape ")) {
        if (!period->is_refused && period->cksum != strtoul(record + strlen("tape "), NULL, 10)) {
            fail(runner, "the 1963 dialect punches another tape than MACRO");
        }
    } else if (!period->is_refused) {
        fail(runner, "the 1963 dialect accepts what MACRO does not");
    } else if (!begins(record, "error") &&
               !strstr(period->codes,
                       m1_arena_string(&runner->cli.arena, record, strcspn(record, "\n")))) {
        fail(runner, "the 1963 dialect does not show MACRO's code");
    }
}

// Runs the outcome that stands from `at` to `end`, and appends it as it should be.
static void run_outcome(Runner *runner, M1Buffer *out, const char *at, const char *end) {
    if (begins(at, "-- MACRO: ")) {
        check_period(runner, at + strlen("-- MACRO: "));
        m1_buffer_append(out, at, (size_t)(end - at));
        return;
    }
    M1Arena *arena = &runner->cli.arena;
    const char *how =
        m1_arena_string(arena, at + strlen("-- "), strcspn(at + strlen("-- "), ":\n"));
    const char *expected = m1_arena_string(arena, at, (size_t)(end - at));
    M1Buffer found = {.arena = arena};
    m1_buffer_printf(&found, "-- %s:", how);
    if (!write_outcome(&found, runner->source, how, &runner->period)) {
        fail(runner, "an outcome has an unknown option");
    }
    if (!runner->updates && strcmp(expected, m1_buffer_string(&found)) != 0) {
        fail(runner, "expected, and then found:");
        printf("%s%s", expected, m1_buffer_string(&found));
    }
    m1_buffer_append(out, found.items, found.count);
}

static const char *run_case(Runner *runner, M1Buffer *out, const char *head) {
    const char *source = next_line(head);
    while (begins(source, "# ")) {
        source = next_line(source);
    }
    const char *at = next_mark(source);
    runner->name = head + strlen("== ");
    runner->source = (M1Bytes){(const uint8_t *)source, (size_t)(at - source)};
    runner->period = (Period){0};
    runner->has_failed = false;
    m1_buffer_append(out, head, (size_t)(at - head));
    if (!begins(at, "-- ")) {
        fail(runner, "the case expects nothing");
    }
    while (begins(at, "-- ")) {
        const char *next = next_mark(next_line(at));
        const char *end = next;
        while (end[-1] == '\n' && end[-2] == '\n') {
            end--;
        }
        run_outcome(runner, out, at, end);
        m1_buffer_append(out, end, (size_t)(next - end));
        at = next;
    }
    ++*(runner->has_failed ? &runner->failed : &runner->passed);
    return at;
}

static void run_file(Runner *runner, const char *path) {
    M1Cli *cli = &runner->cli;
    M1Bytes bytes = m1_file_read(cli, path);
    const char *text = m1_arena_string(&cli->arena, (const char *)bytes.data, bytes.size);
    M1Buffer out = {.arena = &cli->arena};
    runner->path = path;
    for (const char *at = text; *at;) {
        if (begins(at, "== ")) {
            at = run_case(runner, &out, at);
        } else {
            m1_buffer_append(&out, at, (size_t)(next_line(at) - at));
            at = next_line(at);
        }
    }
    if (runner->updates && strcmp(text, m1_buffer_string(&out)) != 0) {
        // Here the input is meant to be replaced, which m1_file_write would refuse.
        FILE *file = fopen(path, "wb");
        if (!file || fwrite(out.items, 1, out.count, file) != out.count || fclose(file) != 0) {
            m1_cli_fail(cli, "cannot write '%s'", path);
        }
    }
}

static void take_option(M1Cli *cli, void *runner, int key, const char *value) {
    (void)cli, (void)key, (void)value;
    ((Runner *)runner)->updates = true;
}

int main(int argc, char **argv) {
    static const M1Option update = {M1_OPTION_LONG, "update", NULL, "rewrite the outcomes"};
    Runner runner = {0};
    const M1OptionGroup group = {"Options", &update, 1, take_option, &runner};
    const M1Command command = {"cases", "[--update] FILE...", "Runs the assembler's cases.", &group,
                               1};
    m1_cli_begin(&runner.cli, &command, argc, argv);
    for (size_t i = 0; i < runner.cli.operands.count; i++) {
        run_file(&runner, runner.cli.operands.items[i]);
    }
    printf("%u passed, %u failed\n", runner.passed, runner.failed);
    return m1_cli_end(&runner.cli, runner.failed ? M1_EXIT_FAULT : M1_EXIT_SUCCESS);
}
