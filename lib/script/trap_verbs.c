// Breakpoints and watches. Both stand until they are taken away, and end any run that meets them: a
// breakpoint before the instruction at its address, and a watch after one that touches its word.

#include "script/command.h"

#include "session/describe.h"
#include "session/layout.h"

typedef struct {
    M1BreakTest test;
    M1ValueScope *scope;
    M1Condition condition;
    M1Span span;
} BreakCondition;

// A test that cannot be worked out is reported, and stops the run too.
static bool condition_holds(const M1BreakTest *test) {
    const BreakCondition *when = (const BreakCondition *)test;
    return m1_value_holds(when->scope, &when->condition) || when->scope->has_failed;
}

// Returns how many addresses a command names, by a value or by a line. The next gives each.
static size_t count_positions(const M1ScriptCommand *command) {
    return command->value ? 1 : command->addresses.count;
}

static uint32_t position_at(M1Script *script, const M1ScriptCommand *command, size_t index) {
    return command->value ? m1_layout_entry(script->session->program,
                                            m1_value_address(&script->scope, command->value))
                          : command->addresses.items[index];
}

static void say_breakpoint(M1Script *script, uint32_t address) {
    const M1Session *session = script->session;
    M1Buffer *text = &script->text;
    m1_buffer_text(text, "breakpoint at ");
    m1_describe_address(text, session->program, address);
    const M1BreakTest *test = M1_TABLE_GET(&session->break_tests, address);
    if (test && test->holds == condition_holds) {
        m1_buffer_text(text, " when ");
        m1_script_say_source(script, ((const BreakCondition *)test)->span);
    }
    M1Span span = m1_describe_span(session->program, address);
    m1_buffer_text(text, span.start ? ", " : "");
    m1_source_show_line(text, m1_source_place(session->program->sources, span));
    m1_buffer_char(text, '\n');
}

static void read_break(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (line->next.kind == M1_TOKEN_END) {
        return;
    }
    if (!m1_script_takes_code_line(script, line, command)) {
        command->value = m1_script_read_address(script, line);
    }
    if (m1_line_takes(line, "when")) {
        M1LineToken first = line->next;
        BreakCondition *when = M1_NEW(script->text.arena, BreakCondition, 1);
        when->test.holds = condition_holds;
        when->scope = &script->scope;
        when->condition = m1_value_parse_condition(&script->scope, line);
        when->span = m1_line_span_from(line, first);
        command->test = &when->test;
        script->keeps_points |= script->scope.counts_points;
    }
}

static void obey_break(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    for (size_t i = 0; i < count_positions(command); i++) {
        uint32_t address = position_at(script, command, i);
        if (!script->scope.has_failed) {
            m1_session_break_when(session, address, command->test);
        }
        // A line may have stood for a later one, or for several places.
        if (script->is_interactive && !command->value) {
            say_breakpoint(script, address);
        }
    }
    if (!count_positions(command)) {
        for (uint32_t address = 0; address < M1_ADDRESSES; address++) {
            if (m1_session_has_trap(session, address, M1_TRAP_ARRIVAL)) {
                say_breakpoint(script, address);
            }
        }
        m1_buffer_text(&script->text, session->breakpoints ? "" : "there are no breakpoints\n");
    }
    m1_script_print(script);
}

static void read_unbreak(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (!m1_script_takes_code_line(script, line, command) && !m1_line_takes(line, "all")) {
        command->value = m1_script_read_address(script, line);
    }
}

static void obey_unbreak(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    size_t count = count_positions(command);
    for (uint32_t address = 0; !count && session->breakpoints; address++) {
        m1_session_set_trap(session, address, M1_TRAP_ARRIVAL, false);
    }
    bool has_found = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t address = position_at(script, command, i);
        has_found |= !script->scope.has_failed &&
                     m1_session_set_trap(session, address, M1_TRAP_ARRIVAL, false);
    }
    if (count && !has_found) {
        M1_SCRIPT_REFUSE(script, command, "there is no breakpoint at %s",
                         m1_describe_place(session, position_at(script, command, 0)));
    }
}

// `read` is the keyword only where an address follows, so `watch read` and `watch read+1` are about
// a symbol of that name.
static bool takes_read(M1Line *line) {
    M1Line ahead = m1_line_ahead(line);
    return m1_line_takes(&ahead, "read") && ahead.next.kind != M1_TOKEN_END &&
           m1_line_choose(&ahead, "+|-|*|/|&|to", false) < 0 && m1_line_takes(line, "read");
}

static void read_words(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->is_on = takes_read(line);
    command->value = m1_script_read_place(script, line);
    command->other = m1_line_takes(line, "to") ? m1_script_read_place(script, line) : NULL;
}

static void read_watch(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (line->next.kind != M1_TOKEN_END) {
        read_words(script, line, command);
    }
}

// Adds a line for each stretch of words that have this trap.
static void say_watches(M1Script *script, M1Trap trap) {
    const M1Session *session = script->session;
    for (uint32_t address = 0; address < M1_ADDRESSES; address++) {
        if (!m1_session_has_trap(session, address, trap)) {
            continue;
        }
        uint32_t first = address;
        while (address + 1 < M1_ADDRESSES && m1_session_has_trap(session, address + 1, trap)) {
            address++;
        }
        m1_buffer_text(&script->text, trap == M1_TRAP_READ ? "watch read " : "watch ");
        m1_describe_address(&script->text, session->program, first);
        if (address > first) {
            m1_buffer_text(&script->text, " to ");
            m1_describe_address(&script->text, session->program, address);
        }
        m1_buffer_char(&script->text, '\n');
    }
}

static void obey_watch(M1Script *script, M1ScriptCommand *command) {
    uint32_t first = 0;
    uint32_t last = 0;
    if (!command->value) {
        say_watches(script, M1_TRAP_CHANGE);
        say_watches(script, M1_TRAP_READ);
        m1_buffer_text(&script->text, script->session->watches ? "" : "there are no watches\n");
        m1_script_print(script);
    } else if (m1_script_range(script, command->value, command->other, &first, &last)) {
        for (uint32_t address = first; address <= last; address++) {
            m1_session_set_trap(script->session, address,
                                command->is_on ? M1_TRAP_READ : M1_TRAP_CHANGE, true);
        }
    }
}

static void read_unwatch(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (!m1_line_takes(line, "all")) {
        read_words(script, line, command);
    }
}

static void obey_unwatch(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    size_t before = session->watches;
    uint32_t first = 0;
    uint32_t last = M1_ADDRESSES - 1;
    if (command->value && !m1_script_range(script, command->value, command->other, &first, &last)) {
        return;
    }
    for (uint32_t address = first; address <= last && session->watches; address++) {
        m1_session_set_trap(session, address, M1_TRAP_READ, false);
        if (!command->is_on) {
            m1_session_set_trap(session, address, M1_TRAP_CHANGE, false);
        }
    }
    if (command->value && session->watches == before) {
        M1_SCRIPT_REFUSE(script, command, "there is no such watch on %s",
                         m1_describe_place(session, first));
    }
}

static const M1Verb verbs[] = {
    {"break", read_break, obey_break, "\nADDR|FILE:LINE [when TEST]",
     "list the breakpoints\nend any run that arrives there"},
    {"unbreak", read_unbreak, obey_unbreak, "ADDR|FILE:LINE|all", "take breakpoints away"},
    {"watch", read_watch, obey_watch, "\nADDR [to ADDR]\nread ADDR [to ADDR]",
     "list the watches\nend any run that changes the word\nend any run that reads it"},
    {"unwatch", read_unwatch, obey_unwatch, "ADDR [to ADDR]|all", "take watches away"},
};

const M1Verbs m1_trap_verbs = {verbs, M1_COUNT(verbs)};
