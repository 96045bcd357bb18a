// Evaluating a formula's tree, from the leaves up. In the first pass an operand may not be known
// yet. Whatever depends on it is then unknown too, and cannot be a fault: `{100 / n}` is sound
// though `n` is still 0.

#include "formula/tree.h"

typedef struct {
    const M1FormulaNode *nodes;
    M1OperandReader *read;
    void *context;
    bool has_unknown; // An operand was not known, so && or || may yet pass over a later fault.
    M1FormulaResult result;
} Evaluation;

static void fail(Evaluation *evaluation, M1Span span, const char *message) {
    if (!evaluation->result.fault.message && !evaluation->has_unknown) {
        evaluation->result.fault = (M1FormulaFault){.message = message, .span = span};
    }
}

// Returns whether the left side of && or || decides its value, so that the right side is not read.
static bool decides(M1Calculation calculation, M1Number left) {
    return calculation == (m1_number_is_zero(left) ? M1_DO_BOTH : M1_DO_EITHER);
}

// Returns whether the node's value is known.
static bool evaluate(Evaluation *evaluation, const M1FormulaNode *node, M1Number *value) {
    if (node->kind != M1_FORMULA_CALCULATION) {
        M1Word word = node->kind == M1_FORMULA_WORD ? node->value : 0;
        bool is_known = node->kind == M1_FORMULA_WORD ||
                        evaluation->read(evaluation->context, node->value, &word);
        *value = node->is_decimal ? m1_number_from_int(word) : m1_number_from_word(word);
        evaluation->has_unknown |= !is_known;
        return is_known;
    }
    M1Number arguments[M1_MOST_OPERANDS] = {0};
    bool is_known = true;
    for (int i = 0; i < node->child_count; i++) {
        is_known &= evaluate(evaluation, &evaluation->nodes[node->children[i]], &arguments[i]);
        if (is_known && decides(node->calculation, arguments[0])) {
            break;
        }
    }
    if (!is_known) {
        return false;
    }
    if (m1_calculation_compares(node->calculation)) {
        evaluation->result.has_comparison = true;
        evaluation->result.left = arguments[0];
        evaluation->result.right = arguments[1];
    }
    const char *fault = m1_calculate(node->calculation, arguments, value);
    if (fault) {
        fail(evaluation, node->span, fault);
    }
    return !fault;
}

M1FormulaResult m1_formula_evaluate(const M1Formula *formula, M1OperandReader *read,
                                    void *context) {
    Evaluation evaluation = {formula->nodes.items, read, context, false, {.fault = formula->fault}};
    if (formula->fault.message) {
        return evaluation.result;
    }
    const M1FormulaNode *root = &formula->nodes.items[formula->nodes.count - 1];
    M1Number value = {0};
    M1Word word = 0;
    if (!evaluate(&evaluation, root, &value)) {
        return evaluation.result;
    }
    if (m1_number_to_word(value, &word)) {
        evaluation.result.is_known = true;
        evaluation.result.word = word;
        evaluation.result.is_true = !m1_number_is_zero(value);
    } else {
        fail(&evaluation, root->span, "the result of this formula does not fit in 18 bits");
        evaluation.result.fault.advice =
            "a word holds -377777 to 377777, or up to 777777 with no sign";
    }
    return evaluation.result;
}

void m1_formula_show_comparison(M1Buffer *out, const M1FormulaResult *result) {
    m1_buffer_text(out, "the left side is ");
    m1_number_show(out, result->left);
    m1_buffer_text(out, ", and the right side is ");
    m1_number_show(out, result->right);
}
