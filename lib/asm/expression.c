// Evaluating expressions: left to right, in 18-bit ones' complement, with no precedence. This is
// the assembler's inner loop, so whatever is rare is left to syllable.c.

#include "asm/expression.h"

#include "asm/bound.h"
#include "asm/report.h"
#include "asm/syllable.h"

// simtools macro1 multiplies the bit patterns and brings back at most one carry, which gives the
// true product only of positive numbers, and of some others by luck.
static M1Word multiply(M1Assembler *as, M1Value left, M1Value right, const M1Term *term) {
    uint64_t bits = (uint64_t)left.word * right.word;
    M1Word word = (M1Word)(bits + (bits > M1_WORD_MASK)) & M1_WORD_MASK;
    if (!m1_walk_is_real(as) || (left.traits | right.traits) & M1_DOUBTFUL) {
        return word;
    }
    int64_t product = (int64_t)m1_word_to_int(left.word) * m1_word_to_int(right.word);
    M1Span span = m1_term_span(term);
    if ((left.traits | right.traits) & M1_CONSTANT) {
        M1Diagnostic *report =
            m1_report(as, M1_W_PRODUCT, span,
                      "a parenthesis makes a constant, so this multiplies its address");
        m1_report_advice(as, report, "brackets group, as in '[a+b]*2'");
    }
    if (bits > M1_WORD_MASK && (product >= M1_SIGN || product <= -(int64_t)M1_SIGN)) {
        m1_report(as, M1_E_OVERFLOW, span, "the product of %o and %o does not fit in 18 bits",
                  left.word, right.word);
    } else if (left.instructions) {
        M1Diagnostic *report = m1_report(
            as, M1_W_PRODUCT, span,
            "operators work from left to right, so the instruction is multiplied too, giving %06o",
            word);
        m1_report_advice(
            as, report,
            "put the product in brackets, as in 'law [a*b]'; parentheses make a constant");
    } else if (bits > M1_WORD_MASK && m1_word_to_int(word) != product) {
        M1Diagnostic *report =
            m1_report(as, M1_W_PRODUCT, span,
                      "%o times %o gives %06o, as in simtools macro1; the true product is %06o",
                      left.word, right.word, word, m1_word_from_int((int32_t)product));
        m1_report_advice(
            as, report,
            "operators work from left to right; multiply positive numbers in brackets, "
            "as in '-[a*b]'");
    }
    return word;
}

M1_APART static M1Word operate(M1Assembler *as, M1Value left, M1Value right, const M1Term *term) {
    if (term->join == M1_OPERATOR_AND && left.instructions && left.traits & M1_OPERAND &&
        right.word <= M1_ADDRESS_MASK && m1_walk_is_real(as)) {
        M1Diagnostic *report =
            m1_report(as, M1_W_OPERAND_RANGE, m1_term_span(term),
                      "operators work from left to right, so this takes the instruction away too");
        m1_report_advice(as, report, "put the operand in brackets, as in 'law [n&77]'");
    }
    return term->join == M1_OPERATOR_AND  ? left.word & right.word
           : term->join == M1_OPERATOR_OR ? left.word | right.word
                                          : multiply(as, left, right, term);
}

static M1Value negate(M1Value value) {
    if (value.instructions) {
        value.traits |= M1_SUBTRACTS;
    } else if (value.traits & M1_HAS_INDIRECT) {
        value.traits |= M1_DROPS_INDIRECT;
    } else if (value.word >= M1_OP_SKP && !(value.word & M1_ADDRESS_MASK)) {
        value.traits |= M1_COMPUTED; // -760000 for -opr
    }
    value.traits &= (uint16_t)~M1_OFFSET;
    value.word = m1_word_negate(value.word);
    value.place = m1_place_negate(value.place);
    value.instructions = (int8_t)-value.instructions;
    return value;
}

// Whether a syllable has a value at hand about which nothing needs to be noted or told.
static inline bool fetch(const M1Assembler *as, const M1Term *term, M1Value *value) {
    const M1Pass *pass = &as->pass;
    const M1Binding *binding = pass->bindings ? &pass->bindings[term - pass->body_terms] : NULL;
    if (term->kind == M1_TERM_NUMBER) {
        bool is_decimal = binding ? binding->is_decimal : pass->is_decimal;
        *value = (M1Value){.word = is_decimal ? term->decimal : term->octal, .traits = M1_OPERAND};
        return value->word <= M1_WORD_MASK && is_decimal == pass->calls_are_decimal &&
               !pass->inherited_decimal.start;
    }
    if (term->kind != M1_TERM_NAME) {
        return false;
    }
    if (binding && binding->slot) {
        *value = pass->arguments[binding->slot - 1].value;
        return true;
    }
    const M1Entry *entry = term->name->entry;
    if (!entry || entry->role == M1_ROLE_NONE || entry->is_ambiguous) {
        return false;
    }
    *value = entry->value;
    return !(value->traits & M1_DOUBTFUL) && (!binding || binding->value.word == value->word) &&
           (entry->role == M1_ROLE_VARIABLE ? entry->pass == as->pass_number : !term->has_overbar);
}

static inline M1Value sum(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    M1Value total = {0};
    const M1Term *at = *cursor;
    while (at < end && at->kind != M1_TERM_CLOSE) {
        const M1Term *term = at++;
        M1Value value;
        if (as->pass.is_careful || !fetch(as, term, &value)) {
            const M1Term *last = term;
            value = m1_syllable(as, &last, end);
            at = last + (last < end);
        }
        if (term->is_negated) {
            value = negate(value);
        }
        total.place = m1_place_add(total.place, value.place);
        if (value.place.is_constant) {
            total.constant_place = value.constant_place;
        }
        if (term->join == M1_OPERATOR_ADD) {
            total.word = m1_walk_add(as, total.word, value.word);
        } else {
            // An `or` of separate bits is a sum. Whatever else is done to a place gives a number.
            if (term->join != M1_OPERATOR_OR || total.word & value.word) {
                total.place = (M1PlaceSum){0};
            }
            total.word = operate(as, total, value, term);
            total.traits |= M1_COMPUTED;
        }
        total.traits |= value.traits;
        total.instructions = (int8_t)(total.instructions + value.instructions);
        total.opcode = total.opcode ? total.opcode : value.opcode;
    }
    *cursor = at;
    return total;
}

M1Value m1_expression_sum(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    const M1Term *first = *cursor;
    size_t first_late = as->pass.late_words.count;
    M1Value value = sum(as, cursor, end);
    if (as->pass.is_binding) {
        value.word =
            m1_bound_add_late(as, value.word, first_late, m1_term_span(first - (first == end)));
    }
    return value;
}
