// The location counter, and all that takes room in core: words, constants, variables and reserved
// space. Every pass moves the location. The last one also makes an event of each thing.

#ifndef M1_ASM_CORE_H
#define M1_ASM_CORE_H

#include "asm/assembly.h"
#include "asm/symbols.h"

typedef struct {
    uint32_t field;    // The first address of the present field. Only an origin changes it.
    uint32_t location; // Within that field. After a word at 7777 it is 10000, until another comes.
    bool is_unknown;   // The last origin used something that pass 1 did not know,
    const M1Entry *wanted; // namely this symbol.
    bool is_overflow_told, is_move_told;
    const M1Cell *failed_check; // The last comma that found the wrong location.
    uint32_t first_of_tape;     // The index of this source tape's first event.
    uint32_t overwritten_to;    // The last address that was overwritten, plus two.
} M1Core;

// Returns the present address.
uint32_t m1_core_address(const M1Assembler *as);

// Returns the same, except that after a field's last word it is the address that follows that.
uint32_t m1_core_position(const M1Assembler *as);

// Returns the value of `.`, of R or of a tag here.
M1Value m1_core_here(const M1Assembler *as);

// Adds an event at the present address. Each of these returns NULL unless words are being made.
M1Event *m1_core_event(M1Assembler *as, M1EventKind kind, M1Word value, M1Span span);

// Stores a word or a constant, and moves on.
M1Event *m1_core_store(M1Assembler *as, M1EventKind kind, const M1Value *value, M1Span span);

// Passes over reserved space or a variable.
M1Event *m1_core_reserve(M1Assembler *as, M1EventKind kind, uint32_t count, M1Span span);

#endif
