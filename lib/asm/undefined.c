// Explaining a name that has no value: what else it is, or which name was probably meant.

#include "asm/undefined.h"

#include "asm/lookup.h"
#include "asm/report.h"
#include "base/text.h"

#include <strings.h>

// Suggestions stop here, so that many errors in a huge program take no longer than a few.
enum { MOST_COMPARISONS = 2000000 };

typedef struct {
    const char *wanted;
    unsigned distance; // that a name must beat
    const char *best;
    M1Span span;
} Search;

const char *m1_undefined_code(const M1Assembler *as, size_t length, bool has_capital) {
    const char *code = as->pass.undefined_code;
    if (length > M1_SHORT_NAME) {
        return "ipi";
    }
    if (as->pass.defining && has_capital) {
        return "uds";
    }
    return as->pass.defining && strcmp(code, "usw") == 0 ? "usm" : code;
}

static void consider(M1Assembler *as, Search *search, const char *name, M1Span span) {
    if (search->distance == 0 || as->comparisons > MOST_COMPARISONS) {
        return;
    }
    as->comparisons++;
    unsigned distance = m1_text_distance(search->wanted, name, search->distance - 1);
    if (distance < search->distance && strcmp(search->wanted, name) != 0) {
        *search = (Search){search->wanted, distance, name, span};
    }
}

static void suggest(M1Assembler *as, M1Diagnostic *report, const M1Name *name) {
    Search search = {.wanted = name->text,
                     .distance = name->length < 2   ? 1
                                 : name->length < 6 ? 2
                                                    : 3};
    const M1Macro *inside = m1_walk_macro(as);
    for (size_t i = 1; inside && i < inside->dummies.count; i++) {
        consider(as, &search, inside->dummies.items[i]->name->text, (M1Span){0});
    }
    for (size_t i = 0; i < as->symbols.count; i++) {
        const M1Entry *entry = as->symbols.items[i];
        if (entry->role != M1_ROLE_NONE) {
            consider(as, &search, entry->name->text, entry->span);
        }
    }
    for (size_t i = 0; i < as->macros.count; i++) {
        consider(as, &search, as->macros.items[i]->name->text, as->macros.items[i]->header->span);
    }
    for (size_t i = 0; i < m1_instruction_count; i++) {
        consider(as, &search, m1_instructions[i].name, (M1Span){0});
    }
    for (M1Pseudo pseudo = M1_PSEUDO_DEFINE; pseudo <= M1_PSEUDO_NOINPUT; pseudo++) {
        consider(as, &search, m1_name_of_pseudo(pseudo), (M1Span){0});
    }
    if (search.best) {
        m1_diag_note(as->diags, report, search.span, "did you mean '%s'?", search.best);
    }
}

// Returns whether the name is a macro or a pseudo-instruction, which has been reported.
static bool is_misplaced(M1Assembler *as, const M1Term *term) {
    M1Span span = m1_term_span(term);
    const char *name = term->name->text;
    M1Operation operation = m1_lookup_operation(as, term, false);
    const M1Macro *later = m1_lookup_macro_entry(as, term->name)->macro;
    if (operation.macro && m1_name_abbreviates(name, operation.macro->name->text)) {
        later = operation.macro;
    }
    if (later && later != operation.macro) {
        M1Diagnostic *report = m1_report(as, M1_E_BAD_CALL, span,
                                         "the macro '%s' is called above its definition", name);
        m1_diag_note(as->diags, m1_report_code(report, "ipi"), later->header->span,
                     "it is defined here; move that up");
    } else if (later) {
        M1Diagnostic *report = m1_report(as, M1_E_BAD_CALL, span,
                                         "the macro '%s' is called inside an expression", name);
        m1_report_advice(as, report,
                         "a call is a statement of its own, after a tab or on a new line");
    } else if (operation.pseudo && term->name->fit != M1_FIT_LOOSE) {
        m1_report(as, M1_E_BAD_EXPRESSION, span, "the pseudo-instruction '%s' cannot stand here",
                  m1_name_of_pseudo(operation.pseudo));
    } else if (as->dialect->short_names && (operation.pseudo || operation.macro)) {
        m1_report_refusal(
            as, "", span, "DEC's MACRO takes '%s' for '%s'; a symbol has at most three characters",
            name,
            operation.macro ? operation.macro->name->text : m1_name_of_pseudo(operation.pseudo));
    } else {
        return false;
    }
    return true;
}

static bool begins_line(const M1Assembler *as, const M1Term *term) {
    const char *text = m1_source_text(as->diags->sources, m1_term_span(term));
    return strchr(" \t\n", text[term->length]) &&
           m1_source_begins_line(as->diags->sources, m1_term_span(term));
}

void m1_undefined_report(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    const M1Name *name = term->name;
    bool is_too_long = as->dialect->short_names && name->length > M1_SHORT_NAME;
    // An expression that stands alone is asked for each time, and so is answered each time.
    bool is_excused = entry->is_excused && as->assembly;
    if (!as->pass.is_final && term == as->pass.loose_head && !name->is_symbol &&
        begins_line(as, term)) {
        entry->span = m1_term_span(term);
    }
    if (is_excused || (!is_too_long && (!as->pass.is_final || (as->pass.undefined_is_allowed &&
                                                               !as->pass.constant_depth)))) {
        return;
    }
    if (is_misplaced(as, term)) {
        return;
    }
    M1Span span = m1_term_span(term);
    if (is_too_long) {
        M1Diagnostic *report = m1_report_refusal(
            as, "ipi", span, "'%s' is no macro or pseudo-instruction, and too long for a symbol",
            name->text);
        m1_report_advice(as, report, "in DEC's MACRO a symbol has at most three characters");
        entry->is_excused = report != NULL;
        return;
    }
    M1Diagnostic *report = m1_report(
        as, M1_E_UNDEFINED_SYMBOL, span, "'%s' is not defined%s", name->text,
        entry->name->is_symbol && !entry->is_excused ? " when this line is assembled" : "");
    if (!report) {
        return;
    }
    report->code = m1_undefined_code(as, name->length, false);
    entry->is_excused =
        !(as->pass.is_compiling && as->pass.constant_depth); // MACRO misses that one
    if (entry->is_expunged) {
        m1_diag_note(as->diags, report, as->expunge, "this 'expunge' has removed it");
    } else if (strcasecmp(name->text, "org") == 0 && !name->is_symbol) {
        m1_report_advice(as, report, "a slash sets the location, as in '100/'");
    } else if (!entry->name->is_symbol) {
        suggest(as, report, name);
        if (entry->span.start) {
            m1_diag_note(as->diags, report, entry->span,
                         "if this is meant as its label, put a comma after it");
        }
    } else if (entry->span.start) {
        m1_diag_note(
            as->diags, report, entry->span,
            "pass 1 could give it no value here, for want of %s%s%s; define that further up",
            entry->wanted ? "'" : "", entry->wanted ? entry->wanted->name->text : "a later symbol",
            entry->wanted ? "'" : "");
    }
}

void m1_undefined_in_faulty(M1Assembler *as, const M1Cell *cell, size_t skipped, const char *code) {
    const M1Term *terms = m1_walk_terms(as, cell);
    as->pass.undefined_code = code;
    for (size_t i = skipped; as->dialect->refuses_extensions && i < m1_cell_size(cell); i++) {
        if (terms[i].kind == M1_TERM_NAME && !terms[i].has_overbar &&
            !m1_walk_dummy(as, &terms[i]) && !m1_walk_is_bound(as)) {
            M1Entry *entry = m1_lookup_own(as, terms[i].name);
            if (entry->role == M1_ROLE_NONE && !entry->name->is_symbol) {
                m1_undefined_report(as, &terms[i], entry);
            }
        }
    }
}
