// An expression is a run of terms, which are worked out from left to right with no precedence.

#ifndef M1_ASM_EXPRESSION_H
#define M1_ASM_EXPRESSION_H

#include "asm/symbols.h"

// The terms of a cell, less any keyword or macro's name at its head.
typedef struct {
    const M1Cell *cell;
    const M1Term *first, *end;
} M1Expression;

// What the value of an expression is wanted for.
typedef enum {
    M1_FOR_WORD,
    M1_FOR_CHECK, // of the location, before a comma
    M1_FOR_ORIGIN,
    M1_FOR_ASSIGNMENT,
    M1_FOR_ARGUMENT,
    M1_FOR_COUNT,
    M1_FOR_SIZE,
    M1_FOR_START,
    M1_FOR_CONDITION,
    M1_FOR_ASSERTION,
} M1ValueUse;

// The state of the expression that is being evaluated.
typedef struct {
    M1ValueUse purpose;
    const M1Term *first;
    uint32_t constant_depth;
    bool is_stale;   // An assertion has met a value that the rest of this pass will correct.
    M1Entry *blamed; // The first symbol in it that was undefined or doubtful.
} M1Evaluation;

typedef struct {
    bool is_decimal;        // This follows the text, so a body changes it at its definition.
    bool calls_are_decimal; // This follows the calls, as in simtools macro1.
    M1Span inherited;       // The title of a file that began in decimal and has not said so.
} M1Radix;

// Reports the cell's remarks, and returns the value.
M1Value m1_expression_value(M1Assembler *as, M1Expression expression, M1ValueUse purpose);

// Returns the value of the terms from the cursor on, in the way of the dialect or of the engine.
// Both leave the cursor at `end`, or at the CLOSE of an enclosing constant or group.
M1Value m1_expression_sum(M1Assembler *as, const M1Term **cursor, const M1Term *end);
M1Value m1_expression_add_up(M1Assembler *as, const M1Term **cursor, const M1Term *end);

// Joins one more syllable to the total, under the term's operator. Its sign is applied to `value`.
void m1_expression_join(M1Assembler *as, M1Value *total, const M1Term *term, M1Value *value);

// Returns the value of the syllable at the cursor, and leaves the cursor after it.
M1Value m1_syllable_value(M1Assembler *as, const M1Term **cursor, const M1Term *end);

// Returns the value of a name, a number or `.` in a formula, where no name is a keyword.
M1Value m1_syllable_operand(M1Assembler *as, const M1Term *term);

// Works out the formula of a FORMULA term, and reports any fault in it.
M1Value m1_braces_value(M1Assembler *as, const M1Term *term, M1FormulaResult *result);

// Returns the term after a formula's last.
static inline const M1Term *m1_braces_end(const M1Term *term) {
    return term + term->formula->operands.count + 2;
}

// The same as m1_syllable_value, for `char` or `flexo` and its data.
M1Value m1_text_syllable(M1Assembler *as, const M1Term **cursor, const M1Term *end);

#endif
