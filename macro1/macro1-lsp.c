// macro1-lsp: the language server, which an editor starts and talks to on the standard streams.

#include "macro1-lsp/server.h"
#include "system.h"

#include <unistd.h>

static const M1Option options[] = {
    {M1_OPTION_LONG, "stdio", NULL, "use the standard streams, as it does anyway"},
};

int main(int argc, char **argv) {
    const M1OptionGroup group = {"Connection", options, M1_COUNT(options), NULL, NULL};
    const M1Command command = {
        "macro1-lsp", "[OPTION]...",
        "Serves PDP-1 Macro to an editor, by the Language Server Protocol on standard\n"
        "input and output. A file macro1.project may give the assembler's options.",
        &group, 1};
    M1Server server = {0};
    m1_cli_begin(&server.cli, &command, argc, argv);
    if (server.cli.operands.count) {
        m1_cli_misuse(&server.cli, "no file is named here; the editor opens them");
    }
    if (m1_system_is_terminal(STDIN_FILENO)) {
        m1_cli_say(&server.cli, "waiting for an editor; 'man macro1-lsp' shows how to set one up");
    }
    return m1_cli_end(&server.cli, m1_server_run(&server));
}
