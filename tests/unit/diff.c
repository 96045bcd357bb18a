// Diffs of small programs: what counts as a change, and what as movement.

#include "support/programs.h"

#include "diff/diff.h"

static const char *report_of(const M1Program *before, const M1Program *after, bool brief) {
    M1Diff diff = {.sides = {{"old", before}, {"new", after}}};
    M1Buffer out = {.arena = &arena};
    m1_diff_compare(&diff, &arena, false);
    m1_diff_report(&out, &diff, brief, false);
    return m1_buffer_string(&out);
}

// In the cases, a semicolon stands for a newline, and a tab follows each tag.
static M1Program *program_with(const char *statements) {
    M1Buffer text = {.arena = &arena};
    m1_buffer_text(&text, "title\n100/\n");
    for (const char *at = statements; *at; at++) {
        m1_buffer_char(&text, *at == ';' ? '\n' : *at);
        m1_buffer_text(&text, *at == ',' ? "\t" : "");
    }
    m1_buffer_text(&text, "\nconstants\nvariables\nend,\nstart go\n");
    return program_of(m1_buffer_string(&text));
}

#define MOVED " words only moved or follow a moved address\n"

static const struct {
    const char *before, *after;
    const char *sum;
    const char *sum_of_tapes; // if they tell less
} cases[] = {
    {"go,cla;jmp go", "go,cla\t/ note;jmp go", "", NULL},
    {"go,cla;a,lac b;jmp a;b,5", "go,cla;nop;a,lac b;jmp a;b,5", "1 inserted word\n3" MOVED, NULL},
    {"go,cla;cli;a,lac b;jmp a;b,5", "go,cla;a,lac b;jmp a;b,5", "1 deleted word\n3" MOVED, NULL},
    // The tag goes to the inserted word, or leaves the deleted one, so a jump lands on another.
    {"go,cla;a,cli;jmp a;hlt", "go,nop;cla;a,cma;cli;jmp a;hlt",
     "1 changed word, 2 inserted words\n3" MOVED, NULL},
    {"go,cla;a,cli;lac b;jmp a;b,5", "go,cla;a,lac b;jmp a;b,5",
     "1 changed word, 1 deleted word\n2" MOVED, NULL},
    {"go,law t;hlt;t,5;6", "go,law t;hlt;t,7;5;6", "1 inserted word\n2" MOVED, NULL},
    // The word is the same, but it reaches another instruction.
    {"go,jmp .+2;cma;hlt;0", "go,jmp .+2;cma;cli;hlt;0", "1 changed word, 1 inserted word\n2" MOVED,
     NULL},
    {"go,dap .+2;cma;jmp .;0", "go,dap .+2;cma;cli;jmp .;0",
     "1 changed word, 1 inserted word\n2" MOVED, NULL},
    {"go,cla;cli;jmp 101;0", "go,cla;nop;cli;jmp 101;0", "1 changed word, 1 inserted word\n2" MOVED,
     NULL},
    {"go,jda a;hlt;a,0;cli;cma;hlt", "go,jda a;hlt;a,0;nop;cli;cma;hlt",
     "1 changed word, 1 inserted word\n3" MOVED, NULL},
    // Another spelling of the same place is no change.
    {"go,cla;jmp .+2;cma;hlt", "go,cla;nop;jmp a;cma;a,hlt", "1 inserted word\n3" MOVED, NULL},
    // One jump of two goes to the inserted word.
    {"go,jmp a;jmp a;a,hlt", "go,nop;jmp a;jmp b;b,cla;a,hlt",
     "1 changed word, 2 inserted words\n2" MOVED, NULL},
    {"go,jmp a;cla;a,cli;cma", "go,jmp a;cla;cli;a,cma", "1 changed word\n", NULL},
    // The inserted word is the first or the second of two like it.
    {"go,jmp a;a,cla;hlt", "go,jmp a;cla;cli;a,cla;hlt", "2 inserted words\n3" MOVED, NULL},
    {"go,lac b;hlt;a,1;b,2", "go,lac a;lac b;hlt;a,1;b,2", "1 inserted word\n4" MOVED, NULL},
    // Of two equal words, the deleted one is that which leaves the other unchanged.
    {"go,cla;law i t-1;law i .;t,hlt;5", "go,cla;law i .;t,hlt;5", "1 deleted word\n3" MOVED, NULL},
    {"go,cla;lac .+1;lac .+1;hlt;5", "go,cla;lac .+1;hlt;5", "1 deleted word\n3" MOVED, NULL},
    {"go,hlt;0;0;0;0;1", "go,hlt;0;7;0;0;1", "1 changed word\n", NULL},
    {"go,cla;scr .;scr .;-go-2;end", "go,cla;nop;scr .;scr .;-go-3;end",
     "1 changed word, 1 inserted word\n3" MOVED, "1 inserted word\n4" MOVED},
    {"go,law t-1;hlt;t,5", "go,law t-1;hlt;nop;t,5", "1 inserted word\n2" MOVED,
     "1 changed word, 1 inserted word\n1 word only moved or follows a moved address\n"},
    {"go,cla;law 102;hlt", "go,nop;cla;law 103;hlt", "1 changed word, 1 inserted word\n2" MOVED,
     "1 inserted word\n3" MOVED},
    {"go,law 20;law 30", "go,law 21;law 31", "2 changed words\n", NULL},
    {"go,law 20;law 30", "go,law 30;law 20", "2 changed words\n", NULL},
    {"go,cla;dac 3000", "go,cla;dac 3001", "1 changed word\n", NULL},
    {"go,lac a;add b;hlt;a,6;b,6", "go,lac b;add b;sub a;hlt;a,6;b,6",
     "1 changed word, 1 inserted word\n4" MOVED, NULL},
    // Constants.
    {"go,lac (5;add (6;hlt", "go,lac (7;add (6;hlt", "1 changed word\n", NULL},
    {"go,lac (5;add (6;sub (7", "go,lio (7;lac (5;add (6;sub (7", "1 inserted word\n6" MOVED, NULL},
    {"go,lac (102;add (a;a,sub (7", "go,nop;lac (102;add (a;a,sub (7", "1 inserted word\n6" MOVED,
     NULL},
    {"go,lac (5;add (6;sub (5;sas (7;sad (6", "go,lac (7;add (6;sub (5;sas (7;sad (6",
     "1 changed word\n4" MOVED, NULL},
    {"go,lac (5;add (6;sub (7;sas (3", "go,lac (6;add (6;sub (7;sas (3", "1 changed word\n6" MOVED,
     "1 changed word, 1 deleted word\n6" MOVED},
    // Variables.
    {"go,lac (5;dac \\a;dac \\b", "go,lac (5;add (5;dac \\a;dac \\b", "1 inserted word\n4" MOVED,
     NULL},
    {"go,dac \\a;dio \\b;dzm \\c;hlt", "x=\\c \\a;go,dac a;dio \\b;dzm c;hlt",
     "3 variables are in another order: a b c\n3" MOVED,
     "3 variables are in another order: 104 105 106\n3" MOVED},
    {"go,dac \\a;dio \\b;lac a;lio b", "go,dac \\a;dio \\b;lac b;lio a", "2 changed words\n", NULL},
    {"go,dac \\a;dio \\b;lac a;lio b", "go,dac \\b;dio \\b;lac \\a;lio b",
     "1 changed word\n2 variables are in another order: a b\n3" MOVED, "3 changed words\n"},
    {"dimension t(4);go,dac t+3;dio \\b", "dimension t(6);go,dac t+3;dio \\b",
     "1 word only moved or follows a moved address\n", "1 changed word\n"},
    // Whole routines.
    {"go,jsp a;jsp b;hlt;a,dap c;lac \\x;sza;jmp a;c,jmp .;b,dap d;cli;rcl 9s;cma;tyo;d,jmp .",
     "go,jsp a;jsp b;hlt;b,dap d;cli;rcl 9s;cma;tyo;d,jmp .;a,dap c;lac \\x;sza;jmp a;c,jmp .",
     "1 moved block\n13" MOVED, NULL},
    {"go,lac a;jmp go;a,5", "200/;go,lac a;jmp go;a,5",
     "3 words only moved or follow a moved address, as does the start\n", NULL},
    {"go,cla;cli", "cla;go,cli", "another start address\n", NULL},
};

START_TEST(changes_are_told_from_movement) {
    M1Program *before = program_with(cases[_i].before);
    M1Program *after = program_with(cases[_i].after);
    ck_assert_str_eq(report_of(before, after, true), cases[_i].sum);
    ck_assert_str_eq(report_of(as_tape(before), as_tape(after), true),
                     cases[_i].sum_of_tapes ? cases[_i].sum_of_tapes : cases[_i].sum);
}
END_TEST

START_TEST(a_report_shows_names_words_instructions_and_lines) {
    M1Program *before = program_with("go,cla;hlt;a,lac b;sza;jmp a;b,5");
    M1Program *after = program_with("cla;a,add b;go,sza;cli;cma;jmp a;b,5");
    ck_assert_str_eq(report_of(before, after, false),
                     "--- old\n+++ new\n"
                     "deleted at go+1\n"
                     "- 0101 760400  hlt                 test.mac:4: hlt\n"
                     "changed at a\n"
                     "- 0102 200105  lac b               test.mac:5: a, lac b\n"
                     "+ 0101 400106  add b               test.mac:4: a, add b\n"
                     "inserted at go+1\n"
                     "+ 0103 764000  cli                 test.mac:6: cli\n"
                     "+ 0104 761000  cma                 test.mac:7: cma\n"
                     "changed start address\n"
                     "- 0100         start go\n"
                     "+ 0102         start go\n"
                     "1 changed word, 2 inserted words, 1 deleted word, another start address\n"
                     "3" MOVED);
}
END_TEST

START_TEST(a_tape_goes_by_the_names_of_a_source_where_nothing_has_moved) {
    M1Program *after = as_tape(program_with("go,cla;add b;b,5"));
    const char *report = report_of(program_with("go,cla;lac b;b,5"), after, false);
    assert_contains(report, "changed at go+1\n");
    assert_contains(report, "+ 0101 400102  add b\n");
}
END_TEST

START_TEST(unrelated_cores_are_compared_address_by_address) {
    random_seed(_i);
    M1Diff diff = {.sides = {{"old", random_core()}, {"new", random_core()}}};
    m1_diff_compare(&diff, &arena, false);
    ck_assert_uint_eq(diff.counts[M1_DIFF_CHANGED], diff.differences.count);
    ck_assert_uint_gt(diff.differences.count, M1_FIELD_WORDS - 10);
}
END_TEST

START_TEST(a_long_insertion_is_one_run) {
    enum { FIRST = 01000, LENGTH = 02000 };
    random_seed(_i);
    M1Program *after = random_core();
    for (uint32_t address = 0; address < after->image.end; address++) {
        // No word refers to another, or it would not follow the insertion.
        after->image.words[address] = M1_OP_IOT | (after->image.words[address] & M1_ADDRESS_MASK);
    }
    M1Program *before = m1_program_empty(&sources);
    for (uint32_t address = 0; address < M1_FIELD_WORDS - LENGTH; address++) {
        m1_image_store(&before->image, address,
                       after->image.words[address < FIRST ? address : address + LENGTH]);
    }
    before->image.has_start = true;
    after->image.words[010] ^= M1_SIGN;
    after->image.words[07770] ^= M1_SIGN;
    ck_assert_str_eq(report_of(before, after, true),
                     "2 changed words, 1024 inserted words\n2559" MOVED);
}
END_TEST

// Each field counts in a variable, and goes on to the next through a pointer.
static M1Program *chain_of_fields(uint32_t longer_field, M1Word last_step) {
    M1Program *program = m1_program_empty(&sources);
    m1_program_cover(program, M1_ADDRESSES - 1);
    for (uint32_t field = 0; field < 16; field++) {
        uint32_t at = 0100 + (field == longer_field);
        uint32_t next = (field + 1) % 16;
        const M1Word words[] = {M1_OP_LAC + at + 5, field == 15 ? last_step : M1_OP_LAW + field,
                                M1_OP_DAC + at + 5, M1_OP_JMP + M1_INDIRECT + at + 4,
                                next * M1_FIELD_WORDS + 0100 + (next == longer_field)};
        m1_image_store(&program->image, field * M1_FIELD_WORDS + 0100, M1_OP_OPR);
        for (uint32_t i = 0; i < M1_COUNT(words); i++) {
            m1_image_store(&program->image, field * M1_FIELD_WORDS + at + i, words[i]);
        }
    }
    program->image.has_start = true;
    program->image.start = 0100;
    return program;
}

START_TEST(a_pointer_follows_a_word_in_another_field) {
    ck_assert_str_eq(report_of(chain_of_fields(16, 0760200), chain_of_fields(9, 0764000), false),
                     "--- old\n+++ new\n"
                     "inserted at 110100\n+ 110100 760000  nop\n"
                     "changed at 170101\n- 170101 760200  cla\n+ 170101 764000  cli\n"
                     "1 changed word, 1 inserted word\n6" MOVED);
}
END_TEST

START_TEST(a_routine_may_move_to_another_field) {
    M1Program *before = as_tape(program_with("go,cla;a,lac b;sza;jmp a;hlt;b,5"));
    M1Program *after = m1_program_empty(&sources);
    m1_program_cover(after, 020000);
    for (uint32_t address = 0100; m1_image_loads(&before->image, address); address++) {
        m1_image_store(&after->image, 020000 + address, before->image.words[address]);
    }
    after->image.has_start = true;
    after->image.start = 020100;
    assert_contains(report_of(before, after, false),
                    "moved at 20100: 6 words, from 0100 to 20100\n1 moved block\n");
}
END_TEST

// Whatever two images are, a word is reported at most once, and a difference is never lost.
START_TEST(every_word_is_accounted_for) {
    static const M1Word words[] = {0, 0, 0760000, 0200003, 0200010, 0240020, 0600005, 0700007, 5};
    random_seed(_i);
    M1Diff diff = {0};
    size_t sizes[M1_SIDES] = {0};
    for (int side = 0; side < M1_SIDES; side++) {
        M1Program *program = m1_program_empty(&sources);
        uint32_t first = _i % 2 ? 0 : M1_FIELD_WORDS - 60;
        for (uint32_t address = first; address < first + 60; address++) {
            if (random_below(6)) {
                m1_image_store(&program->image, address, words[random_below(M1_COUNT(words))]);
                sizes[side]++;
            }
        }
        diff.sides[side] = (M1DiffSide){"side", program};
    }
    m1_diff_compare(&diff, &arena, false);
    ck_assert(!m1_diff_is_empty(&diff));
    bool seen[M1_SIDES][M1_FIELD_WORDS] = {0};
    for (size_t i = 0; i < diff.differences.count; i++) {
        const M1Difference *difference = &diff.differences.items[i];
        for (int side = 0; side < M1_SIDES && difference->kind != M1_DIFF_BLOCK; side++) {
            int address = difference->addresses[side];
            if (address != M1_NOWHERE) {
                ck_assert(m1_image_loads(&diff.sides[side].program->image, (uint32_t)address));
                ck_assert(!seen[side][address]);
                seen[side][address] = true;
            }
        }
    }
    ck_assert_uint_eq(sizes[M1_BEFORE] - diff.counts[M1_DIFF_DELETED],
                      sizes[M1_AFTER] - diff.counts[M1_DIFF_INSERTED]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, changes_are_told_from_movement, 0, M1_COUNT(cases));
    tcase_add_test(tests, a_report_shows_names_words_instructions_and_lines);
    tcase_add_test(tests, a_tape_goes_by_the_names_of_a_source_where_nothing_has_moved);
    tcase_add_loop_test(tests, unrelated_cores_are_compared_address_by_address, 0, 2);
    tcase_add_loop_test(tests, a_long_insertion_is_one_run, 0, 20);
    tcase_add_test(tests, a_pointer_follows_a_word_in_another_field);
    tcase_add_test(tests, a_routine_may_move_to_another_field);
    tcase_add_loop_test(tests, every_word_is_accounted_for, 0, 40);
}
