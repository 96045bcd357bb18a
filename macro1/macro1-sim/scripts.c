// A script's file, and the files that it names. Trouble with a file goes back to the
// script, which tells it with its line, so a slip of the fingers does not end the debugger.

#include "console.h"

#include "load/input.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const char *check_name(const char *path) {
    return strcmp(path, "-") == 0 ? "a script names only real files" : NULL;
}

static const char *read_file(void *context, const char *path, M1MountKind kind, M1Bytes *frames) {
    M1Cli *cli = ((M1Console *)context)->cli;
    M1Input input = {.name = path,
                     .kind = kind == M1_MOUNT_TAPE   ? M1_INPUT_TAPE
                             : kind == M1_MOUNT_TEXT ? M1_INPUT_TEXT
                                                     : M1_INPUT_BY_NAME};
    const char *trouble = check_name(path);
    trouble = trouble ? trouble : m1_file_try_read(cli, path, &input.bytes);
    return trouble || m1_reader_tape(&cli->diags, &input, frames) ? trouble
                                                                  : "it cannot be punched";
}

static const char *create_file(void *context, const char *path, M1SaveKind kind, void **file) {
    M1Console *console = context;
    const char *trouble = kind == M1_SAVE_PICTURE     ? m1_png_refusal()
                          : kind == M1_SAVE_RECORDING ? m1_gif_refusal()
                                                      : NULL;
    trouble = trouble ? trouble : check_name(path);
    if (trouble) {
        return trouble;
    }
    if (kind == M1_SAVE_PICTURE || kind == M1_SAVE_RECORDING) {
        m1_console_light_screen(console);
    }
    M1Output *output = NULL;
    trouble = m1_file_try_create(console->cli, path,
                                 kind == M1_SAVE_CORE   ? M1_OUTPUT_TEXT
                                 : kind == M1_SAVE_TAPE ? M1_OUTPUT_PUNCH
                                                        : M1_OUTPUT_BINARY,
                                 console->settings->debugs, &output);
    *file = output;
    return trouble;
}

static void save_file(void *context, void *file, M1SaveKind kind, M1Bytes bytes) {
    M1Console *console = context;
    if (!file) {
        m1_console_end_recording(console, &console->part);
    } else if (kind == M1_SAVE_RECORDING) {
        m1_console_record(console, &console->part, file);
    } else if (kind == M1_SAVE_PICTURE) {
        m1_console_picture(console, file);
    } else {
        m1_file_append(file, bytes);
        m1_file_commit(file);
    }
}

// Reads a picture that may yet be written again, and so is not to be guarded as an input.
static const char *read_unguarded(M1Cli *cli, M1PictureTest *comparison) {
    int descriptor = m1_system_open(comparison->path, O_RDONLY);
    if (descriptor < 0) {
        return strerror(errno);
    }
    const char *trouble =
        m1_file_read_up_to(&cli->arena, descriptor, 0, M1_LARGEST_INPUT, &comparison->png);
    close(descriptor);
    return trouble;
}

static const char *open_picture(void *context, M1PictureTest *comparison, bool is_written_later) {
    M1Console *console = context;
    M1Cli *cli = console->cli;
    const char *trouble = m1_png_refusal() ? m1_png_refusal() : check_name(comparison->path);
    m1_console_light_screen(console);
    if (trouble || is_written_later) {
        return trouble;
    }
    if (access(comparison->path, F_OK) != 0 && errno == ENOENT) {
        return m1_buffer_format(&cli->arena, "there is no such file; 'picture %s' would write it",
                                comparison->path);
    }
    return console->settings->debugs ? read_unguarded(cli, comparison)
                                     : m1_file_try_read(cli, comparison->path, &comparison->png);
}

static const char *compare_picture(void *context, M1PictureTest *comparison) {
    M1Console *console = context;
    const char *trouble = comparison->png.data ? NULL : read_unguarded(console->cli, comparison);
    return trouble ? trouble : m1_console_compare(console, comparison);
}

M1Script *m1_sim_prepare_script(M1Console *console) {
    M1Cli *cli = console->cli;
    const char *path = console->settings->script;
    M1Script *script = m1_script_new(
        console->session,
        (M1ScriptFiles){console, read_file, create_file, save_file, open_picture, compare_picture},
        !path);
    if (!path) {
        m1_console_light_screen(console);
        return script;
    }
    M1Bytes bytes = m1_file_read(cli, path);
    M1Content content = m1_content_of(bytes);
    if (content != M1_CONTENT_TEXT) {
        m1_input_refuse(&cli->diags, &(M1Input){.name = m1_file_name(path)}, content, "a script");
        return NULL;
    }
    return m1_script_read(script, m1_source_add_text(&cli->sources, m1_file_name(path), bytes))
               ? script
               : NULL;
}
