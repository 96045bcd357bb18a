// Symbol tapes. The words for simtools macro1's padding were recorded from that program.

#include "support/unit.h"

#include "tape/symbol_tape.h"

static const M1File *tape_of(const char *const *names, size_t count, bool pad_as_macro) {
    M1Symbols symbols = {0};
    for (size_t i = 0; i < count; i++) {
        M1_PUSH(&arena, &symbols) = (M1Symbol){.name = names[i], .value = (M1Word)i + 0100};
    }
    M1Buffer out = {.arena = &arena};
    m1_symbol_tape_write(&out, &symbols, &(M1SymbolTapeOptions){.pad_as_macro = pad_as_macro},
                         &diags);
    return m1_source_add_tape(&sources, "t.sym", m1_buffer_bytes(&out));
}

static const char *name_words(const M1File *file) {
    const M1Image *image = &m1_object_read(&arena, file)->image;
    M1Buffer text = {.arena = &arena};
    for (uint32_t address = 05000; m1_image_loads(image, address); address += 2) {
        m1_buffer_printf(&text, "%06o ", (unsigned)image->words[address]);
    }
    return m1_buffer_string(&text);
}

static const char *listed(const M1File *file) {
    M1Symbols symbols = m1_symbol_tape_read(file, &diags);
    M1Buffer text = {.arena = &arena};
    for (size_t i = 0; i < symbols.count; i++) {
        m1_buffer_printf(&text, "%s=%o ", symbols.items[i].name, (unsigned)symbols.items[i].value);
    }
    return m1_buffer_string(&text);
}

static const char *const names[] = {"b", "zed", "AB", "v", "longname", "1sc", "y", "x1"};

START_TEST(names_are_sorted_and_padded) {
    ck_assert_str_eq(name_words(tape_of(names, M1_COUNT(names), false)),
                     "416223 612214 621443 034645 251451 270114 301424 312524 ");
    ck_assert_str_eq(name_words(tape_of(names, M1_COUNT(names), true)),
                     "416223 612200 620000 034645 250000 270100 300000 312524 ");
}
END_TEST

START_TEST(the_leftover_comes_from_the_names_that_were_met_before) {
    static const char *const mentions[] = {"plinst", "p", "o", "z", "zzz", "y", "p1"};
    M1Symbol list[] = {{.name = "p1"}, {.name = "p"}, {.name = "y"}, {.name = "z"}};
    M1Buffer out = {.arena = &arena};
    m1_symbol_tape_write(&out, &(M1Symbols){list, 4, 4},
                         &(M1SymbolTapeOptions){.mentions = mentions, .mention_count = 7}, &diags);
    ck_assert_str_eq(name_words(m1_source_add_tape(&sources, "t.sym", m1_buffer_bytes(&out))),
                     "071431 070114 301414 311414 ");
}
END_TEST

START_TEST(either_padding_reads_back) {
    ck_assert_str_eq(listed(tape_of(names, M1_COUNT(names), _i)),
                     "1sc=105 ab=102 b=100 lon=104 v=103 x1=107 y=106 zed=101 ");
    ck_assert_str_eq(listed(tape_of(names, 0, _i)), "");
    ck_assert_str_eq(diagnostics_text(), "");
}
END_TEST

START_TEST(macros_own_table_is_found_behind_a_program) {
    M1Buffer out = {.arena = &arena};
    M1Image *image = m1_image_new(&arena);
    m1_image_store(image, 0100, 0760400);
    m1_punch_image(&out, image, &(M1PunchOptions){0});
    ck_assert_str_eq(listed(m1_source_add_tape(&sources, "t.rim", m1_buffer_bytes(&out))), "");
    assert_contains(diagnostics_text(), "holds no symbols");

    static const M1Word table[] = {0612424, 0400000, 0312524, 0123, 0207744}; // add, zed
    m1_buffer_text(&out, "\260\277\251");                                     // jmp 7751
    M1Punch punch;
    m1_punch_begin(&punch, &out, &(M1PunchOptions){.format = M1_FORMAT_MACRO, .no_loader = true});
    for (uint32_t i = 0; i < M1_COUNT(table); i++) {
        m1_punch_word(&punch, 07744 + i, table[i]);
    }
    m1_punch_word(&punch, 05075, 1);
    m1_punch_end(&punch, 01417);
    ck_assert_str_eq(listed(m1_source_add_tape(&sources, "t.rim", m1_buffer_bytes(&out))),
                     "zed=123 ");
}
END_TEST

START_TEST(more_symbols_than_fit_are_an_error) {
    const char *many[769];
    for (size_t i = 0; i < M1_COUNT(many); i++) {
        many[i] = "abc";
    }
    ck_assert_uint_eq(m1_symbol_tape_read(tape_of(many, 768, false), &diags).count, 768);
    ck_assert_uint_eq(diags.errors, 0);
    tape_of(many, 769, false);
    assert_contains(diagnostics_text(), "at most 768 symbols");
}
END_TEST

START_TEST(a_tape_of_several_fields_tells_addresses_from_numbers) {
    M1Symbol list[] = {{.name = "far", .value = 010204, .kind = M1_SYMBOL_TAG},
                       {.name = "far2", .value = 010205, .kind = M1_SYMBOL_ASSIGNED},
                       {.name = "go", .value = 0100, .kind = M1_SYMBOL_VARIABLE}};
    M1Buffer out = {.arena = &arena};
    m1_symbol_tape_write(&out, &(M1Symbols){list, 3, 3}, &(M1SymbolTapeOptions){0}, &diags);
    const M1File *file = m1_source_add_tape(&sources, "t.sym", m1_buffer_bytes(&out));
    ck_assert_str_eq(listed(file), "far=10204 far=10205 go=100 ");
    const M1Symbol *read = m1_symbol_tape_read(file, &diags).items;
    ck_assert_int_eq(read[0].kind, M1_SYMBOL_ADDRESS_FROM_TAPE);
    ck_assert_int_eq(read[1].kind, M1_SYMBOL_FROM_TAPE);
    ck_assert_int_eq(read[2].kind, M1_SYMBOL_ADDRESS_FROM_TAPE);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_tape_of_several_fields_tells_addresses_from_numbers);
    tcase_add_test(tests, names_are_sorted_and_padded);
    tcase_add_test(tests, the_leftover_comes_from_the_names_that_were_met_before);
    tcase_add_loop_test(tests, either_padding_reads_back, 0, 2);
    tcase_add_test(tests, macros_own_table_is_found_behind_a_program);
    tcase_add_test(tests, more_symbols_than_fit_are_an_error);
}
