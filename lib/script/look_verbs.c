// The verbs that look at the machine and leave it as it is.

#include "script/command.h"

#include "base/text.h"
#include "script/describe.h"

typedef enum { EXPECT_CONDITION = -1, EXPECT_HALT, EXPECT_TYPED } Expectation;

enum { MOST_TYPED_SHOWN = 120, WORDS_SHOWN = 8 };

static void read_expect(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->is_on = !m1_line_takes(line, "not");
    command->form = m1_line_choose(line, "halt|typed", false);
    if (command->form == EXPECT_CONDITION) {
        command->condition = m1_value_parse_condition(&script->scope, line);
    } else if (command->form == EXPECT_TYPED) {
        command->bytes = m1_script_read_typed(script, line);
        script->session->keeps_typed = true;
    } else if (m1_line_takes(line, "at")) {
        command->value = m1_script_read_address(script, line);
    }
}

static void say_source(M1Script *script, M1Span span) {
    m1_text_show(&script->text, m1_source_text(script->session->program->sources, span),
                 span.length);
}

static void say_typed(M1Script *script, const char *verdict, M1Bytes wanted) {
    M1Bytes typed = m1_buffer_bytes(&script->session->typed);
    m1_buffer_text(&script->text, "expected ");
    m1_script_quote(&script->text, wanted);
    m1_buffer_printf(&script->text, " %s typed, found ", verdict);
    if (typed.size > MOST_TYPED_SHOWN) {
        m1_buffer_text(&script->text, "...");
        typed = (M1Bytes){typed.data + typed.size - MOST_TYPED_SHOWN, MOST_TYPED_SHOWN};
    }
    m1_script_quote(&script->text, typed);
}

void m1_script_say_untyped(M1Script *script, M1Bytes wanted) {
    say_typed(script, "to be", wanted);
}

static bool check_typed(M1Script *script, const M1ScriptCommand *command) {
    bool is_met =
        m1_session_has_typed(script->session, command->bytes, command->is_on) == command->is_on;
    if (!is_met) {
        say_typed(script, command->is_on ? "to be" : "not to be", command->bytes);
    }
    return is_met;
}

static bool check_halt(M1Script *script, const M1ScriptCommand *command) {
    const M1Session *session = script->session;
    uint32_t here = session->machine.last_address;
    uint32_t wanted = command->value ? m1_value_address(&script->scope, command->value) : here;
    m1_buffer_printf(&script->text, "expected %s halt%s", command->is_on ? "a" : "no",
                     command->value ? " at " : "");
    if (command->value) {
        m1_describe_address(&script->text, session->program, wanted);
    }
    m1_buffer_printf(&script->text, ", found the machine %s at ",
                     script->is_halted ? "halted" : "running");
    m1_describe_address(&script->text, session->program,
                        script->is_halted ? here : session->machine.pc);
    return (script->is_halted && here == wanted) == command->is_on;
}

static bool check_condition(M1Script *script, const M1ScriptCommand *command) {
    const M1Condition *condition = &command->condition;
    if (m1_value_holds(&script->scope, condition) == command->is_on) {
        return true;
    }
    m1_buffer_text(&script->text, "expected ");
    say_source(script, condition->subject->span);
    m1_buffer_text(&script->text, command->is_on ? " to be " : " not to be ");
    m1_value_show_demand(&script->text, &script->scope, condition);
    m1_buffer_text(&script->text, ", found ");
    m1_value_show(&script->text, &script->scope, condition->subject);
    return false;
}

static void obey_expect(M1Script *script, M1ScriptCommand *command) {
    bool is_met = command->form == EXPECT_HALT    ? check_halt(script, command)
                  : command->form == EXPECT_TYPED ? check_typed(script, command)
                                                  : check_condition(script, command);
    if (!is_met) {
        m1_script_fail(script, command, M1_E_EXPECTATION);
    }
    script->met += !script->scope.has_failed;
}

bool m1_script_expects_halt(const M1ScriptCommand *command) {
    return command->verb->obey == obey_expect && command->form == EXPECT_HALT && command->is_on;
}

static void read_let(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->variable =
        m1_value_parse_assignment(&script->scope, line, &command->value, &command->other);
}

static void obey_let(M1Script *script, M1ScriptCommand *command) {
    M1Value value = m1_value_of(&script->scope, command->value);
    command->variable->as_count =
        command->other == command->value ? value : m1_value_of(&script->scope, command->other);
    command->variable->value = value;
}

static void read_print(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    for (bool goes_on = line->next.kind; goes_on; goes_on = m1_line_takes(line, ",")) {
        M1PrintItem item = {0};
        if (line->next.kind == M1_TOKEN_STRING) {
            item.text = m1_script_read_text(script, line);
        } else {
            item.value = m1_value_parse(&script->scope, line, M1_KIND_UNKNOWN);
        }
        M1_PUSH(script->text.arena, &command->items) = item;
    }
}

// A value is named by its own expression, unless text comes just before it.
static void obey_print(M1Script *script, M1ScriptCommand *command) {
    M1Buffer *text = &script->text;
    for (size_t i = 0; i < command->items.count; i++) {
        const M1PrintItem *item = &command->items.items[i];
        bool is_labelled = i && !item[-1].value;
        m1_buffer_text(text, !i ? "" : is_labelled || !item->value ? " " : ", ");
        if (!item->value) {
            m1_text_show(text, (const char *)item->text.data, item->text.size);
            continue;
        }
        if (!is_labelled) {
            say_source(script, item->value->span);
            m1_buffer_text(text, " = ");
        }
        m1_value_show(text, &script->scope, item->value);
    }
    if (command->items.count) {
        m1_buffer_char(text, '\n');
    } else {
        m1_describe_state(text, script->session);
    }
    m1_script_print(script);
}

static void read_disassemble(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = line->next.kind ? m1_script_read_address(script, line) : NULL;
    command->other = m1_line_takes(line, "to") ? m1_script_read_address(script, line) : NULL;
}

static void obey_disassemble(M1Script *script, M1ScriptCommand *command) {
    M1Scope *scope = &script->scope;
    uint32_t first =
        command->value ? m1_value_address(scope, command->value) : script->session->machine.pc;
    uint64_t last = command->other
                        ? m1_value_between(scope, command->other, first, M1_MACHINE_WORDS - 1)
                        : first + WORDS_SHOWN - 1;
    for (uint32_t address = first; address <= last && address < M1_MACHINE_WORDS; address++) {
        m1_describe_word(&script->text, script->session, address);
    }
    m1_script_print(script);
}

static void read_where(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = line->next.kind ? m1_script_read_place(script, line) : NULL;
}

static void obey_where(M1Script *script, M1ScriptCommand *command) {
    const M1Session *session = script->session;
    M1Buffer *text = &script->text;
    if (command->value) {
        uint32_t address = m1_value_address(&script->scope, command->value);
        uint32_t writer = session->machine.writers[address];
        m1_describe_address(text, session->program, address);
        m1_buffer_text(text, writer ? " was last written by\n"
                                    : " has not been written by the program\n");
        if (writer) {
            m1_describe_word(text, session, writer - 1);
        }
    } else {
        m1_describe_state(text, session);
        m1_buffer_text(text, session->machine.jump_count ? "the last jumps were "
                                                         : "there has been no jump");
        m1_describe_jumps(text, session);
        m1_buffer_char(text, '\n');
    }
    m1_script_print(script);
}

static const M1Verb verbs[] = {
    {"expect", read_expect, obey_expect,
     "[not] VALUE = VALUE\n[not] VALUE in LOW to HIGH\n[not] halt [at ADDR]\n[not] typed \"TEXT\"",
     "fail unless so; also != < <= > >=\nor: in MIDDLE +- RADIUS\nthe last run ended in a halt\n"
     "typed since the last text expected"},
    {"let", read_let, obey_let, "$NAME = VALUE", "remember a value"},
    {"print", read_print, obey_print, "[VALUE|\"TEXT\", ...]", "show values, or the registers"},
    {"disassemble", read_disassemble, obey_disassemble, "[ADDR [to ADDR]]", "show words of core"},
    {"where", read_where, obey_where, "\nADDR",
     "show the place and the last jumps\nshow what last wrote that word"},
};

const M1Verbs m1_look_verbs = {verbs, M1_COUNT(verbs)};
