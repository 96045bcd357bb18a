// The lint warns about statements that are sound Macro, but do not do what they seem to. During
// its last pass the assembler tells the lint what it makes, in order, through the functions below.
// The lint reads only what it is handed, changes no word, and can ask only what a name means at
// this point, and which radix and calls are in force.

#ifndef M1_LINT_LINT_H
#define M1_LINT_LINT_H

#include "asm/assembly.h"
#include "asm/evaluation.h"
#include "asm/macro.h"

typedef struct M1Lint M1Lint;

// What a name stands for where it is written.
typedef struct {
    bool is_operation; // It is a macro or a pseudo-instruction.
    bool is_dummy;
    bool is_characters; // It is `char` or `flexo`, and the next term is its data.
    M1Value value;      // This is the value of the symbol, the dummy or the characters.
} M1Meaning;

// The assembler answers for a term of the present statement, or for a word in a comment beside it.
typedef struct {
    void *context;
    M1Meaning (*meaning_of_term)(void *context, const M1Term *name);
    M1Meaning (*meaning_of_text)(void *context, const char *text, size_t length);
    const bool *is_decimal; // This is the radix in force, in which messages show numbers.
    M1Call *const *call;    // This is the innermost call, which has its frame.
} M1LintHost;

// An instruction that may skip the next word. Its span is nowhere if there is none.
typedef struct {
    M1Span span;
    uint32_t location;
    bool is_division;
} M1LintSkip;

// The ways in which a name can stand for something that the writer may not have had in mind.
typedef enum {
    M1_LINT_LOWER_CASE,       // It is undefined, and the program defines it in lower case.
    M1_LINT_SYMBOL_TAPE,      // It is undefined, and a symbol tape has its first three characters.
    M1_LINT_OVERBAR_ASSIGNED, // It has the overbar of a variable, but is assigned a value.
} M1LintMatch;

M1Lint *m1_lint_new(M1Diagnostics *diags, M1LintHost host);

// An expression has been evaluated: for a word at this location, or for some other purpose.
void m1_lint_word(M1Lint *lint, const M1Evaluation *word, uint32_t location);
void m1_lint_expression(M1Lint *lint, const M1Evaluation *expression);

// A value becomes a constant, or an instruction is assigned to a symbol.
void m1_lint_value(M1Lint *lint, const M1Value *value, M1Span span);

// A definition names a dummy, which follows another term in its cell.
void m1_lint_dummy(M1Lint *lint, const M1Term *name);

// The assembler asks the first before a call. If there is a skip, it tells where the call ended.
M1LintSkip m1_lint_skip_before(const M1Lint *lint, uint32_t location);
void m1_lint_call(M1Lint *lint, const M1Call *call, M1LintSkip skip, uint32_t end);

// A condition passes over these cells.
void m1_lint_skipped(M1Lint *lint, const M1Cell *cell, const M1Cell *end);

// The name in `use` is taken for `found`, which has its definition at the given place.
void m1_lint_match(M1Lint *lint, M1LintMatch match, const M1Term *use, const char *found,
                   M1Span definition);

// A tag or variable takes the name of the indirect bit, `i`. This may be told in any pass.
void m1_lint_hide_indirect(M1Lint *lint, const M1Term *name);

// The unit is complete, and has its symbols. Gives the warnings that depend on all of it, and
// rewords the errors that come from the habits of other assemblers.
void m1_lint_end(M1Lint *lint, const M1Assembly *assembly);

#endif
