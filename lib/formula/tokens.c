// The tokens of a formula. Spaces and tabs only separate them. As in the rest of Macro, a run of
// letters and digits is a name if it has a letter anywhere, as `9s` has. The one exception is a
// hexadecimal number, such as `0x1f`.

#include "base/text.h"
#include "grammar.h"

#include <ctype.h>

typedef struct {
    char text[3];
    int token;
    M1Calculation calculation;
} Sign;

// A sign comes before any shorter one that it begins with.
static const Sign signs[] = {
    {"<<", M1_FORMULA_TOKEN_SHIFT, M1_DO_SHIFT_LEFT},
    {">>", M1_FORMULA_TOKEN_SHIFT, M1_DO_SHIFT_RIGHT},
    {"<=", M1_FORMULA_TOKEN_RELATION, M1_DO_AT_MOST},
    {">=", M1_FORMULA_TOKEN_RELATION, M1_DO_AT_LEAST},
    {"==", M1_FORMULA_TOKEN_EQUALITY, M1_DO_EQUAL},
    {"!=", M1_FORMULA_TOKEN_EQUALITY, M1_DO_UNEQUAL},
    {"&&", M1_FORMULA_TOKEN_BOTH, M1_DO_BOTH},
    {"||", M1_FORMULA_TOKEN_EITHER, M1_DO_EITHER},
    {"<", M1_FORMULA_TOKEN_RELATION, M1_DO_LESS},
    {">", M1_FORMULA_TOKEN_RELATION, M1_DO_MORE},
    {"+", M1_FORMULA_TOKEN_PLUS, M1_DO_ADD},
    {"-", M1_FORMULA_TOKEN_MINUS, M1_DO_SUBTRACT},
    {"*", M1_FORMULA_TOKEN_PRODUCT, M1_DO_MULTIPLY},
    {"/", M1_FORMULA_TOKEN_PRODUCT, M1_DO_DIVIDE},
    {"&", M1_FORMULA_TOKEN_AND, M1_DO_AND},
    {"^", M1_FORMULA_TOKEN_XOR, M1_DO_XOR},
    {"|", M1_FORMULA_TOKEN_OR, M1_DO_OR},
    {"~", M1_FORMULA_TOKEN_PREFIX, M1_DO_COMPLEMENT},
    {"!", M1_FORMULA_TOKEN_PREFIX, M1_DO_NOT},
    {.text = "(", .token = M1_FORMULA_TOKEN_OPEN},
    {.text = ")", .token = M1_FORMULA_TOKEN_CLOSE},
    {.text = ",", .token = M1_FORMULA_TOKEN_COMMA},
    {.text = ".", .token = M1_FORMULA_TOKEN_LOCATION},
};

static int is_in_name(int character) {
    return m1_text_is_in_name(character);
}

// Returns the first character from `at` on that is not of a class.
static const char *pass(const char *at, const char *end, int (*is_of_class)(int)) {
    while (at < end && is_of_class((uint8_t)*at)) {
        at++;
    }
    return at;
}

// Returns the kind of the token at *cursor, which is moved past it.
static int read_token(const char **cursor, const char *end, M1Calculation *calculation) {
    const char *first = *cursor;
    const char *after = pass(first, end, is_in_name);
    if (after > first) {
        bool is_number = pass(first, end, isdigit) == after;
        bool is_hexadecimal = after - first > 2 && first[0] == '0' && (first[1] | 0x20) == 'x' &&
                              pass(first + 2, end, isxdigit) == after;
        *cursor = after + (is_number && after < end && *after == '.');
        return is_number        ? M1_FORMULA_TOKEN_NUMBER
               : is_hexadecimal ? M1_FORMULA_TOKEN_HEXADECIMAL
                                : M1_FORMULA_TOKEN_NAME;
    }
    for (size_t i = 0; i < M1_COUNT(signs); i++) {
        size_t length = strlen(signs[i].text);
        if (length <= (size_t)(end - first) && memcmp(first, signs[i].text, length) == 0) {
            *cursor += length;
            *calculation = signs[i].calculation;
            return signs[i].token;
        }
    }
    m1_text_next(cursor, end);
    return M1_FORMULA_TOKEN_STRAY;
}

int m1_formula_yylex(M1FormulaPart *token, M1FormulaParser *parser) {
    const char *end = parser->text + parser->span.length;
    const char *first = pass(parser->text + parser->at, end, isblank);
    const char *after = first;
    *token = (M1FormulaPart){0};
    int kind = first < end ? read_token(&after, end, &token->calculation) : M1_FORMULA_TOKEN_YYEOF;
    token->span =
        (M1Span){parser->span.start + (uint32_t)(first - parser->text), (uint32_t)(after - first)};
    parser->at = (uint32_t)(after - parser->text);
    parser->token_before = parser->token;
    parser->kind_before = parser->kind;
    parser->token = token->span;
    parser->kind = kind;
    return kind;
}
