// A still of the screen, as a PNG. The phosphor paints with 240 colours, so the picture has a
// palette and one byte for each pixel. libpng reports trouble by a longjmp, which `encode` turns
// into false. If libpng was missing when the project was built, only the refusal at the end is
// compiled.

#include "picture/picture.h"

#ifdef M1_HAVE_PNG

#include <png.h>
#include <zlib.h>

const char *m1_png_refusal(void) {
    return NULL;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libpng gives the type
static void put_bytes(png_structp png, png_bytep data, size_t size) {
    const M1PictureSink *sink = png_get_io_ptr(png);
    sink->write(sink->context, (M1Bytes){data, size});
}

static void flush_nothing(png_structp png) {
    (void)png;
}

// Without these two, libpng prints its messages.
static void say_nothing(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void give_up(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static bool encode(png_structp png, png_infop info, const uint8_t *pixels, unsigned size) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    uint8_t palette[M1_PHOSPHOR_COLOURS * 3];
    png_color colours[M1_PHOSPHOR_COLOURS];
    m1_phosphor_palette(palette);
    for (size_t i = 0; i < M1_PHOSPHOR_COLOURS; i++) {
        colours[i] = (png_color){palette[3 * i], palette[3 * i + 1], palette[3 * i + 2]};
    }
    png_set_IHDR(png, info, size, size, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, colours, M1_PHOSPHOR_COLOURS);
    // A screen is mostly runs of black, so a search for longer matches costs much and gains little.
    png_set_compression_strategy(png, Z_RLE);
#ifdef PNG_CHECK_FOR_INVALID_INDEX_SUPPORTED
    png_set_check_for_invalid_index(png, 0);
#endif
    png_write_info(png, info);
    for (size_t row = 0; row < size; row++) {
        png_write_row(png, pixels + row * size);
    }
    png_write_end(png, NULL);
    return true;
}

bool m1_png_write(M1Arena *arena, M1Phosphor *phosphor, unsigned size, M1PictureSink sink,
                  uint64_t time) {
    uint8_t *pixels = M1_NEW(arena, uint8_t, (size_t)size * size);
    m1_phosphor_paint(phosphor, time, pixels, size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, say_nothing);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &sink, put_bytes, flush_nothing);
    bool written = info && encode(png, info, pixels, size);
    png_destroy_write_struct(&png, &info);
    return written;
}

const char *m1_png_compare(M1Arena *arena, M1Phosphor *phosphor, uint64_t time, M1Bytes png,
                           unsigned *size, uint64_t *differences) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, png.data, png.size)) {
        return "it is no PNG, or is damaged";
    }
    *size = image.width;
    if (image.height != *size || *size < M1_PHOSPHOR_SMALLEST || *size > M1_PHOSPHOR_LARGEST) {
        png_image_free(&image);
        return "a picture of the screen is a square, of 16 to 4096 pixels along a side";
    }
    size_t count = (size_t)*size * *size;
    uint8_t *colours = M1_NEW(arena, uint8_t, 3 * count);
    image.format = PNG_FORMAT_RGB;
    if (!png_image_finish_read(&image, NULL, colours, 0, NULL)) {
        return "it is damaged";
    }
    uint8_t palette[M1_PHOSPHOR_COLOURS * 3];
    uint8_t *pixels = M1_NEW(arena, uint8_t, count);
    m1_phosphor_palette(palette);
    m1_phosphor_paint(phosphor, time, pixels, *size);
    *differences = 0;
    for (size_t i = 0; i < count; i++) {
        *differences += memcmp(&colours[3 * i], &palette[(size_t)3 * pixels[i]], 3) != 0;
    }
    return NULL;
}

#else

const char *m1_png_refusal(void) {
    return "this build cannot write PNG: libpng was missing when it was made "
           "('make deps all' installs it and builds again)";
}

bool m1_png_write(M1Arena *arena, M1Phosphor *phosphor, unsigned size, M1PictureSink sink,
                  uint64_t time) {
    (void)arena, (void)phosphor, (void)size, (void)sink, (void)time;
    return false;
}

const char *m1_png_compare(M1Arena *arena, M1Phosphor *phosphor, uint64_t time, M1Bytes png,
                           unsigned *size, uint64_t *differences) {
    (void)arena, (void)phosphor, (void)time, (void)png;
    *size = 0;
    *differences = 0;
    return m1_png_refusal();
}

#endif
