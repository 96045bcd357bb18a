// The screen of the Type 30 display. It has no frames and no memory: a point flashes blue-white
// when the beam hits it, and its P7 phosphor then glows yellow-green for some seconds. Times are
// machine time in microseconds, and never go backward from one call to the next.

#ifndef M1_PICTURE_PHOSPHOR_H
#define M1_PICTURE_PHOSPHOR_H

#include "base/arena.h"

typedef struct M1Phosphor M1Phosphor;

enum {
    M1_PHOSPHOR_COLOURS = 240, // colour 0 is the dark screen
    M1_PHOSPHOR_SMALLEST = 16, // the side of a picture, in pixels
    M1_PHOSPHOR_LARGEST = 4096,
};

// A dark screen. Its memory has a bound that does not depend on the number of points plotted.
M1Phosphor *m1_phosphor_new(M1Arena *arena);

// Darkens the screen. Its time may then begin again, at any value.
void m1_phosphor_clear(M1Phosphor *phosphor);

// x and y are -511 to 511 with y upward; intensity is -4 (dimmest) to 3, and 0 is normal.
void m1_phosphor_plot(M1Phosphor *phosphor, uint64_t time, int x, int y, int intensity);

// Paints the screen as it is at `time` on `size` rows of `size` colours, which must all be 0.
void m1_phosphor_paint(M1Phosphor *phosphor, uint64_t time, uint8_t *pixels, unsigned size);

// The red, green and blue of each colour.
void m1_phosphor_palette(uint8_t palette[M1_PHOSPHOR_COLOURS * 3]);

#endif
