// What macro1-play and the page must agree on.

#include "page.h"

static const M1Option screen_options[] = {
    {M1_OPTION_LONG, "screens", "COUNT", "auto (the default), 1 or 2"},
};

static void take_screens(M1Cli *cli, void *settings, int key, const char *value) {
    (void)key;
    ((M1PageSettings *)settings)->screens =
        (unsigned)m1_cli_choice(cli, "--screens", value, "auto|1|2");
}

void m1_page_options(M1PageSettings *settings, M1OptionGroup groups[M1_PAGE_GROUPS]) {
    groups[0] = (M1OptionGroup){"The display", screen_options, M1_COUNT(screen_options),
                                take_screens, settings};
    groups[1] = m1_setup_options(&settings->setup);
    groups[2] = m1_load_options(&settings->load);
    groups[3] = m1_input_options(&settings->load.input);
}

const char *m1_page_name(M1Arena *arena, const char *path) {
    M1Buffer name = {.arena = arena};
    M1_VECTOR(size_t) folders = {0}; // where each step begins that a ".." may take back
    m1_buffer_append(&name, "/", *path == '/');
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_up = length == 2 && memcmp(path, "..", 2) == 0;
        if (is_up && folders.count) {
            name.count = folders.items[--folders.count];
        } else if (length > 1 || (length == 1 && *path != '.')) {
            if (!is_up) {
                M1_PUSH(arena, &folders) = name.count;
            }
            m1_buffer_append(&name, path, length + (path[length] == '/'));
        }
    }
    return m1_buffer_string(&name);
}
