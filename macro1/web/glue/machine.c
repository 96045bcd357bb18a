// The machine under the debugger. The page gives it a command and then lets that run a frame's
// worth of time at each call. What it types and prints gathers here until the page asks for its
// state.

#include "glue.h"

#include "session/describe.h"

#include <inttypes.h>

typedef struct {
    M1Script *script;
    bool is_busy;  // a command is unfinished
    bool is_muted; // what the debugger prints is dropped
    bool is_red;
    const char *rest; // why the machine stands where it does, as MachineState.activity says it
    double due;       // the machine time that the page has asked for, with its fraction
    M1Buffer output, text;
    const char *open_kind; // of the last item of `output`, which may still grow
} Console;

static Console console;

static void add_output(const char *kind, M1Bytes text) {
    if (text.size && kind != console.open_kind) {
        m1_buffer_printf(&console.output, "%s[\"%s\",\"", console.open_kind ? "\"]," : "", kind);
        console.open_kind = kind;
    }
    m1_json_escape(&console.output, text);
}

static void write_stream(void *context, M1Stream stream, M1Bytes bytes) {
    (void)context;
    if (stream == M1_STREAM_TYPED) {
        add_output(console.is_red ? "red" : "black", bytes);
    } else if (stream != M1_STREAM_PUNCH && !console.is_muted) {
        add_output("printed", bytes);
    }
}

static void shift_ribbon(void *context, bool is_red) {
    (void)context;
    console.is_red = is_red;
}

// No run is longer than a frame, and the script language limits loops that do not run the machine.
static bool may_go_on(void *context) {
    (void)context;
    return true;
}

static const char *read_tape(void *context, const char *path, M1MountKind kind, M1Bytes *frames) {
    static const M1InputKind kinds[] = {M1_INPUT_BY_NAME, M1_INPUT_TAPE, M1_INPUT_TEXT};
    M1Input input = {.name = path, .kind = kinds[kind]};
    const char *trouble = m1_file_try_read(context, path, &input.bytes);
    return trouble || m1_reader_tape(&m1_web.cli.diags, &input, frames) ? trouble
                                                                        : "it cannot be punched";
}

static const char *create_file(void *context, const char *path, M1SaveKind kind, void **file) {
    (void)context, (void)path, (void)kind, (void)file;
    return "a page cannot write files; its Save button downloads them";
}

static void save_file(void *context, void *file, M1SaveKind kind, M1Bytes bytes) {
    (void)context, (void)file, (void)kind, (void)bytes;
}

static void begin_script(void) {
    M1ScriptFiles files = {
        .context = &m1_web.cli, .read = read_tape, .create = create_file, .save = save_file};
    console.script = m1_script_new(m1_web.session, files, true);
}

void m1_web_begin_machine(M1Program *program, M1Bytes tape) {
    M1Cli *cli = &m1_web.cli;
    M1Host host = {.write = write_stream,
                   .plot = m1_web_plot,
                   .may_go_on = may_go_on,
                   .ribbon = shift_ribbon,
                   .listen = m1_web_hear};
    console = (Console){.rest = "stopped", .output.arena = &cli->arena, .text.arena = &cli->arena};
    m1_web.session = m1_session_new(program, &cli->diags, host);
    m1_setup_machine(cli, &m1_web.settings.setup, m1_web.session, tape);
    m1_web.session->machine.keyboard.echoes = true;
    m1_web_begin_screens();
    m1_web_begin_sound();
    begin_script();
}

// The user knows that the run was interrupted, and need not be told.
static void interrupt(void) {
    console.is_muted = true;
    m1_script_interrupt(console.script);
    console.is_muted = false;
}

static void take_command(const char *text) {
    M1Bytes bytes = m1_bytes_of(text);
    const M1File *line = m1_source_add_text(&m1_web.cli.sources, "command", bytes);
    console.is_busy = m1_script_read(console.script, line) && !m1_script_is_open(console.script);
    console.due = (double)m1_web.session->machine.time;
}

void m1_web_command(void) {
    if (console.is_busy) {
        interrupt();
    }
    take_command(m1_web_copy_input());
}

// A loop that is being typed is given up too, or the run would become part of it.
void m1_web_play(void) {
    interrupt();
    take_command("run within 10000h");
}

bool m1_web_run(double microseconds) {
    M1Session *session = m1_web.session;
    uint64_t time = session->machine.time;
    uint32_t pc = session->machine.pc;
    console.due += microseconds;
    session->pause_time = (uint64_t)console.due;
    session->stop = M1_STOP_NONE;
    if (console.is_busy && session->pause_time > time) {
        M1ScriptResult result = m1_script_follow(console.script);
        console.is_busy = result == M1_SCRIPT_PAUSED;
        if (result == M1_SCRIPT_QUIT) { // a page has nothing to quit to
            begin_script();
        }
    }
    bool has_moved = session->machine.time != time || session->machine.pc != pc;
    if (has_moved || session->stop) {
        bool has_failed = session->stop >= M1_STOP_HALT && m1_web.cli.diags.errors;
        console.rest = has_failed ? "fault" : session->stop == M1_STOP_HALT ? "halted" : "stopped";
    }
    m1_web_settle_screens();
    return has_moved || console.is_busy || m1_script_is_open(console.script);
}

static void write_place(M1Buffer *out) {
    const M1Session *session = m1_web.session;
    console.text.count = 0;
    m1_describe_address(&console.text, session->program, session->machine.pc);
    m1_json_string(out, "\"where\":", m1_buffer_string(&console.text));
    M1Span span = m1_describe_span(session->program, session->machine.pc);
    m1_web_write_range(out, ",\"range\":", m1_query_range(&m1_web.query, span));
}

static void write_output(M1Buffer *out) {
    console.text.count = 0;
    m1_web_take_messages(&console.text);
    add_output("message", m1_buffer_bytes(&console.text));
    m1_buffer_printf(out, ",\"output\":[%s%s]", m1_buffer_string(&console.output),
                     console.open_kind ? "\"]" : "");
    console.output.count = 0;
    console.open_kind = NULL;
}

void m1_web_state(void) {
    const M1Machine *machine = &m1_web.session->machine;
    M1Buffer *out = m1_web_begin_reply();
    m1_buffer_printf(out, "{\"activity\":\"%s\",\"time\":%" PRIu64 ",\"screens\":%u,",
                     console.is_busy ? "busy" : console.rest, machine->time, m1_web_screens());
    m1_buffer_printf(out, "\"pc\":%u,\"word\":%u,\"ac\":%u,\"io\":%u,\"overflow\":%d,\"flags\":%d,",
                     machine->pc, machine->core[machine->pc], machine->ac, machine->io,
                     machine->overflow, machine->flags);
    m1_buffer_printf(out, "\"sense\":%d,\"testWord\":%u,\"hasPlotted\":%s,\"awaitsKey\":%s,",
                     machine->switches, machine->test_word, m1_json_truth(machine->points),
                     m1_json_truth(machine->keyboard.is_awaited));
    write_place(out);
    write_output(out);
    m1_buffer_char(out, '}');
}

void m1_web_set_boxes(M1Word bits) {
    m1_web.session->machine.control_boxes = bits & M1_WORD_MASK;
}

void m1_web_set_switches(uint8_t sense, M1Word test_word) {
    m1_web.session->machine.switches = sense;
    m1_web.session->machine.test_word = test_word & M1_WORD_MASK;
}

void m1_web_set_pen(bool is_down, int16_t x, int16_t y) {
    M1Pen *pen = &m1_web.session->machine.pen;
    if (is_down || pen->is_down) { // any change costs the debugger's history a snapshot
        *pen = (M1Pen){.is_down = is_down, .x = x, .y = y, .has_seen = pen->has_seen};
    }
}

void m1_web_type(void) {
    M1Bytes untypable = m1_session_untypable(m1_web_input_bytes());
    m1_buffer_append(m1_web_begin_reply(), untypable.data, untypable.size);
    if (!untypable.size) {
        m1_session_type(m1_web.session, m1_web_input_bytes());
    }
}

void m1_web_mount(void) {
    M1Bytes frames = {0};
    if (!read_tape(&m1_web.cli, m1_web_copy_input(), M1_MOUNT_BY_NAME, &frames)) {
        m1_machine_mount(&m1_web.session->machine, frames);
    }
    m1_web_take_messages(m1_web_begin_reply());
}

void m1_web_punched(void) {
    const M1Buffer *punched = &m1_web.session->punched;
    m1_buffer_append(m1_web_begin_reply(), punched->items, punched->count);
}
