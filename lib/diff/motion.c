// Where each address of the old build has gone. A word has gone to its partner. Variables and
// tables are not on the tape, so they have no partners: they are followed by their names, or else
// by the words that refer to them. Each such word votes for the address that it holds now, and the
// majority decides, so that one edited reference among several stands out as a change.

#include "diff/comparison.h"

#include <stdlib.h>

static uint64_t key_of_move(M1Move move) {
    return (uint64_t)move.at[M1_BEFORE] << 32 | move.at[M1_AFTER];
}

static uint64_t key_of_name(const char *name) {
    return m1_map_extend_text(0, name, strlen(name));
}

// The names of a tape were only lent to it, and may be those of the other side. A tag at the head
// of the variables must not stand for whichever of them comes first.
static bool names_place(const M1Comparison *comparison, int side, const M1Symbol *symbol) {
    const M1Program *program = comparison->builds[side].program;
    bool is_tag = symbol->kind == M1_SYMBOL_TAG &&
                  m1_image_use(&program->image, symbol->value) != M1_USE_VARIABLE;
    return !program->base.tape && symbol->value < comparison->end &&
           (is_tag || symbol->kind == M1_SYMBOL_VARIABLE);
}

static void match_names(M1Comparison *comparison) {
    const M1Symbols *before = &comparison->builds[M1_BEFORE].program->symbols;
    const M1Symbols *after = &comparison->builds[M1_AFTER].program->symbols;
    M1Map by_name = {0};
    for (size_t i = 0; i < after->count; i++) {
        if (names_place(comparison, M1_AFTER, &after->items[i])) {
            *m1_map_at(&by_name, comparison->arena, key_of_name(after->items[i].name)) =
                (uint32_t)i + 1;
        }
    }
    for (size_t i = 0; i < before->count; i++) {
        const M1Symbol *symbol = &before->items[i];
        uint32_t found = m1_map_get(&by_name, key_of_name(symbol->name));
        if (!found || !names_place(comparison, M1_BEFORE, symbol) ||
            strcmp(after->items[found - 1].name, symbol->name) != 0) {
            continue;
        }
        M1Move move = {{symbol->value, after->items[found - 1].value}};
        M1_PUSH(comparison->arena, &comparison->names) = move;
        *m1_map_at(&comparison->named_moves, comparison->arena, key_of_move(move)) = true;
        for (int side = 0; side < M1_SIDES; side++) {
            m1_comparison_at(comparison, side, move)->is_named = true;
        }
        if (symbol->kind == M1_SYMBOL_VARIABLE && symbol->size) {
            m1_comparison_at(comparison, M1_BEFORE, move)->is_cell = true;
            m1_comparison_at(comparison, M1_BEFORE, move)->storage = (int)move.at[M1_AFTER];
        }
    }
}

// Marks the constants of a source, and what a tape uses as a mask or a factor.
static void mark_operands(const M1Build *build, uint32_t address) {
    const M1Event *event = m1_program_origin(build->program, address);
    M1Word word = build->image->words[address];
    M1Word operation = word & ~M1_ADDRESS_MASK;
    if (event) {
        uint32_t place = m1_place_address(event->place);
        if (event->place.is_constant && m1_image_use(build->image, place) == M1_USE_CONSTANT) {
            build->addresses[place].by_value = true;
        }
    } else if (build->addresses[address].is_code &&
               (operation == M1_OP_AND || operation == M1_OP_MUL || operation == M1_OP_DIV)) {
        build->addresses[m1_address_operand(address, word)].is_number = true;
    }
}

// Boyer and Moore's count, which needs only the leader and its lead to find a majority.
static void vote(const M1Comparison *comparison, M1Move move) {
    for (int side = 0; side < M1_SIDES; side++) {
        M1Address *address = m1_comparison_at(comparison, side, move);
        address->vote = address->lead ? address->vote : (int)move.at[1 - side];
        address->lead += address->vote == (int)move.at[1 - side] ? 1 : -1;
    }
}

// Forgets what the last partners showed, and begins again with what the sources say.
static void start_afresh(const M1Comparison *comparison) {
    for (int side = 0; side < M1_SIDES; side++) {
        const M1Build *build = &comparison->builds[side];
        for (uint32_t at = 0; at < comparison->end; at++) {
            M1Address *address = &build->addresses[at];
            address->lead = 0;
            address->by_value = address->has_lone_user = address->has_paired_user = false;
            address->is_cell &= address->is_named;
        }
        for (uint32_t at = 0; at < build->image->end; at++) {
            if (m1_image_loads(build->image, at)) {
                mark_operands(build, at);
            }
        }
    }
    for (size_t i = 0; i < comparison->names.count; i++) {
        vote(comparison, comparison->names.items[i]);
    }
}

void m1_motion_begin(M1Comparison *comparison) {
    match_names(comparison);
    start_afresh(comparison);
}

// A tape does not say which words are constants. Any may be that the program does not write. But
// a pool holds each value once, so a word that has kept its value in its place has not moved.
static bool may_be_constant(const M1Comparison *comparison, int side, M1Move move) {
    const M1Build *build = &comparison->builds[side];
    const M1Address *address = m1_comparison_at(comparison, side, move);
    if (!m1_comparison_loads(comparison, side, move) ||
        m1_program_origin(build->program, move.at[side])) {
        return address->by_value;
    }
    M1Move own = move;
    own.at[1 - side] = (uint32_t)address->partner;
    M1Word word = m1_comparison_word(comparison, side, move);
    bool is_twice = address->partner != M1_NOWHERE && own.at[1 - side] != move.at[1 - side] &&
                    m1_comparison_word(comparison, 1 - side, own) == word &&
                    m1_comparison_word(comparison, 1 - side, move) == word;
    return !is_twice && !(build->flow->marks[move.at[side]] & M1_FLOW_WRITTEN);
}

// An instruction shows two words to be constants if it reads the same value from another place,
// or if one of them is known to be a constant.
static void find_constants(const M1Comparison *comparison, M1Move move) {
    M1Address *before = m1_comparison_at(comparison, M1_BEFORE, move);
    M1Address *after = m1_comparison_at(comparison, M1_AFTER, move);
    if (!(before->by_value && after->by_value) && may_be_constant(comparison, M1_BEFORE, move) &&
        may_be_constant(comparison, M1_AFTER, move) &&
        (before->by_value || after->by_value ||
         (before->partner != (int)move.at[M1_AFTER] &&
          m1_words_compare(comparison, move) == M1_WORDS_SAME))) {
        before->by_value = after->by_value = true;
    }
}

static bool is_known(const M1Comparison *comparison, M1Move pair) {
    return m1_program_origin(comparison->builds[M1_BEFORE].program, pair.at[M1_BEFORE]) ||
           m1_program_origin(comparison->builds[M1_AFTER].program, pair.at[M1_AFTER]);
}

// Returns the new address that the references to an old one agree on, or M1_NOWHERE.
static int elected(const M1Comparison *comparison, uint32_t at) {
    const M1Address *old = &comparison->builds[M1_BEFORE].addresses[at];
    if (!old->is_cell || old->is_named) {
        return old->is_cell ? old->storage : M1_NOWHERE;
    }
    const M1Address *new = &comparison->builds[M1_AFTER].addresses[old->vote];
    return old->lead && new->lead &&new->vote == (int)at ? old->vote : M1_NOWHERE;
}

static bool is_beside_cell(const M1Comparison *comparison, int side, uint32_t at) {
    bool is_beside = false;
    for (uint32_t next = at - 1; next != at + 3; next += 2) {
        is_beside |= next < comparison->end && comparison->builds[side].addresses[next].lead &&
                     !m1_image_loads(comparison->builds[side].image, next);
    }
    return is_beside;
}

// Storage moves together, so on a tape a lone `dac 3000` that becomes `dac 3001` is an edit. A cell
// has moved if it went as far as the next one, or lies among other cells on both sides.
static bool moves_in_company(const M1Comparison *comparison, uint32_t at, int to) {
    uint32_t next = at + 1;
    while (next < comparison->end && elected(comparison, next) == M1_NOWHERE) {
        next++;
    }
    return (next < comparison->end && elected(comparison, next) - (int)next == to - (int)at) ||
           (is_beside_cell(comparison, M1_BEFORE, at) &&
            is_beside_cell(comparison, M1_AFTER, (uint32_t)to));
}

static void mark_users(const M1Comparison *comparison, const M1Build *build) {
    for (uint32_t at = 0; at < build->image->end; at++) {
        M1Word word = build->image->words[at];
        if (m1_image_loads(build->image, at) && m1_effects_flags(&comparison->effects, word)) {
            M1Address *operand = &build->addresses[m1_address_operand(at, word)];
            operand->has_lone_user |= build->addresses[at].partner == M1_NOWHERE;
            operand->has_paired_user |= build->addresses[at].partner != M1_NOWHERE;
        }
    }
}

// A variable that only inserted words use has been inserted too, and likewise for deleted ones.
static bool is_lone_cell(const M1Comparison *comparison, int side, uint32_t at) {
    const M1Build *build = &comparison->builds[side];
    return at < comparison->end && build->addresses[at].has_lone_user &&
           !build->addresses[at].has_paired_user && !m1_image_loads(build->image, at);
}

// What no reference tells of goes with the storage above it, and the first with the end of the
// words above that.
static void place_storage(const M1Comparison *comparison) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    bool has_sources = !old->flow && !comparison->builds[M1_AFTER].flow;
    int shift = 0;
    int highest = 0; // of the new addresses in this gap, as variables may be in another order
    for (uint32_t at = 0; at < comparison->end; at++) {
        M1Address *address = &old->addresses[at];
        if (address->partner != M1_NOWHERE) {
            shift = address->partner - (int)at;
            highest = 0;
        }
        if (!has_sources && !m1_image_loads(old->image, at)) {
            while (is_lone_cell(comparison, M1_AFTER, at + (uint32_t)shift)) {
                shift++;
            }
            shift -= is_lone_cell(comparison, M1_BEFORE, at);
        }
        int to = elected(comparison, at);
        if (to != M1_NOWHERE && (has_sources || address->is_named || to == (int)at ||
                                 to == (int)at + shift || moves_in_company(comparison, at, to))) {
            address->storage = to;
            highest = to > highest ? to : highest;
            shift = highest - (int)at;
        } else {
            address->storage = (int)at + shift;
        }
    }
}

void m1_motion_learn(M1Comparison *comparison) {
    const M1Build *old = &comparison->builds[M1_BEFORE];
    start_afresh(comparison);
    M1_VECTOR(M1Move) readings = {0};
    for (uint32_t at = 0; at < old->image->end; at++) {
        M1Move pair = {{at, (uint32_t)old->addresses[at].partner}};
        M1Move move;
        if (old->addresses[at].partner == M1_NOWHERE || !m1_image_loads(old->image, at) ||
            !m1_words_imply(comparison, pair, &move) || move.at[M1_BEFORE] == at) {
            continue;
        }
        unsigned effects = m1_words_effects(comparison, pair);
        M1Address *target = m1_comparison_at(comparison, M1_BEFORE, move);
        bool is_loaded = m1_comparison_loads(comparison, M1_BEFORE, move);
        if (is_loaded || effects || is_known(comparison, pair)) {
            vote(comparison, move);
            target->is_cell |= !is_loaded && !target->is_named;
        }
        if (is_loaded && (effects & M1_READS || target->by_value ||
                          m1_comparison_at(comparison, M1_AFTER, move)->by_value)) {
            M1_PUSH(comparison->arena, &readings) = move;
        }
    }
    for (int side = 0; side < M1_SIDES; side++) {
        mark_users(comparison, &comparison->builds[side]);
    }
    place_storage(comparison);
    // The second round is for the other uses of the constants that the first one finds.
    for (size_t i = 0; i < 2 * readings.count; i++) {
        find_constants(comparison, readings.items[i % readings.count]);
    }
}

static bool keeps_word(const M1Comparison *comparison, int side, M1Move move) {
    const M1Address *address = m1_comparison_at(comparison, side, move);
    return m1_comparison_loads(comparison, side, move) && address->partner != M1_NOWHERE &&
           !address->by_value;
}

bool m1_motion_has(const M1Comparison *comparison, M1Move move) {
    const M1Address *old = m1_comparison_at(comparison, M1_BEFORE, move);
    const M1Address *new = m1_comparison_at(comparison, M1_AFTER, move);
    bool is_loaded = m1_comparison_loads(comparison, M1_BEFORE, move);
    if (is_loaded && old->partner == (int)move.at[M1_AFTER]) {
        return true;
    }
    // A tag may stay where a word is inserted or deleted, but not go from one word to another.
    if (old->is_named && m1_map_get(&comparison->named_moves, key_of_move(move))) {
        return !keeps_word(comparison, M1_BEFORE, move) || !keeps_word(comparison, M1_AFTER, move);
    }
    return !is_loaded && old->storage == (int)move.at[M1_AFTER] && !old->is_named &&
           !new->is_named && (!new->lead || new->vote == (int)move.at[M1_BEFORE]);
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static bool is_followed_cell(const M1Comparison *comparison, uint32_t at) {
    const M1Address *address = &comparison->builds[M1_BEFORE].addresses[at];
    return address->is_cell && address->storage == elected(comparison, at);
}

void m1_motion_list_reordered(const M1Comparison *comparison, M1Diff *diff) {
    const M1Address *addresses = comparison->builds[M1_BEFORE].addresses;
    int *in_order = M1_NEW(comparison->arena, int, comparison->end);
    size_t count = 0;
    for (uint32_t at = 0; at < comparison->end; at++) {
        if (is_followed_cell(comparison, at)) {
            in_order[count++] = addresses[at].storage;
        }
    }
    qsort(in_order, count, sizeof(int), ascending);
    for (uint32_t at = 0; at < comparison->end; at++) {
        if (is_followed_cell(comparison, at) && addresses[at].storage != *in_order++) {
            M1_PUSH(comparison->arena, &diff->reordered) = at;
        }
    }
}
