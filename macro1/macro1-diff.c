// macro1-diff: what changed between two builds. It sorts its operands into an old side and a new
// one, in its own forms or in git's, and prints the report.

#include "diff/diff.h"
#include "load.h"

#include <stdlib.h>
#include <unistd.h>

enum { EXACT = M1_OPTION_LONG, BRIEF = 'q' };

typedef struct {
    bool exact, brief;
} Settings;

typedef struct {
    const char *const *paths;
    size_t count;
    const char *label; // to show in place of the name of a temporary file, or NULL
} SideFiles;

static const M1Option options[] = {
    {BRIEF, "brief", NULL, "only sum up"},
    {EXACT, "exact", NULL, "compare address with address, and list every word"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    (void)cli;
    (void)value;
    Settings *own = settings;
    *(key == EXACT ? &own->exact : &own->brief) = true;
}

// Git gives PATH OLD-FILE OLD-ID OLD-MODE NEW-FILE NEW-ID NEW-MODE, and for a file that has been
// renamed, the new path and a note as well.
enum { GIT_PATH, GIT_OLD, GIT_OLD_MODE = 3, GIT_NEW, GIT_NEW_MODE = 6, GIT_NEW_PATH, GIT_MOST = 9 };

static bool is_git_mode(const char *text) {
    return strcmp(text, ".") == 0 || (strlen(text) == 6 && strspn(text, "01234567") == 6);
}

// Git's paths may begin with a dash, so its arguments are told by their form, from the end, and are
// kept from the options. Returns how many there are, or 0.
static int count_git_arguments(int argc, char **argv) {
    for (int count = GIT_NEW_PATH; count <= GIT_MOST && count < argc; count += 2) {
        char **first = argv + argc - count;
        if (is_git_mode(first[GIT_OLD_MODE]) && is_git_mode(first[GIT_NEW_MODE])) {
            return count;
        }
    }
    return 0;
}

static void take_git_operands(M1Cli *cli, SideFiles *files) {
    const char **operands = cli->operands.items;
    const char *new_path = operands[cli->operands.count == GIT_MOST ? GIT_NEW_PATH : GIT_PATH];
    files[M1_BEFORE] = (SideFiles){operands + GIT_OLD, 1,
                                   m1_buffer_format(&cli->arena, "a/%s", operands[GIT_PATH])};
    files[M1_AFTER] =
        (SideFiles){operands + GIT_NEW, 1, m1_buffer_format(&cli->arena, "b/%s", new_path)};
}

static void take_operands(M1Cli *cli, SideFiles *files, bool has_patches) {
    const char **operands = cli->operands.items;
    size_t count = cli->operands.count;
    size_t split = 0;
    while (split < count && strcmp(operands[split], "vs") != 0) {
        split++;
    }
    if (split > 0 && split + 1 < count) {
        files[M1_BEFORE] = (SideFiles){operands, split, NULL};
        files[M1_AFTER] = (SideFiles){operands + split + 1, count - split - 1, NULL};
    } else if (count == 2 || (count == 1 && has_patches)) {
        files[M1_BEFORE] = (SideFiles){operands, 1, NULL};
        files[M1_AFTER] = (SideFiles){operands + count - 1, 1, NULL};
    } else {
        m1_cli_misuse(cli, count < 2 ? "two programs are needed, the old and the new"
                                     : "too many files; put 'vs' between the old and the new ones");
    }
    if (strcmp(files[M1_BEFORE].paths[0], "-") == 0 && strcmp(files[M1_AFTER].paths[0], "-") == 0) {
        m1_cli_misuse(cli, "only one side can be standard input");
    }
}

// Prints any errors, and returns whether there were none.
static bool load_side(M1Cli *cli, M1DiffSide *side, const SideFiles *files,
                      const M1LoadOptions *load) {
    M1Request *request = m1_load_request(cli, load, files->paths, files->count);
    M1Input last = request->base.items[files->count - 1];
    if (files->label) {
        last.name = files->label;
        last.path = strchr(files->label, '/') + 1; // its includes are in the working tree
        request->base.items = &last;
    }
    side->name =
        m1_buffer_format(&cli->arena, "%s%s", last.name, load->patches.count ? ", patched" : "");
    // Git names a file that one side lacks /dev/null.
    bool is_absent = files->count == 1 && strcmp(files->paths[0], "/dev/null") == 0;
    request->purpose = M1_LOAD_TO_COMPARE;
    side->program = is_absent ? m1_program_empty(&cli->sources) : m1_load(&cli->diags, request);
    // The warnings of a source are for whoever assembles it. A tape's tell what is not compared.
    if (side->program && !side->program->base.tape) {
        m1_diag_clear(&cli->diags);
    }
    return m1_cli_report(cli) && side->program;
}

// Both sides are loaded even if the first fails, so that the faults of both are told.
static bool load_sides(M1Cli *cli, M1Diff *diff, const SideFiles *files,
                       const M1LoadOptions *load) {
    M1LoadOptions unpatched = *load;
    unpatched.patches.count = 0;
    bool has_old = load_side(cli, &diff->sides[M1_BEFORE], &files[M1_BEFORE], &unpatched);
    return load_side(cli, &diff->sides[M1_AFTER], &files[M1_AFTER], load) && has_old;
}

int main(int argc, char **argv) {
    Settings settings = {0};
    M1LoadOptions load = {0};
    const M1OptionGroup groups[] = {
        {"Report", options, M1_COUNT(options), take_option, &settings},
        m1_load_options(&load),
        m1_input_options(&load.input),
    };
    const M1Command command = {
        "macro1-diff", "[OPTION]... OLD NEW\n[OPTION]... OLD... vs NEW...",
        "Compares what two PDP-1 programs load and where they start, and tells real changes from\n"
        "mere movement. Each may be a tape, a source or a listing. Patches go on the new one.\n"
        "The status is 0 if they are the same, 1 if they differ, and 2 for trouble.",
        groups, M1_COUNT(groups)};
    M1Cli cli;
    int for_git = count_git_arguments(argc, argv);
    m1_cli_begin(&cli, &command, argc - for_git, argv);
    if (for_git && cli.operands.count) {
        m1_cli_misuse(&cli, "'%s' stands before git's arguments", cli.operands.items[0]);
    }
    for (int i = argc - for_git; i < argc; i++) {
        M1_PUSH(&cli.arena, &cli.operands) = argv[i];
    }
    if (cli.operands.count == 1 && !load.patches.count && getenv("GIT_DIFF_PATH_TOTAL")) {
        m1_cli_say(&cli, "%s is not merged", cli.operands.items[0]);
        return m1_cli_end(&cli, M1_EXIT_SUCCESS);
    }
    SideFiles files[M1_SIDES];
    if (for_git) {
        take_git_operands(&cli, files);
    } else {
        take_operands(&cli, files, load.patches.count > 0);
    }
    M1Diff diff = {0};
    if (!load_sides(&cli, &diff, files, &load)) {
        return m1_cli_end(&cli, M1_EXIT_TROUBLE);
    }
    M1Buffer report = {.arena = &cli.arena};
    m1_diff_compare(&diff, &cli.arena, settings.exact);
    m1_diff_report(&report, &diff, settings.brief, m1_cli_wants_colour(STDOUT_FILENO));
    m1_file_print(&cli, m1_buffer_bytes(&report));
    // Git takes any other status for the death of the program.
    return m1_cli_end(&cli, for_git || m1_diff_is_empty(&diff) ? M1_EXIT_SUCCESS : M1_EXIT_FAULT);
}
