// The value of an expression is its word, and a record of what went into it. The passes go by that
// record to tell what is not settled yet, and the lint to tell what the writer meant. It is passed
// on through assignments and the arguments of macros.

#ifndef M1_ASM_VALUE_H
#define M1_ASM_VALUE_H

#include "asm/place.h"
#include "pdp1/word.h"

// A value's traits. Each says that some syllable in it was:
enum {
    M1_UNKNOWN = 1 << 0,         // undefined or faulty, and so counted as 0
    M1_PROVISIONAL = 1 << 1,     // a symbol that pass 1 assigned from something undefined
    M1_UNPLACED = 1 << 2,        // a constant or variable that has no address yet
    M1_ADDRESS = 1 << 3,         // a tag, a variable, a constant, `.` or R
    M1_NAMED = 1 << 4,           // a symbol that is no instruction
    M1_OPERAND = 1 << 5,         // anything but an instruction, `i` or an omitted argument
    M1_OMITTED = 1 << 6,         // a dummy that the call gave no argument
    M1_HAS_INDIRECT = 1 << 7,    // `i`
    M1_OFFSET = 1 << 8,          // a tag of a macro's body
    M1_COMPUTED = 1 << 9,        // joined by an operator, so the writer is working on the bits
    M1_SUBTRACTS = 1 << 10,      // an instruction with a minus
    M1_DROPS_INDIRECT = 1 << 11, // `-i`
    M1_CONSTANT = 1 << 12,       // a constant, in this very expression
    M1_MASK = 1 << 13,           // one of `1s` to `9s`
    M1_STEP_NAME = 1 << 14,      // `mus` or `dis` itself, and no name that was assigned from one
    M1_HARDWARE_NAME = 1 << 15,  // likewise `mul` or `div`
    M1_DOUBTFUL = M1_UNKNOWN | M1_PROVISIONAL | M1_UNPLACED,
};

typedef struct {
    M1Word word;
    uint16_t traits;
    uint8_t opcode;      // The top six bits of the first instruction in it.
    int8_t instructions; // Those that were added, less those subtracted.
    M1PlaceSum place;
    M1PlaceSum constant_place; // If the place is a constant, the place in the innermost one.
} M1Value;

#define M1_UNKNOWN_VALUE ((M1Value){.traits = M1_UNKNOWN | M1_OPERAND})

static inline M1Value m1_value_of_number(M1Word word) {
    return (M1Value){.word = word, .traits = M1_OPERAND};
}

// Returns the value of a tag, a variable, a constant or the location, with any further traits.
static inline M1Value m1_value_of_address(uint32_t address, unsigned traits) {
    return (M1Value){.word = address,
                     .traits = (uint16_t)(M1_OPERAND | M1_ADDRESS | traits),
                     .place = m1_place_at(address)};
}

#endif
