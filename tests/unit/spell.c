// Words as instructions. That each spelling has its word's value is tested with the disassembler.

#include "pdp1/instructions.h"
#include "support/unit.h"

#include "pdp1/spell.h"

static const struct {
    M1Word word;
    const char *text;
} spellings[] = {
    {0200100, "lac 100"},
    {0210000, "lac i 0"},
    {0170123, "jda 123"},
    {0160000, "cal"},
    {0160005, "cal 5"},
    {0710020, "law i 20"},
    {0675007, "sar 3s"},
    {0663777, "rcl 9s"},
    {0661000, "ral"},
    {0650020, "szs i 20"},
    {0640006, "szf 6"},
    {0650000, "skp i"},
    {0650500, "sma sza i-skp"},
    {0650120, "sza szs i 20-skp"},
    {0640123, "sza szs 20 szf 3-skp-skp"},
    {0760000, "nop"},
    {0760400, "hlt"},
    {0761200, "clc"},
    {0760016, "stf 6"},
    {0762000, "opr 2000"},
    {0764206, "cla cli clf 6-opr-opr"},
    {0730007, "dpy"},
    {0724007, "dpy-4000"},
    {0720307, "dpy-i 300"},
    {0730004, "tyi i"},
    {0724074, "eem"},
    {0730000, "ioh"},
    {0720000, "iot"},
    {0731112, "iot i 1112"},
    {0000005, "000005"},
    {0675005, "675005"},
    {0660001, "660001"},
    {0770000, "cmi"},
    {0771000, "cma cmi-opr"},
    {0777776, "777776"},
    {0654000, "szi"},
    {0720351, "asc 300"},
    {0720053, "cac"},
    {0722307, "sdb 300"},
    {0732027, "gpl i"},
    {0763000, "763000"},
};

START_TEST(a_word_is_spelt_as_a_programmer_would) {
    M1Buffer out = {.arena = &arena};
    bool faithful = m1_spell_word(&out, spellings[_i].word, NULL);
    ck_assert_str_eq(m1_buffer_string(&out), spellings[_i].text);
    ck_assert(faithful == (spellings[_i].text[0] >= 'a'));
}
END_TEST

START_TEST(only_a_memory_address_is_named) {
    M1Symbols symbols = {0};
    M1_PUSH(&arena, &symbols) = (M1Symbol){.name = "a4", .value = 0100};
    M1AddressNames *names = m1_symbols_index(&arena, &symbols);
    M1Buffer out = {.arena = &arena};
    m1_spell_word(&out, 0610102, names);
    m1_buffer_char(&out, ';');
    m1_spell_word(&out, 0700102, names);
    ck_assert_str_eq(m1_buffer_string(&out), "jmp i a4+2;law 102");
}
END_TEST

// The search is binary, so a row that is out of order would be lost.
START_TEST(every_row_is_found_by_its_whole_name) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        const char *name = m1_instructions[i].name;
        ck_assert_ptr_eq(m1_instruction_named(name, strlen(name)), &m1_instructions[i]);
    }
    ck_assert_str_eq(m1_instruction_named("LAC x", 3)->name, "lac");
    ck_assert_ptr_null(m1_instruction_named("lac", 2));
    ck_assert_ptr_null(m1_instruction_named("lacking", 7));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_row_is_found_by_its_whole_name);
    tcase_add_loop_test(tests, a_word_is_spelt_as_a_programmer_would, 0, M1_COUNT(spellings));
    tcase_add_test(tests, only_a_memory_address_is_named);
}
