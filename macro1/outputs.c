// Writing outputs. A file is written under a temporary name beside its place, and is renamed when
// it is whole, so a run that fails or is killed leaves the earlier file as it was. A stream, such
// as standard output, a pipe or a device, is written directly.

#include "files.h"

#include "base/path.h"
#include "known_files.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

struct M1Output {
    M1Cli *cli;
    M1WholeFile file;   // its bytes are empty unless they are known at the start
    const char *target; // the path with its symbolic links followed
    char *temporary;    // NULL for a stream
    int descriptor;
    bool is_inherited; // the descriptor was open when the program began, and stays open
    bool is_typed;     // it is for a command of the debugger
    bool has_failed;
};

// The temporary files, to be removed however the program ends. They outlive the arena.
typedef struct Temporary {
    struct Temporary *next;
    char path[]; // empty once the file has its real name
} Temporary;
static Temporary *volatile temporaries;

static void remove_temporaries(void) {
    for (const Temporary *file = temporaries; file; file = file->next) {
        if (file->path[0]) {
            unlink(file->path);
        }
    }
}

static char *remember_temporary(const M1Arena *arena, const char *path) {
    if (!temporaries) {
        m1_system_at_end(remove_temporaries);
    }
    Temporary *file = malloc(sizeof *file + strlen(path) + 1);
    if (!file) {
        m1_arena_exhausted(arena);
    }
    memcpy(file->path, path, strlen(path) + 1);
    file->next = temporaries;
    temporaries = file;
    return file->path;
}

static const char *open_temporary(M1Output *output) {
    M1Arena *arena = &output->cli->arena;
    M1Buffer name = {.arena = arena};
    const char *path = NULL;
    unsigned attempt = 0;
    do {
        name.count = 0;
        m1_buffer_text(&name, ".macro1-");
        m1_buffer_decimal(&name, (uint64_t)getpid() * 1000 + attempt++, 0);
        path = m1_path_beside(arena, output->target, m1_buffer_string(&name));
        output->descriptor = m1_system_open(path, O_WRONLY | O_CREAT | O_EXCL);
    } while (output->descriptor < 0 && errno == EEXIST);
    if (output->descriptor < 0) {
        return strerror(errno);
    }
    output->temporary = remember_temporary(arena, path);
    return NULL;
}

// Returns why a file that is there must not be replaced, or NULL.
static const char *judge_old_file(M1Output *output, size_t size) {
    M1Arena *arena = &output->cli->arena;
    M1WholeFile *file = &output->file;
    int descriptor = access(file->path, W_OK) == 0 ? m1_system_open(file->path, O_RDONLY) : -1;
    if (descriptor < 0) {
        return strerror(errno);
    }
    M1Input old = {.name = output->target};
    const char *trouble =
        m1_file_read_up_to(arena, descriptor, size, M1_REPLACE_SAMPLE, &old.bytes);
    const char *refusal = NULL;
    if (!trouble && !m1_replace_is_harmless(arena, old.bytes)) {
        lseek(descriptor, 0, SEEK_SET);
        trouble = m1_file_read_up_to(arena, descriptor, size, M1_LARGEST_INPUT, &old.bytes);
        refusal = trouble ? NULL : m1_replace_refusal(arena, &old, file->kind, file->bytes);
    }
    close(descriptor);
    return refusal ? m1_buffer_format(arena, "%s; name another output, or remove the file first",
                                      refusal)
                   : trouble;
}

// `status` is that of the old file, if one exists.
static const char *begin_file(M1Output *output, M1FileStatus *status, bool exists) {
    M1Cli *cli = output->cli;
    if (!exists && !m1_system_status(m1_path_beside(&cli->arena, output->target, "."), status)) {
        return strerror(errno);
    }
    M1KnownFile *known =
        m1_known_file(cli, status, exists ? "" : m1_path_last_part(output->target));
    const char *trouble = m1_known_file_use(cli, known, M1_FILE_OUTPUT, output->file.path);
    if (trouble || output->file.is_withheld) {
        return trouble;
    }
    known->use = output->is_typed ? M1_FILE_UNUSED : known->use;
    trouble = exists ? judge_old_file(output, status->size) : NULL;
    trouble = trouble ? trouble : open_temporary(output);
    if (!trouble && exists) {
        m1_system_permit(output->descriptor, status);
    }
    return trouble;
}

// Text may follow other text down a stream, but each output named "-" wants it to itself.
static const char *begin_stream(M1Output *output) {
    M1Cli *cli = output->cli;
    const M1WholeFile *file = &output->file;
    bool is_binary = file->kind == M1_OUTPUT_BINARY || file->kind == M1_OUTPUT_PUNCH ||
                     file->kind == M1_OUTPUT_SOURCE_TAPE;
    M1FileStatus status;
    if (output->is_inherited && !m1_system_is_writable_stream(output->descriptor)) {
        return "it is not open for writing";
    }
    if (!output->is_inherited) {
        output->descriptor = m1_system_open(file->path, O_WRONLY);
    }
    if (output->descriptor < 0 || !m1_system_status_of(output->descriptor, &status)) {
        return strerror(errno);
    }
    if (is_binary && m1_system_is_terminal(output->descriptor)) {
        return "a tape, a picture or sound is not for a terminal; name a file, or redirect it";
    }
    const char *trouble = NULL;
    if (strcmp(file->path, "-") == 0) {
        trouble = m1_known_file_use(cli, m1_known_file(cli, &status, "-"), M1_FILE_OUTPUT, "-");
    }
    if (!trouble && status.kind != M1_DEVICE) {
        trouble = m1_known_file_use(cli, m1_known_file(cli, &status, ""),
                                    is_binary ? M1_FILE_OUTPUT : M1_FILE_TEXT_STREAM, file->path);
    }
    return trouble;
}

// Returns the descriptor that a path stands for, or -1. Renaming over the file that the shell has
// opened as standard output or error would lose what it holds, so that file counts as the stream.
static int inherited_descriptor(M1Arena *arena, const char *path, const char **target) {
    int descriptor = STDOUT_FILENO;
    *target = strcmp(path, "-") == 0 ? path : m1_system_resolve(arena, path, &descriptor);
    M1FileStatus file;
    M1FileStatus stream;
    bool is_file = descriptor < 0 && m1_system_status(path, &file) && file.kind == M1_ORDINARY_FILE;
    for (int standard = STDOUT_FILENO; is_file && standard <= STDERR_FILENO; standard++) {
        if (m1_system_status_of(standard, &stream) && stream.device == file.device &&
            stream.number == file.number) {
            return standard;
        }
    }
    return descriptor;
}

bool m1_file_is_standard_output(M1Cli *cli, const char *path) {
    const char *target = NULL;
    return path && inherited_descriptor(&cli->arena, path, &target) == STDOUT_FILENO;
}

static const char *begin(M1Output *output) {
    const char *path = output->file.path;
    output->descriptor = inherited_descriptor(&output->cli->arena, path, &output->target);
    output->is_inherited = output->descriptor >= 0;
    M1FileStatus status;
    bool exists = !output->is_inherited && m1_system_status(path, &status);
    if (output->is_inherited || (exists && status.kind != M1_ORDINARY_FILE)) {
        return output->file.is_withheld ? NULL : begin_stream(output);
    }
    if (!exists && (errno != ENOENT || !*path)) {
        return strerror(errno);
    }
    return begin_file(output, &status, exists);
}

static void cannot_write(M1Output *output, const char *reason) {
    const char *path = strcmp(output->file.path, "-") == 0 ? "standard output" : output->file.path;
    if (!output->is_typed) {
        m1_cli_fail(output->cli, "cannot write '%s': %s", path, reason);
    }
    m1_diag_report(&output->cli->diags, M1_E_SCRIPT, (M1Span){0}, "cannot write '%s': %s", path,
                   reason);
    output->has_failed = true;
}

static M1Output *create(M1Cli *cli, M1WholeFile file) {
    M1Output *output = M1_NEW(&cli->arena, M1Output, 1);
    *output = (M1Output){.cli = cli, .file = file};
    const char *trouble = begin(output);
    if (trouble) {
        cannot_write(output, trouble);
    }
    return output;
}

M1Output *m1_file_create(M1Cli *cli, const char *path, M1OutputKind kind) {
    return create(cli, (M1WholeFile){.path = path, .kind = kind});
}

const char *m1_file_try_create(M1Cli *cli, const char *path, M1OutputKind kind, bool is_typing,
                               M1Output **output) {
    *output = M1_NEW(&cli->arena, M1Output, 1);
    **output = (M1Output){.cli = cli, .file = {.path = path, .kind = kind}, .is_typed = is_typing};
    return begin(*output);
}

void m1_file_append(M1Output *output, M1Bytes bytes) {
    for (size_t done = 0; done < bytes.size && !output->has_failed;) {
        unsigned piece = bytes.size - done < INT_MAX ? (unsigned)(bytes.size - done) : INT_MAX;
        ssize_t written = write(output->descriptor, bytes.data + done, piece);
        if (written < 0 && errno != EINTR) {
            cannot_write(output, strerror(errno));
        }
        done += written > 0 ? (size_t)written : 0;
    }
}

void m1_file_revise_head(M1Output *output, M1Bytes bytes) {
    if (output->temporary && lseek(output->descriptor, 0, SEEK_SET) == 0) {
        m1_file_append(output, bytes);
    }
}

void m1_file_commit(M1Output *output) {
    if (!output->is_inherited && close(output->descriptor) != 0) {
        cannot_write(output, strerror(errno));
    }
    if (!output->temporary || output->has_failed) {
        return;
    }
    const char *trouble =
        m1_system_replace(output->temporary, output->target, output->file.is_disposable);
    if (trouble) {
        cannot_write(output, trouble);
    } else {
        output->temporary[0] = '\0';
    }
}

// A disassembly gets its seal only in a file, where a later run can look for it.
static M1Bytes final_bytes(const M1Output *output) {
    bool needs_seal = output->file.kind == M1_OUTPUT_DISASSEMBLY && output->temporary;
    return needs_seal ? m1_replace_seal(&output->cli->arena, output->file.bytes)
                      : output->file.bytes;
}

void m1_file_write_all(M1Cli *cli, const M1WholeFile *files, size_t count) {
    M1_VECTOR(M1Output *) outputs = {0};
    for (size_t i = 0; i < count; i++) {
        M1Output *output = files[i].path ? create(cli, files[i]) : NULL;
        if (output && !files[i].is_withheld) {
            M1_PUSH(&cli->arena, &outputs) = output;
        }
    }
    for (size_t i = 0; i < outputs.count; i++) {
        m1_file_append(outputs.items[i], final_bytes(outputs.items[i]));
    }
    for (size_t i = 0; i < outputs.count; i++) {
        m1_file_commit(outputs.items[i]);
    }
}

void m1_file_write(M1Cli *cli, const char *path, M1OutputKind kind, M1Bytes bytes) {
    m1_file_write_all(cli, &(M1WholeFile){.path = path, .kind = kind, .bytes = bytes}, 1);
}

void m1_file_print(M1Cli *cli, M1Bytes bytes) {
    M1Output output = {.cli = cli, .file = {.path = "-"}, .descriptor = STDOUT_FILENO};
    m1_file_append(&output, bytes);
}
