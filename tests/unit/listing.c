// Listings, written and read back.

#include "support/programs.h"

#include "listing/listing.h"
#include "load/listed.h"

static const char sample[] = "sample\n"
                             "define two A,B\n\tlac A\n\tdac B\n\tterm\n"
                             "n=5  \n"
                             "dimension tab(10)\n"
                             "100/\n"
                             "go,\tlac (5\tadd \\v\n"
                             "\n"
                             "again,\ttwo go,tab\n"
                             "buf,\tbuf+2/\n"
                             "\tconstants\n"
                             "\tvariables\n"
                             "start go\n";

static char *listing_of(const M1Program *program, M1ListingOptions options) {
    M1Buffer out = {.arena = &arena};
    m1_listing_write(&out, program->base.assembly, &options);
    return m1_buffer_string(&out);
}

static M1Program *read_back(const char *listing) {
    M1Input input = {.name = "test.lst", .bytes = bytes_of(listing)};
    return m1_listed_read(&diags, &(M1Request){.base = {&input, 1}});
}

#define CLOSING "\n      Start address 00100\n      No errors detected\n"

START_TEST(the_classic_listing_keeps_its_columns) {
    ck_assert_str_eq(
        listing_of(program_of(sample), (M1ListingOptions){0}),
        "\n      sample                                                              Page 1\n\n\n"
        "    1                   sample\n"
        "    2                   define two A,B\n"
        "    3                   \tlac A\n"
        "    4                   \tdac B\n"
        "    5                   \tterm\n"
        "    6       000005      n=5  \n"
        "    7                   dimension tab(10)\n"
        "    8 00100             100/\n"
        "    9 00100 200106      go,\tlac (5\tadd \\v\n"
        "      00101 400117\n"
        "   10                   \n"
        "   11                   again,\ttwo go,tab\n"
        "      00102 200100\n"
        "      00103 240107\n"
        "   12 00106             buf,\tbuf+2/\n"
        "   13 00106 000005      \tconstants\n"
        "   14 00107             \tvariables\n"
        "      00117\n"
        "   15       000100      start go\n" CLOSING);
}
END_TEST

START_TEST(the_stable_listing_names_constants_and_variables) {
    ck_assert_str_eq(listing_of(program_of(sample), (M1ListingOptions){.stable = true}),
                     "macro1 stable listing\n\n"
                     "              | sample\n"
                     "              | define two A,B\n"
                     "              | \tlac A\n"
                     "              | \tdac B\n"
                     "              | \tterm\n"
                     "      000005  | n=5\n"
                     "              | dimension tab(10)\n"
                     "00100         | 100/\n"
                     "00100 200106  | go,\tlac (5\tadd \\v\n"
                     "00101 400117\n"
                     "              |\n"
                     "              | again,\ttwo go,tab\n"
                     "00102 200100\n"
                     "00103 240107\n"
                     "00106         | buf,\tbuf+2/\n"
                     "              | \tconstants\n"
                     "00106 000005  = \t(5\n"
                     "              | \tvariables\n"
                     "00107         * \ttab(10)\n"
                     "00117         * \tv\n"
                     "      000100  | start go\n" CLOSING);
}
END_TEST

START_TEST(expansions_and_tables_are_added_on_request) {
    M1ListingOptions options = {.expansions = true, .symbol_table = true, .cross_reference = true};
    const char *classic = listing_of(program_of(sample), options);
    assert_contains(classic, "go,tab\n   11 00102 200100      \tlac A\n");
    assert_contains(classic, " Symbol Table\n\n again  000102\n buf    000104\n");
    assert_contains(classic, " A      9  go           11     15\n");
    options.stable = true;
    const char *stable = listing_of(program_of(sample), options);
    assert_contains(stable, "go,tab\n00102 200100  + \tlac A\n");
    assert_contains(stable, "\nSymbol Table\n\n again  000102\n");
    assert_contains(stable, "\n go: again buf\n");
}
END_TEST

START_TEST(pages_and_line_numbers_run_on) {
    M1Buffer text = {.arena = &arena};
    m1_buffer_text(&text, "long\n100/\ngo,\n");
    for (int i = 0; i < 9; i++) {
        m1_buffer_text(&text, "\tjmp go\n");
    }
    m1_buffer_fill(&text, '\n', 100000 - 13);
    m1_buffer_text(&text, "\tcla\n\tcli\nstart 100\n");
    M1Program *program = program_of(m1_buffer_string(&text));
    const char *listing = listing_of(program, (M1ListingOptions){.cross_reference = true});
    assert_contains(listing, "   57                   \n\f\n      long  ");
    assert_contains(listing, "       Page 1000\n");
    assert_contains(listing, "\n00000 00111 760200      \tcla\n00001 00112 764000");
    assert_contains(listing, "     10     11\n    2                        12\n");
    assert_same_image(&read_back(listing)->image, &program->image);
}
END_TEST

START_TEST(control_characters_are_spelt_out) {
    M1Program *program = program_of("ti\033tle\n/ \033[2J é\n100/\tcla\nstart 100\n");
    const char *listing = listing_of(program, (M1ListingOptions){.stable = _i});
    assert_contains(listing, "/ <U+001B>[2J é\n");
    ck_assert_ptr_null(strchr(listing, '\033'));
}
END_TEST

// Its text looks like rows, page heads and closing lines.
static const char deceiver[] = "No errors detected\n"
                               "/\t    2 00200 123456      a pasted row\n"
                               "/      1 detected error Page 3\n"
                               "define startle A\n\tq=A\n\tterm\n"
                               "100/\tcla\n\ttext .two\nlines.\n"
                               "100/\tcli\n"
                               "start 100\n"
                               "      Start address 00300\n"
                               "\tstartle 7\n\tq=3\tstart\n";

START_TEST(a_listing_gives_back_its_image) {
    M1Program *program = program_of(_i & 8 ? deceiver : sample);
    M1ListingOptions options = {_i & 1, _i & 2, _i & 4, _i & 4, 0};
    const M1Program *back = read_back(listing_of(program, options));
    ck_assert_msg(back, "%s", diagnostics_text());
    assert_same_image(&back->image, &program->image);
}
END_TEST

START_TEST(a_listing_gives_back_its_names) {
    M1ListingOptions options = {.stable = _i, .symbol_table = !_i};
    const M1Program *back = read_back(listing_of(program_of(sample), options));
    M1Buffer names = {.arena = &arena};
    static const uint32_t addresses[] = {0101, 0102, 0105, 0110, 0117};
    for (size_t i = 0; i < M1_COUNT(addresses); i++) {
        m1_symbols_show_address(&names, &back->names, addresses[i]);
        m1_buffer_char(&names, ' ');
    }
    ck_assert_str_eq(m1_buffer_string(&names), "go+1 again buf+1 tab+1 v ");
}
END_TEST

#define HEAD "\n      t          Page 1\n\n\n"
#define TEN "          "

// The rows run together as simtools macro1 prints them under -m, and behind 94 characters.
START_TEST(rows_that_run_together_are_taken_apart) {
    const M1Program *back = read_back(
        HEAD
        "    1       000005      n=5\n"
        "    2                   \ttwo\n"
        "    2                   \t    2 00100 200001      lac A\t    2 00101 240002      dac B\n"
        "    2                   \t    2 00102 760000      repeat 2, nop\t      00103 760000\n"
        "    3 00104 760200      cla " TEN TEN TEN TEN TEN TEN TEN TEN TEN
        "    4 00105 764000      cli\n"
        "    5 00106 760400      hlt\tstart 101\n"
        "            000101\n"
        "    6       000007      n=7\tstart\n"
        "      No errors detected\n");
    ck_assert_msg(back, "%s", diagnostics_text());
    const M1Program *program =
        program_of("t\n100/\nlac 1\ndac 2\nnop\nnop\ncla\ncli\nhlt\nstart 101\n");
    assert_same_image(&back->image, &program->image);
}
END_TEST

START_TEST(an_address_may_have_six_digits) {
    const M1Program *back = read_back(
        _i ? "macro1 stable listing\n10200 760200  | cla\n177770 764000  | cli\n177771 000005\n"
             "      Start address 177770\n      No errors detected\n"
           : HEAD "    1 10200 760200      cla\n    2 177770 764000      cli\n      177771 000005\n"
                  "      Start address 177770\n      No errors detected\n");
    ck_assert_msg(back, "%s", diagnostics_text());
    M1Image *image = m1_image_new(&arena);
    m1_image_store(image, 010200, 0760200);
    m1_image_store(image, 0177770, 0764000);
    m1_image_store(image, 0177771, 5);
    image->has_start = true;
    image->start = 0177770;
    assert_same_image(&back->image, image);
}
END_TEST

// As if it had been made with -Dn=102.
START_TEST(the_source_is_believed_only_where_it_gives_the_listed_words) {
    const M1Program *back = read_back(HEAD "    1                   title\n"
                                           "    2 00100 700102      100/\tlaw n\n"
                                           "    3 00101 600101      a,\tjmp a\n"
                                           "    4       000100      start 100\n" CLOSING);
    ck_assert_uint_eq(back->image.words[0100], 0700102);
    ck_assert_ptr_null(m1_program_origin(back, 0100));
    ck_assert_int_eq(m1_program_origin(back, 0101)->place.count, 1);
    ck_assert_str_eq(m1_symbols_near(&back->names, 0101)->name, "a");
    ck_assert_str_eq(diagnostics_text(), "");
}
END_TEST

static const char *const faulty[][2] = {
    {"title\n\tcla\nstart 100\n", "does not begin as a listing"},
    {HEAD "    1 00100 760200      cla\n", "cut short"},
    {HEAD "UD undefined   ^\n\n      1 detected error\n", "assembly that failed"},
    {HEAD "<<<<<<< HEAD\n" CLOSING, "test.lst:5:1: error: this is no row"},
    {HEAD "    1 00100 760800      cla\n" CLOSING, "no row"},
    {HEAD "    1 00100  76020      cla\n" CLOSING, "no row"},
    {"macro1 stable listing\n00100 7602001 | cla\n" CLOSING, "no row"},
    {HEAD "      Start address 9\n      No errors detected\n", "no start address"},
};

START_TEST(a_faulty_listing_is_refused) {
    ck_assert_ptr_null(read_back(faulty[_i][0]));
    assert_contains(diagnostics_text(), faulty[_i][1]);
}
END_TEST

START_TEST(the_listing_of_a_failed_assembly_is_refused) {
    ck_assert_ptr_null(
        read_back(listing_of(program_of(sample), (M1ListingOptions){.stable = _i, .errors = 2})));
    assert_contains(diagnostics_text(), "assembly that failed");
}
END_TEST

START_TEST(damage_is_refused_or_read_but_does_no_harm) {
    random_seed(_i);
    M1Program *program = program_of(sample);
    for (int round = 0; round < 100; round++) {
        char *listing = listing_of(program, (M1ListingOptions){_i & 1, _i & 2, true, true, 0});
        for (int i = 0; i < 3; i++) {
            listing[random_below((uint32_t)strlen(listing))] = " \n\t07,(*=a"[random_below(10)];
        }
        m1_diag_clear(&diags);
        bool is_refused = !read_back(listing);
        ck_assert(is_refused == (diags.errors > 0));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_classic_listing_keeps_its_columns);
    tcase_add_test(tests, the_stable_listing_names_constants_and_variables);
    tcase_add_test(tests, expansions_and_tables_are_added_on_request);
    tcase_add_test(tests, pages_and_line_numbers_run_on);
    tcase_add_loop_test(tests, control_characters_are_spelt_out, 0, 2);
    tcase_add_loop_test(tests, a_listing_gives_back_its_image, 0, 16);
    tcase_add_loop_test(tests, a_listing_gives_back_its_names, 0, 2);
    tcase_add_test(tests, rows_that_run_together_are_taken_apart);
    tcase_add_loop_test(tests, an_address_may_have_six_digits, 0, 2);
    tcase_add_test(tests, the_source_is_believed_only_where_it_gives_the_listed_words);
    tcase_add_loop_test(tests, a_faulty_listing_is_refused, 0, M1_COUNT(faulty));
    tcase_add_loop_test(tests, the_listing_of_a_failed_assembly_is_refused, 0, 2);
    tcase_add_loop_test(tests, damage_is_refused_or_read_but_does_no_harm, 0, 4);
}
