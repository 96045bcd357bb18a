// The verbs that run the machine by whole routines: `next`, `finish` and `call`. They wait for a
// call to end, and not for the PC to reach some address, so it does not matter where a routine
// returns to. sim/calls.h tells how a return is known.

#include "script/command.h"

#include "session/describe.h"

static void aim_at_steps(M1Script *script, uint64_t count) {
    script->run.goal.instructions = script->session->machine.instructions + count;
    script->run.goal.call = 0;
}

static void aim_at_return(M1Script *script, uint32_t call) {
    script->run.goal.instructions = M1_NO_LIMIT;
    script->run.goal.call = call;
}

// A statement is all the words that one call of a macro made, or that one `repeat` made of one
// expression. Any other word is a statement by itself.
static void begin_statement(M1Script *script) {
    const M1Session *session = script->session;
    M1ScriptRun *run = &script->run;
    uint32_t start = m1_describe_span(session->program, session->machine.pc).start;
    run->first = run->last = session->machine.pc;
    while (start && run->first &&
           m1_describe_span(session->program, run->first - 1).start == start) {
        run->first--;
    }
    while (start && m1_describe_span(session->program, run->last + 1).start == start) {
        run->last++;
    }
    run->latest_call = session->probe.calls->last_number;
    aim_at_steps(script, 1);
}

// A run that ends in a return stops at once. A run of no steps then lets the machine arrive at the
// next instruction, as it has after any step.
static bool passes_statements(M1Script *script, M1RunEnd *end) {
    M1ScriptRun *run = &script->run;
    if (*end == M1_END_RETURN) {
        aim_at_steps(script, 0);
        return true;
    }
    if (*end != M1_END_STEPS && *end != M1_END_BREAKPOINT) {
        return false;
    }
    uint32_t pc = script->session->machine.pc;
    const M1RoutineCall *call =
        m1_calls_first_after(script->session->probe.calls, run->latest_call);
    if (call) {
        aim_at_return(script, call->number);
    } else if (run->first < run->last && pc >= run->first && pc <= run->last) {
        aim_at_steps(script, 1);
    } else if (++run->found < run->wanted) {
        begin_statement(script);
    } else {
        *end = M1_END_STEPS;
        return false;
    }
    return *end != M1_END_BREAKPOINT;
}

static void read_next(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    m1_session_follow_calls(script->session);
    m1_script_read_steps(script, line, command);
}

static void obey_next(M1Script *script, M1ScriptCommand *command) {
    m1_script_prepare_run(script, command)->goes_on = passes_statements;
    begin_statement(script);
    m1_script_run(script);
}

static bool arrives_after_return(M1Script *script, M1RunEnd *end) {
    if (*end == M1_END_RETURN) {
        aim_at_steps(script, 0);
        return true;
    }
    if (!script->run.goal.call && (*end == M1_END_STEPS || *end == M1_END_BREAKPOINT)) {
        *end = M1_END_RETURN;
    }
    return false;
}

static void read_finish(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->form = M1_END_RETURN;
    command->runs_machine = true;
    m1_session_follow_calls(script->session);
    m1_script_read_limit(script, line, command);
}

static void obey_finish(M1Script *script, M1ScriptCommand *command) {
    const M1Calls *calls = script->session->probe.calls;
    if (!calls->depth) {
        M1_SCRIPT_REFUSE(script, command, "no call is in progress at %s",
                         m1_describe_place(script->session, script->session->machine.pc));
        return;
    }
    m1_script_prepare_run(script, command)->goes_on = arrives_after_return;
    aim_at_return(script, calls->stack[calls->depth - 1].number);
    m1_script_run(script);
}

static bool is_call(M1Word word) {
    const M1Instruction *instruction = m1_instruction_memory(word);
    return instruction && instruction->flags & M1_RETURNS;
}

#define NO_CALL "'call' takes a jsp, a jda or a cal, as in 'call jda sine'"

// An instruction has no room for a field. So the address after `jsp` or `jda` is read apart from
// the operation, and the call is made in the field of that address. The first item is that address,
// or else the whole instruction; the others are the arguments.
static void read_call(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    static const char skipped[] = "$skipped";
    command->form = M1_END_DETOUR;
    command->runs_machine = true;
    int operation = m1_line_choose(line, "jsp|jda", false);
    if (operation >= 0) {
        command->bits = operation ? M1_OP_JDA : M1_OP_JSP;
        command->bits |= !operation && m1_line_takes(line, "i") ? M1_INDIRECT : 0;
    }
    do {
        M1Node *value = command->bits && !command->items.count
                            ? m1_script_read_address(script, line)
                            : m1_value_parse(&script->scope, line, M1_KIND_WORD);
        if (!line->has_failed && !command->bits && !command->items.count && !value->varies &&
            !is_call(m1_value_word(&script->scope, value))) {
            m1_line_fail(line, value->span, NO_CALL);
        }
        if (command->items.count > M1_MOST_ARGUMENTS) {
            m1_line_fail(line, value->span, "a call may have %d arguments at most",
                         M1_MOST_ARGUMENTS);
        }
        M1_PUSH(script->text.arena, &command->items) = (M1ScriptItem){.value = value};
    } while (m1_line_takes(line, ","));
    m1_script_read_limit(script, line, command);
    m1_session_follow_calls(script->session);
    script->skipped = m1_value_variable(&script->scope, skipped, sizeof skipped - 1, M1_KIND_COUNT);
}

static void make_call(M1Script *script, const M1ScriptCommand *command) {
    const M1ScriptItem *items = command->items.items;
    M1Word words[1 + M1_MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < command->items.count; i++) {
        words[i] = m1_value_word(&script->scope, items[i].value);
    }
    uint32_t field = script->session->machine.pc;
    if (command->bits) {
        field = m1_value_address(&script->scope, items[0].value);
        words[0] = command->bits | (field & M1_ADDRESS_MASK);
    }
    if (script->scope.has_failed) {
        return;
    }
    const char *trouble = is_call(words[0]) ? m1_detour_begin(script->session, field, words,
                                                              (uint32_t)command->items.count)
                                            : NO_CALL;
    if (trouble) {
        M1_SCRIPT_REFUSE(script, command, "%s", trouble);
    }
}

// A run of no steps comes first, which lets any wait end. Its time is not the routine's.
static bool calls_when_ready(M1Script *script,
                             M1RunEnd *end) { // NOLINT(readability-non-const-parameter)
    M1ScriptRun *run = &script->run;
    if (*end != M1_END_STEPS) {
        return false;
    }
    uint64_t waited = script->session->machine.time - run->began;
    script->time_run += waited;
    run->began += waited;
    run->goal.time += waited;
    run->goal.instructions = M1_NO_LIMIT;
    script->session->machine.has_arrived = run->had_arrived;
    make_call(script, run->command);
    return true;
}

static void obey_call(M1Script *script, M1ScriptCommand *command) {
    M1Machine *machine = &script->session->machine;
    M1ScriptRun *run = m1_script_prepare_run(script, command);
    run->goes_on = calls_when_ready;
    // The program has not come to its next instruction until the call is over.
    run->had_arrived = machine->has_arrived;
    machine->has_arrived = true;
    aim_at_steps(script, 0);
    m1_script_run(script);
}

static const M1Verb verbs[] = {
    {"next", read_next, obey_next, "[N]", "step over a call or a macro's words"},
    {"finish", read_finish, obey_finish, "", "run until this routine returns"},
    {"call", read_call, obey_call, "jsp|jda ADDR [, ARGUMENT...]",
     "run a routine, and put the PC back"},
};

const M1Verbs m1_call_verbs = {verbs, M1_COUNT(verbs)};
