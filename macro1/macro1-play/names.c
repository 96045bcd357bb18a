// A page is made to be shared, so it should not tell where its author keeps things. Its files are
// named from the deepest folder that holds them all. Includes then find in the page just what they
// found on the disk, provided that no path leaves that folder on its way.

#include "names.h"

#include "base/path.h"
#include "page.h"
#include "system.h"
#include "tape/content.h"

#include <errno.h>

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *absolute(const M1Naming *naming, const char *path) {
    M1Arena *arena = &naming->cli->arena;
    const char *whole = m1_system_absolute(arena, path);
    if (!whole) {
        m1_cli_fail(naming->cli, "cannot find the current folder: %s", strerror(errno));
    }
    return m1_path_tidy(arena, m1_path_plain(arena, whole));
}

static const char *absolute_folder(const M1Naming *naming, const char *path) {
    return absolute(naming, m1_buffer_format(&naming->cli->arena, "%s/", *path ? path : "."));
}

// A pipe becomes a file in the current folder. Its name has to say so if it holds a tape.
static const char *as_file(const M1Naming *naming, const char *path) {
    M1Cli *cli = naming->cli;
    for (size_t i = 0; i < cli->inputs.count; i++) {
        const M1Input *input = &cli->inputs.items[i];
        if (input->is_piped && strcmp(input->name, m1_file_name(path)) == 0) {
            bool is_tape = m1_content_of(input->bytes) == M1_CONTENT_OBJECT_TAPE;
            return m1_buffer_format(&cli->arena, "piped-%zu%s", i + 1, is_tape ? ".rim" : "");
        }
    }
    return path;
}

// Moves the top up until the absolute path lies below it.
static void take_in(M1Naming *naming, const char *path) {
    if (begins_with(path, naming->library)) {
        return;
    }
    const char *top = naming->top ? naming->top : path;
    size_t length = 0;
    for (size_t i = 0; top[i] && top[i] == path[i]; i++) {
        length = top[i] == '/' ? i + 1 : length;
    }
    naming->top = m1_arena_string(&naming->cli->arena, top, length);
}

static bool mentions(M1Cli *cli, M1Bytes bytes, const char *text) {
    const char *source = m1_arena_string(&cli->arena, (const char *)bytes.data, bytes.size);
    return strstr(m1_path_with_slashes(&cli->arena, source), text);
}

// Takes in each folder that a path goes up to, as an #include "../name" will in the page too. The
// way to the folder of the program's first file is only the user's, and does not count.
static void take_in_steps_up(M1Naming *naming, const char *path, const char *first_path) {
    path = m1_path_plain(&naming->cli->arena, path);
    first_path = m1_path_plain(&naming->cli->arena, first_path);
    size_t given = (size_t)(m1_path_last_part(first_path) - first_path);
    const char *up = path + (strncmp(path, first_path, given) == 0 ? given : 0);
    for (; (up = strstr(up, "../")); up += strlen("../")) {
        const char *way = m1_arena_string(&naming->cli->arena, path, (size_t)(up - path) + 2);
        take_in(naming, absolute_folder(naming, way));
    }
}

M1Naming m1_naming_choose(M1Cli *cli, const M1Strings *folders) {
    M1Naming naming = {.cli = cli};
    naming.library = absolute_folder(&naming, m1_file_shared(cli, ""));
    for (size_t i = 0; i < folders->count; i++) {
        take_in(&naming, absolute_folder(&naming, folders->items[i]));
    }
    for (size_t i = 0; i < cli->inputs.count; i++) {
        take_in(&naming, absolute(&naming, as_file(&naming, cli->inputs.items[i].name)));
        take_in_steps_up(&naming, cli->inputs.items[i].name, cli->inputs.items[0].name);
    }
    // A source that names the folder may include a file by its whole path, and tells it anyway.
    for (size_t i = 0; i < cli->inputs.count; i++) {
        if (!naming.top || mentions(cli, cli->inputs.items[i].bytes, naming.top)) {
            naming.top = "";
        }
    }
    return naming;
}

static const char *name_of(const M1Naming *naming, const char *path) {
    if (begins_with(path, naming->library)) {
        return m1_buffer_format(&naming->cli->arena, M1_PAGE_LIBRARY "%s",
                                path + strlen(naming->library));
    }
    return path + strlen(naming->top);
}

const char *m1_naming_file(const M1Naming *naming, const char *path) {
    return name_of(naming, absolute(naming, as_file(naming, path)));
}

const char *m1_naming_folder(const M1Naming *naming, const char *path) {
    const char *name = name_of(naming, absolute_folder(naming, path));
    return *name ? name : ".";
}
