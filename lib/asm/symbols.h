// The symbol table says what each name means: a symbol with its value, a macro, or both. It
// outlives the passes and the units. So pass 2 begins with all that pass 1 defined, which is how a
// word can use a later tag, and a patch begins with the names of the program that it patches.

#ifndef M1_ASM_SYMBOLS_H
#define M1_ASM_SYMBOLS_H

#include "asm/dialect.h"

typedef enum {
    M1_ROLE_NONE,
    M1_ROLE_PERMANENT,
    M1_ROLE_ASSIGNED,
    M1_ROLE_IMPORTED, // It came from a symbol tape.
    M1_ROLE_TAG,
    M1_ROLE_MACRO_TAG, // Its value is an offset in a macro's body.
    M1_ROLE_VARIABLE,
} M1Role;

typedef struct M1Macro M1Macro;
typedef struct M1Doubt M1Doubt;
typedef struct M1Family M1Family;

typedef struct M1Entry {
    M1Name name; // The rest of the entry lies in the room after it. See m1_name_entry.
    M1Value value;
    uint8_t role;           // An M1Role.
    bool is_declared : 1;   // Some line defines it as a symbol, perhaps further down.
    bool is_macro_name : 1; // Some line defines it as a macro, perhaps further down.
    bool is_listed : 1;     // It is in the table's list of symbols.
    bool is_spare : 1;      // It is a permanent symbol that a program may take for its own.
    bool is_newcomer : 1;   // It is a spare one that neither DEC's MACRO nor simtools has.
    bool is_excused : 1;    // Its being undefined has been reported, or follows from another fault.
    bool is_from_macro : 1; // A macro's body defined it last.
    bool is_from_options : 1; // -D defined it last.
    bool is_ambiguous : 1;    // A symbol tape gave it two values.
    bool is_local : 1;        // It was defined by a name that begins with an underscore.
    bool is_of_one_call : 1;  // That was in a macro's body, and no other call or tool sees it.
    bool was_permanent : 1;
    bool is_array : 1;
    bool is_expunged : 1;
    uint32_t pass;  // The number of the pass that last came to its definition.
    uint32_t size;  // The words of a variable.
    uint32_t slot;  // While a definition is read, its number among the dummies, from 1.
    uint32_t owner; // If it is of one call, the number of that macro plus one.
    M1Span span;
    M1Macro *macro;
    const M1Doubt *doubt;         // Why its value is provisional.
    const struct M1Entry *wanted; // The symbol for lack of which pass 1 left it undefined.
    M1Family *family;
} M1Entry;

// The names that begin with the same three, or six, characters. It hangs on the entry of those.
struct M1Family {
    M1_VECTOR(M1Entry *) macros; // The oldest comes first.
    M1Entry *symbols[2];         // The first and the last.
    M1Entry *taker;              // The first name for which a symbol tape's name stood in.
};

typedef struct {
    M1Entry *entry;
    M1Entry before;
} M1SavedEntry;

typedef struct {
    M1_VECTOR(M1Entry *) symbols;  // The program's own, in the order of their first definition.
    M1_VECTOR(M1Macro *) macros;   // In the same order.
    M1_VECTOR(M1SavedEntry) saved; // The symbols of earlier units that this pass has changed.
    uint32_t defined;              // How many symbols have values, with the permanent ones.
    M1Span expunge;                // The last `expunge`.
} M1SymbolTable;

// These two return the entry of exactly this name.
static inline M1Entry *m1_name_entry(const M1Name *name) {
    return (M1Entry *)name;
}

M1Entry *m1_symbols_named(M1Assembler *as, const char *text);

// Returns NULL if no name is spelt so.
M1Entry *m1_symbols_find(M1Assembler *as, const char *text, size_t length);

// Returns the names that begin with the same `length` characters as this one, in either case.
M1Family *m1_symbols_family(M1Assembler *as, const M1Name *name, size_t length);

// Returns the entry that holds, or would hold, the macro of this name.
M1Entry *m1_symbols_macro_entry(M1Assembler *as, const M1Name *name);

void m1_symbols_define_permanent(M1Assembler *as);

// Gives back to earlier units' symbols the values that they had before this unit.
void m1_symbols_restore(M1Assembler *as);

// Returns whether the name may be given the role. If not, that has been reported.
bool m1_symbols_may_define(M1Assembler *as, M1Entry *entry, M1Role role, const M1Term *term);
void m1_symbols_define(M1Assembler *as, M1Entry *entry, M1Role role, M1Value value, M1Span span);
void m1_symbols_report_duplicate(M1Assembler *as, const M1Entry *entry, M1Word value, M1Span span);

// Marks the names that these cells of the present tree define, without assembling them.
void m1_symbols_declare(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

// Returns the entry of a local name in the present scope.
M1Entry *m1_scope_entry(M1Assembler *as, const M1Name *name);

// Returns whether the name is a symbol or a macro that has been defined above, in either pass.
bool m1_scope_is_defined(M1Assembler *as, const M1Term *term);

// A name with an overbar that turns out to be a tag or an assigned symbol is that, and no variable.
static inline bool m1_entry_yields(const M1Entry *entry) {
    return entry->role == M1_ROLE_VARIABLE && entry->value.traits & M1_UNPLACED && entry->size == 1;
}

#endif
