// A patch needs no relocation, because it was assembled with the base's symbols and so has its
// final addresses. Its events are applied to the base's image in order. Each address that it writes
// gets a record of the change, for the map and for a tape of the patches alone.

#include "link/patch.h"

#include "link/patcher.h"

static M1Change *own_change(const M1Patcher *p, uint32_t address) {
    M1Program *program = p->program;
    uint32_t *last = &M1_TABLE_AT(program->sources->arena, &program->last_changes, address);
    if (*last <= p->first_change) {
        M1_PUSH(program->sources->arena, &program->changes) =
            (M1Change){.address = (uint16_t)address,
                       .old_use = program->image.use[address],
                       .old_word = program->image.words[address],
                       .patch = p->index};
        *last = (uint32_t)program->changes.count;
    }
    return &program->changes.items[*last - 1];
}

// A variable takes its place and leaves the word there as it is.
static void place(M1Patcher *p, uint32_t address, M1Use use, M1Word word, M1Span span) {
    M1Image *image = &p->program->image;
    p->reported = address == p->run_end ? p->reported : 0;
    p->run_end = address + 1;
    m1_patcher_check_word(p, address, use, span);
    if (use == M1_USE_VARIABLE && m1_image_loads(image, address)) {
        return;
    }
    M1Change *change = own_change(p, address);
    change->new_use = image->use[address] = (uint8_t)use;
    change->new_word = image->words[address] = word;
    change->span = span;
}

static void reserve(M1Patcher *p, const M1Event *event, M1Span span) {
    M1Image *image = &p->program->image;
    uint32_t end = event->address + event->value;
    end = end < m1_address_field_end(event->address) ? end : m1_address_field_end(event->address);
    bool is_end_of_pool = event->kind == M1_EVENT_RESERVE && p->last_store == event->span.start;
    p->last_reserve = event->span.start;
    p->reported = event->address == p->run_end ? p->reported : 0;
    p->run_end = event->address;
    for (uint32_t address = event->address; address < end; address++) {
        if (event->kind == M1_EVENT_VARIABLE) {
            place(p, address, M1_USE_VARIABLE, 0, span);
        } else if (image->use[address] == M1_USE_FREE) {
            image->use[address] = M1_USE_RESERVED;
        } else if (!is_end_of_pool) { // which nothing ever uses
            m1_patcher_check_reserve(p, address, span);
        }
    }
    p->run_end = end;
}

// An origin that counts from the location, as `. 20/` does, names no new place: the run goes on.
static void set_origin(M1Patcher *p, const M1Event *event) {
    if (p->last_reserve == event->span.start ||
        *m1_source_text(p->program->sources, event->subject) == '.') {
        return;
    }
    p->origin_kind = event->is_named ? M1_ORIGIN_NAMED : M1_ORIGIN_NUMBERED;
    p->origin = event->address;
    p->origin_is_on_word = m1_image_loads(&p->program->image, event->address);
    p->is_at_origin = true;
}

static void apply_event(M1Patcher *p, const M1Event *event) {
    M1Span span = m1_diag_outermost(event->span, event->frame);
    switch (event->kind) {
    case M1_EVENT_WORD:
    case M1_EVENT_CONSTANT:
        place(p, event->address, event->kind == M1_EVENT_WORD ? M1_USE_WORD : M1_USE_CONSTANT,
              event->value, span);
        p->program->origins[event->address] = event;
        p->last_store = event->span.start;
        p->is_at_origin &= event->kind != M1_EVENT_WORD;
        break;
    case M1_EVENT_VARIABLE:
    case M1_EVENT_RESERVE:
        reserve(p, event, span);
        break;
    case M1_EVENT_ORIGIN:
        set_origin(p, event);
        break;
    default:
        break;
    }
}

static void lay_tape(M1Patcher *p, const M1ObjectTape *tape) {
    p->origin_kind = M1_ORIGIN_NUMBERED;
    p->origin_is_on_word = true; // a tape does not show where its origins were
    M1_EACH (const M1TapeBlock, block, tape->blocks) {
        for (uint32_t address = block->first;
             !block->is_loaders && address < block->first + block->count; address++) {
            place(p, address, M1_USE_WORD, tape->image.words[address],
                  m1_object_span(tape, block->frame));
            p->program->origins[address] = NULL;
        }
    }
}

// For a bare `start` MACRO punches a jump to 0, which is an address only if the tape loads it.
static bool gives_start(const M1Layer *patch) {
    const M1Image *image = m1_layer_image(patch);
    return image->has_start && (patch->assembly || image->start || m1_image_loads(image, 0));
}

void m1_patch_apply(M1Program *program, M1Layer patch, M1Diagnostics *diags) {
    M1Arena *arena = program->sources->arena;
    if (!program->patches.count) {
        program->base_symbols = program->symbols;
        program->base_image = m1_image_copy(&program->image);
    }
    m1_program_cover(program, m1_layer_image(&patch)->end - 1);
    program->image.extend_mode |= m1_layer_image(&patch)->extend_mode;
    M1Patcher patcher = {.program = program,
                         .diags = diags,
                         .index = program->patches.count,
                         .first_change = program->changes.count};
    m1_patcher_find_tables(&patcher);
    M1_PUSH(arena, &program->patches) = patch;
    if (patch.assembly) {
        for (size_t i = 0; i < patch.assembly->events.count; i++) {
            apply_event(&patcher, &patch.assembly->events.items[i]);
        }
        m1_patcher_check_assignments(&patcher, patch.assembly);
        m1_program_take_symbols(program, patch.assembly->symbols);
    } else {
        lay_tape(&patcher, patch.tape);
    }
    if (gives_start(&patch)) {
        program->image.has_start = true;
        program->image.start = m1_layer_image(&patch)->start;
    }
}

void m1_patch_learn_storage(M1Program *program, const M1Image *source) {
    M1Image *image = &program->image;
    for (uint32_t address = 0; address < source->end; address++) {
        bool loads = m1_image_loads(image, address);
        if (source->use[address] != M1_USE_FREE && loads == m1_image_loads(source, address) &&
            (!loads || image->words[address] == source->words[address])) {
            m1_program_cover(program, address);
            image->use[address] = source->use[address];
        }
    }
}

void m1_patch_overlay(M1Image *overlay, const M1Program *program) {
    M1_EACH (const M1Change, change, program->changes) {
        if (change->new_use >= M1_USE_CONSTANT) {
            m1_image_store(overlay, change->address, change->new_word);
        }
    }
    overlay->has_start = program->image.has_start;
    overlay->start = program->image.start;
}
