// The lint warns about statements that are sound Macro, but do not do what they seem to. During
// its last pass the assembler tells the lint what it makes, in order, through the functions below.
// The lint reads only what it is handed, changes no word, and can ask one question in return: what
// a name means at this point.

#ifndef M1_LINT_LINT_H
#define M1_LINT_LINT_H

#include "asm/value.h"
#include "base/diag.h"
#include "syntax/tree.h"

typedef struct M1Lint M1Lint;

// What a name stands for where it is written.
typedef struct {
    bool is_operation; // It is a macro or a pseudo-instruction.
    bool is_dummy;
    M1Value value; // This is the value of the symbol or the dummy, if the name is one.
} M1Meaning;

typedef M1Meaning M1AskMeaning(void *context, const M1Term *name);

// An expression that has just been evaluated.
typedef struct {
    M1Value value;
    const M1Cell *cell;  // The cells that follow it in the tree may be read too.
    const M1Term *terms; // These are the cell's own terms.
    uint32_t location;
    bool is_decimal; // This is the radix in force, in which messages show numbers.
} M1LintExpression;

typedef struct {
    const M1Frame *frame;
    uint32_t location;
    const char *omitted_dummy; // The first dummy that has no argument, or NULL.
    bool tab_follows_name;
} M1LintCall;

M1Lint *m1_lint_new(M1Diagnostics *diags, M1AskMeaning *ask, void *context);

// A statement stores a word.
void m1_lint_word(M1Lint *lint, const M1LintExpression *word);

// A value becomes a constant, or is assigned to a symbol.
void m1_lint_value(M1Lint *lint, M1Value value, M1Span span, bool is_decimal);

// What comes between these two is made by the macro's body.
void m1_lint_enter_call(M1Lint *lint, const M1LintCall *call);
void m1_lint_leave_call(M1Lint *lint, uint32_t location);

// A tag or variable takes the name of the indirect bit, `i`. This may be told in any pass.
void m1_lint_hide_indirect(M1Lint *lint, const M1Term *name);

// The unit is complete. Gives the warnings that depend on all of it.
void m1_lint_end(M1Lint *lint);

#endif
