// Punching object tapes, and reading them whole and damaged.

#include "support/unit.h"

#include "pdp1/core_map.h"
#include "tape/loader.h"
#include "tape/object_tape.h"
#include "tape/title.h"

static M1Buffer punched(const M1Image *image, M1PunchOptions options) {
    M1Buffer out = {.arena = &arena};
    m1_punch_image(&out, image, &options);
    return out;
}

static M1ObjectTape *read_back(const M1Buffer *frames) {
    return m1_object_read(&arena, m1_source_add_tape(&sources, "t.rim", m1_buffer_bytes(frames)));
}

static M1Image *image_of(uint32_t first, const M1Word *words, size_t count) {
    M1Image *image = m1_image_new(&arena);
    for (uint32_t i = 0; i < count; i++) {
        m1_image_store(image, first + i, words[i]);
    }
    image->has_start = true;
    image->start = first;
    return image;
}

static M1Image *three_words(void) {
    return image_of(076, (M1Word[]){1, 2, 3}, 3);
}

// The tape as text: [n] for blank frames, words in octal, <n> for any other frame.
static const char *layout(const M1Buffer *frames) {
    M1Buffer text = {.arena = &arena};
    const uint8_t *end = (const uint8_t *)frames->items + frames->count;
    for (const uint8_t *at = (const uint8_t *)frames->items; at < end;) {
        const uint8_t *first = at;
        while (at < end && !*at) {
            at++;
        }
        if (at > first) {
            m1_buffer_printf(&text, "[%d] ", (int)(at - first));
        } else if (*at & M1_HOLE_8) {
            m1_buffer_printf(&text, "%02o%02o%02o ", at[0] & 077, at[1] & 077, at[2] & 077);
            at += 3;
        } else {
            m1_buffer_printf(&text, "<%o> ", *at++);
        }
    }
    return m1_buffer_string(&text);
}

START_TEST(each_format_has_its_layout) {
    M1Buffer tape = punched(three_words(), (M1PunchOptions){.format = M1_FORMAT_READ_IN});
    ck_assert_str_eq(layout(&tape), "[240] 320076 000001 320077 000002 320100 000003 600076 [1] ");
    tape = punched(three_words(), (M1PunchOptions){.no_loader = true});
    ck_assert_str_eq(layout(&tape), "[245] 320076 320100 000001 000002 640201 [5] "
                                    "320100 320101 000003 640204 [5] 600076 [1] ");
    tape = punched(three_words(),
                   (M1PunchOptions){M1_FORMAT_MACRO, true, bytes_of("  t@x"), {0}, NULL});
    ck_assert_str_eq(layout(&tape), "[32] <1> <1> <77> <1> <1> [38] 320076 320100 000001 000002 "
                                    "640201 [5] 320100 320101 000003 640204 [32] 600076 [160] ");
}
END_TEST

static M1Image *random_image(void) {
    static const M1Word awkward[] = {0, M1_MINUS_ZERO, 0320100, 0320101, 0600004, 0607751};
    M1Image *image = image_of(random_below(M1_LOADER_ADDRESS), NULL, 0);
    for (uint32_t runs = random_below(6); runs; runs--) {
        uint32_t address = random_below(M1_LOADER_ADDRESS);
        for (uint32_t n = random_below(150); n && address < M1_LOADER_ADDRESS; n--) {
            m1_image_store(image, address++,
                           random_below(2) ? random_below(01000000)
                                           : awkward[random_below(M1_COUNT(awkward))]);
        }
    }
    return image;
}

START_TEST(any_image_comes_back_from_any_format) {
    for (int i = 0; i < 600; i++) {
        const M1Image *image = random_image();
        M1PunchOptions options = {
            (M1TapeFormat)(i % 3), i % 5 == 0, bytes_of("Title 1"), {0}, NULL};
        M1Buffer frames = punched(image, options);
        const M1ObjectTape *tape = read_back(&frames);
        ck_assert(m1_object_check_image(tape, &diags));
        ck_assert_mem_eq(tape->image.words, image->words, image->end * sizeof *image->words);
        ck_assert_mem_eq(tape->image.use, image->use, image->end);
        ck_assert_uint_eq(tape->image.start, image->start);
        ck_assert(tape->format == options.format || !tape->blocks.count);
    }
    ck_assert_str_eq(diagnostics_text(), "");
}
END_TEST

START_TEST(a_tape_cut_anywhere_is_an_error) {
    M1Buffer frames = punched(three_words(), (M1PunchOptions){.format = (M1TapeFormat)_i});
    size_t whole = read_back(&frames)->end;
    for (frames.count = 0; frames.count < whole; frames.count++) {
        m1_diag_clear(&diags);
        ck_assert(!m1_object_check(read_back(&frames), &diags));
        ck_assert_uint_eq(diags.errors, 1);
    }
}
END_TEST

START_TEST(any_wrong_hole_in_a_block_is_an_error) {
    M1Buffer frames = punched(three_words(), (M1PunchOptions){.no_loader = _i});
    const M1ObjectTape *sound = read_back(&frames);
    for (size_t at = sound->blocks.items[0].frame + 6; at < sound->last_frame; at++) {
        for (int hole = 0; hole < 6 && frames.items[at]; hole++) {
            frames.items[at] = (char)(frames.items[at] ^ 1 << hole);
            const M1ObjectTape *tape = read_back(&frames);
            ck_assert(!m1_object_is_sound(tape));
            frames.items[at] = (char)(frames.items[at] ^ 1 << hole);
        }
    }
}
END_TEST

START_TEST(damage_is_told_with_its_frame) {
    M1Buffer frames = punched(three_words(), (M1PunchOptions){0});
    frames.items[382] ^= 4;
    m1_object_check(read_back(&frames), &diags);
    frames.items[394] = (char)0270;
    m1_object_check(read_back(&frames), &diags);
    frames.items[377] = (char)0200;
    m1_object_check(read_back(&frames), &diags);
    assert_contains(diagnostics_text(), "t.rim: frame 374: error: bad checksum in the block for "
                                        "0076-0077: the tape has 640201, and the words add up to "
                                        "640205 [tape-checksum]");
    assert_contains(diagnostics_text(), "frame 394: error: found 700100 where a block's address");
    assert_contains(diagnostics_text(), "frame 377: error: found 000100 where the end address");
}
END_TEST

START_TEST(no_block_has_a_checksum_that_would_halt_the_loader) {
    M1Word pair[] = {1, m1_word_negate(0320100 + 0320102 + 1)};
    M1Buffer frames = punched(image_of(0100, pair, 2), (M1PunchOptions){0});
    assert_contains(layout(&frames), "320100 320101 000001 640202 [5] 320101 320102 137574 ");
    frames = punched(image_of(0100, pair, 2), (M1PunchOptions){.format = M1_FORMAT_MACRO});
    assert_contains(layout(&frames), "320100 320102 000001 137574 000000 ");
    frames = punched(image_of(0100, (M1Word[]){0137576}, 1), (M1PunchOptions){0});
    assert_contains(layout(&frames), "320100 320101 137576 000000 ");
}
END_TEST

START_TEST(an_indirect_start_word_is_followed) {
    M1Image *image = three_words();
    image->start = M1_INDIRECT | 077;
    M1Buffer frames = punched(image, (M1PunchOptions){0});
    ck_assert_uint_eq(read_back(&frames)->image.start, 2);
}
END_TEST

START_TEST(a_changed_loader_still_loads_blocks) {
    M1Buffer frames = punched(three_words(), (M1PunchOptions){0});
    frames.items[M1_SIMTOOLS_LEADER + 19 * 6 + 4] ^= 4; // its hlt becomes a nop
    const M1ObjectTape *tape = read_back(&frames);
    ck_assert_uint_eq(tape->loader_changes, 1);
    ck_assert_uint_eq(tape->image.words[0100], 3);
    ck_assert(!m1_image_loads(&tape->image, M1_LOADER_ADDRESS));
}
END_TEST

START_TEST(a_program_where_the_loader_lies_is_no_loader) {
    const M1Image *image = image_of(M1_LOADER_ADDRESS, (M1Word[]){0760400, 0607751}, 2);
    M1Buffer frames = punched(image, (M1PunchOptions){.format = M1_FORMAT_READ_IN});
    const M1ObjectTape *tape = read_back(&frames);
    ck_assert(m1_object_check_image(tape, &diags));
    ck_assert_uint_eq(tape->image.words[M1_LOADER_ADDRESS], 0760400);
}
END_TEST

START_TEST(programs_behind_the_start_word_are_found_and_not_loaded) {
    M1Buffer frames = punched(three_words(), (M1PunchOptions){0});
    for (int i = 0; i < 2 * M1_MOST_PROGRAMS; i++) {
        m1_punch_image(&frames, image_of(0500, (M1Word[]){7}, 1),
                       &(M1PunchOptions){.format = M1_FORMAT_READ_IN});
    }
    M1ObjectTape *tape = read_back(&frames);
    ck_assert(m1_object_check_image(tape, &diags));
    assert_contains(diagnostics_text(), "[-Wbehind-start]");
    ck_assert(!m1_image_loads(&tape->image, 0500));
    int more = 0;
    for (; m1_object_read_next(tape, &arena); more++) {
        ck_assert_uint_eq(tape->image.words[0500], 7);
    }
    ck_assert_int_eq(more, M1_MOST_PROGRAMS - 1);
}
END_TEST

START_TEST(titles_read_back) {
    static const char *const titles[] = {"1 of 10", "(Orbit) 30 = No?", "i/o, b-zero", ".x"};
    M1Buffer frames = punched(
        three_words(), (M1PunchOptions){M1_FORMAT_MACRO, false, bytes_of(titles[_i]), {0}, NULL});
    M1Buffer text = {.arena = &arena};
    M1Bytes title = read_back(&frames)->title;
    ck_assert(m1_title_read(&text, title, 0));
    ck_assert_str_eq(m1_buffer_string(&text), titles[_i]);
    frames.items[title.data - (uint8_t *)frames.items] ^= 2;
    ck_assert(!m1_title_read(&text, title, 0));
    ck_assert(m1_title_read(&text, title, 1));
}
END_TEST

START_TEST(the_core_map_adds_up) {
    M1Image *image = three_words();
    image->use[0101] = M1_USE_CONSTANT;
    image->use[0102] = M1_USE_VARIABLE;
    image->use[0103] = M1_USE_RESERVED;
    M1Symbol list[] = {{.name = "go", .value = 076}, {.name = "buf", .value = 0103}};
    M1AddressNames *names = m1_symbols_index(&arena, &(M1Symbols){list, 2, 2});
    M1Buffer text = {.arena = &arena};
    m1_core_map_write(&text, image, names);
    ck_assert_str_eq(m1_buffer_string(&text),
                     "range      words  use\n"
                     "0000-0075     62  free\n"
                     "0076-0100      3  used       go\n"
                     "0101-0101      1  constants\n"
                     "0102-0102      1  variables\n"
                     "0103-0103      1  reserved   buf\n"
                     "0104-7750   4005  free\n"
                     "7751-7777     23  free       (the block loader's)\n"
                     "4 words used, 2 reserved, 4090 free (23 of them the block loader's)\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_format_has_its_layout);
    tcase_add_test(tests, any_image_comes_back_from_any_format);
    tcase_add_loop_test(tests, a_tape_cut_anywhere_is_an_error, 0, 3);
    tcase_add_loop_test(tests, any_wrong_hole_in_a_block_is_an_error, 0, 2);
    tcase_add_test(tests, damage_is_told_with_its_frame);
    tcase_add_test(tests, no_block_has_a_checksum_that_would_halt_the_loader);
    tcase_add_test(tests, an_indirect_start_word_is_followed);
    tcase_add_test(tests, a_changed_loader_still_loads_blocks);
    tcase_add_test(tests, a_program_where_the_loader_lies_is_no_loader);
    tcase_add_test(tests, programs_behind_the_start_word_are_found_and_not_loaded);
    tcase_add_loop_test(tests, titles_read_back, 0, 4);
    tcase_add_test(tests, the_core_map_adds_up);
}
