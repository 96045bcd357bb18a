// The actions of the grammar, which add nodes to the tree, and the messages for a text that is no
// formula. Most such texts are written as in plain Macro or as in C, so the advice is for those.

#include "base/text.h"
#include "grammar.h"

#include <ctype.h>
#include <strings.h>

// A name that is longer than this is cut short in a message.
enum { LONGEST_QUOTE = 40 };

typedef struct {
    char name[8];
    M1Calculation calculation;
    uint32_t arguments;
    const char *example;
} Function;

static const Function functions[] = {
    {"mod", M1_DO_MOD, 2, "mod(a, b)"},           {"abs", M1_DO_ABS, 1, "abs(a)"},
    {"min", M1_DO_MIN, 2, "min(a, b)"},           {"max", M1_DO_MAX, 2, "max(a, b)"},
    {"sqrt", M1_DO_SQRT, 1, "sqrt(a)"},           {"sin", M1_DO_SIN, 3, "sin(n, turn, scale)"},
    {"cos", M1_DO_COS, 3, "cos(n, turn, scale)"},
};

// Notes a fault, unless one has been noted.
static void fail(M1FormulaParser *parser, M1Span span, const char *advice, const char *format, ...)
    M1_PRINTF(4, 5);
static void fail(M1FormulaParser *parser, M1Span span, const char *advice, const char *format,
                 ...) {
    if (parser->formula->fault.message) {
        return;
    }
    va_list values;
    va_start(values, format);
    const char *message = m1_buffer_vformat(parser->arena, format, values);
    va_end(values);
    parser->formula->fault = (M1FormulaFault){message, advice, span};
}

static void fail_on_depth(M1FormulaParser *parser) {
    fail(parser, parser->span, "assign a part of it to a symbol",
         "this formula has more than %d operators or parentheses inside one another",
         M1_FORMULA_DEEPEST);
}

static const char *quote(const M1FormulaParser *parser, M1Span span) {
    return m1_arena_string(parser->arena, m1_formula_text(parser, span),
                           span.length < LONGEST_QUOTE ? span.length : LONGEST_QUOTE);
}

static M1FormulaPart add_node(M1FormulaParser *parser, M1FormulaNode node) {
    M1Formula *formula = parser->formula;
    M1_PUSH(parser->arena, &formula->nodes) = node;
    return (M1FormulaPart){
        .span = node.span, .nodes = {(uint32_t)formula->nodes.count - 1}, .count = 1};
}

static M1FormulaPart add_calculation(M1FormulaParser *parser, M1Calculation calculation,
                                     M1FormulaPart arguments, M1Span span) {
    M1FormulaNode node = {.kind = M1_FORMULA_CALCULATION, .calculation = calculation, .span = span};
    for (; node.child_count < arguments.count && node.child_count < M1_MOST_OPERANDS;
         node.child_count++) {
        uint32_t child = node.children[node.child_count] = arguments.nodes[node.child_count];
        uint8_t height = parser->formula->nodes.items[child].height;
        if (height >= M1_FORMULA_DEEPEST) {
            fail_on_depth(parser);
        } else if (height >= node.height) {
            node.height = height + 1;
        }
    }
    parser->formula->works_on_bits |= m1_calculation_works_on_bits(calculation);
    return add_node(parser, node);
}

M1FormulaPart m1_formula_operand(M1FormulaParser *parser, M1OperandKind kind, M1FormulaPart token) {
    M1Formula *formula = parser->formula;
    M1_PUSH(parser->arena, &formula->operands) = (M1Operand){kind, token.span, 0};
    char last = m1_formula_text(parser, token.span)[token.span.length - 1];
    return add_node(parser, (M1FormulaNode){.kind = M1_FORMULA_OPERAND,
                                            .is_decimal = kind == M1_OPERAND_NUMBER && last == '.',
                                            .value = (uint32_t)formula->operands.count - 1,
                                            .span = token.span});
}

M1FormulaPart m1_formula_hexadecimal(M1FormulaParser *parser, M1FormulaPart token) {
    const char *text = m1_formula_text(parser, token.span);
    M1Word word = 0;
    for (size_t i = strlen("0x"); i < token.span.length && word <= M1_WORD_MASK; i++) {
        int digit = isdigit((uint8_t)text[i]) ? text[i] - '0' : (text[i] | 0x20) - 'a' + 10;
        word = word * 16 + (M1Word)digit;
    }
    if (word > M1_WORD_MASK) {
        fail(parser, token.span, NULL,
             "'%s' does not fit in 18 bits; the largest number is 0x3ffff",
             quote(parser, token.span));
    }
    return add_node(parser,
                    (M1FormulaNode){.kind = M1_FORMULA_WORD, .value = word, .span = token.span});
}

M1FormulaPart m1_formula_group(M1FormulaPart open, M1FormulaPart inner, M1FormulaPart close) {
    inner.span = m1_source_join(open.span, close.span);
    return inner;
}

M1FormulaPart m1_formula_prefix(M1FormulaParser *parser, M1FormulaPart sign, M1FormulaPart right) {
    return add_calculation(parser,
                           sign.calculation == M1_DO_SUBTRACT ? M1_DO_NEGATE : sign.calculation,
                           right, m1_source_join(sign.span, right.span));
}

M1FormulaPart m1_formula_infix(M1FormulaParser *parser, M1FormulaPart left, M1FormulaPart sign,
                               M1FormulaPart right) {
    return add_calculation(parser, sign.calculation, m1_formula_append(left, right),
                           m1_source_join(left.span, right.span));
}

M1FormulaPart m1_formula_append(M1FormulaPart list, M1FormulaPart argument) {
    if (list.count < M1_MOST_OPERANDS) {
        list.nodes[list.count] = argument.nodes[0];
    }
    list.count++;
    return list;
}

static bool spells(const M1FormulaParser *parser, M1Span span, const char *name) {
    return span.length == strlen(name) &&
           strncasecmp(m1_formula_text(parser, span), name, span.length) == 0;
}

// `defined` needs no node of its own. It changes the question that is asked about its name.
static void ask_if_defined(M1FormulaParser *parser, M1FormulaPart list, M1Span span) {
    const M1FormulaNode *node = &parser->formula->nodes.items[list.nodes[0]];
    M1Operand *operand =
        node->kind == M1_FORMULA_OPERAND ? &parser->formula->operands.items[node->value] : NULL;
    if (list.count == 1 && operand && operand->kind == M1_OPERAND_NAME) {
        operand->kind = M1_OPERAND_DEFINED;
    } else {
        fail(parser, span, NULL, "'defined' takes one name, as in 'defined(lives)'");
    }
}

M1FormulaPart m1_formula_call(M1FormulaParser *parser, M1FormulaPart name, M1FormulaPart list,
                              M1FormulaPart close) {
    M1Span span = m1_source_join(name.span, close.span);
    const Function *function = NULL;
    for (size_t i = 0; i < M1_COUNT(functions); i++) {
        function = spells(parser, name.span, functions[i].name) ? &functions[i] : function;
    }
    if (function && function->arguments == list.count) {
        return add_calculation(parser, function->calculation, list, span);
    }
    if (function) {
        fail(parser, span, NULL, "'%s' takes %u argument%s, as in '%s'", function->name,
             function->arguments, m1_text_plural(function->arguments), function->example);
    } else if (spells(parser, name.span, "defined")) {
        ask_if_defined(parser, list, span);
    } else {
        fail(parser, name.span,
             "the functions are mod, abs, min, max, sqrt, sin, cos and defined; a constant goes "
             "outside the braces, as in 'lac ({n / 2})'",
             "there is no function '%s'", quote(parser, name.span));
    }
    return (M1FormulaPart){.span = span, .nodes = {list.nodes[0]}, .count = 1};
}

static const char *advice_for_stray(char character) {
    switch (character) {
    case '%':
        return "for a remainder, write 'mod(a, b)'";
    case '=':
        return "to compare, write '=='";
    case '?':
        return "to choose between two values, use '#if', 'min' or 'max'";
    case '[':
    case '{':
        return "parentheses group here";
    case '\\':
        return "declare a variable outside the formula, and use it here without its overbar";
    default:
        return NULL;
    }
}

static bool ends_operand(int kind) {
    return kind == M1_FORMULA_TOKEN_NAME || kind == M1_FORMULA_TOKEN_NUMBER ||
           kind == M1_FORMULA_TOKEN_HEXADECIMAL || kind == M1_FORMULA_TOKEN_LOCATION ||
           kind == M1_FORMULA_TOKEN_CLOSE;
}

// The grammar is so small that the refused token and the one before it tell what is wrong.
static void fail_on_token(M1FormulaParser *parser) {
    const char *token = quote(parser, parser->token);
    M1Span span = parser->token;
    int kind = parser->kind;
    if (kind == M1_FORMULA_TOKEN_STRAY) {
        fail(parser, span, advice_for_stray(*token), "'%s' has no meaning in a formula", token);
    } else if (!parser->token_before.length) {
        fail(parser, parser->span, NULL, "a formula must begin with a number, a name or '('");
    } else if (!ends_operand(parser->kind_before)) {
        fail(parser, parser->token_before, NULL, "a number, a name or '(' must follow '%s'",
             quote(parser, parser->token_before));
    } else if (kind == M1_FORMULA_TOKEN_YYEOF) {
        fail(parser, parser->span, NULL, "a '(' in this formula is never closed");
    } else if (kind == M1_FORMULA_TOKEN_CLOSE) {
        fail(parser, span, NULL, "this ')' closes nothing");
    } else if (kind == M1_FORMULA_TOKEN_COMMA) {
        fail(parser, span, NULL, "a comma only separates the arguments of a function");
    } else {
        const char *advice = *token == '!' ? "in a formula '!' means not; for or, write '|'"
                             : spells(parser, parser->token_before, "defined")
                                 ? "write 'defined(name)'"
                                 : "a space does not add in a formula; write '+'";
        fail(parser, span, advice, "an operator must stand before '%s'", token);
    }
}

// Notes for each operand below a node how it goes into the whole, if the node goes in with `sign`.
static void note_signs(M1Formula *formula, const M1FormulaNode *node, int sign) {
    if (node->kind == M1_FORMULA_OPERAND) {
        M1Operand *operand = &formula->operands.items[node->value];
        operand->sign = operand->kind == M1_OPERAND_DEFINED ? 0 : sign;
    }
    M1Calculation calculation = node->calculation;
    bool subtracts = calculation == M1_DO_SUBTRACT || calculation == M1_DO_NEGATE;
    bool adds = calculation == M1_DO_ADD || calculation == M1_DO_OR;
    for (int i = 0; i < node->child_count && (adds || subtracts); i++) {
        note_signs(formula, &formula->nodes.items[node->children[i]],
                   subtracts && i == node->child_count - 1 ? -sign : sign);
    }
}

const M1Formula *m1_formula_parse(M1Arena *arena, const char *text, M1Span span) {
    enum { PARSED, REFUSED, STACK_IS_FULL };
    M1Formula *formula = M1_NEW(arena, M1Formula, 1);
    M1FormulaParser parser = {.arena = arena, .formula = formula, .text = text, .span = span};
    int outcome = m1_formula_yyparse(&parser);
    if (outcome == REFUSED) {
        fail_on_token(&parser);
    } else if (outcome == STACK_IS_FULL) {
        fail_on_depth(&parser);
    }
    if (formula->fault.message) {
        formula->operands.count = formula->nodes.count = 0;
    } else {
        note_signs(formula, &formula->nodes.items[formula->nodes.count - 1], 1);
    }
    return formula;
}
