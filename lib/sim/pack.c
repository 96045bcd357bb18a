// Packing and unpacking go through the same list of parts, so they cannot disagree.

#include "sim/pack.h"

// A part of a machine or of its calls. A table has an `item_size`, and any other part a `size`.
typedef struct {
    bool is_of_calls;
    size_t offset, size, item_size;
} Part;

#define TABLE(Type, name) .offset = offsetof(Type, name), .item_size = sizeof((Type *)0)->name[0]

// Those of the calls come last, since there may be none.
static const Part parts[] = {
    {.size = offsetof(M1Machine, core)},
    {TABLE(M1Machine, core)},
    {TABLE(M1Machine, writers)},
    {TABLE(M1Machine, sources)},
    {TABLE(M1Machine, arrays)},
    {.is_of_calls = true, .size = offsetof(M1Calls, in_core)},
    {.is_of_calls = true, TABLE(M1Calls, in_core)},
};

_Static_assert(offsetof(M1Machine, arrays) + sizeof((M1Machine *)0)->arrays + sizeof(uint64_t) >
                   sizeof(M1Machine),
               "each table of a machine needs a row in parts");

static size_t used_size(const char *table, size_t item_size, size_t end) {
    size_t field = M1_FIELD_WORDS * item_size;
    size_t size = end * item_size;
    while (size && !table[size - 1] &&
           memcmp(table + size - field, table + size - field + 1, field - 1) == 0) {
        size -= field;
    }
    return size;
}

// The sizes come first, so that the buffer is made just large enough, and in one step.
void m1_pack_machine(M1Buffer *out, const M1Machine *machine, const M1Calls *calls) {
    const char *data[M1_COUNT(parts)] = {0};
    size_t sizes[M1_COUNT(parts)] = {0};
    size_t total = sizeof sizes;
    for (size_t i = 0; i < M1_COUNT(parts) && (calls || !parts[i].is_of_calls); i++) {
        const Part *part = &parts[i];
        data[i] = (part->is_of_calls ? (const char *)calls : (const char *)machine) + part->offset;
        sizes[i] = part->size ? part->size
                              : used_size(data[i], part->item_size, m1_machine_core_end(machine));
        total += sizes[i];
    }
    out->count = 0;
    M1_RESERVE(out->arena, out, total + 1);
    m1_buffer_append(out, sizes, sizeof sizes);
    for (size_t i = 0; i < M1_COUNT(parts); i++) {
        m1_buffer_append(out, data[i], sizes[i]);
    }
}

void m1_unpack_machine(const M1Buffer *packed, M1Machine *machine, M1Calls *calls) {
    size_t end = m1_machine_core_end(machine);
    size_t sizes[M1_COUNT(parts)];
    memcpy(sizes, packed->items, sizeof sizes);
    const char *next = packed->items + sizeof sizes;
    for (size_t i = 0; i < M1_COUNT(parts) && (calls || !parts[i].is_of_calls); i++) {
        char *data = (parts[i].is_of_calls ? (char *)calls : (char *)machine) + parts[i].offset;
        memset(data, 0, end * parts[i].item_size);
        memcpy(data, next, sizes[i]);
        next += sizes[i];
    }
}
