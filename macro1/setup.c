// Setting up a machine. The page runs this in WebAssembly, so it reaches files only by files.h.

#include "setup.h"

#include "load/input.h"
#include "script/explain.h"
#include "tape/source_tape.h"

#include <inttypes.h>

enum { START = M1_OPTION_LONG, TEST_WORD, SENSE, MULTIPLY, READER, TYPE };

static const M1Option setup_options[] = {
    {START, "start", "ADDR", "load, then press Start there"},
    {TEST_WORD, "test-word", "WORD", "set the test word switches"},
    {SENSE, "sense", "N,...", "turn these sense switches on, of 1 to 6"},
    {MULTIPLY, "multiply", "MODE", "auto (the default), hardware or step"},
    {READER, "reader", "FILE", "put this tape in the reader after loading"},
    {TYPE, "type", "TEXT", "type this; \\n is a return and \\t a tab"},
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

M1Program *m1_setup_load(M1Cli *cli, M1Request *request, M1Bytes *tape) {
    request->purpose = M1_LOAD_AS_FOUND;
    M1Program *program = m1_load(&cli->diags, request);
    return program && m1_boot_tape(&cli->diags, program, tape) ? program : NULL;
}

uint32_t m1_setup_address(M1Cli *cli, M1Program *program, const char *option,
                          const char *expression) {
    M1Word address = m1_load_value(cli, program, option, expression);
    if (address >= M1_MACHINE_WORDS) {
        m1_cli_misuse(cli, "%s takes an address, but '%s' is %06" PRIo32, option, expression,
                      address);
    }
    return address;
}

M1Bytes m1_setup_read_tape(M1Cli *cli, const char *path, M1MountKind kind) {
    M1Bytes bytes = m1_file_read(cli, path);
    bool is_named_text =
        m1_input_has_extension(path, ".mac") || m1_input_has_extension(path, ".txt");
    if (kind == M1_MOUNT_TAPE || (kind == M1_MOUNT_BY_NAME && !is_named_text)) {
        return bytes;
    }
    M1Buffer frames = {.arena = &cli->arena};
    m1_source_tape_write(&frames, m1_file_name(path), bytes, M1_TEXT_AS_SOURCE, &cli->diags);
    return m1_buffer_bytes(&frames);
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
    if (!read_in(session, tape, setup->start)) {
        return;
    }
    if (setup->start) {
        m1_machine_start(machine, start);
    }
    if (setup->reader) {
        m1_machine_mount(machine, m1_setup_read_tape(cli, setup->reader, M1_MOUNT_BY_NAME));
    }
    m1_session_type(session, m1_buffer_bytes(&setup->keys));
}
