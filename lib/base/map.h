// A hash table from 64-bit keys to 32-bit values, empty when zeroed.

#ifndef M1_BASE_MAP_H
#define M1_BASE_MAP_H

#include "base/arena.h"

typedef struct {
    uint64_t key;
    uint32_t value;
    uint32_t used;
} M1MapEntry;

typedef struct {
    M1MapEntry *entries;
    size_t count, capacity;
} M1Map;

// Returns where a key's value is kept; a new key is added with the value 0. The pointer is good
// until another key is added.
uint32_t *m1_map_at(M1Map *map, M1Arena *arena, uint64_t key);

// Returns a key's value, or 0 if the key is not there.
uint32_t m1_map_get(const M1Map *map, uint64_t key);

// Mixes one more item of a sequence into its key. Two sequences may share a key.
static inline uint64_t m1_map_extend(uint64_t key, uint64_t more) {
    return key * UINT64_C(0x100000001b3) + more;
}

// Mixes in each byte of a text. A key for the text alone begins as 0.
static inline uint64_t m1_map_extend_text(uint64_t key, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        key = m1_map_extend(key, (uint8_t)text[i]);
    }
    return key;
}

// Spreads a key over all 32 bits, for tables of any kind.
static inline uint32_t m1_map_hash(uint64_t key) {
    return (uint32_t)(((key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15)) >> 32);
}

#endif
