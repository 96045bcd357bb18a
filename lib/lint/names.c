// The assembler is lenient with names. One that is not defined is tried in lower case, and then by
// the three characters that a symbol tape keeps; an assignment wins over an overbar. Each rule lets
// real programs through, and each can hide a slip:
//
//     law LIVES            The setting was never defined, so this is the variable `lives`.
//     jmp done2            `done1` was meant, but the tape has a symbol `don`.
//     dac \n               Another file says `n=0`, so this stores at address 0.
//
// The lint keeps the first such use of each name, and judges it when the unit is complete.

#include "base/text.h"
#include "lint/checks.h"

#include <ctype.h>
#include <strings.h>

// The search for like names stops here, so that a huge program takes no longer than a large one.
enum { MOST_COMPARISONS = 2000000 };

void m1_lint_match(M1Lint *lint, M1LintMatch match, const M1Term *use, const char *found,
                   M1Span definition) {
    // Each spelling is kept once, so its address identifies it.
    uint32_t *seen = m1_map_at(&lint->unit.seen_names, lint->arena, (uintptr_t)use->name + match);
    if (!*seen) {
        *seen = true;
        M1_PUSH(lint->arena, &lint->unit.names) = (M1LintName){
            m1_lint_site(lint, m1_term_span(use)), match, use->name->text, found, definition};
    }
}

static bool has_lower_case(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (islower((uint8_t)text[i])) {
            return true;
        }
    }
    return false;
}

// Returns the set of the files, by their bases, that have a statement with a lower-case letter.
static M1Map files_with_lower_case(M1Lint *lint, const M1Assembly *assembly) {
    M1Map files = {0};
    M1Map statements = {0};
    M1_EACH (const M1Event, event, assembly->events) {
        M1Span span = event->span;
        if (event->kind == M1_EVENT_TITLE || !span.length || m1_map_get(&statements, span.start)) {
            continue;
        }
        *m1_map_at(&statements, lint->arena, span.start) = true;
        if (has_lower_case(m1_source_text(assembly->sources, span), span.length)) {
            const M1File *file = m1_source_place(assembly->sources, span).file;
            *m1_map_at(&files, lint->arena, file->base) = true;
        }
    }
    return files;
}

// In a file that is wholly in capitals, they cannot be meant to make a difference.
static void check_lower_case(M1Lint *lint, const M1LintName *use, const M1Map *lower_case_files) {
    const M1File *file = m1_source_place(lint->diags->sources, use->site.span).file;
    if (m1_map_get(lower_case_files, file->base)) {
        M1Diagnostic *report =
            m1_lint_warn_at(lint, M1_W_LETTER_CASE, use->site,
                            "'%s' is not defined, and is taken for '%s'", use->name, use->found);
        m1_diag_note(lint->diags, report, use->definition,
                     "'%s' is defined here; spell them alike, or define both", use->found);
        bool has_no_overbar = use->site.span.length == strlen(use->name);
        m1_diag_fix(lint->diags, has_no_overbar ? report : NULL, use->site.span, "%s", use->found);
    }
}

// A patch may call the base's `score` by that name, though the tape has only `sco`. It is doubtful
// only if the program has a name of its own that could have been meant.
static void check_symbol_tape(M1Lint *lint, const M1LintName *use, const M1Symbols *symbols) {
    const M1Symbol *best = NULL;
    M1NearestName search = {use->name, .too_far = 3};
    M1_EACH (const M1Symbol, symbol, *symbols) {
        bool is_like = strncasecmp(use->name, symbol->name, M1_SHORT_NAME) == 0 ||
                       m1_text_distance(use->name, symbol->name, 1) <= 1;
        if (symbol->kind != M1_SYMBOL_FROM_TAPE && is_like &&
            m1_text_offer_name(&search, symbol->name)) {
            best = symbol;
        }
    }
    if (best) {
        M1Diagnostic *report = m1_lint_warn_at(
            lint, M1_W_TAPE_SYMBOL, use->site,
            "'%s' is not defined, and is taken for the symbol tape's '%s'", use->name, use->found);
        m1_diag_note(lint->diags, report, best->span,
                     "did you mean '%s'? If the tape's symbol is meant, write '%s'", best->name,
                     use->found);
    }
}

static void warn_of_assigned_variable(M1Lint *lint, const M1LintName *use) {
    M1Diagnostic *report =
        m1_lint_warn_at(lint, M1_W_ASSIGNED_VARIABLE, use->site,
                        "'%s' is assigned a value, so the overbar makes no variable, and this uses "
                        "that value as an address",
                        use->name);
    m1_diag_note(lint->diags, report, use->definition,
                 "'=' acts while assembling, and not when the program runs; rename one of them");
}

void m1_lint_check_names(M1Lint *lint, const M1Assembly *assembly) {
    M1Map lower_case_files = {0};
    bool knows_files = false;
    size_t comparisons = 0;
    M1_EACH (const M1LintName, use, lint->unit.names) {
        if (use->match == M1_LINT_OVERBAR_ASSIGNED) {
            warn_of_assigned_variable(lint, use);
        } else if (use->match == M1_LINT_LOWER_CASE) {
            if (!knows_files) {
                lower_case_files = files_with_lower_case(lint, assembly);
                knows_files = true;
            }
            check_lower_case(lint, use, &lower_case_files);
        } else if (comparisons < MOST_COMPARISONS) {
            comparisons += assembly->symbols.count;
            check_symbol_tape(lint, use, &assembly->symbols);
        }
    }
}
