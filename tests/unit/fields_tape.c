// The tape format for several fields: its layout, the place of its loader, and reading it back.

#include "support/programs.h"

#include "tape/loader.h"

static M1Buffer punched(const M1Image *image, const M1Image *whole) {
    M1Buffer out = {.arena = &arena};
    m1_punch_image(&out, image, &(M1PunchOptions){.format = M1_FORMAT_FIELDS, .whole = whole});
    return out;
}

static M1ObjectTape *read_back(const M1Buffer *frames) {
    return m1_object_read(&arena, m1_source_add_tape(&sources, "t.rim", m1_buffer_bytes(frames)));
}

static void fill(M1Image *image, uint32_t first, uint32_t end, M1Use use) {
    for (uint32_t address = first; address < end; address++) {
        m1_image_set(image, address, use, use == M1_USE_WORD ? random_below(M1_WORD_MASK + 1) : 0);
    }
}

static M1Image *filled(uint32_t first, uint32_t end, uint32_t start) {
    M1Image *image = m1_image_new(&arena);
    fill(image, first, end, M1_USE_WORD);
    image->has_start = true;
    image->start = start;
    return image;
}

static const M1ObjectTape *assert_reads_back(const M1Image *image) {
    M1Buffer frames = punched(image, NULL);
    const M1ObjectTape *tape = read_back(&frames);
    ck_assert(m1_object_is_sound(tape) && tape->format == M1_FORMAT_FIELDS);
    ck_assert(tape->image.extend_mode && !tape->has_own_loader && !tape->loader_changes);
    assert_same_image(&tape->image, image);
    return tape;
}

START_TEST(random_images_are_read_back) {
    for (int round = 0; round < 60; round++) {
        M1Image *image = filled(0, 0, random_below(M1_ADDRESSES));
        for (uint32_t runs = random_below(12); runs; runs--) {
            uint32_t first = runs % 4 ? random_below(M1_ADDRESSES - 0400) : 07600;
            fill(image, first, first + random_below(0400), M1_USE_WORD);
        }
        assert_reads_back(image);
    }
}
END_TEST

START_TEST(the_loader_keeps_clear_of_the_program) {
    ck_assert_uint_eq(assert_reads_back(filled(0, 07751, 0))->loader_address, 07751);
    ck_assert_uint_eq(assert_reads_back(filled(07777, 010001, 0))->loader_address, 07722);
    ck_assert_uint_eq(assert_reads_back(filled(027, 010001, 07751))->loader_address, 0);
    ck_assert_uint_eq(assert_reads_back(filled(026, 010001, 07774))->loader_address, 017751);
    ck_assert_uint_eq(assert_reads_back(filled(0, 0177751, 0))->loader_address, 0177751);
}
END_TEST

START_TEST(the_loader_takes_storage_only_when_nothing_is_free) {
    M1Image *image = filled(0, 0177000, 0);
    fill(image, 07700, 010000, M1_USE_VARIABLE);
    ck_assert_uint_eq(assert_reads_back(image)->loader_address, 0177751);
    fill(image, 0177000, M1_ADDRESSES, M1_USE_WORD);
    ck_assert_uint_eq(assert_reads_back(image)->loader_address, 07751);
}
END_TEST

START_TEST(a_full_core_needs_a_second_read_in) {
    for (uint32_t start = 0100; start < M1_ADDRESSES; start += 0170000) {
        const M1ObjectTape *tape = assert_reads_back(filled(0, M1_ADDRESSES, start));
        ck_assert(tape->needs_second_read_in);
        ck_assert_uint_eq(tape->loader_address, start - 0100 + 07751);
    }
}
END_TEST

START_TEST(a_patch_brings_the_words_that_its_first_loader_overwrites) {
    M1Image *whole = filled(07000, 010010, 010000);
    M1Image *patch = filled(0, 0, 010000);
    m1_image_store(patch, 010004, whole->words[010004]);
    M1Buffer frames = punched(patch, whole);
    const M1ObjectTape *tape = read_back(&frames);
    ck_assert_uint_eq(tape->loader_address, 07000 - M1_LOADER_ROOM);
    for (uint32_t address = 07751; address <= 07777; address++) {
        m1_image_store(patch, address, whole->words[address]);
    }
    assert_same_image(&tape->image, patch);
}
END_TEST

// The loader has no checksum, so a change there shows only in that it is not the usual one.
START_TEST(no_changed_or_lost_frame_goes_unnoticed) {
    M1Image *image = filled(07770, 010004, 010002);
    M1Buffer frames = punched(image, NULL);
    size_t first_block = M1_SIMTOOLS_LEADER + 6 * M1_FIELDS_LOADER_WORDS + 3;
    for (size_t at = first_block; at < frames.count; at++) {
        char frame = frames.items[at];
        for (unsigned hole = 1; frame && hole <= M1_HOLE_8; hole *= 2) {
            frames.items[at] = (char)((uint8_t)frame ^ hole);
            ck_assert(m1_object_is_sound(read_back(&frames)) == (hole == M1_HOLE_7));
        }
        frames.items[at] = frame;
    }
    frames.items[M1_SIMTOOLS_LEADER + 6 * 9 + 5] ^= 1;
    ck_assert_uint_eq(read_back(&frames)->odd_word.address, 07762);
}
END_TEST

START_TEST(reading_goes_on_after_a_lost_frame) {
    M1Image *image = filled(020000, 020300, 020000);
    M1Buffer frames = punched(image, NULL);
    frames.items[read_back(&frames)->blocks.items[1].frame + 30] = 0;
    const M1ObjectTape *tape = read_back(&frames);
    ck_assert_uint_eq(tape->bad_checksums, 1);
    ck_assert_uint_eq(tape->image.words[020277], image->words[020277]);
    ck_assert_uint_eq(tape->image.start, 020000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, random_images_are_read_back);
    tcase_add_test(tests, the_loader_keeps_clear_of_the_program);
    tcase_add_test(tests, the_loader_takes_storage_only_when_nothing_is_free);
    tcase_add_test(tests, a_full_core_needs_a_second_read_in);
    tcase_add_test(tests, a_patch_brings_the_words_that_its_first_loader_overwrites);
    tcase_add_test(tests, no_changed_or_lost_frame_goes_unnoticed);
    tcase_add_test(tests, reading_goes_on_after_a_lost_frame);
}
