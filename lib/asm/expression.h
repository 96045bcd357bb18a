// An expression is a run of terms, which are worked out from left to right with no precedence.

#ifndef M1_ASM_EXPRESSION_H
#define M1_ASM_EXPRESSION_H

#include "asm/evaluation.h"
#include "asm/symbols.h"

// The terms of a cell, less any keyword or macro's name at its head.
typedef struct {
    const M1Cell *cell;
    const M1Term *first, *end;
} M1Expression;

typedef struct {
    bool is_decimal;        // This follows the text, so a body changes it at its definition.
    bool calls_are_decimal; // This follows the calls, as in simtools macro1.
    M1Span inherited;       // The title of a file that began in decimal and has not said so.
} M1Radix;

// These functions return a value where it already lies, in the evaluation or in a symbol, since a
// copy would cost as much as the sum. It is good until the next one is called.

// Reports the cell's remarks, begins a new evaluation, and returns its value.
const M1Value *m1_expression_value(M1Assembler *as, M1Expression expression, M1ValueUse purpose);

// These set the evaluation's value to that of its next terms, as far as its end or the CLOSE of an
// enclosing constant or group. The first does it in the dialect's way, and the second is ours.
void m1_expression_sum(M1Assembler *as);
void m1_expression_add_up(M1Assembler *as);

// Joins one more syllable to the total, under the term's sign and operator.
void m1_expression_join(M1Assembler *as, M1Value *total, const M1Term *term, const M1Value *value);

// Returns the value of the syllable that begins with this term, and moves `next` past it.
const M1Value *m1_syllable_value(M1Assembler *as, const M1Term *term);

// Returns the value of a name, a number or `.` in a formula, where no name is a keyword.
const M1Value *m1_syllable_operand(M1Assembler *as, const M1Term *term);

// Works out the formula of a FORMULA term, and reports any fault in it.
M1Value m1_braces_value(M1Assembler *as, const M1Term *term, M1FormulaResult *result);

// Returns the term after a formula's last.
static inline const M1Term *m1_braces_end(const M1Term *term) {
    return term + term->formula->operands.count + 2;
}

// Reads the data after `char` or `flexo`, and returns its value.
M1Value m1_text_syllable(M1Assembler *as, const M1Term *keyword);

#endif
