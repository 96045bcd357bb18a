// macro1-play: puts a program in a web page that runs it. The page is the player, which is built
// beforehand from web/, with a command line and its files written into one empty element.

#include "base/path.h"
#include "macro1-play/project.h"
#include "system.h"

#include <stdlib.h>

#define PLAYER "player.html"
#define SLOT "<script type=\"application/json\" id=\"program\">"

enum { OPEN = M1_OPTION_LONG, NO_SOURCE };

typedef struct {
    const char *output;
    bool opens, hides_source;
} Settings;

static const M1Option options[] = {
    {'o', "output", "FILE", "write the page to FILE, and do not open it"},
    {OPEN, "open", NULL, "open that file in the browser"},
    {NO_SOURCE, "no-source", NULL, "put only the program's tape in the page"},
};

static void take_option(M1Cli *cli, void *context, int key, const char *value) {
    (void)cli;
    Settings *settings = context;
    settings->output = key == 'o' ? value : settings->output;
    settings->opens |= key == OPEN;
    settings->hides_source |= key == NO_SOURCE;
}

static const char *read_player(M1Cli *cli) {
    const char *path = m1_file_shared(cli, PLAYER);
    M1Bytes bytes = {0};
    const char *trouble = path ? m1_file_try_read(cli, path, &bytes) : "its folder is unknown";
    const char *player = m1_arena_string(&cli->arena, (const char *)bytes.data, bytes.size);
    if (trouble || !strstr(player, SLOT "</script>")) {
        m1_cli_say(cli, "error: cannot read the player, '%s': %s", path ? path : PLAYER,
                   trouble ? trouble : "it has no place for a program");
        m1_cli_say(cli, "'make deps player' builds it, and 'make install' then installs it. The "
                        "release archive and the Debian package have it ready-built.");
        return NULL;
    }
    return player;
}

static void ignore_output(void *context, M1Stream stream, M1Bytes bytes) {
    (void)context, (void)stream, (void)bytes;
}

// Loads the program and reads it in, as the page will, so that any fault is told here and now.
static M1Program *try_program(M1Cli *cli, const M1PageSettings *page, M1Bytes *tape) {
    M1Request *request =
        m1_load_request(cli, &page->load, cli->operands.items, cli->operands.count);
    M1Program *program = m1_setup_load(cli, &page->setup, request, tape);
    if (program) {
        M1Session *session = m1_session_new(program, &cli->diags, (M1Host){.write = ignore_output});
        m1_setup_machine(cli, &page->setup, session, *tape);
    }
    return m1_cli_report(cli) ? program : NULL;
}

// Returns the path for a page that the user has not placed, and makes its folder. One name always
// gets the same path, so the browser finds the edits that it has stored for it.
static const char *place_in_cache(M1Cli *cli, const char *first_file) {
    const char *cache = m1_system_cache_folder(&cli->arena);
    if (!cache) {
        m1_cli_misuse(cli, "there is no HOME to keep the page in; name a file with -o");
    }
    const char *folder = m1_path_in(&cli->arena, cache, "macro1");
    // If these fail, so will the writing of the page, which says why.
    m1_system_make_folder(cache);
    m1_system_make_folder(folder);
    const char *name = m1_path_with_extension(&cli->arena, m1_path_last_part(first_file), ".html");
    return m1_path_in(&cli->arena, folder, name);
}

static void open_in_browser(M1Cli *cli, const char *path) {
    const char *browser = getenv("BROWSER");
    const char *trouble = m1_system_browse(&cli->arena, browser && *browser ? browser : NULL, path);
    if (trouble) {
        m1_cli_fail(cli, "the page is '%s', but %s", path, trouble);
    }
}

static int make_page(M1Cli *cli, const Settings *settings, const M1PageSettings *page) {
    M1Bytes tape = {0};
    M1Program *program = try_program(cli, page, &tape);
    if (!program) {
        return M1_EXIT_FAULT;
    }
    const char *player = read_player(cli);
    if (!player) {
        return M1_EXIT_TROUBLE;
    }
    const char *rest = strstr(player, SLOT) + strlen(SLOT);
    M1Buffer html = {.arena = &cli->arena};
    m1_buffer_append(&html, player, (size_t)(rest - player));
    const char *first_file =
        m1_project_write(&html, cli, page, settings->hides_source ? program : NULL, tape);
    m1_buffer_text(&html, rest);

    const char *path = settings->output ? settings->output : place_in_cache(cli, first_file);
    m1_file_write(cli, path, M1_OUTPUT_TEXT, m1_buffer_bytes(&html));
    if (settings->opens || !settings->output) {
        open_in_browser(cli, path);
    }
    return M1_EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    M1Cli cli;
    Settings settings = {0};
    M1PageSettings page = {0};
    M1OptionGroup groups[1 + M1_PAGE_GROUPS] = {
        {"Output", options, M1_COUNT(options), take_option, &settings},
    };
    m1_page_options(&page, groups + 1);
    const M1Command command = {
        "macro1-play",
        "[OPTION]... TAPE\n[OPTION]... SOURCE...",
        "Makes a web page in which to play, edit and debug a PDP-1 program, and opens it in\n"
        "the browser. The page is one file, and needs no server and no network.",
        groups,
        M1_COUNT(groups),
    };
    m1_cli_begin(&cli, &command, argc, argv);
    if (settings.opens && settings.output && !m1_file_is_ordinary(&cli, settings.output)) {
        m1_cli_misuse(&cli, "--open needs a file to open, and '%s' is none", settings.output);
    }
    return m1_cli_end(&cli, make_page(&cli, &settings, &page));
}
