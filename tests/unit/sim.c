// The processor, on programs given as words. The comparison with SIMH covers the
// general run of instructions; here are the corners, and all on which SIMH is no authority.

#include "support/machines.h"

#include "pdp1/instructions.h"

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
    {0720035, 1, 2, 0, 1, 0, 5, false, false, false},              // codes 30 to 37 clear IO
    {0560300, 0777777, 5, 0, 0, 5, 12, false, false, false},       // a refused div of -0
    {0720044, 1, 2, 0, 1, 2, 5, false, false, false},              // no such device
};

START_TEST(an_instruction_at_its_corner) {
    PROGRAM(corners[_i].word);
    PUT(DATA, corners[_i].m);
    machine->ac = corners[_i].ac;
    machine->io = corners[_i].io;
    machine->multiply = corners[_i].steps ? M1_MULTIPLY_STEP : M1_MULTIPLY_HARDWARE;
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

// The last two words of field 0, and where the PC is after them and one more instruction.
static const struct {
    M1Word at_7776, at_7777;
    uint32_t pc;
} field_ends[] = {
    {NOP, NOP, 1},     {NOP, 0650000, 2}, // a skip from the last word
    {0650000, HLT, 2},                    // a skip over it
    {NOP, 0620005, 6},                    // jsp leaves 0 as its return address
    {NOP, 0760100, 1},                    // and so does lap
};

// Odd rounds have a word in field 1, which must not be reached.
START_TEST(the_pc_wraps_in_field_zero_however_the_run_is_cut) {
    for (uint64_t piece = 1; piece <= 3; piece++) {
        switch_on();
        PUT(07776, field_ends[_i / 2].at_7776, field_ends[_i / 2].at_7777, _i % 2 ? HLT : 0);
        PUT(0, NOP, NOP, NOP, NOP, NOP, NOP);
        m1_machine_start(machine, 07776);
        ck_assert_int_eq(m1_machine_run(machine, NULL, M1_NO_LIMIT, piece), M1_STOP_STEPS);
        ck_assert_int_eq(m1_machine_run(machine, NULL, M1_NO_LIMIT, 3), M1_STOP_STEPS);
        ck_assert_uint_eq(machine->pc, field_ends[_i / 2].pc);
        ck_assert_uint_eq(machine->last_address, machine->pc - 1);
        ck_assert_uint_eq(machine->ac, 0);
        ck_assert_uint_eq(machine->time, 3 * (uint64_t)M1_CYCLE);
    }
}
END_TEST

// To learn whether a point will be lost, a run looks ahead in a copy of the machine. The first copy
// here has a second dpy in field 1, which must not be there for the next.
START_TEST(looking_ahead_into_an_unused_field_finds_zeros) {
    for (size_t is_empty = 0; is_empty <= 1; is_empty++) {
        PROGRAM(0720007, 0724074, 0610300);
        PUT(DATA, 010100);
        if (!is_empty) {
            m1_machine_deposit(machine, 010100, 0720007);
        }
        m1_machine_run(machine, &(M1Probe){.plot = keep_points}, M1_NO_LIMIT, 1);
        ck_assert_uint_eq(point_count, is_empty);
    }
}
END_TEST

// Mostly sound instructions, which lie on both sides of the end of field 0 and refer to each other.
static void load_random_program(void) {
    static const M1Word iots[] = {0724074, 0720074, ESM, 0720054, 0720003, 0720007, 0610001, CKS};
    switch_on();
    machine->is_lenient = true;
    for (uint32_t i = 0; i < 040; i++) {
        M1Word word = random_below(0100) << 12 | ((07760 + random_below(040)) & 07777);
        word = word >= M1_OP_SKP ? random_below(M1_WORD_MASK) & ~0400U : word; // with no hlt
        m1_machine_deposit(machine, (07760 + i) & 07777,
                           random_below(5) ? word : iots[random_below(M1_COUNT(iots))]);
    }
    m1_machine_start(machine, 07770);
}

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
    ck_assert_mem_eq(machine->core, other->core, M1_FIELD_WORDS * sizeof(M1Word));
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
    M1Probe probe = {.marks = M1_NEW(&arena, uint8_t, M1_ADDRESSES),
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

// The first machine keeps to the observed loop. The second takes any of the three for each piece.
START_TEST(the_three_loops_agree_around_the_end_of_a_field) {
    random_seed(_i);
    load_random_program();
    M1Machine *other = M1_NEW(&arena, M1Machine, 1);
    m1_machine_copy(other, machine);
    uint8_t *marks = M1_NEW(&arena, uint8_t, M1_ADDRESSES);
    M1Probe probes[] = {{.marks = marks, .observes = true}, {.marks = marks}, {0}, {0}};
    M1Stop whole = m1_machine_run(machine, probes, SECOND, 500);
    M1Stop stop = M1_STOP_NONE;
    do {
        uint64_t pause = other->instructions + 1 + random_below(30);
        stop = m1_machine_run(other, &probes[random_below(4)], SECOND, pause < 500 ? pause : 500);
    } while (stop == M1_STOP_STEPS && other->instructions < 500);
    ck_assert_int_eq(stop, whole);
    assert_same(other);
    ck_assert(machine->overflow == other->overflow && machine->extend == other->extend);
    ck_assert_uint_eq(machine->last_address, other->last_address);
}
END_TEST

START_TEST(marks_see_each_round_of_a_loop_that_could_be_cut_short) {
    random_seed(1);
    load_busy_program();
    machine->core[CODE] = 0710100;
    uint8_t *marks = M1_NEW(&arena, uint8_t, M1_ADDRESSES);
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
    uint8_t *marks = M1_NEW(&arena, uint8_t, M1_ADDRESSES);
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
    uint64_t now = machine->time;
    m1_machine_copy(machine, earlier);
    m1_machine_set_clock(machine, now);
    run_to_halt(CODE + 2);
    ck_assert_uint_eq(machine->core[DATA], 1);
    ck_assert_uint_eq(machine->time, 105015 + 100015);
}
END_TEST

// _i is the number of words in a row, less one; and the same number lie in data that never runs.
START_TEST(executing_a_run_of_one_step_means_steps) {
    switch_on();
    uint32_t count = (uint32_t)_i / 2 + 1;
    for (uint32_t i = 0; i < 17; i++) {
        machine->core[CODE + i] = i >= count ? HLT : _i % 2 ? 0540300 : 0560300;
        machine->core[DATA + i] = 0555555;
    }
    ck_assert_int_eq(run(), M1_STOP_HALT);
    ck_assert_int_eq(machine->multiply, count >= 4 ? M1_MULTIPLY_STEP : M1_MULTIPLY_AUTO);
}
END_TEST

START_TEST(a_lenient_machine_goes_on) {
    PROGRAM(0720007, IOH, 4, 0764000 | 010000, 0720011, HLT);
    machine->is_lenient = true;
    machine->control_boxes = 2;
    run_to_halt(CODE + 5);
    ck_assert(machine->io == 2 && machine->time == 30 && !noticed);
}
END_TEST

static const M1Word endless_jumps[][2] = {
    {JMP + CODE + 1, 0}, {0610300, CODE + 1}, {0620000 + CODE + 1, 0}, {0100300, JMP + CODE + 1}};

START_TEST(a_jump_to_itself_passes_the_time_at_once) {
    PROGRAM(NOP, endless_jumps[_i][0]);
    PUT(DATA, endless_jumps[_i][1]);
    uint64_t period = _i % 2 ? 10 : 5;
    uint64_t year = UINT64_C(365) * 24 * 3600 * SECOND;
    M1Probe probe = {.notice = keep_notice};
    ck_assert_int_eq(m1_machine_run(machine, &probe, year + 5, M1_NO_LIMIT), M1_STOP_TIME);
    ck_assert_uint_eq(machine->time, year + 5);
    ck_assert_uint_eq(machine->instructions, 1 + year / period);
    assert_noticed(M1_NOTICE_ENDLESS_JUMP, CODE + 1);
}
END_TEST

// The manual and the editor give times without running anything.
START_TEST(each_instruction_takes_the_time_that_the_table_says) {
    for (size_t i = 0; i < 4 * m1_instruction_count; i++) {
        const M1Instruction *row = &m1_instructions[i / 4];
        bool takes_steps = i & 1;
        M1Word word = row->word;
        if (row->group == M1_GROUP_MEMORY) {
            word |= DATA | (i & 2 ? M1_INDIRECT : 0);
        } else if (row->group == M1_GROUP_IOT) {
            word &= ~M1_INDIRECT;
        } else if (m1_instruction_group(word) == M1_GROUP_NONE) {
            continue;
        }
        bool is_xct = row->word == M1_OP_XCT;
        PROGRAM(word);
        PUT(DATA, is_xct && !(i & 2) ? NOP : DATA + 1, NOP);
        machine->multiply = takes_steps ? M1_MULTIPLY_STEP : M1_MULTIPLY_HARDWARE;
        m1_machine_run(machine, NULL, M1_NO_LIMIT, 1);
        uint64_t told = m1_instruction_time(word, takes_steps) + (is_xct ? M1_CYCLE : 0);
        ck_assert_msg(machine->time == told, "%06o took %d us", word, (int)machine->time);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_instruction_takes_the_time_that_the_table_says);
    tcase_add_loop_test(tests, an_instruction_at_its_corner, 0, M1_COUNT(corners));
    tcase_add_loop_test(tests, a_fault_stops_at_its_instruction, 0, M1_COUNT(faults));
    tcase_add_test(tests, extend_mode_reaches_other_fields_and_the_pc_wraps_in_its_own);
    tcase_add_loop_test(tests, the_pc_wraps_in_field_zero_however_the_run_is_cut, 0,
                        2 * M1_COUNT(field_ends));
    tcase_add_loop_test(tests, short_cuts_and_pauses_change_nothing, 0, 40);
    tcase_add_test(tests, looking_ahead_into_an_unused_field_finds_zeros);
    tcase_add_loop_test(tests, the_three_loops_agree_around_the_end_of_a_field, 0, 100);
    tcase_add_test(tests, marks_see_each_round_of_a_loop_that_could_be_cut_short);
    tcase_add_test(tests, a_watch_stops_after_each_read_or_write_of_its_word);
    tcase_add_test(tests, a_rewound_machine_finishes_its_wait_on_a_clock_that_went_on);
    tcase_add_loop_test(tests, executing_a_run_of_one_step_means_steps, 0, 12);
    tcase_add_test(tests, a_lenient_machine_goes_on);
    tcase_add_loop_test(tests, a_jump_to_itself_passes_the_time_at_once, 0,
                        M1_COUNT(endless_jumps));
}
