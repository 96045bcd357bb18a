// Formulas: their values, their faults, and the wide numbers and the sine beneath them.

#include "support/unit.h"

#include "formula/formula.h"

#include <stdlib.h>

typedef struct {
    const M1Formula *formula;
    const char *text;
} Source;

// Numbers are octal, `w` is 1000, the location is 100, and no other name is known.
static bool read_operand(void *context, size_t index, M1Word *word) {
    const Source *source = context;
    M1Operand operand = source->formula->operands.items[index];
    const char *text = source->text + operand.span.start - 1;
    bool is_w = operand.span.length == 1 && *text == 'w';
    bool is_decimal = text[operand.span.length - 1] == '.';
    *word = operand.kind == M1_OPERAND_NUMBER     ? (M1Word)strtoul(text, NULL, is_decimal ? 10 : 8)
            : operand.kind == M1_OPERAND_LOCATION ? 0100
            : operand.kind == M1_OPERAND_DEFINED  ? is_w
                                                  : 01000;
    return operand.kind != M1_OPERAND_NAME || is_w;
}

static const M1Formula *parsed(const char *text) {
    return m1_formula_parse(&arena, text, (M1Span){1, (uint32_t)strlen(text)});
}

static M1FormulaResult evaluated(const char *text) {
    Source source = {parsed(text), text};
    return m1_formula_evaluate(source.formula, read_operand, &source);
}

static const struct {
    const char *text;
    M1Word word;
} values[] = {
    {"w / 2 + 3 * 4", 0414},
    {"(w\t+ 2) * 2", 02004},
    {"10 - 3 - 2", 3},
    {"100 / 4 / 2", 010},
    {"1 << 1 + 1", 4},
    {"1 | 6 ^ 3 & 5", 7},
    {"2 & 2 == 2", 0},
    {"1 < 2 == 3 >= 3", 1},
    {"1 || 0 && 0", 1},
    {"-2 * -3 + +1", 7},
    {"0x1f + 0XA + 10. + .", 0163},
    {"200000. / 20.", 10000},
    {"200000. > 0", 1},
    {"5 - 5", 0},
    {"-0", 0},
    {"777777", 0777777},
    {"777777 + 0", 0},
    {"777777 & 77", 077},
    {"777777 == 0", 1},
    {"!777777", 1},
    {"~0", 0777777},
    {"-1 & 7", 6},
    {"400000 < 0", 1},
    {"-7 / 2", 0777774},
    {"777776 * 3", 0777774},
    {"377777 + 1", 0400000},
    {"700000 >> 14", 070},
    {"3 << 21", 0400000},
    {"1 << 100", 0},
    {"377777*377777*377777*377777*377777*377777*377777/377777/377777/377777/377777/377777/377777",
     0377777},
    {"mod(17, 4)", 3},
    {"mod(-17, 4)", 0777774},
    {"abs(-5) + MIN(-1, 1) + max(2, -3)", 6},
    {"sqrt(377777 * 377777 - 1)", 0377776},
    {"sqrt(377777 * 377777)", 0377777},
    {"sqrt(777777)", 0},
    {"defined(w) + 2 * defined(x)", 1},
    {"defined(x) && x > 3", 0},
    {"1 || 1 / 0", 1},
    {"sin(1, 10, 1000.)", 01303},
    {"sin(100, 400, 377777)", 0377777},
    {"sin(200, 400, 377777)", 0},
    {"sin(-100, 400, 377777)", 0400000},
    {"sin(100, -400, 5)", 0777772},
    {"cos(0, 7, -5)", 0777772},
    {"cos(1, 3, 100)", 0777737},
    {"sin(30., 360., 3)", 2},
    {"sin(210., 360., 3)", 0777775},
    {"cos(60. + 360. * w * w * w * w, 360., 377777)", 0200000},
};

START_TEST(a_formula_has_its_value) {
    M1FormulaResult result = evaluated(values[_i].text);
    ck_assert_msg(result.is_known && result.word == values[_i].word, "%s gave %06o: %s",
                  values[_i].text, result.word, result.is_known ? "" : result.fault.message);
}
END_TEST

// The message, and the text that it points at.
static const char *const faults[][3] = {
    {"1 + w / (1 - 1)", "division by zero", "w / (1 - 1)"},
    {"mod(1, 777777)", "division by zero", "mod(1, 777777)"},
    {"300000 * 10", "does not fit in 18 bits", "300000 * 10"},
    {"-377777 - 1", "does not fit in 18 bits", "-377777 - 1"},
    {"w*w*w*w*w*w*w*w*w*w*w*w*w*w*w / w", "too large", "w*w*w*w*w*w*w*w*w*w*w*w*w*w*w"},
    {"w * w * w & 1", "18 bits of a word", "w * w * w & 1"},
    {"1 << -1", "negative", "1 << -1"},
    {"sqrt(-1)", "negative", "sqrt(-1)"},
    {"sin(1, 0, 1)", "zero", "sin(1, 0, 1)"},
    {"sin(1, 2, w * w * w * w)", "31 bits", "sin(1, 2, w * w * w * w)"},
    {"0x40000", "18 bits", "0x40000"},
    {"0x100000000", "18 bits", "0x100000000"},
    {"", "must begin", ""},
    {"* 2", "must begin", "* 2"},
    {"1 +", "must follow '+'", "+"},
    {"min()", "must follow '('", "("},
    {"w 2", "an operator must stand before '2'", "2"},
    {"w!2", "an operator must stand before '!'", "!"},
    {"(1 + 2", "never closed", "(1 + 2"},
    {"1 + 2)", "closes nothing", ")"},
    {"1, 2", "comma", ","},
    {"w % 2", "no meaning", "%"},
    {"w − 2", "no meaning", "−"},
    {"tan(1)", "no function 'tan'", "tan"},
    {"sin(1, 2, 3, 4, 5)", "takes 3 arguments", "sin(1, 2, 3, 4, 5)"},
    {"defined(1)", "one name", "defined(1)"},
    {"defined(a + b)", "one name", "defined(a + b)"},
};

START_TEST(a_fault_has_its_message_and_place) {
    M1FormulaResult result = evaluated(faults[_i][0]);
    M1Span span = result.fault.span;
    ck_assert(!result.is_known && result.fault.message);
    ck_assert_msg(strstr(result.fault.message, faults[_i][1]), "%s", result.fault.message);
    ck_assert_str_eq(m1_arena_string(&arena, faults[_i][0] + span.start - 1, span.length),
                     faults[_i][2]);
}
END_TEST

START_TEST(what_depends_on_an_unknown_is_unknown_and_no_fault) {
    const char *const texts[] = {"x + 1", "1 / x", "1 / (x - x)", "x && 1 / 0", "0 || x"};
    for (size_t i = 0; i < M1_COUNT(texts); i++) {
        M1FormulaResult result = evaluated(texts[i]);
        ck_assert_msg(!result.is_known && !result.fault.message, "%s", texts[i]);
    }
}
END_TEST

START_TEST(the_comparison_that_decides_is_shown) {
    M1FormulaResult result = evaluated("1 < 2 && w - 776 == -12 && 5 > 4");
    M1Buffer out = {.arena = &arena};
    ck_assert(result.is_known && !result.is_true && result.has_comparison);
    m1_formula_show_comparison(&out, &result);
    ck_assert_str_eq(m1_buffer_string(&out),
                     "the left side is 2, and the right side is -12 (-10.)");
    ck_assert(!evaluated("w").has_comparison);
}
END_TEST

START_TEST(each_operand_says_how_it_goes_in) {
    const M1Formula *formula = parsed("a - (b - c) + 2 * d + -e + defined(f)");
    const int signs[] = {1, -1, 1, 0, 0, -1, 0};
    ck_assert_uint_eq(formula->operands.count, M1_COUNT(signs));
    for (size_t i = 0; i < M1_COUNT(signs); i++) {
        ck_assert_int_eq(formula->operands.items[i].sign, signs[i]);
    }
}
END_TEST

static const char *nested(const char *before, const char *after, int depth) {
    M1Buffer text = {.arena = &arena};
    for (int i = 0; i < 2 * depth + 1; i++) {
        m1_buffer_text(&text, i < depth ? before : i == depth ? "1" : after);
    }
    return m1_buffer_string(&text);
}

START_TEST(depth_is_bounded) {
    const char *const shapes[][2] = {
        {"(", ")"}, {"-", ""}, {"", "+1"}, {"abs(", ")"}, {"max(1,", ")"}};
    for (size_t i = 0; i < M1_COUNT(shapes); i++) {
        ck_assert(evaluated(nested(shapes[i][0], shapes[i][1], 200)).is_known);
        const char *message = evaluated(nested(shapes[i][0], shapes[i][1], 100000)).fault.message;
        ck_assert(message && strstr(message, "inside one another"));
    }
}
END_TEST

static M1Number random_number(unsigned most_bits) {
    M1Number number = {0};
    for (unsigned bits = 1 + random_below(most_bits); bits; bits--) {
        number.high = number.high << 1 | number.low >> 63;
        number.low = number.low << 1 | random_below(2);
    }
    return random_below(2) ? m1_number_negate(number) : number;
}

START_TEST(a_quotient_and_its_remainder_give_the_dividend_back) {
    random_seed(1);
    for (int i = 0; i < 20000; i++) {
        M1Number a = random_number(M1_NUMBER_BITS);
        M1Number b = random_number(M1_NUMBER_BITS);
        if (m1_number_is_zero(b)) {
            continue;
        }
        M1Number rest;
        M1Number back;
        M1Number quotient = m1_number_divide(a, b, &rest);
        bool is_sound = m1_number_multiply(quotient, b, &back) &&
                        m1_number_add(back, rest, &back) && m1_number_compare(back, a) == 0;
        rest.is_negative = b.is_negative = false;
        if (!is_sound || m1_number_compare(rest, b) >= 0) {
            ck_abort_msg("trial %d", i);
        }
    }
}
END_TEST

// With so great a scale, an error in any but the last bits of the series would show.
START_TEST(a_sine_and_its_cosine_lie_on_the_circle) {
    const int64_t scale = INT64_C(1) << 30;
    const int64_t turn = 4 * INT64_C(1009);
    for (int64_t angle = -turn; angle <= turn; angle++) {
        int64_t y = m1_sine(angle, turn, scale);
        int64_t x = m1_sine(angle + turn / 4, turn, scale);
        if (llabs(x * x + y * y - scale * scale) > llabs(x) + llabs(y) + 1) {
            ck_abort_msg("angle %d", (int)angle);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_formula_has_its_value, 0, M1_COUNT(values));
    tcase_add_loop_test(tests, a_fault_has_its_message_and_place, 0, M1_COUNT(faults));
    tcase_add_test(tests, what_depends_on_an_unknown_is_unknown_and_no_fault);
    tcase_add_test(tests, the_comparison_that_decides_is_shown);
    tcase_add_test(tests, each_operand_says_how_it_goes_in);
    tcase_add_test(tests, depth_is_bounded);
    tcase_add_test(tests, a_quotient_and_its_remainder_give_the_dividend_back);
    tcase_add_test(tests, a_sine_and_its_cosine_lie_on_the_circle);
}
