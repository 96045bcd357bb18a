// A script goes through two stages. Reading turns each line into a command, and finds all that can
// be found wrong without running; the lines of an included script take the place of their
// `include`. Following then obeys the commands in order, and a loop only changes which is next.

#include "script/command.h"

M1Script *m1_script_new(M1Session *session, M1ScriptFiles files, bool is_interactive) {
    M1Script *script = M1_NEW(session->line.arena, M1Script, 1);
    *script = (M1Script){
        .session = session,
        .scope = {.session = session},
        .files = files,
        .is_interactive = is_interactive,
        .text = {.arena = session->line.arena},
    };
    if (is_interactive) {
        // What will be asked for later is not known yet, so all is kept.
        script->rewinds = script->keeps_points = true;
        session->keeps_typed = session->keeps_punched = true;
        m1_session_follow_calls(session);
        m1_history_begin(session);
    }
    return script;
}

static bool read_line(M1Script *script, M1Line *line) {
    M1LineToken first = line->next;
    if (first.kind == M1_TOKEN_END || m1_line_sees(line, "/")) {
        return !line->has_failed;
    }
    M1ScriptCommand command = {.verb = m1_script_read_verb(script, line)};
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
    if (command.verb && command.verb->obey) {
        M1_PUSH(script->text.arena, &script->commands) = command;
    }
    return !line->has_failed;
}

bool m1_script_read_file(M1Script *script, const M1File *file) {
    M1Diagnostics *diags = script->session->diags;
    M1ScriptSource source = {file, script->source, script->source ? script->open_loops.count : 0};
    bool is_sound = true;
    const char *end = NULL;
    script->source = &source;
    for (const char *text = file->text;
         (end = strchr(text, '\n')) && diags->errors <= M1_DIAG_MOST_KEPT; text = end + 1) {
        M1Line line = m1_line_begin(diags, file, text, end);
        is_sound &= read_line(script, &line);
    }
    script->source = source.includer;
    // Only a loop that is being typed may be closed later.
    if (script->open_loops.count > source.outer_loops &&
        (source.includer || !script->is_interactive)) {
        const M1ScriptCommand *loop =
            &script->commands.items[script->open_loops.items[source.outer_loops]];
        m1_diag_report(diags, M1_E_SCRIPT, loop->span, "this '%s' has no 'end'", loop->verb->name);
        script->open_loops.count = source.outer_loops;
        is_sound = false;
    }
    return is_sound && !end;
}

void m1_script_interrupt(M1Script *script) {
    if (script->run.command) {
        m1_script_end_run(script, M1_END_INTERRUPT);
    }
    script->commands.count = script->open_loops.count = script->next = 0;
}

bool m1_script_read(M1Script *script, const M1File *file) {
    if (script->run.command) {
        m1_script_interrupt(script);
    }
    script->includes = script->included_bytes = 0;
    bool is_sound = m1_script_read_file(script, file);
    if (!is_sound) {
        m1_script_interrupt(script);
    }
    return is_sound;
}

bool m1_script_is_open(const M1Script *script) {
    return script->open_loops.count;
}

M1ScriptResult m1_script_follow(M1Script *script) {
    if (script->rewinds && !script->snapshot) {
        m1_script_take_snapshot(script);
    }
    script->scope.has_failed = false;
    script->busy_round = script->rounds;
    if (script->run.command) {
        m1_script_run(script);
    }
    while (script->next < script->commands.count && !script->run.command &&
           !script->scope.has_failed && !script->has_quit) {
        M1ScriptCommand *command = &script->commands.items[script->next++];
        script->text.count = 0;
        command->verb->obey(script, command);
    }
    if (script->run.command) {
        return M1_SCRIPT_PAUSED;
    }
    script->commands.count = script->next = 0;
    bool has_failed = script->scope.has_failed;
    script->scope.has_failed = false; // a breakpoint's test may be asked between commands
    return has_failed ? M1_SCRIPT_FAILED : script->has_quit ? M1_SCRIPT_QUIT : M1_SCRIPT_DONE;
}

uint64_t m1_script_met(const M1Script *script) {
    return script->met;
}
