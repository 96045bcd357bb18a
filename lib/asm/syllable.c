// The values of syllables, where finding one takes more than fetching it.

#include "asm/syllable.h"

#include "asm/bound.h"
#include "asm/constants.h"
#include "asm/define.h"
#include "asm/expression.h"
#include "asm/forward.h"
#include "asm/lookup.h"
#include "asm/report.h"
#include "asm/undefined.h"
#include "asm/variables.h"
#include "lint/lint.h"

static const M1Value unknown = {.traits = M1_UNKNOWN | M1_OPERAND};

static M1Value plain(M1Word word) {
    return (M1Value){.word = word, .traits = M1_OPERAND};
}

static M1Value odd_number(M1Assembler *as, const M1Term *term, uint32_t reading) {
    M1Span span = m1_term_span(term);
    bool is_digit = (reading & M1_NUMBER_NOT_OCTAL) && term->decimal <= 9;
    M1DiagId id = is_digit ? M1_W_OCTAL_DIGIT : M1_E_BAD_NUMBER;
    const char *text = m1_report_is_wanted(as, id, span) ? m1_report_text(as, span) : "";
    if (reading & M1_NUMBER_NOT_OCTAL) {
        M1Diagnostic *report = m1_report(as, id, span, "'%s' is not an octal number%s", text,
                                         is_digit ? ", and is taken at its face value" : "");
        if (term->decimal <= M1_WORD_MASK) {
            m1_diag_note(as->diags, report, (M1Span){0}, "for decimal %u, write '%u.' or '%o'",
                         term->decimal, term->decimal, term->decimal);
        }
    } else {
        m1_report(as, id, span,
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
        M1Diagnostic *report = m1_report(
            as, M1_W_MACRO_RADIX, m1_term_span(term),
            "this number is %s, the radix where it is written; simtools macro1 reads it as %s, the "
            "radix that the calls leave",
            is_decimal ? "decimal" : "octal", is_decimal ? "octal" : "decimal");
        m1_report_advice(
            as, report,
            "define and call a macro in one radix, and let a body that changes it change it back");
    } else if (is_decimal && as->pass.inherited_decimal.start && !as->pass.call) {
        M1Diagnostic *report =
            m1_report(as, M1_W_INHERITED_DECIMAL, m1_term_span(term),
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

static M1Value symbol(M1Assembler *as, const M1Term *term) {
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
        m1_variables_mark(as, term, entry);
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
        M1Diagnostic *report = m1_report(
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
    M1Diagnostic *report = m1_report(as, M1_W_MACRO_SYMBOL, m1_term_span(term),
                                     "'%s' is %o at this call, but was %o at the definition, "
                                     "which is what DEC's MACRO would use",
                                     entry->name->text, now.word, then.word);
    m1_report_advice(as, report, "pass it as an argument, and both agree");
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
        m1_report_refusal(as, "uds", m1_term_span(term),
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

static M1Value constant(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    const M1Term *opener = (*cursor)++;
    if (as->pass.is_compiling && as->pass.undefined_is_allowed) {
        m1_report_refusal(as, "", m1_term_span(opener),
                          "in a macro, DEC's MACRO would store this constant at every call");
    }
    const char *outer_code = as->pass.undefined_code;
    as->pass.undefined_code = "usc";
    if (as->pass.constant_depth++ == as->dialect->most_constant_depth &&
        as->dialect->most_constant_depth) {
        m1_report_refusal(as, "tmc", m1_term_span(opener),
                          "DEC's MACRO nests constants at most %d deep",
                          as->dialect->most_constant_depth);
    }
    M1Value value = m1_expression_sum(as, cursor, end);
    as->pass.constant_depth--;
    as->pass.undefined_code = outer_code;
    M1Span span =
        m1_source_join(m1_term_span(opener), m1_term_span(*cursor < end ? *cursor : end - 1));
    if (m1_walk_is_linted(as)) {
        m1_lint_value(as->lint, value, span, as->pass.is_decimal);
    }
    value = m1_constants_use(as, value, span);
    // MACRO loses the sign before a constant that has no address yet, or has address 0.
    if (opener->is_negated && as->dialect->undefined_is_minus_zero && !m1_walk_macro(as) &&
        !m1_word_to_int(value.word)) {
        value.word = m1_word_negate(value.word);
    }
    return value;
}

static M1Value value_of(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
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
                         .place = m1_place_at(as->pass.location & M1_ADDRESS_MASK),
                         .traits = M1_OPERAND | M1_ADDRESS |
                                   (!as->pass.location_is_unknown          ? 0
                                    : as->dialect->undefined_is_minus_zero ? M1_UNPLACED
                                                                           : M1_UNKNOWN)};
    case M1_TERM_CONSTANT:
        return constant(as, cursor, end);
    case M1_TERM_GROUP:
        ++*cursor;
        return m1_expression_sum(as, cursor, end);
    default:
        return plain(term->codes);
    }
}

// After `decimal` or `octal`, MACRO forgets that an expression has begun, unless that is a word.
static void check_last_radix(M1Assembler *as, const M1Term *term, const M1Term *end) {
    bool is_word = strcmp(as->pass.undefined_code, "usw") == 0 && !as->pass.undefined_is_allowed;
    if (!is_word && (term + 1 == end || term[1].kind == M1_TERM_CLOSE) &&
        m1_lookup_radix(as, term)) {
        m1_report_refusal(as, "", m1_term_span(term),
                          "DEC's MACRO needs a syllable after '%s' here", term->name->text);
    }
}

M1Value m1_syllable(M1Assembler *as, const M1Term **cursor, const M1Term *end) {
    const M1Term *term = *cursor;
    if (as->dialect->refuses_extensions && term->kind == M1_TERM_NAME) {
        check_last_radix(as, term, end);
    }
    M1Value value = value_of(as, cursor, end);
    if (as->pass.is_binding) {
        m1_bound_set_aside(as, term, &value);
    }
    return value;
}
