// Disassembly: that nothing is lost, and that the result reads as a program.

#include "support/programs.h"

#include "dis/disassemble.h"
#include "macro1963/macro1963.h"
#include "pdp1/instructions.h"
#include "pdp1/spell.h"

static void assert_assembles_to(const char *source, const M1Image *image, const char *dialect) {
    m1_diag_clear(&diags);
    diags.settings[M1_W_CALL_MISMATCH].is_off = true; // Random code really has that fault.
    M1Program *back = program_from(source, &(M1AsmOptions){.dialect = m1_dialect_named(dialect)});
    ck_assert_msg(!diags.warnings, "%.2000s", diagnostics_text());
    assert_same_image(&back->image, image);
}

static const char *round_trip(const M1Image *image, const M1AddressNames *names) {
    M1Buffer out = {.arena = &arena};
    m1_disassemble(&out, image, &(M1DisassemblyOptions){.names = names, .no_addresses = true});
    assert_assembles_to(m1_buffer_string(&out), image, "default");
    return out.items;
}

// Data stays octal, so each word gets a jump to it, which makes it code if it can be.
START_TEST(every_word_survives_disassembly) {
    enum { WORDS = 02000 };
    for (M1Word first = (M1Word)_i << 15; first < (M1Word)(_i + 1) << 15; first += WORDS) {
        M1Image *image = m1_image_new(&arena);
        for (uint32_t i = 0; i < WORDS; i++) {
            m1_image_store(image, i, 0620000 + 2 * WORDS + i);
            m1_image_store(image, 2 * WORDS + i, first + i);
        }
        image->has_start = true;
        round_trip(image, NULL);
    }
}
END_TEST

START_TEST(every_spelling_has_its_value_in_both_dialects) {
    for (M1Word first = (M1Word)_i << 15; first < (M1Word)(_i + 1) << 15; first += M1_FIELD_WORDS) {
        M1Image *image = m1_image_new(&arena);
        M1Buffer source = {.arena = &arena};
        m1_buffer_text(&source, "words\n0/\n");
        for (size_t i = 0; i < m1_instruction_count; i++) {
            const M1Instruction *row = &m1_instructions[i];
            if (!(row->flags & (M1_IN_MACRO | M1_IN_SIMTOOLS))) {
                m1_buffer_printf(&source, "%s=%o\n", row->name, (unsigned)row->word);
            }
        }
        for (uint32_t address = 0; address < M1_FIELD_WORDS; address++) {
            m1_image_store(image, address, first + address);
            m1_spell_word(&source, first + address, NULL);
            m1_buffer_char(&source, '\n');
        }
        m1_buffer_text(&source, "start 0\n");
        image->has_start = true;
        assert_assembles_to(m1_buffer_string(&source), image, "default");
        assert_assembles_to(source.items, image, "1963");
    }
}
END_TEST

START_TEST(a_random_core_with_holes_survives) {
    random_seed(_i);
    M1Image *image = &random_core()->image;
    for (int holes = _i * 100; holes > 0; holes--) {
        image->use[random_below(M1_FIELD_WORDS)] = M1_USE_FREE;
    }
    image->start = random_below(M1_FIELD_WORDS);
    assert_assembles_to(round_trip(image, NULL), image, "1963");
}
END_TEST

START_TEST(a_core_of_jumps_uses_up_the_names) {
    M1Image *image = m1_image_new(&arena);
    for (uint32_t address = 0; address < M1_FIELD_WORDS; address++) {
        m1_image_store(image, address, M1_OP_JMP + (address + 5) % M1_FIELD_WORDS);
    }
    image->has_start = true;
    const char *source = round_trip(image, NULL);
    assert_contains(source, "\n9jz,\tjmp ");
    assert_contains(source, "\tjmp 7777\n");
}
END_TEST

static const char sample[] = "sample\n"
                             "100/\n"
                             "go,\tlaw table\n\tdap get\n"
                             "get,\tlac .\n\tjda shift\n\t3\n\tdac \\sum\n\tlio i ptr\n"
                             "\tspa\n\tjmp .-2\n\tlaw other\n\tdac hook\n\txct step\n"
                             "\tadd table+2\n\tjmp i hook\n"
                             "shift,\t0\n\tdap back\n\tsar 3s\nback,\tjmp .\n"
                             "other,\tcla\n\tjmp go\n"
                             "step,\tsal 1s\n"
                             "ptr,\ttable\n"
                             "hook,\t0\n"
                             "table,\t200100\n\t760000\n\t5\n"
                             "variables\n"
                             "start go\n";

START_TEST(code_is_told_from_data) {
    ck_assert_str_eq(round_trip(&program_of(sample)->image, NULL),
                     "disassembly of a tape\n\n"
                     "/ addresses that the tape does not load\nv00=132\n\n"
                     "100/\n"
                     "j00,\tlaw d02\n\tdap .+1\n\tlac .\n\tjda s00\n\t3\n\tdac v00\n\tlio i d00\n"
                     "\tspa\n\tjmp .-2\n\tlaw j01\n\tdac d01\n\txct j02\n\tadd d03\n\tjmp i d01\n\n"
                     "s00,\t0\n\tdap .+2\n\tsar 3s\n\tjmp .\n\n"
                     "j01,\tcla\n\tjmp j00\n\n"
                     "j02,\tsal 1s\n"
                     "d00,\td02\n"
                     "d01,\t0\n"
                     "d02,\t200100\n\t760000\nd03,\t5\n\n"
                     "start j00\n");
}
END_TEST

START_TEST(known_names_are_used) {
    M1Program *program = program_of(sample);
    const char *source = round_trip(&program->image, &program->names);
    assert_contains(source, "\nsum=132\n");
    assert_contains(source, "\ngo,\tlaw table\n\tdap get\nget,\tlac .\n\tjda shift\n");
    assert_contains(source, "\tadd table+2\n");
    assert_contains(source, "\nstart go\n");
}
END_TEST

START_TEST(a_name_that_would_mislead_the_assembler_is_left_out) {
    static const char *const names[] = {
        "lac", "i",     "I",       "3s",    "start",    "cons",     "variable", "a b",
        "123", "j00",   "twice",   "twice", "longname", "longnamf", "con",      "Go",
        "go",  "stars", "textual", "R",     "8",        "oct",      "define",   "character"};
    M1Image *image = m1_image_new(&arena);
    M1Symbols symbols = {0};
    for (uint32_t i = 0; i < M1_COUNT(names); i++) {
        m1_image_store(image, 0100 + i, 0620100 + (i + 7) % M1_COUNT(names));
        M1_PUSH(&arena, &symbols) = (M1Symbol){.name = names[i], .value = 0100 + i};
    }
    image->has_start = true;
    image->start = 0100;
    M1AddressNames *index = m1_symbols_index(&arena, &symbols);
    const char *source = round_trip(image, index);
    assert_contains(source, "\nlongname,");
    assert_contains(source, "\nstars,");
}
END_TEST

START_TEST(the_1963_dialect_gets_only_short_names) {
    M1Program *program = program_of(sample);
    M1Buffer out = {.arena = &arena};
    m1_disassemble(&out, &program->image,
                   &(M1DisassemblyOptions){.names = &program->names, .short_names_only = true});
    assert_assembles_to(m1_buffer_string(&out), &program->image, "1963");
    assert_contains(out.items, "\nget,\tlac .\t\t/ 0102 200102\n");
}
END_TEST

START_TEST(a_newer_name_is_defined_for_other_assemblers) {
    const M1Image *image = &program_of("t\n100/\tcmi\n\tgpl i\n\tjmp 100\nstart 100\n")->image;
    const char *source = round_trip(image, NULL);
    assert_contains(source, "\ncmi=770000\ngpl=722027\n\n100/\nj00,\tcmi\n\tgpl i\n");
    assert_assembles_to(source, image, "1963");
}
END_TEST

static const char *source_of(const M1Image *image) {
    M1Buffer out = {.arena = &arena};
    m1_disassemble(&out, image, &(M1DisassemblyOptions){.no_addresses = true});
    return m1_buffer_string(&out);
}

START_TEST(a_pointer_leads_into_another_field) {
    static const M1Word words[][2] = {
        {0100, 0610101}, {0101, 027776}, {027776, 0240300}, {027777, 0607776}, {030000, 5}};
    M1Image *image = m1_image_new(&arena);
    for (size_t i = 0; i < M1_COUNT(words); i++) {
        m1_image_store(image, words[i][0], words[i][1]);
    }
    image->has_start = true;
    image->start = 0100;
    ck_assert_str_eq(source_of(image), "disassembly of a tape\n\n"
                                       "/ addresses that the tape does not load\n20300/\tv00,\n\n"
                                       "100/\nj00,\tjmp i d00\n\nd00,\tj01\n\n"
                                       "27776/\nj01,\tdac v00\n\tjmp j01\n\n"
                                       "30000/\n\t5\n\nstart j00\n");
}
END_TEST

START_TEST(random_words_in_several_fields_survive) {
    random_seed(_i);
    M1Image *image = m1_image_new(&arena);
    for (uint32_t field = 0; field < 16; field += 1 + random_below(3)) {
        for (uint32_t place = 0; place < M1_FIELD_WORDS; place += random_below(20) ? 1U : 2U) {
            m1_image_store(image, field * M1_FIELD_WORDS + place, random_below(M1_WORD_MASK + 1));
        }
    }
    image->has_start = true;
    image->start = random_below(M1_ADDRESSES);
    round_trip(image, NULL);
}
END_TEST

START_TEST(extend_mode_is_kept) {
    M1Image *image = &program_of(sample)->image;
    image->extend_mode = true;
    ck_assert(program_of(round_trip(image, NULL))->image.extend_mode);
}
END_TEST

START_TEST(no_start_address_is_made_up) {
    M1Image *image = m1_image_new(&arena);
    m1_image_store(image, 0100, 5);
    assert_same_image(&program_of(source_of(image))->image, image);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_word_survives_disassembly, 0, 8);
    tcase_add_loop_test(tests, every_spelling_has_its_value_in_both_dialects, 0, 8);
    tcase_add_loop_test(tests, a_random_core_with_holes_survives, 0, 12);
    tcase_add_test(tests, a_core_of_jumps_uses_up_the_names);
    tcase_add_test(tests, a_newer_name_is_defined_for_other_assemblers);
    tcase_add_test(tests, a_pointer_leads_into_another_field);
    tcase_add_loop_test(tests, random_words_in_several_fields_survive, 0, 6);
    tcase_add_test(tests, extend_mode_is_kept);
    tcase_add_test(tests, no_start_address_is_made_up);
    tcase_add_test(tests, code_is_told_from_data);
    tcase_add_test(tests, known_names_are_used);
    tcase_add_test(tests, a_name_that_would_mislead_the_assembler_is_left_out);
    tcase_add_test(tests, the_1963_dialect_gets_only_short_names);
}
