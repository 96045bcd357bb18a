// A formula's tree, and the state of the parser that builds it. grammar.y is the grammar, tokens.c
// divides the text, and build.c makes the nodes and words the faults.

#ifndef M1_FORMULA_TREE_H
#define M1_FORMULA_TREE_H

#include "formula/formula.h"

// The tree is at most this deep, which bounds the stack of the parser and of the evaluator.
enum { M1_FORMULA_DEEPEST = 200 };

typedef enum { M1_FORMULA_OPERAND, M1_FORMULA_WORD, M1_FORMULA_CALCULATION } M1FormulaNodeKind;

// A node comes after its children, so the last one is the root.
struct M1FormulaNode {
    M1FormulaNodeKind kind;
    M1Calculation calculation;
    uint32_t value; // This is the index of the operand, or the word.
    uint32_t children[M1_MOST_OPERANDS];
    uint8_t child_count;
    uint8_t height;
    M1Span span;
    bool is_decimal; // It is a number such as `200000.`, whose top bit is no sign.
};

// What the grammar knows of a token, an expression or a list of arguments.
typedef struct {
    M1Span span;
    M1Calculation calculation;        // An operator has this.
    uint32_t nodes[M1_MOST_OPERANDS]; // An expression has one node, and a list has several.
    uint32_t count;                   // This counts the arguments that have no room here too.
} M1FormulaPart;

typedef struct {
    M1Arena *arena;
    M1Formula *formula;
    const char *text;
    M1Span span;
    uint32_t at;                // The next token is sought from this index in the text.
    M1Span token, token_before; // These are the last two, for the message of a fault.
    int kind, kind_before;
} M1FormulaParser;

static inline const char *m1_formula_text(const M1FormulaParser *parser, M1Span span) {
    return parser->text + (span.start - parser->span.start);
}

// Each of these is the action of a rule. They note only the first fault.
M1FormulaPart m1_formula_operand(M1FormulaParser *parser, M1OperandKind kind, M1FormulaPart token);
M1FormulaPart m1_formula_hexadecimal(M1FormulaParser *parser, M1FormulaPart token);
M1FormulaPart m1_formula_group(M1FormulaPart open, M1FormulaPart inner, M1FormulaPart close);
M1FormulaPart m1_formula_prefix(M1FormulaParser *parser, M1FormulaPart sign, M1FormulaPart right);
M1FormulaPart m1_formula_infix(M1FormulaParser *parser, M1FormulaPart left, M1FormulaPart sign,
                               M1FormulaPart right);
M1FormulaPart m1_formula_append(M1FormulaPart list, M1FormulaPart argument);
M1FormulaPart m1_formula_call(M1FormulaParser *parser, M1FormulaPart name, M1FormulaPart list,
                              M1FormulaPart close);

#endif
