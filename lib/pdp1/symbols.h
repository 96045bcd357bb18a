// A program's symbols, as every tool but the assembler sees them. An address is named from the
// nearest symbol at or below it in its field, as `a4+2`.

#ifndef M1_PDP1_SYMBOLS_H
#define M1_PDP1_SYMBOLS_H

#include "base/source.h"
#include "pdp1/address.h"

// Where several symbols have one value, the earliest kind here names it.
typedef enum {
    M1_SYMBOL_TAG,
    M1_SYMBOL_VARIABLE,
    M1_SYMBOL_ADDRESS_FROM_TAPE, // the symbol tape of several fields tells which are addresses
    M1_SYMBOL_FROM_TAPE,         // a symbol tape keeps three characters of a name, and no kind
    M1_SYMBOL_ASSIGNED_ADDRESS,  // assigned from a tag, a variable or the location: nx1=mtb nob
    M1_SYMBOL_ASSIGNED,          // any other value, which names no address: nob=30
    M1_SYMBOL_MACRO_TAG,         // an offset in a macro's body
} M1SymbolKind;

typedef struct {
    const char *name;
    M1Word value;
    M1SymbolKind kind;
    uint32_t size; // of a variable or array, in words
    M1Span span;   // its definition, if known
    bool is_local; // it was defined as `_name`, and has its routine's name in front
} M1Symbol;

typedef M1_VECTOR(M1Symbol) M1Symbols;

// For each address, the nearest symbol at or below it in its field. A zeroed one knows no names.
typedef struct {
    const M1Symbol *symbols;
    M1_ADDRESS_TABLE(uint32_t) nearest; // an index plus one
} M1AddressNames;

M1AddressNames *m1_symbols_index(M1Arena *arena, const M1Symbols *symbols);

// Returns the symbol that an address is named from, or NULL. `names` may be NULL.
const M1Symbol *m1_symbols_near(const M1AddressNames *names, uint32_t address);

// Returns the symbol that names this very address, or NULL.
const M1Symbol *m1_symbols_at(const M1AddressNames *names, uint32_t address);

// Appends "a4+2", or "a4", or the address in octal when no symbol is near.
void m1_symbols_show_address(M1Buffer *out, const M1AddressNames *names, uint32_t address);

#endif
