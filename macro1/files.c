// An output is written under a temporary name beside its place, and renamed when it is whole. Files
// are told apart by device and inode, so no link or other spelling of a name gets past the guard.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for renameat2

#include "files.h"

#include "load/input.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024, LONGEST_PATH = 4096, MOST_LINKS = 40 };

// A file that does not exist yet is known by its folder and its name there.
struct M1KnownFile {
    M1KnownFile *next;
    const char *path;
    dev_t device;
    ino_t inode;
    const char *name_in_folder;
    bool is_input;
};

struct M1Output {
    M1Cli *cli;
    const char *path;
    const char *target; // the path with its symbolic links followed
    char *temporary;    // NULL for a device, a pipe or standard output
    int descriptor;
};

// The temporary files, for the exit and signal handlers. They outlive the arena.
typedef struct Temporary {
    struct Temporary *next;
    char path[];
} Temporary;
static Temporary *volatile temporaries;

static void remove_temporaries(void) {
    for (const Temporary *file = temporaries; file; file = file->next) {
        if (file->path[0]) {
            unlink(file->path);
        }
    }
}

static void die_of_signal(int number) {
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

static char *remember_temporary(M1Cli *cli, const char *path) {
    static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    if (!temporaries) {
        atexit(remove_temporaries);
        for (size_t i = 0; i < M1_COUNT(fatal_signals); i++) {
            if (signal(fatal_signals[i], die_of_signal) == SIG_IGN) {
                signal(fatal_signals[i], SIG_IGN);
            }
        }
    }
    Temporary *file = malloc(sizeof *file + strlen(path) + 1);
    if (!file) {
        m1_cli_fail(cli, "out of memory");
    }
    memcpy(file->path, path, strlen(path) + 1);
    file->next = temporaries;
    temporaries = file;
    return file->path;
}

static bool is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// The path of `name` in the folder that holds `path`.
static char *beside(M1Cli *cli, const char *path, const char *name) {
    M1Buffer result = {.arena = &cli->arena};
    m1_buffer_append(&result, path, (size_t)(last_part(path) - path));
    m1_buffer_text(&result, name);
    return m1_buffer_string(&result);
}

static void note_file(M1Cli *cli, M1KnownFile file) {
    for (const M1KnownFile *other = cli->known_files; other; other = other->next) {
        if (other->device != file.device || other->inode != file.inode ||
            strcmp(other->name_in_folder, file.name_in_folder) != 0) {
            continue;
        }
        if (file.is_input != other->is_input) {
            m1_cli_fail(cli, "writing '%s' would overwrite the input '%s'; name another output",
                        file.is_input ? other->path : file.path,
                        file.is_input ? file.path : other->path);
        }
        if (!file.is_input) {
            m1_cli_fail(cli, "two outputs would both be written to '%s'", file.path);
        }
    }
    file.next = cli->known_files;
    cli->known_files = M1_NEW(&cli->arena, M1KnownFile, 1);
    *cli->known_files = file;
}

const char *m1_file_name(const char *path) {
    return is_standard(path) ? "<stdin>" : path;
}

M1Bytes m1_file_read(M1Cli *cli, const char *path) {
    const char *name = m1_file_name(path);
    int descriptor = is_standard(path) ? STDIN_FILENO : open(path, O_RDONLY);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        m1_cli_fail(cli, "cannot read '%s': %s", name, strerror(errno));
    }
    size_t step = READ_SIZE;
    if (S_ISREG(status.st_mode)) {
        note_file(cli, (M1KnownFile){NULL, name, status.st_dev, status.st_ino, "", true});
        step = (status.st_size < M1_LARGEST_INPUT ? (size_t)status.st_size : M1_LARGEST_INPUT) + 1;
    }
    M1Buffer bytes = {.arena = &cli->arena};
    for (ssize_t got = 1; got != 0; step = 1) {
        M1_RESERVE(&cli->arena, &bytes, bytes.count + step);
        got = read(descriptor, bytes.items + bytes.count, bytes.capacity - bytes.count);
        if (got < 0 && errno != EINTR) {
            m1_cli_fail(cli, "cannot read '%s': %s", name, strerror(errno));
        }
        bytes.count += got > 0 ? (size_t)got : 0;
        if (bytes.count > M1_LARGEST_INPUT) {
            m1_cli_fail(cli, "'%s' is larger than the limit of %d MiB for an input", name,
                        M1_LARGEST_INPUT >> 20);
        }
    }
    if (descriptor != STDIN_FILENO) {
        close(descriptor);
    }
    return m1_buffer_bytes(&bytes);
}

static _Noreturn void cannot_write(const M1Output *output) {
    m1_cli_fail(output->cli, "cannot write '%s': %s", output->path, strerror(errno));
}

// Renaming over a symbolic link would replace the link and leave its file as it was.
static const char *follow_links(M1Cli *cli, const char *path) {
    char target[LONGEST_PATH];
    ssize_t length = 0;
    for (int i = 0; i < MOST_LINKS && (length = readlink(path, target, sizeof target - 1)) > 0;
         i++) {
        target[length] = '\0';
        path = beside(cli, target[0] == '/' ? "" : path, target);
    }
    return path;
}

static void open_temporary(M1Output *output) {
    M1Buffer name = {.arena = &output->cli->arena};
    const char *path = NULL;
    unsigned attempt = 0;
    do {
        name.count = 0;
        m1_buffer_text(&name, ".macro1-");
        m1_buffer_decimal(&name, (uint64_t)getpid() * 1000 + attempt++, 0);
        path = beside(output->cli, output->target, m1_buffer_string(&name));
        output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (output->descriptor < 0 && errno == EEXIST);
    if (output->descriptor < 0) {
        cannot_write(output);
    }
    output->temporary = remember_temporary(output->cli, path);
}

M1Output *m1_file_create(M1Cli *cli, const char *path) {
    M1Output *output = M1_NEW(&cli->arena, M1Output, 1);
    *output = (M1Output){.cli = cli, .path = path, .descriptor = STDOUT_FILENO};
    if (is_standard(path)) {
        note_file(cli, (M1KnownFile){.path = "standard output", .name_in_folder = path});
        struct stat status;
        if (fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode)) {
            note_file(cli, (M1KnownFile){NULL, "standard output", status.st_dev, status.st_ino, "",
                                         false});
        }
        return output;
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        output->descriptor = open(path, O_WRONLY);
        if (output->descriptor < 0) {
            cannot_write(output);
        }
        return output;
    }
    if (!exists && (errno != ENOENT || !*path)) {
        cannot_write(output);
    }
    output->target = follow_links(cli, path);
    if (!exists && stat(beside(cli, output->target, "."), &status) != 0) {
        cannot_write(output);
    }
    note_file(cli, (M1KnownFile){NULL, path, status.st_dev, status.st_ino,
                                 exists ? "" : last_part(output->target), false});
    if (exists && access(path, W_OK) != 0) {
        cannot_write(output);
    }
    open_temporary(output);
    if (exists) {
        fchmod(output->descriptor, status.st_mode & 0777); // some file systems have no modes
    }
    return output;
}

void m1_file_append(M1Output *output, M1Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t written = write(output->descriptor, bytes.data + done, bytes.size - done);
        if (written < 0 && errno != EINTR) {
            cannot_write(output);
        }
        done += written > 0 ? (size_t)written : 0;
    }
}

// Renaming over a file makes ext4 start writing the new one to disk, so that a power cut leaves
// one or the other. That takes as long as assembling does. Exchanging them is as atomic, without
// it.
static bool exchange(const M1Output *output) {
#ifdef RENAME_EXCHANGE
    if (output->path == output->cli->disposable &&
        renameat2(AT_FDCWD, output->temporary, AT_FDCWD, output->target, RENAME_EXCHANGE) == 0) {
        unlink(output->temporary);
        return true;
    }
#endif
    (void)output;
    return false;
}

void m1_file_commit(M1Output *output) {
    if (output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0) {
        cannot_write(output);
    }
    if (output->temporary) {
        if (!exchange(output) && rename(output->temporary, output->target) != 0) {
            cannot_write(output);
        }
        output->temporary[0] = '\0';
    }
}

void m1_file_write(M1Cli *cli, const char *path, M1Bytes bytes) {
    M1Output *output = m1_file_create(cli, path);
    m1_file_append(output, bytes);
    m1_file_commit(output);
}

void m1_file_write_all(M1Cli *cli, const char *const *paths, const M1Buffer *contents,
                       size_t count) {
    M1Output **outputs = M1_NEW(&cli->arena, M1Output *, count);
    for (size_t i = 0; i < count; i++) {
        outputs[i] = paths[i] ? m1_file_create(cli, paths[i]) : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (outputs[i]) {
            m1_file_append(outputs[i], m1_buffer_bytes(&contents[i]));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (outputs[i]) {
            m1_file_commit(outputs[i]);
        }
    }
}

bool m1_file_is_ordinary(const char *path) {
    struct stat status;
    bool is_descriptor = strstr(path, "/dev/std") == path || strstr(path, "/dev/fd/") == path;
    return !is_standard(path) && !is_descriptor &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

void m1_file_refuse_terminal(M1Cli *cli, const char *path) {
    if (is_standard(path) && isatty(STDOUT_FILENO)) {
        m1_cli_misuse(cli, "a tape is not for a terminal; give -o FILE, or redirect the output");
    }
}

void m1_file_print(M1Cli *cli, M1Bytes bytes) {
    M1Output output = {.cli = cli, .path = "standard output", .descriptor = STDOUT_FILENO};
    m1_file_append(&output, bytes);
}

M1Input m1_file_input(M1Cli *cli, const char *path, M1InputKind kind) {
    return (M1Input){m1_file_name(path), m1_file_read(cli, path), kind, !m1_file_is_ordinary(path)};
}

const char *m1_file_with_extension(M1Cli *cli, const char *path, const char *extension) {
    M1Buffer result = {.arena = &cli->arena};
    m1_buffer_append(&result, path, (size_t)(m1_input_extension(path) - path));
    m1_buffer_text(&result, extension);
    return m1_buffer_string(&result);
}
