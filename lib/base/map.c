// The table is one array, and a key whose slot is taken goes into the next free one. The array is
// doubled when it is half full, so a search meets a free slot soon.

#include "base/map.h"

enum { FIRST_CAPACITY = 64 };

static M1MapEntry *find(const M1Map *map, uint64_t key) {
    size_t at = m1_map_hash(key);
    for (;; at++) {
        M1MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->used || entry->key == key) {
            return entry;
        }
    }
}

static void grow(M1Map *map, M1Arena *arena) {
    M1Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->entries = M1_NEW(arena, M1MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].used) {
            *find(map, old.entries[i].key) = old.entries[i];
        }
    }
}

uint32_t *m1_map_at(M1Map *map, M1Arena *arena, uint64_t key) {
    if (map->count * 2 >= map->capacity) {
        grow(map, arena);
    }
    M1MapEntry *entry = find(map, key);
    if (!entry->used) {
        *entry = (M1MapEntry){.key = key, .used = 1};
        map->count++;
    }
    return &entry->value;
}

uint32_t m1_map_get(const M1Map *map, uint64_t key) {
    return map->count ? find(map, key)->value : 0;
}
