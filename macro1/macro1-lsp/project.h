// The file macro1.project describes the programs in its folder and below. Each line is written as
// the arguments of a command are. A line that names files is one program, and a line that has only
// options holds for all:
//
//     -I lib -Wno-six-characters
//     macros.mac game.mac stars.mac -D lives=3
//     old/spacewar.mac --dialect=1963 --patch old/score.mac

#ifndef M1_LSP_PROJECT_H
#define M1_LSP_PROJECT_H

#include "server.h"

typedef struct {
    M1Strings words;
    unsigned number; // From 1.
    bool names_files;
} M1ProjectLine;

// A zeroed one stands for no project file.
typedef struct {
    const char *path;
    M1_VECTOR(M1ProjectLine) lines;
    M1Strings troubles; // What is wrong with it, each with its place.
} M1ProjectFile;

// Reads the nearest project file in the folder of `path` or above.
M1ProjectFile m1_project_find(M1Server *server, const char *path);

// Fills in an analysis' request and its settings for warnings: for a line of the project, or, if
// that is NULL, for the program in the one file at `path`. A file that cannot be read is reported.
void m1_project_prepare(M1Server *server, const M1ProjectFile *project, const M1ProjectLine *line,
                        const char *path, M1Analysis *analysis);

#endif
