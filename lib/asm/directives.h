// The lines that begin with `#`: assertions (directives.c), conditions (conditions.c), and included
// files (include.c).

#ifndef M1_ASM_DIRECTIVES_H
#define M1_ASM_DIRECTIVES_H

#include "asm/context.h"
#include "asm/core.h"
#include "asm/evaluation.h"

// A file that some #include has named. It is parsed once, however often it is included.
typedef struct {
    const M1File *file;
    const char *trouble; // Why there is no file.
    const M1Tree *tree;
    uint32_t pass; // The number of the pass that last included it.
    bool is_declared;
} M1Included;

typedef struct {
    M1_VECTOR(M1Included *) files;
    M1Map by_file, by_directive; // From an offset in the sources to an index in those, plus one.
} M1Includes;

// An #assert that waits for the end of the last pass, with what it needs of its own line.
typedef struct {
    const M1Cell *cell;
    M1Context context;
    M1Core core;
    const M1Name *routine;
    bool is_decimal;
} M1Assertion;

// Works out the formula of an #if, #elif or #assert.
M1FormulaResult m1_directive_evaluate(M1Assembler *as, const M1Cell *cell, M1ValueUse purpose);

// Assembles the condition that begins here, and returns the cell after its #endif.
const M1Cell *m1_run_condition(M1Assembler *as, const M1Cell *cell);

// If the cell opens a condition that is closed before `end`, returns its #endif; or else the cell.
const M1Cell *m1_condition_pass_over(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

void m1_assert_deferred(M1Assembler *as);

// Assembles the file that an #include names.
void m1_include(M1Assembler *as, const M1Cell *cell);

// Marks the names that it defines, as m1_symbols_declare does. This reports nothing.
void m1_include_declare(M1Assembler *as, const M1Cell *cell);

#endif
