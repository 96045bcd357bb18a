// The check of a running program, which is to the PDP-1 what an address sanitizer is to C.
//
// A machine that is given a layout knows what each word was meant for. It sends a notice when an
// instruction reads a word that nothing has set, stores into a constant, executes data, or stores
// past the end of an array.
//
// The last needs more than the address, since the word after an array is a fine place for other
// instructions to store. So an address that was written with an array's name carries the array's
// number, which goes wherever the address is loaded, stored or stepped:
//
//           law buf     / AC points into buf
//           dap put     / and now so does `put`
//     put,  dzm .       / this must stay inside buf
//           idx put     / however often it is stepped

#ifndef M1_SIM_CHECK_H
#define M1_SIM_CHECK_H

#include "pdp1/image.h"
#include "sim/machine.h"

typedef struct {
    uint32_t first, end;
} M1Array;

struct M1Layout {
    M1_VECTOR(M1Array) arrays;   // an array's number is its index plus one
    uint8_t uses[M1_ADDRESSES];  // an M1Use; the words of a variable that is an array are reserved
    uint8_t zeros[M1_ADDRESSES]; // marks, for a run whose probe has none
};

#endif
