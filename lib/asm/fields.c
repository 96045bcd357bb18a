// The arithmetic of fields, and the errors that show how to reach another one.

#include "asm/state.h"

#include "pdp1/instructions.h"

// Returns what the field of a value's place adds to a word. A distance, or a sum of two addresses,
// has no field.
static int32_t field_part(M1Value value) {
    int32_t field = (int32_t)m1_address_field_start(m1_place_address(value.place));
    return value.place.count == 1 ? field : value.place.count == -1 ? -field : 0;
}

static int32_t left_out(M1Value value) {
    return value.instructions ? field_part(value) : 0;
}

static M1Word plus(M1Word word, int32_t amount) {
    return amount ? m1_word_add(word, m1_word_from_int(amount)) : word;
}

M1Word m1_fields_sum(M1Value sum, M1Value left, M1Value right) {
    return plus(plus(plus(sum.word, left_out(left)), left_out(right)), -left_out(sum));
}

M1Word m1_fields_bits(M1Value value, M1Value other) {
    bool is_operand = !value.instructions && (other.instructions || other.traits & M1_HAS_INDIRECT);
    return is_operand ? plus(value.word, -field_part(value)) : value.word;
}

static M1Word word_of_syllable(M1Assembler *as, const M1Term *term) {
    if (term->kind == M1_TERM_NUMBER) {
        return as->pass.radix.is_decimal ? term->decimal : term->octal;
    }
    if (term->kind != M1_TERM_NAME) {
        return 0;
    }
    const M1Dummy *dummy = m1_term_dummy(as, term);
    M1Value value = dummy ? dummy->value : m1_lookup_symbol(as, term)->value;
    return value.place.count ? 0 : value.word;
}

static bool only_spaces_follow(M1Assembler *as, const M1Term *term) {
    const char *text = m1_term_text_after(as, term);
    size_t spaces = strspn(text, " ");
    return spaces && text[spaces] != '+' && text[spaces] != '-';
}

// After `jump=600000`, `jump x` is an instruction, though nothing in it is a permanent symbol. But
// `flag+x` and `600000 x` may be a pointer with flags in its top bits, and are added as they stand.
static M1Value apply_own_opcode(M1Assembler *as, M1Value value, const M1Term *first,
                                const M1Term *end) {
    if (value.instructions || value.place.count != 1 || end - first < 2 || first->is_negated) {
        return value;
    }
    M1Word opcode = word_of_syllable(as, first);
    M1Group group = m1_instruction_group(opcode);
    if (opcode & ~(M1_OPCODE_MASK | M1_INDIRECT) ||
        (group != M1_GROUP_MEMORY && group != M1_GROUP_LAW)) {
        return value;
    }
    if (first->kind == M1_TERM_NAME && only_spaces_follow(as, first)) {
        value.instructions = 1;
        value.opcode = (uint8_t)(opcode >> 12);
        value.word = plus(value.word, -field_part(value));
    } else if (opcode >= M1_ADDRESSES && field_part(value) && as->pass.is_final) {
        m1_report(as, M1_W_WHOLE_ADDRESS, m1_term_span(first),
                  "%06o is a number and no instruction, so the address is added with its field, "
                  "giving %06o\n"
                  "for an instruction, write its name and a space; for a pointer with flags, put "
                  "the address first",
                  opcode, value.word);
    }
    return value;
}

// The tag after a table that ends with this field lies in the next, but `lac end-1` is in this one.
static M1Value step_back_into_field(const M1Assembler *as, M1Value value) {
    uint32_t next_field = as->pass.core.field + M1_FIELD_WORDS;
    M1Word operation =
        ((M1Word)value.opcode << 12) + (value.traits & M1_HAS_INDIRECT ? M1_INDIRECT : 0);
    if (value.instructions != 1 || value.place.count != 1 ||
        value.place.sum != next_field % M1_ADDRESSES) {
        return value;
    }
    // After the last field the place has wrapped to 0, and so nothing has been left out yet.
    M1Word word = plus(value.word, value.place.sum - (int32_t)next_field);
    if (word < operation && operation - word <= M1_FIELD_WORDS) {
        value.word = word + M1_FIELD_WORDS;
        value.place.sum--;
    }
    return value;
}

M1Value m1_fields_finish(M1Assembler *as, M1Value sum, const M1Term *first, const M1Term *end) {
    return step_back_into_field(as, apply_own_opcode(as, sum, first, end));
}

// An instruction that refers to another field.
typedef struct {
    M1Span span;
    M1Word word;
    unsigned field, far_field;
    const char *operation; // Such as "lac".
    const char *operand;   // Such as "tab+2".
    const M1Symbol *symbol;
} FarReference;

// Returns whether this is the first report of its kind for the two fields.
static bool is_first(uint16_t *reported, const FarReference *far) {
    bool is_new = !(reported[far->field] >> far->far_field & 1);
    reported[far->field] |= (uint16_t)(1U << far->far_field);
    return is_new;
}

static void advise_indirect_form(M1Assembler *as, M1Diagnostic *report, const FarReference *far) {
    M1Word operation = far->word & ~M1_ADDRESS_MASK;
    const char *x = far->operand;
    M1Span none = {0};
    if (operation == M1_OP_JDA) {
        m1_diag_note(as->diags, report, none,
                     "'jda' has no indirect form; write 'dac i (%s' and then 'jsp i (%s+1'", x, x);
    } else if (operation == M1_OP_CAL) {
        m1_diag_note(as->diags, report, none, "'cal' has no indirect form; write 'jsp i (%s'", x);
    } else if (operation & M1_INDIRECT) {
        m1_diag_note(as->diags, report, none,
                     "a pointer must lie in the instruction's field too; copy it with 'lac i (%s' "
                     "and 'dac \\ptr', and write '%s i ptr'",
                     x, far->operation);
    } else {
        m1_diag_note(as->diags, report, none, "reach it through a pointer: write '%s i (%s'%s",
                     far->operation, x,
                     operation == M1_OP_JSP
                         ? "; the routine must save its return with 'dac' and leave by 'jmp i'"
                         : "");
    }
}

static void report_constant(M1Assembler *as, const FarReference *far) {
    if (is_first(as->pass.field_reports.far_constants, far)) {
        m1_report(
            as, M1_E_OTHER_FIELD, far->span,
            "this instruction is in field %o, but the next 'constants' puts its constant in field "
            "%o\n"
            "each field needs its own; write 'constants' before the origin that leaves field %o",
            far->field, far->far_field, far->field);
    }
}

static void report_variable(M1Assembler *as, const FarReference *far) {
    if (is_first(as->pass.field_reports.far_variables, far)) {
        M1Diagnostic *report = m1_report(
            as, M1_E_OTHER_FIELD, far->span,
            "this instruction is in field %o, and cannot reach the variable '%s' in field %o",
            far->field, far->symbol->name, far->far_field);
        m1_diag_note(
            as->diags, report, far->symbol->span,
            "it is declared here, and lies at the next 'variables'; each field needs its own");
        advise_indirect_form(as, report, far);
    }
}

M1_APART static void report_far_reference(M1Assembler *as, M1Value value, M1Span span,
                                          bool is_in_constant) {
    M1FieldReports *reports = &as->pass.field_reports;
    if (!reports->names) {
        M1Symbols symbols = m1_asm_symbols(as);
        reports->names = m1_symbols_index(as->arena, &symbols);
    }
    uint32_t target = m1_address_operand(value.place.sum, value.word);
    M1Buffer operand = {.arena = as->arena};
    m1_symbols_show_address(&operand, reports->names, target);
    FarReference far = {.span = span,
                        .word = value.word,
                        .field = m1_address_field(as->pass.core.field),
                        .far_field = m1_address_field(target),
                        .operation = m1_instruction_memory(value.word)->name,
                        .operand = m1_buffer_string(&operand),
                        .symbol = m1_symbols_near(reports->names, target)};
    if (value.place.is_constant) {
        report_constant(as, &far);
    } else if (is_in_constant) {
        m1_report(as, M1_E_OTHER_FIELD, span,
                  "the instruction in this constant is used in field %o, and cannot reach '%s' in "
                  "field %o\n"
                  "if it is to be put in field %o and run there, write its operand as '[%s&7777]'",
                  far.field, far.operand, far.far_field, far.far_field, far.operand);
    } else if (far.symbol && far.symbol->kind == M1_SYMBOL_VARIABLE &&
               target < far.symbol->value + far.symbol->size) {
        report_variable(as, &far);
    } else {
        M1Diagnostic *report =
            m1_report(as, M1_E_OTHER_FIELD, span,
                      "this instruction is in field %o, and cannot reach '%s' in field %o",
                      far.field, far.operand, far.far_field);
        advise_indirect_form(as, report, &far);
    }
}

void m1_fields_check(M1Assembler *as, M1Value value, M1Span span, bool is_in_constant) {
    if (value.instructions == 1 && value.place.count == 1 &&
        (uint32_t)field_part(value) != as->pass.core.field && !(value.traits & M1_DOUBTFUL) &&
        m1_instruction_group(value.word) == M1_GROUP_MEMORY &&
        m1_report_is_wanted(as, M1_E_OTHER_FIELD, span)) {
        report_far_reference(as, value, span, is_in_constant);
    }
}
