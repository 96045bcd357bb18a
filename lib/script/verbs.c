// Finding a verb by its name, and `help`, which describes the verbs and the machine's instructions
// from their tables.

#include "script/command.h"

#include "base/text.h"

#include <strings.h>

enum { HELP_COLUMN = 42 };
enum { ABOUT_VERBS, ABOUT_INSTRUCTIONS }; // the forms of `help`

static void read_help(M1Script *script, M1Line *line, M1ScriptCommand *command);
static void obey_help(M1Script *script, M1ScriptCommand *command);

static const M1Verb help_verb = {"help", read_help, obey_help,
                                 "[COMMAND]\nINSTRUCTION | instructions",
                                 "show this\nsay what an instruction does, or each"};

// Returns the verbs in the order of `help`, and then NULL.
static const M1Verb *verb_at(size_t index) {
    const M1Verbs tables[] = {
        m1_run_verbs,    m1_call_verbs,  m1_trap_verbs, m1_past_verbs, m1_look_verbs,
        m1_expect_verbs, m1_panel_verbs, m1_file_verbs, m1_flow_verbs, {&help_verb, 1},
    };
    for (size_t i = 0; i < M1_COUNT(tables); index -= tables[i++].count) {
        if (index < tables[i].count) {
            return &tables[i].verbs[index];
        }
    }
    return NULL;
}

const char *m1_script_command_name(size_t index) {
    return verb_at(index) ? verb_at(index)->name : NULL;
}

// The short names that other debuggers have taught the fingers.
static const struct {
    const char *name, *verb;
} short_names[] = {
    {"b", "break"}, {"bt", "backtrace"}, {"c", "continue"}, {"l", "list"}, {"n", "next"},
    {"p", "print"}, {"q", "quit"},       {"r", "run"},      {"s", "step"},
};

static bool is_named(M1LineToken word, const char *name) {
    return strncasecmp(name, word.text, word.length) == 0 && !name[word.length];
}

const M1Verb *m1_script_read_verb(M1Script *script, M1Line *line) {
    enum { MOST_EDITS = 2, MOST_QUOTED = 40 };
    M1LineToken word = m1_line_take_raw(line);
    const char *long_name = "";
    for (size_t i = 0; script->is_interactive && i < M1_COUNT(short_names); i++) {
        long_name = is_named(word, short_names[i].name) ? short_names[i].verb : long_name;
    }
    const M1Verb *verb = NULL;
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        if (*long_name ? strcmp(verb->name, long_name) == 0 : is_named(word, verb->name)) {
            return verb;
        }
    }
    const char *name = m1_arena_string(script->text.arena, word.text,
                                       word.length < MOST_QUOTED ? word.length : MOST_QUOTED);
    M1NearestName nearest = {name, word.length > 3 ? MOST_EDITS + 1 : MOST_EDITS, NULL};
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        m1_text_offer_name(&nearest, verb->name);
    }
    m1_line_fail(line, m1_line_span(line, word),
                 nearest.best ? "there is no command '%s'; did you mean '%s'?"
                              : "there is no command '%s'; '%s' lists them",
                 name, nearest.best ? nearest.best : "help");
    return NULL;
}

static void read_help(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    if (line->next.kind == M1_TOKEN_END) {
        return;
    }
    command->instruction = m1_instruction_named(line->next.text, line->next.length);
    if (command->instruction || is_named(line->next, "instructions")) {
        command->form = ABOUT_INSTRUCTIONS;
        m1_line_take(line);
    } else {
        command->topic = m1_script_read_verb(script, line);
    }
}

static void describe_verb(M1Buffer *out, const M1Verb *verb) {
    const char *help = verb->help;
    for (const char *form = verb->usage; *help;) {
        int form_length = (int)strcspn(form, "\n");
        int help_length = (int)strcspn(help, "\n");
        m1_buffer_printf(out, "%s %-*.*s %.*s\n", verb->name,
                         HELP_COLUMN - 2 - (int)strlen(verb->name), form_length, form, help_length,
                         help);
        form += form_length + (form[form_length] != '\0');
        help += help_length + (help[help_length] != '\0');
    }
}

// Describes one instruction, or all of them if `only` is NULL.
static void describe_instructions(M1Buffer *out, const M1Instruction *only) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        if (!only || only == &m1_instructions[i]) {
            m1_instruction_describe(out, &m1_instructions[i]);
            m1_buffer_char(out, '\n');
        }
    }
}

static void obey_help(M1Script *script, M1ScriptCommand *command) {
    if (command->form == ABOUT_INSTRUCTIONS) {
        describe_instructions(&script->text, command->instruction);
        m1_script_print(script);
        return;
    }
    const M1Verb *verb = NULL;
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        if (!command->topic || command->topic == verb) {
            describe_verb(&script->text, verb);
        }
    }
    if (!command->topic) {
        m1_buffer_text(
            &script->text,
            "\nA VALUE is a Macro expression, in which [ADDR] is the word at an address, $ac, $io\n"
            "and $pc are registers, and points(x 0 to 99, y -9 to 9) counts those of the last\n"
            "run. A TEST is as for 'expect'. A TIME is such as 2.5s. In the debugger, b, bt, c,\n"
            "l, n, p, q, r and s are short names. The manual: man macro1-script\n");
    }
    m1_script_print(script);
}
