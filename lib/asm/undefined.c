// A name with no value is seldom just a name with no value. It may be a macro or a keyword in the
// wrong place, a misspelling, or a tag that pass 1 could not settle. The report says which.

#include "asm/state.h"

#include "base/text.h"
#include "pdp1/instructions.h"

#include <strings.h>

typedef struct {
    M1NearestName name;
    M1Span span; // Where the best name is defined.
} Search;

static void consider(M1Assembler *as, Search *search, const char *name, M1Span span) {
    if (search->name.too_far && m1_count_guess(as, 1) && strcmp(search->name.wanted, name) != 0 &&
        m1_text_offer_name(&search->name, name)) {
        search->span = span;
    }
}

static void suggest(M1Assembler *as, M1Diagnostic *report, const M1Name *name, M1Span span) {
    const M1SymbolTable *table = &as->table;
    Search search = {
        .name = {name->text, .too_far = 1U + (name->length >= 2) + (name->length >= 6)}};
    const M1Macro *inside = as->context.macro;
    for (size_t i = 1; inside && i < inside->dummies.count; i++) {
        consider(as, &search, inside->dummies.items[i].entry->name.text, (M1Span){0});
    }
    for (size_t i = 0; i < table->symbols.count; i++) {
        const M1Entry *entry = table->symbols.items[i];
        if (entry->role != M1_ROLE_NONE) {
            consider(as, &search, entry->name.text, entry->span);
        }
    }
    for (size_t i = 0; i < table->macros.count; i++) {
        consider(as, &search, table->macros.items[i]->name->text, table->macros.items[i]->span);
    }
    for (size_t i = 0; i < m1_instruction_count; i++) {
        consider(as, &search, m1_instructions[i].name, (M1Span){0});
    }
    for (M1Pseudo pseudo = M1_PSEUDO_NONE + 1; pseudo < M1_PSEUDOS; pseudo++) {
        consider(as, &search, m1_name_of_pseudo(pseudo), (M1Span){0});
    }
    const char *best = search.name.best;
    if (best) {
        m1_diag_note(as->diags, report, search.span, "did you mean '%s'?", best);
        // Where the text has a local name, the routine's name is left off the fix too.
        size_t routine = name->length > span.length ? name->length - span.length : 0;
        bool is_local = strncmp(best, name->text, routine + 1) == 0;
        m1_diag_fix(as->diags, report, span, "%s", best + (is_local ? routine : 0));
    }
}

// Reports a macro or a pseudo-instruction where a symbol should be, and returns whether it is one.
static bool is_misplaced(M1Assembler *as, const M1Term *term) {
    M1Span span = m1_term_span(term);
    const char *name = term->name->text;
    M1Operation operation = m1_lookup_operation(as, term, false);
    const M1Macro *macro = m1_symbols_macro_entry(as, term->name)->macro;
    if (operation.macro && m1_name_abbreviates(name, operation.macro->name->text)) {
        macro = operation.macro;
    }
    if (macro && macro != operation.macro) {
        M1Diagnostic *report = m1_report(as, M1_E_EARLY_CALL, span,
                                         "the macro '%s' is called above its definition", name);
        m1_diag_note(as->diags, report, macro->span, "it is defined here; move that up");
    } else if (macro) {
        m1_report(as, M1_E_BAD_CALL, span,
                  "the macro '%s' is called inside an expression\n"
                  "a call is a statement of its own, after a tab or on a new line",
                  name);
    } else if (operation.pseudo && term->name->fit != M1_FIT_LOOSE) {
        m1_report(as, M1_E_BAD_EXPRESSION, span, "the pseudo-instruction '%s' cannot stand here",
                  m1_name_of_pseudo(operation.pseudo));
    } else {
        return false;
    }
    return true;
}

static bool may_be_meant_as_tag(const M1Assembler *as, const M1Term *term) {
    return strchr(" \t\n", *m1_term_text_after(as, term)) &&
           m1_source_begins_line(as->diags->sources, m1_term_span(term));
}

static void explain(M1Assembler *as, M1Diagnostic *report, const M1Term *term,
                    const M1Entry *entry) {
    if (term->name->is_local && !entry->is_of_one_call && as->pass.routine) {
        m1_diag_note(as->diags, report, m1_name_entry(as->pass.routine)->span,
                     "below this tag, it is short for '%s'", entry->name.text);
    }
    if (entry->is_of_one_call && !entry->is_declared) {
        m1_diag_note(
            as->diags, report, (M1Span){0},
            "a local name in a macro belongs to that call; pass the caller's as an argument");
    } else if (entry->is_expunged) {
        m1_diag_note(as->diags, report, as->table.expunge, "this 'expunge' has removed it");
    } else if (strcasecmp(entry->name.text, "org") == 0 && !entry->is_declared) {
        m1_diag_note(as->diags, report, (M1Span){0}, "a slash sets the location, as in '100/'");
    } else if (!entry->is_declared) {
        suggest(as, report, &entry->name, m1_term_span(term));
        m1_diag_note(as->diags, entry->span.start ? report : NULL, entry->span,
                     "if this is meant as its label, put a comma after it");
    } else if (entry->span.start) {
        m1_diag_note(
            as->diags, report, entry->span,
            "pass 1 could give it no value here, for want of %s%s%s; define that further up",
            entry->wanted ? "'" : "", entry->wanted ? entry->wanted->name.text : "a later symbol",
            entry->wanted ? "'" : "");
    }
}

void m1_lookup_report_undefined(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    const M1Evaluation *evaluation = &as->pass.evaluation;
    if (!as->pass.is_final || evaluation->purpose == M1_FOR_CONDITION) {
        if (!entry->is_declared && may_be_meant_as_tag(as, term)) {
            entry->span = m1_term_span(term);
        }
        return;
    }
    // An expression that stands alone, as in a script, is answered each time that it is asked.
    bool is_excused = entry->is_excused && as->unit.assembly;
    bool is_harmless = evaluation->purpose == M1_FOR_CHECK && !evaluation->constant_depth;
    if (is_excused || is_harmless || is_misplaced(as, term)) {
        return;
    }
    M1Diagnostic *report =
        m1_report(as, M1_E_UNDEFINED_SYMBOL, m1_term_span(term), "'%s' is not defined%s",
                  term->name->text, entry->is_declared ? " when this line is assembled" : "");
    if (report) {
        entry->is_excused = true;
        explain(as, report, term, entry);
    }
}
