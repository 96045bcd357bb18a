// Sums in a body that its definition has bound. MACRO adds up the numbers and symbols of a word
// when it reads the body. It copies that into each body that calls it, adding whichever dummies are
// known there, and adds the rest at the outermost call. The order decides the sign of a zero, and
// what its tables hold. So each dummy has a level: the depth of the call that settles it, from 1.

#include "asm/bound.h"

#include "asm/limit.h"
#include "asm/report.h"
#include "asm/tables.h"

// A definition is read as if it were the outermost call.
static uint32_t level_of(const M1Assembler *as, const M1Call *call) {
    return (call ? call->depth : 0) + as->pass.is_compiling;
}

static void add_late(M1Assembler *as, bool is_negated, M1Word word, uint32_t level) {
    word &= M1_WORD_MASK;
    M1_PUSH(as->arena, &as->pass.late_words) =
        (M1LateWord){is_negated ? m1_word_negate(word) : word, level};
}

// The origin of a call is that of the one outside it, and the words from there.
static void add_origin(M1Assembler *as, const M1Term *term, bool is_negated) {
    m1_limit_steps(as, level_of(as, as->pass.call), m1_term_span(term));
    for (const M1Call *call = as->pass.call; call; call = call->caller) {
        M1Word offset = call->caller            ? call->first_word - call->caller->first_word
                        : as->pass.is_compiling ? call->origin
                                                : call->origin & M1_ADDRESS_MASK;
        add_late(as, is_negated, offset, level_of(as, call));
    }
    if (as->pass.is_compiling) {
        add_late(as, is_negated, 0, 1);
    }
}

static void set_location_aside(M1Assembler *as, const M1Term *term, M1Value *value) {
    const M1Pass *pass = &as->pass;
    value->word =
        (pass->call ? pass->words - pass->call->first_word : pass->location) & M1_WORD_MASK;
    add_origin(as, term, false);
    if (term->is_negated && pass->defining) {
        M1Diagnostic *report = m1_report(as, M1_W_MACRO_LOCATION, m1_term_span(term),
                                         "in a macro, DEC's MACRO subtracts only the offset "
                                         "of '.', and still adds the location of the call");
        m1_report_advice(as, report, "subtract R and a label of this word instead");
    }
}

void m1_bound_set_aside(M1Assembler *as, const M1Term *term, M1Value *value) {
    const M1Argument *dummy = term->kind == M1_TERM_NAME ? m1_walk_dummy(as, term) : NULL;
    if (term->kind == M1_TERM_LOCATION) {
        set_location_aside(as, term, value);
    } else if (dummy || term->kind == M1_TERM_CONSTANT) {
        if (dummy && dummy->is_origin) {
            add_origin(as, term, term->is_negated);
        } else {
            add_late(as, term->is_negated, value->word, dummy ? dummy->level : 1);
        }
        value->word = term->is_negated ? M1_MINUS_ZERO : 0; // so that it adds nothing
    }
}

M1Word m1_bound_add_late(M1Assembler *as, M1Word sum, size_t first, M1Span span) {
    M1Pass *pass = &as->pass;
    uint32_t depth = level_of(as, pass->call);
    pass->settling_level = depth + 1;
    m1_limit_steps(as, (size_t)depth * (pass->late_words.count - first) / 4, span);
    for (uint32_t level = depth; level > 0 && pass->late_words.count > first && !as->is_stopped;
         level--) {
        M1Word dummies = 0;
        size_t count = 0;
        for (size_t i = first; i < pass->late_words.count; i++) {
            if (pass->late_words.items[i].level == level) {
                dummies = m1_walk_add(as, dummies, pass->late_words.items[i].word);
                pass->settling_level = level;
                count++;
            }
        }
        if (level == 1 && pass->is_compiling) {
            m1_tables_add_dummies(as, count, span);
        } else {
            sum = m1_walk_add(as, dummies, sum);
        }
    }
    pass->late_words.count = first;
    return sum;
}

M1Argument m1_bound_keep(M1Assembler *as, M1Value value, const M1Argument *old, M1Span span) {
    const M1Pass *pass = &as->pass;
    uint32_t level = level_of(as, pass->call) + !old;
    if (m1_walk_macro(as) && pass->settling_level < level) {
        level = pass->settling_level;
    }
    if (pass->is_compiling && level == 1) {
        m1_tables_add(as, M1_ITEM_ASSIGNMENT, value.word, span);
        if (!old || old->level != 1) {
            m1_tables_take_slot(as, span);
        }
        value.word = 0;
    }
    return (M1Argument){.value = value, .level = (uint16_t)level};
}
