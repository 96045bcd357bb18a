// A range is a run of addresses that have the same use. The place of the block loader is a range of
// its own while it is free, because a word there costs a program its checksummed tape. The loader
// for several fields moves out of a program's way, and so is not shown.

#include "pdp1/core_map.h"

static const char use_names[][10] = {
    [M1_USE_FREE] = "free",          [M1_USE_RESERVED] = "reserved",
    [M1_USE_VARIABLE] = "variables", [M1_USE_CONSTANT] = "constants",
    [M1_USE_WORD] = "used",
};

enum { COUNT_WIDTH = 7 };

typedef struct {
    M1Buffer *out;
    const M1Image *image;
    const M1AddressNames *names;
    uint32_t loader; // where the block loader lies, or an address beyond core
} Mapper;

typedef struct {
    unsigned by_use[M1_COUNT(use_names)];
    unsigned loaders; // free words that are the block loader's
} Totals;

static size_t range_width(const M1Image *image) {
    return 2 * m1_address_digits(image->end - 1) + 1;
}

void m1_core_map_heading(M1Buffer *out, const M1Image *image, const char *name) {
    m1_buffer_printf(out, "%-*s%*s", (int)range_width(image), name, COUNT_WIDTH, "words");
}

void m1_core_map_range(M1Buffer *out, const M1Image *image, uint32_t first, uint32_t count) {
    size_t line = out->count;
    m1_buffer_octal(out, first, 4);
    m1_buffer_char(out, '-');
    m1_buffer_octal(out, first + count - 1, 4);
    m1_buffer_decimal(out, count, (unsigned)(range_width(image) + COUNT_WIDTH + line - out->count));
}

static void write_range(const Mapper *m, uint32_t first, uint32_t count, Totals *totals) {
    M1Use use = m1_image_use(m->image, first);
    m1_core_map_range(m->out, m->image, first, count);
    m1_buffer_text(m->out, "  ");
    m1_buffer_text(m->out, use_names[use]);
    const M1Symbol *symbol = m1_symbols_at(m->names, first);
    if (use == M1_USE_FREE && first >= m->loader) {
        m1_buffer_text(m->out, "       (the block loader's)");
        totals->loaders += count;
    } else if (symbol) {
        m1_buffer_fill(m->out, ' ', sizeof use_names[0] + 1 - strlen(use_names[use]));
        m1_buffer_text(m->out, symbol->name);
    }
    m1_buffer_char(m->out, '\n');
    totals->by_use[use] += count;
}

static void write_field(const Mapper *m, uint32_t field) {
    const uint8_t *uses = m->image->use;
    Totals totals = {0};
    m1_core_map_heading(m->out, m->image, "range");
    m1_buffer_text(m->out, "  use\n");
    for (uint32_t first = field, end = field; first < m1_address_field_end(field); first = end) {
        do {
            end++;
        } while (end < m1_address_field_end(field) && uses[end] == uses[first] &&
                 !(end == m->loader && uses[first] == M1_USE_FREE));
        write_range(m, first, end - first, &totals);
    }
    const unsigned *words = totals.by_use;
    m1_buffer_printf(m->out, "%u words used, %u reserved, %u free",
                     words[M1_USE_WORD] + words[M1_USE_CONSTANT],
                     words[M1_USE_RESERVED] + words[M1_USE_VARIABLE], words[M1_USE_FREE]);
    if (totals.loaders) {
        m1_buffer_printf(m->out, " (%u of them the block loader's)", totals.loaders);
    }
    m1_buffer_char(m->out, '\n');
}

void m1_core_map_write(M1Buffer *out, const M1Image *image, const M1AddressNames *names) {
    Mapper mapper = {out, image, names, image->extend_mode ? M1_ADDRESSES : M1_LOADER_ADDRESS};
    if (image->end == M1_FIELD_WORDS) {
        write_field(&mapper, 0);
        return;
    }
    mapper.loader = M1_ADDRESSES;
    const char *separator = "";
    for (uint32_t field = 0; field < image->end; field += M1_FIELD_WORDS) {
        if (m1_image_uses_field(image, field)) {
            m1_buffer_printf(out, "%sfield %o\n", separator, (unsigned)m1_address_field(field));
            write_field(&mapper, field);
            separator = "\n";
        }
    }
}
