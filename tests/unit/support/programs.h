// Programs for the tests of listings, disassembly and diffs.

#ifndef M1_TESTS_PROGRAMS_H
#define M1_TESTS_PROGRAMS_H

#include "unit.h"

#include "link/program.h"

// The source must have no error. Its warnings are left in the diagnostics.
static inline M1Program *program_from(const char *text, const M1AsmOptions *options) {
    const M1File **file = M1_NEW(&arena, const M1File *, 1);
    *file = m1_source_add_text(&sources, "test.mac", bytes_of(text));
    M1Assembler *as = m1_asm_new(&diags, options);
    M1Layer layer = {.file = *file, .assembly = m1_asm_assemble(as, file, 1, M1_UNIT_PROGRAM)};
    ck_assert_msg(!diags.errors, "%.2000s", diagnostics_text());
    M1Program *program = m1_program_new(&sources, as, layer);
    m1_program_take_symbols(program, layer.assembly->symbols);
    return program;
}

static inline M1Program *program_of(const char *text) {
    return program_from(text, &(M1AsmOptions){.keep_references = true});
}

// No more of a program than its tape tells.
static inline M1Program *as_tape(const M1Program *program) {
    M1Program *tape = m1_program_empty(&sources);
    m1_program_cover(tape, program->image.end - 1);
    for (uint32_t address = 0; address < program->image.end; address++) {
        if (m1_image_loads(&program->image, address)) {
            m1_image_store(&tape->image, address, program->image.words[address]);
        }
    }
    tape->image.has_start = program->image.has_start;
    tape->image.start = program->image.start;
    return tape;
}

static inline M1Program *random_core(void) {
    M1Program *program = m1_program_empty(&sources);
    for (uint32_t address = 0; address < M1_FIELD_WORDS; address++) {
        m1_image_store(&program->image, address, random_below(M1_WORD_MASK + 1));
    }
    program->image.has_start = true;
    return program;
}

static inline void assert_same_image(const M1Image *found, const M1Image *wanted) {
    for (uint32_t address = 0; address < found->end || address < wanted->end; address++) {
        bool loads = m1_image_loads(wanted, address);
        if (m1_image_loads(found, address) != loads ||
            (loads && found->words[address] != wanted->words[address])) {
            ck_abort_msg("%04o holds %06o, not %06o", address, m1_image_word(found, address),
                         m1_image_word(wanted, address));
        }
    }
    ck_assert(found->has_start == wanted->has_start);
    ck_assert(!wanted->has_start || found->start == wanted->start);
}

#endif
