// macro1: sources to a tape and a listing.

#include "base/path.h"
#include "listing/listing.h"
#include "load.h"
#include "macro1/depends.h"
#include "pdp1/core_map.h"
#include "tape/symbol_tape.h"

enum { LISTING = M1_OPTION_LONG, NO_LISTING, LISTING_FORMAT, MAP, START };

static const M1Option options[] = {
    {'o', "output", "FILE", "the tape; otherwise NAME.rim beside the first source"},
    {'r', NULL, NULL, "punch pure read-in format, with no block loader"},
    {START, "start", "ADDRESS", "the start address, whatever the sources say"},
    {LISTING, "listing", "FILE", "the listing; otherwise NAME.lst, likewise"},
    {NO_LISTING, "no-listing", NULL, "write no listing"},
    {LISTING_FORMAT, "listing-format", "FORM", "classic, or stable to check in and diff"},
    {'d', NULL, NULL, "add the symbol table to the listing"},
    {'x', NULL, NULL, "add the cross-reference to the listing"},
    {'m', NULL, NULL, "list the expansions of macros"},
    {MAP, "map", NULL, "show the used, reserved and free ranges of core"},
    {'s', NULL, NULL, "write the symbol tape for DDT, NAME.sym"},
    {'S', NULL, "FILE", "read symbols from a symbol tape"},
    {'p', NULL, NULL, "write the permanent symbols as source, NAME.prm"},
    {'M', NULL, "FILE", "write what the tape depends on, as rules for make"},
};

typedef struct {
    M1LoadOptions load; // its symbols are the tapes of -S
    M1ListingOptions listing;
    const char *tape_path, *listing_path, *depends_path;
    bool read_in, no_listing, map, symbols, permanent;
} Settings;

static void take_option(M1Cli *cli, void *data, int key, const char *value) {
    Settings *settings = data;
    settings->read_in |= key == 'r';
    settings->symbols |= key == 's';
    settings->permanent |= key == 'p';
    settings->map |= key == MAP;
    settings->listing.symbol_table |= key == 'd';
    settings->listing.cross_reference |= key == 'x';
    settings->listing.expansions |= key == 'm';
    // `--listing b.mac a.mac` is a slip that would cost a source.
    if ((key == 'o' || key == 'M' || key == LISTING) && m1_path_has_extension(value, ".mac")) {
        m1_cli_misuse(cli, "'%s' is named like a source, and will not be written as an output",
                      value);
    }
    if (key == 'o') {
        settings->tape_path = value;
    } else if (key == 'M') {
        settings->depends_path = value;
    } else if (key == START) {
        settings->load.input.request.start = value;
    } else if (key == 'S') {
        M1_PUSH(&cli->arena, &settings->load.symbols) = value;
    } else if (key == LISTING || key == NO_LISTING) {
        settings->listing_path = value;
        settings->no_listing = key == NO_LISTING;
    } else if (key == LISTING_FORMAT) {
        settings->listing.stable = m1_cli_choice(cli, "--listing-format", value, "classic|stable");
    }
}

// Outputs are named after the first source, or else the tape. NULL if neither is a file.
static const char *output_path(M1Cli *cli, const Settings *settings, const char *extension) {
    const char *model = cli->operands.items[0];
    if (!m1_file_is_ordinary(cli, model)) {
        model = settings->tape_path && m1_file_is_ordinary(cli, settings->tape_path)
                    ? settings->tape_path
                    : NULL;
    }
    return model ? m1_path_with_extension(&cli->arena, model, extension) : NULL;
}

static const char *required_path(M1Cli *cli, const Settings *settings, const char *extension) {
    const char *path = output_path(cli, settings, extension);
    if (!path) {
        m1_cli_misuse(cli, "the source is no file to name the %s file after; give -o FILE",
                      extension);
    }
    return path;
}

static M1WholeFile make_tape(M1Cli *cli, const Settings *settings, const M1Request *request,
                             const M1Assembly *assembly) {
    M1Buffer out = {.arena = &cli->arena};
    if (!cli->diags.errors) {
        M1TapeFormat format = settings->read_in ? M1_FORMAT_READ_IN : m1_usual_format(request);
        m1_output_tape(&out, assembly, format, &cli->diags);
    }
    const char *path =
        settings->tape_path ? settings->tape_path : output_path(cli, settings, ".rim");
    return (M1WholeFile){
        .path = path ? path : "-", .kind = M1_OUTPUT_BINARY, .bytes = m1_buffer_bytes(&out)};
}

static M1WholeFile make_symbol_tape(M1Cli *cli, const Settings *settings, const M1Request *request,
                                    const M1Assembly *assembly) {
    M1Buffer out = {.arena = &cli->arena};
    size_t count = assembly->references.count;
    const char **mentions = M1_NEW(&cli->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        mentions[i] = assembly->references.items[i].name;
    }
    M1SymbolTapeOptions how = {assembly->no_loader, m1_usual_format(request) == M1_FORMAT_MACRO,
                               mentions, count};
    if (!cli->diags.errors) {
        m1_symbol_tape_write(&out, &assembly->symbols, &how, &cli->diags);
    }
    return (M1WholeFile){.path = required_path(cli, settings, ".sym"),
                         .kind = M1_OUTPUT_BINARY,
                         .bytes = m1_buffer_bytes(&out)};
}

static M1WholeFile make_permanent_symbols(M1Cli *cli, const Settings *settings,
                                          const M1Request *request) {
    M1Buffer out = {.arena = &cli->arena};
    m1_output_permanent_symbols(&out, request->assembler.dialect);
    return (M1WholeFile){.path = required_path(cli, settings, ".prm"),
                         .kind = M1_OUTPUT_PERMANENT_SYMBOLS,
                         .bytes = m1_buffer_bytes(&out)};
}

static M1WholeFile make_listing(M1Cli *cli, Settings *settings, const M1Assembly *assembly) {
    M1Buffer out = {.arena = &cli->arena};
    const char *path =
        settings->listing_path ? settings->listing_path : output_path(cli, settings, ".lst");
    if (path) {
        settings->listing.errors = cli->diags.errors;
        m1_listing_write(&out, assembly, &settings->listing);
    }
    return (M1WholeFile){.path = path, .bytes = m1_buffer_bytes(&out), .is_disposable = true};
}

static M1WholeFile make_map(M1Cli *cli, const M1Assembly *assembly) {
    M1Buffer out = {.arena = &cli->arena};
    m1_core_map_write(&out, &assembly->image, m1_symbols_index(&cli->arena, &assembly->symbols));
    return (M1WholeFile){.path = "-", .bytes = m1_buffer_bytes(&out)};
}

static M1WholeFile make_depends(M1Cli *cli, const Settings *settings, const char *tape_path) {
    if (!m1_file_is_ordinary(cli, tape_path)) {
        m1_cli_misuse(cli, "-M needs a tape that is a file, to be the target; give -o FILE");
    }
    size_t named = cli->operands.count + settings->load.symbols.count;
    return (M1WholeFile){.path = settings->depends_path,
                         .bytes = m1_depends_write(cli, tape_path, named)};
}

// After an error the listing and the map are still written, since they help to find it.
static void write_outputs(M1Cli *cli, Settings *settings, const M1Request *request,
                          const M1Assembly *assembly) {
    enum { TAPE, SYMBOLS, DEPENDS, PERMANENT, LIST, CORE_MAP, OUTPUTS };
    M1WholeFile files[OUTPUTS] = {[TAPE] = make_tape(cli, settings, request, assembly)};
    if (settings->symbols) {
        files[SYMBOLS] = make_symbol_tape(cli, settings, request, assembly);
    }
    if (settings->depends_path) {
        files[DEPENDS] = make_depends(cli, settings, files[TAPE].path);
    }
    if (settings->permanent) {
        files[PERMANENT] = make_permanent_symbols(cli, settings, request);
    }
    if (!settings->no_listing) {
        files[LIST] = make_listing(cli, settings, assembly);
    }
    if (settings->map) {
        files[CORE_MAP] = make_map(cli, assembly);
    }
    for (size_t i = TAPE; i <= DEPENDS; i++) {
        files[i].is_withheld = cli->diags.errors > 0;
    }
    m1_file_write_all(cli, files, OUTPUTS);
}

int main(int argc, char **argv) {
    Settings settings = {0};
    const M1OptionGroup groups[] = {
        {"Outputs", options, M1_COUNT(options), take_option, &settings},
        m1_input_options(&settings.load.input),
    };
    const M1Command command = {
        "macro1", "[-dmprsx] [-S FILE] [OPTION]... FILE...",
        "Assembles PDP-1 Macro sources, as one program, into a paper tape and a listing.\n"
        "A FILE of - is standard input.",
        groups, M1_COUNT(groups)};
    M1Cli cli;
    m1_cli_begin(&cli, &command, argc, argv);
    if (!cli.operands.count) {
        m1_cli_misuse(&cli, "no source is named");
    }
    M1Request *request =
        m1_load_request(&cli, &settings.load, cli.operands.items, cli.operands.count);
    request->assembler.keep_references = settings.listing.cross_reference || settings.symbols;
    const M1Assembly *assembly = m1_assemble(&cli.diags, request);
    if (assembly && !assembly->is_cut_short) {
        write_outputs(&cli, &settings, request, assembly);
    }
    return m1_cli_end(&cli, M1_EXIT_SUCCESS);
}
