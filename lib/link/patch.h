// A patch changes a finished program, its base, as a second tape would when read in after the
// first. Replacing words is its purpose, and draws no message. Whatever else it would do to the
// base, without having asked for it, is reported.

#ifndef M1_LINK_PATCH_H
#define M1_LINK_PATCH_H

#include "link/program.h"

// A tape does not show its variables, constants and reserved space. Before the first patch, this
// takes them from the image of a source, wherever that agrees with the tape.
void m1_patch_learn_storage(M1Program *program, const M1Image *source);

// A source patch must be the last unit that the program's assembler made.
void m1_patch_apply(M1Program *program, M1Layer patch, M1Diagnostics *diags);

// Fills an empty image with the words that the patches store, and the program's start address.
void m1_patch_overlay(M1Image *overlay, const M1Program *program);

#endif
