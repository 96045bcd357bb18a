// What all commands that run the machine have in common. Each sets a goal, and may set further ones
// as the session reports back. At the end the debugger says where the machine stopped. A script
// says nothing, unless the run ended otherwise than its line asked. That is a failure, so that no
// later expectation is met by a machine that stopped early.

#include "base/text.h"
#include "script/command.h"

#include "session/describe.h"
#include "session/duration.h"
#include "session/explain.h"

#include <inttypes.h>

// Returns whether any command up to the next run counts this one's points. That run may, in its own
// line. One inside a `while` may never come, so the search goes on past it.
static bool needs_points(const M1Script *script) {
    size_t skippable_end = 0;
    for (size_t i = script->next - 1; i < script->commands.count; i++) {
        const M1ScriptCommand *command = &script->commands.items[i];
        if (command->counts_points) {
            return true;
        }
        if (i >= script->next && i > skippable_end && command->runs_machine) {
            return false;
        }
        skippable_end = command->partner > skippable_end ? command->partner : skippable_end;
    }
    return false;
}

M1ScriptRun *m1_script_prepare_run(M1Script *script, const M1ScriptCommand *command) {
    uint64_t now = script->session->machine.time;
    script->run = (M1ScriptRun){
        .command = command,
        .goal = {.time = now + m1_script_limit(script, command), .instructions = M1_NO_LIMIT},
        .began = now,
        .wanted = command->other ? m1_script_amount(script, command->other) : 1,
    };
    return &script->run;
}

void m1_script_run(M1Script *script) {
    M1Session *session = script->session;
    M1ScriptRun *run = &script->run;
    if (script->scope.has_failed) {
        run->command = NULL;
        return;
    }
    if (!run->has_begun) {
        m1_tally_clear(&session->points);
        session->keeps_points = script->keeps_points || needs_points(script);
        run->has_begun = true;
    }
    for (;;) {
        uint64_t instructions = session->machine.instructions;
        M1RunEnd end = m1_session_run(session, &run->goal);
        run->goal.has_moved |= session->machine.instructions > instructions;
        if (!run->goes_on) { // The machine counts steps and plain arrivals for itself.
            run->goal.hits -= session->arrivals;
            run->found += run->command->form == M1_END_STEPS
                              ? session->machine.instructions - instructions
                              : session->arrivals;
        }
        bool goes_on = run->goes_on && run->goes_on(script, &end);
        if (end == M1_END_PAUSE) {
            return;
        }
        if (!goes_on || script->scope.has_failed) {
            m1_script_end_run(script, end);
            return;
        }
    }
}

static bool is_as_asked(const M1Script *script, const M1ScriptCommand *command, M1RunEnd end) {
    M1RunEnd asked = (M1RunEnd)command->form;
    if (end == asked) {
        return true;
    }
    // A bare `run` asks for any stop that the user has arranged.
    if (asked == M1_END_BREAKPOINT) {
        return end == M1_END_HALT || end == M1_END_WATCH || end == M1_END_DETOUR;
    }
    if (end == M1_END_DETOUR) {
        return asked == M1_END_STEPS || asked == M1_END_RETURN;
    }
    if (asked == M1_END_TYPED) {
        return end == M1_END_HALT && m1_session_has_typed(script->session, command->bytes, true);
    }
    return end == M1_END_HALT && asked != M1_END_ARRIVAL && asked != M1_END_CHANGE &&
           script->next < script->commands.count &&
           m1_script_expects_halt(&script->commands.items[script->next]);
}

// Adds what the command asked for, as the first half of a sentence.
static void say_wish(M1Script *script, M1RunEnd end) {
    const M1ScriptRun *run = &script->run;
    const M1ScriptCommand *command = run->command;
    M1Buffer *text = &script->text;
    const char *plural = m1_text_plural(run->wanted);
    if (command->form == M1_END_ARRIVAL || command->form == M1_END_CHANGE) {
        m1_buffer_printf(text,
                         run->goal.watches
                             ? "expected %" PRIu64 " change%s of %s%s, found %" PRIu64 ": "
                             : "expected %" PRIu64 " arrival%s at %s%s, found %" PRIu64 ": ",
                         run->wanted, plural, m1_describe_place(script->session, run->goal.address),
                         command->condition.subject ? " with that condition" : "", run->found);
    } else if (command->form == M1_END_STEPS && end == M1_END_TIME) {
        m1_buffer_printf(text, "expected %" PRIu64 " %s%s, found %" PRIu64 ": ", run->wanted,
                         run->goes_on ? "statement" : "instruction", plural, run->found);
    } else if (command->form == M1_END_TYPED) {
        m1_script_say_typed(script, command->bytes, true);
        m1_buffer_text(text, ": ");
    } else if (command->form == M1_END_RETURN || command->form == M1_END_DETOUR) {
        m1_buffer_text(text, "expected the routine to return, but it has not: ");
    } else if (command->form == M1_END_HALT || command->form == M1_END_BREAKPOINT) {
        m1_buffer_text(text, "expected a halt, found none: ");
    } else {
        m1_buffer_text(text, end == M1_END_HALT || end == M1_END_BREAKPOINT
                                 ? "expected the machine to go on, but it "
                                 : "expected the machine to go on, but ");
    }
}

static void say_end(M1Script *script, M1RunEnd end) {
    int32_t skipped = script->session->detours.skipped;
    m1_describe_end(&script->text, script->session, end);
    m1_buffer_text(&script->text, " after ");
    m1_duration_show(&script->text, script->scope.elapsed);
    if (end == M1_END_DETOUR && skipped) {
        m1_buffer_printf(&script->text, "; $skipped = %" PRId32, skipped);
    }
}

void m1_script_end_run(M1Script *script, M1RunEnd end) {
    M1Session *session = script->session;
    const M1ScriptCommand *command = script->run.command;
    script->scope.elapsed = session->machine.time - script->run.began;
    script->time_run += script->scope.elapsed;
    script->is_halted = end == M1_END_HALT;
    if (end == M1_END_TYPED) {
        m1_session_has_typed(session, command->bytes, true);
    } else if (end == M1_END_DETOUR && script->skipped) {
        script->skipped->value = script->skipped->as_count =
            (M1Quantity){session->detours.skipped, false};
    }
    if (end == M1_END_FAULT) {
        m1_explain_fault(session, script->is_interactive ? (M1Span){0} : command->span);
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
        say_wish(script, end);
        say_end(script, end);
        m1_script_fail(script, command);
    }
    script->run.command = NULL;
}
