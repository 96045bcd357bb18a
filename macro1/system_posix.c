// The functions of system.h for Linux, macOS and the other Unix systems.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for renameat2

#include "system.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char **environ;
#define OPENER "open"
#define COMPARE_NAMES strcasecmp
#else
#define OPENER "xdg-open"
#define COMPARE_NAMES strcmp
#endif

enum { LONGEST_PATH = 4096, MOST_LINKS = 40, LONGEST_DESCRIPTOR = 9 };

static bool describe(const struct stat *facts, M1FileStatus *status) {
    *status = (M1FileStatus){
        .kind = S_ISREG(facts->st_mode)   ? M1_ORDINARY_FILE
                : S_ISDIR(facts->st_mode) ? M1_FOLDER
                : S_ISCHR(facts->st_mode) ? M1_DEVICE
                                          : M1_PIPE,
        .device = (uint64_t)facts->st_dev,
        .number = facts->st_ino,
        .size = (size_t)facts->st_size,
        .permissions = facts->st_mode & 0777,
    };
    return true;
}

bool m1_system_status(const char *path, M1FileStatus *status) {
    struct stat facts;
    return stat(path, &facts) == 0 && describe(&facts, status);
}

bool m1_system_status_of(int descriptor, M1FileStatus *status) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && describe(&facts, status);
}

int m1_system_open(const char *path, int flags) {
    int descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, 0666);
    if (descriptor < 0 || descriptor > STDERR_FILENO) {
        return descriptor;
    }
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

int m1_system_open_at_once(const char *path) {
    return m1_system_open(path, O_RDONLY | O_NONBLOCK);
}

void m1_system_permit(int descriptor, const M1FileStatus *like) {
    fchmod(descriptor, (mode_t)like->permissions);
}

// When a file is renamed over another, ext4 starts to write it to the disk, which takes as long as
// assembling does. Exchanging the two names is as atomic, and does not.
const char *m1_system_replace(const char *temporary, const char *target, bool is_disposable) {
#ifdef RENAME_EXCHANGE
    if (is_disposable && renameat2(AT_FDCWD, temporary, AT_FDCWD, target, RENAME_EXCHANGE) == 0) {
        unlink(temporary);
        return NULL;
    }
#endif
    (void)is_disposable;
    return rename(temporary, target) == 0 ? NULL : strerror(errno);
}

bool m1_system_make_folder(const char *path) {
    return mkdir(path, S_IRWXU) == 0;
}

// Returns N if the path is /dev/fd/N, however its folder is spelt, and otherwise -1.
static int descriptor_named(M1Arena *arena, const char *path) {
    const char *name = m1_path_last_part(path);
    size_t digits = strspn(name, "0123456789");
    struct stat folder;
    struct stat descriptors;
    bool is_descriptor = digits && digits <= LONGEST_DESCRIPTOR && !name[digits] &&
                         stat(m1_path_beside(arena, path, "."), &folder) == 0 &&
                         stat("/dev/fd/.", &descriptors) == 0 &&
                         folder.st_dev == descriptors.st_dev && folder.st_ino == descriptors.st_ino;
    return is_descriptor ? (int)strtol(name, NULL, 10) : -1;
}

const char *m1_system_resolve(M1Arena *arena, const char *path, int *descriptor) {
    char target[LONGEST_PATH];
    for (int links = 0;; links++) {
        *descriptor = descriptor_named(arena, path);
        ssize_t length = *descriptor < 0 ? readlink(path, target, sizeof target - 1) : 0;
        if (length <= 0 || links == MOST_LINKS) {
            return path;
        }
        target[length] = '\0';
        path = m1_path_beside(arena, path, target);
    }
}

const char *m1_system_absolute(M1Arena *arena, const char *path) {
    char current[LONGEST_PATH];
    return getcwd(current, sizeof current) ? m1_path_in(arena, current, path) : NULL;
}

bool m1_system_is_same_name(const char *name, const char *other) {
    return COMPARE_NAMES(name, other) == 0;
}

const char *m1_system_program_path(M1Arena *arena) {
    char path[LONGEST_PATH];
#ifdef __APPLE__
    char as_run[LONGEST_PATH];
    uint32_t room = sizeof as_run;
    bool is_found = _NSGetExecutablePath(as_run, &room) == 0 && realpath(as_run, path);
    ssize_t length = is_found ? (ssize_t)strlen(path) : 0;
#else
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
#endif
    return length > 0 ? m1_arena_string(arena, path, (size_t)length) : NULL;
}

const char *m1_system_cache_folder(M1Arena *arena) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return cache && *cache ? cache : home && *home ? m1_path_in(arena, home, ".cache") : NULL;
}

// Only the descriptors from m1_system_open are marked to close on exec.
bool m1_system_is_writable_stream(int descriptor) {
    return fcntl(descriptor, F_GETFD) == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

bool m1_system_is_terminal(int descriptor) {
    return isatty(descriptor);
}

static void (*volatile clean_up_at_end)(void);

static void die_of_signal(int number) {
    clean_up_at_end(); // NOLINT(bugprone-signal-handler): it only unlinks files
    signal(number, SIG_DFL);
    raise(number);
}

// A signal that is already ignored or caught stays so.
void m1_system_at_end(void (*clean_up)(void)) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    clean_up_at_end = clean_up;
    atexit(clean_up);
    for (size_t i = 0; i < M1_COUNT(fatal_signals); i++) {
        struct sigaction before;
        sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = die_of_signal}, &before);
        if (before.sa_handler != SIG_DFL) {
            sigaction(fatal_signals[i], &before, NULL);
        }
    }
}

static volatile sig_atomic_t interrupt;

static void note_interrupt(int number) {
    interrupt = number;
}

void m1_system_catch_interrupt(bool ends_reading) {
    interrupt = 0;
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = ends_reading ? 0 : SA_RESTART};
    sigaction(SIGINT, &action, NULL);
}

bool m1_system_is_interrupted(void) {
    return interrupt;
}

uint64_t m1_system_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

const char *m1_system_browse(M1Arena *arena, const char *browser, const char *path) {
    const char *opener = browser ? browser : OPENER;
    // A browser could take a bare name for an option or a host.
    const char *arguments[] = {opener, m1_path_in(arena, ".", path), NULL};
    pid_t child = 0;
    int status = 0;
    int error = posix_spawnp(&child, opener, NULL, NULL, (char *const *)arguments, environ);
    if (!error && waitpid(child, &status, 0) >= 0 && status == 0) {
        return NULL;
    }
    return m1_buffer_format(arena, "%s did not open it%s%s", opener, error ? ": " : "",
                            error ? strerror(error) : "");
}
