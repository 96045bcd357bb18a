// Warnings about words that are sound Macro, but do not do what they seem to. They go by what went
// into a value, so they see through dummies and assigned symbols, and keep quiet wherever the
// writer is plainly working on the bits.

#include "lint/lint.h"

#include "pdp1/instructions.h"
#include "pdp1/spell.h"

#include <stdio.h>
#include <strings.h>

enum { LONGEST_SHIFT = 9, WIDEST_REGISTER = 36, WIDEST_GAP = 200 };

typedef struct {
    M1Span span;
    const M1Frame *frame;
} Site;

typedef struct {
    Site site;
    M1Word word;
} NarrowMask;

typedef struct {
    M1LintCall facts;
    M1Span skip; // The word before the call, if that may skip.
} Call;

struct M1Lint {
    M1Arena *arena;
    M1Diagnostics *diags;
    M1AskMeaning *ask;
    void *context;
    const M1Term *hiding_indirect;
    bool is_decimal;
    M1_VECTOR(Call) calls;
    M1Span skip; // The last word, if it may skip the next.
    uint32_t skip_ends, told_skip;
    M1_VECTOR(NarrowMask) narrow_masks; // These shifts by 3 or 7 may be meant as masks.
    M1Map mask_places;
    bool writes_masks;
};

M1Lint *m1_lint_new(M1Diagnostics *diags, M1AskMeaning *ask, void *context) {
    M1Arena *arena = diags->sources->arena;
    M1Lint *lint = M1_NEW(arena, M1Lint, 1);
    *lint = (M1Lint){.arena = arena, .diags = diags, .ask = ask, .context = context};
    return lint;
}

static const M1Frame *frame_of(const M1Lint *lint) {
    return lint->calls.count ? lint->calls.items[lint->calls.count - 1].facts.frame : NULL;
}

static M1Diagnostic *warn(M1Lint *lint, M1DiagId id, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5);
static M1Diagnostic *warn(M1Lint *lint, M1DiagId id, M1Span span, const char *format, ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *report = m1_diag_vreport(lint->diags, id, span, format, values);
    va_end(values);
    if (report) {
        report->frame = frame_of(lint);
    }
    return report;
}

static void advise(M1Lint *lint, M1Diagnostic *report, const char *advice) {
    m1_diag_note(lint->diags, report, (M1Span){0}, "%s", advice);
}

static const char *spelling(M1Lint *lint, M1Word word) {
    M1Buffer text = {.arena = lint->arena};
    if (m1_instruction_group(word) == M1_GROUP_NONE) {
        m1_buffer_printf(&text, "%06o, which is no instruction", word);
    } else {
        m1_buffer_printf(&text, "%06o, which is '", word);
        size_t bare = text.count - strlen(", which is '");
        if (m1_spell_word(&text, word, NULL)) {
            m1_buffer_char(&text, '\'');
        } else {
            text.count = bare;
        }
    }
    return m1_buffer_string(&text);
}

static M1Word operation_of(M1Value value) {
    return (M1Word)value.opcode << 12;
}

M1_APART static void added_instructions(M1Lint *lint, M1Value value, M1Span span) {
    if (!m1_diag_wanted(lint->diags, M1_W_ADDED_INSTRUCTIONS, span)) {
        return;
    }
    M1Diagnostic *report =
        warn(lint, M1_W_ADDED_INSTRUCTIONS, span,
             "the opcodes of these instructions add up too, giving %s", spelling(lint, value.word));
    M1Word opcode = operation_of(value) & M1_OPCODE_MASK;
    M1Word repaired = value.word;
    M1Buffer written = {.arena = lint->arena};
    m1_buffer_text(&written, m1_source_quote(lint->diags->sources, span));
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
        m1_diag_note(lint->diags, report, (M1Span){0}, "to combine them, write '%s'",
                     m1_buffer_string(&written));
    } else {
        advise(lint, report, "a space adds; put each on a line of its own, or a tab between them");
    }
}

M1_APART static void wrong_subtraction(M1Lint *lint, M1Value value, M1Group group, M1Span span) {
    if (m1_diag_wanted(lint->diags, M1_W_ADDED_INSTRUCTIONS, span)) {
        M1Diagnostic *report =
            warn(lint, M1_W_ADDED_INSTRUCTIONS, span, "these opcodes do not cancel, giving %s",
                 spelling(lint, value.word));
        advise(lint, report,
               group == M1_GROUP_SKIP ? "skips combine only with skips, and with '-skp'"
                                      : "operates combine only with operates, and with '-opr'");
    }
}

M1_APART static void operand_range(M1Lint *lint, M1Value value, M1Word operand, M1Span span) {
    if (!m1_diag_wanted(lint->diags, M1_W_OPERAND_RANGE, span)) {
        return;
    }
    bool is_negative = m1_word_is_negative(operand);
    M1Word size = is_negative ? m1_word_negate(operand) : operand;
    char number[16];
    snprintf(number, sizeof number, lint->is_decimal ? "%u" : "%o", size);
    M1Diagnostic *report = warn(lint, M1_W_OPERAND_RANGE, span, "the operand %s%s %s, giving %s",
                                is_negative ? "-" : "", number,
                                is_negative ? "borrows from the opcode" : "does not fit in 12 bits",
                                spelling(lint, value.word));
    if (m1_instruction_group(operation_of(value)) != M1_GROUP_LAW) {
        advise(lint, report,
               "an address runs from 0 to 7777; for the number itself, write a constant, "
               "with '(' before it");
    } else if (is_negative && size <= M1_ADDRESS_MASK) {
        m1_diag_note(lint->diags, report, (M1Span){0}, "to load it, write 'law %s%s'",
                     value.traits & M1_HAS_INDIRECT ? "" : "i ", number);
    } else {
        m1_diag_note(lint->diags, report, (M1Span){0}, "to load it, write 'lac (%s%s'",
                     is_negative != !!(value.traits & M1_HAS_INDIRECT) ? "-" : "", number);
    }
}

M1_APART static void second_indirect(M1Lint *lint, M1Value value, M1Span span) {
    if (m1_diag_wanted(lint->diags, M1_W_OPERAND_RANGE, span)) {
        M1Diagnostic *report =
            warn(lint, M1_W_OPERAND_RANGE, span,
                 "the instruction has that bit already, so 'i' carries into the opcode, giving %s",
                 spelling(lint, value.word));
        advise(lint, report, "it cannot be indirect; put the address into it with 'dap'");
    }
}

M1_APART static void changed_opcode(M1Lint *lint, M1Value value, M1Span span) {
    if (m1_diag_wanted(lint->diags, M1_W_OPERAND_RANGE, span)) {
        M1Diagnostic *report =
            warn(lint, M1_W_OPERAND_RANGE, span, "this changes the opcode, giving %s",
                 spelling(lint, value.word));
        bool has_bit = operation_of(value) & M1_INDIRECT;
        advise(lint, report,
               has_bit ? "the instruction has the bit of 'i' already; '-i' takes it away"
                       : "the instruction lacks the bit of 'i'; 'i' adds it");
    }
}

static void report_shift(M1Lint *lint, M1Word word, Site site) {
    unsigned count = word & 0777;
    unsigned moved = m1_word_shift_count(word);
    M1Diagnostic *report =
        warn(lint, M1_W_SHIFT_COUNT, site.span,
             "this shifts %u place%s, since the count is the number of ones in %o", moved,
             moved == 1 ? "" : "s", count);
    if (count <= LONGEST_SHIFT) {
        m1_diag_note(lint->diags, report, (M1Span){0}, "write '%us' for %u places, or '%us' for %u",
                     count, count, moved, moved);
    } else {
        advise(lint, report, "write '1s' to '9s'; one instruction shifts at most nine places");
    }
    if (report) {
        report->frame = site.frame;
    }
}

// Someone who writes `rcl 777` knows that it is a mask, and means `ral 7` as one too.
M1_APART static void shift_count(M1Lint *lint, M1Value value, M1Word count, M1Span span) {
    bool is_mask = (count & (count + 1)) == 0;
    if (value.traits & (M1_MASK | M1_ADDRESS) || count <= 1) {
        return;
    }
    if (is_mask && count > WIDEST_REGISTER) {
        lint->writes_masks = true;
    } else if (is_mask && !*m1_map_at(&lint->mask_places, lint->arena, span.start)) {
        *m1_map_at(&lint->mask_places, lint->arena, span.start) = true;
        M1_PUSH(lint->arena, &lint->narrow_masks) =
            (NarrowMask){{span, frame_of(lint)}, value.word};
    } else if (!is_mask && count <= WIDEST_REGISTER) {
        report_shift(lint, value.word, (Site){span, frame_of(lint)});
    }
}

void m1_lint_end(M1Lint *lint) {
    for (size_t i = 0; i < lint->narrow_masks.count && !lint->writes_masks; i++) {
        report_shift(lint, lint->narrow_masks.items[i].word, lint->narrow_masks.items[i].site);
    }
    *lint = (M1Lint){.arena = lint->arena,
                     .diags = lint->diags,
                     .ask = lint->ask,
                     .context = lint->context,
                     .hiding_indirect = lint->hiding_indirect};
}

// An omitted argument is 0, which programs rely on where it only adds to something else.
M1_APART static void missing_argument(M1Lint *lint, M1Value value, M1Span span) {
    const M1LintCall *call = NULL;
    for (size_t i = 0; i < lint->calls.count; i++) {
        call = lint->calls.items[i].facts.omitted_dummy ? &lint->calls.items[i].facts : call;
    }
    if (!call || !m1_diag_wanted(lint->diags, M1_W_MISSING_ARGUMENT, call->frame->call)) {
        return;
    }
    M1Diagnostic *report = warn(lint, M1_W_MISSING_ARGUMENT, call->frame->call,
                                "this call of '%s' has no argument for '%s', which is then 0",
                                call->frame->macro, call->omitted_dummy);
    report->frame = call->frame->caller;
    m1_diag_note(lint->diags, report, span, "so this becomes %s; %s",
                 value.instructions ? spelling(lint, value.word) : "a zero",
                 call->tab_follows_name ? "a space, and not a tab, goes before the arguments"
                                        : "if 0 is meant, write it");
}

M1_APART static void offset_as_address(M1Lint *lint, M1Value value, M1Span span) {
    if (m1_diag_wanted(lint->diags, M1_W_LABEL_WITHOUT_R, span)) {
        M1Diagnostic *report =
            warn(lint, M1_W_LABEL_WITHOUT_R, span,
                 "a label in a macro is only its offset in the body, so this is %s",
                 spelling(lint, value.word));
        advise(lint, report,
               lint->calls.count ? "write '+R' after the label, to add the location of the call"
                                 : "add the location of a call, as '+R' does inside the macro");
    }
}

static void check_value(M1Lint *lint, M1Value value, M1Span span) {
    if (value.traits & (M1_UNKNOWN | M1_COMPUTED)) {
        return;
    }
    if (value.instructions > 1) {
        added_instructions(lint, value, span);
        return;
    }
    M1Group group =
        value.instructions == 1 ? m1_instruction_group(operation_of(value)) : M1_GROUP_NONE;
    if ((value.traits & (M1_OMITTED | M1_OPERAND)) == M1_OMITTED && group != M1_GROUP_IOT &&
        group != M1_GROUP_OPERATE) {
        missing_argument(lint, value, span);
    }
    if (value.traits & M1_SUBTRACTS) {
        if ((group == M1_GROUP_SKIP || group == M1_GROUP_OPERATE) &&
            m1_instruction_group(value.word) != group) {
            wrong_subtraction(lint, value, group, span);
        }
        return;
    }
    if (group > M1_GROUP_LAW && !(value.traits & M1_OPERAND) &&
        (value.word ^ operation_of(value)) & M1_OPCODE_MASK) {
        changed_opcode(lint, value, span);
    }
    if (value.traits & M1_DROPS_INDIRECT) {
        return;
    }
    M1Word operation = operation_of(value) + (value.traits & M1_HAS_INDIRECT ? M1_INDIRECT : 0);
    M1Word operand = value.word == operation
                         ? 0
                         : m1_word_add(value.word, m1_word_negate(operation & M1_WORD_MASK));
    if (group == M1_GROUP_SHIFT) {
        shift_count(lint, value, value.word & 0777, span);
    } else if (group == M1_GROUP_MEMORY || group == M1_GROUP_LAW) {
        if (value.traits & M1_HAS_INDIRECT && operation_of(value) & M1_INDIRECT) {
            second_indirect(lint, value, span);
        } else if (operand > M1_ADDRESS_MASK) {
            operand_range(lint, value, operand, span);
        } else if ((value.traits & (M1_OFFSET | M1_ADDRESS)) == M1_OFFSET &&
                   (lint->calls.count || group == M1_GROUP_MEMORY)) {
            offset_as_address(lint, value, span);
        }
    }
}

// Whether the next word on the line is no statement that could stand alone: a name, number or
// constant with no instruction.
static bool operand_follows(M1Lint *lint, const M1Cell *cell, const M1Term *terms) {
    const M1Cell *next = cell + 1;
    if (cell->end != M1_END_TAB || next->gap != M1_GAP_TAB || next->kind != M1_CELL_EXPRESSION ||
        next->end > M1_END_NEWLINE || !m1_cell_size(next)) {
        return false;
    }
    const M1Term *term = terms + m1_cell_size(cell);
    if (term->kind != M1_TERM_NAME) {
        return true;
    }
    M1Meaning meaning = lint->ask(lint->context, term);
    return !meaning.is_operation && meaning.value.instructions == 0;
}

M1_APART static void check_tab(M1Lint *lint, M1Value value, const M1Cell *cell,
                               const M1Term *terms) {
    M1Group group = m1_instruction_group(value.word);
    bool takes_operand = group == M1_GROUP_MEMORY || group == M1_GROUP_LAW ||
                         group == M1_GROUP_SHIFT || value.word == M1_OP_SKP ||
                         (value.word & ~010U) == M1_OP_OPR || value.word == M1_OP_IOT;
    if (takes_operand && operand_follows(lint, cell, terms) &&
        m1_diag_wanted(lint->diags, M1_W_TAB_BEFORE_OPERAND, cell->span)) {
        const char *instruction = m1_source_quote(lint->diags->sources, cell->span);
        const char *operand = m1_source_quote(lint->diags->sources, cell[1].span);
        M1Diagnostic *report =
            warn(lint, M1_W_TAB_BEFORE_OPERAND, cell->span,
                 "a tab ends a word, so '%s' and '%s' are two words", instruction, operand);
        m1_diag_note(lint->diags, report, (M1Span){0},
                     "for one instruction, write '%s %s' with a space", instruction, operand);
    }
}

// An editor that turns tabs into spaces turns a row of words into their sum.
M1_APART static void check_spaces(M1Lint *lint, M1Value value, const M1Cell *cell,
                                  const M1Term *terms) {
    for (size_t i = 1; i < m1_cell_size(cell); i++) {
        M1Span gap = {terms[i - 1].start + terms[i - 1].length, 0};
        gap.length = terms[i].start > gap.start ? terms[i].start - gap.start : 0;
        if (gap.length > 1 && gap.length <= WIDEST_GAP && terms[i].kind != M1_TERM_CLOSE &&
            strspn(m1_source_text(lint->diags->sources, gap), " ") == gap.length) {
            M1Diagnostic *report =
                warn(lint, M1_W_SPACES_FOR_TAB, gap,
                     "spaces add, so this line is the one word %06o", value.word);
            advise(lint, report, "a tab or a new line separates words; for a sum, write '+'");
            return;
        }
    }
}

// With a tag named i, `lac i p` is the sum of two addresses.
M1_APART static void check_indirect(M1Lint *lint, const M1Cell *cell, const M1Term *terms) {
    for (size_t i = 1; m1_cell_size(cell) > 2 && i < m1_cell_size(cell); i++) {
        const char *before = m1_source_text(lint->diags->sources, m1_term_span(&terms[i])) - 1;
        const M1Term *other = &terms[i == 1 ? 2 : i - 1];
        if (terms[i].kind == M1_TERM_NAME && terms[i].name == lint->hiding_indirect->name &&
            *before == ' ' && !lint->ask(lint->context, &terms[i]).is_dummy &&
            (i > 1 ? other->kind != M1_TERM_CONSTANT : before[2] == ' ')) {
            M1Diagnostic *report =
                warn(lint, M1_E_LABEL_I, m1_term_span(&terms[i]),
                     "this 'i' should be the indirect bit, but the program makes it an address");
            m1_diag_note(lint->diags, report, m1_term_span(lint->hiding_indirect),
                         "it is defined here; give this another name");
            lint->hiding_indirect = NULL;
            return;
        }
    }
}

// `szs` and `szf` are one word, and the number says which is tested.
M1_APART static void check_switch(M1Lint *lint, M1Value value, const M1Cell *cell,
                                  const M1Term *terms) {
    const M1Term *head = terms;
    if (head->kind == M1_TERM_NAME && strcasecmp(head->name->text, "szs") == 0) {
        unsigned number = value.word & 7;
        M1Diagnostic *report = warn(lint, M1_W_OPERAND_RANGE, cell->span,
                                    "this tests program flag %u, and no sense switch", number);
        m1_diag_note(lint->diags, report, (M1Span){0},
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

void m1_lint_word(M1Lint *lint, const M1LintExpression *word) {
    M1Value value = word->value;
    const M1Cell *cell = word->cell;
    lint->is_decimal = word->is_decimal;
    // Most words are a memory instruction with an address, and have nothing to answer for.
    const unsigned telling =
        M1_OPERAND | M1_OFFSET | M1_HAS_INDIRECT | M1_SUBTRACTS | M1_DROPS_INDIRECT;
    if (value.instructions != 1 || (value.traits & telling) != M1_OPERAND ||
        value.word >> 12 != value.opcode || value.word >= M1_OP_SKP) {
        check_value(lint, value, cell->span);
    }
    lint->skip.start = 0;
    if (value.instructions != 1) {
        if (!value.opcode && m1_cell_size(cell) > 1 && !cell->remarks) {
            check_spaces(lint, value, cell, word->terms);
        }
        return;
    }
    if (cell->end == M1_END_TAB && !(value.traits & M1_OPERAND)) {
        check_tab(lint, value, cell, word->terms);
    }
    if (lint->hiding_indirect) {
        check_indirect(lint, cell, word->terms);
    }
    if ((value.word & ~(M1_INDIRECT | 7)) == M1_OP_SKP && value.word & 7) {
        check_switch(lint, value, cell, word->terms);
    }
    if (may_skip(value.word)) {
        lint->skip = cell->span;
        lint->skip_ends = word->location + 1;
    }
}

void m1_lint_value(M1Lint *lint, M1Value value, M1Span span, bool is_decimal) {
    lint->is_decimal = is_decimal;
    check_value(lint, value, span);
}

void m1_lint_hide_indirect(M1Lint *lint, const M1Term *name) {
    lint->hiding_indirect = name;
}

void m1_lint_enter_call(M1Lint *lint, const M1LintCall *call) {
    M1_PUSH(lint->arena, &lint->calls) =
        (Call){*call, lint->skip_ends == call->location ? lint->skip : (M1Span){0}};
}

void m1_lint_leave_call(M1Lint *lint, uint32_t location) {
    const Call *call = &lint->calls.items[--lint->calls.count];
    M1Span skip = call->skip;
    uint32_t words = location - call->facts.location;
    // Where the body begins with a call, that one has been told of.
    if (!skip.start || words < 2 || words > M1_CORE_WORDS || lint->told_skip == skip.start) {
        return;
    }
    lint->told_skip = skip.start;
    M1Diagnostic *report =
        warn(lint, M1_W_SKIP_OVER_MACRO, call->facts.frame->call,
             "a skip comes before '%s', but passes over only the first of its %u words",
             call->facts.frame->macro, words);
    m1_diag_note(lint->diags, report, skip,
                 "reverse this skip, and follow it with a jump past the macro");
}
