// A formula, between braces or in a directive, is worked out by ../formula. That asks here for the
// word of each operand. The operands are terms like any others, so dummies, local names, the radix
// and the warnings are the same inside braces as outside.

#include "asm/state.h"

typedef struct {
    M1Assembler *as;
    const M1Term *formula;
    M1Value total;        // It gathers what went into the result. Its word means nothing.
    M1Value instructions; // The same for the operands that have an instruction in them.
} Reading;

// The lines that a condition chooses must be the same in both passes, so pass 1 must know its
// value.
static void report_unknown_condition(M1Assembler *as, const M1Term *term, bool is_defined) {
    M1Diagnostic *report = m1_report(
        as, M1_E_BAD_CONDITION, m1_term_span(term),
        is_defined
            ? "the value of '%s' depends on something further down, so no condition can use it"
            : "'%s' is not defined above this line, so no condition can use it\n"
              "define it further up or with -D; '#ifdef' asks whether it is defined, and '#assert' "
              "may use later tags",
        m1_source_quote(as->diags->sources, m1_term_span(term)));
    // A name that is defined further down would make pass 2 choose other lines.
    if (is_defined || m1_term_entry(as, term)->is_declared) {
        m1_report_last(as, report);
    } else {
        m1_report_unfinished(as, report);
    }
}

static bool read_operand(void *context, size_t index, M1Word *word) {
    Reading *reading = context;
    M1Assembler *as = reading->as;
    const M1Term *term = reading->formula + 1 + index;
    const M1Operand *operand = &reading->formula->formula->operands.items[index];
    if (operand->kind == M1_OPERAND_DEFINED) {
        *word = m1_scope_is_defined(as, term);
        return true;
    }
    M1Value value = *m1_syllable_operand(as, term);
    if (as->pass.evaluation.purpose == M1_FOR_CONDITION && value.traits & M1_DOUBTFUL) {
        report_unknown_condition(as, term,
                                 term->kind != M1_TERM_NAME || m1_term_dummy(as, term) ||
                                     m1_scope_is_defined(as, term));
    }
    *word = value.word;
    if (!operand->sign) {
        // It is multiplied or the like, and so is no longer an address or an instruction.
        value = (M1Value){.traits = (value.traits & (M1_NAMED | M1_DOUBTFUL)) | M1_OPERAND |
                                    (value.instructions ? M1_COMPUTED : 0)};
    }
    m1_expression_join(as, &reading->total, term, &value);
    if (value.instructions) {
        m1_expression_join(as, &reading->instructions, term, &value);
    }
    return !(value.traits & M1_DOUBTFUL);
}

M1Value m1_braces_value(M1Assembler *as, const M1Term *term, M1FormulaResult *result) {
    const M1Formula *formula = term->formula;
    Reading reading = {.as = as, .formula = term};
    m1_count_steps(as, formula->nodes.count, m1_term_span(term));
    M1FormulaResult found = m1_formula_evaluate(formula, read_operand, &reading);
    M1Value value = reading.total;
    value.word = found.is_known ? found.word : 0;
    if (as->has_fields && found.is_known) {
        value.word = m1_fields_sum(value, reading.instructions, (M1Value){0});
    }
    bool is_operand = !value.instructions && !(value.traits & M1_OMITTED);
    value.traits |= (formula->works_on_bits ? M1_MASK : 0) | (is_operand ? M1_OPERAND : 0);
    // A value that pass 1 works out may be corrected by pass 2, and its faults with it.
    bool is_sure = as->pass.is_final || formula->fault.message ||
                   as->pass.evaluation.purpose == M1_FOR_CONDITION;
    if (found.fault.message && is_sure && !as->pass.evaluation.is_stale) {
        m1_report(as, M1_E_BAD_FORMULA, found.fault.span, "%s\n%s", found.fault.message,
                  found.fault.advice ? found.fault.advice : "");
    }
    value.traits |= found.fault.message ? M1_UNKNOWN : 0;
    if (result) {
        *result = found;
    }
    return value;
}
