// Traces and disassemblies name an address on every line, so the nearest symbol of each address is
// worked out once. Only symbols that stand for addresses take part: `nob=30` does not name 30.

#include "pdp1/symbols.h"

// Further than this from a symbol, the bare address is the better name.
enum { LONGEST_OFFSET = 0777 };

// A local tag that marks the end of a table should not name the routine that follows it.
static bool is_better_name(const M1Symbol *symbol, const M1Symbol *other) {
    return symbol->kind != other->kind ? symbol->kind < other->kind
                                       : other->is_local && !symbol->is_local;
}

M1AddressNames *m1_symbols_index(M1Arena *arena, const M1Symbols *symbols) {
    M1AddressNames *names = M1_NEW(arena, M1AddressNames, 1);
    names->symbols = symbols->items;
    for (size_t i = 0; i < symbols->count; i++) {
        const M1Symbol *symbol = &symbols->items[i];
        if (symbol->kind >= M1_SYMBOL_ASSIGNED || symbol->value >= M1_ADDRESSES) {
            continue;
        }
        uint32_t *holder = &M1_TABLE_AT(arena, &names->nearest, symbol->value);
        if (!*holder || is_better_name(symbol, &symbols->items[*holder - 1])) {
            *holder = (uint32_t)i + 1;
        }
    }
    uint32_t *nearest = names->nearest.items;
    for (uint32_t address = 0; address < names->nearest.end; address++) {
        if (!nearest[address] && address != m1_address_field_start(address)) {
            nearest[address] = nearest[address - 1];
        }
    }
    return names;
}

const M1Symbol *m1_symbols_near(const M1AddressNames *names, uint32_t address) {
    uint32_t nearest = names ? M1_TABLE_GET(&names->nearest, address) : 0;
    if (!nearest) {
        return NULL;
    }
    const M1Symbol *symbol = &names->symbols[nearest - 1];
    return address - symbol->value <= LONGEST_OFFSET ? symbol : NULL;
}

const M1Symbol *m1_symbols_at(const M1AddressNames *names, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_near(names, address);
    return symbol && symbol->value == address ? symbol : NULL;
}

void m1_symbols_show_address(M1Buffer *out, const M1AddressNames *names, uint32_t address) {
    const M1Symbol *symbol = m1_symbols_near(names, address);
    if (symbol) {
        m1_buffer_text(out, symbol->name);
        if (address == symbol->value) {
            return;
        }
        m1_buffer_char(out, '+');
    }
    m1_buffer_octal(out, address - (symbol ? symbol->value : 0), 1);
}
