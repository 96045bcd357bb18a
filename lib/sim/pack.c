// Packing and unpacking go through the same list of parts, so they cannot disagree.

#include "sim/pack.h"

// A part of a machine or of its calls. A table has an `item_size`, and any other part a `size`.
typedef struct {
    bool is_of_calls;
    size_t offset, size, item_size;
} Part;

#define TABLE(Type, name) .offset = offsetof(Type, name), .item_size = sizeof((Type *)0)->name[0]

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

void m1_pack_machine(M1Buffer *out, const M1Machine *machine, const M1Calls *calls) {
    out->count = 0;
    for (const Part *part = parts; part < parts + M1_COUNT(parts); part++) {
        const char *owner = part->is_of_calls ? (const char *)calls : (const char *)machine;
        if (calls || !part->is_of_calls) {
            const char *data = owner + part->offset;
            size_t size = part->size
                              ? part->size
                              : used_size(data, part->item_size, m1_machine_core_end(machine));
            m1_buffer_append(out, &size, sizeof size);
            m1_buffer_append(out, data, size);
        }
    }
}

void m1_unpack_machine(const M1Buffer *packed, M1Machine *machine, M1Calls *calls) {
    size_t end = m1_machine_core_end(machine);
    const char *next = packed->items;
    for (const Part *part = parts; part < parts + M1_COUNT(parts); part++) {
        char *owner = part->is_of_calls ? (char *)calls : (char *)machine;
        if (calls || !part->is_of_calls) {
            size_t size = 0;
            memcpy(&size, next, sizeof size);
            memset(owner + part->offset, 0, end * part->item_size);
            memcpy(owner + part->offset, next + sizeof size, size);
            next += sizeof size + size;
        }
    }
}
