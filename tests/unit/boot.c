// Read-in mode, and the telling of a loader from a program.

#include "sim/boot.h"
#include "tape/punch.h"

#include "support/machines.h"

static M1Buffer tape_of_core(uint32_t start, M1TapeFormat format) {
    M1Image *image = m1_image_new(&arena);
    M1Buffer tape = {.arena = &arena};
    for (uint32_t address = 0; address < M1_FIELD_WORDS; address++) {
        if (machine->core[address]) {
            m1_image_store(image, address, machine->core[address]);
        }
    }
    image->has_start = true;
    image->start = start;
    m1_punch_image(&tape, image, &(M1PunchOptions){.format = format});
    return tape;
}

static M1Stop boot(M1Buffer tape) {
    switch_on();
    m1_machine_mount(machine, m1_buffer_bytes(&tape));
    return m1_boot_read_in(machine);
}

// The offset of the last frame that has holes.
static size_t last_frame(M1Buffer tape) {
    while (!tape.items[--tape.count]) {
    }
    return tape.count;
}

START_TEST(loading_ends_before_the_first_instruction) {
    PROGRAM(0730002, HLT); // it reads what follows its start word, as a loader would
    M1Buffer tape = tape_of_core(CODE, (M1TapeFormat)_i);
    m1_buffer_text(&tape, "\201\202\203");
    ck_assert_int_eq(boot(tape), M1_STOP_NONE);
    ck_assert(machine->pc == CODE && !machine->time && !machine->instructions);
    run_to_halt(CODE + 1);
    ck_assert_uint_eq(machine->io, 010203);
}
END_TEST

START_TEST(a_loader_may_go_through_other_code_and_back) {
    switch_on();
    PUT(07700, 0440300, JMP + 07751);
    M1Buffer tape = tape_of_core(07700, M1_FORMAT_BLOCK);
    M1Punch punch;
    m1_punch_begin(&punch, &tape, &(M1PunchOptions){.no_loader = true});
    m1_punch_word(&punch, CODE, HLT);
    m1_punch_end(&punch, CODE);
    ck_assert_int_eq(boot(tape), M1_STOP_NONE);
    ck_assert(machine->pc == CODE && machine->core[CODE] == HLT && machine->core[DATA] == 1);
}
END_TEST

START_TEST(a_program_in_high_core_is_no_loader) {
    switch_on();
    PUT(07700, 0440300, 0720007, 0730002, HLT);
    M1Buffer tape = tape_of_core(07700, (M1TapeFormat)_i);
    m1_buffer_text(&tape, "\201\202\203");
    ck_assert_int_eq(boot(tape), M1_STOP_NONE);
    ck_assert(machine->pc == 07700 && machine->core[DATA] == 0);
}
END_TEST

START_TEST(damage_to_a_tape_is_told_apart) {
    PROGRAM(NOP, NOP, HLT);
    M1Buffer tape = tape_of_core(CODE, M1_FORMAT_BLOCK);
    tape.count = last_frame(tape) - 2;
    ck_assert_int_eq(boot(tape), M1_STOP_NO_START);
    tape.items[last_frame(tape)] ^= 1;
    ck_assert_int_eq(boot(tape), M1_STOP_CHECKSUM);
    tape.count = last_frame(tape) - 4;
    ck_assert_int_eq(boot(tape), M1_STOP_CUT_SHORT);
    tape.count = 0;
    ck_assert_int_eq(boot(tape), M1_STOP_NO_START);
    m1_buffer_text(&tape, "\232\200\204");
    ck_assert_int_eq(boot(tape), M1_STOP_CUT_SHORT);
    tape.items[0] = '\220';
    ck_assert_int_eq(boot(tape), M1_STOP_BAD_READ_IN);
}
END_TEST

static void punch_words(M1Buffer *tape, const M1Word *words, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        m1_buffer_char(tape, (int)(0200 | (words[i / 3] >> (12 - 6 * (i % 3)) & 077)));
    }
}

#define PUNCH(tape, ...)                                                                           \
    punch_words(tape, (const M1Word[]){__VA_ARGS__}, M1_COUNT(((const M1Word[]){__VA_ARGS__})))

enum { PAIR_LOADER_WORDS = 12, START = 0400000, STOP = 0600000 };

// A loader with no checksum. It gives eem, and reads pairs of address and word up to START plus an
// address, or STOP. Each of its words is punched after `order` plus its address.
static void punch_pair_loader(M1Buffer *tape, uint32_t address, M1Word order) {
    uint32_t at = address & M1_ADDRESS_MASK, pointer = at + PAIR_LOADER_WORDS + 3;
    const M1Word words[PAIR_LOADER_WORDS] = {0724074,           0730002,      0320000 + pointer,
                                             0642000,           JMP + at + 8, 0730002,
                                             0330000 + pointer, JMP + at + 1, 0662001,
                                             0642000,           HLT,          0610000 + pointer};
    for (uint32_t i = 0; i < PAIR_LOADER_WORDS; i++) {
        PUNCH(tape, order + address + i, words[i]);
    }
}

static M1Buffer pair_loader_at(uint32_t address) {
    M1Buffer tape = {.arena = &arena};
    punch_pair_loader(&tape, address, 0320000);
    PUNCH(&tape, JMP + address);
    return tape;
}

static uint32_t count_loaded(void) {
    uint32_t count = 0;
    for (uint32_t address = 0; address < M1_ADDRESSES; address++) {
        count += m1_boot_loaded(machine, address);
    }
    return count;
}

static const uint32_t loader_places[] = {07751, 07600, 04000, 020};

START_TEST(a_loader_of_any_words_may_lie_anywhere) {
    M1Buffer tape = pair_loader_at(loader_places[_i]);
    PUNCH(&tape, 010100, 0700005, 010101, HLT, 0300, 0, START + 010100);
    ck_assert_int_eq(boot(tape), M1_STOP_NONE);
    ck_assert(machine->pc == 010100 && machine->extend && machine->breaks.requested);
    ck_assert(count_loaded() == 3 && m1_boot_loaded(machine, 0300));
    run_to_halt(010101);
}
END_TEST

START_TEST(a_loader_may_hand_over_to_one_that_overwrites_it) {
    M1Buffer tape = pair_loader_at(07751);
    punch_pair_loader(&tape, 020400, 0);
    PUNCH(&tape, START + 020400, 07752, NOP, 07753, HLT, START + 07752);
    ck_assert_int_eq(boot(tape), M1_STOP_NONE);
    ck_assert(machine->pc == 07752 && count_loaded() == 2);
}
END_TEST

START_TEST(a_halt_is_no_bad_checksum_where_there_is_none) {
    M1Buffer tape = pair_loader_at(07751);
    PUNCH(&tape, CODE, HLT, STOP);
    for (int trailing = 0; trailing < 2; trailing++) {
        ck_assert_int_eq(boot(tape), M1_STOP_HALT);
        ck_assert(machine->pc == 07763 && count_loaded() == 1);
        PUNCH(&tape, 0123456);
    }
}
END_TEST

START_TEST(a_loader_that_never_finishes_is_stopped) {
    M1Buffer tape = pair_loader_at(07751);
    PUNCH(&tape, CODE, HLT, START + 07764, 0); // its last word then jumps to itself
    ck_assert_int_eq(boot(tape), M1_STOP_LOADER_LOOP);
}
END_TEST

START_TEST(a_program_that_reads_a_table_is_no_loader) {
    PROGRAM(0730002, 0330300, 0440300, 0460301, JMP + CODE, HLT);
    PUT(DATA, 0400, 0777775);
    M1Buffer tape = tape_of_core(CODE, M1_FORMAT_BLOCK);
    PUNCH(&tape, 5, 6);
    ck_assert_int_eq(boot(tape), M1_STOP_NONE);
    ck_assert(machine->pc == CODE && count_loaded() == 8 && !machine->core[0400]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, loading_ends_before_the_first_instruction, 0, 3);
    tcase_add_test(tests, a_loader_may_go_through_other_code_and_back);
    tcase_add_loop_test(tests, a_program_in_high_core_is_no_loader, 0, 2);
    tcase_add_test(tests, damage_to_a_tape_is_told_apart);
    tcase_add_loop_test(tests, a_loader_of_any_words_may_lie_anywhere, 0, M1_COUNT(loader_places));
    tcase_add_test(tests, a_loader_may_hand_over_to_one_that_overwrites_it);
    tcase_add_test(tests, a_halt_is_no_bad_checksum_where_there_is_none);
    tcase_add_test(tests, a_loader_that_never_finishes_is_stopped);
    tcase_add_test(tests, a_program_that_reads_a_table_is_no_loader);
}
