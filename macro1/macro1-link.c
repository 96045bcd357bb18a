// macro1-link: a base program and its patches to one tape with one start word.

#include "link/link_map.h"
#include "listing/listing.h"
#include "punching.h"

typedef struct {
    M1LoadOptions load;
    M1PunchingOptions punching;
    const char *map;
    const char *listing;
} Settings;

enum { MAP = M1_OPTION_LONG, LISTING, PATCH_ONLY };

static const M1Option link_options[] = {
    {MAP, "map", "[FILE]", "report the replaced words, new ranges and free core"},
    {LISTING, "listing", "FILE", "list the source patches"},
    {PATCH_ONLY, "patch-only", NULL, "punch only the patches, to read in after the base"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    (void)cli;
    Settings *s = settings;
    if (key == MAP) {
        s->map = value ? value : "-";
    } else if (key == LISTING) {
        s->listing = value;
    } else {
        s->punching.tape.patches_only = true;
    }
}

static void make_listing(M1Buffer *out, M1Cli *cli, const M1Program *program) {
    for (size_t i = 0; i < program->patches.count; i++) {
        const M1Assembly *assembly = program->patches.items[i].assembly;
        if (assembly) {
            m1_buffer_text(out, out->count ? "\f" : "");
            m1_listing_write(out, assembly, &(M1ListingOptions){0});
        }
    }
    if (!out->count) {
        m1_cli_misuse(cli, "--listing needs a patch that is a source; macro1-dis lists a tape");
    }
}

// After an error nothing is written, and the earlier outputs stay as they were.
static void write_outputs(M1Cli *cli, const Settings *s, const M1Program *program) {
    enum { TAPE, LIST, LINK_MAP, OUTPUTS };
    const M1Buffer empty = {.arena = &cli->arena};
    M1Buffer bytes[OUTPUTS] = {empty, empty, empty};
    if (s->punching.output) {
        m1_punch(&bytes[TAPE], &cli->diags, program, s->punching.tape);
    }
    if (s->listing) {
        make_listing(&bytes[LIST], cli, program);
    }
    if (s->map) {
        m1_link_map_write(&bytes[LINK_MAP], program);
    }
    const M1WholeFile files[OUTPUTS] = {
        {.path = s->punching.output,
         .kind = M1_OUTPUT_BINARY,
         .bytes = m1_buffer_bytes(&bytes[TAPE])},
        {.path = s->listing, .bytes = m1_buffer_bytes(&bytes[LIST])},
        {.path = s->map, .bytes = m1_buffer_bytes(&bytes[LINK_MAP])},
    };
    if (!cli->diags.errors) {
        m1_cli_report(cli);
        m1_file_write_all(cli, files, OUTPUTS);
    }
}

int main(int argc, char **argv) {
    Settings s = {0};
    const M1OptionGroup groups[] = {
        m1_load_options(&s.load),
        m1_punching_options(&s.punching),
        {"Linking", link_options, M1_COUNT(link_options), take_option, &s},
        m1_input_options(&s.load.input),
    };
    const M1Command command = {
        "macro1-link", "[OPTION]... BASE... --patch FILE [--patch FILE]... -o TAPE",
        "Lays patches over a PDP-1 program and punches one tape. The base and each patch\n"
        "may be source or tape. A source patch sees the names and macros of all before it.",
        groups, M1_COUNT(groups)};
    M1Cli cli;
    m1_cli_begin(&cli, &command, argc, argv);
    if (!cli.operands.count) {
        m1_cli_misuse(&cli, "no base program is given");
    }
    if (!s.punching.output && !s.map && !s.listing) {
        m1_cli_misuse(&cli, "name the tape to punch with -o, or ask for --map");
    }
    if (s.punching.tape.patches_only && !s.load.patches.count) {
        m1_cli_misuse(&cli, "--patch-only needs a --patch");
    }
    M1Request *request = m1_load_request(&cli, &s.load, cli.operands.items, cli.operands.count);
    request->start = s.punching.start;
    if (!s.punching.tape.is_format_required) {
        s.punching.tape.format = m1_usual_format(request);
    }
    M1Program *program = m1_load(&cli.diags, request);
    if (program) {
        write_outputs(&cli, &s, program);
    }
    return m1_cli_end(&cli, M1_EXIT_SUCCESS);
}
