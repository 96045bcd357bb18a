// The verbs that ask how the machine got here, or take it back. `backtrace` shows the calls that
// led here, and `back` undoes instructions together with their time. `rewind` serves tests: it
// brings an earlier machine back while the clock goes on, so that two settings can be compared.

#include "script/command.h"

#include "session/describe.h"

#include <inttypes.h>

static void read_backtrace(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)line, (void)command;
    m1_session_follow_calls(script->session);
}

// Adds a line for a place in the routine that `call` began, or with NULL in the main program.
static void say_level(M1Script *script, uint32_t address, const M1RoutineCall *call) {
    enum { ROUTINE_COLUMN = 24, LINE_COLUMN = 40 };
    const M1Program *program = script->session->program;
    M1Buffer *text = &script->text;
    size_t start = text->count;
    m1_describe_address(text, program, address);
    m1_describe_tab(text, start, ROUTINE_COLUMN);
    m1_buffer_text(text, "in ");
    if (call && call->is_break) {
        m1_buffer_text(text, "a sequence break");
    } else {
        uint32_t entry =
            call ? m1_describe_routine(program, call->entry) : script->session->probe.calls->start;
        m1_symbols_show_address(text, &program->names, entry);
    }
    m1_describe_tab(text, start, LINE_COLUMN);
    M1Span span = m1_describe_span(program, address);
    if (span.start) {
        m1_source_show_line(text, m1_source_place(program->sources, span));
    } else {
        m1_describe_instruction(text, script->session, address);
    }
    m1_buffer_char(text, '\n');
}

static void obey_backtrace(M1Script *script, M1ScriptCommand *command) {
    (void)command;
    const M1Session *session = script->session;
    const M1Calls *calls = session->probe.calls;
    uint32_t detours = session->detours.count;
    // After a halt the PC is past the instruction, and may be in another routine's words.
    uint32_t address = script->is_halted ? session->machine.last_address : session->machine.pc;
    for (uint32_t depth = calls->depth; depth; depth--) {
        const M1RoutineCall *call = &calls->stack[depth - 1];
        say_level(script, address, call);
        address = call->site;
        if (detours && session->detours.stack[detours - 1].call == call->number) {
            m1_buffer_text(&script->text, "(called by 'call')\n");
            address = session->detours.stack[--detours].pc;
        }
        m1_buffer_text(&script->text, call->follows_gap ? "(more calls, too many to keep)\n" : "");
    }
    say_level(script, address, NULL);
    m1_script_print(script);
}

static void read_back(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->other = line->next.kind ? m1_script_read_amount(script, line, M1_KIND_COUNT) : NULL;
    m1_history_begin(script->session);
}

// The debugger goes as far as it can, as its runs do. To a script, less than it asked is a failure.
static void obey_back(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    uint64_t count = command->other ? m1_script_amount(script, command->other) : 1;
    uint64_t reach = m1_history_reach(session);
    if (count > reach) {
        m1_buffer_printf(&script->text, "%s %" PRIu64 " instruction%s%s",
                         reach == session->machine.instructions ? "the program began"
                                                                : "the history begins",
                         reach, reach == 1 ? " ago" : "s ago", script->is_interactive ? "\n" : "");
        if (!script->is_interactive) {
            m1_script_fail(script, command);
        }
    }
    if (reach && !script->scope.has_failed) {
        m1_history_go_back(session, count < reach ? count : reach);
        script->is_halted = false;
    }
    if (script->is_interactive) {
        m1_describe_state(&script->text, session);
        m1_script_print(script);
    }
}

void m1_script_take_snapshot(M1Script *script) {
    if (!script->snapshot) {
        script->snapshot = M1_NEW(script->text.arena, M1Snapshot, 1);
    }
    m1_snapshot_take(script->snapshot, script->session);
    script->was_halted = script->is_halted;
}

static void obey_snapshot(M1Script *script, M1ScriptCommand *command) {
    (void)command;
    m1_script_take_snapshot(script);
}

static void read_rewind(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)line, (void)command;
    script->rewinds = true;
}

static void obey_rewind(M1Script *script, M1ScriptCommand *command) {
    (void)command;
    m1_snapshot_rewind(script->snapshot, script->session);
    script->is_halted = script->was_halted;
}

static const M1Verb verbs[] = {
    {"backtrace", read_backtrace, obey_backtrace, "", "show the calls in progress"},
    {"back", read_back, obey_back, "[N]", "undo N instructions, or one"},
    {"snapshot", NULL, obey_snapshot, "", "remember the whole machine"},
    {"rewind", read_rewind, obey_rewind, "", "go back to that, or to the beginning"},
};

const M1Verbs m1_past_verbs = {verbs, M1_COUNT(verbs)};
