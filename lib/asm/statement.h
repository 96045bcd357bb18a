// A statement is one cell or a few. Its kind follows from the character that ends the first cell,
// and from what the name at its head means. Each kind has a handler, which assembles the statement
// and returns the cell after it.

#ifndef M1_ASM_STATEMENT_H
#define M1_ASM_STATEMENT_H

#include "asm/expression.h"
#include "asm/macro.h"

typedef enum {
    M1_STATEMENT_WORD,
    M1_STATEMENT_TAG, // This includes a check of the location, such as `a+1,`.
    M1_STATEMENT_ORIGIN,
    M1_STATEMENT_ASSIGNMENT,
    M1_STATEMENT_CALL,
    M1_STATEMENT_PSEUDO,
    M1_STATEMENT_TITLE,
    M1_STATEMENT_COMMENT,
    M1_STATEMENT_DIRECTIVE,
} M1StatementKind;

struct M1Statement {
    M1StatementKind kind;
    M1Pseudo pseudo;
    M1Macro *macro;
    const M1Cell *cell;
};

// Assembles the statements from `cell` up to `end`, in the present context.
void m1_statement_walk(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

// These say what statement the cell would begin here, and whether it is this pseudo-instruction.
// They report nothing.
M1Statement m1_statement_at(M1Assembler *as, const M1Cell *cell);
bool m1_statement_is(M1Assembler *as, const M1Cell *cell, M1Pseudo pseudo);

const M1Cell *m1_statement_run(M1Assembler *as, M1Statement statement);

// Returns what follows `define`, `repeat` or `dimension`, which may stand after a tab.
M1Expression m1_statement_operand(M1Assembler *as, const M1Cell *cell);

// The handlers
const M1Cell *m1_run_tag(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_origin(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_assignment(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_call(M1Assembler *as, const M1Cell *cell, M1Macro *macro);
const M1Cell *m1_run_title(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_comment(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_directive(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_define(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_terminate(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_repeat(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_start(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_text(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_dimension(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_constants(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_variables(M1Assembler *as, const M1Cell *cell);
const M1Cell *m1_run_expunge(M1Assembler *as, const M1Cell *cell);

// These parts of handlers are needed elsewhere too.
void m1_tag_define(M1Assembler *as, M1Entry *entry, const M1Term *term, M1Role role, M1Word word);
void m1_tag_define_uncalled(M1Assembler *as);
void m1_assign_symbol(M1Assembler *as, const M1Term *name, M1Value value, M1Span right);
const M1Cell *m1_repeat_range_end(M1Assembler *as, const M1Cell *count);

#endif
