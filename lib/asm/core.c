// Each word goes into the list of events and into the image of core. The owner of each address is
// kept too, so that a word that lands on another can be reported with both lines.

#include "asm/state.h"

M1_INLINED uint32_t m1_core_address(const M1Assembler *as) {
    return m1_address_operand(as->pass.core.field, as->pass.core.location);
}

M1_INLINED uint32_t m1_core_position(const M1Assembler *as) {
    return as->pass.core.field + as->pass.core.location;
}

// A tag after a table that fills its field marks the table's end. After 7777, however, Macro gives
// 0.
M1Value m1_core_here(const M1Assembler *as) {
    return m1_value_of_address(as->pass.core.field ? m1_core_position(as) : m1_core_address(as),
                               as->pass.core.is_unknown ? M1_UNKNOWN : 0);
}

M1_INLINED M1Event *m1_core_event(M1Assembler *as, M1EventKind kind, M1Word value, M1Span span) {
    if (as->pass.mode != M1_MODE_EMIT) {
        return NULL;
    }
    M1Event *event = &M1_PUSH(as->arena, &as->unit.assembly->events);
    *event = (M1Event){.kind = (uint8_t)kind,
                       .address = (uint16_t)m1_core_address(as),
                       .value = value,
                       .span = span,
                       .frame = as->context.call ? m1_context_frame(as) : NULL};
    return event;
}

M1_APART static void wrap(M1Assembler *as, M1Span span) {
    M1Core *core = &as->pass.core;
    core->location = ((core->location - 1) & M1_ADDRESS_MASK) + 1;
    if (!as->pass.is_final) {
        return;
    }
    if (as->dialect.location_wraps) {
        m1_report(as, M1_W_WRAP_AROUND, span,
                  "core ends at 7777, so this goes on at address 0; give it an origin");
    } else if (!core->is_overflow_told && as->has_fields) {
        m1_report(as, M1_E_PAST_END_OF_CORE, span,
                  "this lies past %o, the end of field %o\n"
                  "words do not run on into the next field; go there with an origin",
                  core->field + M1_ADDRESS_MASK, m1_address_field(core->field));
    } else if (!core->is_overflow_told) {
        m1_report(as, M1_E_PAST_END_OF_CORE, span,
                  "this lies past 7777, the end of core\n"
                  "--map shows which ranges are free");
    }
    core->is_overflow_told = true;
}

static M1_INLINED void advance(M1Assembler *as, uint32_t count, M1Span span) {
    as->pass.core.location += count;
    if (as->pass.core.location > M1_FIELD_WORDS && as->pass.mode != M1_MODE_DEFINE) {
        wrap(as, span);
    }
}

// A run of overwritten words has one cause, and so gets one warning.
M1_APART static void report_overwrite(M1Assembler *as, uint32_t address, M1Span span) {
    M1Core *core = &as->pass.core;
    bool goes_on = core->overwritten_to == address + 1;
    core->overwritten_to = address + 2;
    const M1Event *earlier = &as->unit.assembly->events.items[as->unit.owners.items[address] - 1];
    if (!goes_on && !core->is_overflow_told) {
        bool is_variable = earlier->kind == M1_EVENT_VARIABLE;
        M1Diagnostic *report =
            m1_report(as, M1_W_OVERWRITE, span, "this takes address %o, which already holds %s",
                      address, is_variable ? "a variable" : "a word");
        m1_diag_note(as->diags, report,
                     is_variable ? earlier->subject
                                 : m1_diag_outermost(earlier->span, earlier->frame),
                     "%s; check the origins between them",
                     is_variable ? "the variable is declared here" : "this is the earlier word");
    }
}

// Gives an address to the last event. A later tape is a patch, and may replace an earlier one's
// words.
static M1_INLINED void occupy(M1Assembler *as, uint32_t address, M1Use use, M1Span span) {
    uint32_t *owner = &M1_TABLE_AT(as->arena, &as->unit.owners, address);
    if (*owner > as->pass.core.first_of_tape) {
        report_overwrite(as, address, span);
    }
    *owner = (uint32_t)as->unit.assembly->events.count;
    M1Image *image = &as->unit.assembly->image;
    m1_image_cover(image, address);
    if (use >= M1_USE_CONSTANT || !m1_image_loads(image, address)) {
        image->use[address] = (uint8_t)use;
    }
}

M1_INLINED M1Event *m1_core_store(M1Assembler *as, M1EventKind kind, const M1Value *value,
                                  M1Span span) {
    M1Event *event = m1_core_event(as, kind, value->word, span);
    advance(as, 1, span);
    if (event) {
        occupy(as, event->address, kind == M1_EVENT_CONSTANT ? M1_USE_CONSTANT : M1_USE_WORD, span);
        as->unit.assembly->image.words[event->address] = value->word;
        event->is_instruction = value->instructions == 1;
        if (M1_RARELY(value->traits & (M1_STEP_NAME | M1_HARDWARE_NAME)) && event->is_instruction) {
            event->names_step = value->traits & M1_STEP_NAME;
            event->names_hardware = value->traits & M1_HARDWARE_NAME;
        }
        event->place = value->place;
        event->constant_place = value->constant_place;
    } else if (as->dialect.compile_word && as->pass.mode == M1_MODE_DEFINE) {
        as->dialect.compile_word(as, value->word, span);
    }
    return event;
}

M1Event *m1_core_reserve(M1Assembler *as, M1EventKind kind, uint32_t count, M1Span span) {
    bool is_variable = kind == M1_EVENT_VARIABLE;
    if (!count && !is_variable) {
        return NULL;
    }
    M1Event *event = m1_core_event(as, kind, count, span);
    m1_count_record(as, span);
    if (!is_variable && !as->dialect.location_wraps &&
        as->pass.core.location + count > M1_FIELD_WORDS) {
        as->pass.core.location = M1_FIELD_WORDS; // The unused end of a pool may hang over.
    } else {
        advance(as, count, span);
    }
    if (!event) {
        return NULL;
    }
    M1Image *image = &as->unit.assembly->image;
    m1_image_cover(image, event->address);
    image->extend_mode |= event->address >= M1_FIELD_WORDS;
    uint8_t *use = image->use;
    uint32_t end = m1_address_field_end(event->address);
    end = event->address + count < end ? event->address + count : end;
    m1_count_steps(as, (end - event->address) / (is_variable ? 1 : 8), span);
    for (uint32_t address = event->address; address < end; address++) {
        if (is_variable) {
            occupy(as, address, M1_USE_VARIABLE, span);
        } else if (use[address] == M1_USE_FREE) {
            use[address] = M1_USE_RESERVED;
        }
    }
    return event;
}
