// FIO-DEC tapes to text and back, and telling text from tapes.

#include "support/unit.h"

#include "pdp1/fiodec.h"
#include "tape/content.h"
#include "tape/punch.h"
#include "tape/source_tape.h"

static M1Bytes tape_of(const char *text, M1TextForm form) {
    M1Buffer frames = {.arena = &arena};
    m1_source_tape_write(&frames, "t.txt", bytes_of(text), form, &diags);
    return m1_buffer_bytes(&frames);
}

static const char *text_of(M1Bytes frames, M1TextForm form) {
    M1Buffer text = {.arena = &arena};
    m1_source_tape_read(&text, m1_source_add_tape(&sources, "t.fio", frames), form, &diags);
    return m1_buffer_string(&text);
}

// The punched frames in octal.
static const char *frames_of(const char *text, M1TextForm form) {
    M1Bytes frames = tape_of(text, form);
    M1Buffer octal = {.arena = &arena};
    for (size_t i = 0; i < frames.size; i++) {
        if (frames.data[i]) {
            m1_buffer_printf(&octal, "%o ", frames.data[i]);
        }
    }
    return m1_buffer_string(&octal);
}

START_TEST(text_gets_shifts_parity_and_a_stop_code) {
    ck_assert_str_eq(frames_of("a B=\n", M1_TEXT_EXACT), "61 200 274 62 233 272 277 13 ");
    ck_assert_str_eq(frames_of("a\fb\f", M1_TEXT_EXACT), "61 13 62 13 ");
    ck_assert_str_eq(frames_of("{red}a{black}{12}", M1_TEXT_EXACT), "235 61 34 212 277 13 ");
}
END_TEST

START_TEST(each_way_to_write_an_overbar_puts_it_before_its_letter) {
    static const char *const spellings[] = {"‾a", "\\a", "a\u0305", "a\u0304"};
    ck_assert_str_eq(frames_of(spellings[_i], M1_TEXT_EXACT), "256 61 277 13 ");
}
END_TEST

START_TEST(a_source_is_punched_as_macro_must_read_it) {
    ck_assert_str_eq(frames_of("~a;\f{", M1_TEXT_AS_SOURCE), "256 61 212 212 277 13 ");
    ck_assert_str_eq(frames_of("~", M1_TEXT_EXACT), "274 203 272 277 13 ");
    ck_assert_str_eq(
        text_of(tape_of("a{red}b\fc{12}{backspace}", M1_TEXT_EXACT), M1_TEXT_AS_SOURCE),
        "abc\ufffd\b\n");
    ck_assert_str_eq(diagnostics_text(), "");
}
END_TEST

START_TEST(text_as_people_save_it_gives_the_same_tape) {
    ck_assert_str_eq(frames_of("\ufeffa\u00a0b\r\nc\rd\032", M1_TEXT_EXACT),
                     frames_of("a b\nc\nd\n", M1_TEXT_EXACT));
}
END_TEST

START_TEST(a_character_with_no_key_is_an_error) {
    tape_of("a\nb;\xe9{x{72}", M1_TEXT_EXACT);
    assert_contains(diagnostics_text(), "t.txt:2:2: error: FIO-DEC has no code for ';' (U+003B)");
    assert_contains(diagnostics_text(), "t.txt:2:3: error: the byte E9 is not UTF-8");
    assert_contains(diagnostics_text(), "t.txt:2:6: error: FIO-DEC has no code for '{'");
}
END_TEST

START_TEST(bad_parity_is_an_error_and_a_deleted_frame_is_none) {
    M1Bytes frames = {(const uint8_t *)"\0\061\161\377\277\262", 6};
    ck_assert_str_eq(text_of(frames, M1_TEXT_AS_SOURCE), "a\nb");
    ck_assert_str_eq(diagnostics_text(), "t.fio: frame 5: error: bad parity: the frame 262, in "
                                         "line 2, has an even number of holes [tape-parity]\n");
}
END_TEST

// All that a Flexowriter would do with a tape, up to the stop codes at its end.
static const char *printed(M1Bytes frames) {
    M1Buffer paper = {.arena = &arena};
    bool upper = false;
    size_t length = 0;
    for (size_t i = 0; i < frames.size; i++) {
        unsigned code = frames.data[i] & 077;
        if (code == M1_FIODEC_UPPER || code == M1_FIODEC_LOWER) {
            upper = code == M1_FIODEC_UPPER;
        } else if (frames.data[i]) {
            m1_buffer_printf(&paper, "%o%s ", code, m1_fiodec_glyph(code, upper));
            length = code == M1_FIODEC_STOP ? length : paper.count;
        }
    }
    paper.count = length;
    return m1_buffer_string(&paper);
}

START_TEST(any_tape_prints_the_same_after_a_round_trip) {
    for (int i = 0; i < 2000; i++) {
        uint8_t frames[24] = {0200};
        size_t size = 1 + random_below(sizeof frames - 1);
        for (size_t at = 1; at < size; at++) {
            unsigned code = random_below(4) ? random_below(64) : random_below(2) ? 013 : 077;
            frames[at] = (uint8_t)(code | (__builtin_parity(code) ? 0 : 0200));
        }
        M1Bytes tape = {frames, size};
        M1Bytes again = tape_of(text_of(tape, M1_TEXT_EXACT), M1_TEXT_EXACT);
        ck_assert_str_eq(printed(again), printed(tape));
        ck_assert_int_eq(m1_content_of(again), M1_CONTENT_SOURCE_TAPE);
    }
    ck_assert_str_eq(diagnostics_text(), "");
}
END_TEST

#define CONTENT(text) m1_content_of((M1Bytes){(const uint8_t *)(text), sizeof(text) - 1})

START_TEST(content_is_told_from_the_bytes) {
    ck_assert_int_eq(CONTENT(""), M1_CONTENT_BLANK);
    ck_assert_int_eq(CONTENT("\ufeff \t\r\n\f\u00a0\0\032"), M1_CONTENT_BLANK);
    ck_assert_int_eq(CONTENT("\xff\xfe"), M1_CONTENT_UTF16);
    ck_assert_int_eq(CONTENT("\xfe\xff\0t"), M1_CONTENT_UTF16);
    ck_assert_int_eq(CONTENT("t\0\n\0\t\0"), M1_CONTENT_UTF16);
    ck_assert_int_eq(CONTENT("\0t\0\n\0\t"), M1_CONTENT_UTF16);
    ck_assert_int_eq(CONTENT("\xff\xfe\0\0t\0\0\0"), M1_CONTENT_UTF32);
    ck_assert_int_eq(CONTENT("124"), M1_CONTENT_TEXT);
    ck_assert_int_eq(CONTENT("\xa9 1962\nstart 4\n"), M1_CONTENT_TEXT);
    ck_assert_int_eq(CONTENT("\064\271\025\277"), M1_CONTENT_SOURCE_TAPE);
    ck_assert_int_eq(CONTENT("\232\200\204\276\204\200\260\200\204"), M1_CONTENT_OBJECT_TAPE);
}
END_TEST

START_TEST(any_bytes_in_a_comment_leave_it_text) {
    for (int i = 0; i < 500; i++) {
        M1Buffer text = {.arena = &arena};
        m1_buffer_text(&text, "t\n/");
        uint32_t mask = random_below(256);
        for (uint32_t n = random_below(300); n; n--) {
            m1_buffer_char(&text, (int)(random_below(256) & mask));
        }
        m1_buffer_text(&text, "\nstart 4\n");
        ck_assert_int_eq(m1_content_of(m1_buffer_bytes(&text)), M1_CONTENT_TEXT);
    }
}
END_TEST

START_TEST(a_long_title_leaves_it_an_object_tape) {
    M1Buffer title = {.arena = &arena};
    m1_buffer_fill(&title, 'x', 2000);
    M1Buffer frames = {.arena = &arena};
    m1_punch_image(&frames, m1_image_new(&arena),
                   &(M1PunchOptions){.format = M1_FORMAT_MACRO, .title = m1_buffer_bytes(&title)});
    ck_assert_int_eq(m1_content_of(m1_buffer_bytes(&frames)), M1_CONTENT_OBJECT_TAPE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, text_gets_shifts_parity_and_a_stop_code);
    tcase_add_loop_test(tests, each_way_to_write_an_overbar_puts_it_before_its_letter, 0, 4);
    tcase_add_test(tests, a_source_is_punched_as_macro_must_read_it);
    tcase_add_test(tests, text_as_people_save_it_gives_the_same_tape);
    tcase_add_test(tests, a_character_with_no_key_is_an_error);
    tcase_add_test(tests, bad_parity_is_an_error_and_a_deleted_frame_is_none);
    tcase_add_test(tests, any_tape_prints_the_same_after_a_round_trip);
    tcase_add_test(tests, content_is_told_from_the_bytes);
    tcase_add_test(tests, any_bytes_in_a_comment_leave_it_text);
    tcase_add_test(tests, a_long_title_leaves_it_an_object_tape);
}
