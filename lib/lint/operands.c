// An instruction in Macro is only a sum, so nothing stops an operand from carrying into the opcode
// or two opcodes from adding up: `law -5` is a shift, and `cla cma` is no instruction at all.
//
// The checks here go by the traits of a value, which say what went into it (asm/value.h). So they
// see through dummies and assigned symbols, and keep quiet where the writer uses an operator and is
// plainly working on the bits.

#include "base/text.h"
#include "lint/checks.h"

#include <stdio.h>

enum { LONGEST_SHIFT = 9, WIDEST_REGISTER = 36 };

// Gives a warning whose message ends in the word. A body may be called a million times, so here and
// below no word is spelt out for a warning that has been given already.
M1_APART static M1Diagnostic *warn_of_word(M1Lint *lint, M1DiagId id, M1Span span, M1Word word,
                                           const char *message, const char *advice) {
    if (!m1_diag_wanted(lint->diags, id, span)) {
        return NULL;
    }
    return M1_LINT_WARN(lint, id, span, "%s %s\n%s", message, m1_lint_spell(lint, word), advice);
}

M1_APART static void warn_of_added_instructions(M1Lint *lint, M1Value value, M1Span span) {
    M1Diagnostic *report = warn_of_word(lint, M1_W_ADDED_INSTRUCTIONS, span, value.word,
                                        "the opcodes of these instructions add up too, giving", "");
    if (!report) {
        return;
    }
    // Try the usual repair, which subtracts the opcode once for each instruction after the first.
    M1Word opcode = m1_lint_operation(value) & M1_OPCODE_MASK;
    M1Word repaired = value.word;
    M1Buffer written = {.arena = lint->arena};
    m1_buffer_text(&written, m1_source_quote(lint->diags->sources, span));
    size_t quoted = written.count;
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
        m1_diag_fix(lint->diags, report, span, "%.*s%s", (int)span.length,
                    m1_source_text(lint->diags->sources, span),
                    m1_buffer_string(&written) + quoted);
    } else {
        m1_diag_note(lint->diags, report, (M1Span){0},
                     "a space adds; put each on a line of its own, or a tab between them");
    }
}

// A fix that spells out an operand would cut its tie to a symbol or a dummy. So it is offered only
// for an instruction and a number, and this returns the span of that number, or nowhere.
static M1Span plain_number(const M1Lint *lint, M1Span span) {
    const char *text = m1_source_text(lint->diags->sources, span);
    size_t first = m1_lint_name_length(text);
    first += strspn(text + first, " -");
    first += text[first] == 'i' && text[first + 1] == ' ' ? 1 + strspn(text + first + 1, " -") : 0;
    bool is_plain = first < span.length &&
                    first + strspn(text + first, "0123456789.") >= span.length &&
                    text[first] != '.';
    return is_plain ? (M1Span){span.start + (uint32_t)first, span.length - (uint32_t)first}
                    : (M1Span){0};
}

// As in `law -5` and `lac 10000`.
M1_APART static void warn_of_range(M1Lint *lint, M1Value value, M1Word operand, M1Span span) {
    if (!m1_diag_wanted(lint->diags, M1_W_OPERAND_RANGE, span)) {
        return;
    }
    bool is_negative = m1_word_is_negative(operand);
    bool has_indirect = value.traits & M1_HAS_INDIRECT;
    M1Word size = is_negative ? m1_word_negate(operand) : operand;
    char number[16];
    snprintf(number, sizeof number, *lint->host.is_decimal ? "%u" : "%o", size);
    M1Diagnostic *report = M1_LINT_WARN(
        lint, M1_W_OPERAND_RANGE, span, "the operand %s%s %s, giving %s", is_negative ? "-" : "",
        number, is_negative ? "borrows from the opcode" : "does not fit in 12 bits",
        m1_lint_spell(lint, value.word));
    M1Span digits = plain_number(lint, span);
    M1Diagnostic *fixable = digits.start ? report : NULL;
    const char *written = digits.start ? m1_source_quote(lint->diags->sources, digits) : "";
    if (m1_instruction_group(m1_lint_operation(value)) != M1_GROUP_LAW) {
        m1_diag_note(lint->diags, report, (M1Span){0},
                     "an address runs from 0 to 7777; for the number itself, write a constant, "
                     "with '(' before it");
    } else if (is_negative && size <= M1_ADDRESS_MASK) {
        m1_diag_note(lint->diags, report, (M1Span){0}, "to load it, write 'law %s%s'",
                     has_indirect ? "" : "i ", number);
        m1_diag_fix(lint->diags, fixable, span, "law %s%s", has_indirect ? "" : "i ", written);
    } else {
        m1_diag_note(lint->diags, report, (M1Span){0}, "to load it, write 'lac (%s%s'",
                     is_negative != has_indirect ? "-" : "", number);
        m1_diag_fix(lint->diags, fixable, span, "lac (%s%s", is_negative != has_indirect ? "-" : "",
                    written);
    }
}

static void warn_of_shift_count(M1Lint *lint, M1Word word, M1LintSite site) {
    unsigned count = word & M1_SHIFT_COUNT_MASK;
    unsigned moved = m1_word_shift_count(word);
    M1Diagnostic *report =
        m1_lint_warn_at(lint, M1_W_SHIFT_COUNT, site,
                        "this shifts %u place%s, since the count is the number of ones in %o",
                        moved, m1_text_plural(moved), count);
    if (count <= LONGEST_SHIFT) {
        m1_diag_note(lint->diags, report, (M1Span){0}, "write '%us' for %u places, or '%us' for %u",
                     count, count, moved, moved);
        M1Span digits = plain_number(lint, site.span);
        m1_diag_fix(lint->diags, digits.start ? report : NULL, digits, "%us", count);
        m1_diag_fix(lint->diags, digits.start ? report : NULL, digits, "%us", moved);
    } else {
        m1_diag_note(lint->diags, report, (M1Span){0},
                     "write '1s' to '9s'; one instruction shifts at most nine places");
    }
}

// A shift moves one place for each one bit in its operand, so `sar 5` moves two. `ral 7` may be a
// count or a mask. It is a mask if the unit also has a wide one, such as `rcl 777`, so it is judged
// when the unit is complete.
M1_APART static void check_shift_count(M1Lint *lint, M1Value value, M1Span span) {
    M1LintUnit *unit = &lint->unit;
    M1Word count = value.word & M1_SHIFT_COUNT_MASK;
    bool is_mask = (count & (count + 1)) == 0;
    if (value.traits & (M1_MASK | M1_ADDRESS) || count <= 1) {
        return;
    }
    if (count > WIDEST_REGISTER) {
        unit->writes_wide_masks |= is_mask;
    } else if (!is_mask) {
        warn_of_shift_count(lint, value.word, m1_lint_site(lint, span));
    } else if (!m1_map_get(&unit->narrow_mask_places, span.start)) {
        *m1_map_at(&unit->narrow_mask_places, lint->arena, span.start) = true;
        M1_PUSH(lint->arena, &unit->narrow_masks) =
            (M1LintWord){.site = m1_lint_site(lint, span), .word = value.word};
    }
}

void m1_lint_check_narrow_masks(M1Lint *lint) {
    const M1LintUnit *unit = &lint->unit;
    for (size_t i = 0; i < unit->narrow_masks.count && !unit->writes_wide_masks; i++) {
        const M1LintWord *shift = &unit->narrow_masks.items[i];
        warn_of_shift_count(lint, shift->word, shift->site);
    }
}

// The warning stands at the innermost call that left an argument out.
M1_APART static void warn_of_missing_argument(M1Lint *lint, M1Value value, M1Span span) {
    const M1Call *call = *lint->host.call;
    while (call && call->given >= call->macro->parameters) {
        call = call->caller;
    }
    if (!call || !m1_diag_wanted(lint->diags, M1_W_MISSING_ARGUMENT, call->span)) {
        return;
    }
    M1Diagnostic *report = m1_lint_warn_at(
        lint, M1_W_MISSING_ARGUMENT, (M1LintSite){call->span, call->frame->caller},
        "this call of '%s' has no argument for '%s', which is then 0", call->macro->name->text,
        call->macro->dummies.items[call->given + 1].entry->name.text);
    m1_diag_note(lint->diags, report, span, "so this becomes %s; %s",
                 value.instructions ? m1_lint_spell(lint, value.word) : "a zero",
                 call->tab_follows_name ? "a space, and not a tab, goes before the arguments"
                                        : "if 0 is meant, write it");
}

// As in `jmp w`, where `jmp w+R` is meant.
M1_APART static void warn_of_offset(M1Lint *lint, M1Value value, M1Span span) {
    bool is_in_call = *lint->host.call;
    M1Diagnostic *report =
        warn_of_word(lint, M1_W_LABEL_WITHOUT_R, span, value.word,
                     "a label in a macro is only its offset in the body, so this is",
                     is_in_call ? "write '+R' after the label, to add the location of the call"
                                : "add the location of a call, as '+R' does inside the macro");
    if (report && is_in_call && !strpbrk(m1_source_quote(lint->diags->sources, span), "([")) {
        m1_diag_fix(lint->diags, report, span, "%.*s+R", (int)span.length,
                    m1_source_text(lint->diags->sources, span));
    }
}

// As in `jmp _w+R`. Macro's own labels need that R, but a local one is an address already.
void m1_lint_check_two_places(M1Lint *lint, const M1Evaluation *expression) {
    bool has_local = false;
    bool has_r = false;
    for (const M1Term *term = expression->first; term < expression->end; term++) {
        if (term->kind == M1_TERM_NAME && !term->is_negated) {
            has_local |= term->name->is_local;
            has_r |= strcmp(term->name->text, "R") == 0;
        }
    }
    if (has_local && has_r) {
        M1_LINT_WARN(lint, M1_W_LOCAL_WITH_R, expression->cell->span,
                     "a local name is a whole address already, so with R this is %s\n"
                     "leave out the R",
                     m1_lint_spell(lint, expression->value.word));
    }
}

// Checks a memory instruction or a `law`.
static inline void check_address(M1Lint *lint, const M1Value *value, M1Group group, M1Span span) {
    bool has_indirect = value->traits & M1_HAS_INDIRECT;
    M1Word operation =
        (m1_lint_operation(*value) + (has_indirect ? M1_INDIRECT : 0)) & M1_WORD_MASK;
    M1Word operand =
        value->word == operation ? 0 : m1_word_add(value->word, m1_word_negate(operation));
    if (has_indirect && m1_lint_operation(*value) & M1_INDIRECT) {
        // As in `jda i p`, since `jda` is `cal` with the indirect bit.
        warn_of_word(lint, M1_W_OPERAND_RANGE, span, value->word,
                     "the instruction has that bit already, so 'i' carries into the opcode, giving",
                     "it cannot be indirect; put the address into it with 'dap'");
    } else if (operand > M1_ADDRESS_MASK) {
        warn_of_range(lint, *value, operand, span);
    } else if ((value->traits & (M1_OFFSET | M1_ADDRESS)) == M1_OFFSET &&
               (*lint->host.call || group == M1_GROUP_MEMORY)) {
        warn_of_offset(lint, *value, span);
    }
}

M1_INLINED void m1_lint_value(M1Lint *lint, const M1Value *value, M1Span span) {
    if (value->traits & (M1_UNKNOWN | M1_COMPUTED)) {
        return;
    }
    if (value->instructions > 1) {
        warn_of_added_instructions(lint, *value, span);
        return;
    }
    M1Word operation = m1_lint_operation(*value);
    M1Group group = value->instructions == 1 ? m1_instruction_group(operation) : M1_GROUP_NONE;
    // An omitted argument is 0, and programs rely on that where it only adds to something else.
    if ((value->traits & (M1_OMITTED | M1_OPERAND)) == M1_OMITTED && group != M1_GROUP_IOT &&
        group != M1_GROUP_OPERATE) {
        warn_of_missing_argument(lint, *value, span);
    }
    if (value->traits & M1_SUBTRACTS) {
        if ((group == M1_GROUP_SKIP || group == M1_GROUP_OPERATE) &&
            m1_instruction_group(value->word) != group) {
            // As in `sza cla-opr`.
            warn_of_word(lint, M1_W_ADDED_INSTRUCTIONS, span, value->word,
                         "these opcodes do not cancel, giving",
                         group == M1_GROUP_SKIP
                             ? "skips combine only with skips, and with '-skp'"
                             : "operates combine only with operates, and with '-opr'");
        }
        return;
    }
    bool takes_address = group == M1_GROUP_MEMORY || group == M1_GROUP_LAW;
    if (group != M1_GROUP_NONE && !takes_address && !(value->traits & M1_OPERAND) &&
        (value->word ^ operation) & M1_OPCODE_MASK) {
        // As in `tyo i` and `tyi-i`.
        warn_of_word(lint, M1_W_OPERAND_RANGE, span, value->word, "this changes the opcode, giving",
                     operation & M1_INDIRECT
                         ? "the instruction has the bit of 'i' already; '-i' takes it away"
                         : "the instruction lacks the bit of 'i'; 'i' adds it");
    }
    if (value->traits & M1_DROPS_INDIRECT) {
        return;
    }
    if (takes_address) {
        check_address(lint, value, group, span);
    } else if (group == M1_GROUP_SHIFT) {
        check_shift_count(lint, *value, span);
    }
}
