// Evaluating expressions: left to right, in 18-bit ones' complement, with no precedence.

#include "asm/walker.h"

static const M1Value unknown = {.traits = M1_UNKNOWN | M1_OPERAND};

static M1Value plain(M1Word word) {
    return (M1Value){.word = word, .traits = M1_OPERAND};
}

static M1Value odd_number(M1Assembler *as, const M1Term *term, uint32_t reading) {
    M1Span span = m1_term_span(term);
    bool is_digit = (reading & M1_NUMBER_NOT_OCTAL) && term->decimal <= 9;
    M1DiagId id = is_digit ? M1_W_OCTAL_DIGIT : M1_E_BAD_NUMBER;
    const char *text = m1_walk_wants(as, id, span) ? m1_walk_text(as, span) : "";
    if (reading & M1_NUMBER_NOT_OCTAL) {
        M1Diagnostic *report = m1_walk_report(as, id, span, "'%s' is not an octal number%s", text,
                                              is_digit ? ", and is taken at its face value" : "");
        if (term->decimal <= M1_WORD_MASK) {
            m1_diag_note(as->diags, report, (M1Span){0}, "for decimal %u, write '%u.' or '%o'",
                         term->decimal, term->decimal, term->decimal);
        }
    } else {
        m1_walk_report(as, id, span,
                       "'%s' does not fit in 18 bits; the largest number is 777777, "
                       "or 262143 in decimal",
                       text);
    }
    return is_digit ? plain(term->decimal) : unknown;
}

static void check_radix(M1Assembler *as, const M1Term *term, bool is_decimal) {
    if (!m1_walk_is_real(as) || term->octal == term->decimal || term->decimal <= 9) {
        return;
    }
    if (is_decimal != as->pass.calls_are_decimal && !as->dialect->binds_at_definition) {
        M1Diagnostic *report = m1_walk_report(
            as, M1_W_MACRO_RADIX, m1_term_span(term),
            "this number is %s, the radix where it is written; simtools macro1 reads it as %s, the "
            "radix that the calls leave",
            is_decimal ? "decimal" : "octal", is_decimal ? "octal" : "decimal");
        m1_walk_advise(
            as, report,
            "define and call a macro in one radix, and let a body that changes it change it back");
    } else if (is_decimal && as->pass.inherited_decimal.start && !as->pass.call) {
        M1Diagnostic *report =
            m1_walk_report(as, M1_W_INHERITED_DECIMAL, m1_term_span(term),
                           "this number is decimal, because an earlier file left 'decimal' on");
        m1_diag_note(as->diags, report, as->pass.inherited_decimal,
                     "write 'octal' or 'decimal' below this title, or use macro1-link, which "
                     "begins each patch in octal");
        as->pass.inherited_decimal = (M1Span){0};
    }
}

// The radix follows the text of the source, so a body keeps that of its definition.
static M1Value number(M1Assembler *as, const M1Term *term) {
    bool is_decimal = as->pass.is_decimal;
    if (as->pass.defining) {
        m1_walk_binding(as->pass.defining, term)->is_decimal = is_decimal;
    } else if (as->pass.call) {
        is_decimal = m1_walk_binding(as->pass.call->macro, term)->is_decimal;
    }
    uint32_t reading = is_decimal ? term->decimal : term->octal;
    if (reading > M1_WORD_MASK) {
        return odd_number(as, term, reading);
    }
    if (is_decimal != as->pass.calls_are_decimal || as->pass.inherited_decimal.start) {
        check_radix(as, term, is_decimal);
    }
    return plain(reading);
}

static void set_radix(M1Assembler *as, bool is_decimal) {
    if (as->pass.defining || !as->pass.call) {
        as->pass.is_decimal = is_decimal;
        as->pass.inherited_decimal = (M1Span){0};
    }
    if (!as->pass.defining) {
        as->pass.calls_are_decimal = is_decimal;
    }
}

// A symbol that needs more than fetching.
static M1Value rare_symbol(M1Assembler *as, const M1Term *term) {
    M1Pseudo radix = m1_lookup_radix(as, term);
    if (radix) {
        set_radix(as, radix == M1_PSEUDO_DECIMAL);
        return (M1Value){0};
    }
    M1Entry *entry = m1_lookup_symbol(as, term);
    M1Span span = m1_term_span(term);
    // What has no value yet adds the same whatever its sign.
    M1Word nothing = term->is_negated ? 0 : m1_walk_nothing(as);
    bool is_new = entry->role == M1_ROLE_NONE;
    if (term->has_overbar) {
        m1_storage_mark(as, term, entry);
    }
    if (!as->pass.blamed && (entry->role == M1_ROLE_NONE || entry->value.traits & M1_DOUBTFUL)) {
        as->pass.blamed = entry;
    }
    if (entry->role == M1_ROLE_NONE) {
        m1_undefined_report(as, term, entry);
        return (M1Value){.word = nothing, .traits = unknown.traits};
    }
    if (!as->pass.is_final) {
        bool is_undefined = term->has_overbar && as->dialect->variables_wait_for_pass_2;
        return is_undefined ? (M1Value){.word = is_new ? nothing : entry->value.word,
                                        .traits = unknown.traits}
                            : entry->value;
    }
    bool is_above = entry->pass != as->pass_number && entry->pass >= as->first_pass;
    if (entry->role == M1_ROLE_VARIABLE && is_above && !entry->is_excused) {
        M1Diagnostic *report = m1_walk_report(
            as, M1_E_UNDECLARED_VARIABLE, span,
            "the variable '%s' is used before its declaration is assembled", entry->name->text);
        m1_diag_note(as->diags, report, entry->span, "it is declared here%s; %s",
                     entry->is_from_macro ? ", when this macro is first called" : "",
                     entry->is_array ? "move the 'dimension' up"
                                     : "give the earlier use the overbar too");
        entry->is_excused = report != NULL;
    }
    if (entry->doubt && is_above) {
        m1_forward_use(as, entry, span);
    }
    if (as->options.keep_references && entry->role != M1_ROLE_PERMANENT) {
        m1_define_reference(as, entry->name, span, false);
    }
    M1Value value = entry->value;
    value.traits &= (uint16_t)~M1_DOUBTFUL;
    return value;
}

static void check_binding(M1Assembler *as, const M1Term *term, M1Value then, M1Value now) {
    const M1Entry *entry = m1_lookup_symbol(as, term);
    if ((then.traits | now.traits) & M1_DOUBTFUL || entry->is_from_macro ||
        entry->role != M1_ROLE_ASSIGNED) {
        return;
    }
    M1Diagnostic *report = m1_walk_report(as, M1_W_MACRO_SYMBOL, m1_term_span(term),
                                          "'%s' is %o at this call, but was %o at the definition, "
                                          "which is what DEC's MACRO would use",
                                          entry->name->text, now.word, then.word);
    m1_walk_advise(as, report, "pass it as an argument, and both agree");
}

static inline M1Value symbol(M1Assembler *as, const M1Term *term) {
    const M1Entry *entry = term->name->entry;
    bool is_simple =
        entry && entry->role != M1_ROLE_NONE && !(entry->value.traits & M1_DOUBTFUL) &&
        (entry->role == M1_ROLE_VARIABLE ? entry->pass == as->pass_number : !term->has_overbar) &&
        !entry->is_ambiguous && !as->options.keep_references;
    M1Value value = is_simple ? entry->value : rare_symbol(as, term);
    if (value.word == as->pass.location && value.traits & M1_ADDRESS) {
        value.traits |= M1_RELATIVE;
    }
    return value;
}

static M1Value name_in_body(M1Assembler *as, M1Macro *macro, const M1Term *term) {
    M1Binding *binding = m1_walk_binding(macro, term);
    if (binding->slot) {
        return macro->arguments[binding->slot - 1].value;
    }
    if (!as->pass.defining) {
        if (as->dialect->binds_at_definition) {
            return binding->value;
        }
        M1Value value = symbol(as, term);
        if (value.word != binding->value.word && as->pass.is_final) {
            check_binding(as, term, binding->value, value);
        }
        return value;
    }
    if (as->dialect->short_names && term->name->has_capital &&
        term->name->length <= M1_SHORT_NAME) {
        m1_walk_refuse(as, "uds", m1_term_span(term),
                       "'%s' has a capital, so DEC's MACRO takes it for a dummy, but it is none",
                       term->name->text);
        return unknown;
    }
    binding->value = symbol(as, term);
    const M1Entry *entry = term->name->entry;
    if (entry && entry->doubt && !as->dialect->binds_at_definition) {
        binding->value.traits |= M1_PROVISIONAL;
    }
    return binding->value;
}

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
    if (bits > M1_WORD_MASK && (product >= M1_SIGN || product <= -(int64_t)M1_SIGN)) {
        m1_walk_report(as, M1_E_OVERFLOW, span, "the product of %o and %o does not fit in 18 bits",
                       left.word, right.word);
    } else if (left.instructions) {
        M1Diagnostic *report = m1_walk_report(
            as, M1_W_PRODUCT, span,
            "operators work from left to right, so the instruction is multiplied too, giving %06o",
            word);
        m1_walk_advise(
            as, report,
            "put the product in brackets, as in 'law [a*b]'; parentheses make a constant");
    } else if (bits > M1_WORD_MASK && m1_word_to_int(word) != product) {
        M1Diagnostic *report = m1_walk_report(
            as, M1_W_PRODUCT, span,
            "%o times %o gives %06o, as in simtools macro1; the true product is %06o", left.word,
            right.word, word, m1_word_from_int((int32_t)product));
        m1_walk_advise(as, report,
                       "operators work from left to right; multiply positive numbers in brackets, "
                       "as in '-[a*b]'");
    }
    return word;
}

static M1Value negate(M1Value value) {
    if (value.instructions || value.traits & M1_HAS_INDIRECT) {
        value.traits |= M1_SUBTRACTS;
    } else if (value.word >= M1_OP_SKP && !(value.word & M1_ADDRESS_MASK)) {
        value.traits |= M1_COMPUTED; // -760000 for -opr
    }
    value.traits &= (uint16_t)~M1_OFFSET;
    value.word = m1_word_negate(value.word);
    value.instructions = (int8_t)-value.instructions;
    return value;
}

static inline void join(M1Assembler *as, M1Value *sum, M1Value value, const M1Term *term) {
    if (term->join == M1_OPERATOR_ADD) {
        sum->word = m1_walk_add(as, sum->word, value.word);
    } else {
        sum->word = term->join == M1_OPERATOR_AND  ? sum->word & value.word
                    : term->join == M1_OPERATOR_OR ? sum->word | value.word
                                                   : multiply(as, *sum, value, term);
        sum->traits |= M1_COMPUTED;
    }
    sum->traits |= value.traits;
    if (value.instructions) {
        sum->opcode = sum->opcode ? sum->opcode : value.opcode;
        sum->instructions = (int8_t)((sum->instructions + value.instructions) % 64);
    }
}

static M1Value evaluate_sum(M1Assembler *as, const M1Term **cursor, const M1Term *end);

static M1Value constant(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    const M1Term *opener = (*cursor)++;
    if (as->pass.is_compiling && as->pass.undefined_is_allowed) {
        m1_walk_refuse(as, "", m1_term_span(opener),
                       "in a macro, DEC's MACRO would store this constant at every call");
    }
    const char *outer_code = as->pass.undefined_code;
    as->pass.undefined_code = "usc";
    if (as->pass.constant_depth++ == as->dialect->most_constant_depth &&
        as->dialect->most_constant_depth) {
        m1_walk_refuse(as, "tmc", m1_term_span(opener),
                       "DEC's MACRO nests constants at most %d deep",
                       as->dialect->most_constant_depth);
    }
    M1Value value = evaluate_sum(as, cursor, end);
    as->pass.constant_depth--;
    as->pass.undefined_code = outer_code;
    M1Span span =
        m1_source_join(m1_term_span(opener), m1_term_span(*cursor < end ? *cursor : end - 1));
    if (m1_walk_is_real(as)) {
        m1_lint_word(as, value, span);
    }
    value = m1_storage_constant(as, value.word, span);
    // MACRO loses the sign before a constant that has no address yet, or has address 0.
    if (opener->is_negated && as->dialect->undefined_is_minus_zero && !m1_walk_macro(as) &&
        !m1_word_to_int(value.word)) {
        value.word = m1_word_negate(value.word);
    }
    return value;
}

// Leaves the cursor at the syllable's last term.
static inline M1Value syllable(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    const M1Term *term = *cursor;
    if (term->kind == M1_TERM_NAME) {
        M1Macro *macro = m1_walk_macro(as);
        return macro ? name_in_body(as, macro, term) : symbol(as, term);
    }
    switch (term->kind) {
    case M1_TERM_NUMBER:
        return number(as, term);
    case M1_TERM_LOCATION:
        return (M1Value){.word = as->pass.location & M1_ADDRESS_MASK,
                         .traits = M1_OPERAND | M1_ADDRESS | M1_RELATIVE |
                                   (as->pass.location_is_unknown ? M1_UNKNOWN : 0)};
    case M1_TERM_CONSTANT:
        return constant(as, cursor, end);
    case M1_TERM_GROUP:
        ++*cursor;
        return evaluate_sum(as, cursor, end);
    default:
        return plain(term->codes);
    }
}

// Stops at the CLOSE of an enclosing constant or group.
static M1Value evaluate_sum(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    M1Value sum = {0};
    size_t first_late = as->pass.late_words.count;
    bool is_bound = as->dialect->binds_at_definition && m1_walk_macro(as);
    const M1Term *at = *cursor;
    for (; at < end && at->kind != M1_TERM_CLOSE; at += at < end) {
        const M1Term *term = at;
        M1Value value = syllable(as, &at, end);
        if (is_bound) {
            m1_bound_set_aside(as, term, &value);
        }
        join(as, &sum, term->is_negated ? negate(value) : value, term);
    }
    if (is_bound) {
        sum.word =
            m1_bound_add_late(as, sum.word, first_late, m1_term_span(*cursor - (*cursor == end)));
    }
    *cursor = at;
    return sum;
}

M1Value m1_expression_between(M1Assembler *as, const M1Term *first, const M1Term *end,
                              const char *undefined_code) {
    as->pass.undefined_code = undefined_code;
    as->pass.blamed = NULL;
    return evaluate_sum(as, &first, end);
}

M1Value m1_expression(M1Assembler *as, const M1Cell *cell, size_t skipped,
                      const char *undefined_code) {
    if (cell->remarks) {
        as->pass.undefined_code = undefined_code;
        as->pass.blamed = NULL;
        if (!m1_remarks_tell(as, cell)) {
            return unknown;
        }
    }
    return m1_expression_between(as, m1_walk_terms(as, cell) + skipped, m1_walk_terms(as, cell + 1),
                                 undefined_code);
}
