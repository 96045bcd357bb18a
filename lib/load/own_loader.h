// Reading an object tape, whatever loader it brings.

#ifndef M1_LOAD_OWN_LOADER_H
#define M1_LOAD_OWN_LOADER_H

#include "tape/object_tape.h"

// Reads the first program on a tape, as m1_object_read does. If that program is a loader for the
// rest of the tape, it is run, and the image is what it loads. Nothing is reported.
M1ObjectTape *m1_load_tape(M1Arena *arena, const M1File *file);

#endif
