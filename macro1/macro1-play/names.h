// What a program's files are called in its page.

#ifndef M1_PLAY_NAMES_H
#define M1_PLAY_NAMES_H

#include "cli.h"

// Each folder is absolute, and ends in a slash.
typedef struct {
    M1Cli *cli;
    const char *library;
    const char *top; // the names begin after this; it may be empty
} M1Naming;

// Chooses the names of the files that have been read, and of the folders that they were sought in.
M1Naming m1_naming_choose(M1Cli *cli, const M1Strings *folders);

// Each takes a path as the user or an #include gave it.
const char *m1_naming_file(const M1Naming *naming, const char *path);
const char *m1_naming_folder(const M1Naming *naming, const char *path);

#endif
