// `(5` is the address of a word that holds 5, and the next `constants` stores that word. Pass 1
// does not know all the values, so it leaves a word for each use. Pass 2 gives equal values one
// word, and what that saves stays as a gap at the end of the pool.

#include "asm/state.h"

void m1_storage_place(M1Assembler *as, M1Blocks *blocks, uint32_t index, bool is_used,
                      const M1Cell *cell) {
    M1Core *core = &as->pass.core;
    m1_count_record(as, cell->span);
    if (!as->pass.is_final) {
        blocks->count = index;
        M1_PUSH(as->arena, blocks) = core->is_unknown ? M1_NO_ADDRESS : m1_core_address(as);
        return;
    }
    if (!is_used || (index < blocks->count && blocks->items[index] == m1_core_address(as))) {
        return;
    }
    if (!core->is_move_told) {
        m1_report(as, M1_E_MOVED, cell->span,
                  "pass 1 did not find these %s at %o, so their addresses would be wrong\n"
                  "an origin or a repeat count above uses a symbol that is only settled later; "
                  "define that first",
                  m1_name_of_pseudo(m1_cell_terms(as, cell)->name->pseudo), m1_core_address(as));
    }
    core->is_move_told = true;
}

// Returns whether the constant can do without a pool.
static bool report_no_pool(M1Assembler *as, M1Span use) {
    bool is_allowed = as->dialect.missing_pool_is_at_zero && as->unit.assembly;
    if (as->pass.pool.uses == 1) {
        m1_report(
            as, is_allowed ? M1_W_UNSTORED_CONSTANT : M1_E_NO_CONSTANTS, use,
            "no 'constants' line follows this constant, so %s\n%s",
            is_allowed ? "it and any others are given addresses from 0, where nothing is punched"
                       : "it has no place",
            as->unit.assembly ? "write 'constants' after the last instruction, above 'start'" : "");
    }
    return is_allowed;
}

M1Value m1_constants_use(M1Assembler *as, M1Value content, M1Span use) {
    M1Pool *pool = &as->pass.pool;
    enum { TRAITS = M1_OPERAND | M1_ADDRESS | M1_CONSTANT };
    if (as->pass.mode == M1_MODE_DEFINE) {
        return (M1Value){.traits = TRAITS};
    }
    pool->uses++;
    m1_count_record(as, use);
    if (!as->pass.is_final) {
        return (M1Value){.traits = TRAITS | M1_UNPLACED};
    }
    if (as->has_fields) {
        m1_fields_check(as, content, use, true);
    }
    bool has_pool = pool->block < as->unit.pools.count;
    bool has_address = has_pool || report_no_pool(as, use);
    uint32_t *place =
        m1_map_at(&pool->places, as->arena, (uint64_t)pool->block << 32 | content.word);
    if (!*place) {
        M1_PUSH(as->arena, &pool->constants) = (M1Constant){content, use};
        *place = (uint32_t)pool->constants.count;
    }
    uint32_t first = has_pool ? as->unit.pools.items[pool->block] : 0;
    if (first == M1_NO_ADDRESS) {
        first = as->pass.core.field + M1_ADDRESS_MASK; // The error comes at `constants`.
    }
    M1Value value = m1_value_of_address(m1_address_after(first, *place - 1),
                                        has_address ? TRAITS : TRAITS | M1_UNKNOWN);
    value.place.is_constant = true;
    value.constant_place = content.place.is_constant ? content.constant_place : content.place;
    return value;
}

const M1Cell *m1_run_constants(M1Assembler *as, const M1Cell *cell) {
    M1Pool *pool = &as->pass.pool;
    m1_storage_place(as, &as->unit.pools, pool->block++, pool->uses > 0, cell);
    M1_EACH (const M1Constant, constant, pool->constants) {
        M1Event *event = m1_core_store(as, M1_EVENT_CONSTANT, &constant->value, cell->span);
        if (event) {
            event->subject = constant->use;
        }
    }
    m1_core_reserve(as, M1_EVENT_RESERVE, pool->uses - (uint32_t)pool->constants.count, cell->span);
    pool->uses = 0;
    pool->constants.count = 0;
    return cell + 1;
}
