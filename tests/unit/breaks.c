// The sequence break, with one channel and with sixteen. Where SIMH differs from the PiDP-1's
// emulator, which follows DEC's schematics, these tests hold to the second.

#include "support/machines.h"

enum {
    CBS = 0720056,
    LSM = 0720054,
    CAC = 0720053,
    PPA = 0730005,
    TYO = 0730003,
    RETURN = 0610001
};
enum { NO_WAIT = 010000 };

START_TEST(a_key_breaks_the_sequence_and_jmp_i_1_restores_it) {
    PROGRAM(0700007, ESM, JMP + CODE + 2);
    PUT(3, 0720004, HLT, 0641000, RETURN, RETURN);
    machine->overflow = true;
    machine->io = 5;
    m1_machine_type(machine, bytes_of("\061\062"));
    run_to_halt(4);
    ck_assert(machine->core[0] == 7 && machine->core[1] == 0400202 && machine->core[2] == 5);
    ck_assert(machine->io == 061 && machine->ac == 0400202 && machine->overflow);
    ck_assert_int_eq(m1_machine_run(machine, NULL, M1_NO_LIMIT, machine->instructions + 2),
                     M1_STOP_STEPS);
    ck_assert(machine->pc == CODE + 2 && machine->overflow);
    run_to_halt(4);
    ck_assert(machine->io == 062 && !noticed);
}
END_TEST

START_TEST(with_one_channel_only_start_clears_a_request) {
    PROGRAM(PPA, LSM, CBS, CAC, ESM, HLT);
    PUT(3, HLT);
    run_to_halt(3);
    assert_noticed(M1_NOTICE_ONE_CHANNEL, CODE + 3);
    PROGRAM(PPA, HLT, ESM, HLT);
    run_to_halt(CODE + 1);
    m1_machine_start(machine, CODE + 2);
    run_to_halt(CODE + 3);
}
END_TEST

START_TEST(a_break_cuts_into_a_wait_which_then_goes_on) {
    PROGRAM(ESM, PPA - NO_WAIT, TYO, HLT);
    PUT(3, HLT, CKS, RETURN);
    run_to_halt(3);
    ck_assert(machine->core[1] == CODE + 2 && machine->time == 5 + 15900 + 15 + 5);
    machine->core[3] = NOP;
    run_to_halt(CODE + 3);
    ck_assert(machine->typed->count == 1 && !noticed);
}
END_TEST

START_TEST(a_pulse_that_comes_during_the_break_is_kept) {
    PROGRAM(ESM, PPA - NO_WAIT, TYO, HLT);
    PUT(3, CKS, 0662003, 0652000, JMP + 3, RETURN); // until the typewriter is free
    run_to_halt(CODE + 3);
}
END_TEST

START_TEST(ioh_waits_for_a_key_and_an_iot_that_takes_up_the_wait_is_lost) {
    PROGRAM(ESM, IOH);
    PUT(3, 0720004, TYO, RETURN);
    ck_assert_int_eq(run(), M1_STOP_TIME);
    m1_machine_type(machine, bytes_of("\061"));
    ck_assert_int_eq(run(), M1_STOP_ENDLESS_WAIT);
    ck_assert(machine->io == 061 && !machine->typed->count);
    assert_noticed(M1_NOTICE_LOST_COMMAND, 4);
}
END_TEST

START_TEST(a_jump_to_itself_is_endless_inside_a_break) {
    PROGRAM(ESM, PPA - NO_WAIT, JMP + CODE + 2);
    PUT(3, JMP + 3);
    ck_assert_int_eq(run(), M1_STOP_TIME);
    assert_noticed(M1_NOTICE_ENDLESS_JUMP, 3);
}
END_TEST

static const struct {
    M1Word command;
    uint32_t channel;
} channels[] = {{0720001, 1}, {PPA - NO_WAIT, 6}, {NOP, 7}, {TYO - NO_WAIT, 010}};

START_TEST(a_device_requests_its_own_channel) {
    uint32_t channel = channels[_i].channel;
    for (M1Word last = 0720050; last <= 0720051; last++) { // dsc, and then asc
        PROGRAM(0720051 + (channel << 6), last + (channel << 6), ESM, channels[_i].command,
                JMP + CODE + 4);
        PUT(4 * channel + 3, HLT);
        machine->breaks.has_sixteen_channels = true;
        m1_machine_mount(machine, bytes_of("tape"));
        m1_machine_type(machine, bytes_of("\061"));
        ck_assert_int_eq(run(), last & 1 ? M1_STOP_HALT : M1_STOP_TIME);
        ck_assert_uint_eq(machine->pc, last & 1 ? 4 * channel + 4 : CODE + 4);
        ck_assert_uint_eq(noticed, last & 1 ? 0 : 1U << M1_NOTICE_ENDLESS_JUMP);
    }
}
END_TEST

START_TEST(a_lower_channel_has_priority) {
    PROGRAM(ESM, 0720252, NOP, HLT);
    machine->breaks.has_sixteen_channels = true;
    PUT(007, JMP + 0400);
    PUT(013, JMP + 0410);
    PUT(017, JMP + 0420);
    PUT(0400, HLT, 0610005);
    PUT(0410, 0720352, 0720152, NOP, HLT, 0610011);
    PUT(0420, HLT, 0610015);
    run_to_halt(0400);
    run_to_halt(0413);
    run_to_halt(0420);
    run_to_halt(CODE + 3);
}
END_TEST

START_TEST(one_short_instruction_slips_in_after_an_isb) {
    const M1Word next[] = {0700001, 0200300};
    for (uint32_t i = 0; i < M1_COUNT(next); i++) {
        PROGRAM(ESM, 0720252, next[i], 0700002, HLT);
        machine->breaks.has_sixteen_channels = true;
        PUT(013, HLT);
        run_to_halt(013);
        ck_assert_uint_eq(machine->core[011], CODE + 3 - i);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, one_short_instruction_slips_in_after_an_isb);
    tcase_add_test(tests, a_key_breaks_the_sequence_and_jmp_i_1_restores_it);
    tcase_add_test(tests, with_one_channel_only_start_clears_a_request);
    tcase_add_test(tests, a_break_cuts_into_a_wait_which_then_goes_on);
    tcase_add_test(tests, a_pulse_that_comes_during_the_break_is_kept);
    tcase_add_test(tests, ioh_waits_for_a_key_and_an_iot_that_takes_up_the_wait_is_lost);
    tcase_add_test(tests, a_jump_to_itself_is_endless_inside_a_break);
    tcase_add_loop_test(tests, a_device_requests_its_own_channel, 0, M1_COUNT(channels));
    tcase_add_test(tests, a_lower_channel_has_priority);
}
