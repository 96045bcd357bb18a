// Warnings about words that are sound Macro, but do not do what they seem to. They go by what went
// into a value, so they see through dummies and assigned symbols, and keep quiet wherever the
// writer is plainly working on the bits.

#include "asm/lint.h"

#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/report.h"

#include <stdio.h>
#include <strings.h>

enum { LONGEST_SHIFT = 9, WIDEST_REGISTER = 36 };

static M1Word operation_of(M1Value value) {
    return (M1Word)value.opcode << 12;
}

M1_APART static void added_instructions(M1Assembler *as, M1Value value, M1Span span) {
    if (!m1_report_is_wanted(as, M1_W_ADDED_INSTRUCTIONS, span)) {
        return;
    }
    M1Diagnostic *report = m1_report(as, M1_W_ADDED_INSTRUCTIONS, span,
                                     "the opcodes of these instructions add up too, giving %s",
                                     m1_report_spelling(as, value.word));
    M1Word opcode = operation_of(value) & M1_OPCODE_MASK;
    M1Word repaired = value.word;
    M1Buffer written = {.arena = as->arena};
    m1_buffer_text(&written, m1_report_text(as, span));
    for (int i = 1; i < value.instructions; i++) {
        repaired = m1_word_add(repaired, m1_word_negate(opcode));
        m1_buffer_text(&written, opcode == M1_OP_OPR   ? "-opr"
                                 : opcode == M1_OP_SKP ? "-skp"
                                 : opcode == M1_OP_IOT ? "-iot"
                                                       : "-sft");
    }
    M1Group group = m1_instruction_group(opcode);
    if (group != M1_GROUP_MEMORY && group != M1_GROUP_LAW &&
        (repaired & M1_OPCODE_MASK) == opcode) {
        m1_diag_note(as->diags, report, (M1Span){0}, "to combine them, write '%s'",
                     m1_buffer_string(&written));
    } else {
        m1_report_advice(as, report,
                         "a space adds; put each on a line of its own, or a tab between them");
    }
}

M1_APART static void wrong_subtraction(M1Assembler *as, M1Value value, M1Group group, M1Span span) {
    if (m1_report_is_wanted(as, M1_W_ADDED_INSTRUCTIONS, span)) {
        M1Diagnostic *report =
            m1_report(as, M1_W_ADDED_INSTRUCTIONS, span, "these opcodes do not cancel, giving %s",
                      m1_report_spelling(as, value.word));
        m1_report_advice(as, report,
                         group == M1_GROUP_SKIP
                             ? "skips combine only with skips, and with '-skp'"
                             : "operates combine only with operates, and with '-opr'");
    }
}

M1_APART static void operand_range(M1Assembler *as, M1Value value, M1Word operand, M1Span span) {
    if (!m1_report_is_wanted(as, M1_W_OPERAND_RANGE, span)) {
        return;
    }
    bool is_negative = m1_word_is_negative(operand);
    M1Word size = is_negative ? m1_word_negate(operand) : operand;
    char number[16];
    snprintf(number, sizeof number, as->pass.is_decimal ? "%u" : "%o", size);
    M1Diagnostic *report = m1_report(
        as, M1_W_OPERAND_RANGE, span, "the operand %s%s %s, giving %s", is_negative ? "-" : "",
        number, is_negative ? "borrows from the opcode" : "does not fit in 12 bits",
        m1_report_spelling(as, value.word));
    if (m1_instruction_group(operation_of(value)) != M1_GROUP_LAW) {
        m1_report_advice(as, report,
                         "an address runs from 0 to 7777; for the number itself, write a constant, "
                         "with '(' before it");
    } else if (is_negative && size <= M1_ADDRESS_MASK) {
        m1_diag_note(as->diags, report, (M1Span){0}, "to load it, write 'law %s%s'",
                     value.traits & M1_HAS_INDIRECT ? "" : "i ", number);
    } else {
        m1_diag_note(as->diags, report, (M1Span){0}, "to load it, write 'lac (%s%s'",
                     is_negative != !!(value.traits & M1_HAS_INDIRECT) ? "-" : "", number);
    }
}

M1_APART static void second_indirect(M1Assembler *as, M1Value value, M1Span span) {
    if (m1_report_is_wanted(as, M1_W_OPERAND_RANGE, span)) {
        M1Diagnostic *report = m1_report(
            as, M1_W_OPERAND_RANGE, span,
            "the instruction has that bit already, so 'i' carries into the opcode, giving %s",
            m1_report_spelling(as, value.word));
        m1_report_advice(as, report, "it cannot be indirect; put the address into it with 'dap'");
    }
}

M1_APART static void changed_opcode(M1Assembler *as, M1Value value, M1Span span) {
    if (m1_report_is_wanted(as, M1_W_OPERAND_RANGE, span)) {
        M1Diagnostic *report =
            m1_report(as, M1_W_OPERAND_RANGE, span, "this changes the opcode, giving %s",
                      m1_report_spelling(as, value.word));
        bool has_bit = operation_of(value) & M1_INDIRECT;
        m1_report_advice(as, report,
                         has_bit ? "the instruction has the bit of 'i' already; '-i' takes it away"
                                 : "the instruction lacks the bit of 'i'; 'i' adds it");
    }
}

static void report_shift(M1Assembler *as, M1Word word, M1Site site) {
    unsigned count = word & 0777;
    unsigned moved = m1_word_shift_count(word);
    M1Diagnostic *report =
        m1_report(as, M1_W_SHIFT_COUNT, site.span,
                  "this shifts %u place%s, since the count is the number of ones in %o", moved,
                  moved == 1 ? "" : "s", count);
    if (count <= LONGEST_SHIFT) {
        m1_diag_note(as->diags, report, (M1Span){0}, "write '%us' for %u places, or '%us' for %u",
                     count, count, moved, moved);
    } else {
        m1_report_advice(as, report,
                         "write '1s' to '9s'; one instruction shifts at most nine places");
    }
    if (report) {
        report->frame = site.frame;
    }
}

// Someone who writes `rcl 777` knows that it is a mask, and means `ral 7` as one too.
M1_APART static void shift_count(M1Assembler *as, M1Value value, M1Word count, M1Span span) {
    bool is_mask = (count & (count + 1)) == 0;
    if (value.traits & (M1_MASK | M1_ADDRESS) || count <= 1) {
        return;
    }
    if (is_mask && count > WIDEST_REGISTER) {
        as->pass.writes_masks = true;
    } else if (is_mask && !*m1_map_at(&as->pass.mask_places, as->arena, span.start)) {
        *m1_map_at(&as->pass.mask_places, as->arena, span.start) = true;
        M1_PUSH(as->arena, &as->pass.narrow_masks) =
            (M1NarrowMask){{span, m1_report_frame(as)}, value.word};
    } else if (!is_mask && count <= WIDEST_REGISTER) {
        report_shift(as, value.word, (M1Site){span, m1_report_frame(as)});
    }
}

void m1_lint_end(M1Assembler *as) {
    for (size_t i = 0; i < as->pass.narrow_masks.count && !as->pass.writes_masks; i++) {
        report_shift(as, as->pass.narrow_masks.items[i].word, as->pass.narrow_masks.items[i].site);
    }
}

// An omitted argument is 0, which programs rely on where it only adds to something else.
M1_APART static void missing_argument(M1Assembler *as, M1Value value, M1Span span) {
    M1Call *inner = as->pass.call;
    M1Call *call = inner;
    while (call && call->given >= call->macro->parameters) {
        call = call->caller;
    }
    if (!call || !m1_report_is_wanted(as, M1_W_MISSING_ARGUMENT, call->span)) {
        return;
    }
    as->pass.call = call->caller;
    M1Diagnostic *report =
        m1_report(as, M1_W_MISSING_ARGUMENT, call->span,
                  "this call of '%s' has no argument for '%s', which is then 0",
                  call->macro->name->text, call->macro->dummies.items[call->given + 1]->name->text);
    as->pass.call = inner;
    m1_diag_note(as->diags, report, span, "so this becomes %s; %s",
                 value.instructions ? m1_report_spelling(as, value.word) : "a zero",
                 call->tab_follows ? "a space, and not a tab, goes before the arguments"
                                   : "if 0 is meant, write it");
}

M1_APART static void offset_as_address(M1Assembler *as, M1Value value, M1Span span) {
    if (m1_report_is_wanted(as, M1_W_LABEL_WITHOUT_R, span)) {
        M1Diagnostic *report =
            m1_report(as, M1_W_LABEL_WITHOUT_R, span,
                      "a label in a macro is only its offset in the body, so this is %s",
                      m1_report_spelling(as, value.word));
        m1_report_advice(as, report,
                         as->pass.call
                             ? "write '+R' after the label, to add the location of the call"
                             : "add the location of a call, as '+R' does inside the macro");
    }
}

void m1_lint_word(M1Assembler *as, M1Value value, M1Span span) {
    if (value.traits & (M1_UNKNOWN | M1_COMPUTED)) {
        return;
    }
    if (value.instructions > 1) {
        added_instructions(as, value, span);
        return;
    }
    M1Group group =
        value.instructions == 1 ? m1_instruction_group(operation_of(value)) : M1_GROUP_NONE;
    if ((value.traits & (M1_OMITTED | M1_OPERAND)) == M1_OMITTED && group != M1_GROUP_IOT &&
        group != M1_GROUP_OPERATE) {
        missing_argument(as, value, span);
    }
    if (value.traits & M1_SUBTRACTS) {
        if ((group == M1_GROUP_SKIP || group == M1_GROUP_OPERATE) &&
            m1_instruction_group(value.word) != group) {
            wrong_subtraction(as, value, group, span);
        }
        return;
    }
    if (group > M1_GROUP_LAW && !(value.traits & M1_OPERAND) &&
        (value.word ^ operation_of(value)) & M1_OPCODE_MASK) {
        changed_opcode(as, value, span);
    }
    if (value.traits & M1_DROPS_INDIRECT) {
        return;
    }
    M1Word operation = operation_of(value) + (value.traits & M1_HAS_INDIRECT ? M1_INDIRECT : 0);
    M1Word operand = value.word == operation
                         ? 0
                         : m1_word_add(value.word, m1_word_negate(operation & M1_WORD_MASK));
    if (group == M1_GROUP_SHIFT) {
        shift_count(as, value, value.word & 0777, span);
    } else if (group == M1_GROUP_MEMORY || group == M1_GROUP_LAW) {
        if (value.traits & M1_HAS_INDIRECT && operation_of(value) & M1_INDIRECT) {
            second_indirect(as, value, span);
        } else if (operand > M1_ADDRESS_MASK) {
            operand_range(as, value, operand, span);
        } else if ((value.traits & (M1_OFFSET | M1_ADDRESS)) == M1_OFFSET &&
                   (as->pass.call || group == M1_GROUP_MEMORY)) {
            offset_as_address(as, value, span);
        }
    }
}

// Whether the next word on the line is no statement that could stand alone: a name, number or
// constant with no instruction.
static bool operand_follows(M1Assembler *as, const M1Cell *cell) {
    const M1Cell *next = cell + 1;
    if (cell->end != M1_END_TAB || next->gap != M1_GAP_TAB || next->kind != M1_CELL_EXPRESSION ||
        next->end > M1_END_NEWLINE || !m1_cell_size(next)) {
        return false;
    }
    const M1Term *term = m1_walk_terms(as, next);
    if (term->kind != M1_TERM_NAME) {
        return true;
    }
    const M1Argument *dummy = m1_walk_dummy(as, term);
    if (dummy) {
        return dummy->value.instructions == 0;
    }
    M1Operation operation = m1_lookup_operation(as, term, false);
    return !operation.macro && !operation.pseudo &&
           m1_lookup_symbol(as, term)->value.instructions == 0;
}

M1_APART static void check_tab(M1Assembler *as, M1Value value, const M1Cell *cell) {
    M1Group group = m1_instruction_group(value.word);
    bool takes_operand = group == M1_GROUP_MEMORY || group == M1_GROUP_LAW ||
                         group == M1_GROUP_SHIFT || value.word == M1_OP_SKP ||
                         (value.word & ~010U) == M1_OP_OPR || value.word == M1_OP_IOT;
    if (takes_operand && operand_follows(as, cell) &&
        m1_report_is_wanted(as, M1_W_TAB_BEFORE_OPERAND, cell->span)) {
        const char *instruction = m1_report_text(as, cell->span);
        const char *operand = m1_report_text(as, cell[1].span);
        M1Diagnostic *report =
            m1_report(as, M1_W_TAB_BEFORE_OPERAND, cell->span,
                      "a tab ends a word, so '%s' and '%s' are two words", instruction, operand);
        m1_diag_note(as->diags, report, (M1Span){0},
                     "for one instruction, write '%s %s' with a space", instruction, operand);
    }
}

// An editor that turns tabs into spaces turns a row of words into their sum.
M1_APART static void check_spaces(M1Assembler *as, M1Value value, const M1Cell *cell) {
    const M1Term *terms = m1_walk_terms(as, cell);
    for (size_t i = 1; i < m1_cell_size(cell); i++) {
        M1Span gap = {terms[i - 1].start + terms[i - 1].length, 0};
        gap.length = terms[i].start > gap.start ? terms[i].start - gap.start : 0;
        m1_limit_steps(as, gap.length / 16, cell->span);
        if (gap.length > 1 && terms[i].kind != M1_TERM_CLOSE &&
            strspn(m1_source_text(as->diags->sources, gap), " ") == gap.length) {
            M1Diagnostic *report =
                m1_report(as, M1_W_SPACES_FOR_TAB, gap,
                          "spaces add, so this line is the one word %06o", value.word);
            m1_report_advice(as, report,
                             "a tab or a new line separates words; for a sum, write '+'");
            return;
        }
    }
}

// With a tag named i, `lac i p` is the sum of two addresses.
M1_APART static void check_indirect(M1Assembler *as, const M1Cell *cell) {
    const M1Term *terms = m1_walk_terms(as, cell);
    for (size_t i = 1; m1_cell_size(cell) > 2 && i < m1_cell_size(cell); i++) {
        const char *before = m1_source_text(as->diags->sources, m1_term_span(&terms[i])) - 1;
        const M1Term *other = &terms[i == 1 ? 2 : i - 1];
        if (terms[i].kind == M1_TERM_NAME && terms[i].name->entry == as->hiding_indirect &&
            *before == ' ' && !m1_walk_dummy(as, &terms[i]) &&
            (i > 1 ? other->kind != M1_TERM_CONSTANT : before[2] == ' ')) {
            M1Diagnostic *report = m1_report(
                as, M1_E_LABEL_I, m1_term_span(&terms[i]),
                "this 'i' should be the indirect bit, but the program makes it an address");
            m1_diag_note(as->diags, report, as->hiding_indirect->span,
                         "it is defined here; give this another name");
            as->hiding_indirect = NULL;
            return;
        }
    }
}

// `szs` and `szf` are one word, and the number says which is tested.
M1_APART static void check_switch(M1Assembler *as, M1Value value, const M1Cell *cell) {
    const M1Term *head = m1_walk_terms(as, cell);
    if (head->kind == M1_TERM_NAME && strcasecmp(head->name->text, "szs") == 0) {
        unsigned number = value.word & 7;
        M1Diagnostic *report = m1_report(as, M1_W_OPERAND_RANGE, cell->span,
                                         "this tests program flag %u, and no sense switch", number);
        m1_diag_note(as->diags, report, (M1Span){0},
                     "the switch is the next digit to the left: in octal, write 'szs %u0'", number);
    }
}

static bool may_skip(M1Word word) {
    const M1Word isp = 0460000;
    const M1Word sas = 0520000;
    const M1Word szo = 0641000; // alone, it is the way to clear the overflow
    M1Word opcode = word & M1_OPCODE_MASK;
    return (opcode == M1_OP_SKP && word != M1_OP_SKP && word != szo) ||
           (opcode >= isp && opcode <= sas);
}

void m1_lint_statement(M1Assembler *as, M1Value value, const M1Cell *cell) {
    // Most words are a memory instruction with an address, and have nothing to answer for.
    const unsigned telling =
        M1_OPERAND | M1_OFFSET | M1_HAS_INDIRECT | M1_SUBTRACTS | M1_DROPS_INDIRECT;
    if (value.instructions != 1 || (value.traits & telling) != M1_OPERAND ||
        value.word >> 12 != value.opcode || value.word >= M1_OP_SKP) {
        m1_lint_word(as, value, cell->span);
    }
    as->pass.skip.span.start = 0;
    if (value.instructions != 1) {
        if (!value.opcode && m1_cell_size(cell) > 1 && !cell->remarks) {
            check_spaces(as, value, cell);
        }
        return;
    }
    if (cell->end == M1_END_TAB && !(value.traits & M1_OPERAND)) {
        check_tab(as, value, cell);
    }
    if (as->hiding_indirect) {
        check_indirect(as, cell);
    }
    if ((value.word & ~(M1_INDIRECT | 7)) == M1_OP_SKP && value.word & 7) {
        check_switch(as, value, cell);
    }
    if (may_skip(value.word)) {
        as->pass.skip = (M1Site){cell->span, m1_report_frame(as)};
        as->pass.skip_ends = as->pass.location + 1;
    }
}

void m1_lint_call(M1Assembler *as, const M1Call *call, M1Site skip) {
    uint32_t words = as->pass.location - call->origin;
    // Where the body begins with a call, that one has been told of.
    if (words < 2 || words > M1_CORE_WORDS || as->pass.told_skip == skip.span.start) {
        return;
    }
    as->pass.told_skip = skip.span.start;
    M1Diagnostic *report =
        m1_report(as, M1_W_SKIP_OVER_MACRO, call->span,
                  "a skip comes before '%s', but passes over only the first of its %u words",
                  call->macro->name->text, words);
    m1_diag_note(as->diags, report, skip.span,
                 "reverse this skip, and follow it with a jump past the macro");
}
