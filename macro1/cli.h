// What all the programs share: options and --help from one table, messages, and exit status.

#ifndef M1_CLI_H
#define M1_CLI_H

#include "macro1.h"

enum {
    M1_EXIT_SUCCESS = 0,
    M1_EXIT_FAULT = 1,   // faulty input, a difference or a failed expectation
    M1_EXIT_TROUBLE = 2, // wrong usage, or a file that cannot be read or written
};

// An option with no letter has a key from this number up. Each group counts for itself.
enum { M1_OPTION_LONG = 256 };

typedef struct {
    int key;              // the letter, or M1_OPTION_LONG and up
    const char *name;     // the long name, or NULL
    const char *argument; // as --help shows it, or NULL; "[FILE]" if it may be left out
    const char *help;
} M1Option;

static inline bool m1_option_may_lack_value(const M1Option *option) {
    return option->argument && option->argument[0] == '[';
}

typedef struct {
    const M1Option *option;
    const void *settings; // those of its group
    const char *value;
} M1GivenOption;

typedef struct M1KnownFile M1KnownFile;

// One run of a program.
typedef struct {
    const char *name;
    M1Arena arena;
    M1Sources sources;
    M1Diagnostics diags;
    M1_VECTOR(M1GivenOption) options;
    M1Strings operands;
    M1_VECTOR(M1Input) inputs; // each file that has been read for the loader, included ones too
    M1_VECTOR(M1KnownFile *) known_files; // these two are the table of known_files.c
    M1Map file_numbers;
    // If there is one, it gets the message of a failure or a misuse, and must not return.
    void (*on_refusal)(void *context, const char *message);
    void *context;
} M1Cli;

typedef struct {
    const char *heading;
    const M1Option *options;
    size_t count;
    void (*take)(M1Cli *cli, void *settings, int key, const char *value); // may be NULL
    void *settings;
} M1OptionGroup;

typedef struct {
    const char *name;
    const char *usage;   // what follows the name; a newline begins another form
    const char *summary; // a paragraph for --help
    const M1OptionGroup *groups;
    size_t group_count;
} M1Command;

// Starts the run and hands each option to its group. It answers --help and --version itself.
void m1_cli_begin(M1Cli *cli, const M1Command *command, int argc, char **argv);

// These are the two steps of that, for words that come from elsewhere than the command line. They
// have no --help or --version.
void m1_cli_prepare(M1Cli *cli, const char *name);
void m1_cli_take_words(M1Cli *cli, const M1OptionGroup *groups, size_t group_count,
                       M1Strings words);

// Prints the diagnostics so far, and forgets them. Returns whether there was no error among them.
// The error M1_E_USAGE ends the run as a misuse.
bool m1_cli_report(M1Cli *cli);

// Prints the diagnostics, frees the run, and returns the status for main: M1_EXIT_FAULT in place of
// success if there was an error.
int m1_cli_end(M1Cli *cli, int status);

// Prints "name: message" on standard error, made safe for a terminal.
void m1_cli_say(M1Cli *cli, const char *format, ...) M1_PRINTF(2, 3);

// Each prints an error and ends the run with M1_EXIT_TROUBLE. The second points to --help.
_Noreturn void m1_cli_fail(M1Cli *cli, const char *format, ...) M1_PRINTF(2, 3);
_Noreturn void m1_cli_misuse(M1Cli *cli, const char *format, ...) M1_PRINTF(2, 3);

// Returns the index of an option's value in `choices`, such as "auto|hardware|step". Any other is a
// misuse.
int m1_cli_choice(M1Cli *cli, const char *option, const char *value, const char *choices);

// Returns an option's value as a decimal count within bounds. Any other is a misuse.
uint64_t m1_cli_count(M1Cli *cli, const char *option, const char *value, uint64_t least,
                      uint64_t most);

// Returns whether a descriptor is a terminal, and the environment does not forbid colour.
bool m1_cli_wants_colour(int descriptor);

#endif
