// A name that the program defines, above or below, always means just that. Any other name is tried
// in lower case. Then a symbol is sought that agrees with it in six characters, as in simtools
// macro1, or in three if it came from a symbol tape. A macro or a pseudo-instruction needs to agree
// in only three, as in DEC's MACRO.

#include "asm/state.h"

#include "base/text.h"

#include <stdio.h>

// Returns the entry of the name's first characters, if anything has made one.
static M1Entry *find_prefix(M1Assembler *as, const M1Name *name, size_t length) {
    return name->length < length ? NULL : m1_symbols_find(as, name->lower->text, length);
}

static M1Entry *agreeing_in_six(M1Assembler *as, const M1Term *term) {
    const M1Entry *six = find_prefix(as, term->name, M1_LONG_NAME);
    M1Entry *entry =
        six && six->family && !six->family->symbols[1] ? six->family->symbols[0] : NULL;
    if (!entry || entry->role == M1_ROLE_NONE ||
        strncmp(entry->name.text, term->name->text, M1_LONG_NAME) != 0) {
        return NULL;
    }
    if (as->pass.is_final) {
        M1Diagnostic *report = m1_report(
            as, M1_W_SIX_CHARACTERS, m1_term_span(term),
            "'%s' is not defined, and is taken for '%s', which agrees in its first six characters",
            term->name->text, entry->name.text);
        m1_diag_note(as->diags, report, entry->span,
                     "'%s' is defined here; spell them alike, or define both", entry->name.text);
        m1_diag_fix(as->diags, term->has_overbar ? NULL : report, m1_term_span(term), "%s",
                    entry->name.text);
    }
    return entry;
}

static M1Entry *from_symbol_tape(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    M1Entry *taker = m1_name_entry(term->name->lower);
    M1Family *family = m1_symbols_family(as, &entry->name, M1_SHORT_NAME);
    if (!family->taker && taker != entry) {
        family->taker = taker;
    }
    if (entry->is_ambiguous) {
        m1_report(
            as, M1_E_AMBIGUOUS_SYMBOL, m1_term_span(term),
            "the symbol tape has more than one symbol that begins with '%s'\n"
            "a symbol tape keeps three characters of a name; take the symbols from the source",
            entry->name.text);
    } else if (taker != entry && taker != family->taker) {
        m1_report(
            as, M1_E_AMBIGUOUS_SYMBOL, m1_term_span(term),
            "'%s' and '%s' would both be the symbol tape's '%s', which keeps three characters",
            family->taker->name.text, taker->name.text, entry->name.text);
    } else if (taker != entry && m1_pass_is_linted(as)) {
        m1_lint_match(as->lint, M1_LINT_SYMBOL_TAPE, term, entry->name.text, entry->span);
    }
    return entry;
}

M1_APART static M1Entry *symbol_spelt_otherwise(M1Assembler *as, const M1Term *term, M1Entry *own) {
    m1_count_steps(as, 2, m1_term_span(term));
    if (own->is_of_one_call) {
        return own;
    }
    M1Entry *entry = own->is_declared ? own : m1_name_entry(own->name.lower);
    if (entry->role == M1_ROLE_IMPORTED) {
        return from_symbol_tape(as, term, entry);
    }
    if (entry != own && entry->role > M1_ROLE_PERMANENT && m1_pass_is_linted(as)) {
        m1_lint_match(as->lint, M1_LINT_LOWER_CASE, term, entry->name.text, entry->span);
    }
    if (entry->role != M1_ROLE_NONE || entry->is_declared || term->name->is_local) {
        return entry;
    }
    M1Entry *other = term->name->has_underscore ? NULL : agreeing_in_six(as, term);
    if (other) {
        return other;
    }
    other = find_prefix(as, term->name, M1_SHORT_NAME);
    return other && other->role == M1_ROLE_IMPORTED ? from_symbol_tape(as, term, other) : own;
}

M1_INLINED M1Entry *m1_lookup_symbol(M1Assembler *as, const M1Term *term) {
    M1Entry *own = m1_term_entry(as, term);
    bool is_meant = own->role == M1_ROLE_NONE ? own->is_declared : !own->is_ambiguous;
    return is_meant ? own : symbol_spelt_otherwise(as, term, own);
}

// Returns how far a name is from a macro's, in the six characters that count. A true abbreviation
// is nearer than any slip.
static unsigned distance_to(const M1Name *name, const M1Macro *macro) {
    char written[M1_LONG_NAME + 1];
    char meant[M1_LONG_NAME + 1];
    snprintf(written, sizeof written, "%.*s", M1_LONG_NAME, name->text);
    snprintf(meant, sizeof meant, "%.*s", M1_LONG_NAME, macro->name->text);
    return m1_text_distance(written, meant, M1_LONG_NAME) +
           (m1_name_abbreviates(written, meant) ? 0 : M1_LONG_NAME);
}

typedef struct {
    M1Macro *macro;
    unsigned distance;
} Candidate;

// Finds the two macros that are nearest to the name, among those that begin with its three
// characters. Of equals the older wins, and DEC's MACRO goes by age alone.
static void find_nearest(M1Assembler *as, const M1Term *term, Candidate nearest[2]) {
    enum { STEPS_FOR_A_DISTANCE = 10 };
    const M1Entry *three = find_prefix(as, term->name, M1_SHORT_NAME);
    size_t count = three && three->family ? three->family->macros.count : 0;
    m1_count_steps(as, count * STEPS_FOR_A_DISTANCE, m1_term_span(term));
    for (size_t i = 0; i < count; i++) {
        M1Macro *macro = m1_macro_visible(as, three->family->macros.items[i]);
        if (!macro) {
            continue;
        }
        Candidate next = {
            macro, count == 1 || as->dialect.short_names ? 1 : distance_to(term->name, macro)};
        if (!nearest[0].macro || next.distance < nearest[0].distance) {
            nearest[1] = nearest[0];
            nearest[0] = next;
        } else if (!nearest[1].macro || next.distance < nearest[1].distance) {
            nearest[1] = next;
        }
    }
}

static void warn_of_abbreviation(M1Assembler *as, const M1Term *term, const char *meant,
                                 const char *rival) {
    const char *name = term->name->text;
    M1Diagnostic *report = NULL;
    if (rival) {
        report = m1_report(as, M1_W_ODD_ABBREVIATION, m1_term_span(term),
                           "'%s' could stand for '%s' or '%s', and is taken for '%s'\n"
                           "write the whole name",
                           name, meant, rival, meant);
    } else if (!m1_name_abbreviates(name, meant)) {
        report = m1_report(as, M1_W_ODD_ABBREVIATION, m1_term_span(term),
                           "'%s' is taken for '%s', which begins with the same three characters\n"
                           "write the whole name",
                           name, meant);
    }
    m1_diag_fix(as->diags, report, m1_term_span(term), "%s", meant);
    m1_diag_fix(as->diags, rival ? report : NULL, m1_term_span(term), "%s", rival ? rival : "");
}

// A macro named `terminal` or `charge` must not take `term` and `char` away.
static bool is_customary(const M1Name *name) {
    return name->fit == M1_FIT_ABBREVIATION &&
           (name->pseudo == M1_PSEUDO_TERMINATE || m1_pseudo_takes_characters(name->pseudo));
}

M1_APART static M1Operation abbreviated(M1Assembler *as, const M1Term *term, bool warns) {
    const M1Name *name = term->name;
    Candidate nearest[2] = {{0}};
    if (!is_customary(name)) {
        find_nearest(as, term, nearest);
    }
    M1Macro *macro = nearest[0].macro;
    bool fits_macro = macro && m1_name_abbreviates(name->text, macro->name->text);
    const char *pseudo = name->pseudo ? m1_name_of_pseudo(name->pseudo) : NULL;
    if (pseudo &&
        (!macro || as->dialect.short_names || (name->fit != M1_FIT_LOOSE && !fits_macro))) {
        // A name such as `state` with a tab after it is more likely a tag that lacks its comma.
        bool lacks_comma = name->fit == M1_FIT_LOOSE && name->pseudo >= M1_PSEUDO_DEFINE &&
                           name->pseudo < M1_PSEUDO_CONSTANTS && !as->dialect.short_names &&
                           *m1_term_text_after(as, term) == '\t';
        if (warns && !lacks_comma) {
            warn_of_abbreviation(as, term, pseudo, fits_macro ? macro->name->text : NULL);
        }
        return (M1Operation){.pseudo = lacks_comma ? M1_PSEUDO_NONE : name->pseudo};
    }
    if (macro && warns) {
        bool agrees_in_six = fits_macro && name->length >= M1_LONG_NAME;
        const M1Macro *second = agrees_in_six && nearest[1].distance ? NULL : nearest[1].macro;
        warn_of_abbreviation(as, term, macro->name->text,
                             second          ? second->name->text
                             : agrees_in_six ? NULL
                                             : pseudo);
    }
    return (M1Operation){.macro = macro};
}

// The name of a newer instruction gives way to a macro that it abbreviates, as `asc` to `ascend`.
static M1_INLINED bool is_symbol(const M1Entry *entry) {
    return entry->role != M1_ROLE_NONE && !(entry->is_newcomer && entry->family);
}

M1_APART static M1Operation operation_named(M1Assembler *as, const M1Term *term, bool warns) {
    const M1Name *name = term->name;
    if (as->dialect.short_names && name->length <= M1_SHORT_NAME) {
        return (M1Operation){0};
    }
    const M1Entry *own = m1_symbols_macro_entry(as, name);
    const M1Entry *lower = m1_name_entry(name->lower);
    M1Macro *macro = m1_macro_visible(as, own);
    if (!macro && !own->is_declared) {
        macro = m1_macro_visible(as, lower);
        if (macro && warns && m1_pass_is_linted(as)) {
            m1_lint_match(as->lint, M1_LINT_LOWER_CASE, term, lower->name.text, macro->span);
        }
    }
    if (macro || name->fit == M1_FIT_WHOLE) {
        return (M1Operation){macro, macro ? M1_PSEUDO_NONE : name->pseudo};
    }
    bool is_own = name->has_underscore || own->is_declared || lower->is_declared ||
                  is_symbol(lower) || (own->is_macro_name && !is_customary(name));
    return is_own && !as->dialect.short_names ? (M1Operation){0}
                                              : abbreviated(as, term, warns && as->pass.is_final);
}

M1_INLINED M1Operation m1_lookup_operation(M1Assembler *as, const M1Term *term, bool warns) {
    const M1Entry *entry = m1_name_entry(term->name);
    bool is_value = (is_symbol(entry) && !entry->macro) || entry->slot;
    if (is_value || m1_term_dummy(as, term)) {
        return (M1Operation){0};
    }
    M1Operation operation = operation_named(as, term, warns);
    if (warns && M1_RARELY(as->pass.keeps_mentions)) {
        m1_mention_operation(as, operation, m1_term_span(term));
    }
    return operation;
}

M1_APART static M1Pseudo syllable_named(M1Assembler *as, const M1Term *term) {
    const M1Name *name = term->name;
    const char *after = m1_term_text_after(as, term);
    bool fits = !term->has_overbar;
    if (m1_pseudo_is_radix(name->pseudo)) {
        // After another syllable, `deck` is more likely a misspelt symbol than `decimal`.
        fits &= name->fit != M1_FIT_LOOSE ||
                (term == as->pass.evaluation.first && as->pass.evaluation.purpose <= M1_FOR_ORIGIN);
    } else {
        fits &= *after == ' ' || (*after == '\t' && name->fit != M1_FIT_LOOSE);
        fits = fits && (name->fit != M1_FIT_LOOSE ||
                        m1_characters_read(&as->syntax.keyboard, name, after).length);
    }
    return fits ? m1_lookup_operation(as, term, false).pseudo : M1_PSEUDO_NONE;
}

M1_INLINED M1Pseudo m1_lookup_syllable(M1Assembler *as, const M1Term *term) {
    return M1_RARELY(term->name->may_be_syllable) ? syllable_named(as, term) : M1_PSEUDO_NONE;
}
