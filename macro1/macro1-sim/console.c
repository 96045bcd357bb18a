// The console's streams. Typed text, a script's printing, the trace and the reports may all share
// standard output, so they go through one buffer and keep their order. Files are written in large
// pieces, and are committed when the run is over.

#include "console.h"

#include "session/coverage.h"
#include "session/describe.h"
#include "session/timing.h"
#include "system.h"

#include <stdio.h>
#include <unistd.h>

enum { SPOOL_SIZE = 60 * 1024, FLUSH_INTERVAL = 500 };

void m1_console_catch_interrupt(M1Console *console) {
    m1_system_catch_interrupt(false);
    console->last_flush = m1_system_milliseconds();
}

static void drain(M1Spool *spool, size_t least) {
    if (spool->file && spool->pending.count >= least) {
        m1_file_append(spool->file, m1_buffer_bytes(&spool->pending));
        spool->pending.count = 0;
    }
}

static void erase_progress(M1Console *console) {
    if (console->shows_progress) {
        fputs("\r\033[K", stderr);
        console->shows_progress = false;
    }
}

static void drain_text(M1Console *console) {
    if (!console->text.count) {
        return;
    }
    erase_progress(console);
    if (console->lends_stdout) {
        fwrite(console->text.items, 1, console->text.count, stderr);
    } else {
        m1_file_print(console->cli, m1_buffer_bytes(&console->text));
    }
    console->text.count = 0;
}

static void end_line(M1Console *console) {
    m1_buffer_text(&console->text, console->is_mid_line ? "\n" : "");
    console->is_mid_line = false;
}

void m1_console_flush(M1Console *console) {
    if (console->is_mid_line && (console->lends_stdout || m1_system_is_terminal(STDOUT_FILENO))) {
        end_line(console);
    }
    drain_text(console);
    erase_progress(console);
}

static void write_stream(void *context, M1Stream stream, M1Bytes bytes) {
    M1Console *console = context;
    M1Spool *spool = stream == M1_STREAM_PUNCH ? &console->punch : &console->trace;
    if (stream >= M1_STREAM_TRACE && spool->file) {
        m1_buffer_append(&spool->pending, bytes.data, bytes.size);
        drain(spool, SPOOL_SIZE);
    } else if (stream != M1_STREAM_PUNCH && bytes.size) {
        if (stream != M1_STREAM_TYPED) {
            end_line(console);
        }
        m1_buffer_append(&console->text, bytes.data, bytes.size);
        console->is_mid_line = bytes.data[bytes.size - 1] != '\n';
        if (console->text.count >= SPOOL_SIZE) {
            drain_text(console);
        }
    }
}

static void write_field(M1Buffer *out, int value) {
    m1_buffer_append(out, ",-", value < 0 ? 2 : 1);
    m1_buffer_decimal(out, (uint64_t)(value < 0 ? -value : value), 0);
}

static void plot(void *context, const M1Plot *points, size_t count) {
    M1Console *console = context;
    for (size_t i = 0; i < count && console->points.file; i++) {
        M1Buffer *out = &console->points.pending;
        m1_buffer_decimal(out, points[i].time, 0);
        write_field(out, points[i].x);
        write_field(out, points[i].y);
        write_field(out, points[i].intensity);
        m1_buffer_char(out, '\n');
    }
    drain(&console->points, SPOOL_SIZE);
    if (console->phosphor) {
        m1_console_plot(console, points, count);
    }
}

static void take_flags(void *context, const M1FlagChange *changes, size_t count) {
    const M1Console *console = context;
    m1_recorder_listen(console->recorder, changes, count);
}

static bool may_go_on(void *context) {
    M1Console *console = context;
    uint64_t now = m1_system_milliseconds();
    if (now - console->last_flush >= FLUSH_INTERVAL) {
        console->last_flush = now;
        bool has_text = console->text.count;
        drain_text(console);
        if (console->on_terminal && !has_text && !console->is_mid_line) {
            fprintf(stderr, "\r%s: %llus of machine time so far", console->cli->name,
                    (unsigned long long)(console->session->machine.time / M1_SECOND));
            console->shows_progress = true;
        }
    }
    return !m1_system_is_interrupted();
}

M1Session *m1_console_begin(M1Console *console, M1Cli *cli, const M1SimSettings *settings,
                            M1Program *program) {
    *console = (M1Console){
        .cli = cli,
        .settings = settings,
        .text = {.arena = &cli->arena},
        .on_terminal = !settings->is_quiet && m1_system_is_terminal(STDERR_FILENO),
        .last_flush = m1_system_milliseconds(),
    };
    console->points.pending = console->punch.pending = console->trace.pending = console->text;
    console->session = m1_session_new(program, &cli->diags,
                                      (M1Host){.context = console,
                                               .write = write_stream,
                                               .plot = plot,
                                               .may_go_on = may_go_on,
                                               .listen = take_flags});
    return console->session;
}

static M1Output *create(M1Console *console, const char *path, M1OutputKind kind) {
    console->lends_stdout |= m1_file_is_standard_output(console->cli, path);
    return path ? m1_file_create(console->cli, path, kind) : NULL;
}

// On standard output a report needs no file of its own, since it takes turns with the typed text.
static M1Output *create_report(M1Console *console, const char *path) {
    return m1_file_is_standard_output(console->cli, path) ? NULL
                                                          : create(console, path, M1_OUTPUT_TEXT);
}

void m1_console_open(M1Console *console) {
    const M1SimSettings *settings = console->settings;
    console->dump = create(console, settings->dump, M1_OUTPUT_TEXT);
    console->png = create(console, settings->png, M1_OUTPUT_BINARY);
    console->points.file = create(console, settings->points, M1_OUTPUT_TEXT);
    console->punch.file = create(console, settings->punch, M1_OUTPUT_BINARY);
    console->trace.file = create_report(console, settings->trace);
    console->profile = create_report(console, settings->profile);
    console->coverage = create_report(console, settings->coverage);
    M1Output *gif = create(console, settings->gif, M1_OUTPUT_BINARY);
    M1Output *wav = create(console, settings->wav, M1_OUTPUT_BINARY);
    if (wav) {
        console->recorder =
            m1_recorder_begin(&console->cli->arena, wav, console->session->machine.time);
        m1_session_listen(console->session);
    }
    m1_buffer_text(&console->points.pending, "time,x,y,intensity\n");
    if (console->png || gif) {
        m1_console_light_screen(console);
    }
    if (gif) {
        m1_console_record(console, &console->whole, gif);
    }
}

static void close_spool(M1Spool *spool) {
    if (spool->file) {
        drain(spool, 0);
        m1_file_commit(spool->file);
    }
}

static void print_unless_filed(M1Console *console, const M1Spool *report) {
    if (!report->file) {
        write_stream(console, M1_STREAM_PRINTED, m1_buffer_bytes(&report->pending));
    }
}

void m1_console_close(M1Console *console) {
    M1Spool dump = {console->dump, {.arena = &console->cli->arena}};
    M1Spool profile = {console->profile, dump.pending};
    M1Spool coverage = {console->coverage, dump.pending};
    if (dump.file) {
        m1_describe_core(&dump.pending, &console->session->machine);
    }
    if (console->session->profile) {
        m1_timing_profile(&profile.pending, console->session);
    }
    if (console->settings->coverage) {
        m1_coverage_write(&coverage.pending, console->session);
    }
    print_unless_filed(console, &profile);
    print_unless_filed(console, &coverage);
    m1_console_flush(console);
    M1Spool *spools[] = {&dump,           &profile,       &coverage, &console->points,
                         &console->punch, &console->trace};
    for (size_t i = 0; i < M1_COUNT(spools); i++) {
        close_spool(spools[i]);
    }
    if (console->recorder) {
        m1_recorder_end(console->recorder);
    }
    m1_console_end_recording(console, &console->part);
    m1_console_end_recording(console, &console->whole);
    if (console->png) {
        m1_console_picture(console, console->png);
    }
}
