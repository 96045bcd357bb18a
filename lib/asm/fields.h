// An address has 16 bits, and an instruction has room for only 12 of them. With `x` at 10204:
//
//     p,  x            010204    A word that is no instruction holds the whole address.
//         lac x        200204    An instruction holds the address within its field,
//         lac x+10000  210204    but a number is added as it is.
//
// So a value that has an instruction in it leaves out the field of its place (see place.h), and the
// place still remembers that field. When the word is stored, the field must be the word's own.
//
// None of this is called until an origin has named a field other than 0.

#ifndef M1_ASM_FIELDS_H
#define M1_ASM_FIELDS_H

#include "asm/expression.h"

// What has been reported in one pass, for a missing `constants` or `variables` is one mistake.
typedef struct {
    const M1AddressNames *names; // They are indexed for the first message.
    // For each field of an instruction, a bit for each field in which its storage was found.
    uint16_t far_constants[M1_ADDRESSES / M1_FIELD_WORDS];
    uint16_t far_variables[M1_ADDRESSES / M1_FIELD_WORDS];
} M1FieldReports;

// Returns the word of `sum`, which is so far the plain sum of the words of `left` and `right`.
M1Word m1_fields_sum(M1Value sum, M1Value left, M1Value right);

// Returns the bits that a value brings to an `or` with another.
M1Word m1_fields_bits(M1Value value, M1Value other);

// Returns the value of a whole expression, given the sum of its terms.
M1Value m1_fields_finish(M1Assembler *as, M1Value sum, const M1Term *first, const M1Term *end);

// Reports an instruction, or a constant that holds one, whose operand lies in another field.
void m1_fields_check(M1Assembler *as, M1Value value, M1Span span, bool is_in_constant);

#endif
