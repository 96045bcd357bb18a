// The value of an expression: its word, and what went into it.

#ifndef M1_ASM_VALUE_H
#define M1_ASM_VALUE_H

#include "asm/place.h"
#include "pdp1/word.h"

// What went into a value, for the passes and the warnings to go by.
enum {
    M1_UNKNOWN = 1 << 0,     // something undefined or faulty, taken as 0
    M1_PROVISIONAL = 1 << 1, // a symbol that pass 1 assigned from something undefined
    M1_UNPLACED = 1 << 2,    // a constant or variable that has no address yet
    M1_ADDRESS = 1 << 3,     // a tag, variable or constant, `.` or R
    M1_NAMED = 1 << 4,       // a symbol that is no instruction
    M1_OPERAND = 1 << 5,     // any syllable but an instruction, `i` or an omitted argument
    M1_OMITTED = 1 << 6,
    M1_HAS_INDIRECT = 1 << 7,
    M1_OFFSET = 1 << 8,          // a tag of a macro's body
    M1_COMPUTED = 1 << 9,        // an operator: the writer is working on the bits
    M1_SUBTRACTS = 1 << 10,      // an instruction
    M1_DROPS_INDIRECT = 1 << 11, // -i
    M1_CONSTANT = 1 << 12,       // its address, in this very expression
    M1_MASK = 1 << 13,           // 1s to 9s
    M1_STEP_NAME = 1 << 14,      // mus or dis itself, and no name that was assigned from one
    M1_HARDWARE_NAME = 1 << 15,  // likewise mul or div
    M1_DOUBTFUL = M1_UNKNOWN | M1_PROVISIONAL | M1_UNPLACED,
};

typedef struct {
    M1Word word;
    uint16_t traits;
    uint8_t opcode;      // the top six bits of the first instruction in it
    int8_t instructions; // those added, less those subtracted
    M1PlaceSum place;
    M1PlaceSum constant_place; // if the place is a constant, the place in the innermost one
} M1Value;

#endif
