// The record of the expression that the assembler is evaluating, or has just evaluated. There is
// only one, and the total is added up in it, so the statement and the lint read both in place.

#ifndef M1_ASM_EVALUATION_H
#define M1_ASM_EVALUATION_H

#include "asm/value.h"
#include "syntax/tree.h"

// What the value of an expression is wanted for.
typedef enum {
    M1_FOR_WORD,
    M1_FOR_CHECK, // of the location, before a comma
    M1_FOR_ORIGIN,
    M1_FOR_ASSIGNMENT,
    M1_FOR_ARGUMENT,
    M1_FOR_COUNT,
    M1_FOR_SIZE,
    M1_FOR_START,
    M1_FOR_CONDITION,
    M1_FOR_ASSERTION,
} M1ValueUse;

typedef struct {
    M1Value value;             // The total so far, inside the innermost constant or group.
    const M1Cell *cell;        // The cells beside it in the tree may be read too.
    const M1Term *first, *end; // These leave out a keyword or a macro's name at the cell's head.
    const M1Term *next;        // This one is the next to be read.
    struct M1Entry *blamed;    // The first symbol in it that was undefined or doubtful.
    M1ValueUse purpose;
    uint16_t constant_depth;
    bool is_stale; // An assertion has met a value that the rest of this pass will correct.
} M1Evaluation;

#endif
