// Each of these instructions is right by itself, and wrong beside another:
//
//     sza                  A skip passes over one word, so the rest of a macro is always executed.
//     swap
//
//     div k                A division that succeeds skips the next word.
//     dac q
//
//     jda rnd              `jda` stores AC in the routine's first word and runs the second, while
//     rnd,    dap rx       `jsp` runs the first.
//
//     jsp i (far           A routine in another field returns to its own field, since `dap` keeps
//     far,    dap fx       only 12 bits of the return address.
//
// The lint keeps the last word that may skip, and the calls of routines, which it judges when it
// knows what lies at their targets.

#include "lint/checks.h"

// Returns the opcode with the indirect bit.
static M1Word operation_of(M1Word word) {
    return word & ~M1_ADDRESS_MASK;
}

// `szo` alone is the usual way to clear the overflow, and `dis`, which has the opcode of `div`,
// never skips.
static bool may_skip(const M1Evaluation *expression) {
    M1Word word = expression->value.word;
    M1Word opcode = word & M1_OPCODE_MASK;
    return (opcode == M1_OP_SKP && word != M1_OP_SKP && word != M1_OP_SZO) ||
           (opcode >= M1_OP_ISP && opcode <= M1_OP_SAS) ||
           (opcode == M1_OP_DIV && m1_lint_is_named(expression->first, "div"));
}

M1_INLINED M1LintSkip m1_lint_skip_before(const M1Lint *lint, uint32_t location) {
    return lint->unit.skip.location + 1 == location ? lint->unit.skip : (M1LintSkip){0};
}

// `szs` and `szf` are the same word, and the digit of the operand chooses between them.
static void check_sense_switch(M1Lint *lint, const M1Evaluation *expression) {
    M1Word word = expression->value.word;
    unsigned flag = word & 7;
    if (flag && (word & ~(M1_INDIRECT | 7)) == M1_OP_SKP &&
        m1_lint_is_named(expression->first, "szs")) {
        M1Diagnostic *report =
            M1_LINT_WARN(lint, M1_W_OPERAND_RANGE, expression->cell->span,
                         "this tests program flag %u, and no sense switch\n"
                         "the switch is the next digit to the left: in octal, write 'szs %u0'",
                         flag, flag);
        const M1Term *last = expression->end - 1;
        bool is_digit =
            last->kind == M1_TERM_NUMBER && last->octal == flag && !*lint->host.is_decimal;
        m1_diag_fix(lint->diags, is_digit ? report : NULL, m1_term_span(last), "%u0", flag);
    }
}

M1_INLINED void m1_lint_check_flow(M1Lint *lint, const M1Evaluation *word, uint32_t location) {
    M1LintUnit *unit = &lint->unit;
    const M1Value *value = &word->value;
    M1Span span = word->cell->span;
    M1LintSkip skip = m1_lint_skip_before(lint, location);
    if (skip.is_division && value->instructions == 1 && m1_instruction_uses_quotient(value->word)) {
        M1Diagnostic *report =
            M1_LINT_WARN(lint, M1_W_SKIPPED_BY_DIV, span,
                         "'div' skips this word, which is executed only if the division overflows");
        m1_diag_note(lint->diags, report, skip.span,
                     "follow this with a word for that case, such as 'hlt' or 'nop'");
        unit->reported_skip = skip.span.start;
    }
    unit->skip = (M1LintSkip){0};
    if (value->instructions != 1) {
        return;
    }
    if (may_skip(word)) {
        unit->skip = (M1LintSkip){span, location, (value->word & M1_OPCODE_MASK) == M1_OP_DIV};
        check_sense_switch(lint, word);
    } else if (operation_of(value->word) == M1_OP_JDA ||
               (value->word & M1_OPCODE_MASK) == M1_OP_JSP) {
        if (value->place.count == 1 && unit->jumps.count < M1_ADDRESSES) {
            M1_PUSH(lint->arena, &unit->jumps) =
                (M1LintWord){m1_lint_site(lint, span), location, value->word};
        }
    }
}

void m1_lint_call(M1Lint *lint, const M1Call *call, M1LintSkip skip, uint32_t end) {
    uint32_t words = end - call->origin;
    // If the body begins with another call, the warning has been given for that one.
    if (words < 2 || words > M1_FIELD_WORDS || lint->unit.reported_skip == skip.span.start) {
        return;
    }
    lint->unit.reported_skip = skip.span.start;
    M1Diagnostic *report =
        M1_LINT_WARN(lint, M1_W_SKIP_OVER_MACRO, call->span,
                     "a skip comes before '%s', but passes over only the first of its %u words",
                     call->macro->name->text, words);
    m1_diag_note(lint->diags, report, skip.span, "%s",
                 skip.is_division
                     ? "'div' skips unless it overflows; follow it with one word for that case"
                     : "reverse this skip, and follow it with a jump past the macro");
}

// Returns whether a word stores AC, as a routine first does with its return address.
static bool saves_return(const M1Event *word) {
    return word && word->is_instruction &&
           (operation_of(word->value) == M1_OP_DAP || operation_of(word->value) == M1_OP_DAC);
}

// Returns the word that an instruction at `address` refers to, or NULL if the program has none
// there.
static const M1Event *operand_of(const M1Lint *lint, uint32_t address, M1Word word) {
    return M1_TABLE_GET(&lint->words, m1_address_operand(address, word));
}

static void check_far_call(M1Lint *lint, const M1LintWord *jump) {
    const M1Event *pointer = operand_of(lint, jump->address, jump->word);
    if (!pointer || pointer->kind != M1_EVENT_CONSTANT ||
        m1_address_field(pointer->value) == m1_address_field(jump->address)) {
        return;
    }
    const M1Event *first = M1_TABLE_GET(&lint->words, pointer->value);
    const M1Event *exit = saves_return(first) && operation_of(first->value) == M1_OP_DAP
                              ? operand_of(lint, first->address, first->value)
                              : NULL;
    if (exit && operation_of(exit->value) == M1_OP_JMP) {
        M1Diagnostic *report = m1_lint_warn_at(
            lint, M1_W_CALL_MISMATCH, jump->site,
            "this calls a routine in field %o, which cannot return to another field",
            m1_address_field(first->address));
        m1_diag_note(lint->diags, report, first->span,
                     "'dap' loses the field; save the return with 'dac \\back', and leave by "
                     "'jmp i back'");
    }
}

static void check_jump(M1Lint *lint, const M1LintWord *jump) {
    uint32_t target = m1_address_operand(jump->address, jump->word);
    const M1Event *first = M1_TABLE_GET(&lint->words, target);
    const M1Event *second = M1_TABLE_GET(&lint->words, m1_address_after(target, 1));
    bool is_jda = operation_of(jump->word) == M1_OP_JDA;
    if (is_jda && saves_return(first) && !saves_return(second)) {
        M1Diagnostic *report = m1_lint_warn_at(lint, M1_W_CALL_MISMATCH, jump->site,
                                               "'jda' stores AC over the instruction with which "
                                               "this routine saves its return address");
        m1_diag_note(lint->diags, report, first->span,
                     "call it with 'jsp', or put a word for AC before this one");
    } else if (!is_jda && first && !first->value && saves_return(second)) {
        M1Diagnostic *report = m1_lint_warn_at(
            lint, M1_W_CALL_MISMATCH, jump->site,
            "'jsp' executes the 0 that this routine keeps for AC, which is no instruction");
        m1_diag_note(lint->diags, report, first->span, "call it with 'jda', or remove this word");
    }
}

void m1_lint_check_jumps(M1Lint *lint, const M1Assembly *assembly) {
    M1_EACH (const M1Event, event, assembly->events) {
        if (m1_event_stores(event)) {
            M1_TABLE_AT(lint->arena, &lint->words, event->address) = event;
        }
    }
    M1_EACH (const M1LintWord, jump, lint->unit.jumps) {
        if (operation_of(jump->word) == (M1_OP_JSP | M1_INDIRECT)) {
            check_far_call(lint, jump);
        } else {
            check_jump(lint, jump);
        }
    }
}
