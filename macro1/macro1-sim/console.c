// The console's streams. Typed text, a script's printing, the trace and the reports may all share
// standard output, so they go through one buffer and keep their order. Files are written in large
// pieces, and are committed when the run is over.

#include "console.h"

#include "session/describe.h"
#include "session/lines.h"
#include "session/timing.h"
#include "system.h"

#include <stdio.h>
#include <unistd.h>

enum { SPOOL_SIZE = 60 * 1024, FLUSH_INTERVAL = 500 };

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
    M1Spool *spool = &console->spools[stream == M1_STREAM_PUNCH ? M1_SIM_PUNCH : M1_SIM_TRACE];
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
    M1Spool *spool = &console->spools[M1_SIM_POINTS];
    for (size_t i = 0; i < count && spool->file; i++) {
        M1Buffer *out = &spool->pending;
        m1_buffer_decimal(out, points[i].time, 0);
        write_field(out, points[i].x);
        write_field(out, points[i].y);
        write_field(out, points[i].intensity);
        m1_buffer_char(out, '\n');
    }
    drain(spool, SPOOL_SIZE);
    if (console->phosphor) {
        m1_console_plot(console, points, count);
    }
}

static void take_flags(void *context, const M1FlagChange *changes, size_t count) {
    const M1Console *console = context;
    for (size_t i = 0; i < count; i++) {
        m1_sound_flags(console->sound, changes[i].time, changes[i].flags);
    }
}

static void take_samples(void *context, const int16_t *samples, size_t count) {
    M1Console *console = context;
    m1_wav_samples(&console->spools[M1_SIM_WAV].pending, samples, count);
    console->sample_count += count;
    drain(&console->spools[M1_SIM_WAV], SPOOL_SIZE);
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
    console->session = m1_session_new(program, &cli->diags,
                                      (M1Host){.context = console,
                                               .write = write_stream,
                                               .plot = plot,
                                               .may_go_on = may_go_on,
                                               .listen = take_flags});
    return console->session;
}

// On standard output a report needs no file of its own, since it takes turns with the typed text.
static M1Output *create(M1Console *console, M1SimOutput output) {
    const char *path = console->settings->outputs[output];
    bool is_report = output >= M1_SIM_TRACE && output <= M1_SIM_COVERAGE;
    bool is_text = is_report || output == M1_SIM_DUMP || output == M1_SIM_POINTS;
    bool is_standard = m1_file_is_standard_output(console->cli, path);
    if (!path || (is_report && is_standard)) {
        return NULL;
    }
    console->lends_stdout |= is_standard;
    M1OutputKind kind = is_text ? M1_OUTPUT_TEXT : M1_OUTPUT_BINARY;
    return m1_file_create(console->cli, path, output == M1_SIM_PUNCH ? M1_OUTPUT_PUNCH : kind);
}

void m1_console_open(M1Console *console) {
    M1Arena *arena = &console->cli->arena;
    M1Spool *spools = console->spools;
    for (M1SimOutput output = 0; output < M1_SIM_OUTPUTS; output++) {
        spools[output] = (M1Spool){create(console, output), {.arena = arena}};
    }
    m1_buffer_text(&spools[M1_SIM_POINTS].pending, "time,x,y,intensity\n");
    if (spools[M1_SIM_WAV].file) {
        console->sound = m1_sound_new(arena, (M1SoundSink){take_samples, console},
                                      console->session->machine.time);
        m1_wav_header(&spools[M1_SIM_WAV].pending, UINT64_MAX);
        m1_session_listen(console->session);
    }
    if (spools[M1_SIM_PNG].file || spools[M1_SIM_GIF].file) {
        m1_console_light_screen(console);
    }
    if (spools[M1_SIM_GIF].file) {
        m1_console_record(console, &console->whole, spools[M1_SIM_GIF].file);
    }
}

// A WAV file begins with its length, which is known only when the run has ended. So the header is
// first written as one of unknown length, which does for a pipe, and is put right here.
static void end_sound(M1Console *console, M1Spool *wav) {
    M1Buffer header = {.arena = wav->pending.arena};
    m1_sound_flush(console->sound);
    drain(wav, 0);
    m1_wav_header(&header, console->sample_count);
    m1_file_revise_head(wav->file, m1_buffer_bytes(&header));
}

void m1_console_close(M1Console *console) {
    M1Spool *spools = console->spools;
    if (spools[M1_SIM_DUMP].file) {
        m1_describe_core(&spools[M1_SIM_DUMP].pending, &console->session->machine);
    }
    if (console->session->profile) {
        m1_timing_profile(&spools[M1_SIM_PROFILE].pending, console->session);
    }
    if (console->settings->outputs[M1_SIM_COVERAGE]) {
        m1_coverage_write(&spools[M1_SIM_COVERAGE].pending, console->session);
    }
    for (M1SimOutput report = M1_SIM_PROFILE; report <= M1_SIM_COVERAGE; report++) {
        if (!spools[report].file) {
            write_stream(console, M1_STREAM_PRINTED, m1_buffer_bytes(&spools[report].pending));
        }
    }
    m1_console_flush(console);
    if (console->sound) {
        end_sound(console, &spools[M1_SIM_WAV]);
    }
    for (M1SimOutput output = 0; output < M1_SIM_OUTPUTS; output++) {
        if (spools[output].file && output != M1_SIM_PNG && output != M1_SIM_GIF) {
            drain(&spools[output], 0);
            m1_file_commit(spools[output].file);
        }
    }
    m1_console_end_recording(console, &console->part);
    m1_console_end_recording(console, &console->whole);
    if (spools[M1_SIM_PNG].file) {
        m1_console_picture(console, spools[M1_SIM_PNG].file);
    }
}
