// The debugger's loop: read a line, obey it, and report. The commands themselves are those of
// lib/script, so nothing can be done here that a script cannot do.

#include "console.h"
#include "prompt.h"
#include "system.h"

#include <stdio.h>
#include <strings.h>

// Returns whether an empty line is to repeat this one. It repeats only the commands that step.
static bool is_repeatable(const char *line) {
    static const char *const verbs[] = {"step", "s", "next", "n", "back"};
    line += strspn(line, " \t");
    size_t length = strcspn(line, " \t\n");
    for (size_t i = 0; i < M1_COUNT(verbs); i++) {
        if (strncasecmp(verbs[i], line, length) == 0 && !verbs[i][length]) {
            return true;
        }
    }
    return false;
}

bool m1_sim_debug(M1Console *console, M1Script *script) {
    M1Cli *cli = console->cli;
    bool is_terminal = m1_prompt_begin(console->session->program);
    bool passed = true;
    M1Buffer line = {.arena = &cli->arena};
    const M1File *repeatable = NULL;
    if (is_terminal) {
        fprintf(stderr, "The program is loaded. 'help' lists the commands, %sand 'quit' ends.\n",
                m1_prompt_can_edit() ? "Tab completes, " : "");
    }
    for (M1ScriptResult result = M1_SCRIPT_DONE; result != M1_SCRIPT_QUIT;) {
        bool is_in_loop = m1_script_is_open(script);
        M1PromptResult got = m1_prompt_read(is_in_loop ? "  ...> " : "pdp-1> ", &line);
        if (got == M1_PROMPT_END) {
            break;
        }
        if (got == M1_PROMPT_CANCELLED) {
            m1_script_interrupt(script);
            continue;
        }
        const M1File *file = m1_source_add_text(&cli->sources, "command", m1_buffer_bytes(&line));
        file = repeatable && !file->text[strspn(file->text, " \t\n")] ? repeatable : file;
        repeatable = is_terminal && !is_in_loop && is_repeatable(file->text) ? file : NULL;
        if (m1_script_read(script, file) && !m1_script_is_open(script)) {
            if (is_terminal) { // Ctrl-C is to end the command, and not the program.
                m1_system_catch_interrupt(false);
                console->last_flush = m1_system_milliseconds();
            }
            result = m1_script_follow(script);
        }
        m1_console_flush(console);
        passed &= m1_cli_report(cli) || is_terminal;
    }
    if (m1_script_is_open(script)) {
        m1_cli_say(cli, "error: the input ended in a loop that has no 'end'");
    }
    return passed && !m1_script_is_open(script);
}
