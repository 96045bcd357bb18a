// The devices. The figures for haste, the pen and the symbol generator are those of the PiDP-1's
// emulator.

#include "support/machines.h"

enum { SDB = 0722007, GLF = 0722026, GPL = 0732027, GPR = 0730027, GSP = 0730026, GCF = 0722127 };
enum { LAC = 0200000 + DATA, LIO = 0220000 + DATA, DPY = 0730007, HASTY_DPY = 0720007 };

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

START_TEST(a_hasty_character_is_lost_but_its_wait_ends) {
    PROGRAM(LIO, 0720003, LIO + 1, 0730003, 0720004, HLT);
    PUT(DATA, 061, 062);
    run_to_halt(CODE + 5);
    ck_assert_str_eq(m1_buffer_string(machine->typed), "\061");
    ck_assert_uint_eq(machine->io, 061); // tyi finds what tyo left in the buffer
    ck_assert_uint_eq(machine->time, 10 + 105000 + 10);
    assert_noticed(M1_NOTICE_LOST_CHARACTER, CODE + 3);
}
END_TEST

START_TEST(output_finishes_while_the_machine_is_halted) {
    PROGRAM(0720003, 0720005, HASTY_DPY, HLT, HASTY_DPY, 0720003, 0720005, 0720005, HLT);
    run_to_halt(CODE + 3);
    ck_assert_uint_eq(point_count, 1);
    run_to_halt(CODE + 8);
    ck_assert(point_count == 2 && machine->typed->count == 2);
    assert_noticed(M1_NOTICE_LOST_LINE, CODE + 7);
}
END_TEST

// The run is cut after each instruction, so a point cannot be handed over and then taken back.
START_TEST(a_point_is_lost_to_one_that_comes_within_35_microseconds) {
    PROGRAM(HASTY_DPY, NOP, NOP, NOP, NOP, NOP, NOP, NOP, NOP, NOP);
    uint32_t second = CODE + 1 + (uint32_t)_i;
    PUT(second, DPY, HLT);
    M1Probe probe = {.plot = keep_points, .notice = keep_notice};
    while (m1_machine_run(machine, &probe, machine->time + 5, M1_NO_LIMIT) == M1_STOP_TIME) {
    }
    ck_assert_uint_eq(point_count, _i < 7 ? 1 : 2);
    ck_assert_uint_eq(machine->points, point_count);
    ck_assert_uint_eq(noticed, _i < 7 ? 1U << M1_NOTICE_LOST_POINT : 0);
}
END_TEST

START_TEST(a_point_belongs_to_the_run_that_drew_it) {
    PROGRAM(HASTY_DPY, 0730005, HLT);
    M1Probe probe = {.plot = keep_points};
    m1_machine_run(machine, &probe, M1_NO_LIMIT, 1);
    ck_assert(point_count == 1 && !machine->punched->count);
}
END_TEST

START_TEST(a_second_screen_takes_the_sign_of_the_intensity) {
    for (M1Screens screens = M1_FIRST_SCREEN; screens <= M1_BOTH_SCREENS; screens++) {
        PROGRAM(DPY + 0100, DPY + 0600, HLT);
        machine->screens = screens;
        run_to_halt(CODE + 2);
        ck_assert_uint_eq(point_count, screens == M1_BOTH_SCREENS ? 2 : 1);
        M1Plot last = points[point_count - 1];
        ck_assert_int_eq(last.screen, screens != M1_FIRST_SCREEN);
        ck_assert_int_eq(last.intensity, screens == M1_FIRST_SCREEN ? 1 : 2);
    }
}
END_TEST

// Returns whether the pen, at this place, sees a point at the centre.
static bool pen_sees(M1Word order, M1Pen pen, M1Screens screens) {
    PROGRAM(order, CKS, HLT);
    machine->pen = pen;
    machine->screens = screens;
    run_to_halt(CODE + 2);
    ck_assert_int_eq(machine->io >> 17, machine->flags == 010);
    return machine->flags;
}

START_TEST(the_pen_sees_points_within_five_units_on_the_first_screen) {
    ck_assert(pen_sees(DPY, (M1Pen){true, 3, -4, false}, M1_ONE_SCREEN));
    ck_assert(!pen_sees(DPY, (M1Pen){true, 4, -4, false}, M1_ONE_SCREEN));
    ck_assert(!pen_sees(DPY, (M1Pen){false, 0, 0, false}, M1_ONE_SCREEN));
    ck_assert(pen_sees(DPY + 0400, (M1Pen){true, 0, 0, false}, M1_ONE_SCREEN));
    ck_assert(!pen_sees(DPY + 0400, (M1Pen){true, 0, 0, false}, M1_SECOND_SCREEN));
}
END_TEST

START_TEST(the_pen_answers_when_the_display_finishes) {
    PROGRAM(HASTY_DPY, 0650003, JMP + CODE + 1, HLT, LAC, DPY, CKS, HLT);
    PUT(DATA, 0100000);
    machine->pen.is_down = true;
    run_to_halt(CODE + 3);
    ck_assert_uint_eq(machine->time, 45 + 10);
    run_to_halt(CODE + 7);
    ck_assert(!(machine->io >> 17) && machine->flags == 010); // a dpy clears only the status bit
    PROGRAM(SDB, LIO, GPL, CKS, HLT, GCF, CKS, HLT);
    PUT(DATA, 0400000);
    machine->pen.is_down = true;
    run_to_halt(CODE + 4);
    ck_assert(machine->io >> 17);
    run_to_halt(CODE + 7);
    ck_assert(!(machine->io >> 17));
}
END_TEST

START_TEST(a_character_has_its_size_and_advances) {
    // The first and the last dot, a space, and then the same dots as a subscript.
    PROGRAM(LIO, GLF, 0764000, SDB + 0200, LIO + 1, GPL, LIO + 2, GPR, 0764000, GSP, LIO + 3, GPL,
            LIO + 2, GPR, HLT);
    PUT(DATA, 4 + (M1Word)_i, 0400000, 1, 0400001);
    run_to_halt(CODE + 14);
    int pitch = _i + 2, width = 16 + 4 * _i;
    const int expected[][2] = {{0, 0},
                               {4 * pitch, 6 * pitch},
                               {2 * width, -2 * pitch},
                               {2 * width + 4 * pitch, 4 * pitch}};
    ck_assert_uint_eq(point_count, M1_COUNT(expected));
    for (size_t i = 0; i < point_count; i++) {
        ck_assert_int_eq(points[i].x, expected[i][0]);
        ck_assert_int_eq(points[i].y, expected[i][1]);
        ck_assert_int_eq(points[i].intensity, 2);
    }
}
END_TEST

START_TEST(dots_take_time_and_are_dropped_off_the_screen) {
    PROGRAM(LAC, SDB, LIO + 1, GPL, HLT);
    PUT(DATA, 0377000, 0777776); // x is 510, so only the first column shows
    run_to_halt(CODE + 4);
    ck_assert_uint_eq(point_count, 7);
    ck_assert_uint_eq(machine->time, 25 + 5 + 17 * 6 + 5);
    PROGRAM(SDB + 010000);
    ck_assert_int_eq(run(), M1_STOP_ENDLESS_WAIT);
}
END_TEST

START_TEST(a_device_that_is_not_there_is_noticed) {
    PROGRAM(0720000, 0720061, HLT);
    run_to_halt(CODE + 2);
    assert_noticed(M1_NOTICE_ABSENT_DEVICE, CODE + 1);
    ck_assert_str_eq(m1_notice_device_name(0720061), "Type 23 drum");
    ck_assert_ptr_null(m1_notice_device_name(0720044));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, points_have_a_place_an_intensity_and_a_time);
    tcase_add_test(tests, a_pulse_is_kept_until_an_iot_ends);
    tcase_add_test(tests, each_device_has_its_own_timer);
    tcase_add_test(tests, the_reader_gives_lines_and_words);
    tcase_add_test(tests, reading_ahead_is_a_fault_only_when_the_line_is_wanted);
    tcase_add_test(tests, status_tells_which_devices_are_busy);
    tcase_add_test(tests, no_key_is_struck_before_the_program_looks_for_it);
    tcase_add_test(tests, a_hasty_character_is_lost_but_its_wait_ends);
    tcase_add_test(tests, output_finishes_while_the_machine_is_halted);
    tcase_add_loop_test(tests, a_point_is_lost_to_one_that_comes_within_35_microseconds, 0, 10);
    tcase_add_test(tests, a_point_belongs_to_the_run_that_drew_it);
    tcase_add_test(tests, a_second_screen_takes_the_sign_of_the_intensity);
    tcase_add_test(tests, the_pen_sees_points_within_five_units_on_the_first_screen);
    tcase_add_test(tests, the_pen_answers_when_the_display_finishes);
    tcase_add_loop_test(tests, a_character_has_its_size_and_advances, 0, 4);
    tcase_add_test(tests, dots_take_time_and_are_dropped_off_the_screen);
    tcase_add_test(tests, a_device_that_is_not_there_is_noticed);
}
