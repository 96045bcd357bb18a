// Sums in a body that its definition has bound. MACRO adds up the numbers and symbols of a word
// when it reads the body, the arguments that a calling body settles when it reads that one, and the
// rest at the outermost call. The order decides the sign of a zero, and what its tables hold.

#include "asm/walker.h"

static void add_late(M1Assembler *as, const M1Term *term, M1Word word, bool is_per_call) {
    word &= M1_WORD_MASK;
    M1_PUSH(as->arena, &as->pass.late_words) =
        (M1LateWord){term->is_negated ? m1_word_negate(word) : word, is_per_call};
}

// The origin of a call is that of the outermost, and the words from there.
static void add_origin(M1Assembler *as, const M1Term *term) {
    const M1Call *call = as->pass.call;
    const M1Call *outermost = call;
    while (outermost && outermost->caller) {
        outermost = outermost->caller;
    }
    if (as->pass.is_compiling) {
        if (call) {
            add_late(as, term, call->origin, false);
        }
        add_late(as, term, 0, true);
    } else if (call) {
        if (call != outermost) {
            add_late(as, term, call->first_word - outermost->first_word, false);
        }
        add_late(as, term, outermost->origin & M1_ADDRESS_MASK, true);
    }
}

void m1_bound_set_aside(M1Assembler *as, const M1Term *term, M1Value *value) {
    const M1Macro *macro = m1_walk_macro(as);
    const M1Argument *dummy = term->kind == M1_TERM_NAME ? m1_walk_dummy(as, term) : NULL;
    if (term->kind == M1_TERM_LOCATION) {
        value->word =
            as->pass.call ? as->pass.words - as->pass.call->first_word : as->pass.location;
        value->word &= M1_WORD_MASK;
        value->traits |= M1_PER_CALL;
        add_origin(as, &(M1Term){0});
        if (term->is_negated && as->pass.defining) {
            M1Diagnostic *report =
                m1_walk_report(as, M1_W_MACRO_LOCATION, m1_term_span(term),
                               "in a macro, DEC's MACRO subtracts only the offset of '.', and "
                               "still adds the location of the call");
            m1_walk_advise(as, report, "subtract R and a label of this word instead");
        }
        return;
    }
    if (dummy == macro->arguments && value->traits & M1_RELATIVE) {
        add_origin(as, term);
    } else if (dummy || term->kind == M1_TERM_CONSTANT) {
        add_late(as, term, value->word, value->traits & M1_PER_CALL);
    } else {
        return;
    }
    value->word = term->is_negated ? M1_MINUS_ZERO : 0; // so that it adds nothing
}

M1Word m1_bound_add_late(M1Assembler *as, M1Word sum, size_t first, M1Span span) {
    const M1LateWord *words = as->pass.late_words.items;
    size_t per_call = 0;
    for (size_t i = first; i < as->pass.late_words.count; i++) {
        per_call += words[i].is_per_call;
        sum = words[i].is_per_call ? sum : m1_walk_add(as, sum, words[i].word);
    }
    for (size_t i = first; i < as->pass.late_words.count && !as->pass.is_compiling; i++) {
        sum = words[i].is_per_call ? m1_walk_add(as, sum, words[i].word) : sum;
    }
    if (as->pass.is_compiling) {
        m1_tables_add_dummies(as, per_call, span);
    }
    as->pass.late_words.count = first;
    return sum;
}

M1Value m1_bound_keep(M1Assembler *as, M1Value value, const M1Value *old, M1Span span) {
    const M1Pass *pass = &as->pass;
    bool is_outermost =
        old ? pass->defining || (!pass->is_compiling && !pass->call->caller) : !m1_walk_macro(as);
    value.traits &= (uint16_t)~M1_RELATIVE; // which marks R as the call left it
    value.traits |= is_outermost ? M1_PER_CALL : 0;
    if (pass->is_compiling && value.traits & M1_PER_CALL) {
        m1_tables_add(as, M1_ITEM_ASSIGNMENT, value.word, span);
        if (!old || !(old->traits & M1_PER_CALL)) {
            m1_tables_take_slot(as, span);
        }
        value.word = 0;
    }
    return value;
}
