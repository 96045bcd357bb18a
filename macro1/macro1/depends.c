// Rules for make. A file's name is the user's text, and make reads many characters as syntax, so
// each of those is escaped.

#include "depends.h"

#include "base/path.h"

// Make takes % as a pattern only in a target, and | as a divider only among prerequisites. No
// backslash hides an equals sign, but a function's result comes too late to be taken for one. On
// Windows it knows the colon of a drive, and takes slashes between folders.
static void write_name(M1Cli *cli, M1Buffer *out, const char *name, bool is_target) {
    name = m1_path_plain(&cli->arena, name);
    const char *odd = strpbrk(name, "\t\n\r;\\");
    if (odd || (strchr(name, '(') && name[strlen(name) - 1] == ')')) {
        m1_cli_fail(cli, "-M: make has no way to name the file '%s', because of its '%c'", name,
                    odd ? *odd : ')');
    }
    m1_buffer_append(out, name, m1_path_drive_length(name));
    for (const char *at = name + m1_path_drive_length(name); *at; at++) {
        if (*at == '$' || *at == '=') {
            m1_buffer_text(out, *at == '$' ? "$$" : "$(strip =)");
            continue;
        }
        if (strchr(" #:*?[", *at) || *at == (is_target ? '%' : '|')) {
            m1_buffer_char(out, '\\');
        }
        m1_buffer_char(out, *at);
    }
}

M1Bytes m1_depends_write(M1Cli *cli, const char *target, size_t named) {
    M1Buffer rule = {.arena = &cli->arena};
    M1Buffer empty_rules = rule;
    M1Map listed = {0};
    write_name(cli, &rule, target, true);
    m1_buffer_char(&rule, ':');
    for (size_t i = 0; i < cli->inputs.count; i++) {
        const M1Input *input = &cli->inputs.items[i];
        if (input->is_piped || (*m1_map_at(&listed, &cli->arena, (uintptr_t)input->bytes.data))++) {
            continue;
        }
        m1_buffer_char(&rule, ' ');
        write_name(cli, &rule, input->name, false);
        if (i >= named) {
            m1_buffer_char(&empty_rules, '\n');
            write_name(cli, &empty_rules, input->name, true);
            m1_buffer_text(&empty_rules, ":\n");
        }
    }
    m1_buffer_char(&rule, '\n');
    m1_buffer_append(&rule, empty_rules.items, empty_rules.count);
    return m1_buffer_bytes(&rule);
}
