// The functions of system.h for Linux, macOS and the other Unix systems.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for renameat2

#include "system.h"

#include "base/path.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum { LONGEST_PATH = 4096, MOST_LINKS = 40, LONGEST_DESCRIPTOR = 9 };

int m1_system_open(const char *path, int flags) {
    int descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, 0666);
    if (descriptor < 0 || descriptor > STDERR_FILENO) {
        return descriptor;
    }
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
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

// Only the descriptors from m1_system_open are marked to close on exec.
bool m1_system_is_writable_stream(int descriptor) {
    return fcntl(descriptor, F_GETFD) == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

// When a file is renamed over another, ext4 starts to write it to the disk, which takes as long as
// assembling does. Exchanging the two names is as atomic, and does not.
bool m1_system_replace(const char *temporary, const char *target, bool is_disposable) {
#ifdef RENAME_EXCHANGE
    if (is_disposable && renameat2(AT_FDCWD, temporary, AT_FDCWD, target, RENAME_EXCHANGE) == 0) {
        unlink(temporary);
        return true;
    }
#endif
    (void)is_disposable;
    return rename(temporary, target) == 0;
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
