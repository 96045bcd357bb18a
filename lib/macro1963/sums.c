// How DEC's MACRO adds. It differs from the engine in the sign of a zero, and in a macro's body.
//
// MACRO compiles a body at its definition, where it adds up the numbers and symbols of each word.
// It copies those sums into every body that calls this one, adding whichever dummies are known
// there, and it adds the rest at the outermost call. The order decides whether a zero is plus or
// minus, and what its tables hold. So each dummy has a level: the depth of the call that settles
// it, from 1. Dummies and constants are set aside while a word is added up, and then added level by
// level.

#include "macro1963/model.h"

static M1Word add(M1Word a, M1Word b) {
    return (a & b) == M1_MINUS_ZERO ? 0 : m1_word_add(a, b);
}

// A definition counts as the outermost call.
static uint32_t level_of(const M1Assembler *as, const M1Call *call) {
    return (call ? call->depth : 0) + (as->pass.mode == M1_MODE_DEFINE);
}

// Returns where a dummy's level is kept. Those past MACRO's limit have been refused.
static uint16_t *level_at(M1Assembler *as, uint32_t depth, size_t index) {
    uint16_t *levels = m1_1963_model(as)->levels[depth];
    return &levels[index <= M1_1963_MOST_DUMMIES ? index : M1_1963_MOST_DUMMIES + 1];
}

static uint16_t *level_of_dummy(M1Assembler *as, const M1Term *name) {
    return level_at(as, level_of(as, as->context.call),
                    (size_t)(m1_term_dummy(as, name) - as->context.macro->dummies.items));
}

void m1_1963_begin_body(M1Assembler *as, uint32_t parameters) {
    uint32_t depth = level_of(as, as->context.call) + 1;
    for (size_t i = 0; i <= M1_1963_MOST_DUMMIES + 1; i++) {
        *level_at(as, depth, i) = (uint16_t)(i ? depth : 0);
    }
    m1_1963_model(as)->arguments = 0;
    m1_1963_model(as)->parameters = parameters;
}

// Gives a dummy the level of the last sum, or `highest` if that is lower. Returns what the dummy is
// to hold: 0 if only a call will tell, in which case the assignment is compiled into the macro.
static M1Word settle(M1Assembler *as, uint16_t *level, uint32_t highest, M1Word word, M1Span span) {
    uint32_t settling = as->context.macro ? m1_1963_model(as)->settling_level : highest;
    bool has_slot = *level <= 1;
    *level = (uint16_t)(settling < highest ? settling : highest);
    if (as->pass.mode != M1_MODE_DEFINE || *level != 1) {
        return word;
    }
    m1_tables_add(as, M1_ITEM_ASSIGNMENT, word, span);
    if (!has_slot) {
        m1_tables_take_slot(as, span);
    }
    return 0;
}

// An assignment in a body to a name that is no dummy makes a new one.
void m1_1963_assign_dummy(M1Assembler *as, const M1Term *name, M1Value value, M1Span span) {
    if (!m1_term_dummy(as, name) && !as->context.call && name->name->has_capital &&
        as->context.macro->dummies.count <= M1_1963_MOST_DUMMIES + 1) {
        m1_macro_add_dummy(as, name, m1_1963_model(as)->statement.cell + 2);
        m1_tables_take_slot(as, span);
    }
    M1Dummy *dummy = m1_term_dummy(as, name);
    if (dummy) {
        value.word =
            settle(as, level_of_dummy(as, name), level_of(as, as->context.call), value.word, span);
        *dummy = (M1Dummy){.entry = dummy->entry, .value = value};
    }
}

static void set_aside(M1Assembler *as, bool is_negated, M1Word word, uint32_t level) {
    M1_PUSH(as->arena, &m1_1963_model(as)->late_words) =
        (M1LateWord){is_negated ? m1_word_negate(word) : word, level};
}

// Returns how far a location lies into a call, or into the definition or core if there is none.
static M1Word offset_in(const M1Assembler *as, const M1Call *call, uint32_t location) {
    return (location - (call ? call->origin : 0)) &
           (as->pass.mode == M1_MODE_DEFINE ? M1_WORD_MASK : M1_ADDRESS_MASK);
}

// The origin of a call is that of the one around it, and the words from there.
static void set_origin_aside(M1Assembler *as, const M1Term *term, bool is_negated) {
    m1_count_steps(as, level_of(as, as->context.call), m1_term_span(term));
    for (const M1Call *call = as->context.call; call; call = call->caller) {
        set_aside(as, is_negated, offset_in(as, call->caller, call->origin), level_of(as, call));
    }
    if (as->pass.mode == M1_MODE_DEFINE) {
        set_aside(as, is_negated, 0, 1);
    }
}

// Returns the part of a syllable in a body that is added at once, and sets the rest aside.
static M1Word early_part(M1Assembler *as, const M1Term *term, M1Word word) {
    if (term->kind == M1_TERM_LOCATION) {
        set_origin_aside(as, term, false);
        if (term->is_negated && !as->context.call) {
            m1_report(as, M1_W_MACRO_LOCATION, m1_term_span(term),
                      "in a macro, DEC's MACRO subtracts only the offset of '.', and still adds "
                      "the location of the call\n"
                      "subtract R and a label of this word instead");
        }
        return offset_in(as, as->context.call, as->pass.core.location);
    }
    if (term->kind != M1_TERM_CONSTANT && !m1_term_dummy(as, term)) {
        return word;
    }
    uint32_t level = term->kind == M1_TERM_CONSTANT ? 1 : *level_of_dummy(as, term);
    if (level) {
        set_aside(as, term->is_negated, word, level);
    } else {
        set_origin_aside(as, term, term->is_negated);
    }
    return term->is_negated ? M1_MINUS_ZERO : 0; // Under its sign, that adds nothing.
}

// Adds what has been set aside since `first`, from the innermost level out.
static M1Word add_late_words(M1Assembler *as, M1Word sum, size_t first, M1Span span) {
    M1Model *model = m1_1963_model(as);
    uint32_t depth = level_of(as, as->context.call);
    model->settling_level = depth + 1;
    m1_count_steps(as, (size_t)depth * (model->late_words.count - first) / 4, span);
    for (uint32_t level = depth;
         level > 0 && model->late_words.count > first && !as->unit.is_stopped; level--) {
        M1Word dummies = 0;
        size_t count = 0;
        for (size_t i = first; i < model->late_words.count; i++) {
            if (model->late_words.items[i].level == level) {
                dummies = add(dummies, model->late_words.items[i].word);
                model->settling_level = level;
                count++;
            }
        }
        if (level == 1 && as->pass.mode == M1_MODE_DEFINE) {
            m1_tables_add_dummies(as, count, span);
        } else {
            sum = add(dummies, sum);
        }
    }
    model->late_words.count = first;
    return sum;
}

// Gives MACRO's code to a report of an undefined symbol, if there is one from this index on.
static void label_undefined(M1Assembler *as, size_t index, M1Entry *entry) {
    const M1Evaluation *evaluation = &as->pass.evaluation;
    M1Diagnostic *report = index < as->diags->kept.count ? as->diags->kept.items[index] : NULL;
    if (report && report->id == M1_E_UNDEFINED_SYMBOL) {
        report->code = evaluation->constant_depth
                           ? "usc"
                           : m1_1963_undefined_code(as, entry->name.length, evaluation->purpose);
        // MACRO overlooks one in a body's constant, and stops at the next use instead.
        entry->is_excused = !(as->context.macro && evaluation->constant_depth);
    }
}

// A symbol with no value counts as minus zero, whatever its sign. So does a variable all through
// pass 1, since MACRO gives out the addresses only at the end of it.
static M1Value symbol(M1Assembler *as, const M1Term *term) {
    M1Entry *entry = m1_term_entry(as, term);
    bool is_new = entry->role == M1_ROLE_NONE;
    size_t reported = as->diags->kept.count;
    M1Term as_read = *term;
    as_read.has_overbar &= !term->has_dot_overbar || term->length > M1_SHORT_NAME; // `.a` is `a`.
    M1Value value = *m1_syllable_operand(as, as->context.macro ? term : &as_read);
    label_undefined(as, reported, entry);
    if (entry->role == M1_ROLE_VARIABLE && entry->pass >= as->unit.first_pass &&
        as->pass.number == as->unit.first_pass && !as->pass.is_final) {
        M1Entry **blamed = &as->pass.evaluation.blamed;
        *blamed = *blamed ? *blamed : entry;
        value = (M1Value){M1_MINUS_ZERO, .traits = value.traits | M1_UNPLACED};
    }
    if (entry->role == M1_ROLE_NONE || (as_read.has_overbar && !as->pass.is_final)) {
        value.traits = M1_UNKNOWN_VALUE.traits;
        if (is_new) {
            value.word = term->is_negated ? 0 : M1_MINUS_ZERO;
            m1_1963_model(as)->tables.turns_differ |= term->is_negated && as_read.has_overbar &&
                                                      as->context.repeats && !as->pass.is_final;
        }
    }
    if (as->context.macro) {
        m1_term_binding(as, term)->value = value;
    }
    return value;
}

static M1Value constant(M1Assembler *as, const M1Term *opener) {
    size_t stored = as->pass.pool.constants.count;
    M1Value value = *m1_syllable_value(as, opener);
    M1Span span = m1_source_join(m1_term_span(opener), m1_term_span(as->pass.evaluation.next - 1));
    if (as->pass.mode == M1_MODE_DEFINE) {
        m1_tables_take_slot(as, span);
        m1_tables_add(as, M1_ITEM_CONSTANT, m1_1963_model(as)->last_sum.word, span);
    } else if (!as->pass.is_final) {
        value.word = M1_MINUS_ZERO;
    } else if (as->pass.pool.constants.count > stored) {
        m1_tables_store_constant(as, span);
    }
    // MACRO loses the sign before a constant that has no address yet, or has address 0.
    if (opener->is_negated && !as->context.macro && !m1_word_to_int(value.word)) {
        value.word = m1_word_negate(value.word);
    }
    return value;
}

static M1Value syllable(M1Assembler *as, const M1Term *term) {
    if (term->kind == M1_TERM_CONSTANT) {
        return constant(as, term);
    }
    if (term->kind == M1_TERM_NAME && !m1_term_dummy(as, term) && !m1_lookup_syllable(as, term)) {
        as->pass.evaluation.next++;
        return as->context.call ? m1_term_binding(as, term)->value : symbol(as, term);
    }
    M1Value value = *m1_syllable_value(as, term);
    if (term->kind == M1_TERM_LOCATION && value.traits & M1_UNKNOWN) {
        value.traits ^= M1_UNKNOWN | M1_UNPLACED; // An assignment from it still takes place.
    }
    return value;
}

// Does what MACRO does with the value of a whole expression, for what it is wanted for.
static M1Value take(M1Assembler *as, M1Value value, M1Span span) {
    M1Model *model = m1_1963_model(as);
    M1ValueUse purpose = as->pass.evaluation.purpose;
    if (purpose == M1_FOR_ARGUMENT) {
        uint32_t depth = level_of(as, as->context.call) + 1;
        uint16_t level = UINT16_MAX;
        value.word = settle(as, &level, depth, value.word, span);
        if (++model->arguments <= model->parameters) {
            *level_at(as, depth, model->arguments) = level;
        }
    } else if (purpose == M1_FOR_COUNT && as->context.call) {
        value = m1_value_of_number(m1_map_get(&model->settled, span.start));
    } else if (purpose == M1_FOR_COUNT) {
        m1_1963_admit_count(as, value);
        *m1_map_at(&model->settled, as->arena, span.start) = value.word;
    } else if (purpose == M1_FOR_START && as->pass.mode == M1_MODE_EMIT &&
               value.word > M1_ADDRESS_MASK && !(value.traits & M1_UNKNOWN)) {
        m1_1963_refuse(as, "", model->statement.cell->span,
                       "%o is no address, and DEC's MACRO would punch no jump to it", value.word);
    }
    return value;
}

void m1_1963_add_up(M1Assembler *as) {
    M1Model *model = m1_1963_model(as);
    M1Evaluation *evaluation = &as->pass.evaluation;
    const M1Term *first = evaluation->next;
    const M1Term *end = evaluation->end;
    M1Span span = m1_term_span(first < end ? first : end - (end > as->context.terms));
    bool is_whole = first == evaluation->first;
    size_t first_late = model->late_words.count;
    M1Value total = {0};
    if (is_whole && evaluation->purpose == M1_FOR_COUNT && as->context.call) {
        evaluation->next = end; // The definition has settled it.
    }
    while (evaluation->next < end && evaluation->next->kind != M1_TERM_CLOSE) {
        const M1Term *term = evaluation->next;
        M1Value value = syllable(as, term);
        value.word = as->context.macro ? early_part(as, term, value.word) : value.word;
        M1Word sum = add(total.word, term->is_negated ? m1_word_negate(value.word) : value.word);
        m1_expression_join(as, &total, term, &value);
        total.word = term->join == M1_OPERATOR_ADD ? sum : total.word;
    }
    if (as->context.macro) {
        total.word = add_late_words(as, total.word, first_late, span);
    }
    evaluation->value = model->last_sum = is_whole ? take(as, total, span) : total;
}
