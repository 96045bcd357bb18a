// Choosing names. Made-up ones are numbered in the order of core and not by address, so that they
// stay the same when the code moves.

#include "dis/tags.h"

#include "base/map.h"
#include "syntax/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NEAR = 2,             // a target this close is written from `.`
    LONGEST_OFFSET = 010, // from a name of the program's own
    SIGNIFICANT = 6,      // characters, in which two names must differ
    MACRO_SYMBOLS = 580,  // about as many as DEC's MACRO has room for
    SMALL_NUMBER = 0100,
};

typedef struct {
    M1Tags *tags;
    M1Arena *arena;
    M1Map taken;
} Chooser;

// A name with an underscore is never abbreviated, so all its characters count.
static uint64_t key_of(const char *name) {
    size_t significant = strchr(name, '_') ? SIZE_MAX : SIGNIFICANT;
    uint64_t key = 0;
    for (size_t i = 0; i < significant && name[i]; i++) {
        key = m1_map_extend(key, (uint8_t)tolower((uint8_t)name[i]));
    }
    return key;
}

// Returns whether the name was free.
static bool take_name(Chooser *chooser, const char *name) {
    return (*m1_map_at(&chooser->taken, chooser->arena, key_of(name)))++ == 0;
}

// The first three letters of a longer name are enough for a pseudo-instruction.
static void reserve_names(Chooser *chooser) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        take_name(chooser, m1_instructions[i].name);
    }
    for (M1Pseudo pseudo = M1_PSEUDO_NONE + 1; pseudo < M1_PSEUDOS; pseudo++) {
        const char *name = m1_name_of_pseudo(pseudo);
        for (size_t length = M1_SHORT_NAME + 1; length <= strlen(name); length++) {
            take_name(chooser, m1_arena_string(chooser->arena, name, length));
        }
    }
}

// A symbol tape may hold any codes. DEC's MACRO has no underscore, and here a name that begins with
// one would be local.
static bool is_symbol(const char *name, size_t longest) {
    size_t length = 0;
    while (isalnum((uint8_t)name[length]) ||
           (name[length] == '_' && length > 0 && longest > M1_SHORT_NAME)) {
        length++;
    }
    return !name[length] && length <= longest && strspn(name, "0123456789") < length;
}

static void take_known_names(Chooser *chooser, size_t longest) {
    for (uint32_t address = 0; address < chooser->tags->flow->image->end; address++) {
        const M1Symbol *symbol = m1_symbols_at(chooser->tags->known, address);
        if (!symbol || !is_symbol(symbol->name, longest)) {
            continue;
        }
        if (!chooser->taken.count) {
            reserve_names(chooser);
        }
        if (take_name(chooser, symbol->name)) {
            chooser->tags->names[address] = symbol->name;
        }
    }
}

// Where the program's own name for an address, or for one a little below it, stands.
static bool find_base(const M1Tags *tags, uint32_t address, uint32_t *base) {
    const M1Symbol *symbol = m1_symbols_near(tags->known, address);
    if (!symbol || symbol->value >= tags->flow->image->end ||
        tags->names[symbol->value] != symbol->name) {
        return false;
    }
    *base = symbol->value;
    return address - *base <= LONGEST_OFFSET || address - *base < symbol->size;
}

static bool law_gives_address(const M1Tags *tags, uint32_t address, uint32_t operand) {
    const M1Flow *flow = tags->flow;
    if ((m1_image_word(flow->image, address + 1) & M1_OPCODE_MASK) == M1_OP_DAP) {
        return true;
    }
    uint32_t base = 0;
    return (operand & M1_ADDRESS_MASK) > SMALL_NUMBER &&
           ((find_base(tags, operand, &base) && base == operand) ||
            ((flow->marks[operand] & M1_FLOW_CODE) && m1_flow_ends_at(flow, operand - 1)));
}

bool m1_tags_target(const M1Tags *tags, uint32_t address, uint32_t *target) {
    const M1Flow *flow = tags->flow;
    M1Word word = flow->image->words[address];
    if (!(flow->marks[address] & M1_FLOW_CODE)) {
        *target = word;
        return (flow->marks[address] & M1_FLOW_POINTER) && word && word < flow->image->end;
    }
    *target = m1_address_operand(address, word);
    M1Word operation = word & ~M1_ADDRESS_MASK;
    // An address of 0 is waiting to be filled in, and `cal` ignores its own.
    if (word == operation || operation == M1_OP_CAL) {
        return false;
    }
    return operation == M1_OP_LAW ? law_gives_address(tags, address, *target)
                                  : m1_effects_flags(&flow->effects, word) != 0;
}

static bool is_near(const M1Tags *tags, uint32_t from, uint32_t target) {
    return from != M1_TAGS_AFAR && abs((int)from - (int)target) <= NEAR &&
           (tags->flow->marks[from] & tags->flow->marks[target] & M1_FLOW_CODE) &&
           !(tags->flow->marks[target] & M1_FLOW_CALLED);
}

static void want(M1Tags *tags, uint32_t from, uint32_t target) {
    uint32_t base = 0;
    bool has_base = find_base(tags, target, &base);
    if (has_base && base == target) {
        tags->is_wanted[target] = true;
    } else if (!is_near(tags, from, target)) {
        tags->is_wanted[has_base ? base : target] = true;
    }
}

// The names of a kind run j00 to j99, j0a to j9z, ja0 to jz9 and 0j0 to 9jz. Each holds a digit,
// so none is an instruction. Returns false when they are used up.
static bool make_short_name(char *name, char kind, unsigned serial) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    static const struct {
        uint8_t kind_at, first, first_count, second, second_count;
    } series[] = {{0, 0, 10, 0, 10}, {0, 0, 10, 10, 26}, {0, 10, 26, 0, 10}, {1, 0, 10, 0, 36}};
    for (size_t i = 0; i < M1_COUNT(series); i++) {
        unsigned count = (unsigned)series[i].first_count * series[i].second_count;
        if (serial < count) {
            name[series[i].kind_at] = kind;
            name[1 - series[i].kind_at] = digits[series[i].first + serial / series[i].second_count];
            name[2] = digits[series[i].second + serial % series[i].second_count];
            return true;
        }
        serial -= count;
    }
    return false;
}

// DEC's MACRO cannot assemble for several fields, so there the names may go on with j980.
static bool make_name(const M1Flow *flow, char *name, char kind, unsigned serial) {
    return make_short_name(name, kind, serial) ||
           (flow->is_extended && snprintf(name, SIGNIFICANT + 1, "%c%u", kind, serial) > 0);
}

// A subroutine, a target of jumps, data on the tape, or a variable that is not.
enum { SUBROUTINE, JUMP, DATA, VARIABLE, KINDS };

static int kind_of(const M1Flow *flow, uint32_t address) {
    if (!m1_image_loads(flow->image, address)) {
        return VARIABLE;
    }
    if (flow->marks[address] & M1_FLOW_CALLED) {
        return SUBROUTINE;
    }
    return flow->marks[address] & M1_FLOW_CODE ? JUMP : DATA;
}

// The kinds that say least go without names first, if there would be too many for DEC's MACRO.
static int last_kind_named(const M1Tags *tags) {
    size_t counts[KINDS] = {0};
    size_t total = 0;
    for (uint32_t address = 0; address < tags->flow->image->end; address++) {
        if (tags->names[address]) {
            total++;
        } else if (tags->is_wanted[address]) {
            counts[kind_of(tags->flow, address)]++;
        }
    }
    total += counts[SUBROUTINE] + counts[JUMP];
    int last = JUMP;
    while (last < VARIABLE && total + counts[last + 1] <= MACRO_SYMBOLS) {
        total += counts[++last];
    }
    return last;
}

static void make_up_names(Chooser *chooser) {
    M1Tags *tags = chooser->tags;
    int last = tags->flow->is_extended ? VARIABLE : last_kind_named(tags);
    unsigned serials[KINDS] = {0};
    for (uint32_t address = 0; address < tags->flow->image->end; address++) {
        if (!tags->is_wanted[address] || tags->names[address]) {
            continue;
        }
        int kind = kind_of(tags->flow, address);
        char *name = m1_arena_alloc(chooser->arena, SIGNIFICANT + 1);
        while (kind <= last && make_name(tags->flow, name, "sjdv"[kind], serials[kind]++)) {
            if (!m1_map_get(&chooser->taken, key_of(name))) {
                tags->names[address] = name;
                break;
            }
        }
    }
}

const M1Tags *m1_tags_choose(M1Arena *arena, const M1Flow *flow, const M1AddressNames *known,
                             size_t longest) {
    const M1Image *image = flow->image;
    M1Tags *tags = M1_NEW(arena, M1Tags, 1);
    *tags = (M1Tags){.flow = flow,
                     .known = known,
                     .names = M1_NEW(arena, const char *, image->end),
                     .is_wanted = M1_NEW(arena, bool, image->end)};
    Chooser chooser = {.tags = tags, .arena = arena};
    take_known_names(&chooser, longest);
    if (image->has_start && image->start < image->end) {
        want(tags, M1_TAGS_AFAR, image->start);
    }
    for (uint32_t address = 0, target = 0; address < image->end; address++) {
        if (m1_image_loads(image, address) && m1_tags_target(tags, address, &target)) {
            want(tags, address, target);
        }
    }
    make_up_names(&chooser);
    return tags;
}

const char *m1_tags_name(const M1Tags *tags, uint32_t address) {
    if (address >= tags->flow->image->end || !tags->names[address]) {
        return NULL;
    }
    bool is_shown = tags->is_wanted[address] || m1_image_loads(tags->flow->image, address);
    return is_shown ? tags->names[address] : NULL;
}

void m1_tags_show(M1Buffer *out, const M1Tags *tags, uint32_t from, uint32_t target) {
    uint32_t base = target;
    if (from != target && m1_tags_name(tags, target)) {
        m1_buffer_text(out, m1_tags_name(tags, target));
    } else if (is_near(tags, from, target)) {
        m1_buffer_char(out, '.');
        base = from;
    } else if (find_base(tags, target, &base) && m1_tags_name(tags, base)) {
        m1_buffer_text(out, m1_tags_name(tags, base));
    } else {
        m1_buffer_octal(out, from == M1_TAGS_AFAR ? target : target & M1_ADDRESS_MASK, 1);
        return;
    }
    if (base != target) {
        m1_buffer_char(out, target > base ? '+' : '-');
        m1_buffer_octal(out, target > base ? target - base : base - target, 1);
    }
}
