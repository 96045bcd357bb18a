// The assembler is always in some context: the program's files, an included file, a macro's body,
// the range of a repeat, or the branch that a condition chose. The contexts make one stack. Each is
// a stretch of cells, and a statement such as a call or `repeat` does its work by walking another
// stretch one level further in.

#ifndef M1_ASM_CONTEXT_H
#define M1_ASM_CONTEXT_H

#include "asm/macro.h"

typedef enum {
    M1_CONTEXT_SOURCE,     // Text outside any macro.
    M1_CONTEXT_DEFINITION, // A body, where it is defined.
    M1_CONTEXT_CALL,       // A body, where it is called.
} M1ContextKind;

// The context of a range or a branch is a copy of the one around it, with other cells.
typedef struct {
    M1ContextKind kind;
    const M1Tree *tree;
    const M1Cell *first, *end;
    M1Span cause;                     // The statement that led here.
    uint32_t depth;                   // The contexts around this one.
    uint32_t repeats;                 // Those of them that are repeats, within this body.
    bool is_branch;                   // One of them is a branch, within this body or file.
    M1Macro *macro;                   // The macro whose body this is.
    M1Call *call;                     // The innermost call.
    const M1Term *terms, *body_terms; // The first of the tree, and of that macro's body.
} M1Context;

// Pushes the context, walks its cells so many times, and pops it.
void m1_context_walk(M1Assembler *as, const M1Context *inner, uint32_t turns);

// Parses some source text on its own, and assembles it here.
void m1_context_walk_text(M1Assembler *as, M1Span span);

// These return the context of a whole tree, and of a body. At its definition a body has no call.
M1Context m1_context_of(const M1Tree *tree);
M1Context m1_context_of_body(M1Macro *macro, M1Call *call);

// Returns the chain of calls that led here, for an event or a message to keep.
const M1Frame *m1_context_frame(M1Assembler *as);

#endif
