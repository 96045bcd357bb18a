// From names to their meanings.

#ifndef M1_ASM_LOOKUP_H
#define M1_ASM_LOOKUP_H

#include "asm/walker.h"

typedef struct {
    M1Macro *macro;
    M1Pseudo pseudo;
} M1Operation;

M1Entry *m1_lookup_new_entry(M1Assembler *as, M1Name *name);

static inline M1Entry *m1_lookup_entry(M1Assembler *as, M1Name *name) {
    return name->entry ? name->entry : m1_lookup_new_entry(as, name);
}

// The entry under which a name is defined as a symbol.
static inline M1Entry *m1_lookup_own(M1Assembler *as, M1Name *name) {
    bool folds = name->has_capital && as->dialect->short_names;
    return m1_lookup_entry(as, folds ? m1_name_in_case(&as->syntax.names, name, false) : name);
}

M1Prefix *m1_lookup_prefix(M1Assembler *as, M1Name *name, size_t length);
M1Entry *m1_lookup_macro_entry(M1Assembler *as, M1Name *name);
M1Macro *m1_lookup_visible(const M1Assembler *as, const M1Entry *entry);
// The symbol that a name with no definition as written stands for, or else its own entry.
M1Entry *m1_lookup_symbol(M1Assembler *as, const M1Term *term);
// The macro or pseudo-instruction that a name stands for, if any.
M1Operation m1_lookup_operation(M1Assembler *as, const M1Term *term, bool tells);
M1Pseudo m1_lookup_radix(M1Assembler *as, const M1Term *term);

#endif
