// Where variables and tables have gone. They are not on the tape, so there are no words to line up.
// Sources tell by their names. Otherwise it must be read from the instructions that use them, and
// is believed only if it fits what has happened to the neighbours: a lone `dac 3000` that becomes
// `dac 3001` is a change, and not a variable that has moved.

#include "diff/motion.h"

#include <stdlib.h>

typedef struct {
    int from, to;
} Move;

typedef struct {
    M1Motion *motion;
    int slack; // how far inserted and deleted words may have pushed storage, through the pool
    uint8_t is_taken[M1_CORE_WORDS]; // by new address
    M1_VECTOR(Move) moves;           // within one gap, by old address
    M1_VECTOR(int) slots;            // their new addresses, in order
} Placer;

// A run of addresses that the old program does not load, and how far its edges have moved.
typedef struct {
    int first, end;
    int shift_above, shift_below;
} Gap;

static bool is_storage(const M1Motion *motion, int side, uint32_t address) {
    return address < M1_CORE_WORDS && !m1_image_loads(motion->images[side], address);
}

static bool is_placed(const M1Motion *motion, int address) {
    return motion->places[address] != M1_NOWHERE;
}

static void place(Placer *placer, int from, int to) {
    placer->motion->places[from] = (int16_t)to;
    placer->is_taken[to] = true;
}

static uint64_t key_of(const char *name) {
    uint64_t key = 0;
    for (; *name; name++) {
        key = m1_map_extend(key, (uint8_t)*name);
    }
    return key;
}

static bool names_storage(const M1Motion *motion, int side, const M1Symbol *symbol) {
    return symbol->kind < M1_SYMBOL_ASSIGNED && symbol->kind != M1_SYMBOL_FROM_TAPE &&
           is_storage(motion, side, symbol->value);
}

static void place_symbol(Placer *placer, const M1Symbol *before, const M1Symbol *after) {
    const M1Motion *motion = placer->motion;
    for (uint32_t i = 0; i == 0 || (i < before->size && i < after->size); i++) {
        uint32_t from = before->value + i;
        uint32_t to = after->value + i;
        if (!is_storage(motion, M1_BEFORE, from) || !is_storage(motion, M1_AFTER, to) ||
            is_placed(motion, (int)from) || placer->is_taken[to]) {
            return;
        }
        place(placer, (int)from, (int)to);
    }
}

// The names of a tape were only lent to it, and may be those of the other side.
static bool has_own_names(const M1Program *program) {
    return program->symbols.count && !program->base.tape;
}

static void place_by_name(Placer *placer) {
    const M1Motion *motion = placer->motion;
    const M1Symbols *before = &motion->programs[M1_BEFORE]->symbols;
    const M1Symbols *after = &motion->programs[M1_AFTER]->symbols;
    M1Map by_name = {0};
    for (size_t i = 0; i < after->count; i++) {
        if (names_storage(motion, M1_AFTER, &after->items[i])) {
            *m1_map_at(&by_name, motion->arena, key_of(after->items[i].name)) = (uint32_t)i + 1;
        }
    }
    // Variables go first, since a tag at the head of their block shares the first one's address.
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < before->count; i++) {
            const M1Symbol *symbol = &before->items[i];
            if ((symbol->kind != M1_SYMBOL_VARIABLE) != round ||
                !names_storage(motion, M1_BEFORE, symbol)) {
                continue;
            }
            uint32_t found = m1_map_get(&by_name, key_of(symbol->name));
            if (found && strcmp(after->items[found - 1].name, symbol->name) == 0) {
                place_symbol(placer, symbol, &after->items[found - 1]);
            }
        }
    }
}

static int by_value(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void sort_slots(Placer *placer) {
    placer->slots.count = 0;
    for (size_t i = 0; i < placer->moves.count; i++) {
        M1_PUSH(placer->motion->arena, &placer->slots) = placer->moves.items[i].to;
    }
    if (placer->slots.count > 1) {
        qsort(placer->slots.items, placer->slots.count, sizeof(int), by_value);
    }
}

static bool is_candidate(const Placer *placer, Gap gap, int address) {
    const M1Votes *votes = &placer->motion->votes[address];
    return votes->lead && !votes->stays && !is_placed(placer->motion, address) &&
           is_storage(placer->motion, M1_AFTER, (uint32_t)votes->target) &&
           !placer->is_taken[votes->target] &&
           (votes->by_instruction || (address > gap.first && votes[-1].by_instruction) ||
            (address + 1 < gap.end && votes[1].by_instruction));
}

// The addresses are taken as slots, in order, whichever variable is in each. So variables in
// another order fit as well as those that have kept theirs. The slots that do not fit are given up.
static void place_by_votes(Placer *placer, Gap gap) {
    M1Motion *motion = placer->motion;
    placer->moves.count = 0;
    for (int address = gap.first; address < gap.end; address++) {
        if (is_candidate(placer, gap, address)) {
            M1_PUSH(motion->arena, &placer->moves) = (Move){address, motion->votes[address].target};
            place(placer, address, motion->votes[address].target);
        }
    }
    sort_slots(placer);
    const Move *moves = placer->moves.items;
    const int *slots = placer->slots.items;
    int last_shift = gap.shift_above;
    for (size_t i = 0; i < placer->moves.count; i++) {
        int shift = slots[i] - moves[i].from;
        if (abs(shift - last_shift) <= placer->slack || shift == gap.shift_below ||
            (i + 1 < placer->moves.count && shift == slots[i + 1] - moves[i + 1].from)) {
            last_shift = shift;
        } else {
            placer->is_taken[slots[i]] = false;
        }
    }
    for (size_t i = 0; i < placer->moves.count; i++) {
        if (!placer->is_taken[moves[i].to]) {
            motion->places[moves[i].from] = M1_NOWHERE;
        }
    }
}

// Notes those that are in another order, and lets the rest of the gap go with the slot above.
static void fill_gap(Placer *placer, Gap gap) {
    M1Motion *motion = placer->motion;
    placer->moves.count = 0;
    for (int address = gap.first; address < gap.end; address++) {
        if (is_placed(motion, address)) {
            M1_PUSH(motion->arena, &placer->moves) = (Move){address, motion->places[address]};
        }
    }
    sort_slots(placer);
    int shift = gap.shift_above;
    size_t slot = 0;
    for (int address = gap.first; address < gap.end; address++) {
        if (!is_placed(motion, address)) {
            const M1Votes *votes = &motion->votes[address];
            motion->places[address] =
                (int16_t)(address + (votes->stays && !votes->lead ? 0 : shift));
            continue;
        }
        if (motion->places[address] != placer->slots.items[slot]) {
            M1_PUSH(motion->arena, &motion->reordered) = (uint16_t)address;
        }
        shift = placer->slots.items[slot++] - address;
    }
}

// How far the edge of a run of words has moved: its end for a step of 1, its start for -1.
static int shift_of_edge(const M1Motion *motion, int edge, int step) {
    int from = edge;
    while (from >= 0 && from < (int)M1_CORE_WORDS &&
           !is_storage(motion, M1_BEFORE, (uint32_t)from) && !motion->bonds[M1_BEFORE][from]) {
        from -= step;
    }
    if (from < 0 || from >= (int)M1_CORE_WORDS || !motion->bonds[M1_BEFORE][from]) {
        return 0;
    }
    int to = motion->partners[M1_BEFORE][from];
    for (int next = to + step;
         next >= 0 && next < (int)M1_CORE_WORDS && !is_storage(motion, M1_AFTER, (uint32_t)next) &&
         !motion->bonds[M1_AFTER][next];
         next += step) {
        to = next;
    }
    return to - edge;
}

void m1_motion_place_storage(M1Motion *motion) {
    Placer placer = {.motion = motion};
    for (uint32_t address = 0; address < M1_CORE_WORDS; address++) {
        for (int side = 0; side < M1_SIDES; side++) {
            placer.slack += !is_storage(motion, side, address) && !motion->bonds[side][address];
        }
        if (is_storage(motion, M1_BEFORE, address)) {
            motion->places[address] = M1_NOWHERE;
        }
    }
    placer.slack *= 2; // one word may bring both a constant and a variable
    if (has_own_names(motion->programs[M1_BEFORE]) && has_own_names(motion->programs[M1_AFTER])) {
        place_by_name(&placer);
    }
    motion->reordered.count = 0;
    for (Gap gap = {0}; gap.end < (int)M1_CORE_WORDS;) {
        for (gap.first = gap.end; is_storage(motion, M1_BEFORE, (uint32_t)gap.end);) {
            gap.end++;
        }
        if (gap.end > gap.first) {
            gap.shift_above = shift_of_edge(motion, gap.first - 1, 1);
            gap.shift_below = shift_of_edge(motion, gap.end, -1);
            place_by_votes(&placer, gap);
            fill_gap(&placer, gap);
        }
        gap.end++;
    }
}
