// The bit that is written `i` makes an address indirect, reverses a skip and makes an `iot` wait.
// It is an ordinary symbol, so two slips go unnoticed. A typescript shows `i` much like `1`, and
// `dpy-1` is a sound sum, which punches tape. And a program may take the name `i` for a tag, after
// which `lac i p` adds two addresses.

#include "lint/checks.h"

enum { DEVICE_MASK = 077 };

// Returns the character that stands before a term.
static char before(const M1Lint *lint, const M1Term *term) {
    return m1_source_text(lint->diags->sources, m1_term_span(term))[-1];
}

// Returns whether a term is the digit 1 after a name, with only spaces or a minus between them.
static bool is_one_after_name(const M1Lint *lint, const M1Term *term) {
    enum { WIDEST_GAP = 16 };
    if (term->kind != M1_TERM_NUMBER || term->length != 1 || term->octal != 1 ||
        term[-1].kind != M1_TERM_NAME) {
        return false;
    }
    const char *gap = m1_lint_text_after(lint, m1_term_span(term - 1));
    uint32_t width = term->start - term[-1].start - term[-1].length;
    return width <= WIDEST_GAP && strspn(gap, " -") == width;
}

// Returns whether `i` would make sense in the place of a 1 after the instruction, and 1 makes none.
static bool wants_indirect(M1Word instruction, bool is_subtracted, bool operand_follows) {
    switch (m1_instruction_group(instruction)) {
    case M1_GROUP_IOT: // The 1 would choose another device.
        return instruction & DEVICE_MASK;
    case M1_GROUP_SKIP: // In `szf 1` it is the operand, but `sza 1` would test a flag as well.
        return instruction & M1_ADDRESS_MASK || operand_follows || is_subtracted;
    case M1_GROUP_MEMORY:
    case M1_GROUP_LAW: // An offset is written after an address, and not before it.
        return !(instruction & (M1_INDIRECT | M1_ADDRESS_MASK)) && operand_follows &&
               !is_subtracted;
    default:
        return false;
    }
}

static const char *effect_of_one(M1Word instruction) {
    M1Group group = m1_instruction_group(instruction);
    return group == M1_GROUP_IOT    ? "is a command to another device"
           : group == M1_GROUP_SKIP ? "tests other things, and is not reversed"
           : group == M1_GROUP_LAW  ? "loads one more, and not the negative"
                                    : "uses the next address, and is not indirect";
}

// The program's own names for `iot` instructions, as after `sdb=722007`, count too.
static bool is_instruction(M1Value value) {
    return value.instructions == 1 ||
           (!value.instructions && m1_instruction_group(value.word) == M1_GROUP_IOT);
}

static void check_digit_one(M1Lint *lint, const M1Term *one, const M1Term *end) {
    M1Value value = m1_lint_meaning(lint, one - 1).value;
    const M1Term *next = one + 1;
    // `szf 1 i` has its `i`, and `jmp 1 .` is an old way to write `jmp .+1`.
    bool operand_follows = next < end && before(lint, next) == ' ' && next->kind != M1_TERM_CLOSE &&
                           next->kind != M1_TERM_LOCATION && !m1_lint_is_named(next, "i");
    M1Span span = m1_source_join(m1_term_span(one - 1), m1_term_span(one));
    if (!is_instruction(value) || one[-1].is_negated || one->join != M1_OPERATOR_ADD ||
        !wants_indirect(value.word, one->is_negated, operand_follows) ||
        !m1_diag_wanted(lint->diags, M1_W_ONE_FOR_I, span)) {
        return;
    }
    M1Diagnostic *report = M1_LINT_WARN(lint, M1_W_ONE_FOR_I, span,
                                        "this has the digit 1 for the letter i, so it %s\n"
                                        "write '%s%si'; if the 1 is meant, write '01'",
                                        effect_of_one(value.word), one[-1].name->text,
                                        value.word & M1_INDIRECT ? "-" : " ");
    m1_diag_fix(lint->diags, report, span, "%s%si", one[-1].name->text,
                value.word & M1_INDIRECT ? "-" : " ");
    m1_diag_fix(lint->diags, report, m1_term_span(one), "01");
}

// A program that has a tag named `i` may well write `lac i` or `lac i+1`. Only an `i` that stands
// between spaces, with another operand beside it, is meant as the indirect bit.
static void check_hidden_indirect(M1Lint *lint, const M1Evaluation *word, const M1Term *term) {
    bool is_second = term == word->first + 1;
    M1Span span = m1_term_span(term);
    if (word->purpose != M1_FOR_WORD || word->value.instructions != 1 ||
        word->end - word->first < 3 || before(lint, term) != ' ' ||
        m1_lint_meaning(lint, term).is_dummy ||
        (is_second ? *m1_lint_text_after(lint, span) != ' ' : term[-1].kind == M1_TERM_CONSTANT)) {
        return;
    }
    M1Diagnostic *report =
        M1_LINT_WARN(lint, M1_E_LABEL_I, span,
                     "this 'i' should be the indirect bit, but the program makes it an address");
    m1_diag_note(lint->diags, report, m1_term_span(&lint->hiding_indirect),
                 "it is defined here; give this another name");
    lint->hiding_indirect.name = NULL; // One error will do.
}

void m1_lint_check_indirect(M1Lint *lint, const M1Evaluation *expression) {
    for (const M1Term *term = expression->first + 1; term < expression->end; term++) {
        if (is_one_after_name(lint, term)) {
            check_digit_one(lint, term, expression->end);
        } else if (term->kind == M1_TERM_NAME && term->name == lint->hiding_indirect.name) {
            check_hidden_indirect(lint, expression, term);
        }
    }
}

void m1_lint_hide_indirect(M1Lint *lint, const M1Term *name) {
    lint->hiding_indirect = *name; // A dialect may pass a term that does not last.
}
