// What a word would do to core and to the flow of control, looked up by its first six bits. The
// disassembler and the diff ask this of every word several times.

#ifndef M1_DIS_EFFECTS_H
#define M1_DIS_EFFECTS_H

#include "pdp1/instructions.h"

enum { M1_OPERATIONS = 0100, M1_OPERATION_SHIFT = 12 };

typedef struct {
    uint8_t group[M1_OPERATIONS]; // an M1Group
    uint8_t flags[M1_OPERATIONS]; // M1_READS and the like, of a memory instruction
} M1Effects;

static inline void m1_effects_init(M1Effects *effects) {
    for (M1Word operation = 0; operation < M1_OPERATIONS; operation++) {
        const M1Instruction *row = m1_instruction_memory(operation << M1_OPERATION_SHIFT);
        effects->group[operation] = (uint8_t)m1_instruction_group(operation << M1_OPERATION_SHIFT);
        effects->flags[operation] = row ? row->flags : 0;
    }
}

static inline M1Group m1_effects_group(const M1Effects *effects, M1Word word) {
    return (M1Group)effects->group[word >> M1_OPERATION_SHIFT];
}

static inline unsigned m1_effects_flags(const M1Effects *effects, M1Word word) {
    return effects->flags[word >> M1_OPERATION_SHIFT];
}

#endif
