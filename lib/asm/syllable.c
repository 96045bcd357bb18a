// The value of one syllable: a number, a name, `.`, a constant or a group. In a macro's body a name
// may be a dummy, and a number keeps the radix of the definition. The walk at the definition notes
// both in the term's binding, for the calls to use.

#include "asm/state.h"

// Reports a number that has an 8 or a 9 in octal, or is too big.
M1_APART static M1Value faulty_number(M1Assembler *as, const M1Term *term, uint32_t reading) {
    M1Span span = m1_term_span(term);
    bool is_digit = (reading & M1_NUMBER_NOT_OCTAL) && term->decimal <= 9;
    M1DiagId id = is_digit ? M1_W_OCTAL_DIGIT : M1_E_BAD_NUMBER;
    const char *text =
        m1_report_is_wanted(as, id, span) ? m1_source_quote(as->diags->sources, span) : "";
    if (reading & M1_NUMBER_NOT_OCTAL) {
        M1Diagnostic *report = m1_report(as, id, span, "'%s' is not an octal number%s", text,
                                         is_digit ? ", and is taken at its face value" : "");
        if (term->decimal <= M1_WORD_MASK) {
            m1_diag_note(as->diags, report, (M1Span){0}, "for decimal %u, write '%u.' or '%o'",
                         term->decimal, term->decimal, term->decimal);
            m1_diag_fix(as->diags, report, span, "%u.", term->decimal);
            m1_diag_fix(as->diags, report, span, "%o", term->decimal);
        }
    } else {
        m1_report(as, id, span,
                  "'%s' does not fit in 18 bits; the largest number is 777777, "
                  "or 262143 in decimal",
                  text);
    }
    return is_digit ? m1_value_of_number(term->decimal) : M1_UNKNOWN_VALUE;
}

// Warns of a number whose radix may not be the one that its writer had in mind.
M1_APART static void check_radix(M1Assembler *as, const M1Term *term, bool is_decimal) {
    M1Radix *radix = &as->pass.radix;
    if (as->pass.mode != M1_MODE_EMIT || term->octal == term->decimal || term->decimal <= 9) {
        return;
    }
    if (is_decimal != radix->calls_are_decimal && !as->dialect.compiles_macros) {
        m1_report(
            as, M1_W_MACRO_RADIX, m1_term_span(term),
            "this number is %s, the radix where it is written; simtools macro1 reads it as %s, the "
            "radix that the calls leave\n"
            "define and call a macro in one radix, and let a body that changes it change it back",
            is_decimal ? "decimal" : "octal", is_decimal ? "octal" : "decimal");
    } else if (is_decimal && radix->inherited.start && !as->context.call) {
        M1Diagnostic *report =
            m1_report(as, M1_W_INHERITED_DECIMAL, m1_term_span(term),
                      "this number is decimal, because an earlier file left 'decimal' on");
        m1_diag_note(as->diags, report, radix->inherited,
                     "write 'octal' or 'decimal' below this title, or use macro1-link, which "
                     "begins each patch in octal");
        radix->inherited = (M1Span){0};
    }
}

static M1_INLINED bool is_read_in_decimal(M1Assembler *as, const M1Term *term) {
    if (as->context.kind == M1_CONTEXT_DEFINITION) {
        m1_term_binding(as, term)->is_decimal = as->pass.radix.is_decimal;
    }
    return as->context.macro ? m1_term_binding(as, term)->is_decimal : as->pass.radix.is_decimal;
}

static M1_INLINED const M1Value *number(M1Assembler *as, const M1Term *term) {
    bool is_decimal = is_read_in_decimal(as, term);
    uint32_t reading = is_decimal ? term->decimal : term->octal;
    if (M1_RARELY(reading > M1_WORD_MASK)) {
        return m1_pass_hold(as, faulty_number(as, term, reading));
    }
    if (M1_RARELY(is_decimal || as->pass.radix.calls_are_decimal)) {
        check_radix(as, term, is_decimal);
    }
    return m1_pass_hold(as, m1_value_of_number(reading));
}

static void set_radix(M1Assembler *as, bool is_decimal) {
    M1Radix *radix = &as->pass.radix;
    if (as->context.kind != M1_CONTEXT_CALL) {
        radix->is_decimal = is_decimal;
        radix->inherited = (M1Span){0};
    }
    if (as->context.kind != M1_CONTEXT_DEFINITION) {
        radix->calls_are_decimal = is_decimal;
    }
}

// A tag may be used above its definition, but a variable may not, and an assignment at its risk.
M1_APART static void check_early_use(M1Assembler *as, M1Entry *entry, M1Span span) {
    if (as->pass.evaluation.purpose == M1_FOR_ASSERTION && !as->context.macro) {
        as->pass.evaluation.is_stale |= entry->role == M1_ROLE_ASSIGNED;
        return;
    }
    if (entry->role == M1_ROLE_VARIABLE && !entry->is_excused) {
        M1Diagnostic *report = m1_report(
            as, M1_E_UNDECLARED_VARIABLE, span,
            "the variable '%s' is used before its declaration is assembled", entry->name.text);
        m1_diag_note(as->diags, report, entry->span, "it is declared here%s; %s",
                     entry->is_from_macro ? ", when this macro is first called" : "",
                     entry->is_array ? "move the 'dimension' up"
                                     : "give the earlier use the overbar too");
        entry->is_excused = report != NULL;
    }
    if (entry->doubt) {
        m1_forward_use(as, entry, span);
    }
}

// Returns the value of a symbol that is undefined, or that pass 1 could not settle.
M1_APART static const M1Value *doubtful(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    static const M1Value unknown = {.traits = M1_UNKNOWN | M1_OPERAND};
    M1Entry **blamed = &as->pass.evaluation.blamed;
    *blamed = *blamed ? *blamed : entry;
    if (entry->role == M1_ROLE_NONE) {
        m1_lookup_report_undefined(as, term, entry);
        return &unknown;
    }
    if (!as->pass.is_final) {
        return &entry->value;
    }
    M1Value settled = entry->value;
    settled.traits &= (uint16_t)~M1_DOUBTFUL;
    return m1_pass_hold(as, settled);
}

static M1_INLINED const M1Value *symbol(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    if (term->has_overbar) {
        m1_variables_mark(as, term, entry);
    }
    const M1Value *value = entry->role == M1_ROLE_NONE || entry->value.traits & M1_DOUBTFUL
                               ? doubtful(as, term, entry)
                               : &entry->value;
    if (as->pass.is_final) {
        if (m1_entry_lies_ahead(as, entry) && entry->role > M1_ROLE_PERMANENT) {
            check_early_use(as, entry, m1_term_span(term));
        }
        m1_mention_symbol(as, entry, m1_term_span(term), false);
    }
    return value;
}

// DEC's MACRO would use the value that a symbol had at the definition, and not at the call.
M1_APART static void check_binding(M1Assembler *as, const M1Term *term, const M1Entry *entry,
                                   M1Value then) {
    if (then.traits & M1_DOUBTFUL || entry->is_from_macro || entry->role != M1_ROLE_ASSIGNED) {
        return;
    }
    m1_report(as, M1_W_MACRO_SYMBOL, m1_term_span(term),
              "'%s' is %o at this call, but was %o at the definition, which is what DEC's MACRO "
              "would use\n"
              "pass it as an argument, and both agree",
              entry->name.text, entry->value.word, then.word);
}

// Notes a symbol's value at the definition of a body, and compares it with that at each call.
static void bind(M1Assembler *as, const M1Term *term, const M1Entry *entry, const M1Value *value) {
    M1Binding *binding = m1_term_binding(as, term);
    if (as->context.kind == M1_CONTEXT_DEFINITION) {
        binding->value = *value;
        binding->value.traits |= entry->doubt ? M1_PROVISIONAL : 0;
    } else if (binding->value.word != value->word && as->pass.is_final) {
        check_binding(as, term, entry, binding->value);
    }
}

static M1_INLINED const M1Value *name(M1Assembler *as, const M1Term *term) {
    const M1Dummy *dummy = m1_term_dummy(as, term);
    if (dummy) {
        if (M1_RARELY(as->pass.keeps_mentions)) {
            m1_mention_dummy(as, as->context.macro, dummy, m1_term_span(term), false);
        }
        return &dummy->value;
    }
    M1Entry *entry = m1_lookup_symbol(as, term);
    const M1Value *value = symbol(as, term, entry);
    if (as->context.macro) {
        bind(as, term, entry, value);
    }
    return value;
}

M1_INLINED const M1Value *m1_syllable_operand(M1Assembler *as, const M1Term *term) {
    return term->kind == M1_TERM_NAME     ? name(as, term)
           : term->kind == M1_TERM_NUMBER ? number(as, term)
                                          : m1_pass_hold(as, m1_core_here(as));
}

// Reads on from an open parenthesis or bracket to its close, if it has one.
static M1Value enclosed(M1Assembler *as) {
    M1Evaluation *evaluation = &as->pass.evaluation;
    M1Value outer = evaluation->value;
    m1_expression_sum(as);
    M1Value inner = evaluation->value;
    evaluation->value = outer;
    evaluation->next += evaluation->next < evaluation->end;
    return inner;
}

static M1Value constant(M1Assembler *as, const M1Term *opener) {
    M1Evaluation *evaluation = &as->pass.evaluation;
    evaluation->constant_depth++;
    M1Value content = enclosed(as);
    evaluation->constant_depth--;
    M1Span span = m1_source_join(m1_term_span(opener), m1_term_span(evaluation->next - 1));
    if (m1_pass_is_linted(as)) {
        m1_lint_value(as->lint, &content, span);
    }
    M1Value address = m1_constants_use(as, content, span);
    if (M1_RARELY(as->pass.keeps_mentions)) {
        m1_mention_constant(as, span, address);
    }
    return address;
}

// Returns the value of a syllable that begins with this term, and may have more.
M1_APART static M1Value compound(M1Assembler *as, const M1Term *term) {
    switch (term->kind) {
    case M1_TERM_FORMULA:
        as->pass.evaluation.next = m1_braces_end(term);
        return m1_braces_value(as, term, NULL);
    case M1_TERM_CONSTANT:
        return constant(as, term);
    case M1_TERM_GROUP:
        return enclosed(as);
    default:
        m1_report(as, M1_E_BAD_TEXT, m1_term_span(term - 1),
                  "this is the program's own '%s', but characters follow it as if it were '%s'\n"
                  "write '+' for the space after it, or give it another name",
                  term[-1].name->text, m1_name_of_pseudo(term[-1].name->pseudo));
        return M1_UNKNOWN_VALUE;
    }
}

M1_APART static M1Value keyword(M1Assembler *as, const M1Term *term, M1Pseudo pseudo) {
    if (m1_pseudo_takes_characters(pseudo)) {
        return m1_text_syllable(as, term);
    }
    set_radix(as, pseudo == M1_PSEUDO_DECIMAL);
    return (M1Value){0};
}

M1_INLINED const M1Value *m1_syllable_value(M1Assembler *as, const M1Term *term) {
    as->pass.evaluation.next = term + 1;
    M1Pseudo pseudo = term->kind == M1_TERM_NAME ? m1_lookup_syllable(as, term) : M1_PSEUDO_NONE;
    return pseudo                           ? m1_pass_hold(as, keyword(as, term, pseudo))
           : term->kind <= M1_TERM_LOCATION ? m1_syllable_operand(as, term)
                                            : m1_pass_hold(as, compound(as, term));
}
