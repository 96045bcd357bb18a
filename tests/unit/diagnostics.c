// Collecting diagnostics, and showing them.

#include "support/unit.h"

#include "base/render.h"

static M1Span span_in(const char *text, size_t offset, size_t length) {
    return m1_source_span(m1_source_add_text(&sources, "t", bytes_of(text)), offset, length);
}

static bool configure(const char *setting) {
    const char *nearest = NULL;
    return m1_diag_configure(&diags, setting, &nearest);
}

START_TEST(every_warning_can_be_named_and_no_error_can) {
    for (M1DiagId id = 0; id < M1_DIAG_KINDS; id++) {
        const M1DiagKind *kind = m1_diag_kind(id);
        ck_assert_uint_lt(strnlen(kind->name, sizeof kind->name), sizeof kind->name);
        M1Buffer setting = {.arena = &arena};
        m1_buffer_printf(&setting, "no-%s", kind->name);
        ck_assert_int_eq(configure(m1_buffer_string(&setting)), kind->is_warning);
        ck_assert_int_eq(m1_diag_wanted(&diags, id, (M1Span){0}), !kind->is_warning);
        ck_assert(!kind->is_warning || configure(kind->name));
        ck_assert(m1_diag_wanted(&diags, id, (M1Span){0}));
    }
}
END_TEST

START_TEST(a_misspelt_setting_gets_the_nearest_name) {
    const char *nearest = NULL;
    ck_assert(!m1_diag_configure(&diags, "error=overwirte", &nearest));
    ck_assert_str_eq(nearest, "overwrite");
    ck_assert(!m1_diag_configure(&diags, "everything", &nearest));
    ck_assert_ptr_null(nearest);
}
END_TEST

START_TEST(one_report_is_kept_for_a_cause_and_place) {
    M1Span span = span_in("abc", 0, 1);
    ck_assert_ptr_nonnull(m1_diag_report(&diags, M1_E_OVERFLOW, span, "first"));
    ck_assert(!m1_diag_wanted(&diags, M1_E_OVERFLOW, span));
    M1Diagnostic *again = m1_diag_report(&diags, M1_E_OVERFLOW, span, "again");
    ck_assert_ptr_null(again);
    m1_diag_note(&diags, again, span, "lost");
    ck_assert_ptr_nonnull(m1_diag_report(&diags, M1_W_PRODUCT, span, "another cause"));
    ck_assert_ptr_nonnull(m1_diag_report(&diags, M1_E_OVERFLOW, (M1Span){0}, "nowhere"));
    ck_assert_ptr_nonnull(m1_diag_report(&diags, M1_E_OVERFLOW, (M1Span){0}, "nowhere else"));
    ck_assert_uint_eq(diags.errors, 3);
    ck_assert_uint_eq(diags.warnings, 1);
}
END_TEST

START_TEST(the_second_line_of_a_format_is_advice) {
    M1Diagnostic *report =
        m1_diag_report(&diags, M1_E_OVERFLOW, (M1Span){0}, "'%s' is wrong\nwrite %d", "a\nb", 5);
    ck_assert_str_eq(report->text, "'a\nb' is wrong");
    ck_assert_uint_eq(report->notes.count, 1);
    ck_assert_str_eq(report->notes.items[0].text, "write 5");
    report = m1_diag_report(&diags, M1_E_OVERFLOW, (M1Span){0}, "wrong\n%s", "");
    ck_assert_str_eq(report->text, "wrong");
    ck_assert_uint_eq(report->notes.count, 0);
}
END_TEST

START_TEST(clearing_forgets_reports_and_keeps_settings) {
    M1Span span = span_in("abc", 0, 1);
    configure("error=product");
    m1_diag_report(&diags, M1_W_PRODUCT, span, "before");
    m1_diag_clear(&diags);
    ck_assert_str_eq(diagnostics_text(), "");
    ck_assert(m1_diag_report(&diags, M1_W_PRODUCT, span, "after")->is_error);
    ck_assert_uint_eq(diags.errors, 1);
}
END_TEST

START_TEST(a_flood_of_warnings_hides_no_error_and_no_limit) {
    for (int i = 0; i < 2 * M1_DIAG_MOST_KEPT; i++) {
        m1_diag_report(&diags, M1_W_PRODUCT, (M1Span){0}, "warning");
    }
    for (int i = 0; i < 2 * M1_DIAG_MOST_KEPT; i++) {
        m1_diag_report(&diags, M1_E_OVERFLOW, (M1Span){0}, "error %d", i);
    }
    m1_diag_report(&diags, M1_E_LIMIT, (M1Span){0}, "the end");
    ck_assert_uint_eq(diags.kept.count, 2 * M1_DIAG_MOST_KEPT + 1);
    assert_contains(diagnostics_text(), "error 0");
    assert_contains(diagnostics_text(), "the end");
    assert_contains(diagnostics_text(), "there are more");
}
END_TEST

static const char *rendered(bool colour) {
    M1Buffer out = {.arena = &arena};
    m1_render_diagnostics(&out, &diags, "tool", colour);
    return m1_buffer_string(&out);
}

START_TEST(the_caret_allows_for_tabs_wide_bytes_and_controls) {
    m1_diag_report(&diags, M1_E_OVERFLOW, span_in("é\t\033 ab\tc d", 5, 4), "a \007 bell");
    ck_assert_str_eq(rendered(false), "t:1:5: error: a <U+0007> bell [overflow]\n"
                                      "    1 | é       <U+001B> ab     c d\n"
                                      "      |                  ^~~~~~~~\n");
}
END_TEST

START_TEST(reports_come_in_the_order_of_their_outermost_calls) {
    const M1File *file = m1_source_add_tape(&sources, "tape", bytes_of("0123456789"));
    M1Frame frame = {.macro = "flip", .call = m1_source_span(file, 8, 0)};
    m1_diag_report(&diags, M1_E_LIMIT, (M1Span){0}, "third");
    m1_diag_report(&diags, M1_E_OVERFLOW, m1_source_span(file, 1, 0), "second")->frame = &frame;
    m1_diag_report(&diags, M1_W_PRODUCT, m1_source_span(file, 5, 0), "first");
    ck_assert_str_eq(rendered(false), "tape: frame 5: warning: first [-Wproduct]\n"
                                      "tape: frame 1: error: second [overflow]\n"
                                      "tape: frame 8: note: in the macro 'flip', called here\n"
                                      "tool: error: third [limit]\n");
}
END_TEST

START_TEST(colour_is_switched_off_again_on_each_line) {
    m1_diag_report(&diags, M1_W_PRODUCT, span_in("ab", 0, 2), "text");
    ck_assert_str_eq(rendered(true), "\033[1mt:1:1: \033[1;35mwarning: \033[0mtext [-Wproduct]\n"
                                     "    1 | ab\n"
                                     "      | \033[1;32m^~\033[0m\n");
}
END_TEST

START_TEST(a_huge_message_is_cut_short) {
    m1_diag_report(&diags, M1_E_OVERFLOW, (M1Span){0}, "%*s", 100000, "end");
    ck_assert_uint_lt(strlen(rendered(false)), 500);
    assert_contains(rendered(false), " ... [overflow]\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_warning_can_be_named_and_no_error_can);
    tcase_add_test(tests, a_misspelt_setting_gets_the_nearest_name);
    tcase_add_test(tests, one_report_is_kept_for_a_cause_and_place);
    tcase_add_test(tests, the_second_line_of_a_format_is_advice);
    tcase_add_test(tests, clearing_forgets_reports_and_keeps_settings);
    tcase_add_test(tests, a_flood_of_warnings_hides_no_error_and_no_limit);
    tcase_add_test(tests, the_caret_allows_for_tabs_wide_bytes_and_controls);
    tcase_add_test(tests, reports_come_in_the_order_of_their_outermost_calls);
    tcase_add_test(tests, colour_is_switched_off_again_on_each_line);
    tcase_add_test(tests, a_huge_message_is_cut_short);
}
