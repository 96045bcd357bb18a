// What an editor is told to colour.

#include "syntax/lexemes.h"

#include "support/unit.h"

// Returns each lexeme as a letter for its kind, and its text in brackets.
static const char *cut(const char *text, bool has_title) {
    static M1Arena memory;
    m1_arena_free(&memory);
    M1Sources files = {.arena = &memory};
    const M1File *file =
        m1_source_add_text(&files, "test.mac", (M1Bytes){(const uint8_t *)text, strlen(text)});
    M1Lexemes lexemes = m1_syntax_lexemes(&files, file, has_title);
    M1Buffer out = {.arena = &memory};
    for (size_t i = 0; i < lexemes.count; i++) {
        M1Span span = lexemes.items[i].span;
        m1_buffer_printf(&out, "%c[%.*s]", "TCKD#XnN"[lexemes.items[i].kind], (int)span.length,
                         m1_source_text(&files, span));
    }
    return m1_buffer_string(&out);
}

START_TEST(a_tape_has_a_title_code_and_comments) {
    ck_assert_str_eq(
        cut("text editor\n100/ go,\tlac (char r/ / a\tlac b\nstart go\nthe end\n", true),
        "T[text editor]#[100]N[go]n[lac]K[char]X[ r/]C[/ a\tlac b]K[start]n[go]"
        "T[the end]");
}
END_TEST

START_TEST(a_tab_ends_a_comment_in_a_body) {
    ck_assert_str_eq(cut("define one\n/ a\t1\nterm\n/ b\t2\n", false),
                     "K[define]n[one]C[/ a]#[1]K[term]C[/ b\t2]");
}
END_TEST

START_TEST(directives_and_formulas_have_parts) {
    ck_assert_str_eq(cut("#if n / 2\t/ half\n#include \"a/b\"\n{_x / 3}\n", true),
                     "D[#if]n[n]#[2]C[/ half]D[#include]X[a/b]n[_x]#[3]");
}
END_TEST

START_TEST(an_open_text_takes_only_its_line) {
    ck_assert_str_eq(cut("\ttext \"abc\n\thlt\n", false), "K[text]X[ \"abc]n[hlt]");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_tape_has_a_title_code_and_comments);
    tcase_add_test(tests, a_tab_ends_a_comment_in_a_body);
    tcase_add_test(tests, directives_and_formulas_have_parts);
    tcase_add_test(tests, an_open_text_takes_only_its_line);
}
