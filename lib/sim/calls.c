// Keeps the stack of calls. The hard part is a call that never returns, because its routine jumps
// back to the main loop, or because the jsp only served to find an address. Nothing shows that at
// the time. It shows when the same instruction calls again and the earlier return address is lost,
// and the earlier call is ended then. A routine that calls itself keeps the earlier address
// somewhere, and so keeps its calls.

#include "sim/calls.h"

#include <string.h>

M1RoutineCall *m1_calls_find(M1Calls *calls, uint32_t number) {
    // The numbers grow along the stack. Their difference still tells the order after they wrap.
    for (uint32_t i = calls->depth; i-- && (int32_t)(calls->stack[i].number - number) >= 0;) {
        if (calls->stack[i].number == number) {
            return &calls->stack[i];
        }
    }
    return NULL;
}

M1RoutineCall *m1_calls_first_after(M1Calls *calls, uint32_t number) {
    uint32_t first = calls->depth;
    while (first && (int32_t)(calls->stack[first - 1].number - number) > 0) {
        first--;
    }
    return first < calls->depth ? &calls->stack[first] : NULL;
}

// Ends the calls from `first` up to the one before `end`.
static void end_calls(M1Calls *calls, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        calls->has_news |= calls->stack[i].is_awaited;
    }
    if (end < calls->depth) {
        memmove(&calls->stack[first], &calls->stack[end],
                (calls->depth - end) * sizeof(M1RoutineCall));
    }
    calls->depth -= end - first;
}

// Ends an earlier call from the same place as the innermost, with all that lie between them, if
// nothing could return from it now.
static void end_abandoned(M1Calls *calls) {
    uint32_t innermost = calls->depth - 1;
    for (uint32_t i = 0; i < innermost; i++) {
        const M1RoutineCall *call = &calls->stack[i];
        if (call->site == calls->stack[innermost].site && !call->copies &&
            call->is_break == calls->stack[innermost].is_break && call->number != calls->in_io) {
            calls->returned = 0;
            end_calls(calls, i, innermost);
            return;
        }
    }
}

uint32_t m1_calls_begin(M1Calls *calls, size_t site, size_t entry, bool is_break) {
    if (calls->depth == M1_DEEPEST_CALLS) {
        uint32_t middle = M1_DEEPEST_CALLS / 2;
        while (middle + 2 < M1_DEEPEST_CALLS && calls->stack[middle].is_awaited) {
            middle++;
        }
        end_calls(calls, middle, middle + 1);
        calls->stack[middle].follows_gap = true;
    }
    calls->last_number += calls->last_number == UINT32_MAX ? 2 : 1;
    calls->stack[calls->depth++] = (M1RoutineCall){
        .number = calls->last_number,
        .site = (uint16_t)site,
        .entry = (uint16_t)entry,
        .is_break = is_break,
    };
    end_abandoned(calls);
    return calls->last_number;
}

void m1_calls_return(M1Calls *calls, const M1RoutineCall *call) {
    calls->returned = call->number;
    end_calls(calls, (uint32_t)(call - calls->stack), calls->depth);
}

void m1_calls_store(M1Calls *calls, size_t address, uint32_t number) {
    M1RoutineCall *gainer = m1_calls_find(calls, number);
    M1RoutineCall *loser = m1_calls_find(calls, calls->in_core[address]);
    calls->in_core[address] = gainer ? number : 0;
    if (gainer) {
        gainer->copies++;
    }
    if (loser && --loser->copies == 0) {
        end_abandoned(calls);
    }
}

void m1_calls_break(M1Calls *calls, uint32_t site, uint32_t base) {
    m1_calls_store(calls, base, calls->in_ac);
    m1_calls_store(calls, base + 2, calls->in_io);
    m1_calls_store(calls, base + 1, m1_calls_begin(calls, site, base + 3, true));
}
