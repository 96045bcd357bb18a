// Reading lines into commands, following them, and the verbs that steer the script itself.

#include "script/command.h"

#include "base/text.h"

#include <strings.h>

enum {
    HELP_COLUMN = 42,
    DEEPEST_REPEAT = 20,
    ROUNDS_BETWEEN_POLLS = 1024,
    MOST_IDLE_ROUNDS = 1000000
};

static void read_repeat(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = m1_script_read_amount(script, line, M1_KIND_COUNT);
    M1_PUSH(script->text.arena, &script->open_repeats) = script->commands.count;
    if (script->open_repeats.count == DEEPEST_REPEAT + 1) {
        m1_line_fail(line, command->span, "'repeat' may nest only %d deep", DEEPEST_REPEAT);
    }
}

static void obey_repeat(M1Script *script, M1ScriptCommand *command) {
    command->remaining = m1_script_amount(script, command->value);
}

static void read_end(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (script->open_repeats.count) {
        command->partner = script->open_repeats.items[--script->open_repeats.count];
        // The next round may count the points of this one's last run.
        for (size_t i = command->partner;
             i < script->commands.count && !script->scope.counts_points; i++) {
            script->scope.counts_points = script->commands.items[i].counts_points;
        }
    } else {
        m1_line_fail(line, command->span, "this 'end' has no 'repeat'");
    }
}

static void obey_end(M1Script *script, M1ScriptCommand *command) {
    const M1Host *host = &script->session->host;
    if (script->busy_time != script->session->machine.time) {
        script->busy_time = script->session->machine.time;
        script->busy_round = script->rounds;
    }
    if (script->rounds - script->busy_round == MOST_IDLE_ROUNDS) {
        m1_buffer_printf(&script->text, "%d rounds have passed without running the machine",
                         MOST_IDLE_ROUNDS);
        m1_script_fail(script, command, M1_E_SCRIPT);
    } else if (++script->rounds % ROUNDS_BETWEEN_POLLS == 0 && !host->may_go_on(host->context)) {
        m1_buffer_text(&script->text, "interrupted");
        m1_script_fail(script, command, M1_E_SCRIPT);
    } else if (--script->commands.items[command->partner].remaining) {
        script->next = command->partner + 1;
    }
}

static void obey_quit(M1Script *script, M1ScriptCommand *command) {
    (void)command;
    script->has_quit = true;
}

static void read_help(M1Script *script, M1Line *line, M1ScriptCommand *command);
static void obey_help(M1Script *script, M1ScriptCommand *command);

static const M1Verb own_verbs[] = {
    {"repeat", read_repeat, obey_repeat, "COUNT", "repeat the lines up to 'end'"},
    {"end", read_end, obey_end, "", "close a 'repeat'"},
    {"help", read_help, obey_help, "[COMMAND]", "show this"},
    {"quit", NULL, obey_quit, "", "end the script"},
};

// The verbs in the order of `help`, and then NULL.
static const M1Verb *verb_at(size_t index) {
    const M1Verbs tables[] = {
        m1_panel_verbs,
        m1_run_verbs,
        m1_look_verbs,
        m1_file_verbs,
        {own_verbs, M1_COUNT(own_verbs)},
    };
    for (size_t i = 0; i < M1_COUNT(tables); index -= tables[i++].count) {
        if (index < tables[i].count) {
            return &tables[i].verbs[index];
        }
    }
    return NULL;
}

static const M1Verb *read_verb(M1Script *script, M1Line *line) {
    enum { MOST_EDITS = 2, MOST_QUOTED = 40 };
    M1Token word = m1_line_take_raw(line);
    const M1Verb *verb = NULL;
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        if (strncasecmp(verb->name, word.text, word.length) == 0 && !verb->name[word.length]) {
            return verb;
        }
    }
    const char *name = m1_arena_string(script->text.arena, word.text,
                                       word.length < MOST_QUOTED ? word.length : MOST_QUOTED);
    const char *nearest = NULL;
    unsigned fewest = word.length > 3 ? MOST_EDITS + 1 : MOST_EDITS;
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        unsigned edits = m1_text_distance(name, verb->name, MOST_EDITS);
        nearest = edits < fewest ? verb->name : nearest;
        fewest = edits < fewest ? edits : fewest;
    }
    m1_line_fail(line, m1_line_span(line, word),
                 nearest ? "there is no command '%s'; did you mean '%s'?"
                         : "there is no command '%s'; '%s' lists them",
                 name, nearest ? nearest : "help");
    return NULL;
}

static void read_help(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->topic = line->next.kind == M1_TOKEN_END ? NULL : read_verb(script, line);
}

static void describe_verb(M1Buffer *out, const M1Verb *verb) {
    const char *help = verb->help;
    for (const char *form = verb->usage; *help;) {
        int form_length = (int)strcspn(form, "\n");
        int help_length = (int)strcspn(help, "\n");
        m1_buffer_printf(out, "%s %-*.*s %.*s\n", verb->name,
                         HELP_COLUMN - 2 - (int)strlen(verb->name), form_length, form, help_length,
                         help);
        form += form_length + (form[form_length] != '\0');
        help += help_length + (help[help_length] != '\0');
    }
}

static void obey_help(M1Script *script, M1ScriptCommand *command) {
    const M1Verb *verb = NULL;
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        if (!command->topic || command->topic == verb) {
            describe_verb(&script->text, verb);
        }
    }
    m1_buffer_text(
        &script->text,
        command->topic
            ? ""
            : "\nA VALUE is a Macro expression, in which [ADDR] is the word at an address, $ac, "
              "$io\n"
              "and $pc are registers, and points(x 0 to 99, y -9 to 9) counts those of the last\n"
              "run. A TIME is such as 2.5s. The manual: man macro1-script\n");
    m1_script_print(script);
}

M1Script *m1_script_new(M1Session *session, M1ScriptFiles files, bool is_interactive) {
    M1Script *script = M1_NEW(session->line.arena, M1Script, 1);
    *script = (M1Script){
        .session = session,
        .scope = {.session = session},
        .files = files,
        .is_interactive = is_interactive,
        .rewinds = is_interactive,
        .text = {.arena = session->line.arena},
    };
    // What will be asked for later is not known yet.
    session->keeps_typed = session->keeps_punched = is_interactive;
    return script;
}

static bool read_line(M1Script *script, M1Line *line) {
    M1Token first = line->next;
    if (first.kind == M1_TOKEN_END || m1_line_sees(line, "/")) {
        return !line->has_failed;
    }
    M1ScriptCommand command = {.verb = read_verb(script, line)};
    command.span = m1_line_span_from(line, first);
    script->scope.nodes = 0;
    script->scope.has_failed = script->scope.counts_points = false;
    if (command.verb && command.verb->read) {
        command.verb->read(script, line, &command);
    }
    if (line->next.kind != M1_TOKEN_END) {
        m1_line_lacks(line, m1_line_sees(line, "/") ? "'#' to begin a comment" : "nothing more");
    }
    command.span = m1_line_span_from(line, first);
    command.counts_points = script->scope.counts_points;
    M1_PUSH(script->text.arena, &script->commands) = command;
    return !line->has_failed;
}

bool m1_script_read(M1Script *script, const M1File *file) {
    M1Diagnostics *diags = script->session->diags;
    bool is_sound = true;
    const char *end = NULL;
    for (const char *text = file->text;
         (end = strchr(text, '\n')) && diags->errors <= M1_DIAG_MOST_KEPT; text = end + 1) {
        M1Line line = m1_line_begin(diags, file, text, end);
        is_sound &= read_line(script, &line);
    }
    if (m1_script_is_open(script) && !script->is_interactive) {
        m1_diag_report(diags, M1_E_SCRIPT,
                       script->commands.items[script->open_repeats.items[0]].span,
                       "this 'repeat' has no 'end'");
        is_sound = false;
    }
    if (!is_sound || end) {
        script->commands.count = script->open_repeats.count = 0;
    }
    return is_sound && !end;
}

bool m1_script_is_open(const M1Script *script) {
    return script->open_repeats.count;
}

M1ScriptResult m1_script_follow(M1Script *script) {
    if (script->rewinds && !script->snapshot) {
        m1_script_take_snapshot(script);
    }
    script->scope.has_failed = false;
    script->busy_round = script->rounds;
    for (script->next = 0;
         script->next < script->commands.count && !script->scope.has_failed && !script->has_quit;) {
        M1ScriptCommand *command = &script->commands.items[script->next++];
        script->text.count = 0;
        command->verb->obey(script, command);
    }
    script->commands.count = 0;
    return script->scope.has_failed ? M1_SCRIPT_FAILED
           : script->has_quit       ? M1_SCRIPT_QUIT
                                    : M1_SCRIPT_DONE;
}

uint64_t m1_script_met(const M1Script *script) {
    return script->met;
}
