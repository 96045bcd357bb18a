// DEC's MACRO punches a program's title on the leader of its tape, in letters that a person can
// read from the holes. Each takes six frames. They lack the eighth hole, so the loader passes over
// them.

#ifndef M1_TAPE_TITLE_H
#define M1_TAPE_TITLE_H

#include "base/buffer.h"

#include <stdbool.h>

// Punches UTF-8 text from its first character that is no space up to a newline or middle dot.
void m1_title_punch(M1Buffer *out, M1Bytes text);

// Returns whether a character would be punched as itself.
bool m1_title_has_letter(uint32_t code_point);

// Appends the text that the frames spell. Returns false, and appends nothing, unless they are all
// in MACRO's lettering. Its versions differ a little, so a letter may be wrong in `odd_holes`
// holes.
bool m1_title_read(M1Buffer *out, M1Bytes frames, unsigned odd_holes);

// Returns whether the frames could be letters of some kind, and are not merely a few stray holes.
static inline bool m1_title_is_lettering(M1Bytes frames) {
    return frames.size >= 4;
}

// Appends a picture of the holes, six lines high, with each line indented.
void m1_title_draw(M1Buffer *out, M1Bytes frames, unsigned indent);

#endif
