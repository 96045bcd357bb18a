// Where a page is kept, and which browser shows it.

#include "browser.h"

#include "base/path.h"
#include "system.h"

#include <stdlib.h>

const char *m1_browser_place(M1Cli *cli, const char *name) {
    const char *cache = m1_system_cache_folder(&cli->arena);
    if (!cache) {
        m1_cli_misuse(cli, "there is no HOME to keep the page in; name a file with -o");
    }
    const char *folder = m1_path_in(&cli->arena, cache, "macro1");
    // If these fail, so will the writing of the page, which says why.
    m1_system_make_folder(cache);
    m1_system_make_folder(folder);
    return m1_path_in(&cli->arena, folder, name);
}

void m1_browser_open(M1Cli *cli, const char *path) {
    const char *browser = getenv("BROWSER");
    const char *trouble = m1_system_browse(&cli->arena, browser && *browser ? browser : NULL, path);
    if (trouble) {
        m1_cli_fail(cli, "the page is '%s', but %s", path, trouble);
    }
}
