// What the files of the lint share: its state, the helpers that word a warning, and the checks that
// lint.c calls. Each of the other files holds the checks for one kind of slip.

#ifndef M1_LINT_CHECKS_H
#define M1_LINT_CHECKS_H

#include "lint/lint.h"
#include "pdp1/instructions.h"

// A place in the source, with the macro calls through which it was reached.
typedef struct {
    M1Span span;
    const M1Frame *frame;
} M1LintSite;

// A word that is kept to be judged later.
typedef struct {
    M1LintSite site;
    uint32_t address;
    M1Word word;
} M1LintWord;

// A name that is kept to be judged later.
typedef struct {
    M1LintSite site;
    M1LintMatch match;
    const char *name, *found;
    M1Span definition;
} M1LintName;

// What begins afresh with each unit.
typedef struct {

    // operands.c
    M1_VECTOR(M1LintWord) narrow_masks; // These shifts have a count of 3, 7, 17 or 37.
    M1Map narrow_mask_places;
    bool writes_wide_masks;

    // flow.c
    M1LintSkip skip;             // The last word, if it may skip the next.
    uint32_t reported_skip;      // The start of the last skip that was warned of.
    M1_VECTOR(M1LintWord) jumps; // These are the direct `jda` and `jsp` instructions.

    // names.c
    M1_VECTOR(M1LintName) names;
    M1Map seen_names;
} M1LintUnit;

struct M1Lint {
    M1Arena *arena;
    M1Diagnostics *diags;
    M1LintHost host;
    M1Term hiding_indirect;                  // The tag or variable that is named `i`, if any is.
    M1_ADDRESS_TABLE(const M1Event *) words; // A patch may call a routine of an earlier unit.
    M1LintUnit unit;
};

// lint.c

// Returns the span together with the calls that are now open.
M1LintSite m1_lint_site(const M1Lint *lint, M1Span span);

// Both return NULL if the warning is not to be shown, which m1_diag_note accepts.
M1Diagnostic *m1_lint_warn_at(M1Lint *lint, M1DiagId id, M1LintSite site, const char *format, ...)
    M1_PRINTF(4, 5);
#define M1_LINT_WARN(lint, id, span, ...)                                                          \
    m1_lint_warn_at(lint, id, m1_lint_site(lint, span), __VA_ARGS__)

// Returns a word in octal with the instruction that it is, as in "700005, which is 'law 5'".
const char *m1_lint_spell(M1Lint *lint, M1Word word);

// Returns what a term stands for. Anything but a name counts as an operand.
M1Meaning m1_lint_meaning(M1Lint *lint, const M1Term *term);

// Returns whether a term is a name with this spelling, in either case.
bool m1_lint_is_named(const M1Term *term, const char *name);

// Returns the source text that follows a span. It runs to the end of the file.
static inline const char *m1_lint_text_after(const M1Lint *lint, M1Span span) {
    return m1_source_text(lint->diags->sources, span) + span.length;
}

// Returns the first instruction that went into a value, without its operand.
static inline M1Word m1_lint_operation(M1Value value) {
    return (M1Word)value.opcode << 12;
}

// operands.c
void m1_lint_check_two_places(M1Lint *lint, const M1Evaluation *expression);
void m1_lint_check_narrow_masks(M1Lint *lint);

// indirect.c
void m1_lint_check_indirect(M1Lint *lint, const M1Evaluation *expression);

// spacing.c
void m1_lint_check_tab(M1Lint *lint, const M1Evaluation *word); // A tab ends this word.
void m1_lint_check_spaces(M1Lint *lint, const M1Evaluation *expression);

// division.c
void m1_lint_check_origin(M1Lint *lint, const M1Evaluation *origin);
void m1_lint_check_comment(M1Lint *lint, const M1Evaluation *expression);

// flow.c
void m1_lint_check_flow(M1Lint *lint, const M1Evaluation *word, uint32_t location);
void m1_lint_check_jumps(M1Lint *lint, const M1Assembly *assembly);

// names.c
void m1_lint_check_names(M1Lint *lint, const M1Assembly *assembly);

// habits.c
void m1_lint_explain_habits(M1Lint *lint);
void m1_lint_check_title(M1Lint *lint, M1Span title);

// lines.c

// Returns the length of the name or number that a text begins with.
size_t m1_lint_name_length(const char *text);

// Returns whether that name, in lower case, is in a list such as " if else ".
bool m1_lint_is_among(const char *text, const char *names);

// Returns the text of a line after its indentation and any tag.
const char *m1_lint_first_statement(const char *line);

// am1.c

// If the unit is written for am1, makes that its only error and returns true.
bool m1_lint_refuse_am1(M1Lint *lint, const M1Assembly *assembly);

#endif
