// Joins syllables into the value of an expression. The arithmetic is the machine's: 18 bits in
// ones' complement. Besides the word, each step carries along what went into it (see value.h).

#include "asm/state.h"

#include "pdp1/instructions.h"

static M1Word multiply(M1Assembler *as, M1Value left, M1Value right, M1Span span) {
    // simtools macro1 multiplies the bit patterns and brings back one carry. That is right as long
    // as the patterns' product fits a word, and otherwise only by luck. An instruction is no
    // negative number, so there its way stands.
    uint64_t bits = (uint64_t)left.word * right.word;
    M1Word theirs = (M1Word)(bits + (bits > M1_WORD_MASK)) & M1_WORD_MASK;
    int64_t product = (int64_t)m1_word_to_int(left.word) * m1_word_to_int(right.word);
    bool overflows = bits > M1_WORD_MASK && (product >= M1_SIGN || product <= -(int64_t)M1_SIGN);
    bool agree =
        bits <= M1_WORD_MASK || overflows || left.instructions || m1_word_to_int(theirs) == product;
    M1Word word = agree ? theirs : m1_word_from_int((int32_t)product);
    if (!as->pass.is_final || (left.traits | right.traits) & M1_DOUBTFUL) {
        return word;
    }
    if ((left.traits | right.traits) & M1_CONSTANT) {
        m1_report(as, M1_W_PRODUCT, span,
                  "a parenthesis makes a constant, so this multiplies its address\n"
                  "brackets group, as in '[a+b]*2'");
    }
    if (overflows) {
        m1_report(as, M1_E_OVERFLOW, span, "the product of %o and %o does not fit in 18 bits",
                  left.word, right.word);
    } else if (left.instructions) {
        m1_report(
            as, M1_W_PRODUCT, span,
            "operators work from left to right, so the instruction is multiplied too, giving %06o\n"
            "put the product in brackets, as in 'law [a*b]'; parentheses make a constant",
            word);
    } else if (!agree) {
        m1_report(as, M1_W_PRODUCT, span,
                  "%o times %o is %06o here, but simtools macro1 makes it %06o\n"
                  "the two agree on positive numbers; multiply those in brackets, as in '-[a*b]'",
                  left.word, right.word, word, theirs);
    }
    return word;
}

static M1_INLINED void add(M1Value *left, const M1Value *right) {
    left->word = m1_word_add(left->word, right->word);
    m1_place_add(&left->place, &right->place);
}

// Applies an operator to the word and the place. Only an `or` of separate bits keeps a place,
// since that is a sum.
M1_APART static void operate(M1Assembler *as, M1Value *left, const M1Value *right,
                             const M1Term *term) {
    if (term->join == M1_OPERATOR_AND && left->instructions && left->traits & M1_OPERAND &&
        right->word <= M1_ADDRESS_MASK && as->pass.is_final) {
        m1_report(as, M1_W_OPERAND_RANGE, m1_term_span(term),
                  "operators work from left to right, so this takes the instruction away too\n"
                  "put the operand in brackets, as in 'law [n&77]'");
    }
    left->traits |= term->join == M1_OPERATOR_ADD ? 0 : M1_COMPUTED;
    M1Word shared = as->has_fields ? m1_fields_bits(*left, *right) & m1_fields_bits(*right, *left)
                                   : left->word & right->word;
    if (term->join == M1_OPERATOR_ADD || (term->join == M1_OPERATOR_OR && !shared)) {
        M1Value sum = *left;
        add(&sum, right);
        sum.instructions = (int8_t)(left->instructions + right->instructions);
        left->word = as->has_fields ? m1_fields_sum(sum, *left, *right) : sum.word;
        left->place = sum.place;
        return;
    }
    left->word = term->join == M1_OPERATOR_AND  ? left->word & right->word
                 : term->join == M1_OPERATOR_OR ? left->word | right->word
                                                : multiply(as, *left, *right, m1_term_span(term));
    left->place = (M1PlaceSum){0};
}

M1_APART static const M1Value *negative_of(M1Assembler *as, const M1Value *positive) {
    M1Value *value = m1_pass_hold(as, *positive);
    if (value->instructions) {
        value->traits |= M1_SUBTRACTS;
    } else if (value->traits & M1_HAS_INDIRECT) {
        value->traits |= M1_DROPS_INDIRECT;
    } else if (value->word >= M1_OP_SKP && !(value->word & M1_ADDRESS_MASK)) {
        value->traits |= M1_COMPUTED; // The writer has put -760000 for -opr.
    }
    value->traits &= (uint16_t)~M1_OFFSET;
    value->word = m1_word_negate(value->word);
    value->place = m1_place_negate(value->place);
    value->instructions = (int8_t)-value->instructions;
    return value;
}

M1_INLINED void m1_expression_join(M1Assembler *as, M1Value *total, const M1Term *term,
                                   const M1Value *value) {
    if (M1_RARELY(value->place.is_constant)) {
        total->place.is_constant = true;
        total->constant_place = value->constant_place;
    }
    if (M1_RARELY(term->is_negated)) {
        value = negative_of(as, value);
    }
    if (M1_RARELY(term->join != M1_OPERATOR_ADD || as->has_fields)) {
        operate(as, total, value, term);
    } else {
        add(total, value);
    }
    total->traits |= value->traits;
    total->instructions = (int8_t)(total->instructions + value->instructions);
    if (value->opcode && !total->opcode) {
        total->opcode = value->opcode;
    }
}

void m1_expression_add_up(M1Assembler *as) {
    M1Evaluation *evaluation = &as->pass.evaluation;
    const M1Term *first = evaluation->next;
    evaluation->value = (M1Value){0};
    for (const M1Term *term = first; term < evaluation->end && term->kind != M1_TERM_CLOSE;
         term = evaluation->next) {
        m1_expression_join(as, &evaluation->value, term, m1_syllable_value(as, term));
    }
    if (M1_RARELY(as->has_fields)) {
        evaluation->value = m1_fields_finish(as, evaluation->value, first, evaluation->next);
    }
}

M1_INLINED void m1_expression_sum(M1Assembler *as) {
    if (M1_RARELY(as->dialect.add_up)) {
        as->dialect.add_up(as);
    } else {
        m1_expression_add_up(as);
    }
}

M1_INLINED const M1Value *m1_expression_value(M1Assembler *as, M1Expression expression,
                                              M1ValueUse purpose) {
    M1Evaluation *evaluation = &as->pass.evaluation;
    *evaluation = (M1Evaluation){.cell = expression.cell,
                                 .first = expression.first,
                                 .end = expression.end,
                                 .next = expression.first,
                                 .purpose = purpose};
    if (M1_RARELY(expression.cell->has_remarks) &&
        !m1_remark_report_all(as, expression.cell, purpose == M1_FOR_WORD)) {
        evaluation->value = M1_UNKNOWN_VALUE;
    } else {
        m1_expression_sum(as);
    }
    return &evaluation->value;
}
