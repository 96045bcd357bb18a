// A formula is what stands between braces, or after `#if` or `#assert`. Unlike Macro's own
// expressions it has C's operators and precedence, a few functions, and arithmetic that does not
// wrap around:
//
//     {w / 2 + 3 * 4}        {(1 << 3) | 0x1f}        {sin(n, 400, 377777)}
//
// It is parsed once, into a tree that never changes, and may then be evaluated any number of times.
// It knows nothing of symbols or of the radix. It lists its operands, and asks its caller for the
// word that each one stands for. Neither step reports anything: a fault is part of the result.

#ifndef M1_FORMULA_FORMULA_H
#define M1_FORMULA_FORMULA_H

#include "base/source.h"
#include "formula/operators.h"

typedef enum {
    M1_OPERAND_NAME,
    M1_OPERAND_NUMBER,   // Digits, perhaps with a point after them. Hexadecimal is no operand.
    M1_OPERAND_LOCATION, // A point alone.
    M1_OPERAND_DEFINED,  // The name in `defined(name)`. Its word is 1 or 0.
} M1OperandKind;

typedef struct {
    M1OperandKind kind;
    M1Span span;
    // This is 1 if the operand is only added or ored into the result, -1 if it is only subtracted,
    // and otherwise 0. It tells that `{tab + 2 * n}` is an address, and `{tab / 2}` is none.
    int sign;
} M1Operand;

typedef struct {
    const char *message; // NULL if there is no fault.
    const char *advice;  // NULL if there is none.
    M1Span span;
} M1FormulaFault;

typedef struct M1FormulaNode M1FormulaNode;

typedef struct {
    M1_VECTOR(M1Operand) operands;  // They are in the order of the text.
    M1_VECTOR(M1FormulaNode) nodes; // Their count is a measure of the work of one evaluation.
    bool works_on_bits;             // It has one of the operators & ^ | ~ << >>.
    M1FormulaFault fault;           // If the text is faulty, there are no operands and no nodes.
} M1Formula;

// Sets the word of an operand, and returns true; or returns false if that is not known yet. It is
// not asked for an operand that && or || passes over.
typedef bool M1OperandReader(void *context, size_t index, M1Word *word);

typedef struct {
    bool is_known; // This is false after a fault, and if an operand that counts is not known.
    M1Word word;
    bool is_true; // The word is neither of the zeros.
    M1FormulaFault fault;
    // The values on each side of the last comparison that was made, if any was.
    bool has_comparison;
    M1Number left, right;
} M1FormulaResult;

// `text` is the text of `span`, without any braces. It need not outlast the call.
const M1Formula *m1_formula_parse(M1Arena *arena, const char *text, M1Span span);

M1FormulaResult m1_formula_evaluate(const M1Formula *formula, M1OperandReader *read, void *context);

// Appends "the left side is 2, and the right side is 12 (10.)" for a result with a comparison.
void m1_formula_show_comparison(M1Buffer *out, const M1FormulaResult *result);

#endif
