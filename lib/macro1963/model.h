// A model of what goes on inside DEC's MACRO, as far as that shows on its tape or in its errors.
// The files of this folder share it. It hangs on the assembler, and most of it begins afresh each
// pass.

#ifndef M1_MACRO1963_MODEL_H
#define M1_MACRO1963_MODEL_H

#include "asm/state.h"

enum { M1_1963_MOST_DUMMIES = 21 };

// What a compiled body is made of.
typedef enum { M1_ITEM_WORD, M1_ITEM_CONSTANT, M1_ITEM_ASSIGNMENT } M1Item;

// The room that one macro takes in MACRO's tables.
typedef struct {
    uint32_t start, words;
} M1MacroRoom;

// MACRO's tables in this pass (tables.c).
typedef struct {
    uint32_t words, bits; // What the macros take so far.
    uint32_t slots;       // The dummies and constants of the macro that is being defined.
    uint32_t last_start;  // Where the last macro begins.
    uint32_t first_words; // What the macros took in pass 1.
    const M1Macro *grown; // A macro that is longer than it was then.
    bool turns_differ;    // A repeat subtracts a variable that only its first turn finds new.
    bool is_spoilt;       // A constant has been stored over the end of the macros.
    bool has_clashed;     // That or the like has been reported.
} M1Tables;

// A dummy or a constant in a word, which is added after the rest of the word (sums.c).
typedef struct {
    M1Word word;
    uint32_t level;
} M1LateWord;

typedef struct {
    M1Tables tables;
    M1_VECTOR(M1MacroRoom) rooms; // By the macro's number. These last from pass to pass.
    M1Map settled; // From a place in a body to what its definition made it: a count, or a macro.
    M1Statement statement; // The last that was begun.
    M1Value last_sum;
    M1_VECTOR(M1LateWord) late_words;
    uint32_t settling_level;        // The lowest level in the last sum.
    uint32_t parameters, arguments; // What the present call takes, and has been given so far.
    // For each depth of call, the level of each dummy. That of R is 0 until R is assigned.
    uint16_t levels[M1_DEEPEST_NESTING + 4][M1_1963_MOST_DUMMIES + 2];
} M1Model;

static inline M1Model *m1_1963_model(const M1Assembler *as) {
    return as->dialect_state;
}

// admit.c
M1Diagnostic *m1_1963_refuse(M1Assembler *as, const char *code, M1Span span, const char *format,
                             ...) M1_PRINTF(4, 5);
// Keeps the engine from saying more about a statement that has been refused at this place.
void m1_1963_mute(M1Assembler *as, M1Span span);
void m1_1963_admit(M1Assembler *as, const M1Statement *statement);
void m1_1963_admit_count(M1Assembler *as, M1Value count);

// spelling.c
void m1_1963_admit_terms(M1Assembler *as, M1Expression expression);
void m1_1963_admit_remarks(M1Assembler *as, const M1Cell *cell);
bool m1_1963_admit_name(M1Assembler *as, const M1Term *term);
void m1_1963_admit_text(M1Assembler *as, const M1Cell *cell);
// Returns MACRO's code for a name of this length that is not defined, in an expression.
const char *m1_1963_undefined_code(const M1Assembler *as, size_t length, M1ValueUse purpose);

// sums.c
void m1_1963_add_up(M1Assembler *as);
void m1_1963_begin_body(M1Assembler *as, uint32_t parameters);
void m1_1963_assign_dummy(M1Assembler *as, const M1Term *name, M1Value value, M1Span span);

// tables.c
void m1_tables_check(M1Assembler *as, M1Span span);
void m1_tables_begin_macro(M1Assembler *as);
void m1_tables_take_slot(M1Assembler *as, M1Span span);
void m1_tables_add_dummies(M1Assembler *as, size_t count, M1Span span);
void m1_tables_add(M1Assembler *as, M1Item item, M1Word word, M1Span span);
void m1_tables_end_macro(M1Assembler *as, const M1Macro *macro);
void m1_tables_store_constant(M1Assembler *as, M1Span use);
void m1_tables_use_macro(M1Assembler *as, const M1Macro *macro, M1Span span);

// reader.c
void m1_1963_check_reader(M1Assembler *as, const M1Cell *start);

#endif
