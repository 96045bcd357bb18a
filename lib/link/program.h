// A program as every tool takes it: a tape or sources, with any patches laid over it, and all that
// is known about its names and lines.

#ifndef M1_LINK_PROGRAM_H
#define M1_LINK_PROGRAM_H

#include "asm/assembler.h"

typedef struct {
    M1Sources *sources;
    M1Assembler *assembler; // for expressions over the program's symbols
    M1Image image;
    bool has_own_loader; // only running the tape gives the image
    M1Symbols symbols;
    M1AddressNames names;
    const M1Event *origins[M1_CORE_WORDS]; // the event that made each word, if a source did
} M1Program;

#endif
