// The language server's URIs, for both kinds of system.

#include "support/unit.h"

#include "macro1-lsp/uri.h"

static const struct {
    M1PathStyle style;
    const char *uri, *path, *back;
} cases[] = {
    {M1_PATHS_POSIX, "file:///a%20b/%C3%A9%23.mac", "/a b/\xc3\xa9#.mac",
     "file:///a%20b/%C3%A9%23.mac"},
    {M1_PATHS_POSIX, "file://localhost/a/./b/../c%", "/a/./b/../c%", "file:///a/c%25"},
    {M1_PATHS_POSIX, "file:/c:/a%5Cb", "/c:/a\\b", "file:///c:/a%5Cb"},
    {M1_PATHS_POSIX, "file://host/a", NULL, NULL},
    {M1_PATHS_POSIX, "file:///a%00b", NULL, NULL},
    {M1_PATHS_POSIX, "untitled:Untitled-1", NULL, NULL},
    {M1_PATHS_WINDOWS, "file:///c%3A/a%5Cb.mac", "c:/a/b.mac", "file:///c:/a/b.mac"},
    {M1_PATHS_WINDOWS, "file://host/share/a", "//host/share/a", "file://host/share/a"},
};

START_TEST(a_uri_becomes_a_path_and_back) {
    const char *path = m1_uri_to_path(&arena, cases[_i].uri, cases[_i].style);
    ck_assert_pstr_eq(path, cases[_i].path);
    ck_assert_pstr_eq(path ? m1_uri_of_path(&arena, path, cases[_i].style) : NULL, cases[_i].back);
}
END_TEST

START_TEST(only_windows_ignores_case_and_backslashes) {
    ck_assert(
        m1_uri_is_same_path(&arena, "C:\\Game\\lib\\..\\a.mac", "c:/game/a.mac", M1_PATHS_WINDOWS));
    ck_assert(!m1_uri_is_same_path(&arena, "d:/game/a.mac", "c:/game/a.mac", M1_PATHS_WINDOWS));
    ck_assert(!m1_uri_is_same_path(&arena, "/Game/a.mac", "/game/a.mac", M1_PATHS_POSIX));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_uri_becomes_a_path_and_back, 0, M1_COUNT(cases));
    tcase_add_test(tests, only_windows_ignores_case_and_backslashes);
}
