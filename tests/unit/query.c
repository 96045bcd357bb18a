// What editors ask: ranges, problems, and each line's words.

#include "support/unit.h"

#include "macro1.h"
#include "query/query.h"

static M1Query *query_of(const char *text, const char *patch) {
    M1Query *query = M1_NEW(&arena, M1Query, 1);
    M1Input *inputs = M1_NEW(&arena, M1Input, 2);
    inputs[0] = (M1Input){.name = "test.mac", .bytes = bytes_of(text)};
    inputs[1] = (M1Input){.name = "patch.mac", .bytes = bytes_of(patch ? patch : "")};
    query->diags = &diags;
    m1_load(&diags, &(M1Request){.base = {inputs, 1},
                                 .patches = {inputs + 1, patch != NULL},
                                 .assembler.keep_mentions = true,
                                 .assemblies = &query->assemblies});
    return query;
}

static const char *shown(M1Range range) {
    M1Buffer out = {.arena = &arena};
    m1_buffer_printf(&out, "%u:%u-%u:%u", range.start.line, range.start.column, range.end.line,
                     range.end.column);
    return m1_buffer_string(&out);
}

// Each text has "xy" in it once.
static const char *const ranges[][2] = {
    {"a\nb xy\n", "1:2-1:4"},
    {"a\r\n\r\nb xy\r\n", "2:2-2:4"},
    {"a\r\rb xy", "2:2-2:4"},
    {"\xef\xbb\xbfxy\n", "0:1-0:3"},            // a byte-order mark
    {"\xe2\x80\xbet n\xcc\x85 xy", "0:6-0:8"},  // an overline, and a combining one
    {"\xf0\x9f\x9a\x80 xy", "0:3-0:5"},         // a character that takes two units
    {"\xc2\xa0\xe9\xa0\xa0\xe9 xy", "0:4-0:6"}, // a no-break space, and a stray byte
    {"\f\xe2\x80\x8bx\fy\f\n", "0:2-0:5"},      // characters that are dropped
};

START_TEST(a_range_counts_utf16_units_of_the_text_as_it_was_given) {
    const M1File *file = m1_source_add_text(&sources, "test.mac", bytes_of(ranges[_i][0]));
    M1Span span = m1_source_span(file, (size_t)(strstr(file->text, "xy") - file->text), 2);
    M1Query query = {.diags = &diags};
    m1_query_range(&query, m1_source_span(file, file->size, 0));
    ck_assert_str_eq(shown(m1_query_range(&query, span)), ranges[_i][1]);
}
END_TEST

START_TEST(a_range_stays_in_its_file) {
    const M1File *empty = m1_source_add_text(&sources, "empty.mac", bytes_of(""));
    const M1File *file = m1_source_add_text(&sources, "test.mac", bytes_of("ab\r\ncd\r\n"));
    const M1File *tape = m1_source_add_tape(&sources, "test.rim", bytes_of("frames"));
    M1Query query = {.diags = &diags};
    ck_assert_str_eq(shown(m1_query_range(&query, (M1Span){file->base + 1, 9})), "0:1-1:2");
    ck_assert_str_eq(shown(m1_query_range(&query, (M1Span){empty->base, 0})), "0:0-0:0");
    ck_assert_ptr_null(m1_query_range(&query, (M1Span){tape->base, 1}).file);
    ck_assert_ptr_null(m1_query_range(&query, (M1Span){0}).file);
}
END_TEST

START_TEST(a_problem_in_a_macro_has_its_call_as_a_note) {
    M1Query *query = query_of("t\r\ndefine get\r\n\tlac nowhere\r\n\tterminate\r\n"
                              "go,\tget\r\nstart go\r\n",
                              NULL);
    M1Problems problems = m1_query_problems(query);
    ck_assert_uint_eq(problems.count, 1);
    assert_contains(problems.items[0].message.text, "'nowhere'");
    ck_assert_str_eq(shown(problems.items[0].message.range), "2:5-2:12");
    assert_contains(problems.items[0].notes.items[0].text, "in the macro 'get'");
    ck_assert_str_eq(shown(problems.items[0].notes.items[0].range), "4:4-4:7");
}
END_TEST

static const char *words_of(M1Query *query, size_t assembly) {
    M1FileWords words = m1_query_words(query, query->assemblies.items[assembly]->files[0]);
    M1Buffer out = {.arena = &arena};
    for (const M1LineWords *line = words.items; line < words.items + words.count; line++) {
        m1_buffer_printf(&out, line->has_word ? "%u:%o*%u=%o " : "%u:%o*%u ", line->line,
                         line->address, line->count, line->word);
    }
    return m1_buffer_string(&out);
}

START_TEST(lines_have_their_words_in_a_program_and_in_a_faulty_patch) {
    M1Query *query = query_of("t\ndefine two\n\tcla\n\tcli\n\tterminate\n100/\ngo,\ttwo\n"
                              "\tlac (5\tdac \\v\n\thlt\nconstants\nvariables\nstart go\n",
                              "p\ngo/\tlaw 3\n\tjmp nowhere\nstart\n");
    ck_assert_uint_eq(diags.errors, 1);
    ck_assert_str_eq(words_of(query, 0),
                     "6:100*2=760200 7:102*2=200105 8:104*1=760400 9:105*1=5 10:106*1 ");
    ck_assert_str_eq(words_of(query, 1), "1:100*1=700003 2:101*1=600000 ");
}
END_TEST

// Returns the lines of a file with each coloured character replaced by a letter for its colour.
static const char *coloured(M1Query *query, const M1File *file) {
    char *text = m1_arena_string(&arena, file->text, file->size);
    M1Stretches stretches = m1_query_colours(query, file);
    for (const M1Stretch *each = stretches.items; each < stretches.items + stretches.count;
         each++) {
        char *line = text;
        for (uint32_t i = 0; i < each->line; i++) {
            line = strchr(line, '\n') + 1;
        }
        memset(line + each->column, "TCKXNQIMDSU"[each->colour],
               each -> end_column - each -> column);
    }
    return text;
}

START_TEST(names_are_coloured_by_what_they_mean_in_a_faulty_program_too) {
    M1Query *query =
        query_of("a title\ndefine put A,B\n\tlac A\tdac B\n\tterminate\n#if 0\n\tjmp x\n#endif\n"
                 "go,\tput go,z\t/ why\n\ttext .a\nb.\nstart go\n",
                 NULL);
    ck_assert_uint_eq(diags.errors, 1);
    ck_assert_str_eq(
        coloured(query, query->assemblies.items[0]->files[0]),
        "TTTTTTT\nKKKKKK MMM U,U\n\tIII U\tIII U\n\tKKKKKKKKK\nXXX N\n\tCCC C\nXXXXXX\n"
        "DD,\tMMM SS,S\tCCCCC\n\tKKKKQQQ\nQQ\nKKKKK SS\n");
    const M1File *unused = m1_source_add_text(&sources, "part.mac", bytes_of("x,\tlaw 5\n"));
    ck_assert_str_eq(coloured(query, unused), "D,\tIII N\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_range_counts_utf16_units_of_the_text_as_it_was_given, 0,
                        M1_COUNT(ranges));
    tcase_add_test(tests, names_are_coloured_by_what_they_mean_in_a_faulty_program_too);
    tcase_add_test(tests, a_range_stays_in_its_file);
    tcase_add_test(tests, a_problem_in_a_macro_has_its_call_as_a_note);
    tcase_add_test(tests, lines_have_their_words_in_a_program_and_in_a_faulty_patch);
}
