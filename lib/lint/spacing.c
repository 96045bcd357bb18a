// In Macro a tab ends a statement and a space adds, though the two look alike on a screen. So a tab
// between an instruction and its operand makes two words, and an editor that saves tabs as spaces
// turns two statements into one sum:
//
//     lac<tab>200          lac 0, and then 200
//     600     -600         one word, -0
//     h=h+3   h            an assignment, and no word

#include "lint/checks.h"

// A wider gap is judged by this much of it, so that a huge one costs no more at each macro call.
enum { WIDEST_GAP = 200 };

// Returns whether a word is an instruction that is written with an operand after it.
static bool takes_operand(M1Word word) {
    switch (m1_instruction_group(word)) {
    case M1_GROUP_SHIFT:
        return !(word & M1_SHIFT_COUNT_MASK);
    case M1_GROUP_IOT:
        return true;
    case M1_GROUP_OPERATE:
        return !(word & M1_ADDRESS_MASK & ~010U); // These are `opr`, `clf` and `stf`.
    default:
        return word > M1_INDIRECT && !(word & M1_ADDRESS_MASK);
    }
}

// Returns whether the next statement on the line is a word that has no instruction.
static bool operand_follows(M1Lint *lint, const M1Evaluation *word) {
    const M1Cell *next = word->cell + 1;
    if (!m1_cell_has_tab_after(word->cell) || next->end > M1_END_NEWLINE || !m1_cell_size(next)) {
        return false;
    }
    M1Meaning meaning = m1_lint_meaning(lint, word->end);
    return !meaning.is_operation && !meaning.value.instructions;
}

void m1_lint_check_tab(M1Lint *lint, const M1Evaluation *word) {
    const M1Cell *cell = word->cell;
    M1Value value = word->value;
    // Most `iot` instructions can take an operand, but are complete without one.
    if (value.instructions != 1 || value.traits & M1_OPERAND || !takes_operand(value.word) ||
        (m1_instruction_group(value.word) == M1_GROUP_IOT && value.word != M1_OP_IOT) ||
        !operand_follows(lint, word) ||
        !m1_diag_wanted(lint->diags, M1_W_TAB_BEFORE_OPERAND, cell->span)) {
        return;
    }
    const char *instruction = m1_source_quote(lint->diags->sources, cell->span);
    const char *operand = m1_source_quote(lint->diags->sources, cell[1].span);
    M1Diagnostic *report = M1_LINT_WARN(lint, M1_W_TAB_BEFORE_OPERAND, cell->span,
                                        "a tab ends a word, so '%s' and '%s' are two words\n"
                                        "for one instruction, write '%s %s' with a space",
                                        instruction, operand, instruction, operand);
    uint32_t end = cell->span.start + cell->span.length;
    m1_diag_fix(lint->diags, report, (M1Span){end, cell[1].span.start - end}, " ");
}

// Returns the spaces that join a term to the one before it. There are none if an operator does
// that, but a minus that touches the term is its sign.
static M1Span spaces_before(const M1Lint *lint, const M1Term *term) {
    M1Span previous = m1_term_span(term - 1);
    M1Span gap = {previous.start + previous.length, 0};
    if (term->start <= gap.start + term->is_negated || term->kind == M1_TERM_CLOSE ||
        term[-1].kind == M1_TERM_CONSTANT || term[-1].kind == M1_TERM_GROUP) {
        return gap;
    }
    uint32_t width = term->start - gap.start - term->is_negated;
    const char *text = m1_lint_text_after(lint, previous);
    for (uint32_t i = 0; i < width && i < WIDEST_GAP; i++) {
        if (text[i] != ' ') {
            return gap;
        }
    }
    return (M1Span){gap.start, width};
}

// Returns how many of the terms after this one are part of the same syllable. Spaces mean nothing
// among those: they are the operands and the closing brace of a formula, or the data of `flexo`.
static size_t inner_terms(const M1Term *term, M1Meaning meaning) {
    return term->kind == M1_TERM_FORMULA ? term->formula->operands.count + 1
                                         : meaning.is_characters;
}

// Returns the first gap that could have been a tab between two statements: two or more spaces, or
// one before an instruction. Spaces that only line up the parts of one instruction could not:
// `lac  x`, `sza  i`, and `cla  cma-opr`. The program's own opcodes, as after `shr=677000`, count
// as instructions.
M1_APART static M1Span find_lost_tab(M1Lint *lint, const M1Evaluation *expression) {
    bool is_combined = expression->value.traits & M1_SUBTRACTS;
    bool wants_operand = true;
    for (const M1Term *term = expression->first; term < expression->end; term++) {
        M1Meaning meaning = m1_lint_meaning(lint, term);
        M1Value value = meaning.value;
        bool is_indirect = value.traits & M1_HAS_INDIRECT && !(value.traits & M1_OPERAND);
        if (is_indirect || meaning.is_operation || (is_combined && value.instructions)) {
            continue;
        }
        M1Span gap = term > expression->first ? spaces_before(lint, term) : (M1Span){0};
        if (gap.length > (value.instructions ? 0 : 1) && !wants_operand) {
            return gap;
        }
        wants_operand = term->kind == M1_TERM_CONSTANT || term->kind == M1_TERM_GROUP ||
                        (wants_operand && !value.place.count && !meaning.is_characters &&
                         takes_operand(value.word));
        term += inner_terms(term, meaning);
    }
    return (M1Span){0};
}

static bool names_instruction(const M1Term *term) {
    return term->kind == M1_TERM_NAME && m1_instruction_named(term->name->text, term->name->length);
}

// Returns whether a word of data is more likely a row of words, though single spaces join its
// terms. So it is if they are all written out, as in `0 0 0`, or if several are addresses. A number
// that adds bits to an opcode, and characters that fill different places, are sums on purpose.
M1_APART static bool is_row(M1Lint *lint, const M1Evaluation *word) {
    bool are_literals = true;
    bool fill_own_bits =
        word->first->kind != M1_TERM_NUMBER || word->first->octal > M1_ADDRESS_MASK;
    M1Word filled = 0;
    for (const M1Term *term = word->first; term < word->end; term++) {
        if (term > word->first && !spaces_before(lint, term).length) {
            return false;
        }
        M1Meaning meaning = m1_lint_meaning(lint, term);
        are_literals &= term->kind == M1_TERM_NUMBER || meaning.is_characters;
        if (are_literals) {
            M1Word bits = meaning.is_characters ? meaning.value.word : term->octal;
            fill_own_bits &=
                (bits || meaning.is_characters) && !(bits & filled) && !term->is_negated;
            filled |= bits;
        }
        term += inner_terms(term, meaning);
    }
    // With a tag named `sub`, `sub x` adds two addresses. -Wshadowed-instruction gives the cause.
    return are_literals ? !fill_own_bits
                        : word->value.place.count > 1 && !names_instruction(word->first);
}

static bool has_spaces(const M1Lint *lint, const M1Evaluation *expression) {
    const M1Term *term = expression->first + 1;
    while (term < expression->end && !spaces_before(lint, term).length) {
        term++;
    }
    return term < expression->end;
}

void m1_lint_check_spaces(M1Lint *lint, const M1Evaluation *expression) {
    if (!has_spaces(lint, expression)) {
        return;
    }
    M1Value value = expression->value;
    bool is_word = expression->purpose == M1_FOR_WORD;
    if (value.instructions > 1 && expression->purpose != M1_FOR_ARGUMENT) {
        return; // -Wadded-instructions has said it.
    }
    M1Span gap = find_lost_tab(lint, expression);
    if (!gap.length && is_word && !value.opcode && is_row(lint, expression)) {
        const M1Term *second =
            expression->first + 1 +
            inner_terms(expression->first, m1_lint_meaning(lint, expression->first));
        gap = second < expression->end ? spaces_before(lint, second) : gap;
    }
    if (!gap.length) {
        return;
    }
    M1Diagnostic *report =
        is_word ? M1_LINT_WARN(lint, M1_W_SPACES_FOR_TAB, gap,
                               "spaces add, so this line is the one word %06o", value.word)
                : M1_LINT_WARN(lint, M1_W_SPACES_FOR_TAB, gap,
                               "spaces add, so both sides of these make one %s, %o",
                               expression->purpose == M1_FOR_ORIGIN     ? "origin"
                               : expression->purpose == M1_FOR_ARGUMENT ? "argument"
                                                                        : "assigned value",
                               value.word);
    m1_diag_note(lint->diags, report, (M1Span){0},
                 "a tab or a new line separates words; for a sum, write '+'");
    m1_diag_fix(lint->diags, report, gap, "\t");
}

// Spaces may separate dummies, so `define swap   rcl 9s` has two of them and no body.
void m1_lint_dummy(M1Lint *lint, const M1Term *name) {
    M1Span gap = spaces_before(lint, name);
    if (gap.length > 1 && name->name->length > 1 && names_instruction(name)) {
        M1_LINT_WARN(lint, M1_W_SPACES_FOR_TAB, gap,
                     "spaces do not begin the body, so '%s' is the name of a dummy\n"
                     "begin the body after a tab or on a new line",
                     name->name->text);
    }
}
