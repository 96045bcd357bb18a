// Any text is a formula or has a fault that lies within it, and any formula can be evaluated.

#include "formula/formula.h"

#include <stdlib.h>

// The word of an operand is made from its first characters, so that the fuzzer can choose it.
static bool read_operand(void *context, size_t index, M1Word *word) {
    const void *const *inputs = context;
    const M1Formula *formula = inputs[0];
    const uint8_t *text = inputs[1];
    M1Span span = formula->operands.items[index].span;
    *word = 0;
    for (uint32_t i = 0; i < span.length; i++) {
        *word = (*word << 3 | (text[span.start + i] & 7U)) & M1_WORD_MASK;
    }
    return text[span.start] != 'x';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    M1Arena arena = {0};
    const M1Formula *formula =
        m1_formula_parse(&arena, (const char *)data, (M1Span){0, (uint32_t)size});
    const void *inputs[] = {formula, data};
    M1FormulaResult result = m1_formula_evaluate(formula, read_operand, inputs);
    M1Buffer out = {.arena = &arena};
    if (result.has_comparison) {
        m1_formula_show_comparison(&out, &result);
    }
    if (result.word > M1_WORD_MASK || (result.is_known && result.fault.message) ||
        result.fault.span.start + result.fault.span.length > size) {
        abort();
    }
    m1_arena_free(&arena);
    return 0;
}
