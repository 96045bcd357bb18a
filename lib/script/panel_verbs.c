// The verbs that do what an operator's hand does: switches, buttons, the pen, keys, Start and
// Deposit. None of them lets any time pass, so the program meets their effect in the next run.

#include "script/command.h"

static void read_sense(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)script;
    const char *switches = "1|2|3|4|5|6|all";
    for (int index = m1_line_choose(line, switches, true); index >= 0;
         index = m1_line_choose(line, switches, m1_line_takes(line, ","))) {
        command->bits |= m1_machine_bits((unsigned)index + 1);
    }
    command->is_on = m1_line_choose(line, "on|off", true) == 0;
}

static M1Word turn(M1Word bits, const M1ScriptCommand *command) {
    return command->is_on ? bits | command->bits : bits & ~command->bits;
}

static void obey_sense(M1Script *script, M1ScriptCommand *command) {
    M1Machine *machine = &script->session->machine;
    machine->switches = (uint8_t)turn(machine->switches, command);
}

static void read_test_word(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = m1_value_parse(&script->scope, line, M1_KIND_WORD);
}

static void obey_test_word(M1Script *script, M1ScriptCommand *command) {
    script->session->machine.test_word = m1_value_word(&script->scope, command->value);
}

// The Needle's box has the top four bits of the word, and the Wedge's the bottom four.
static void read_buttons(M1Line *line, M1ScriptCommand *command) {
    static const M1Word buttons[] = {010, 004, 002, 001, 014};
    const char *names = "left|right|thrust|fire|hyperspace";
    int box = m1_line_choose(line, "needle|wedge|1|2", true);
    for (int button = m1_line_choose(line, names, true); button >= 0;
         button = m1_line_choose(line, names, m1_line_takes(line, ",") || line->next.kind)) {
        command->bits |= buttons[button] << (box % 2 ? 0 : 14);
    }
}

static void read_press(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)script;
    command->is_on = true;
    read_buttons(line, command);
}

static void read_release(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    (void)script;
    if (m1_line_takes(line, "all")) {
        command->bits = M1_WORD_MASK;
    } else {
        read_buttons(line, command);
    }
}

static void obey_buttons(M1Script *script, M1ScriptCommand *command) {
    M1Machine *machine = &script->session->machine;
    machine->control_boxes = turn(machine->control_boxes, command);
}

static int16_t coordinate_of(M1Script *script, const M1Node *node) {
    int64_t number = m1_value_of(&script->scope, node).number;
    if (number < -M1_SCREEN_EDGE || number > M1_SCREEN_EDGE) {
        M1_SCRIPT_REFUSE(script, node, "this must be from %d to %d", -M1_SCREEN_EDGE,
                         M1_SCREEN_EDGE);
    }
    return (int16_t)number;
}

static M1Node *read_coordinate(M1Script *script, M1Line *line) {
    M1Node *node = m1_value_parse(&script->scope, line, M1_KIND_COUNT);
    if (!line->has_failed && !node->varies) {
        coordinate_of(script, node);
    }
    if (script->scope.has_failed) {
        m1_line_abandon(line);
    }
    return node;
}

static void read_pen(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->is_on = !m1_line_takes(line, "off");
    if (command->is_on) {
        command->value = read_coordinate(script, line);
        m1_line_need(line, ",");
        command->other = read_coordinate(script, line);
    }
}

static void obey_pen(M1Script *script, M1ScriptCommand *command) {
    M1Pen pen = script->session->machine.pen;
    pen.is_down = command->is_on;
    if (pen.is_down) {
        pen.x = coordinate_of(script, command->value);
        pen.y = coordinate_of(script, command->other);
    }
    if (!script->scope.has_failed) {
        script->session->machine.pen = pen;
    }
}

static void read_type(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->bytes = m1_script_read_typed(script, line);
}

static void obey_type(M1Script *script, M1ScriptCommand *command) {
    m1_session_type(script->session, command->bytes);
}

static void read_start(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    command->value = m1_script_read_address(script, line);
}

static void obey_start(M1Script *script, M1ScriptCommand *command) {
    uint32_t address = m1_value_address(&script->scope, command->value);
    if (!script->scope.has_failed) {
        m1_session_start(script->session, address);
        script->is_halted = false;
    }
}

static void read_deposit(M1Script *script, M1Line *line, M1ScriptCommand *command) {
    // In the order of the gauges.
    command->form = m1_line_choose(line, "$ac|$io|$pc|$overflow|$flags|$tw", false);
    command->other = command->form < 0 ? m1_script_read_place(script, line) : NULL;
    m1_line_need(line, "=");
    command->value = command->form == M1_GAUGE_PC
                         ? m1_script_read_address(script, line)
                         : m1_value_parse(&script->scope, line, M1_KIND_WORD);
}

static void obey_deposit(M1Script *script, M1ScriptCommand *command) {
    M1ValueScope *scope = &script->scope;
    M1Machine *machine = &script->session->machine;
    M1Word word = command->form == M1_GAUGE_PC ? m1_value_address(scope, command->value)
                                               : m1_value_word(scope, command->value);
    uint32_t address = command->other ? m1_value_address(scope, command->other) : 0;
    switch (scope->has_failed ? M1_GAUGES : command->form) {
    case M1_GAUGES:
        break;
    case M1_GAUGE_AC:
        machine->ac = word;
        break;
    case M1_GAUGE_IO:
        machine->io = word;
        break;
    case M1_GAUGE_OVERFLOW:
        machine->overflow = word;
        break;
    case M1_GAUGE_FLAGS:
        machine->flags = (uint8_t)(word & m1_machine_bits(7));
        break;
    case M1_GAUGE_TW:
        machine->test_word = word;
        break;
    case M1_GAUGE_PC:
        machine->pc = word;
        machine->has_extended |= word >= M1_FIELD_WORDS;
        machine->has_arrived = machine->is_waiting = false;
        break;
    default:
        m1_session_deposit(script->session, address, word);
    }
}

static const M1Verb verbs[] = {
    {"sense", read_sense, obey_sense, "N...|all on|off", "set sense switches"},
    {"test-word", read_test_word, obey_test_word, "VALUE", "set the test word switches"},
    {"press", read_press, obey_buttons, "needle|wedge BUTTON...",
     "left, right, thrust, fire, hyperspace"},
    {"release", read_release, obey_buttons, "needle|wedge BUTTON...\nall",
     "let go of buttons\nlet go of them all"},
    {"pen", read_pen, obey_pen, "X, Y\noff", "hold the light pen to the screen\nlift it"},
    {"type", read_type, obey_type, "\"TEXT\"", "type it, as the program asks for keys"},
    {"start", read_start, obey_start, "ADDR", "press Start, for the next run"},
    {"deposit", read_deposit, obey_deposit, "[ADDR]|$REGISTER = VALUE", "change a word"},
};

const M1Verbs m1_panel_verbs = {verbs, M1_COUNT(verbs)};
