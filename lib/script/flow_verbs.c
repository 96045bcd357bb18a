// The verbs that steer the script itself: its loops, `if`, `include` and `quit`.
//
// No loop goes on for ever. One that does not run the machine ends after a million rounds, and a
// `while` that does has the same limit on machine time as a run. Single steps would be slow to
// reach that, so its rounds have a limit too, unless `within` says how long it may take.

#include "base/text.h"
#include "script/command.h"

#include "base/path.h"
#include "session/duration.h"
#include "tape/content.h"

#include <inttypes.h>

enum {
    DEEPEST_LOOP = 20,
    ROUNDS_BETWEEN_POLLS = 1024,
    MOST_IDLE_ROUNDS = 1000000,
    MOST_WHILE_ROUNDS = 5000000,
    DEEPEST_INCLUDE = 20,
    MOST_INCLUDES = 1000,
    MOST_INCLUDED_MEGABYTES = 4,
};

static void open_loop(M1Script *script, M1Line *line, const M1ScriptCommand *command) {
    M1_PUSH(script->text.arena, &script->open_loops) = script->commands.count;
    if (script->open_loops.count == DEEPEST_LOOP + 1) {
        m1_line_fail(line, command->span, "loops may nest only %d deep", DEEPEST_LOOP);
    }
}

static void read_repeat(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = m1_script_read_amount(script, line, M1_KIND_COUNT);
    open_loop(script, line, command);
}

static void obey_repeat(M1Script *script, M1ScriptCommand *command) {
    command->rounds_left = m1_script_amount(script, command->value);
}

static void read_while(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    m1_script_read_claim(script, line, command);
    m1_script_read_limit(script, line, command);
    open_loop(script, line, command);
}

static void obey_while(M1Script *script, M1ScriptCommand *command) {
    command->first_time = script->time_run;
    command->first_round = script->rounds;
    if (!m1_script_claim_holds(script, command)) {
        script->next = command->partner + 1;
    }
}

// An `if` is kept as a loop that never has a second round.
static void read_if(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    m1_script_read_claim(script, line, command);
    open_loop(script, line, command);
}

static void read_end(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (script->open_loops.count == script->source->outer_loops) {
        m1_line_fail(line, command->span, "this 'end' has no 'repeat', 'while' or 'if'");
        return;
    }
    command->partner = script->open_loops.items[--script->open_loops.count];
    script->commands.items[command->partner].partner = script->commands.count;
    // The next round may count the points of this one's last run.
    for (size_t i = command->partner; i < script->commands.count && !script->scope.counts_points;
         i++) {
        script->scope.counts_points = script->commands.items[i].counts_points;
    }
}

static bool has_another_round(M1Script *script, M1ScriptCommand *loop) {
    if (loop->verb->obey == obey_repeat) {
        return --loop->rounds_left;
    }
    if (!m1_script_claim_holds(script, loop)) {
        return false;
    }
    uint64_t time = script->time_run - loop->first_time;
    uint64_t rounds = script->rounds - loop->first_round;
    if (time >= m1_script_limit(script, loop) || (!loop->limit && rounds >= MOST_WHILE_ROUNDS)) {
        script->text.count = 0;
        m1_buffer_text(&script->text, "expected the loop to end, but it was still going after ");
        m1_duration_show(&script->text, time);
        m1_buffer_printf(&script->text, " and %" PRIu64 " round%s; 'within TIME' sets the limit",
                         rounds, m1_text_plural(rounds));
        m1_script_fail(script, loop);
    }
    return true;
}

static void obey_end(M1Script *script, M1ScriptCommand *command) {
    const M1Host *host = &script->session->host;
    if (script->commands.items[command->partner].verb->read == read_if) {
        return;
    }
    if (script->busy_time != script->time_run) {
        script->busy_time = script->time_run;
        script->busy_round = script->rounds;
    }
    if (script->rounds - script->busy_round == MOST_IDLE_ROUNDS) {
        M1_SCRIPT_REFUSE(script, command, "%d rounds have passed without running the machine",
                         MOST_IDLE_ROUNDS);
    } else if (++script->rounds % ROUNDS_BETWEEN_POLLS == 0 && !host->may_go_on(host->context)) {
        M1_SCRIPT_REFUSE(script, command, "interrupted");
    } else if (has_another_round(script, &script->commands.items[command->partner])) {
        script->next = command->partner + 1;
    }
}

static bool is_past_limits(const M1Script *script) {
    return script->includes > MOST_INCLUDES ||
           script->included_bytes > (size_t)MOST_INCLUDED_MEGABYTES << 20;
}

// Reads an included file. Returns NULL, or why it may not be included.
static const char *read_included(M1Script *script, const char *path, M1Bytes *bytes) {
    const char *trouble = script->files.read(script->files.context, path, M1_MOUNT_TAPE, bytes);
    if (trouble) {
        return trouble;
    }
    script->includes++;
    script->included_bytes += bytes->size;
    if (is_past_limits(script)) {
        return "the limit is 1000 includes, with 4 MB in all";
    }
    unsigned depth = 0;
    for (const M1ScriptSource *source = script->source; source; source = source->includer) {
        if (strcmp(source->file->name, path) == 0) {
            return "it would include itself";
        }
        depth++;
    }
    if (depth > DEEPEST_INCLUDE) {
        return "includes may nest only 20 deep; does a script include itself?";
    }
    M1Content content = m1_content_of(*bytes);
    return content == M1_CONTENT_TEXT || content == M1_CONTENT_BLANK
               ? NULL
               : "it is not plain text in UTF-8";
}

static void read_include(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)command;
    M1Span span;
    const char *path = m1_path_beside(script->text.arena, script->source->file->name,
                                      m1_script_read_path(script, line, &span));
    if (line->has_failed || line->next.kind != M1_TOKEN_END) {
        return;
    }
    if (is_past_limits(script)) {
        m1_line_abandon(line); // the include that passed them has been reported
        return;
    }
    M1Bytes bytes = {0};
    const char *trouble = read_included(script, path, &bytes);
    M1Sources *sources = script->session->program->sources;
    if (trouble) {
        m1_line_fail(line, span, "cannot include '%s': %s", path, trouble);
        return;
    }
    // Each include reads its file anew, so a message can tell which one led to a line.
    M1Frame *inclusion = M1_NEW(script->text.arena, M1Frame, 1);
    *inclusion = (M1Frame){.caller = script->source->file->inclusion, .call = span};
    const M1File *file = m1_source_add_text(sources, path, bytes);
    m1_source_file(sources, m1_source_span(file, 0, 0))->inclusion = inclusion;
    if (!m1_script_read_file(script, file)) {
        m1_line_abandon(line);
    }
}

static void obey_quit(M1Script *script, M1ScriptCommand *command) {
    (void)command;
    script->has_quit = true;
}

static const M1Verb verbs[] = {
    {"repeat", read_repeat, obey_repeat, "COUNT", "repeat the lines up to 'end'"},
    {"while", read_while, obey_while, "TEST [within TIME]", "repeat them while it holds"},
    {"if", read_if, obey_while, "TEST", "obey them once if it holds"},
    {"end", read_end, obey_end, "", "close a 'repeat', a 'while' or an 'if'"},
    {"include", read_include, NULL, "FILE", "do what another script says"},
    {"quit", NULL, obey_quit, "", "end the script"},
};

const M1Verbs m1_flow_verbs = {verbs, M1_COUNT(verbs)};
