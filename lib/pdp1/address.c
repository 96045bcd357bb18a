// A table's room is the next power of two above its end, so one that grows field by field is copied
// only four times on its way to 16 fields.

#include "pdp1/address.h"

#include <string.h>

static size_t room_for(uint32_t end) {
    size_t room = M1_FIELD_WORDS;
    while (room < end) {
        room *= 2;
    }
    return room;
}

void *m1_address_table_grow(M1Arena *arena, void *items, size_t item_size, uint32_t *end,
                            uint32_t address) {
    uint32_t old_end = *end;
    *end = m1_address_field_end(address);
    if (old_end && *end <= room_for(old_end)) {
        return items;
    }
    void *grown = m1_arena_alloc(arena, room_for(*end) * item_size);
    return old_end ? memcpy(grown, items, old_end * item_size) : grown;
}
