// What the names of a program mean: symbols, macros, and the calls of those.

#ifndef M1_ASM_ENTRY_H
#define M1_ASM_ENTRY_H

#include "asm/value.h"
#include "base/diag.h"
#include "syntax/tree.h"

typedef enum {
    M1_ROLE_NONE,
    M1_ROLE_PERMANENT,
    M1_ROLE_ASSIGNED,
    M1_ROLE_IMPORTED,
    M1_ROLE_TAG,
    M1_ROLE_MACRO_TAG,
    M1_ROLE_VARIABLE,
} M1Role;

typedef struct M1Macro M1Macro;
typedef struct M1Doubt M1Doubt;
typedef struct M1Prefix M1Prefix;

// What a name means.
struct M1Entry {
    M1Value value;
    uint8_t role;             // an M1Role
    bool is_listed : 1;       // among the assembler's symbols
    bool is_spare : 1;        // a permanent symbol that programs may take for their own
    bool is_excused : 1;      // its being undefined has been told, or follows from another fault
    bool is_from_macro : 1;   // a macro's body assigned it last
    bool is_from_options : 1; // -D
    bool is_ambiguous : 1;    // a symbol tape gave it two values
    bool is_array : 1;
    bool is_expunged : 1;
    uint32_t pass; // in which it was last defined or declared
    uint32_t size; // of a variable
    uint32_t slot; // while a definition is read: its number as a dummy, from 1
    M1Span span;
    M1Name *name;
    M1Macro *macro;
    const M1Doubt *doubt;  // why its value is provisional
    const M1Entry *wanted; // the symbol for lack of which pass 1 left this one undefined
    M1Prefix *prefix;      // the longer names that begin with this one
};

struct M1Prefix {
    M1Entry *macros[2]; // the oldest two
    M1Entry *symbols[2];
    M1Entry *taker; // the first name that this one, from a symbol tape, stood in for
};

// What a syllable of a macro's body meant when the definition was read.
typedef struct {
    M1Value value;
    uint32_t slot; // as a dummy, from 1
    union {
        uint32_t callee; // at the head of a call, the number of the macro
        uint32_t count;  // at the head of a repeat count, its value
    };
    bool is_decimal;
} M1Binding;

typedef struct {
    M1Value value;
    const M1Term *name; // the argument, if it is one name
    uint16_t level;     // see bound.c
    bool is_origin;     // R, as the call left it
} M1Argument;

// Counts that a call adds to.
typedef struct {
    uint32_t words, constants, records, steps, surprises;
} M1Shape;

struct M1Macro {
    const M1Name *name;
    const M1Tree *tree;
    const M1Cell *header, *body, *end;
    M1Macro *shadowed; // an earlier unit's macro of this name
    uint32_t number, pass;
    uint32_t parameters;               // the dummies that a call gives
    uint32_t size;                     // in words, as far as the definition tells
    uint32_t table_start, table_words; // see tables.c
    M1Shape shape;                     // of every call in this pass, until another macro is defined
    uint32_t shape_pass, shape_definitions;
    bool is_unfinished, is_active, was_called;
    M1_VECTOR(M1Entry *) dummies; // R, the parameters, and any that the body makes
    M1Argument *arguments;        // one set will do, since no macro calls itself
    M1Binding *bindings;          // for each term of the body
};

typedef struct M1Call {
    struct M1Call *caller;
    M1Macro *macro;
    M1Span span;
    uint32_t depth; // from 1
    uint32_t origin;

    uint32_t first_word;  // the count of words at its origin
    bool tab_follows;     // its name, and then more
    uint32_t given;       // arguments
    const M1Frame *frame; // made when something needs it
} M1Call;

#endif
