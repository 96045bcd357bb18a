// `expect`, which makes a script a test. It takes a claim about the machine, and a claim that is
// false ends the script with what was expected and what was found. `while` takes the same claims.

#include "script/command.h"

#include "base/path.h"
#include "session/describe.h"

#include <inttypes.h>

typedef enum { EXPECT_CONDITION = -1, EXPECT_HALT, EXPECT_TYPED, EXPECT_PICTURE } Expectation;

enum { MOST_TYPED_SHOWN = 120 };

// A program may have a symbol named `picture`. But a test of that symbol has a relation, or
// something that varies, in what follows; and it has no quotes.
static bool takes_picture(M1Line *line) {
    M1Line ahead = m1_line_ahead(line);
    if (!m1_line_takes(&ahead, "picture")) {
        return false;
    }
    M1LineToken name = m1_line_take_raw(&ahead);
    bool is_test = name.kind != M1_TOKEN_STRING &&
                   (ahead.next.kind != M1_TOKEN_END || strcspn(name.text, "=<>[$") < name.length);
    return !is_test && m1_line_takes(line, "picture");
}

static void read_picture(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    M1Span span;
    M1PictureTest *picture = command->picture = M1_NEW(script->text.arena, M1PictureTest, 1);
    picture->path = m1_script_read_path(script, line, &span);
    if (line->has_failed) {
        return;
    }
    const M1ScriptFiles *files = &script->files;
    const char *trouble = files->open_picture
                              ? files->open_picture(files->context, picture,
                                                    m1_script_find_saved(script, picture->path))
                              : "there are no pictures here";
    if (trouble) {
        m1_line_fail(line, span, "cannot compare with '%s': %s", picture->path, trouble);
    }
}

void m1_script_read_claim(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->is_on = !m1_line_takes(line, "not");
    command->form =
        takes_picture(line) ? EXPECT_PICTURE : m1_line_choose(line, "halt|typed", false);
    if (command->form == EXPECT_PICTURE) {
        read_picture(script, line, command);
    } else if (command->form == EXPECT_CONDITION) {
        command->condition = m1_value_parse_condition(&script->scope, line);
    } else if (command->form == EXPECT_TYPED) {
        command->bytes = m1_script_read_typed(script, line);
        script->session->keeps_typed = true;
    } else if (m1_line_takes(line, "at")) {
        command->value = m1_script_read_address(script, line);
    }
}

void m1_script_say_typed(M1Script *script, M1Bytes wanted, bool is_expected) {
    M1Bytes typed = m1_buffer_bytes(&script->session->typed);
    m1_buffer_text(&script->text, "expected ");
    m1_script_quote(&script->text, wanted);
    m1_buffer_printf(&script->text, " %sto be typed, found ", is_expected ? "" : "not ");
    if (typed.size > MOST_TYPED_SHOWN) {
        m1_buffer_text(&script->text, "...");
        typed = (M1Bytes){typed.data + typed.size - MOST_TYPED_SHOWN, MOST_TYPED_SHOWN};
    }
    m1_script_quote(&script->text, typed);
}

static bool check_typed(M1Script *script, const M1ScriptCommand *command) {
    bool is_met =
        m1_session_has_typed(script->session, command->bytes, command->is_on) == command->is_on;
    if (!is_met) {
        m1_script_say_typed(script, command->bytes, command->is_on);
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
    m1_script_say_source(script, condition->subject->span);
    m1_buffer_text(&script->text, command->is_on ? " to be " : " not to be ");
    m1_value_show_demand(&script->text, &script->scope, condition);
    m1_buffer_text(&script->text, ", found ");
    m1_value_show(&script->text, &script->scope, condition->subject);
    return false;
}

static bool check_picture(M1Script *script, const M1ScriptCommand *command) {
    M1PictureTest *picture = command->picture;
    const char *trouble = script->files.compare_picture(script->files.context, picture);
    if (trouble) {
        M1_SCRIPT_REFUSE(script, command, "cannot compare with '%s': %s", picture->path, trouble);
    } else if (picture->differences) {
        m1_buffer_printf(&script->text,
                         "expected the screen to be '%s', but %" PRIu64 " point%s; it is in '%s'",
                         picture->path, picture->differences,
                         picture->differences == 1 ? " differs" : "s differ",
                         picture->found_path ? picture->found_path : "");
    } else {
        m1_buffer_printf(&script->text, "expected the screen not to be '%s', but no point differs",
                         picture->path);
    }
    return !trouble && (picture->differences == 0) == command->is_on;
}

bool m1_script_claim_holds(M1Script *script, const M1ScriptCommand *command) {
    switch (command->form) {
    case EXPECT_HALT:
        return check_halt(script, command);
    case EXPECT_TYPED:
        return check_typed(script, command);
    case EXPECT_PICTURE:
        return check_picture(script, command);
    default:
        return check_condition(script, command);
    }
}

static void read_expect(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    m1_script_read_claim(script, line, command);
    if (command->form == EXPECT_PICTURE && command->is_on) {
        command->picture->found_path =
            m1_path_with_extension(script->text.arena, command->picture->path, ".found.png");
    }
}

static void obey_expect(M1Script *script, M1ScriptCommand *command) {
    if (!m1_script_claim_holds(script, command)) {
        m1_script_fail(script, command);
    }
    script->met += !script->scope.has_failed;
}

bool m1_script_expects_halt(const M1ScriptCommand *command) {
    return command->verb->obey == obey_expect && command->form == EXPECT_HALT && command->is_on;
}

static const M1Verb verbs[] = {
    {"expect", read_expect, obey_expect,
     "[not] VALUE = VALUE\n[not] VALUE in LOW to HIGH\n[not] halt [at ADDR]\n[not] typed \"TEXT\"\n"
     "[not] picture FILE",
     "fail unless so; also != < <= > >=\nor: in MIDDLE +- RADIUS\nthe last run ended in a halt\n"
     "typed since the last text expected\nthe screen is that PNG"},
};

const M1Verbs m1_expect_verbs = {verbs, M1_COUNT(verbs)};
