// The assembler. One M1Assembler holds symbols and macros, and assembles one unit after another: a
// program first, and then any patches, each of which sees all that came before it.

#ifndef M1_ASM_ASSEMBLER_H
#define M1_ASM_ASSEMBLER_H

#include "asm/assembly.h"
#include "asm/dialect.h"

// Finds the file that an #include names. One file is always the same M1File, however it is spelt.
// For a file that cannot be had it reports nothing, returns NULL, and sets `trouble` to a message.
typedef struct {
    void *context;
    const M1File *(*find)(void *context, const M1File *from, const char *name, bool is_library,
                          const char **trouble);
} M1Includer;

// The zero value is the default.
typedef struct {
    const M1Dialect *dialect;
    bool variables_in_definition_order;
    bool resolve_forward;
    bool keep_references;
    bool keep_mentions;
    bool is_being_typed;    // An open `define`, `text` or `#if` does not silence the other reports.
    bool start_is_optional; // The caller gives the start address.
    M1Includer includer;    // With no `find`, there are no files to include.
} M1AsmOptions;

typedef enum {
    M1_UNIT_PROGRAM,
    M1_UNIT_PATCH,   // It needs no `start`.
    M1_UNIT_SYMBOLS, // It only lends its names and macros, so it gives no warnings.
} M1UnitKind;

M1Assembler *m1_asm_new(M1Diagnostics *diags, const M1AsmOptions *options);

// Brings in a symbol from a symbol tape. It also answers for any longer name that begins with its
// three characters. If two such names are used, or the tape gives one name two values, the use is
// an error.
void m1_asm_import(M1Assembler *as, const M1Symbol *symbol);

// Says that the base is a tape that uses several fields, so that a patch may start in any of them.
void m1_asm_expect_fields(M1Assembler *as);

// Carries out NAME=VALUE, the whole of `file`, as if it stood before the next unit.
void m1_asm_define(M1Assembler *as, const M1File *file);

// Assembles the files, in two passes, as one unit with constants and variables of its own. It
// begins in octal; the first at location 4, and a later one where the last unit ended. Faults go
// to the diagnostics, and the result then holds what could be made.
const M1Assembly *m1_asm_assemble(M1Assembler *as, const M1File *const *files, size_t count,
                                  M1UnitKind kind);

// Evaluates the expression in a span of some source, in octal, over the symbols so far and with
// `.` as `location`. Reports a fault and returns false.
bool m1_asm_evaluate(M1Assembler *as, M1Span expression, uint32_t location, M1Word *value);

// Returns all that are now defined, but for the permanent ones.
M1Symbols m1_asm_symbols(M1Assembler *as);

#endif
