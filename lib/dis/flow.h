// Telling code from data, by following the flow of control from the start address. The result is
// a set of marks for each address: whether it is executed, called, read, written and so on.

#ifndef M1_DIS_FLOW_H
#define M1_DIS_FLOW_H

#include "pdp1/image.h"
#include "pdp1/instructions.h"

enum {
    M1_FLOW_CODE = 1,
    M1_FLOW_CALLED = 2,
    M1_FLOW_READ = 4,
    M1_FLOW_WRITTEN = 8,
    M1_FLOW_POINTER = 16, // an instruction goes through it with `i`
    M1_FLOW_LAW = 32,     // some `law` gives this number
    M1_FLOW_TRACED = 64,  // control passes on from it, which is not so under `xct`
    M1_FLOW_SURE = 128,   // it is code that was reached from the start, with no guess on the way
};

typedef struct {
    const M1Image *image;
    bool is_extended; // the program uses several fields, so its pointers have 16 bits
    M1Effects effects;
    uint8_t *marks; // for each address of the image
} M1Flow;

const M1Flow *m1_flow_trace(M1Arena *arena, const M1Image *image);

// Returns the marks of any address.
static inline unsigned m1_flow_marks(const M1Flow *flow, uint32_t address) {
    return address < flow->image->end ? flow->marks[address] : 0;
}

// Returns whether control never passes from an address to the next, because it holds a `jmp` that
// nothing skips.
bool m1_flow_ends_at(const M1Flow *flow, uint32_t address);

#endif
