// An editor needs to know what each name in the text stands for. Only the assembler can say, since
// that depends on scopes, dummies and abbreviations. So, if it is asked to, the last pass notes
// each name as it resolves it. A name in a macro's body is noted at the definition and at every
// call. A listing's cross-reference wants less: only the program's own symbols and macros, each at
// the line of the outermost call.

#ifndef M1_ASM_MENTIONS_H
#define M1_ASM_MENTIONS_H

#include "asm/lookup.h"
#include "asm/macro.h"

// The first notes a name for the cross-reference, and the second for an editor too. Each does only
// what the options ask for.
void m1_mention_in_listing(M1Assembler *as, const M1Entry *entry, M1Span span, bool defines);
void m1_mention_symbol(M1Assembler *as, const M1Entry *entry, M1Span span, bool defines);

// Call the rest only if the pass keeps mentions.

void m1_mention_dummy(M1Assembler *as, const M1Macro *macro, const M1Dummy *dummy, M1Span span,
                      bool defines);
void m1_mention_operation(M1Assembler *as, M1Operation operation, M1Span span);
void m1_mention_constant(M1Assembler *as, M1Span span, M1Value address);

// Notes a name that is not evaluated, such as that of `#ifdef`.
void m1_mention_name(M1Assembler *as, const M1Term *term, bool defines);

// Notes a macro, and every name in its body. `whole` runs from `define` to `terminate`.
void m1_mention_definition(M1Assembler *as, M1Macro *macro, M1Span name, M1Span whole);

#endif
