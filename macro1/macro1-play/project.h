// What macro1-play writes into a page: a command line, and the files that it names or includes.
// web/src/files/project.ts reads it.

#ifndef M1_PLAY_PROJECT_H
#define M1_PLAY_PROJECT_H

#include "page.h"

// Appends the run's command line and the files that it has read, as JSON, and returns the page's
// name for the first file. If a program is given, its tape takes the place of its sources.
const char *m1_project_write(M1Buffer *out, M1Cli *cli, const M1PageSettings *settings,
                             M1Program *program, M1Bytes tape);

#endif
