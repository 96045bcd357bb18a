// Addresses, and tables that hold a fact for each of them.
//
// Core has 16 fields of 4096 words. An address has 16 bits, so 10200 is place 200 of field 1. An
// instruction has room for the place alone, and so refers to the field in which it lies.
//
// Most programs lie in field 0. A table therefore ends with the highest field that has been written
// to, and reads as zero beyond that. A loop over a table runs up to its `end`.

#ifndef M1_PDP1_ADDRESS_H
#define M1_PDP1_ADDRESS_H

#include "base/arena.h"
#include "pdp1/word.h"

#define M1_FIELD_WORDS 010000U
#define M1_ADDRESSES 0200000U // in all the fields

// Returns the field's number, from 0 to 15.
static inline uint32_t m1_address_field(uint32_t address) {
    return address / M1_FIELD_WORDS;
}

// Returns the first address of the field that holds `address`.
static inline uint32_t m1_address_field_start(uint32_t address) {
    return address & ~M1_ADDRESS_MASK;
}

// Returns the first address after the field that holds `address`.
static inline uint32_t m1_address_field_end(uint32_t address) {
    return m1_address_field_start(address) + M1_FIELD_WORDS;
}

// Returns the address that the instruction `word` refers to when it lies at `address`.
static inline uint32_t m1_address_operand(uint32_t address, M1Word word) {
    return m1_address_field_start(address) | (word & M1_ADDRESS_MASK);
}

// Returns the address `step` words further on. Like the program counter, it wraps within its field.
static inline uint32_t m1_address_after(uint32_t address, uint32_t step) {
    return m1_address_operand(address, address + step);
}

// Returns how many octal digits an address is printed with: 0200, 10200, 177770.
static inline unsigned m1_address_digits(uint32_t address) {
    return 4U + (address >= M1_FIELD_WORDS) + (address >= 8 * M1_FIELD_WORDS);
}

// A table with an item for each address below `end`. A zeroed one is empty.
#define M1_ADDRESS_TABLE(Type)                                                                     \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        uint32_t end;                                                                              \
    }

// The item at any address, or 0 beyond the table's end. The items must be numbers or pointers.
#define M1_TABLE_GET(table, address) ((address) < (table)->end ? (table)->items[address] : 0)

// Makes the table reach the field that holds `address`. This may move the items.
#define M1_TABLE_COVER(arena, table, address)                                                      \
    ((address) >= (table)->end                                                                     \
         ? (void)((table)->items = m1_address_table_grow(                                          \
                      (arena), (table)->items,                                                     \
                      sizeof *(table)->items, /* NOLINT(bugprone-sizeof-expression) */             \
                      &(table)->end, (address)))                                                   \
         : (void)0)

// The item at an address, to be assigned: M1_TABLE_AT(arena, &table, address) = item;
#define M1_TABLE_AT(arena, table, address)                                                         \
    (*(M1_TABLE_COVER(arena, table, address), &(table)->items[address]))

// Serves M1_TABLE_COVER. Returns the items with zeros added, and moves `end`.
void *m1_address_table_grow(M1Arena *arena, void *items, size_t item_size, uint32_t *end,
                            uint32_t address);

#endif
