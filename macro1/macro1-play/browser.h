// Showing a page in the user's browser.

#ifndef M1_PLAY_BROWSER_H
#define M1_PLAY_BROWSER_H

#include "cli.h"

// Returns the path for a page that the user has not placed, and makes its folder. One name always
// gets the same path, so the browser finds the edits that it has stored for it.
const char *m1_browser_place(M1Cli *cli, const char *name);

// Opens a file with $BROWSER, or else as the desktop would. Trouble ends the run.
void m1_browser_open(M1Cli *cli, const char *path);

#endif
