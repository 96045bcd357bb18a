// The console's screen. Keeping its phosphor up to date takes time for every point, so it stays
// dark until something asks for a picture. Stills, recordings and comparisons are all painted from
// it.

#include "console.h"

static void advance_recordings(M1Console *console, uint64_t time) {
    if (console->whole.gif) {
        m1_gif_advance(console->whole.gif, time);
    }
    if (console->part.gif) {
        m1_gif_advance(console->part.gif, time);
    }
}

void m1_console_plot(M1Console *console, const M1Plot *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        advance_recordings(console, points[i].time);
        m1_phosphor_plot(console->phosphor, points[i].time, points[i].x, points[i].y,
                         points[i].intensity);
    }
}

// A recording that is ahead of the machine takes no frames until the machine has caught up.
static void redraw(void *context, const M1Plot *points, size_t count) {
    M1Console *console = context;
    if (!points) {
        m1_phosphor_clear(console->phosphor);
    }
    m1_console_plot(console, points, points ? count : 0);
}

void m1_console_light_screen(M1Console *console) {
    if (!console->phosphor) {
        console->phosphor = m1_phosphor_new(&console->cli->arena);
        console->session->host.redraw = redraw;
    }
}

static void append_picture(void *file, M1Bytes bytes) {
    m1_file_append(file, bytes);
}

static void need_memory(M1Console *console, bool had_enough) {
    if (!had_enough) {
        m1_cli_fail(console->cli, "out of memory in making a picture");
    }
}

// Returns the time for a still. The phosphor's time cannot go back, so the frames that are due in
// any recording come first.
static uint64_t time_for_still(M1Console *console) {
    advance_recordings(console, console->session->machine.time);
    return console->session->machine.time;
}

static M1Arena scratch_arena(const M1Console *console) {
    return (M1Arena){.on_exhausted = console->cli->arena.on_exhausted, .context = console->cli};
}

static void write_still(M1Console *console, M1Output *file, unsigned size) {
    M1Arena scratch = scratch_arena(console);
    need_memory(console,
                m1_png_write(&scratch, console->phosphor, size,
                             (M1PictureSink){append_picture, file}, time_for_still(console)));
    m1_arena_free(&scratch);
    m1_file_commit(file);
}

void m1_console_picture(M1Console *console, M1Output *file) {
    write_still(console, file, console->settings->size ? console->settings->size : M1_PNG_SIZE);
}

const char *m1_console_compare(M1Console *console, M1PictureTest *comparison) {
    M1Arena scratch = scratch_arena(console);
    unsigned size = 0;
    const char *trouble = m1_png_compare(&scratch, console->phosphor, time_for_still(console),
                                         comparison->png, &size, &comparison->differences);
    m1_arena_free(&scratch);
    if (trouble || !comparison->differences || !comparison->found_path) {
        return trouble;
    }
    M1Output *file = NULL;
    trouble =
        m1_file_try_create(console->cli, comparison->found_path, M1_OUTPUT_BINARY, true, &file);
    if (trouble) {
        return m1_buffer_format(&console->cli->arena, "it differs, and '%s' cannot be written: %s",
                                comparison->found_path, trouble);
    }
    write_still(console, file, size);
    return NULL;
}

void m1_console_record(M1Console *console, M1Recording *recording, M1Output *file) {
    unsigned size = console->settings->size ? console->settings->size : M1_GIF_SIZE;
    m1_console_end_recording(console, recording);
    recording->file = file;
    recording->gif =
        m1_gif_begin(&console->cli->arena, console->phosphor, size,
                     (M1PictureSink){append_picture, file}, console->session->machine.time);
    need_memory(console, recording->gif);
}

void m1_console_end_recording(M1Console *console, M1Recording *recording) {
    if (recording->gif) {
        need_memory(console, m1_gif_end(recording->gif, console->session->machine.time));
        recording->gif = NULL;
        m1_file_commit(recording->file);
    }
}
