// The source files of one program: those that the caller gives, and those that they include.

#ifndef M1_LOAD_SOURCES_H
#define M1_LOAD_SOURCES_H

#include "macro1.h"

typedef struct M1SourceSet M1SourceSet;

// One of the functions of input.h that add a file.
typedef const M1File *M1AddFile(M1Diagnostics *diags, const M1Input *input);

M1SourceSet *m1_sources_new(M1Diagnostics *diags, const M1Request *request);

// Adds the inputs, and returns a file for each. A file is NULL after an error.
const M1File **m1_sources_add(M1SourceSet *set, M1Inputs inputs, M1AddFile *add);

// Returns the means by which the assembler finds the file of an #include.
M1Includer m1_sources_includer(M1SourceSet *set);

#endif
