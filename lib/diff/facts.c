// What can be said of each build before the two are lined up. For a source, the assembler tells
// which words are instructions and constants, and which place is in each. A tape tells none of
// that, so there the flow of control is followed, as the disassembler does it.

#include "diff/comparison.h"

// Some words of a table may pass for instructions. So code is believed only in a run of words that
// the flow of control surely enters, if that can be followed at all.
static void guess_code(const M1Build *build) {
    const uint8_t *marks = build->flow->marks;
    for (uint32_t first = 0, end = 0; first < build->image->end; first = end + 1) {
        bool is_entered = !build->image->has_start;
        for (end = first; m1_image_loads(build->image, end); end++) {
            is_entered |= marks[end] & M1_FLOW_SURE || end == build->image->start;
        }
        for (uint32_t at = first; is_entered && at < end; at++) {
            build->facts[at].is_instruction |=
                !build->facts[at].is_known && marks[at] & M1_FLOW_CODE;
        }
    }
}

// Notes what a word does to its operand, and what that shows the operand to be.
static void note_operand(const M1Build *build, const M1Effects *effects, M1Facts *facts) {
    M1Word operation = facts->word & ~M1_ADDRESS_MASK;
    uint32_t place = m1_place_address(facts->place);
    if (facts->place.is_constant && m1_image_use(build->image, place) == M1_USE_CONSTANT) {
        build->facts[place].is_constant = true;
    }
    if (!facts->is_instruction || operation == M1_OP_CAL) {
        return;
    }
    facts->effects = (uint8_t)m1_effects_flags(effects, facts->word);
    if (!facts->is_known &&
        (operation == M1_OP_AND || operation == M1_OP_MUL || operation == M1_OP_DIV)) {
        build->facts[m1_address_operand(facts->address, facts->word)].is_number = true;
    }
}

static M1Build build_of(M1Arena *arena, uint32_t end, const M1Program *program) {
    const M1Image *image = &program->image;
    M1Build build = {.image = image,
                     .facts = M1_NEW(arena, M1Facts, end),
                     .partners = M1_NEW(arena, int, end),
                     .in_block = M1_NEW(arena, bool, end),
                     .findings = M1_NEW(arena, M1Findings, end)};
    memset(build.partners, M1_NOWHERE, end * sizeof(int));
    bool is_whole_known = true;
    for (uint32_t at = 0; at < image->end; at++) {
        const M1Event *event = m1_program_origin(program, at);
        M1Facts *facts = &build.facts[at];
        if (m1_image_loads(image, at)) {
            *facts =
                (M1Facts){.word = image->words[at], .address = (uint16_t)at, .is_loaded = true};
            is_whole_known &= event != NULL;
        }
        if (event) {
            facts->is_known = true;
            facts->is_instruction = event->is_instruction;
            facts->place = event->place;
            facts->constant_place = event->constant_place;
        }
    }
    if (!is_whole_known) {
        build.flow = m1_flow_trace(arena, image);
        guess_code(&build);
    }
    M1Effects effects = m1_instruction_effects();
    for (uint32_t at = 0; at < image->end; at++) {
        note_operand(&build, &effects, &build.facts[at]);
    }
    return build;
}

static uint64_t key_of_name(const M1Symbol *symbol) {
    return m1_map_extend_text(0, symbol->name, strlen(symbol->name));
}

// The names of a tape were only lent to it, and may be those of the other side. A tag at the head
// of the variables must not stand for whichever of them comes first.
static bool names_place(const M1Program *program, const M1Symbol *symbol, uint32_t end) {
    bool is_tag = symbol->kind == M1_SYMBOL_TAG &&
                  m1_image_use(&program->image, symbol->value) != M1_USE_VARIABLE;
    return !program->base.tape && symbol->value < end &&
           (is_tag || symbol->kind == M1_SYMBOL_VARIABLE);
}

static void match_names(M1Comparison *comparison, const M1Program *before, const M1Program *after) {
    M1Arena *arena = comparison->arena;
    M1Map by_name = {0}; // to the index of a new symbol, plus one
    for (size_t i = 0; i < after->symbols.count; i++) {
        if (names_place(after, &after->symbols.items[i], comparison->end)) {
            *m1_map_at(&by_name, arena, key_of_name(&after->symbols.items[i])) = (uint32_t)i + 1;
        }
    }
    M1_EACH (const M1Symbol, symbol, before->symbols) {
        uint32_t found = m1_map_get(&by_name, key_of_name(symbol));
        if (!found || !names_place(before, symbol, comparison->end) ||
            strcmp(after->symbols.items[found - 1].name, symbol->name) != 0) {
            continue;
        }
        M1Move move = {{symbol->value, after->symbols.items[found - 1].value}};
        M1_PUSH(arena, &comparison->names) =
            (M1SharedName){move, symbol->kind == M1_SYMBOL_VARIABLE && symbol->size};
        *m1_map_at(&comparison->named_moves, arena, m1_move_key(move)) = true;
        m1_facts_at(comparison, M1_BEFORE, move)->is_named = true;
        m1_facts_at(comparison, M1_AFTER, move)->is_named = true;
    }
}

void m1_facts_gather(M1Comparison *comparison, const M1DiffSide *sides) {
    for (int side = 0; side < M1_SIDES; side++) {
        comparison->builds[side] =
            build_of(comparison->arena, comparison->end, sides[side].program);
    }
    match_names(comparison, sides[M1_BEFORE].program, sides[M1_AFTER].program);
}
