// What the operator does before a program runs: the options that set up the machine, and carrying
// them out. macro1-sim, macro1-play and the player's page all share this.

#ifndef M1_SETUP_H
#define M1_SETUP_H

#include "load.h"
#include "script/script.h"

// Addresses and words stay as text until the program's symbols are known. The zero value is the
// default.
typedef struct {
    const char *start, *test_word, *reader;
    uint8_t switches;
    M1Multiply multiply;
    M1Screens screens;
    bool has_sixteen_channels, is_lenient, checks;
    M1Pen pen;
    M1Buffer keys;
} M1Setup;

M1OptionGroup m1_setup_options(M1Setup *setup);

// Loads a program that is to be run, and gives the tape to read in. Returns NULL after an error.
M1Program *m1_setup_load(M1Cli *cli, const M1Setup *setup, M1Request *request, M1Bytes *tape);

// Sets the switches and reads the tape in, so that the program's first instruction is next. Any
// fault is left in the diagnostics.
void m1_setup_machine(M1Cli *cli, const M1Setup *setup, M1Session *session, M1Bytes tape);

// Returns an option's value as an address in the program. Any other value is a misuse.
uint32_t m1_setup_address(M1Cli *cli, M1Program *program, const char *option,
                          const char *expression);

#endif
