// `run` and `step`, which let the machine go for a time, for a count of instructions, or until
// something happens.

#include "script/command.h"

#include "session/layout.h"

static void read_until(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (m1_script_takes_code_line(script, line, command)) {
        command->form = M1_END_ARRIVAL;
    } else if (m1_line_takes(line, "halt")) {
        command->form = M1_END_HALT;
        return;
    } else if (m1_line_takes(line, "typed")) {
        command->form = M1_END_TYPED;
        command->bytes = m1_script_read_typed(script, line);
        script->session->keeps_typed = true;
        return;
    } else {
        command->value = m1_script_read_address(script, line);
        command->form = m1_line_takes(line, "changes") ? M1_END_CHANGE : M1_END_ARRIVAL;
        if (command->form == M1_END_CHANGE && command->value->type == M1_NODE_CONTENT) {
            command->value = command->value->left;
        }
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
    command->runs_machine = true;
    if (word == 0) {
        command->limit = m1_script_read_amount(script, line, M1_KIND_TIME);
        return;
    }
    if (word == 1) {
        read_until(script, line, command);
    }
    m1_script_read_limit(script, line, command);
}

// A change, or an arrival with a test, takes a run each. A change that is not the last may still
// meet a watch on the same word.
static bool counts_each(M1Script *script, M1RunEnd *end) {
    M1ScriptRun *run = &script->run;
    const M1Condition *condition = &run->command->condition;
    if (*end != (M1RunEnd)run->command->form) {
        return false;
    }
    run->found += !condition->subject || m1_value_holds(&script->scope, condition);
    if (run->found < run->wanted && run->goal.watches &&
        m1_session_has_trap(script->session, run->goal.address, M1_TRAP_CHANGE)) {
        *end = M1_END_WATCH;
    }
    return run->found < run->wanted && *end != M1_END_WATCH;
}

static void obey_run(M1Script *script, M1ScriptCommand *command) {
    M1ScriptRun *run = m1_script_prepare_run(script, command);
    M1Goal *goal = &run->goal;
    goal->typed = command->bytes;
    goal->watches = command->form == M1_END_CHANGE;
    goal->others = command->addresses;
    if (command->form == M1_END_ARRIVAL || goal->watches) {
        goal->address = command->value ? m1_value_address(&script->scope, command->value)
                                       : command->addresses.items[0];
        if (!goal->watches) {
            goal->address = m1_layout_entry(script->session->program, goal->address);
        }
        goal->hits = goal->watches ? 0 : command->condition.subject ? 1 : run->wanted;
        run->goes_on = goal->watches || command->condition.subject ? counts_each : NULL;
    }
    m1_script_run(script);
}

void m1_script_read_steps(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->form = M1_END_STEPS;
    command->runs_machine = true;
    if (line->next.kind && !m1_line_sees(line, "within")) {
        command->other = m1_script_read_amount(script, line, M1_KIND_COUNT);
    }
    m1_script_read_limit(script, line, command);
}

static void obey_step(M1Script *script, M1ScriptCommand *command) {
    M1ScriptRun *run = m1_script_prepare_run(script, command);
    run->goal.instructions = script->session->machine.instructions + run->wanted;
    m1_script_run(script);
}

static const M1Verb verbs[] = {
    {"run", read_run, obey_run,
     "\nfor TIME\nuntil ADDR [hits N] [when TEST]\nuntil FILE:LINE ...\n"
     "until [ADDR] changes [hits N]\nuntil halt\nuntil typed \"TEXT\"\n... within TIME",
     "run to a halt, breakpoint or watch\nrun for a time\nrun to an address\nrun to a source line\n"
     "run until a word changes\nrun to a halt\nrun until the program types it\n"
     "allow this long, and not 10m"},
    {"continue", read_run, obey_run, "...", "the same as 'run'"},
    {"step", m1_script_read_steps, obey_step, "[N]", "execute N instructions, or one"},
};

const M1Verbs m1_run_verbs = {verbs, M1_COUNT(verbs)};
