// Addresses are octal and counts decimal, as everywhere.

#include "pdp1/core_map.h"

static const char use_names[][10] = {
    [M1_USE_FREE] = "free",          [M1_USE_RESERVED] = "reserved",
    [M1_USE_VARIABLE] = "variables", [M1_USE_CONSTANT] = "constants",
    [M1_USE_WORD] = "used",
};

void m1_core_map_range(M1Buffer *out, uint32_t first, uint32_t count) {
    m1_buffer_octal(out, first, 4);
    m1_buffer_char(out, '-');
    m1_buffer_octal(out, first + count - 1, 4);
    m1_buffer_decimal(out, count, 7);
}

static void write_range(M1Buffer *out, uint32_t first, uint32_t count, M1Use use,
                        const M1AddressNames *names) {
    m1_core_map_range(out, first, count);
    m1_buffer_text(out, "  ");
    m1_buffer_text(out, use_names[use]);
    bool is_loaders = use == M1_USE_FREE && first >= M1_LOADER_ADDRESS;
    const M1Symbol *symbol = m1_symbols_near(names, first);
    if (is_loaders) {
        m1_buffer_text(out, "       (the block loader's)");
    } else if (symbol && symbol->value == first) {
        m1_buffer_fill(out, ' ', sizeof use_names[0] + 1 - strlen(use_names[use]));
        m1_buffer_text(out, symbol->name);
    }
    m1_buffer_char(out, '\n');
}

void m1_core_map_write(M1Buffer *out, const M1Image *image, const M1AddressNames *names) {
    unsigned totals[M1_COUNT(use_names)] = {0};
    unsigned loaders = 0;
    m1_buffer_text(out, "range      words  use\n");
    for (uint32_t first = 0, end = 0; first < M1_CORE_WORDS; first = end) {
        M1Use use = (M1Use)image->use[first];
        do {
            end++;
        } while (end < M1_CORE_WORDS && image->use[end] == use &&
                 !(end == M1_LOADER_ADDRESS && use == M1_USE_FREE));
        write_range(out, first, end - first, use, names);
        totals[use] += end - first;
        loaders += use == M1_USE_FREE && first >= M1_LOADER_ADDRESS ? end - first : 0;
    }
    m1_buffer_printf(out, "%u words used, %u reserved, %u free",
                     totals[M1_USE_WORD] + totals[M1_USE_CONSTANT],
                     totals[M1_USE_RESERVED] + totals[M1_USE_VARIABLE], totals[M1_USE_FREE]);
    if (loaders) {
        m1_buffer_printf(out, " (%u of them the block loader's)", loaders);
    }
    m1_buffer_char(out, '\n');
}
