// The calls in progress, on a machine that has no stack.
//
// jsp, jda and cal leave a return address in AC, and the routine does with it what it likes. It may
// store it in a jmp or in a pointer, step it past any number of arguments, add one for a skip, hand
// it to another routine, or push it on a list. So the place where a jump lands says nothing about
// whether it is a return. What counts is where its address came from.
//
// Each call therefore gets a number, which is attached to the return address and goes wherever that
// is loaded, stored or added to. A jmp whose address carries a call's number returns from it:
//
//           jsp out     / call 7 begins, and AC carries 7
//     ...
//     out,  dap exit    / now `exit` carries 7 too
//           idx exit    / and it still does
//     exit, jmp .       / call 7 returns, and any calls inside it end with it

#ifndef M1_SIM_CALLS_H
#define M1_SIM_CALLS_H

#include "pdp1/address.h"

#include <stdbool.h>

enum { M1_DEEPEST_CALLS = 256 }; // beyond this, some of the middle ones are forgotten

typedef struct {
    uint32_t number;
    uint32_t copies; // words of core that carry the number
    uint16_t site;   // the calling instruction, or the one that a sequence break put off
    uint16_t entry;  // the routine's first instruction
    bool is_break;
    bool follows_gap; // some of the calls that led to it are forgotten
    bool is_awaited;  // the run stops when this call ends
} M1RoutineCall;

// A zeroed one has no calls. The number 0 stands for none.
typedef struct {
    uint32_t start;       // where the program began, outside any call
    uint32_t last_number; // of the latest call to begin
    uint32_t returned;    // the number of the latest call to end, or 0 if that did not return
    bool has_news;        // an awaited call has ended
    uint32_t depth;
    M1RoutineCall stack[M1_DEEPEST_CALLS]; // the innermost last
    uint32_t half_swap;    // the address after a rotation by nine places that began a swap
    uint32_t in_ac, in_io; // the numbers that the registers carry
    uint32_t in_core[M1_ADDRESSES];
} M1Calls;

// Returns the call in progress that has this number, or NULL.
M1RoutineCall *m1_calls_find(M1Calls *calls, uint32_t number);

// Returns the outermost call in progress that began after the one with this number, or NULL.
M1RoutineCall *m1_calls_first_after(M1Calls *calls, uint32_t number);

// Begins a call, and returns its number.
uint32_t m1_calls_begin(M1Calls *calls, size_t site, size_t entry, bool is_break);

// Returns from a call in progress.
void m1_calls_return(M1Calls *calls, const M1RoutineCall *call);

// Makes a word of core carry this number, in place of any that it had.
void m1_calls_store(M1Calls *calls, size_t address, uint32_t number);

// Follows the sequence break that has put off the instruction at `site`, and has saved AC, the
// return address and IO in the three words from `base`.
void m1_calls_break(M1Calls *calls, uint32_t site, uint32_t base);

#endif
