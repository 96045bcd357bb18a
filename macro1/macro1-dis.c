// macro1-dis: a tape to source that assembles to the same image.

#include "dis/disassemble.h"
#include "load.h"

enum { NO_ADDRESSES = M1_OPTION_LONG };

typedef struct {
    const char *output;
    M1DisassemblyOptions disassembly;
} Settings;

static const M1Option options[] = {
    {'o', "output", "FILE", "write the source to FILE, not to standard output"},
    {NO_ADDRESSES, "no-addresses", NULL, "leave out the comment with each address and word"},
};

static void take_option(M1Cli *cli, void *settings, int key, const char *value) {
    (void)cli;
    Settings *own = settings;
    if (key == 'o') {
        own->output = value;
    } else {
        own->disassembly.no_addresses = true;
    }
}

int main(int argc, char **argv) {
    Settings settings = {.output = "-"};
    M1LoadOptions load = {0};
    const M1OptionGroup groups[] = {
        {"Output", options, M1_COUNT(options), take_option, &settings},
        m1_load_options(&load),
        m1_input_options(&load.input),
    };
    const M1Command command = {
        "macro1-dis", "[OPTION]... TAPE",
        "Writes Macro source that assembles to the same image as a PDP-1 tape.", groups,
        M1_COUNT(groups)};
    M1Cli cli;
    m1_cli_begin(&cli, &command, argc, argv);
    if (!cli.operands.count) {
        m1_cli_misuse(&cli, "no tape is named");
    }
    const M1Program *program =
        m1_load(&cli.diags, m1_load_request(&cli, &load, cli.operands.items, cli.operands.count));
    if (m1_cli_report(&cli) && program) {
        M1Buffer source = {.arena = &cli.arena};
        settings.disassembly.names = &program->names;
        const M1Dialect *dialect = load.input.request.assembler.dialect;
        settings.disassembly.short_names_only = dialect && dialect->short_names;
        m1_disassemble(&source, &program->image, &settings.disassembly);
        m1_file_write(&cli, settings.output, M1_OUTPUT_DISASSEMBLY, m1_buffer_bytes(&source));
        return m1_cli_end(&cli, M1_EXIT_SUCCESS);
    }
    return m1_cli_end(&cli, M1_EXIT_FAULT);
}
