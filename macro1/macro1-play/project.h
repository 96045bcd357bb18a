// What macro1-play writes into a page: a command line, and the files that it names or includes.
// web/src/files/project.ts reads it.

#ifndef M1_PLAY_PROJECT_H
#define M1_PLAY_PROJECT_H

#include "page.h"

typedef struct M1Project M1Project;

// An option as it was given.
typedef struct {
    const M1Option *option;
    const char *value;
    bool is_for_loading; // so a finished tape has no need of it
} M1GivenOption;

// Stands between the command line and one group of options, and notes each that passes.
typedef struct {
    M1Project *project;
    M1OptionGroup group;
} M1OptionRecorder;

// Start one as `M1Project project = {.cli = cli};`.
struct M1Project {
    M1Cli *cli;
    const M1PageSettings *settings;
    M1OptionRecorder recorders[M1_PAGE_GROUPS];
    M1_VECTOR(M1GivenOption) options;
    M1Strings operands;
    M1_VECTOR(M1Input) files;
};

// Does what m1_page_options does, and has the project note the options as they are read.
void m1_project_options(M1Project *project, M1PageSettings *settings,
                        M1OptionGroup groups[M1_PAGE_GROUPS]);

// Once the program is loaded, one of these takes its files: all that were read, or just its tape.
void m1_project_take_sources(M1Project *project);
void m1_project_take_tape(M1Project *project, M1Program *program, M1Bytes tape);

// Appends the project as JSON.
void m1_project_write(M1Buffer *out, const M1Project *project);

#endif
