// The arena, buffers, maps and source text.

#include "support/unit.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>

START_TEST(blocks_are_zeroed_aligned_and_apart) {
    enum { BLOCKS = 300 };
    uint8_t *blocks[BLOCKS];
    size_t sizes[BLOCKS];
    random_seed(1);
    size_t wrong = 0;
    for (size_t i = 0; i < BLOCKS; i++) {
        sizes[i] = random_below(i % 3 ? 100 : 70000);
        blocks[i] = m1_arena_alloc(&arena, sizes[i]);
        ck_assert_uint_eq((uintptr_t)blocks[i] % M1_ARENA_ALIGNMENT, 0);
        for (size_t at = 0; at < sizes[i]; at++) {
            wrong += blocks[i][at] != 0;
        }
        memset(blocks[i], (int)(i % 255 + 1), sizes[i]);
    }
    for (size_t i = 0; i < BLOCKS; i++) {
        for (size_t at = 0; at < sizes[i]; at++) {
            wrong += blocks[i][at] != i % 255 + 1;
        }
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(vectors_keep_their_items_as_they_grow_by_turns) {
    M1_VECTOR(uint32_t) lists[3] = {0};
    for (uint32_t i = 0; i < 300000; i++) {
        M1_PUSH(&arena, &lists[i % 3]) = i;
    }
    size_t wrong = 0;
    for (uint32_t i = 0; i < 300000; i++) {
        wrong += lists[i % 3].items[i / 3] != i;
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(a_freed_arena_can_be_used_again) {
    m1_arena_alloc(&arena, 10);
    m1_arena_free(&arena);
    ck_assert_ptr_null(arena.chunks);
    ck_assert_str_eq(m1_arena_string(&arena, "abcdef", 3), "abc");
    ck_assert_str_eq(m1_arena_string(&arena, NULL, 0), "");
}
END_TEST

static jmp_buf after_exhaustion;

static void leave(void *context) {
    longjmp(*(jmp_buf *)context, 1);
}

START_TEST(an_impossible_size_calls_the_handler) {
    arena.on_exhausted = leave;
    arena.context = &after_exhaustion;
    if (!setjmp(after_exhaustion)) {
        m1_arena_alloc(&arena, SIZE_MAX / 2 + 1);
        ck_abort_msg("a block was given");
    }
    if (!setjmp(after_exhaustion)) {
        size_t capacity = 0;
        m1_arena_grow(&arena, NULL, 16, &capacity, SIZE_MAX / 16 + 2);
        ck_abort_msg("the size wrapped round");
    }
}
END_TEST

START_TEST(numbers_are_written_as_printf_would) {
    random_seed(2);
    for (int i = 0; i < 2000; i++) {
        uint32_t small = random_below(UINT32_MAX) >> random_below(32);
        uint64_t large = i ? (uint64_t)small << random_below(33) : UINT64_MAX;
        unsigned width = random_below(25);
        char expected[100];
        snprintf(expected, sizeof expected, "%0*" PRIo32 "%*" PRIu64, (int)width, small, (int)width,
                 large);
        M1Buffer out = {.arena = &arena};
        m1_buffer_octal(&out, small, width);
        m1_buffer_decimal(&out, large, width);
        ck_assert_str_eq(m1_buffer_string(&out), expected);
    }
}
END_TEST

START_TEST(formatted_text_may_have_any_length) {
    for (int length = 0; length < 600; length++) {
        M1Buffer out = {.arena = &arena};
        m1_buffer_char(&out, '<');
        m1_buffer_printf(&out, "%*s", length, "");
        m1_buffer_text(&out, ">");
        ck_assert_uint_eq(strspn(m1_buffer_string(&out) + 1, " "), (size_t)length);
        ck_assert_str_eq(out.items + 1 + length, ">");
    }
}
END_TEST

START_TEST(a_map_tells_keys_apart_by_either_half) {
    M1Map map = {0};
    ck_assert_uint_eq(m1_map_get(&map, 0), 0);
    for (uint32_t i = 0; i < 5000; i++) {
        *m1_map_at(&map, &arena, i) += i + 1;
        *m1_map_at(&map, &arena, (uint64_t)(i + 1) << 32) += i + 7;
    }
    ck_assert_uint_eq(map.count, 10000);
    for (uint32_t i = 0; i < 5000; i++) {
        ck_assert_uint_eq(m1_map_get(&map, i), i + 1);
        ck_assert_uint_eq(*m1_map_at(&map, &arena, (uint64_t)(i + 1) << 32), i + 7);
    }
    ck_assert_uint_eq(m1_map_get(&map, 5000), 0);
    ck_assert_uint_eq(map.count, 10000);
}
END_TEST

static const char *cleaned(const char *text) {
    const M1File *file = m1_source_add_text(&sources, "t", bytes_of(text));
    ck_assert_uint_eq(file->size, strlen(file->text));
    return file->text;
}

START_TEST(text_is_cleaned_as_it_is_added) {
    ck_assert_str_eq(cleaned(""), "");
    ck_assert_str_eq(cleaned("a"), "a\n");
    ck_assert_str_eq(cleaned("a\r\nb\rc\n\r"), "a\nb\nc\n\n");
    ck_assert_str_eq(cleaned("\ufeffa\u00a0b\f\n\ufeffc"), "a b\nc\n");
    ck_assert_str_eq(cleaned("a\n\032\032"), "a\n");
    ck_assert_str_eq(cleaned("a\r\n\032\r\n"), "a\n\n");
    ck_assert_str_eq(cleaned("a\032bcd\xc2"), "abcd\xc2\n");
    ck_assert_str_eq(cleaned("a\u202fb\u2009c\u200bd\xa0"), "a b cd \n");
    M1Bytes padded = {(const uint8_t *)"a\0b\0\0", 5};
    ck_assert_str_eq(m1_source_add_text(&sources, "t", padded)->text, "ab\n");
}
END_TEST

static const char *line_at(const M1File *file, size_t offset) {
    M1Buffer out = {.arena = &arena};
    m1_source_show_line(&out, m1_source_place(&sources, m1_source_span(file, offset, 0)));
    return m1_buffer_string(&out);
}

START_TEST(every_offset_has_its_file_and_line) {
    const M1File *first = m1_source_add_text(&sources, "first", bytes_of("a\n\n\tb,\tc\n"));
    const M1File *empty = m1_source_add_text(&sources, "empty", bytes_of(""));
    const M1File *tape = m1_source_add_tape(&sources, "tape", bytes_of("\n\n\n"));
    const M1File *last = m1_source_add_text(&sources, "l\033st", bytes_of("d\007"));
    ck_assert_str_eq(line_at(first, 0), "first:1: a");
    ck_assert_str_eq(line_at(first, 1), "first:1: a");
    ck_assert_str_eq(line_at(first, 2), "first:2");
    ck_assert_str_eq(line_at(first, 3), "first:3: b, c");
    ck_assert_str_eq(line_at(first, first->size), "first:3: b, c");
    ck_assert_str_eq(line_at(empty, 0), "empty:1");
    ck_assert_str_eq(line_at(tape, 2), "tape: frame 2");
    ck_assert_str_eq(line_at(last, 0), "l<U+001B>st:1: d<U+0007>");
    ck_assert_ptr_eq(m1_source_text(&sources, m1_source_span(first, 4, 1)), first->text + 4);
    ck_assert_ptr_null(m1_source_place(&sources, (M1Span){0}).file);
}
END_TEST

START_TEST(a_long_line_is_cut_between_characters) {
    M1Buffer text = {.arena = &arena};
    for (int i = 0; i < 150; i++) {
        m1_buffer_text(&text, "é");
    }
    const char *shown = line_at(m1_source_add_text(&sources, "t", m1_buffer_bytes(&text)), 0);
    ck_assert_str_eq(shown + strlen("t:1: ") + 99 * strlen("é"), "é...");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, blocks_are_zeroed_aligned_and_apart);
    tcase_add_test(tests, vectors_keep_their_items_as_they_grow_by_turns);
    tcase_add_test(tests, a_freed_arena_can_be_used_again);
    tcase_add_test(tests, an_impossible_size_calls_the_handler);
    tcase_add_test(tests, numbers_are_written_as_printf_would);
    tcase_add_test(tests, formatted_text_may_have_any_length);
    tcase_add_test(tests, a_map_tells_keys_apart_by_either_half);
    tcase_add_test(tests, text_is_cleaned_as_it_is_added);
    tcase_add_test(tests, every_offset_has_its_file_and_line);
    tcase_add_test(tests, a_long_line_is_cut_between_characters);
}
