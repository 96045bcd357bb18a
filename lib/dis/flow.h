// Telling code from data, by following the flow of control from the start address.

#ifndef M1_DIS_FLOW_H
#define M1_DIS_FLOW_H

#include "dis/effects.h"
#include "pdp1/image.h"

// What is known of an address.
enum {
    M1_FLOW_CODE = 1,
    M1_FLOW_CALLED = 2,
    M1_FLOW_READ = 4,
    M1_FLOW_WRITTEN = 8,
    M1_FLOW_POINTER = 16, // an instruction goes through it with `i`
    M1_FLOW_LAW = 32,     // some `law` gives this number
    M1_FLOW_TRACED = 64,  // control passes on from it, which is not so under `xct`
};

typedef struct {
    const M1Image *image;
    M1Effects effects;
    uint8_t marks[M1_CORE_WORDS];
} M1Flow;

// `flow` must be zeroed.
void m1_flow_trace(M1Flow *flow, const M1Image *image);

// Whether control never passes from an address to the next: it holds a `jmp` that nothing skips.
bool m1_flow_ends_at(const M1Flow *flow, uint32_t address);

#endif
