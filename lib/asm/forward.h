// An assignment that uses a later symbol gets a provisional value in pass 1. A doubt records why,
// so that a word which comes to use that value can be explained.

#ifndef M1_ASM_FORWARD_H
#define M1_ASM_FORWARD_H

#include "asm/symbols.h"
#include "base/diag.h"

// A use of a provisional value in the last pass.
typedef struct {
    M1Entry *entry;
    const M1Doubt *doubt;
    M1Word word;
    M1Span span;
    const M1Frame *frame;
} M1StaleUse;

typedef struct {
    uint32_t doubts; // The assignments, tags and repeat counts that this pass could not settle.
    M1_VECTOR(M1StaleUse) uses;
    M1Map places; // Those of the uses, so that each is kept once.
} M1Forward;

const M1Doubt *m1_forward_doubt(M1Assembler *as, const M1Entry *entry, M1Span span, M1Value value);
void m1_forward_use(M1Assembler *as, M1Entry *entry, M1Span span);

// After the last pass, warns of each use whose value was not the final one.
void m1_forward_explain(M1Assembler *as);

// Reports assignments that no number of passes would settle.
void m1_forward_report_cycle(M1Assembler *as);

#endif
