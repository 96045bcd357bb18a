// The opener is run directly and never by a shell, so a file's name is only ever a name.

#include "browser.h"

#include "base/path.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

extern char **environ;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *m1_browser_place(M1Cli *cli, const char *name) {
    const char *cache = setting("XDG_CACHE_HOME");
    if (!cache && !setting("HOME")) {
        m1_cli_misuse(cli, "there is no HOME to keep the page in; name a file with -o");
    }
    cache = cache ? cache : m1_path_in(&cli->arena, setting("HOME"), ".cache");
    const char *folder = m1_path_in(&cli->arena, cache, "macro1");
    // If these fail, so will the writing of the page, which says why.
    mkdir(cache, S_IRWXU);
    mkdir(folder, S_IRWXU);
    return m1_path_in(&cli->arena, folder, name);
}

void m1_browser_open(M1Cli *cli, const char *path) {
    const char *opener = setting("BROWSER") ? setting("BROWSER") : OPENER;
    // A browser could take a bare name for an option or a host.
    const char *arguments[] = {opener, m1_path_in(&cli->arena, ".", path), NULL};
    pid_t child = 0;
    int status = 0;
    int error = posix_spawnp(&child, opener, NULL, NULL, (char *const *)arguments, environ);
    if (error || waitpid(child, &status, 0) < 0 || status != 0) {
        m1_cli_fail(cli, "the page is '%s', but %s did not open it%s%s", path, opener,
                    error ? ": " : "", error ? strerror(error) : "");
    }
}
