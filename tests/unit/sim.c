// The processor and its devices, on programs given as words. The comparison with SIMH covers the
// general run of instructions; here are the corners, and all on which SIMH is no authority.

#include "support/unit.h"

#include "sim/boot.h"
#include "sim/run.h"
#include "tape/punch.h"

enum { CODE = 0200, DATA = 0300, SECOND = 1000000, MOST_POINTS = 16 };
enum { HLT = 0760400, NOP = 0760000, JMP = 0600000, IOH = 0730000, CKS = 0720033, ESM = 0720055 };

static M1Machine *machine;
static M1Plot points[MOST_POINTS];
static size_t point_count;

static void keep_points(void *context, const M1Plot *batch, size_t count) {
    (void)context;
    for (size_t i = 0; i < count && point_count < MOST_POINTS; i++) {
        points[point_count++] = batch[i];
    }
}

static void put(uint32_t address, const M1Word *words, size_t count) {
    memcpy(&machine->core[address], words, count * sizeof *words);
}

#define PUT(address, ...)                                                                          \
    put(address, (const M1Word[]){__VA_ARGS__}, M1_COUNT(((const M1Word[]){__VA_ARGS__})))
#define PROGRAM(...) (switch_on(), PUT(CODE, __VA_ARGS__))

static void switch_on(void) {
    machine = M1_NEW(&arena, M1Machine, 1);
    machine->typed = M1_NEW(&arena, M1Buffer, 1);
    machine->punched = M1_NEW(&arena, M1Buffer, 1);
    machine->typed->arena = machine->punched->arena = &arena;
    point_count = 0;
    m1_machine_start(machine, CODE);
}

static M1Stop run(void) {
    M1Probe probe = {.plot = keep_points};
    return m1_machine_run(machine, &probe, machine->time + 10 * SECOND, M1_NO_LIMIT);
}

static void run_to_halt(uint32_t address) {
    ck_assert_int_eq(run(), M1_STOP_HALT);
    ck_assert_uint_eq(machine->pc, address + 1);
}

static const struct {
    M1Word word, ac, io, m;
    M1Word new_ac, new_io;
    unsigned time;
    bool overflows, skips, steps;
} corners[] = {
    {0400300, 0777777, 0, 0777777, 0, 0, 10, false, false, false}, // -0 + -0
    {0400300, 5, 0, 0777772, 0, 0, 10, false, false, false},       // 5 + -5
    {0400300, 0377777, 0, 1, 0400000, 0, 10, true, false, false},  // add overflows
    {0420300, 0777777, 0, 0, 0777777, 0, 10, false, false, false}, // -0 - +0
    {0420300, 0400000, 0, 1, 0377777, 0, 10, true, false, false},  // sub overflows
    {0440300, 7, 0, 0777776, 0, 0, 10, false, false, false},       // idx of -1
    {0440300, 7, 0, 0377777, 0400000, 0, 10, false, false, false}, // idx leaves overflow
    {0460300, 7, 0, 0777777, 1, 0, 10, false, true, false},        // isp of -0
    {0520300, 0, 0, 0777777, 0, 0, 10, false, false, false},       // sas tells the zeros apart
    {0640400, 0777777, 0, 0, 0777777, 0, 5, false, true, false},   // sma of -0
    {0644000, 0, 0777777, 0, 0, 0777777, 5, false, true, false},   // sni of -0
    {0710000, 0, 0, 0, 0777777, 0, 5, false, false, false},        // law i 0
    {0665001, 0400001, 0, 0, 0400003, 0, 5, false, false, false},  // sal feeds the sign in
    {0661005, 1, 0, 0, 4, 0, 5, false, false, false},              // ral 5 moves two
    {0760060, 1, 2, 0, 2, 1, 5, false, false, false},              // swp
    {0770040, 1, 2, 0, 0777775, 0777775, 5, false, false, false},  // cmi comes before lai
    {0540300, 3, 0, 5, 0, 036, 20, false, false, false},           // mul
    {0540300, 0, 0, 0777772, 0, 0, 20, false, false, false},       // no minus zero from it
    {0560300, 0, 037, 4, 3, 3, 35, false, true, false},            // div
    {0560300, 4, 037, 4, 4, 037, 12, false, false, false},         // div is refused
    {0540300, 2, 1, 4, 3, 0, 10, false, false, true},              // mus
    {0560300, 3, 0, 4, 2, 1, 10, false, false, true},              // dis
    {0100300, 0, 0, 0650000, 0, 0, 10, false, true, false},        // xct of a skip
    {0210300, 0, 0, CODE, 0210300, 0, 15, false, false, false},    // an indirect level
    {0720011, 0, 0100, 0, 0, 0400101, 5, false, false, false},     // the boxes are ORed in
    {0720111, 0, 0, 0, 0, 0400001, 5, false, false, false},        // also by iot 111
    {0720027, 1, 2, 0, 1, 2, 5, false, false, false},              // no such device
};

START_TEST(an_instruction_at_its_corner) {
    PROGRAM(corners[_i].word);
    PUT(DATA, corners[_i].m);
    machine->ac = corners[_i].ac;
    machine->io = corners[_i].io;
    machine->multiply_steps = corners[_i].steps;
    machine->control_boxes = 0400001;
    ck_assert_int_eq(m1_machine_run(machine, NULL, M1_NO_LIMIT, 1), M1_STOP_STEPS);
    ck_assert_uint_eq(machine->ac, corners[_i].new_ac);
    ck_assert_uint_eq(machine->io, corners[_i].new_io);
    ck_assert_uint_eq(machine->time, corners[_i].time);
    ck_assert_int_eq(machine->overflow, corners[_i].overflows);
    ck_assert_uint_eq(machine->pc, CODE + 1U + corners[_i].skips);
}
END_TEST

static const struct {
    M1Word word, m;
    M1Stop stop;
} faults[] = {
    {0000005, 0, M1_STOP_ILLEGAL},
    {0120000, 0, M1_STOP_ILLEGAL},
    {0140000, 0, M1_STOP_ILLEGAL},
    {0360000, 0, M1_STOP_ILLEGAL},
    {0740000, 0, M1_STOP_ILLEGAL},
    {0100300, 0, M1_STOP_ILLEGAL},
    {0210300, 0010300, M1_STOP_INDIRECT_LOOP},
    {0610300, 0010300, M1_STOP_INDIRECT_LOOP},
    {0110300, 0010300, M1_STOP_INDIRECT_LOOP},
    {0100300, 0100300, M1_STOP_XCT_LOOP},
    {IOH, 0, M1_STOP_ENDLESS_WAIT},
    {0734007, 0, M1_STOP_ENDLESS_WAIT},
    {0730001, 0, M1_STOP_TAPE_END},
    {0724002, 0, M1_STOP_TAPE_END},
};

START_TEST(a_fault_stops_at_its_instruction) {
    PROGRAM(NOP, faults[_i].word);
    PUT(DATA, faults[_i].m);
    ck_assert_int_eq(run(), faults[_i].stop);
    ck_assert_uint_eq(machine->pc, CODE + 1);
    ck_assert_uint_eq(machine->instructions, 1);
}
END_TEST

START_TEST(points_have_a_place_an_intensity_and_a_time) {
    PROGRAM(0200300, 0220301, 0730307, 0761000, 0724407, NOP, IOH, 0720007, HLT);
    PUT(DATA, 0377777, 0777400);
    run_to_halt(CODE + 8);
    ck_assert_uint_eq(point_count, 3);
    ck_assert(points[0].x == 511 && points[0].y == 0 && points[0].intensity == 3);
    ck_assert(points[1].x == -511 && points[1].intensity == -4 && points[2].intensity == 0);
    ck_assert(points[0].time == 20 && points[1].time == 75 && points[2].time == 125);
}
END_TEST

START_TEST(a_pulse_is_kept_until_an_iot_ends) {
    PROGRAM(0724007, 0460300, JMP + CODE + 1, IOH, HLT);
    PUT(DATA, 0777757);
    run_to_halt(CODE + 4);
    ck_assert_uint_eq(machine->time, 5 + 16 * 15 - 5 + 5 + 5);
    PROGRAM(0724007, 0460300, JMP + CODE + 1, CKS, IOH, HLT);
    PUT(DATA, 0777757);
    ck_assert_int_eq(run(), M1_STOP_ENDLESS_WAIT);
}
END_TEST

// As DEC's MACRO does for each letter of a title.
START_TEST(each_device_has_its_own_timer) {
    PROGRAM(0220300, 0724003, 0730005, 0730006, 0730005, 0730005, 0730005, 0730005, IOH, HLT);
    PUT(DATA, 0120361);
    run_to_halt(CODE + 9);
    ck_assert_uint_eq(machine->time, 10 + 105000 + 5);
    ck_assert_str_eq(m1_buffer_string(machine->typed), "\061");
    ck_assert_str_eq(m1_buffer_string(machine->punched), "\361\212\361\361\361\361");
}
END_TEST

START_TEST(the_reader_gives_lines_and_words) {
    PROGRAM(0730001, HLT, 0730002, HLT, 0720001, CKS, 0662001, 0652000, JMP + CODE + 5, 0720030,
            HLT);
    m1_machine_mount(machine, bytes_of("\377\001\212\100\234\256\033"));
    run_to_halt(CODE + 1);
    ck_assert_uint_eq(machine->io, 0377);
    run_to_halt(CODE + 3);
    ck_assert_uint_eq(machine->io, 0123456);
    ck_assert_uint_eq(machine->time, 6 * 2500 + 10);
    run_to_halt(CODE + 10);
    ck_assert_uint_eq(machine->io, 033);
    ck_assert(!machine->reader.is_full);
}
END_TEST

START_TEST(reading_ahead_is_a_fault_only_when_the_line_is_wanted) {
    PROGRAM(0720001, HLT, CKS, 0662001, 0652000, JMP + CODE + 2, 0720030, HLT);
    run_to_halt(CODE + 1);
    ck_assert_int_eq(run(), M1_STOP_TAPE_END);
    m1_machine_mount(machine, bytes_of("\025"));
    run_to_halt(CODE + 7);
    ck_assert_uint_eq(machine->io, 025);
    PROGRAM(0720001, 0720030);
    ck_assert_int_eq(run(), M1_STOP_TAPE_END);
}
END_TEST

START_TEST(status_tells_which_devices_are_busy) {
    PROGRAM(CKS, HLT, 0720003, 0720005, ESM, CKS, HLT);
    run_to_halt(CODE + 1);
    ck_assert_uint_eq(machine->io, 0120000);
    run_to_halt(CODE + 6);
    ck_assert_uint_eq(machine->io, 0004000);
}
END_TEST

START_TEST(no_key_is_struck_before_the_program_looks_for_it) {
    // It idles for two seconds and clears flag 1; then it echoes keys.
    PROGRAM(0460300, JMP + CODE, 0760001, 0650001, JMP + CODE + 3, 0720004, 0730003,
            JMP + CODE + 2);
    PUT(DATA, 0400000);
    m1_machine_type(machine, bytes_of("\061\077\062"));
    ck_assert_int_eq(run(), M1_STOP_TIME);
    ck_assert_str_eq(m1_buffer_string(machine->typed), "\061\077\062");
}
END_TEST

START_TEST(a_key_breaks_the_sequence_and_jmp_i_1_restores_it) {
    PROGRAM(0700007, ESM, JMP + CODE + 2);
    PUT(3, 0720004, HLT, 0610001);
    machine->overflow = true;
    machine->io = 5;
    m1_machine_type(machine, bytes_of("\061\062"));
    run_to_halt(4);
    ck_assert(machine->core[0] == 7 && machine->core[1] == 0400202 && machine->core[2] == 5);
    ck_assert(machine->io == 061 && !machine->overflow);
    ck_assert_int_eq(m1_machine_run(machine, NULL, M1_NO_LIMIT, machine->instructions + 1),
                     M1_STOP_STEPS);
    ck_assert(machine->pc == CODE + 2 && machine->overflow);
    run_to_halt(4);
    ck_assert_uint_eq(machine->io, 062);
}
END_TEST

START_TEST(a_request_is_kept_while_the_mode_is_off_unless_cleared) {
    PROGRAM(0730005, 0720054, ESM, HLT);
    PUT(3, HLT);
    run_to_halt(3);
    PROGRAM(0730005, 0720056, ESM, HLT);
    run_to_halt(CODE + 3);
    PROGRAM(0720050, 0730005, ESM, HLT); // channel 0 is disabled
    run_to_halt(CODE + 3);
    PROGRAM(0720053, 0720051, 0730005, ESM, HLT); // all are, and then it is enabled
    PUT(3, HLT);
    run_to_halt(3);
}
END_TEST

START_TEST(a_lower_channel_has_priority) {
    PROGRAM(ESM, 0720252, HLT);
    PUT(007, JMP + 0400);
    PUT(013, JMP + 0410);
    PUT(017, JMP + 0420);
    PUT(0400, HLT, 0610005);
    PUT(0410, 0720352, 0720152, HLT, 0610011);
    PUT(0420, HLT, 0610015);
    run_to_halt(0400);
    run_to_halt(0412);
    run_to_halt(0420);
    run_to_halt(CODE + 2);
}
END_TEST

START_TEST(extend_mode_reaches_other_fields_and_the_pc_wraps_in_its_own) {
    PROGRAM(0724074, 0630300);
    PUT(DATA, 037777);
    PUT(037777, 0240005);
    PUT(030000, HLT);
    run_to_halt(030000);
    ck_assert_uint_eq(machine->core[030005], 0200202);
    ck_assert_uint_eq(machine->writers[030005], 037777 + 1);
}
END_TEST

// A delay loop, a loop that polls the reader, a point and a wait, over and over.
static void load_busy_program(void) {
    PROGRAM(0710000 + random_below(0777), 0240300, 0460300, JMP + CODE + 2, 0720001, CKS, 0662001,
            0652000, JMP + CODE + 5, 0720030, 0724007, 0440301, IOH, 0730003, JMP + CODE);
    m1_machine_mount(machine, bytes_of("a tape that is long enough for a second"));
}

static void assert_same(const M1Machine *other) {
    ck_assert(machine->ac == other->ac && machine->io == other->io && machine->pc == other->pc);
    ck_assert_uint_eq(machine->time, other->time);
    ck_assert_uint_eq(machine->instructions, other->instructions);
    ck_assert_uint_eq(machine->points, other->points);
    ck_assert_mem_eq(machine->core, other->core, M1_CORE_WORDS * sizeof(M1Word));
}

// The profiled loop takes no short cuts.
START_TEST(short_cuts_and_pauses_change_nothing) {
    random_seed(_i);
    load_busy_program();
    M1Machine *whole = M1_NEW(&arena, M1Machine, 1);
    M1Machine *pieces = M1_NEW(&arena, M1Machine, 1);
    *whole = *pieces = *machine;
    uint64_t time = _i % 2 ? 1 + random_below(SECOND) : M1_NO_LIMIT;
    uint64_t steps = _i % 2 ? M1_NO_LIMIT : 1 + random_below(5000);
    M1Probe probe = {.marks = M1_NEW(&arena, uint8_t, M1_MACHINE_WORDS),
                     .profile = M1_NEW(&arena, M1Profile, 1)};
    m1_machine_run(machine, &probe, time, steps);
    m1_machine_run(whole, NULL, time, steps);
    assert_same(whole);
    for (M1Stop stop = M1_STOP_TIME; stop == M1_STOP_TIME && pieces->time < time;) {
        uint64_t pause = pieces->time + 1 + random_below(900);
        stop = m1_machine_run(pieces, NULL, pause < time ? pause : time, steps);
    }
    assert_same(pieces);
    uint64_t profiled = 0;
    for (uint32_t address = 0; address < probe.profile->end; address++) {
        profiled += probe.profile->at[address].time;
    }
    ck_assert_uint_eq(profiled, machine->time);
}
END_TEST

START_TEST(marks_see_each_round_of_a_loop_that_could_be_cut_short) {
    random_seed(1);
    load_busy_program();
    machine->core[CODE] = 0710100;
    uint8_t *marks = M1_NEW(&arena, uint8_t, M1_MACHINE_WORDS);
    M1Probe probe = {.marks = marks, .countdown = 10};
    marks[CODE + 3] = M1_MARK_COUNT;
    ck_assert_int_eq(m1_machine_run(machine, &probe, SECOND, M1_NO_LIMIT), M1_STOP_MARK);
    ck_assert_uint_eq(machine->core[DATA], 0777677 + 10);
    marks[CODE + 3] = 0;
    marks[DATA] = M1_MARK_WRITE;
    probe = (M1Probe){.marks = marks, .observes = true};
    ck_assert_int_eq(m1_machine_run(machine, &probe, SECOND, M1_NO_LIMIT), M1_STOP_WATCH);
    marks[DATA] = 0;
    ck_assert_uint_eq(machine->core[DATA], 0777677 + 11);
    marks[CODE + 8] = M1_MARK_COUNT;
    probe = (M1Probe){.marks = marks, .countdown = 50};
    ck_assert_int_eq(m1_machine_run(machine, &probe, SECOND, M1_NO_LIMIT), M1_STOP_MARK);
    ck_assert_uint_eq(machine->instructions, 2 + 2 * 0100 - 1 + 1 + 50 * 4 - 1);
}
END_TEST

START_TEST(a_watch_stops_after_each_read_or_write_of_its_word) {
    // lac i, dap, xct and idx, of which only the dap does not read.
    PROGRAM(0210300, 0260301, 0100302, 0440301, HLT);
    PUT(DATA, DATA + 3, 5, NOP, 7);
    uint8_t *marks = M1_NEW(&arena, uint8_t, M1_MACHINE_WORDS);
    memset(marks + DATA, M1_MARK_READ, 3);
    marks[DATA + 1] |= M1_MARK_WRITE;
    const M1Touch touches[] = {
        {DATA, false, DATA + 3}, {DATA + 1, true, 5}, {DATA + 2, false, NOP}, {DATA + 1, true, 7}};
    M1Probe probe = {.marks = marks, .observes = true};
    for (uint32_t i = 0; i < M1_COUNT(touches); i++) {
        ck_assert_int_eq(m1_machine_run(machine, &probe, SECOND, M1_NO_LIMIT), M1_STOP_WATCH);
        ck_assert_uint_eq(machine->pc, CODE + i + 1);
        ck_assert_uint_eq(probe.touch.address, touches[i].address);
        ck_assert_uint_eq(probe.touch.before, touches[i].before);
        ck_assert_int_eq(probe.touch.is_write, touches[i].is_write);
    }
    ck_assert_uint_eq(machine->time, 15 + 10 + 10 + 10);
}
END_TEST

START_TEST(a_rewound_machine_finishes_its_wait_on_a_clock_that_went_on) {
    PROGRAM(0730003, 0440300, HLT);
    m1_machine_run(machine, NULL, 5000, M1_NO_LIMIT);
    M1Machine *earlier = M1_NEW(&arena, M1Machine, 1);
    m1_machine_copy(earlier, machine);
    run_to_halt(CODE + 2);
    m1_machine_rewind(machine, earlier);
    run_to_halt(CODE + 2);
    ck_assert_uint_eq(machine->core[DATA], 1);
    ck_assert_uint_eq(machine->time, 105015 + 100015);
}
END_TEST

static M1Buffer tape_of_core(uint32_t start, M1TapeFormat format) {
    M1Image *image = m1_image_new(&arena);
    M1Buffer tape = {.arena = &arena};
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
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

START_TEST(a_long_run_of_one_step_means_steps) {
    switch_on();
    for (uint32_t i = 0; i < 17; i++) {
        machine->core[CODE + i] = 0540300 + i % 2;
        machine->core[DATA + i] = 0400300;
    }
    ck_assert(!m1_boot_needs_steps(machine));
    for (uint32_t i = 0; i < 17; i++) {
        machine->core[M1_CORE_WORDS - 1 - i] = _i ? 0540300 : 0560300;
    }
    ck_assert(m1_boot_needs_steps(machine));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_instruction_at_its_corner, 0, M1_COUNT(corners));
    tcase_add_loop_test(tests, a_fault_stops_at_its_instruction, 0, M1_COUNT(faults));
    tcase_add_test(tests, points_have_a_place_an_intensity_and_a_time);
    tcase_add_test(tests, a_pulse_is_kept_until_an_iot_ends);
    tcase_add_test(tests, each_device_has_its_own_timer);
    tcase_add_test(tests, the_reader_gives_lines_and_words);
    tcase_add_test(tests, reading_ahead_is_a_fault_only_when_the_line_is_wanted);
    tcase_add_test(tests, status_tells_which_devices_are_busy);
    tcase_add_test(tests, no_key_is_struck_before_the_program_looks_for_it);
    tcase_add_test(tests, a_key_breaks_the_sequence_and_jmp_i_1_restores_it);
    tcase_add_test(tests, a_request_is_kept_while_the_mode_is_off_unless_cleared);
    tcase_add_test(tests, a_lower_channel_has_priority);
    tcase_add_test(tests, extend_mode_reaches_other_fields_and_the_pc_wraps_in_its_own);
    tcase_add_loop_test(tests, short_cuts_and_pauses_change_nothing, 0, 40);
    tcase_add_test(tests, marks_see_each_round_of_a_loop_that_could_be_cut_short);
    tcase_add_test(tests, a_watch_stops_after_each_read_or_write_of_its_word);
    tcase_add_test(tests, a_rewound_machine_finishes_its_wait_on_a_clock_that_went_on);
    tcase_add_loop_test(tests, loading_ends_before_the_first_instruction, 0, 3);
    tcase_add_test(tests, a_loader_may_go_through_other_code_and_back);
    tcase_add_loop_test(tests, a_program_in_high_core_is_no_loader, 0, 2);
    tcase_add_test(tests, damage_to_a_tape_is_told_apart);
    tcase_add_loop_test(tests, a_long_run_of_one_step_means_steps, 0, 2);
}
