// A word does not show whether the 105 in it is an address that moves with the program, or a mere
// number. The assembler knows, so each value carries the part of itself that came from the
// location: from a tag, a variable, a constant, `.` or R. That part is its place. It is added and
// negated along with the word, and so passes through assignments and the arguments of macros.
//
//     lac tab+2     count 1, at tab         lac 105    count 0
//     jmp .+2       count 1, at this word   end-tab    count 0: a distance is a number
//     -tab          count -1, at tab        lac (5     count 1, at the constant

#ifndef M1_ASM_PLACE_H
#define M1_ASM_PLACE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint16_t sum;     // of the addresses that were added, less those subtracted, modulo 2^16
    int8_t count;     // of the same
    bool is_constant; // one of them was written as a constant
} M1PlaceSum;

static inline M1PlaceSum m1_place_at(uint32_t address) {
    return (M1PlaceSum){.sum = (uint16_t)address, .count = 1};
}

// This leaves `is_constant` to the caller.
static inline void m1_place_add(M1PlaceSum *total, const M1PlaceSum *place) {
    total->sum = (uint16_t)(total->sum + place->sum);
    total->count = (int8_t)(total->count + place->count);
}

static inline M1PlaceSum m1_place_negate(M1PlaceSum place) {
    return (M1PlaceSum){(uint16_t)-place.sum, (int8_t)-place.count, place.is_constant};
}

// Returns the address of a place whose count is 1 or -1.
static inline uint32_t m1_place_address(M1PlaceSum place) {
    return place.count < 0 ? m1_place_negate(place).sum : place.sum;
}

#endif
