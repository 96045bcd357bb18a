// A listing is known by its extension or by how it begins, so each file is looked at before it goes
// to the loader.

#include "macro1-diff/side.h"

#include "files.h"
#include "inspect/listed.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool can_be_read_again(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// What came down a pipe is gone from it, so the loader gets a copy as its standard input.
static const M1Program *load_piped(M1Cli *cli, const M1LoadOptions *options, M1Bytes bytes) {
    static const char *const standard_input[] = {"-"};
    FILE *copy = tmpfile();
    int real_input = dup(STDIN_FILENO);
    if (!copy || fwrite(bytes.data, 1, bytes.size, copy) != bytes.size || fflush(copy) != 0 ||
        lseek(fileno(copy), 0, SEEK_SET) != 0 || dup2(fileno(copy), STDIN_FILENO) < 0) {
        m1_cli_fail(cli, "cannot keep a copy of a piped input: %s", strerror(errno));
    }
    const M1Program *program = m1_load_program(cli, options, standard_input, 1);
    if (real_input >= 0) {
        dup2(real_input, STDIN_FILENO);
        close(real_input);
    }
    fclose(copy);
    return program;
}

static const M1Program *load_listing(M1Cli *cli, const M1LoadOptions *options, const char *path,
                                     M1Bytes bytes) {
    if (options->patches.count) {
        m1_cli_misuse(cli, "a patch goes on a tape or a source, and '%s' is a listing", path);
    }
    M1Content content = m1_content_of(bytes);
    if (content != M1_CONTENT_TEXT) {
        m1_input_refuse(cli, path, content, "a listing");
        return NULL;
    }
    return m1_listed_read(m1_file_name(path), bytes, &cli->diags);
}

static const M1Program *load_files(M1Cli *cli, M1DiffSide *side, const M1SideFiles *files,
                                   const M1LoadOptions *options) {
    const char *path = files->paths[0];
    if (files->count > 1) {
        return m1_load_program(cli, options, files->paths, files->count);
    }
    if (strcmp(path, "/dev/null") == 0) { // as git names a file that one side lacks
        return m1_program_empty(&cli->sources);
    }
    M1Bytes bytes = m1_file_read(cli, path);
    side->is_listing = m1_file_has_extension(path, ".lst") || m1_listed_is_listing(bytes);
    if (side->is_listing) {
        return load_listing(cli, options, path, bytes);
    }
    return can_be_read_again(path) ? m1_load_program(cli, options, files->paths, 1)
                                   : load_piped(cli, options, bytes);
}

bool m1_side_load(M1Cli *cli, M1DiffSide *side, const M1SideFiles *files,
                  const M1LoadOptions *options) {
    size_t first_file = cli->sources.files.count;
    const char *own_name = m1_file_name(files->paths[files->count - 1]);
    side->name = files->label ? files->label : own_name;
    side->program = load_files(cli, side, files, options);
    if (files->count == 1 && first_file < cli->sources.files.count) {
        cli->sources.files.items[first_file]->name = side->name;
    }
    if (options->patches.count) {
        M1Buffer name = {.arena = &cli->arena};
        m1_buffer_printf(&name, "%s, patched", side->name);
        side->name = m1_buffer_string(&name);
    }
    // The warnings of a source are for whoever assembles it. A tape's tell what is not compared.
    if (side->program && !side->program->base.tape) {
        m1_diag_clear(&cli->diags);
    }
    return m1_cli_report(cli) && side->program;
}
