// The front door, used as a front end with no file system would, and the search for included files.

#include "support/unit.h"

#include "load/input.h"
#include "load/sources.h"

static const struct {
    const char *path, *text;
} disk[] = {
    {"game/part.mac", "beside\n"},  {"game/sub/deep.mac", "deep\n"}, {"game/sub/part.mac", "sub\n"},
    {"one/part.mac", "one\n"},      {"two/part.mac", "two\n"},       {"two/only.mac", "only\n"},
    {"lib/only.mac", "hidden\n"},   {"lib/sine.mac", "sine\n"},      {"game/empty.mac", ""},
    {"game/wide.mac", "\377\376x"},
};

static M1FileRead read_disk(void *context, const char *path) {
    if (strcmp(path, "game/./main.mac") == 0) {
        return (M1FileRead){.exists = true, .bytes = *(const M1Bytes *)context};
    }
    for (size_t i = 0; i < M1_COUNT(disk); i++) {
        if (strcmp(path, disk[i].path) == 0) {
            return (M1FileRead){.exists = true, .bytes = bytes_of(disk[i].text)};
        }
    }
    return (M1FileRead){0};
}

static const char *library(void *context) {
    (void)context;
    return "lib";
}

static M1Includer includer;
static const char *trouble;

static const M1File *main_file(M1Bytes bytes) {
    static const char *folders[] = {"one", "two/"};
    static M1Input input;
    input = (M1Input){.name = "game/main.mac", .bytes = bytes};
    M1Request request = {.include_folders = {folders, 2, 2},
                         .reader = {&input.bytes, read_disk, library}};
    M1SourceSet *set = m1_sources_new(&diags, &request);
    includer = m1_sources_includer(set);
    return m1_sources_add(set, (M1Inputs){&input, 1}, m1_input_source)[0];
}

static const M1File *find(const M1File *from, const char *name, bool is_library) {
    return includer.find(includer.context, from, name, is_library, &trouble);
}

START_TEST(a_file_is_sought_beside_then_in_the_folders_then_in_the_library) {
    const M1File *top = main_file(bytes_of("main\n"));
    ck_assert_str_eq(find(top, "part.mac", false)->text, "beside\n");
    ck_assert_str_eq(find(find(top, "sub/deep.mac", false), "part.mac", false)->text, "sub\n");
    ck_assert_str_eq(find(top, "only.mac", false)->name, "two/only.mac");
    ck_assert_str_eq(find(top, "part.mac", true)->text, "one\n");
    ck_assert_str_eq(find(top, "only.mac", true)->text, "only\n");
    ck_assert_str_eq(find(top, "sine.mac", true)->text, "sine\n");
    ck_assert_uint_eq(find(top, "empty.mac", false)->size, 0);
}
END_TEST

START_TEST(one_file_is_one_pointer) {
    const M1File *top = main_file(bytes_of("main\n"));
    ck_assert_ptr_eq(find(top, "./main.mac", false), top);
    const M1File *only = find(top, "only.mac", false);
    ck_assert_ptr_eq(find(top, "only.mac", true), only);
    ck_assert_ptr_eq(find(only, "only.mac", true), only);
}
END_TEST

START_TEST(trouble_is_handed_back_and_not_reported) {
    const M1File *top = main_file(bytes_of("main\n"));
    ck_assert_ptr_null(find(top, "sine.mac", false));
    assert_contains(trouble, "write it between < and >");
    ck_assert_ptr_null(find(top, "none.mac", true));
    assert_contains(trouble, "or in the library (lib)");
    ck_assert_ptr_null(find(top, "wide.mac", false));
    assert_contains(trouble, "cannot include 'game/wide.mac': this file is UTF-16");
    ck_assert_uint_eq(diags.errors, 0);
}
END_TEST

START_TEST(an_included_file_counts_toward_the_limit) {
    M1Buffer text = {.arena = &arena};
    m1_buffer_fill(&text, '/', 16 * 1024 * 1024 - 3);
    ck_assert_ptr_null(find(main_file(m1_buffer_bytes(&text)), "part.mac", false));
    assert_contains(trouble, "the limit of 16 MiB");
}
END_TEST

START_TEST(a_program_is_loaded_punched_and_asked_about_with_no_files) {
    M1Input base = {.name = "a.mac", .bytes = bytes_of("t\n100/\ngo,\tnop\nend,\thlt\nstart go\n")};
    M1Input patch = {.name = "p.mac", .bytes = bytes_of("p\ngo/\tlaw end\nstart\n")};
    M1Program *program = m1_load(&diags, &(M1Request){.base = {&base, 1}, .patches = {&patch, 1}});
    M1Word value = 0;
    ck_assert(m1_evaluate(program, "test", "end+1", &value));
    ck_assert_uint_eq(value, 0102);

    M1Buffer frames = {.arena = &arena};
    m1_punch(&frames, &diags, program, (M1TapeRequest){0});
    M1Input tape = {.name = "a.rim", .bytes = m1_buffer_bytes(&frames)};
    const M1Program *again = m1_load(&diags, &(M1Request){.base = {&tape, 1}});
    ck_assert_str_eq(diagnostics_text(), "");
    ck_assert_uint_eq(m1_image_word(&again->image, 0100), 0700101);
    ck_assert_uint_eq(again->image.start, 0100);
}
END_TEST

// The second load looks for habits at each error, and an empty file has no line to look at.
START_TEST(an_earlier_error_is_left_as_it_was) {
    M1Input empty = {.name = "empty.mac", .bytes = bytes_of("")};
    M1Input sound = {.name = "a.mac", .bytes = bytes_of("t\n\thlt\nstart 4\n")};
    ck_assert_ptr_null(m1_load(&diags, &(M1Request){.base = {&empty, 1}}));
    ck_assert_ptr_nonnull(m1_load(&diags, &(M1Request){.base = {&sound, 1}}));
    ck_assert_uint_eq(diags.errors, 1);
    assert_contains(diagnostics_text(), "empty.mac:1:1: error: this file is empty");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_file_is_sought_beside_then_in_the_folders_then_in_the_library);
    tcase_add_test(tests, one_file_is_one_pointer);
    tcase_add_test(tests, trouble_is_handed_back_and_not_reported);
    tcase_add_test(tests, an_included_file_counts_toward_the_limit);
    tcase_add_test(tests, a_program_is_loaded_punched_and_asked_about_with_no_files);
    tcase_add_test(tests, an_earlier_error_is_left_as_it_was);
}
