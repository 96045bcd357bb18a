// The options that a player's page keeps. macro1-play checks them and writes them into the page,
// and the page reads them again, with this same table, each time that it loads its program.

#ifndef M1_PAGE_H
#define M1_PAGE_H

#include "setup.h"

// Where a page has the files that `#include <...>` finds. web/build/examples.js puts them there.
#define M1_PAGE_LIBRARY "<library>/"

// The zero value is the default.
typedef struct {
    M1LoadOptions load;
    M1Setup setup;
    unsigned screens; // 0 leaves it to the page to tell
} M1PageSettings;

enum { M1_PAGE_GROUPS = 4 };

void m1_page_options(M1PageSettings *settings, M1OptionGroup groups[M1_PAGE_GROUPS]);

#endif
