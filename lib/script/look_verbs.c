// The verbs that look at the machine and its program, and leave them as they are: values, words of
// core, source lines, and where the time goes.

#include "script/command.h"

#include "base/text.h"
#include "session/describe.h"
#include "session/timing.h"

#include <inttypes.h>

enum { WORDS_SHOWN = 8, LINES_AROUND = 5 };

static void read_let(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->variable =
        m1_value_parse_assignment(&script->scope, line, &command->value, &command->other);
}

static void obey_let(M1Script *script, M1ScriptCommand *command) {
    M1Quantity value = m1_value_of(&script->scope, command->value);
    command->variable->as_count =
        command->other == command->value ? value : m1_value_of(&script->scope, command->other);
    command->variable->value = value;
}

static void read_print(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    for (bool goes_on = line->next.kind; goes_on; goes_on = m1_line_takes(line, ",")) {
        M1ScriptItem item = {0};
        if (line->next.kind == M1_TOKEN_STRING) {
            item.text = m1_script_read_text(script, line);
        } else {
            item.value = m1_value_parse(&script->scope, line, M1_KIND_UNKNOWN);
        }
        if (item.value && item.value->kind == M1_KIND_WORD && m1_line_takes(line, "to")) {
            item.value = item.value->type == M1_NODE_CONTENT ? item.value->left : item.value;
            item.last = m1_script_read_place(script, line);
        }
        M1_PUSH(script->text.arena, &command->items) = item;
    }
}

// Each word as a number, and then all of them as text, at three characters to a word.
static void say_range(M1Script *script, uint32_t first, uint32_t last) {
    const M1Session *session = script->session;
    M1Buffer *characters = &script->session->line;
    bool is_upper = false;
    characters->count = 0;
    for (uint32_t address = first; address <= last; address++) {
        M1Word word = session->machine.core[address];
        m1_describe_label(&script->text, session->program, address);
        m1_value_show_word(&script->text, word);
        m1_buffer_char(&script->text, '\n');
        for (int shift = 12; shift >= 0; shift -= 6) {
            m1_session_print_code(characters, word >> shift & 077, &is_upper);
        }
    }
    m1_buffer_text(&script->text, "as text: ");
    m1_script_quote(&script->text, m1_buffer_bytes(characters));
    m1_buffer_char(&script->text, '\n');
}

// A value is named by its own expression, unless text comes just before it. A range has lines of
// its own.
static void obey_print(M1Script *script, M1ScriptCommand *command) {
    M1Buffer *text = &script->text;
    bool is_mid_line = false;
    for (size_t i = 0; i < command->items.count; i++) {
        const M1ScriptItem *item = &command->items.items[i];
        bool is_labelled = i && !item[-1].value;
        if (is_mid_line) {
            m1_buffer_text(text, item->last ? "\n" : is_labelled || !item->value ? " " : ", ");
        }
        is_mid_line = !item->last;
        uint32_t first = 0;
        uint32_t last = 0;
        if (!item->value) {
            m1_text_show(text, (const char *)item->text.data, item->text.size);
        } else if (!item->last) {
            if (!is_labelled) {
                m1_script_say_source(script, item->value->span);
                m1_buffer_text(text, " = ");
            }
            m1_value_show(text, &script->scope, item->value);
        } else if (m1_script_range(script, item->value, item->last, &first, &last)) {
            say_range(script, first, last);
        }
    }
    m1_buffer_text(text, is_mid_line ? "\n" : "");
    if (!command->items.count) {
        m1_describe_state(text, script->session);
    }
    m1_script_print(script);
}

static void read_disassemble(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = line->next.kind ? m1_script_read_address(script, line) : NULL;
    command->other = m1_line_takes(line, "to") ? m1_script_read_address(script, line) : NULL;
}

static void obey_disassemble(M1Script *script, M1ScriptCommand *command) {
    uint32_t first = script->session->machine.pc;
    uint32_t last = 0;
    if (command->value && !m1_script_range(script, command->value, command->other, &first, &last)) {
        return;
    }
    if (!command->other) {
        last = first + WORDS_SHOWN < M1_ADDRESSES ? first + WORDS_SHOWN - 1 : M1_ADDRESSES - 1;
    }
    m1_describe_words(&script->text, script->session, first, last);
    m1_script_print(script);
}

// A line that is given by its number is kept as the span of its start.
static void read_list(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    M1LineToken first = line->next;
    const M1File *file = NULL;
    uint32_t number = 0;
    if (!m1_script_takes_line(script, line, &file, &number)) {
        command->value = line->next.kind ? m1_script_read_address(script, line) : NULL;
    } else if (file) {
        const char *text = file->text;
        for (uint32_t i = 1; i < number && *text; i++) {
            text = strchr(text, '\n') + 1;
        }
        command->source_line = m1_source_span(file, (size_t)(text - file->text), 0);
        if (!*text) {
            m1_line_fail(line, m1_line_span_from(line, first), "'%s' has no line %" PRIu32,
                         file->name, number);
        }
    }
}

// Adds the lines around one, which is marked with an arrow.
static void say_lines_around(M1Buffer *out, M1Place place) {
    const char *text = place.text;
    uint32_t number = place.line;
    for (; number > 1 && place.line - number < LINES_AROUND; number--) {
        for (text--; text > place.file->text && text[-1] != '\n';) {
            text--;
        }
    }
    m1_source_show_place(out, place);
    m1_buffer_text(out, ":\n");
    for (; *text && number <= place.line + LINES_AROUND; number++) {
        size_t length = strcspn(text, "\n");
        m1_buffer_printf(out, "%s%5" PRIu32 "%s", number == place.line ? "=>" : "  ", number,
                         length ? " " : "");
        m1_text_show(out, text, length);
        m1_buffer_char(out, '\n');
        text += length + 1;
    }
}

static void obey_list(M1Script *script, M1ScriptCommand *command) {
    const M1Program *program = script->session->program;
    uint32_t address = command->value ? m1_value_address(&script->scope, command->value)
                                      : script->session->machine.pc;
    M1Span span =
        command->source_line.start ? command->source_line : m1_describe_home(program, address);
    M1Place place = m1_source_place(program->sources, span);
    if (place.line) {
        say_lines_around(&script->text, place);
        m1_script_print(script);
    } else {
        M1_SCRIPT_REFUSE(script, command,
                         "no source line is known for %s; 'disassemble' shows the words",
                         m1_describe_place(script->session, address));
    }
}

static void read_where(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = line->next.kind ? m1_script_read_place(script, line) : NULL;
}

static void obey_where(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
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
        m1_describe_jumps(text, session);
        m1_buffer_char(text, '\n');
    }
    m1_script_print(script);
}

static void read_trace(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)script;
    command->is_on = m1_line_choose(line, "on|off", true) == 0;
}

static void obey_trace(M1Script *script, M1ScriptCommand *command) {
    script->session->is_tracing = command->is_on;
}

enum { PROFILE_SHOW = -1, PROFILE_ON, PROFILE_OFF };

static void read_profile(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->form = m1_line_choose(line, "on|off", line->next.kind != M1_TOKEN_END);
    m1_session_follow_calls(script->session);
}

static void obey_profile(M1Script *script, M1ScriptCommand *command) {
    M1Session *session = script->session;
    if (command->form == PROFILE_OFF) {
        session->probe.profile = NULL;
    } else if (command->form == PROFILE_ON) {
        // One who begins with `profile on` does not want what --profile has counted so far.
        session->profile = script->has_switched_profile ? session->profile : NULL;
        m1_session_profile(session);
    } else if (session->profile) {
        m1_timing_profile(&script->text, session);
        m1_script_print(script);
    } else {
        M1_SCRIPT_REFUSE(script, command, "there is no profile yet; 'profile on' begins one");
    }
    script->has_switched_profile |= command->form != PROFILE_SHOW;
}

static const M1Verb verbs[] = {
    {"print", read_print, obey_print, "[VALUE|\"TEXT\", ...]\nADDR to ADDR",
     "show values, or the registers\nshow words as numbers and as text"},
    {"list", read_list, obey_list, "[ADDR|FILE:LINE]", "show the source around it"},
    {"disassemble", read_disassemble, obey_disassemble, "[ADDR [to ADDR]]", "show words of core"},
    {"where", read_where, obey_where, "\nADDR",
     "show the place and the last jumps\nshow what last wrote that word"},
    {"trace", read_trace, obey_trace, "on|off", "show each instruction"},
    {"profile", read_profile, obey_profile, "[on|off]", "count where time goes, or show it"},
    {"let", read_let, obey_let, "$NAME = VALUE", "remember a value"},
};

const M1Verbs m1_look_verbs = {verbs, M1_COUNT(verbs)};
