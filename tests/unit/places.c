// What the assembler says of the address in each word: whether it is a place, and which.

#include "support/programs.h"

static const struct {
    const char *statement; // assembled at 101, below `tab` at 100
    int count;
    uint32_t address;
    int constant_count; // of the place in its constant
} cases[] = {
    {"lac 100", 0, 0, 0},     {"lac tab", 1, 0100, 0},   {"law tab-1", 1, 0100, 0},
    {"jmp .+2", 1, 0101, 0},  {"-tab", -1, 0100, 0},     {"lac tab-tab", 0, 0, 0},
    {"lac next", 1, 0100, 0}, {"lac size", 0, 0, 0},     {"fetch tab+3", 1, 0100, 0},
    {"fetch 100", 0, 0, 0},   {"hop", 1, 0102, 0},       {"dac \\v", 1, 0200, 0},
    {"lac (100", 1, 0300, 0}, {"lac (tab", 1, 0300, 1},  {"fetch (-tab", 1, 0301, -1},
    {"law [tab*2]", 0, 0, 0}, {"law [tab&77]", 0, 0, 0}, {"lac!tab", 1, 0100, 0},
};

START_TEST(tells_places_from_numbers) {
    M1Buffer text = {.arena = &arena};
    m1_buffer_printf(&text,
                     "t\ndefine fetch A\n\tlac A\n\tterm\ndefine hop\n\tjmp b+R\nb,\tnop\n\tterm\n"
                     "100/\ntab,\tadd (100\nnext=tab+1\nsize=100\n\t%s\n"
                     "200/\tvariables\n300/\tconstants\nstart tab\n",
                     cases[_i].statement);
    const M1Event *event = program_of(m1_buffer_string(&text))->origins[0101];
    ck_assert_int_eq(event->place.count, cases[_i].count);
    ck_assert_uint_eq(m1_place_address(event->place), cases[_i].address);
    ck_assert(event->place.is_constant == (strchr(cases[_i].statement, '(') != NULL));
    ck_assert_int_eq(event->constant_place.count, cases[_i].constant_count);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, tells_places_from_numbers, 0, sizeof cases / sizeof cases[0]);
}
