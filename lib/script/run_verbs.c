// The verbs that let machine time pass. A run that ends otherwise than its line says is a failure,
// so that no later expectation is met by a machine that stopped early.

#include "script/command.h"

#include "script/describe.h"
#include "script/duration.h"
#include "script/explain.h"

#include <inttypes.h>

static void read_until(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (m1_line_takes(line, "halt")) {
        command->form = M1_END_HALT;
        return;
    }
    if (m1_line_takes(line, "typed")) {
        command->form = M1_END_TYPED;
        command->bytes = m1_script_read_typed(script, line);
        script->session->keeps_typed = true;
        return;
    }
    command->value = m1_script_read_address(script, line);
    command->form = m1_line_takes(line, "changes") ? M1_END_CHANGE : M1_END_ARRIVAL;
    if (command->form == M1_END_CHANGE && command->value->type == M1_NODE_CONTENT) {
        command->value = command->value->left;
    }
    M1Span sign = m1_line_span(line, line->next);
    if (m1_line_choose(line, "=|==|!=|<|<=|>|>=|in", false) >= 0) {
        m1_line_fail(line, sign, "to wait for a value, write 'run until [x] changes when [x] > 5'");
    }
    if (m1_line_takes(line, "hits")) {
        command->other = m1_script_read_amount(script, line, M1_KIND_COUNT);
    }
    if (m1_line_takes(line, "when")) {
        command->condition = m1_value_parse_condition(&script->scope, line);
    }
}

static void read_run(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    bool is_bare = line->next.kind == M1_TOKEN_END || m1_line_sees(line, "within");
    int word = m1_line_choose(line, "for|until", !is_bare);
    command->form = word == 0 ? M1_END_TIME : M1_END_BREAKPOINT;
    if (word == 1) {
        read_until(script, line, command);
    }
    if (word == 0 || m1_line_takes(line, "within")) {
        command->limit = m1_script_read_amount(script, line, M1_KIND_TIME);
    }
}

static void read_step(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->form = M1_END_STEPS;
    if (line->next.kind && !m1_line_sees(line, "within")) {
        command->other = m1_script_read_amount(script, line, M1_KIND_COUNT);
    }
    if (m1_line_takes(line, "within")) {
        command->limit = m1_script_read_amount(script, line, M1_KIND_TIME);
    }
}

// Runs to each arrival or change in turn, where the machine cannot count them for itself.
static M1End run_counting(M1Script *script, const M1ScriptCommand *command, M1Goal goal,
                          uint64_t wanted, uint64_t *found) {
    const M1Condition *condition = &command->condition;
    goal.hits = goal.watches ? 0 : condition->subject ? 1 : wanted;
    for (;;) {
        M1End end = m1_session_run(script->session, &goal);
        if (goal.hits > 1) {
            *found = script->session->arrivals;
        } else if (end == (M1End)command->form) {
            *found += !condition->subject || m1_value_holds(&script->scope, condition);
        }
        if (end != (M1End)command->form || *found == wanted || script->scope.has_failed) {
            return end;
        }
    }
}

static bool is_as_asked(const M1Script *script, const M1ScriptCommand *command, M1End end) {
    M1End asked = (M1End)command->form;
    bool is_halt_expected = script->next < script->commands.count &&
                            m1_script_expects_halt(&script->commands.items[script->next]);
    if (end == M1_END_HALT && asked != end) {
        return asked == M1_END_BREAKPOINT ||
               (is_halt_expected && (asked == M1_END_TIME || asked == M1_END_STEPS)) ||
               (asked == M1_END_TYPED &&
                m1_session_has_typed(script->session, command->bytes, true));
    }
    return end == asked;
}

static void say_wish(M1Script *script, const M1ScriptCommand *command, const M1Goal *goal,
                     uint64_t wanted, uint64_t found) {
    M1Buffer *text = &script->text;
    if (command->value) {
        m1_buffer_printf(text, "expected %" PRIu64 " %s%s %s ", wanted,
                         goal->watches ? "change" : "arrival", wanted == 1 ? "" : "s",
                         goal->watches ? "of" : "at");
        m1_describe_address(text, script->session->program, goal->address);
        m1_buffer_printf(text, "%s, found %" PRIu64 ": ",
                         command->condition.subject ? " with that condition" : "", found);
    } else if (command->form == M1_END_STEPS && script->session->machine.time >= goal->time) {
        m1_buffer_printf(text, "expected %" PRIu64 " instructions, found %" PRIu64 ": ", wanted,
                         script->session->machine.instructions + wanted - goal->instructions);
    } else if (command->form == M1_END_TYPED) {
        m1_script_say_untyped(script, command->bytes);
        m1_buffer_text(text, ": ");
    } else {
        bool is_to_stop = command->form == M1_END_HALT || command->form == M1_END_BREAKPOINT;
        m1_buffer_text(text, is_to_stop ? "expected a halt, found none: "
                                        : "expected the machine to go on, but it ");
    }
}

static void say_end(M1Script *script, M1End end) {
    m1_describe_end(&script->text, script->session, end);
    m1_buffer_text(&script->text, " after ");
    m1_duration_show(&script->text, script->scope.elapsed);
}

static void obey_run(M1Script *script, M1ScriptCommand *command);

// Whether any command up to the next run counts this one's points. That run may, in its own line.
static bool needs_points(const M1Script *script) {
    for (size_t i = script->next - 1; i < script->commands.count; i++) {
        const M1ScriptCommand *command = &script->commands.items[i];
        if (command->counts_points || (i >= script->next && command->verb->obey == obey_run)) {
            return command->counts_points;
        }
    }
    return false;
}

static void obey_run(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    uint64_t began = session->machine.time;
    uint64_t wanted = command->other ? m1_script_amount(script, command->other) : 1;
    uint64_t found = 0;
    bool steps = command->form == M1_END_STEPS;
    M1Goal goal = {
        .time =
            began + (command->limit ? m1_script_amount(script, command->limit) : M1_DEFAULT_WAIT),
        .instructions = steps ? session->machine.instructions + wanted : M1_NO_LIMIT,
        .watches = command->form == M1_END_CHANGE,
        .address = command->value ? m1_value_address(&script->scope, command->value) : 0,
        .typed = command->bytes,
    };
    if (script->scope.has_failed) {
        return;
    }
    m1_tally_clear(&session->points);
    session->keeps_points = script->is_interactive || needs_points(script);
    M1End end = command->value ? run_counting(script, command, goal, wanted, &found)
                               : m1_session_run(session, &goal);
    script->scope.elapsed = session->machine.time - began;
    script->is_halted = end == M1_END_HALT;
    if (end == M1_END_TYPED) {
        m1_session_has_typed(session, command->bytes, true);
    }
    if (end == M1_END_FAULT) {
        m1_explain_fault(session, command->span);
        script->scope.has_failed = true;
    } else if (script->is_interactive) {
        script->next = end == M1_END_INTERRUPT ? script->commands.count : script->next;
        if (end != M1_END_STEPS) {
            say_end(script, end);
            m1_buffer_char(&script->text, '\n');
        }
        m1_describe_state(&script->text, session);
        m1_script_print(script);
    } else if (!is_as_asked(script, command, end)) {
        say_wish(script, command, &goal, wanted, found);
        say_end(script, end);
        m1_script_fail(script, command, M1_E_EXPECTATION);
    }
}

static void read_break(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = m1_script_read_address(script, line);
}

static void obey_break(M1Script *script, M1ScriptCommand *command) {
    uint32_t address = m1_value_address(&script->scope, command->value);
    if (!script->scope.has_failed) {
        m1_session_set_breakpoint(script->session, address, true);
    }
}

static void read_unbreak(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = m1_line_takes(line, "all") ? NULL : m1_script_read_address(script, line);
}

static void obey_unbreak(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    uint32_t address = command->value ? m1_value_address(&script->scope, command->value) : 0;
    while (!command->value && session->breakpoints) {
        m1_session_set_breakpoint(session, address++, false);
    }
    if (command->value && !script->scope.has_failed &&
        !m1_session_set_breakpoint(session, address, false)) {
        m1_buffer_text(&script->text, "there is no breakpoint at ");
        m1_describe_address(&script->text, session->program, address);
        m1_script_fail(script, command, M1_E_SCRIPT);
    }
}

static void read_trace(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)script;
    command->is_on = m1_line_choose(line, "on|off", true) == 0;
}

static void obey_trace(M1Script *script, M1ScriptCommand *command) {
    script->session->is_tracing = command->is_on;
}

static const M1Verb verbs[] = {
    {"run", read_run, obey_run,
     "\nfor TIME\nuntil ADDR [hits N] [when TEST]\nuntil [ADDR] changes [hits N]\nuntil halt\n"
     "until typed \"TEXT\"\n... within TIME",
     "run to a halt or a breakpoint\nrun for a time\nrun to an address\nrun until a word changes\n"
     "run to a halt\nrun until the program types it\nallow this long, and not 10m"},
    {"continue", read_run, obey_run, "...", "the same as 'run'"},
    {"step", read_step, obey_run, "[N] [within TIME]", "execute N instructions, or one"},
    {"break", read_break, obey_break, "ADDR", "end any run that arrives there"},
    {"unbreak", read_unbreak, obey_unbreak, "ADDR|all", "take breakpoints away"},
    {"trace", read_trace, obey_trace, "on|off", "show each instruction"},
};

const M1Verbs m1_run_verbs = {verbs, M1_COUNT(verbs)};
