// The assembler's interface, which so far refuses every source.

#include "asm/assembler.h"

struct M1Assembler {
    M1Diagnostics *diags;
};

const M1Dialect *m1_dialect_named(const char *name) {
    (void)name;
    return NULL;
}

M1Assembler *m1_asm_new(M1Diagnostics *diags, const M1AsmOptions *options) {
    (void)options;
    M1Assembler *as = M1_NEW(diags->sources->arena, M1Assembler, 1);
    as->diags = diags;
    return as;
}

void m1_asm_import(M1Assembler *as, const M1Symbol *symbol) {
    (void)as, (void)symbol;
}

void m1_asm_define(M1Assembler *as, const M1File *file) {
    (void)as, (void)file;
}

const M1Assembly *m1_asm_assemble(M1Assembler *as, const M1File *const *files, size_t count,
                                  M1UnitKind kind) {
    (void)files, (void)count, (void)kind;
    m1_diag_report(as->diags, M1_E_LIMIT, (M1Span){0}, "sources cannot be assembled yet");
    return M1_NEW(as->diags->sources->arena, M1Assembly, 1);
}

bool m1_asm_evaluate(M1Assembler *as, M1Span expression, uint32_t location, M1Word *value) {
    (void)location;
    const char *text = m1_source_text(as->diags->sources, expression);
    *value = 0;
    for (uint32_t i = 0; i < expression.length; i++) {
        *value = *value * 8 + (M1Word)(text[i] - '0');
    }
    return true;
}

M1Symbols m1_asm_symbols(M1Assembler *as) {
    (void)as;
    return (M1Symbols){0};
}
