// A macro is a stretch of the tree, which is walked once at its definition and again at each call.
// Arguments are passed by value, so a call copies no text: it fills in the values of the dummies.

#ifndef M1_ASM_MACRO_H
#define M1_ASM_MACRO_H

#include "asm/symbols.h"
#include "base/diag.h"

typedef struct {
    M1Entry *entry;
    // The rest is for the call in progress. One set will do, since no macro may call itself.
    M1Value value;
    const M1Term *term; // If the argument is just one name, this is it, and `named` is its entry.
    M1Entry *named;
} M1Dummy;

// What a term of a body meant at the definition.
typedef struct {
    M1Value value; // That of a symbol.
    M1Dummy *dummy;
    bool is_decimal;
} M1Binding;

struct M1Macro {
    const M1Name *name;
    const M1Tree *tree;
    M1Span span; // From `define` to the first dummy.
    const M1Cell *header, *body, *end;
    M1Macro *shadowed; // An earlier unit's macro of this name.
    uint32_t number;   // Its index in the symbol table's list.
    uint32_t pass;     // The number of the pass that last came to its definition.
    uint32_t size;     // Its words, as far as the definition shows.
    uint32_t parameters;
    bool is_unfinished, is_active, was_called;
    M1_VECTOR(M1Dummy) dummies; // R comes first, and then the parameters.
    M1Binding *bindings;        // One for each term of the body.
};

typedef struct M1Call {
    struct M1Call *caller;
    M1Macro *macro;
    M1Span span;
    uint32_t number;       // Calls are counted in each pass, from 1.
    uint32_t depth;        // The outermost call has 1.
    uint32_t origin;       // The location of the call.
    uint32_t given;        // How many arguments it has.
    bool tab_follows_name; // What comes after that tab may have been meant for the arguments.
    const M1Frame *frame;  // This is made when an event, a message or the lint first needs it.
} M1Call;

// Returns the call and those around it, in the form that events and messages keep.
const M1Frame *m1_call_frame(M1Arena *arena, M1Call *call);

// Returns the macro of this entry if it can be called here, which is below its definition.
M1Macro *m1_macro_visible(const M1Assembler *as, const M1Entry *entry);

// Returns the `terminate` of the definition that has this cell for the last of its header, or NULL.
const M1Cell *m1_macro_find_end(M1Assembler *as, const M1Cell *header);

// Gives the macro that is being defined one more dummy, for the terms from `from` on.
void m1_macro_add_dummy(M1Assembler *as, const M1Term *name, const M1Cell *from);

#endif
