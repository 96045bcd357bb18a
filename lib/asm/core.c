// The location, and what goes into core: words, reserved space and origins. In the last pass each
// becomes an event.

#include "asm/core.h"

#include "asm/expression.h"
#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/report.h"
#include "asm/statement.h"
#include "asm/tables.h"

#define NOWHERE UINT32_MAX

static inline M1Event *add_event(M1Assembler *as, M1EventKind kind, M1Word value, M1Span span) {
    if (!m1_walk_is_real(as)) {
        return NULL;
    }
    M1Event *event = &M1_PUSH(as->arena, &as->assembly->events);
    *event = (M1Event){.kind = (uint8_t)kind,
                       .address = (uint16_t)(as->pass.location & M1_ADDRESS_MASK),
                       .value = value,
                       .span = span,
                       .frame = as->pass.call ? m1_report_frame(as) : NULL};
    return event;
}

M1Event *m1_core_event(M1Assembler *as, M1EventKind kind, M1Word value, M1Span span) {
    return add_event(as, kind, value, span);
}

static void report_overflow(M1Assembler *as, M1Span span) {
    if (as->dialect->location_wraps) {
        m1_report(as, M1_W_WRAP_AROUND, span,
                  "core ends at 7777, so this goes on at address 0; give it an origin");
    } else if (!as->pass.is_overflow_told) {
        M1Diagnostic *report =
            m1_report(as, M1_E_PAST_END_OF_CORE, span, "this lies past 7777, the end of core");
        m1_report_advice(as, report, "--map shows which ranges are free");
    }
    as->pass.is_overflow_told = true;
}

// A later tape is a patch, and means to replace words. A run of them is one cause.
M1_APART static void report_overwrite(M1Assembler *as, uint32_t address, M1Span span) {
    M1Pass *pass = &as->pass;
    bool goes_on = pass->overwritten_to == address + 1;
    pass->overwritten_to = address + 2;
    const M1Event *earlier = &as->assembly->events.items[as->owners[address] - 1];
    if (!goes_on && !pass->is_overflow_told) {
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

static inline void occupy(M1Assembler *as, uint32_t address, M1Use use, M1Span span) {
    if (as->owners[address] > as->pass.first_of_tape) {
        report_overwrite(as, address, span);
    }
    as->owners[address] = (uint32_t)as->assembly->events.count;
    M1Image *image = &as->assembly->image;
    if (use >= M1_USE_CONSTANT || !m1_image_loads(image, address)) {
        image->use[address] = (uint8_t)use;
    }
}

void m1_core_wrap(M1Assembler *as, M1Span span) {
    M1Pass *pass = &as->pass;
    if (!pass->defining && !pass->is_compiling) {
        if (pass->is_final) {
            report_overflow(as, span);
        }
        pass->location = ((pass->location - 1) & M1_ADDRESS_MASK) + 1;
    }
}

// Words go on at 0, but the addresses of constants and variables go on at 10000.
static void check_block_fits(M1Assembler *as, uint32_t count, M1Span span) {
    if (as->dialect->location_wraps && as->pass.is_final &&
        as->pass.location + count > M1_CORE_WORDS) {
        m1_report(as, M1_E_PAST_END_OF_CORE, span, "this lies past 7777, the end of core");
    }
}

static inline M1Event *store(M1Assembler *as, M1EventKind kind, M1Value value, M1Span span) {
    M1Event *event = add_event(as, kind, value.word, span);
    m1_core_pass_over(as, 1, span);
    if (event) {
        occupy(as, event->address, kind == M1_EVENT_CONSTANT ? M1_USE_CONSTANT : M1_USE_WORD, span);
        as->assembly->image.words[event->address] = value.word;
        event->is_instruction = value.instructions == 1;
        event->names_step = event->is_instruction && value.traits & M1_STEP_NAME;
        event->names_hardware = event->is_instruction && value.traits & M1_HARDWARE_NAME;
        event->place = value.place;
        event->constant_place = value.constant_place;
    }
    return event;
}

void m1_core_word(M1Assembler *as, M1Value value, M1Span span) {
    m1_limit_record(as, span);
    if (!store(as, M1_EVENT_WORD, value, span) && as->pass.is_compiling) {
        m1_tables_add(as, M1_ITEM_WORD, value.word, span);
    }
}

void m1_core_constant(M1Assembler *as, M1Constant constant, M1Span span) {
    check_block_fits(as, 1, span);
    M1Event *event = store(as, M1_EVENT_CONSTANT, constant.value, span);
    if (event) {
        event->subject = constant.use;
    }
}

static void mark_reserved(M1Assembler *as, uint32_t first, uint32_t count, M1Span span) {
    uint8_t *use = as->assembly->image.use;
    m1_limit_steps(as, count / 8, span);
    for (uint32_t address = first; address < M1_CORE_WORDS && address - first < count; address++) {
        use[address] = use[address] == M1_USE_FREE ? M1_USE_RESERVED : use[address];
    }
}

M1Event *m1_core_reserve(M1Assembler *as, M1EventKind kind, uint32_t count, M1Span span) {
    if (!count && kind == M1_EVENT_RESERVE) {
        return NULL;
    }
    M1Event *event = m1_core_event(as, kind, count, span);
    if (kind == M1_EVENT_VARIABLE) {
        check_block_fits(as, count, span);
    }
    m1_limit_record(as, span);
    if (kind == M1_EVENT_RESERVE && !as->dialect->location_wraps &&
        as->pass.location + count > M1_CORE_WORDS) {
        as->pass.location = M1_CORE_WORDS; // a pool's unused end may hang over
    } else {
        m1_core_advance(as, count, span);
    }
    if (event && kind == M1_EVENT_RESERVE) {
        mark_reserved(as, event->address, count, span);
    } else if (event) {
        m1_limit_steps(as, count < M1_CORE_WORDS ? count : M1_CORE_WORDS, span);
        for (uint32_t i = 0; i < count && event->address + i < M1_CORE_WORDS; i++) {
            occupy(as, event->address + i, M1_USE_VARIABLE, span);
        }
    }
    return event;
}

// Whether an origin is reckoned from here, as `. 20/` and `buf, buf+20/` are.
static bool is_relative(M1Assembler *as, const M1Cell *cell) {
    const M1Term *terms = m1_walk_terms(as, cell);
    for (size_t i = 0; i < m1_cell_size(cell); i++) {
        const M1Entry *entry = terms[i].kind == M1_TERM_NAME ? terms[i].name->entry : NULL;
        if (terms[i].kind == M1_TERM_LOCATION ||
            (entry && entry->value.traits & M1_ADDRESS && entry->value.word == as->pass.location)) {
            return true;
        }
    }
    return false;
}

static bool divisor_follows(const M1Assembler *as, const M1Cell *cell) {
    const M1Term *next = m1_walk_terms(as, cell + 1);
    return cell[1].gap == M1_GAP_NONE && m1_cell_size(cell + 1) && next->kind == M1_TERM_NUMBER &&
           next->start == cell->span.start + cell->span.length + 1;
}

// Whether the rest of the statement has a name that means nothing.
static bool prose_follows(M1Assembler *as, const M1Cell *cell) {
    const M1Term *terms = m1_walk_terms(as, cell + 1);
    for (size_t i = 0; cell[1].gap == M1_GAP_NONE && i < m1_cell_size(cell + 1); i++) {
        M1Name *name = terms[i].kind == M1_TERM_NAME ? terms[i].name : NULL;
        if (name && !name->is_symbol && !name->is_macro && !name->is_dummy &&
            name->fit == M1_FIT_LOOSE && m1_lookup_symbol(as, &terms[i])->role == M1_ROLE_NONE &&
            !m1_lookup_operation(as, &terms[i], false).macro) {
            return true;
        }
    }
    return false;
}

const M1Cell *m1_core_origin(M1Assembler *as, const M1Cell *cell) {
    M1Pass *pass = &as->pass;
    M1Value value = m1_expression(as, cell, 0, "usl");
    pass->surprises++;
    if (m1_walk_only_makes_words(as)) {
        if (as->dialect->binds_at_definition) {
            m1_report_refusal(as, "ilf", cell->span, "DEC's MACRO allows no origin in a macro");
        }
        return cell + 1;
    }
    bool is_word =
        (value.instructions || value.traits & M1_CONSTANT) && !as->dialect->spaced_slash_is_origin;
    bool divides = is_word && divisor_follows(as, cell);
    if (divides || (is_word && prose_follows(as, cell))) {
        M1Diagnostic *report =
            m1_report(as, M1_E_BAD_EXPRESSION, cell->span,
                      "a slash straight after a word makes an origin of it, and %s",
                      divides ? "does not divide" : "begins no comment");
        m1_report_advice(as, report,
                         divides ? "Macro has no division; write the quotient"
                                 : "put a tab before the slash");
        m1_core_word(as, value, cell->span);
        return m1_statement_skip(as, cell);
    }
    m1_walk_lint(as, M1_LINT_ORIGIN, value, cell, 0);
    if (value.traits & M1_UNPLACED && !pass->location_is_unknown &&
        as->dialect->refuses_extensions) {
        m1_report_refusal(
            as, "", cell->span,
            "in pass 1, DEC's MACRO has a wrong address for this constant or variable");
    }
    uint32_t address = value.word & M1_ADDRESS_MASK;
    if (value.word > M1_ADDRESS_MASK && pass->is_final && !(value.traits & M1_UNKNOWN)) {
        M1Diagnostic *report = m1_report(as, M1_W_ORIGIN_RANGE, cell->span,
                                         "the origin %o is no address, so the location becomes %o",
                                         value.word, address);
        m1_report_advice(as, report,
                         value.instructions ? "if the slash begins a comment, put a tab before it"
                                            : "addresses run from 0 to 7777");
    }
    if (address > pass->location && is_relative(as, cell)) {
        m1_core_reserve(as, M1_EVENT_RESERVE, address - pass->location, cell->span);
    }
    m1_limit_record(as, cell->span);
    pass->location = address;
    // MACRO marks a location that it does not know by its sign.
    pass->location_is_unknown =
        value.traits & M1_DOUBTFUL || (m1_word_is_negative(value.word) &&
                                       as->dialect->undefined_is_minus_zero && !pass->is_final);
    pass->origin_wants = pass->blamed ? pass->blamed : pass->origin_wants;
    pass->is_overflow_told = false;
    M1Event *event = m1_core_event(as, M1_EVENT_ORIGIN, address, cell->span);
    if (event) {
        event->subject = cell->span;
        event->is_named = value.traits & M1_NAMED;
    }
    return cell + 1;
}

void m1_core_place_block(M1Assembler *as, M1Blocks *blocks, uint32_t index, bool is_used,
                         const M1Cell *cell) {
    M1Pass *pass = &as->pass;
    if (!pass->is_final) {
        blocks->count = index;
        M1_PUSH(as->arena, blocks) = pass->location_is_unknown ? NOWHERE : pass->location;
        return;
    }
    uint32_t first = index < blocks->count ? blocks->items[index] : NOWHERE;
    bool is_variables = blocks == &as->variable_blocks;
    if (first == pass->location ||
        !(is_used || (is_variables && as->dialect->refuses_extensions))) {
        return;
    }
    if (!pass->is_move_told || as->dialect->refuses_extensions) {
        M1Diagnostic *report =
            m1_report(as, M1_E_MOVED, cell->span,
                      "pass 1 did not find these %s at %o, so their addresses would be wrong",
                      is_variables ? "variables" : "constants", pass->location);
        m1_report_code(report, !is_variables ? "" : first == NOWHERE ? "ilf" : "vld");
        m1_report_advice(as, report,
                         "an origin or a repeat count above uses a symbol that is only settled "
                         "later; define that first");
    }
    pass->is_move_told = true;
}
