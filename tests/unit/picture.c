// The phosphor, and its pictures as a reader of PNG or GIF gets them back.

#include "support/unit.h"

#include "picture/picture.h"

#ifdef M1_HAVE_PNG
#include <png.h>
#endif

enum { MS = 1000, SECOND = 1000 * MS, SIDE = 1024, CENTRE = 512 * SIDE + 512 };

typedef struct {
    int red, green, blue;
} Light;

static uint8_t *painted(M1Phosphor *phosphor, uint64_t time, unsigned size) {
    uint8_t *pixels = M1_NEW(&arena, uint8_t, (size_t)size * size);
    m1_phosphor_paint(phosphor, time, pixels, size);
    return pixels;
}

static Light light_of(size_t colour) {
    uint8_t palette[M1_PHOSPHOR_COLOURS * 3];
    m1_phosphor_palette(palette);
    ck_assert_uint_lt(colour, M1_PHOSPHOR_COLOURS);
    return (Light){palette[3 * colour], palette[3 * colour + 1], palette[3 * colour + 2]};
}

static Light centre_at(M1Phosphor *phosphor, uint64_t time) {
    return light_of(painted(phosphor, time, SIDE)[CENTRE]);
}

static size_t count_lit(const uint8_t *pixels, size_t area) {
    size_t lit = 0;
    for (size_t i = 0; i < area; i++) {
        lit += pixels[i] != 0;
    }
    return lit;
}

static void plot_at_random(M1Phosphor *phosphor, uint64_t time) {
    int x = (int)random_below(1023) - 511, y = (int)random_below(1023) - 511;
    m1_phosphor_plot(phosphor, time, x, y, (int)random_below(8) - 4);
}

START_TEST(a_point_flashes_blue_then_glows_green_then_goes_out) {
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    m1_phosphor_plot(phosphor, 0, 0, 0, 0);
    Light before = centre_at(phosphor, 0);
    ck_assert(before.blue == 255 && before.red > 180 && before.red < before.blue);
    for (uint64_t time = SECOND / 4; time <= 2 * SECOND; time *= 2) {
        Light now = centre_at(phosphor, time);
        ck_assert(now.green < before.green && now.green > now.red && now.red > 2 * now.blue);
        before = now;
    }
    ck_assert_uint_eq(count_lit(painted(phosphor, 5 * SECOND, SIDE), SIDE * SIDE), 0);
    ck_assert_int_eq(light_of(0).red + light_of(0).green + light_of(0).blue, 0);
}
END_TEST

START_TEST(x_goes_right_and_y_up_and_a_spot_does_not_wrap_at_the_edge) {
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    m1_phosphor_plot(phosphor, 0, 511, 500, 0);
    const uint8_t *pixels = painted(phosphor, 0, SIDE);
    ck_assert_uint_ne(pixels[12 * SIDE + 1023], 0);
    for (size_t row = 0; row < SIDE; row++) {
        ck_assert_uint_eq(count_lit(pixels + row * SIDE, row < 16 ? SIDE - 4 : SIDE), 0);
    }
}
END_TEST

START_TEST(the_dimmest_point_shows_in_every_corner_at_any_size) {
    static const unsigned sizes[] = {M1_PHOSPHOR_SMALLEST, 333, 1025, M1_PHOSPHOR_LARGEST};
    unsigned size = sizes[_i / 4];
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    m1_phosphor_plot(phosphor, 0, _i & 1 ? 511 : -511, _i & 2 ? -511 : 511, -4);
    size_t row = _i & 2 ? size - 4 : 0, column = _i & 1 ? size - 4 : 0, lit = 0;
    const uint8_t *pixels = painted(phosphor, 0, size);
    for (size_t i = 0; i < 4; i++) {
        lit += count_lit(pixels + (row + i) * size + column, 4);
    }
    ck_assert_uint_gt(lit, 0);
}
END_TEST

START_TEST(each_intensity_is_brighter_than_the_last) {
    int last = 0;
    for (int intensity = -4; intensity <= 3; intensity++) {
        M1Phosphor *phosphor = m1_phosphor_new(&arena);
        m1_phosphor_plot(phosphor, 0, 0, 0, intensity);
        m1_phosphor_plot(phosphor, MS, 0, 0, -4); // must not dim it
        int red = centre_at(phosphor, MS).red;
        ck_assert_int_gt(red, last);
        last = red;
    }
}
END_TEST

START_TEST(a_star_drawn_every_other_frame_does_not_flicker) {
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    m1_phosphor_plot(phosphor, 0, 0, 0, -1);
    const uint8_t *first = painted(phosphor, 0, 64);
    for (uint64_t ms = 1; ms < 1000; ms++) {
        ck_assert_mem_eq(painted(phosphor, ms * MS, 64), first, 64 * 64);
        if (ms % 100 == 0) {
            m1_phosphor_plot(phosphor, ms * MS, 0, 0, -1);
        }
    }
}
END_TEST

// Hits keep only the low bits of their time.
START_TEST(an_old_point_never_comes_back_and_a_new_one_shows_at_any_time) {
    uint64_t time = UINT64_C(1) << (23 + _i);
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    m1_phosphor_plot(phosphor, 0, 100, 100, 3);
    m1_phosphor_plot(phosphor, time - MS, 0, 0, 0);
    const uint8_t *pixels = painted(phosphor, time, 64);
    ck_assert_uint_eq(count_lit(pixels, 32 * 64 - 64), 0);
    ck_assert_int_eq(light_of(pixels[32 * 64 + 32]).blue, 255);
}
END_TEST

START_TEST(looking_at_the_screen_does_not_change_it) {
    M1Phosphor *screens[] = {m1_phosphor_new(&arena), m1_phosphor_new(&arena)};
    for (size_t looked_at = 0; looked_at < 2; looked_at++) {
        random_seed(7);
        for (uint64_t time = 0; time < 70 * SECOND; time += MS) {
            plot_at_random(screens[looked_at], time);
            if (looked_at && time % SECOND == 0) {
                painted(screens[looked_at], time, 16);
            }
        }
    }
    ck_assert_mem_eq(painted(screens[0], 70 * SECOND, 300), painted(screens[1], 70 * SECOND, 300),
                     300 * 300);
}
END_TEST

static void collect(void *buffer, M1Bytes bytes) {
    m1_buffer_append(buffer, bytes.data, bytes.size);
}

#ifdef M1_HAVE_PNG

START_TEST(a_png_reads_back_as_the_screen) {
    enum { SIZE = 101 };
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    for (uint64_t time = 0; time < SECOND; time += MS) {
        plot_at_random(phosphor, time);
    }
    M1Buffer file = {.arena = &arena};
    ck_assert_ptr_null(m1_png_refusal());
    ck_assert(m1_png_write(&arena, phosphor, SIZE, (M1PictureSink){collect, &file}, SECOND));

    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, file.items, file.count));
    ck_assert(image.width == SIZE && image.height == SIZE);
    image.format = PNG_FORMAT_RGB;
    uint8_t *read = M1_NEW(&arena, uint8_t, 3 * SIZE * SIZE);
    ck_assert(png_image_finish_read(&image, NULL, read, 0, NULL));
    const uint8_t *pixels = painted(phosphor, SECOND, SIZE);
    for (size_t i = 0; i < (size_t)SIZE * SIZE; i++, read += 3) {
        Light light = light_of(pixels[i]);
        ck_assert(read[0] == light.red && read[1] == light.green && read[2] == light.blue);
    }
}
END_TEST

START_TEST(an_error_in_libpng_is_returned) {
    M1Buffer file = {.arena = &arena};
    ck_assert(
        !m1_png_write(&arena, m1_phosphor_new(&arena), 0, (M1PictureSink){collect, &file}, 0));
}
END_TEST

#else

START_TEST(a_png_is_refused) {
    M1Buffer file = {.arena = &arena};
    assert_contains(m1_png_refusal(), "libpng");
    ck_assert(!m1_png_write(&arena, NULL, M1_PNG_SIZE, (M1PictureSink){collect, &file}, 0));
}
END_TEST

#endif

#ifdef M1_HAVE_CGIF

enum { GIF_SIZE = 75, GIF_AREA = GIF_SIZE * GIF_SIZE, FRAME = 50 * MS };

// A player of GIFs whose frames each cover the screen.
typedef struct {
    const uint8_t *next;
    unsigned delay; // of the frame on the screen, in hundredths of a second
    uint8_t screen[GIF_AREA];
} Player;

static M1Buffer read_blocks(Player *player) {
    M1Buffer data = {.arena = &arena};
    for (size_t size; (size = *player->next++) != 0; player->next += size) {
        m1_buffer_append(&data, player->next, size);
    }
    return data;
}

// Each code of LZW stands for a run that the output holds already.
static void expand(M1Bytes data, unsigned least_bits, uint8_t *out) {
    size_t starts[4097] = {0}, count = 0, bit = 0;
    unsigned clear = 1U << least_bits, next = clear + 2, bits = least_bits + 1;
    while (count < GIF_AREA) {
        unsigned code = 0;
        for (unsigned i = 0; i < bits; i++, bit++) {
            code |= ((unsigned)data.data[bit / 8] >> bit % 8 & 1U) << i;
        }
        if (code == clear) {
            next = clear + 2, bits = least_bits + 1;
            continue;
        }
        if (next <= 4096) {
            bits += next == 1U << bits && bits < 12;
            starts[next++] = count;
        }
        if (code < clear) {
            out[count++] = (uint8_t)code;
            continue;
        }
        for (size_t from = starts[code]; from <= starts[code + 1]; from++) {
            out[count++] = out[from];
        }
    }
}

static Player start_playing(const M1Buffer *file) {
    const uint8_t *head = (const uint8_t *)file->items;
    ck_assert_mem_eq(head, "GIF89a\113\0\113\0", 10);
    ck_assert_int_eq(head[13 + 3 * 200 + 1], light_of(200).green);
    return (Player){.next = head + 13 + 3 * (2 << (head[10] & 7))};
}

static bool next_frame(Player *player) {
    int transparent = -1;
    while (*player->next == '!') {
        bool is_control = player->next[1] == 0xF9;
        player->next += 2;
        M1Buffer block = read_blocks(player);
        const uint8_t *fields = (const uint8_t *)block.items;
        if (is_control && block.count == 4) {
            ck_assert_int_le(fields[0] >> 2 & 7, 1); // the frame stays on the screen
            player->delay = fields[1] + 256U * fields[2];
            transparent = fields[0] & 1 ? fields[3] : -1;
        }
    }
    if (*player->next == ';') {
        return false;
    }
    ck_assert_mem_eq(player->next, ",\0\0\0\0\113\0\113\0\0", 10);
    unsigned least_bits = player->next[10];
    player->next += 11;
    M1Buffer data = read_blocks(player);
    uint8_t frame[GIF_AREA];
    expand(m1_buffer_bytes(&data), least_bits, frame);
    for (size_t i = 0; i < GIF_AREA; i++) {
        player->screen[i] = frame[i] == transparent ? player->screen[i] : frame[i];
    }
    return true;
}

START_TEST(a_gif_plays_the_screen_at_the_speed_of_the_machine) {
    enum { BEGIN = 3 * SECOND, FRAMES = 160 };
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    M1Buffer file = {.arena = &arena};
    ck_assert_ptr_null(m1_gif_refusal());
    M1Gif *gif = m1_gif_begin(&arena, phosphor, GIF_SIZE, (M1PictureSink){collect, &file}, BEGIN);
    const uint8_t *expected[FRAMES];
    for (uint64_t time = MS; time <= FRAMES * FRAME; time += MS) {
        m1_gif_advance(gif, BEGIN + time);
        if (time % FRAME == 0) {
            expected[time / FRAME - 1] = painted(phosphor, BEGIN + time, GIF_SIZE);
        }
        if (time < SECOND || time > 7 * SECOND) { // between them the screen goes dark
            plot_at_random(phosphor, BEGIN + time);
        }
    }
    ck_assert(m1_gif_end(gif, BEGIN + FRAMES * FRAME));

    Player player = start_playing(&file);
    size_t shown = 0, written = 0;
    for (; next_frame(&player); written++) {
        for (unsigned delay = 0; delay < player.delay; delay += 5) {
            ck_assert_uint_lt(shown, FRAMES);
            ck_assert_mem_eq(player.screen, expected[shown++], GIF_AREA);
        }
    }
    ck_assert_uint_eq(shown, FRAMES);
    ck_assert_uint_lt(written, FRAMES - 30);
}
END_TEST

// The last of these is longer than one frame of a GIF can be.
START_TEST(a_gif_of_any_length_ends_with_the_last_point) {
    static const uint64_t lengths[] = {0, 5, FRAME + 5, 700 * SECOND + 5};
    M1Phosphor *phosphor = m1_phosphor_new(&arena);
    M1Buffer file = {.arena = &arena};
    M1Gif *gif = m1_gif_begin(&arena, phosphor, GIF_SIZE, (M1PictureSink){collect, &file}, 0);
    m1_gif_advance(gif, lengths[_i]);
    m1_phosphor_plot(phosphor, lengths[_i], 0, 0, 0);
    ck_assert(m1_gif_end(gif, lengths[_i]));

    Player player = start_playing(&file);
    uint64_t played = 0;
    while (next_frame(&player)) {
        played += player.delay * UINT64_C(10) * MS;
    }
    ck_assert_uint_eq(played, (lengths[_i] / FRAME + 1) * FRAME);
    ck_assert_uint_ne(player.screen[GIF_AREA / 2], 0);
}
END_TEST

#else

START_TEST(a_gif_is_refused) {
    M1Buffer file = {.arena = &arena};
    assert_contains(m1_gif_refusal(), "cgif");
    ck_assert_ptr_null(m1_gif_begin(&arena, NULL, M1_GIF_SIZE, (M1PictureSink){collect, &file}, 0));
}
END_TEST

#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_point_flashes_blue_then_glows_green_then_goes_out);
    tcase_add_test(tests, x_goes_right_and_y_up_and_a_spot_does_not_wrap_at_the_edge);
    tcase_add_loop_test(tests, the_dimmest_point_shows_in_every_corner_at_any_size, 0, 16);
    tcase_add_test(tests, each_intensity_is_brighter_than_the_last);
    tcase_add_test(tests, a_star_drawn_every_other_frame_does_not_flicker);
    tcase_add_loop_test(tests, an_old_point_never_comes_back_and_a_new_one_shows_at_any_time, 0,
                        22);
    tcase_add_test(tests, looking_at_the_screen_does_not_change_it);
#ifdef M1_HAVE_PNG
    tcase_add_test(tests, a_png_reads_back_as_the_screen);
    tcase_add_test(tests, an_error_in_libpng_is_returned);
#else
    tcase_add_test(tests, a_png_is_refused);
#endif
#ifdef M1_HAVE_CGIF
    tcase_add_test(tests, a_gif_plays_the_screen_at_the_speed_of_the_machine);
    tcase_add_loop_test(tests, a_gif_of_any_length_ends_with_the_last_point, 0, 4);
#else
    tcase_add_test(tests, a_gif_is_refused);
#endif
}
