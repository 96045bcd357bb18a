// The two ways in which words lie on an object tape: as pairs for READ IN, and in checksummed
// blocks for a loader. object_tape.c decides which comes next, and these read it into the tape's
// image.

#ifndef M1_TAPE_BLOCKS_H
#define M1_TAPE_BLOCKS_H

#include "tape/object_tape.h"
#include "tape/words.h"

// Reads pairs into the field that begins at `field`, and sets the tape's ending at the first word
// that begins none. `loader_frames`, unless NULL, takes the frame of each word from 7751 to 7777.
void m1_blocks_read_pairs(M1ObjectTape *tape, M1WordReader *reader, uint32_t field,
                          uint32_t *loader_frames);

// Reads blocks of the tape's format, and sets its ending: at the start word, at the block that
// replaces the exit of the loader for fields, or at damage after which nothing can be read.
void m1_blocks_read(M1ObjectTape *tape, M1WordReader *reader);

// Returns whether a block of that format comes next.
bool m1_blocks_is_next(M1TapeFormat format, M1WordReader reader);

// Moves on from the frame `from` to where reading can go on after damage, if there is such a place.
bool m1_blocks_resume(M1TapeFormat format, M1WordReader *reader, uint32_t from);

#endif
