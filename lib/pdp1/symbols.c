// Naming addresses.

#include "pdp1/symbols.h"

// Further than this from a symbol, the bare address is the better name.
enum { LONGEST_OFFSET = 0777 };

void m1_symbols_index(M1AddressNames *names, const M1Symbols *symbols) {
    memset(names->nearest, 0, sizeof names->nearest);
    names->symbols = symbols->items;
    for (size_t i = 0; i < symbols->count; i++) {
        const M1Symbol *symbol = &symbols->items[i];
        if (symbol->kind >= M1_SYMBOL_ASSIGNED || symbol->value >= M1_CORE_WORDS) {
            continue;
        }
        uint32_t *holder = &names->nearest[symbol->value];
        if (!*holder || symbol->kind < symbols->items[*holder - 1].kind) {
            *holder = (uint32_t)i + 1;
        }
    }
    for (uint32_t address = 1; address < M1_CORE_WORDS; address++) {
        if (!names->nearest[address]) {
            names->nearest[address] = names->nearest[address - 1];
        }
    }
}

const M1Symbol *m1_symbols_near(const M1AddressNames *names, uint32_t address) {
    if (!names || address >= M1_CORE_WORDS || !names->nearest[address]) {
        return NULL;
    }
    const M1Symbol *symbol = &names->symbols[names->nearest[address] - 1];
    return address - symbol->value <= LONGEST_OFFSET ? symbol : NULL;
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
