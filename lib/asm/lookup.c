// What a name stands for when it has no definition as written: the same in lower case, a symbol
// that agrees in six characters, one from a symbol tape, or a macro or pseudo-instruction that it
// abbreviates.

#include "asm/lookup.h"

#include "asm/limit.h"
#include "asm/report.h"

M1Entry *m1_lookup_new_entry(M1Assembler *as, M1Name *name) {
    name->entry = M1_NEW(as->arena, M1Entry, 1);
    name->entry->name = name;
    return name->entry;
}

static M1Name *lower_case(M1Assembler *as, M1Name *name) {
    return name->has_capital ? m1_name_in_case(&as->syntax.names, name, false) : name;
}

M1Prefix *m1_lookup_prefix(M1Assembler *as, M1Name *name, size_t length) {
    M1Entry *entry =
        m1_lookup_entry(as, lower_case(as, m1_name_prefix(&as->syntax.names, name, length)));
    if (!entry->prefix) {
        entry->prefix = M1_NEW(as->arena, M1Prefix, 1);
    }
    return entry->prefix;
}

// The entry of a name's first characters, if anything has made one.
static M1Entry *find_prefix(M1Assembler *as, M1Name *name, size_t length) {
    name = lower_case(as, name);
    if (name->length < length) {
        return NULL;
    }
    const M1Name *found = m1_name_find(&as->syntax.names, name->text, length);
    return found ? found->entry : NULL;
}

M1Entry *m1_lookup_macro_entry(M1Assembler *as, M1Name *name) {
    if (as->dialect->short_names) {
        name = m1_name_prefix(&as->syntax.names, lower_case(as, name), M1_LONG_NAME);
    }
    return m1_lookup_entry(as, name);
}

// In each pass, a macro exists from the end of its definition on.
M1Macro *m1_lookup_visible(const M1Assembler *as, const M1Entry *entry) {
    M1Macro *macro = entry ? entry->macro : NULL;
    if (macro && (macro->is_unfinished ||
                  (macro->pass != as->pass_number && macro->pass >= as->first_pass))) {
        return macro->shadowed;
    }
    return macro;
}

static M1Entry *agreeing_in_six(M1Assembler *as, const M1Term *term) {
    const M1Entry *six = find_prefix(as, term->name, M1_LONG_NAME);
    M1Entry *entry =
        six && six->prefix && !six->prefix->symbols[1] ? six->prefix->symbols[0] : NULL;
    if (!entry || entry->role == M1_ROLE_NONE ||
        strncmp(entry->name->text, term->name->text, M1_LONG_NAME) != 0) {
        return NULL;
    }
    if (as->pass.is_final) {
        M1Diagnostic *report = m1_report(
            as, M1_W_SIX_CHARACTERS, m1_term_span(term),
            "'%s' is not defined, and is taken for '%s', which agrees in its first six characters",
            term->name->text, entry->name->text);
        m1_diag_note(as->diags, report, entry->span,
                     "'%s' is defined here; spell them alike, or define both", entry->name->text);
    }
    return entry;
}

static M1Entry *from_symbol_tape(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    M1Entry *taker = m1_lookup_entry(as, lower_case(as, term->name));
    M1Prefix *prefix = m1_lookup_prefix(as, entry->name, M1_SHORT_NAME);
    if (!prefix->taker && taker != entry) {
        prefix->taker = taker;
    }
    if (entry->is_ambiguous) {
        M1Diagnostic *report = m1_report(
            as, M1_E_AMBIGUOUS_SYMBOL, m1_term_span(term),
            "the symbol tape has more than one symbol that begins with '%s'", entry->name->text);
        m1_report_advice(
            as, report,
            "a symbol tape keeps three characters of a name; take the symbols from the source");
    } else if (taker != entry && taker != prefix->taker) {
        m1_report(
            as, M1_E_AMBIGUOUS_SYMBOL, m1_term_span(term),
            "'%s' and '%s' would both be the symbol tape's '%s', which keeps three characters",
            prefix->taker->name->text, taker->name->text, entry->name->text);
    } else if (taker != entry && m1_walk_is_linted(as)) {
        m1_lint_match(as->lint, M1_LINT_SYMBOL_TAPE, term, entry->name->text, entry->span);
    }
    return entry;
}

M1Entry *m1_lookup_symbol(M1Assembler *as, const M1Term *term) {
    m1_limit_steps(as, 2, m1_term_span(term)); // a search costs more than a syllable
    M1Entry *own = m1_lookup_own(as, term->name);
    M1Entry *entry = own;
    if (own->role == M1_ROLE_NONE && !term->name->is_symbol) {
        entry = m1_lookup_entry(as, lower_case(as, term->name));
    }
    if (entry->role == M1_ROLE_IMPORTED) {
        return from_symbol_tape(as, term, entry);
    }
    if (entry != own && entry->role > M1_ROLE_PERMANENT && m1_walk_is_linted(as)) {
        m1_lint_match(as->lint, M1_LINT_LOWER_CASE, term, entry->name->text, entry->span);
    }
    if (entry->role != M1_ROLE_NONE || entry->name->is_symbol || as->dialect->short_names) {
        return entry;
    }
    M1Entry *other = agreeing_in_six(as, term);
    if (other) {
        return other;
    }
    other = find_prefix(as, term->name, M1_SHORT_NAME);
    return other && other->role == M1_ROLE_IMPORTED ? from_symbol_tape(as, term, other) : own;
}

static void tell_abbreviation(M1Assembler *as, const M1Term *term, const char *meant,
                              const char *other) {
    const char *name = term->name->text;
    M1Diagnostic *report = NULL;
    if (other) {
        report = m1_report(as, M1_W_ODD_ABBREVIATION, m1_term_span(term),
                           "'%s' could stand for '%s' or '%s', and is taken for '%s'", name, meant,
                           other, meant);
    } else if (!m1_name_abbreviates(name, meant)) {
        report = m1_report(as, M1_W_ODD_ABBREVIATION, m1_term_span(term),
                           "'%s' is taken for '%s', which begins with the same three characters",
                           name, meant);
    }
    m1_report_advice(as, report, "write the whole name");
}

static M1Operation abbreviated(M1Assembler *as, const M1Term *term, bool tells) {
    const M1Name *name = term->name;
    const M1Entry *entry = find_prefix(as, term->name, M1_LONG_NAME);
    bool agrees_in_six = entry && entry->prefix && m1_lookup_visible(as, entry->prefix->macros[0]);
    entry = agrees_in_six ? entry : find_prefix(as, term->name, M1_SHORT_NAME);
    M1Macro *macro =
        entry && entry->prefix ? m1_lookup_visible(as, entry->prefix->macros[0]) : NULL;
    const char *pseudo = name->pseudo ? m1_name_of_pseudo(name->pseudo) : NULL;
    if (pseudo &&
        (!macro || as->dialect->short_names ||
         (name->fit != M1_FIT_LOOSE && !m1_name_abbreviates(name->text, macro->name->text)))) {
        if (tells) {
            bool is_doubtful = macro && m1_name_abbreviates(name->text, macro->name->text);
            tell_abbreviation(as, term, pseudo, is_doubtful ? macro->name->text : NULL);
        }
        return (M1Operation){.pseudo = name->pseudo};
    }
    if (macro && tells) {
        const M1Macro *second = m1_lookup_visible(as, entry->prefix->macros[1]);
        tell_abbreviation(as, term, macro->name->text,
                          second          ? second->name->text
                          : agrees_in_six ? NULL
                                          : pseudo);
    }
    return (M1Operation){.macro = macro};
}

static M1Operation operation_named(M1Assembler *as, const M1Term *term, bool tells) {
    M1Name *name = term->name;
    if (as->dialect->short_names && name->length <= M1_SHORT_NAME) {
        return (M1Operation){0};
    }
    M1Name *lower = lower_case(as, name);
    const M1Entry *entry = m1_lookup_macro_entry(as, name);
    M1Macro *macro = m1_lookup_visible(as, entry);
    if (!macro && !name->is_symbol) {
        macro = m1_lookup_visible(as, lower->entry);
        if (macro && tells && m1_walk_is_linted(as)) {
            m1_lint_match(as->lint, M1_LINT_LOWER_CASE, term, lower->text, macro->header->span);
        }
    }
    if (macro || name->fit == M1_FIT_WHOLE) {
        return (M1Operation){macro, macro ? M1_PSEUDO_NONE : name->pseudo};
    }
    if (!as->dialect->short_names) {
        // Whatever the program defines by this very name, above or below, is meant.
        const M1Entry *symbol = m1_lookup_entry(as, lower);
        if (name->is_symbol || lower->is_symbol || name->is_macro || symbol->role != M1_ROLE_NONE) {
            return (M1Operation){0};
        }
    }
    return abbreviated(as, term, tells);
}

M1Operation m1_lookup_operation(M1Assembler *as, const M1Term *term, bool tells) {
    if (m1_walk_is_bound(as)) {
        uint32_t callee = m1_walk_binding(as->pass.call->macro, term)->callee;
        if (callee) {
            return (M1Operation){.macro = as->macros.items[callee - 1]};
        }
        return (M1Operation){.pseudo = term->name->length > M1_SHORT_NAME ? term->name->pseudo : 0};
    }
    M1Operation operation = operation_named(as, term, tells && as->pass.is_final);
    if (as->pass.defining && operation.macro) {
        m1_walk_binding(as->pass.defining, term)->callee = operation.macro->number;
    }
    return operation;
}

M1Pseudo m1_lookup_radix(M1Assembler *as, const M1Term *term) {
    const M1Name *name = term->name;
    if ((name->pseudo != M1_PSEUDO_DECIMAL && name->pseudo != M1_PSEUDO_OCTAL) ||
        term->has_overbar) {
        return M1_PSEUDO_NONE;
    }
    // After another syllable, `deck` is more likely a misspelt symbol than `decimal`.
    if (name->fit == M1_FIT_LOOSE && term != as->pass.loose_head) {
        return M1_PSEUDO_NONE;
    }
    return m1_lookup_operation(as, term, false).pseudo;
}
