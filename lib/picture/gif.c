// An animation of the screen, as a GIF. A frame is held back until a different one comes, so a
// screen that stands still costs nothing, and pixels that did not change are left transparent.

#include "picture/picture.h"

#ifdef M1_HAVE_CGIF

#include <cgif.h>

enum {
    FRAME_DELAY = 5, // in GIF's hundredths of a second
    FRAME_TIME = FRAME_DELAY * 10000,
    TRANSPARENT = M1_PHOSPHOR_COLOURS,
    BLOCK = 64,
};

struct M1Gif {
    uint64_t next_frame;
    M1Phosphor *phosphor;
    M1PictureSink sink;
    CGIF *encoder;
    unsigned size;
    size_t area;
    uint8_t *shown, *held, *fresh; // the last frame written, the one held back, and the next
    unsigned held_delay;           // 0 before the first frame
    bool any_shown, failed;
    uint8_t palette[(TRANSPARENT + 1) * 3];
};

const char *m1_gif_refusal(void) {
    return NULL;
}

static int put_bytes(void *context, const uint8_t *data, size_t size) {
    const M1PictureSink *sink = context;
    sink->write(sink->context, (M1Bytes){data, size});
    return 0;
}

M1Gif *m1_gif_begin(M1Arena *arena, M1Phosphor *phosphor, unsigned size, M1PictureSink sink,
                    uint64_t time) {
    M1Gif *gif = M1_NEW(arena, M1Gif, 1);
    size_t area = ((size_t)size * size + BLOCK - 1) / BLOCK * BLOCK;
    *gif = (M1Gif){.next_frame = time + FRAME_TIME,
                   .phosphor = phosphor,
                   .sink = sink,
                   .size = size,
                   .area = area,
                   .shown = M1_NEW(arena, uint8_t, area),
                   .held = M1_NEW(arena, uint8_t, area),
                   .fresh = M1_NEW(arena, uint8_t, area)};
    m1_phosphor_palette(gif->palette);
    gif->encoder = cgif_newgif(&(CGIF_Config){.pGlobalPalette = gif->palette,
                                              .numGlobalPaletteEntries = TRANSPARENT + 1,
                                              .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                              .width = (uint16_t)size,
                                              .height = (uint16_t)size,
                                              .pWriteFn = put_bytes,
                                              .pContext = &gif->sink});
    return gif->encoder ? gif : NULL;
}

// Turns `before` into the changes that make `after` of it. Whole blocks let compilers use vectors.
static void keep_changes(uint8_t *restrict before, const uint8_t *restrict after, size_t area) {
    for (size_t block = 0; block < area; block += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            before[block + i] =
                before[block + i] == after[block + i] ? TRANSPARENT : after[block + i];
        }
    }
}

// cgif can find the changes itself, but takes half as long again.
static void write_held(M1Gif *gif) {
    CGIF_FrameConfig frame = {.pImageData = gif->held, .delay = (uint16_t)gif->held_delay};
    if (gif->any_shown) {
        keep_changes(gif->shown, gif->held, gif->area);
        frame.pImageData = gif->shown;
        frame.attrFlags = CGIF_FRAME_ATTR_HAS_SET_TRANS;
        frame.transIndex = TRANSPARENT;
    }
    gif->failed |= cgif_addframe(gif->encoder, &frame) != CGIF_OK;
    gif->any_shown = true;
}

static void take_frame(M1Gif *gif, uint64_t time) {
    memset(gif->fresh, 0, gif->area);
    m1_phosphor_paint(gif->phosphor, time, gif->fresh, gif->size);
    if (gif->held_delay) {
        if (gif->held_delay + FRAME_DELAY <= UINT16_MAX &&
            memcmp(gif->fresh, gif->held, gif->area) == 0) {
            gif->held_delay += FRAME_DELAY;
            return;
        }
        write_held(gif);
    }
    uint8_t *spare = gif->shown;
    gif->shown = gif->held;
    gif->held = gif->fresh;
    gif->fresh = spare;
    gif->held_delay = FRAME_DELAY;
}

void m1_gif_advance(M1Gif *gif, uint64_t time) {
    for (; gif->next_frame <= time; gif->next_frame += FRAME_TIME) {
        take_frame(gif, gif->next_frame);
    }
}

bool m1_gif_end(M1Gif *gif, uint64_t time) {
    m1_gif_advance(gif, time);
    if (!gif->held_delay || time + FRAME_TIME > gif->next_frame) {
        take_frame(gif, time);
    }
    write_held(gif);
    return cgif_close(gif->encoder) == CGIF_OK && !gif->failed;
}

#else

const char *m1_gif_refusal(void) {
    return "this build cannot write GIF: cgif was missing when it was made "
           "('make deps all' installs it and builds again)";
}

M1Gif *m1_gif_begin(M1Arena *arena, M1Phosphor *phosphor, unsigned size, M1PictureSink sink,
                    uint64_t time) {
    (void)arena, (void)phosphor, (void)size, (void)sink, (void)time;
    return NULL;
}

void m1_gif_advance(M1Gif *gif, uint64_t time) {
    (void)gif, (void)time;
}

bool m1_gif_end(M1Gif *gif, uint64_t time) {
    (void)gif, (void)time;
    return false;
}

#endif
