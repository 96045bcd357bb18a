// Characters, safe display and the likeness of names.

#include "support/unit.h"

#include "base/text.h"

static const char *shown(const char *text) {
    M1Buffer out = {.arena = &arena};
    m1_text_show(&out, text, strlen(text));
    return m1_buffer_string(&out);
}

START_TEST(ordinary_text_is_shown_as_it_is) {
    ck_assert_str_eq(shown("a\tb é ‾ 🚀"), "a\tb é ‾ 🚀");
}
END_TEST

START_TEST(controls_and_stray_bytes_are_spelt_out) {
    ck_assert_str_eq(shown("\033[2J\r\n\177"), "<U+001B>[2J<U+000D><U+000A><U+007F>");
    ck_assert_str_eq(shown("\xc2\x9b"), "<U+009B>");
    ck_assert_str_eq(shown("\xe9t\xe2\x80"), "<E9>t<E2><80>");
    ck_assert_str_eq(shown("\xc0\x9b\xed\xa0\x80"), "<C0><9B><ED><A0><80>");
}
END_TEST

START_TEST(one_odd_byte_anywhere_makes_text_not_plain) {
    char text[200];
    memset(text, 'a', sizeof text);
    ck_assert(m1_text_is_plain(text, sizeof text));
    for (size_t i = 0; i < sizeof text; i++) {
        text[i] = '\r';
        ck_assert(!m1_text_is_plain(text, sizeof text));
        text[i] = '\n';
    }
}
END_TEST

START_TEST(distance_counts_edits) {
    ck_assert_uint_eq(m1_text_distance("count", "COUNT", 2), 0);
    ck_assert_uint_eq(m1_text_distance("cuont", "count", 2), 1);
    ck_assert_uint_eq(m1_text_distance("cnt", "count", 2), 2);
    ck_assert_uint_eq(m1_text_distance("mount", "counts", 2), 2);
    ck_assert_uint_eq(m1_text_distance("x", "count", 2), 3);
}
END_TEST

START_TEST(the_first_of_the_nearest_names_is_kept) {
    M1NearestName search = {.wanted = "cuont", .too_far = 3};
    ck_assert(!m1_text_offer_name(&search, "total"));
    ck_assert_ptr_null(search.best);
    ck_assert(m1_text_offer_name(&search, "counts"));
    ck_assert(m1_text_offer_name(&search, "count"));
    ck_assert(!m1_text_offer_name(&search, "cont"));
    ck_assert_str_eq(search.best, "count");
    ck_assert(m1_text_offer_name(&search, "CUONT"));
    ck_assert(!m1_text_offer_name(&search, "cuont"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, ordinary_text_is_shown_as_it_is);
    tcase_add_test(tests, controls_and_stray_bytes_are_spelt_out);
    tcase_add_test(tests, one_odd_byte_anywhere_makes_text_not_plain);
    tcase_add_test(tests, distance_counts_edits);
    tcase_add_test(tests, the_first_of_the_nearest_names_is_kept);
}
