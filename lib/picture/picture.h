// Pictures of the screen: a still as PNG, and an animation as GIF. Only a program that calls these
// needs libpng and cgif, and either may be missing when the project is built.
//
//     phosphor = m1_phosphor_new(arena);
//     gif = m1_gif_begin(arena, phosphor, M1_GIF_SIZE, sink, start_time);
//     for each point:  m1_gif_advance(gif, time);  m1_phosphor_plot(phosphor, time, x, y, i);
//     m1_gif_end(gif, end_time);
//     m1_png_write(arena, phosphor, M1_PNG_SIZE, sink, end_time);

#ifndef M1_PICTURE_PICTURE_H
#define M1_PICTURE_PICTURE_H

#include "base/buffer.h"
#include "picture/phosphor.h"

#include <stdbool.h>

// Good sizes. Any from M1_PHOSPHOR_SMALLEST to M1_PHOSPHOR_LARGEST will do.
enum { M1_PNG_SIZE = 1024, M1_GIF_SIZE = 512 };

// Takes the bytes of a picture, piece by piece.
typedef struct {
    void (*write)(void *context, M1Bytes bytes);
    void *context;
} M1PictureSink;

typedef struct M1Gif M1Gif;

// NULL, or a sentence that says why this build cannot make that kind of picture. Ask before a run.
const char *m1_png_refusal(void);
const char *m1_gif_refusal(void);

// Writes the screen as it is at `time`. False if the library is missing or ran out of memory.
bool m1_png_write(M1Arena *arena, M1Phosphor *phosphor, unsigned size, M1PictureSink sink,
                  uint64_t time);

// Counts the pixels in which a PNG differs from the screen as it is at `time`, at the PNG's own
// `size`. Only colours count, so any program may have saved it. Returns NULL, or why it cannot.
const char *m1_png_compare(M1Arena *arena, M1Phosphor *phosphor, uint64_t time, M1Bytes png,
                           unsigned *size, uint64_t *differences);

// Begins an animation at `time`, which plays at the machine's own speed. NULL for the same causes.
M1Gif *m1_gif_begin(M1Arena *arena, M1Phosphor *phosphor, unsigned size, M1PictureSink sink,
                    uint64_t time);

// Writes the frames that are due by `time`. Call it before plotting each point.
void m1_gif_advance(M1Gif *gif, uint64_t time);

// Writes the remaining frames, at least one in all, and frees what cgif holds, so it must be
// called. False if cgif ran out of memory on the way.
bool m1_gif_end(M1Gif *gif, uint64_t time);

#endif
