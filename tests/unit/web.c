// The C side of the player's page, driven natively as the page drives it. The browser tests need
// tools that `make check` does without; this keeps the glue in step with the library meanwhile.

#include "support/unit.h"

#include "base/path.h"
#include "web/glue/glue.h"

static void give(const char *text) {
    memcpy(m1_web_input(strlen(text)), bytes_of(text).data, strlen(text));
}

static const char *reply(void) {
    return m1_arena_string(&arena, m1_web_reply_data(), m1_web_reply_size());
}

static const char *load(const char *option, const char *source) {
    const char *arguments[] = {option, "--", "a.mac"};
    m1_web_clear();
    give("a.mac");
    m1_web_name_file();
    give(source);
    m1_web_fill_file();
    for (size_t i = 0; i < M1_COUNT(arguments); i++) {
        give(arguments[i]);
        m1_web_add_argument();
    }
    m1_web_load();
    return reply();
}

static const char *state_after(double microseconds) {
    m1_web_run(microseconds);
    m1_web_state();
    return reply();
}

static void command(const char *text) {
    give(text);
    m1_web_command();
}

START_TEST(a_faulty_load_tells_its_problems_and_a_later_one_is_sound) {
    const char *source = "\"title\" </script>\r\n100/\r\n\tlaw n\r\nstart 100\r\n";
    const char *build = load("-w", source);
    assert_contains(build, "{\"isSound\":false,");
    assert_contains(build,
                    "{\"file\":\"a.mac\",\"line\":2,\"column\":5,\"endLine\":2,\"endColumn\":6}");
    assert_contains(load("-Dn=1", source),
                    "{\"isSound\":true,\"lacksStart\":false,\"title\":\"\\u0022title\\u0022 "
                    "\\u003c/script>\",\"sources\":[\"a.mac\"]");
}
END_TEST

START_TEST(the_switches_and_the_boxes_give_no_more_than_a_word) {
    load("-w", "t\n100/\n\tlat\n\tcli\n\tiot 11\n\tdpy\n\thlt\nstart 100\n");
    m1_web_set_switches(0, 0xffff0001);
    m1_web_set_boxes(0xfff00002);
    command("run");
    assert_contains(state_after(1000), "\"ac\":196609,\"io\":2,");
}
END_TEST

START_TEST(a_run_goes_a_slice_at_a_time_to_a_breakpoint_and_a_halt) {
    load("--sense=2",
         "t\n100/\n\tlio (35\n\ttyo\n\tlio (61\n\ttyo\n\n\tcla\n\thlt\nconstants\nstart 100\n");
    give("a.mac");
    ck_assert_int_eq(m1_web_set_breakpoint(6, true), 7);
    command("run");
    assert_contains(state_after(5), "\"activity\":\"busy\",\"time\":10,");
    const char *state = state_after(1e6);
    assert_contains(state, "\"activity\":\"stopped\"");
    assert_contains(state, "\"sense\":16,");
    assert_contains(state, "\"line\":7,");
    assert_contains(state, "\"output\":[[\"red\",\"a\"],[\"printed\",");
    command("run");
    assert_contains(state_after(1e6), "\"activity\":\"halted\"");
    command("quit");
    m1_web_run(1);
    command("back");
    assert_contains(state_after(1), "\"activity\":\"stopped\"");
}
END_TEST

START_TEST(a_file_in_the_reader_does_not_hide_a_source_of_its_name) {
    load("-w", "t\n100/\n\thlt\nstart 100\n");
    give("a.mac");
    m1_web_name_file();
    give("other text\n");
    m1_web_fill_file();
    give("a.mac");
    m1_web_mount();
    ck_assert_str_eq(reply(), "");
    m1_web_words();
    const uint32_t row[] = {2, 0100, 1, 0760400};
    ck_assert_uint_eq(m1_web_reply_size(), sizeof row);
    ck_assert_mem_eq(m1_web_reply_data(), row, sizeof row);
}
END_TEST

START_TEST(a_point_is_painted_and_then_fades_away) {
    enum { SIZE = 64, CENTRE = SIZE * SIZE / 2 + SIZE / 2 };
    load("-w", "t\n100/\n\tcla\n\tcli\n\tdpy\n\tidx 200\n\tjmp .-1\nstart 100\n");
    command("run");
    m1_web_run(1000);
    ck_assert_uint_ne(m1_web_paint(0, SIZE)[CENTRE], 0);
    ck_assert_uint_eq(m1_web_paint(1, SIZE)[CENTRE], 0);
    ck_assert_uint_ne(m1_web_paint(0, SIZE)[CENTRE], 0);
    m1_web_run(10e6);
    ck_assert_uint_eq(m1_web_paint(0, SIZE)[CENTRE], 0);
}
END_TEST

START_TEST(a_file_has_one_name_in_a_page) {
    static const char *const names[][2] = {
        {"a.mac", "a.mac"},         {"./x//a.mac", "x/a.mac"}, {"x/y/../../a", "a"},
        {"../x/../a", "../a"},      {"x/../../a", "../a"},     {"/x/./y/..", "/x/"},
        {"..a/.b/c.", "..a/.b/c."}, {"/x/../../a", "/a"},
    };
    for (size_t i = 0; i < M1_COUNT(names); i++) {
        ck_assert_str_eq(m1_path_tidy(&arena, names[i][0]), names[i][1]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_faulty_load_tells_its_problems_and_a_later_one_is_sound);
    tcase_add_test(tests, the_switches_and_the_boxes_give_no_more_than_a_word);
    tcase_add_test(tests, a_run_goes_a_slice_at_a_time_to_a_breakpoint_and_a_halt);
    tcase_add_test(tests, a_file_in_the_reader_does_not_hide_a_source_of_its_name);
    tcase_add_test(tests, a_point_is_painted_and_then_fades_away);
    tcase_add_test(tests, a_file_has_one_name_in_a_page);
}
