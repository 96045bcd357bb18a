// Setting up a machine. The page runs this in WebAssembly, so it reaches files only by files.h.

#include "setup.h"

#include "session/explain.h"
#include "session/layout.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    START = M1_OPTION_LONG,
    TEST_WORD,
    SENSE,
    MULTIPLY,
    CHANNELS,
    SCREEN,
    LENIENT,
    CHECK,
    READER,
    TYPE,
    PEN
};

static const M1Option setup_options[] = {
    {START, "start", "ADDR", "load, then press Start there"},
    {TEST_WORD, "test-word", "WORD", "set the test word switches"},
    {SENSE, "sense", "N,...", "turn these sense switches on, of 1 to 6"},
    {MULTIPLY, "multiply", "MODE", "auto (the default), hardware or step"},
    {CHANNELS, "channels", "N", "of the sequence break: 1 (the default) or 16"},
    {SCREEN, "screen", "N", "have two screens, and show this one: 1 or 2"},
    {LENIENT, "lenient", NULL, "go on past endless waits and illegal words"},
    {CHECK, "check", NULL, "fail on unset words, overruns and executed data"},
    {READER, "reader", "FILE", "put this tape in the reader after loading"},
    {TYPE, "type", "TEXT", "type this; \\n is a return and \\t a tab"},
    {PEN, "pen", "X,Y", "hold the light pen there; each is -511 to 511"},
};

static uint8_t read_switches(M1Cli *cli, const char *list) {
    uint8_t switches = 0;
    for (const char *next = list;; next += 2) {
        if (*next < '1' || *next > '0' + M1_MACHINE_SWITCHES || (next[1] && next[1] != ',')) {
            m1_cli_misuse(cli, "--sense takes switches from 1 to 6, such as 2,4, not '%s'", list);
        }
        switches |= m1_machine_bits((unsigned)(*next - '0'));
        if (!next[1]) {
            return switches;
        }
    }
}

// Takes a decimal coordinate that ends with the character `last`, and returns what follows; or
// NULL.
static const char *read_coordinate(const char *text, char last, int16_t *coordinate) {
    char *end = NULL;
    long number = strtol(text, &end, 10);
    if (end == text || *end != last || number < -M1_SCREEN_EDGE || number > M1_SCREEN_EDGE) {
        return NULL;
    }
    *coordinate = (int16_t)number;
    return end + 1;
}

static M1Pen read_pen(M1Cli *cli, const char *text) {
    M1Pen pen = {.is_down = true};
    const char *rest = read_coordinate(text, ',', &pen.x);
    if (!rest || !read_coordinate(rest, 0, &pen.y)) {
        m1_cli_misuse(cli, "--pen takes x and y from -511 to 511, such as 100,-20, not '%s'", text);
    }
    return pen;
}

static void add_keys(M1Cli *cli, M1Buffer *keys, const char *text) {
    keys->arena = &cli->arena;
    m1_session_unescape(keys, text, strlen(text));
    M1Bytes odd = m1_session_untypable(m1_buffer_bytes(keys));
    if (odd.size) {
        m1_cli_misuse(cli, "--type: the typewriter has no key for '%.*s'", (int)odd.size,
                      (const char *)odd.data);
    }
}

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    M1Setup *setup = settings;
    switch (key) {
    case START:
        setup->start = value;
        break;
    case TEST_WORD:
        setup->test_word = value;
        break;
    case SENSE:
        setup->switches |= read_switches(cli, value);
        break;
    case MULTIPLY:
        setup->multiply = (M1Multiply)m1_cli_choice(cli, "--multiply", value, "auto|hardware|step");
        break;
    case CHANNELS:
        setup->has_sixteen_channels = m1_cli_choice(cli, "--channels", value, "1|16");
        break;
    case SCREEN:
        setup->screens =
            m1_cli_choice(cli, "--screen", value, "1|2") ? M1_SECOND_SCREEN : M1_FIRST_SCREEN;
        break;
    case LENIENT:
        setup->is_lenient = true;
        break;
    case CHECK:
        setup->checks = true;
        break;
    case PEN:
        setup->pen = read_pen(cli, value);
        break;
    case READER:
        setup->reader = value;
        break;
    default:
        add_keys(cli, &setup->keys, value);
    }
}

M1OptionGroup m1_setup_options(M1Setup *setup) {
    return (M1OptionGroup){"Setting up", setup_options, M1_COUNT(setup_options), take_option,
                           setup};
}

M1Program *m1_setup_load(M1Cli *cli, const M1Setup *setup, M1Request *request, M1Bytes *tape) {
    request->purpose = M1_LOAD_AS_FOUND;
    request->assembler.start_is_optional = setup->start != NULL;
    M1Program *program = m1_load(&cli->diags, request);
    return program && m1_boot_tape(&cli->diags, program, tape) ? program : NULL;
}

uint32_t m1_setup_address(M1Cli *cli, M1Program *program, const char *option,
                          const char *expression) {
    M1Word address = m1_load_value(cli, program, option, expression);
    if (address >= M1_ADDRESSES) {
        m1_cli_misuse(cli, "%s takes an address, but '%s' is %06" PRIo32, option, expression,
                      address);
    }
    return address;
}

static void fill_reader(M1Cli *cli, M1Machine *machine, const char *path) {
    M1Input input = m1_file_input(cli, path, M1_INPUT_BY_NAME);
    M1Bytes frames = {0};
    if (m1_reader_tape(&cli->diags, &input, &frames)) {
        m1_machine_mount(machine, frames);
    }
}

// A tape with no start word is no fault if the user says where to start.
static bool read_in(M1Session *session, M1Bytes tape, bool has_start) {
    m1_machine_mount(&session->machine, tape);
    if (m1_session_read_in(session)) {
        return true;
    }
    bool lacks_start = session->stop == M1_STOP_NO_START && session->machine.reader.position;
    if (lacks_start && has_start) {
        return true;
    }
    M1Diagnostics *diags = session->diags;
    m1_explain_fault(session, (M1Span){0});
    if (lacks_start) {
        m1_diag_note(diags, diags->kept.items[diags->kept.count - 1], (M1Span){0},
                     "if the tape is whole, give its address with --start");
    }
    return false;
}

void m1_setup_machine(M1Cli *cli, const M1Setup *setup, M1Session *session, M1Bytes tape) {
    M1Machine *machine = &session->machine;
    M1Program *program = session->program;
    uint32_t start = setup->start ? m1_setup_address(cli, program, "--start", setup->start) : 0;
    if (setup->test_word) {
        machine->test_word = m1_load_value(cli, program, "--test-word", setup->test_word);
    }
    machine->switches = setup->switches;
    session->multiply = setup->multiply;
    machine->breaks.has_sixteen_channels = setup->has_sixteen_channels;
    machine->screens = setup->screens;
    machine->pen = setup->pen;
    if (!read_in(session, tape, setup->start)) {
        return;
    }
    machine->multiply = setup->multiply ? setup->multiply : m1_layout_multiply(program);
    machine->is_lenient = setup->is_lenient;
    if (setup->checks) {
        m1_layout_check(machine, program);
    }
    if (setup->start) {
        m1_session_start(session, start);
    }
    if (setup->reader) {
        fill_reader(cli, machine, setup->reader);
    }
    m1_session_type(session, m1_buffer_bytes(&setup->keys));
}
