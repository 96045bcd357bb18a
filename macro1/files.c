// Reading inputs. Each is read whole, and is noted among the known files, so that no output can
// take its place.

#include "files.h"

#include "base/path.h"
#include "known_files.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { READ_SIZE = 64 * 1024 };

typedef enum { AS_DATA, FOR_LOADER, AS_INCLUDE } Reading;

static bool is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *m1_file_name(const char *path) {
    return is_standard(path) ? "<stdin>" : path;
}

bool m1_file_is_ordinary(M1Cli *cli, const char *path) {
    M1FileStatus status;
    int descriptor = -1;
    m1_system_resolve(&cli->arena, path, &descriptor);
    return !is_standard(path) && descriptor < 0 &&
           (!m1_system_status(path, &status) || status.kind == M1_ORDINARY_FILE);
}

const char *m1_file_read_up_to(M1Arena *arena, int descriptor, size_t expected, size_t most,
                               M1Bytes *bytes) {
    M1Buffer buffer = {.arena = arena};
    M1_RESERVE(arena, &buffer, (expected < most ? expected : most) + 1);
    for (ssize_t got = 1; got != 0 && buffer.count < most;) {
        M1_RESERVE(arena, &buffer, buffer.count + 1);
        got = read(descriptor, buffer.items + buffer.count,
                   (unsigned)(buffer.capacity - buffer.count));
        if (got < 0 && errno != EINTR) {
            return strerror(errno);
        }
        buffer.count += got > 0 ? (size_t)got : 0;
    }
    *bytes = m1_buffer_bytes(&buffer);
    return NULL;
}

// The loader knows one file under two names by its bytes being the very same, so a file is read
// for it only once.
static const char *read_open_file(M1Cli *cli, int descriptor, const char *path, Reading reading,
                                  M1Bytes *bytes) {
    M1FileStatus status;
    if (!m1_system_status_of(descriptor, &status)) {
        return strerror(errno);
    }
    M1KnownFile *file = status.kind == M1_ORDINARY_FILE ? m1_known_file(cli, &status, "") : NULL;
    if (!file && reading == AS_INCLUDE) {
        return "it is not an ordinary file";
    }
    const char *trouble = file ? m1_known_file_use(cli, file, M1_FILE_INPUT, path) : NULL;
    if (trouble || (file && file->bytes.data && reading != AS_DATA)) {
        *bytes = file->bytes;
        return trouble;
    }
    trouble = m1_file_read_up_to(&cli->arena, descriptor, file ? status.size : READ_SIZE,
                                 M1_LARGEST_INPUT + 1, bytes);
    if (trouble || bytes->size > M1_LARGEST_INPUT) {
        return trouble ? trouble : "it is larger than the limit of 32 MiB for an input";
    }
    if (file && reading != AS_DATA) {
        file->bytes = *bytes;
    }
    return NULL;
}

// Opening a named pipe waits for its writer, which an include must not do.
static M1FileRead read_file(M1Cli *cli, const char *path, Reading reading) {
    M1FileRead result = {.exists = true};
    bool is_stream = is_standard(path) && reading != AS_INCLUDE;
    int descriptor = is_stream               ? STDIN_FILENO
                     : reading == AS_INCLUDE ? m1_system_open_at_once(path)
                                             : m1_system_open(path, O_RDONLY);
    if (descriptor < 0) {
        result.exists = errno != ENOENT && errno != ENOTDIR;
        result.trouble = strerror(errno);
        return result;
    }
    result.trouble = read_open_file(cli, descriptor, m1_file_name(path), reading, &result.bytes);
    if (!is_stream) {
        close(descriptor);
    }
    return result;
}

static M1Bytes read_or_fail(M1Cli *cli, const char *path, Reading reading) {
    M1FileRead result = read_file(cli, path, reading);
    if (result.trouble) {
        m1_cli_fail(cli, "cannot read '%s': %s", m1_file_name(path), result.trouble);
    }
    return result.bytes;
}

M1Bytes m1_file_read(M1Cli *cli, const char *path) {
    return read_or_fail(cli, path, AS_DATA);
}

const char *m1_file_try_read(M1Cli *cli, const char *path, M1Bytes *bytes) {
    M1FileRead result = read_file(cli, path, AS_DATA);
    *bytes = result.bytes;
    return result.trouble;
}

M1Input m1_file_input(M1Cli *cli, const char *path, M1InputKind kind) {
    M1Input input = {.name = m1_file_name(path),
                     .bytes = read_or_fail(cli, path, FOR_LOADER),
                     .kind = kind,
                     .is_piped = !m1_file_is_ordinary(cli, path)};
    return M1_PUSH(&cli->arena, &cli->inputs) = input;
}

static M1FileRead read_included(void *context, const char *path) {
    M1Cli *cli = context;
    M1FileRead result = read_file(cli, path, AS_INCLUDE);
    if (!result.trouble) {
        M1_PUSH(&cli->arena, &cli->inputs) = (M1Input){.name = path, .bytes = result.bytes};
    }
    return result;
}

const char *m1_file_shared(M1Cli *cli, const char *name) {
    const char *program = m1_system_program_path(&cli->arena);
    const char *bin = program ? m1_path_parent(&cli->arena, program) : NULL;
    if (!bin) {
        return NULL;
    }
    return m1_path_in(&cli->arena, m1_path_beside(&cli->arena, bin, "share/macro1"), name);
}

static const char *find_library(void *context) {
    return m1_file_shared(context, "");
}

M1FileReader m1_file_reader(M1Cli *cli) {
    return (M1FileReader){cli, read_included, find_library};
}
