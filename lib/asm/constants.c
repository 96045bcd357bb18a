// Constants. Pass 1 counts their uses and finds where each pool lies; pass 2 hands out the
// addresses, with one word for equal values.

#include "asm/constants.h"

#include "asm/core.h"
#include "asm/limit.h"
#include "asm/report.h"
#include "asm/tables.h"

static void report_no_pool(M1Assembler *as, M1Span use) {
    if (as->pass.pool_uses > 1) {
        return;
    }
    bool is_allowed = as->dialect->missing_pool_is_at_zero && as->assembly;
    M1Diagnostic *report = m1_report(
        as, is_allowed ? M1_W_UNSTORED_CONSTANT : M1_E_NO_CONSTANTS, use,
        "no 'constants' line follows this constant, so %s",
        is_allowed ? "it and any others are given addresses from 0, where nothing is punched"
                   : "it has no place");
    m1_report_advice(as, as->assembly ? report : NULL,
                     "write 'constants' after the last instruction, above 'start'");
}

M1Value m1_constants_use(M1Assembler *as, M1Value content, M1Span use) {
    M1Pass *pass = &as->pass;
    M1Word word = content.word;
    M1Value value = {.traits = M1_OPERAND | M1_ADDRESS | M1_CONSTANT};
    if (pass->is_compiling) {
        m1_tables_take_slot(as, use);
        m1_tables_add(as, M1_ITEM_CONSTANT, word, use);
    }
    if (pass->defining || pass->is_compiling) {
        return value;
    }
    pass->pool_uses++;
    m1_limit_record(as, use);
    if (!pass->is_final) {
        value.traits |= M1_UNPLACED;
        value.word = m1_walk_nothing(as);
        return value;
    }
    bool has_pool = pass->pool < as->pools.count;
    if (!has_pool) {
        report_no_pool(as, use);
        value.traits |= as->dialect->missing_pool_is_at_zero && as->assembly ? 0 : M1_UNKNOWN;
    }
    uint32_t *place =
        m1_map_at(&pass->constant_places, as->arena, (uint64_t)pass->pool << 32 | word);
    if (!*place) {
        M1_PUSH(as->arena, &pass->constants) = (M1Constant){content, use};
        *place = (uint32_t)pass->constants.count;
        m1_tables_store_constant(as, use);
    }
    value.word = ((has_pool ? as->pools.items[pass->pool] : 0) + *place - 1) & M1_ADDRESS_MASK;
    value.place = m1_place_at(value.word);
    value.place.is_constant = true;
    value.constant_place = content.place.is_constant ? content.constant_place : content.place;
    return value;
}

void m1_constants_store(M1Assembler *as, const M1Cell *cell) {
    M1Pass *pass = &as->pass;
    m1_limit_record(as, cell->span);
    m1_core_place_block(as, &as->pools, pass->pool, pass->pool_uses > 0, cell);
    if (pass->pool++ == as->dialect->most_pools && as->dialect->most_pools) {
        m1_report_refusal(as, "tmc", cell->span, "DEC's MACRO allows at most %d 'constants'",
                          as->dialect->most_pools);
    }
    if (pass->repeats && as->dialect->refuses_extensions) {
        m1_report_refusal(as, "ils", cell->span,
                          "DEC's MACRO loses its place after 'constants' in a repeat");
    }
    for (size_t i = 0; i < pass->constants.count; i++) {
        m1_core_constant(as, pass->constants.items[i], cell->span);
    }
    // Pass 1 could not tell which were equal, and has left room for all.
    m1_core_reserve(as, M1_EVENT_RESERVE, pass->pool_uses - (uint32_t)pass->constants.count,
                    cell->span);
    pass->pool_uses = 0;
    pass->constants.count = 0;
}
