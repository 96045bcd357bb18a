// An overbar declares a variable, and `dimension` an array. Both wait for the next `variables`,
// which reserves their words in the order of declaration. Pass 1 gives them their addresses there,
// and pass 2 sees to it that each is declared before it is used.

#include "asm/state.h"

static void declare(M1Assembler *as, const M1Term *term, M1Entry *entry, uint32_t size) {
    if (entry->role != M1_ROLE_VARIABLE) {
        if (!m1_symbols_may_define(as, entry, M1_ROLE_VARIABLE, term) || as->pass.is_final) {
            entry->value.traits |= M1_COMPUTED; // No warning should follow from the error.
            return;
        }
        M1Value value = {.traits = M1_OPERAND | M1_NAMED | M1_ADDRESS | M1_UNPLACED};
        m1_symbols_define(as, entry, M1_ROLE_VARIABLE, value, m1_term_span(term));
    }
    m1_mention_symbol(as, entry, m1_term_span(term), true);
    entry->pass = as->pass.number;
    entry->size = size;
    M1_PUSH(as->arena, &as->pass.variables.waiting) = entry;
}

void m1_variables_mark(M1Assembler *as, const M1Term *term, M1Entry *entry) {
    if (as->pass.mode == M1_MODE_DEFINE && (!as->options.variables_in_definition_order ||
                                            entry->is_of_one_call || as->context.is_branch)) {
        return;
    }
    if (entry->role <= M1_ROLE_PERMANENT ||
        (entry->role == M1_ROLE_VARIABLE && m1_entry_lies_ahead(as, entry) && !entry->is_array)) {
        declare(as, term, entry, 1);
    } else if (entry->role == M1_ROLE_ASSIGNED && m1_pass_is_linted(as)) {
        m1_lint_match(as->lint, M1_LINT_OVERBAR_ASSIGNED, term, entry->name.text, entry->span);
    } else if (entry->role == M1_ROLE_TAG && as->pass.is_final && !term->has_dot_overbar &&
               !entry->is_excused) {
        M1Diagnostic *report =
            m1_report(as, M1_W_OVERBAR_ON_LABEL, m1_term_span(term),
                      "'%s' is a label, so the overbar makes no variable", entry->name.text);
        m1_diag_note(as->diags, report, entry->span,
                     "the label is here; remove the overbar, or rename one of them");
        entry->is_excused = report != NULL;
    }
}

// Returns whether the item is a name with one pair of parentheses straight after it.
static bool is_array(M1Expression item) {
    const M1Term *name = item.first;
    bool fits = item.end - name >= 3 && name->kind == M1_TERM_NAME &&
                name[1].kind == M1_TERM_CONSTANT && item.cell->end <= M1_END_COMMA &&
                !name->is_negated && name[1].start == name->start + name->length;
    for (const M1Term *term = name + 2; fits && term < item.end; term++) {
        fits = term + 1 < item.end ? term->kind != M1_TERM_CONSTANT : term->kind == M1_TERM_CLOSE;
    }
    return fits;
}

static void declare_array(M1Assembler *as, M1Expression item) {
    const M1Term *name = item.first;
    M1Span span = item.cell->span;
    if (!is_array(item)) {
        m1_report(as, M1_E_BAD_DIMENSION, span,
                  "'dimension' takes names with sizes, as in 'dimension a(10), b(n)'");
        return;
    }
    item.first += 2;
    M1Value size = *m1_expression_value(as, item, M1_FOR_SIZE);
    M1Entry *entry = m1_term_entry(as, name);
    bool is_this_one = entry->role == M1_ROLE_VARIABLE && entry->span.start == name->start &&
                       entry->pass != as->pass.number;
    if (entry->role != M1_ROLE_NONE && !entry->is_spare && !is_this_one) {
        M1Diagnostic *report = m1_report(as, M1_E_DUPLICATE_ARRAY, m1_term_span(name),
                                         "'%s' is already defined", entry->name.text);
        m1_diag_note(as->diags, entry->span.start ? report : NULL, entry->span,
                     "it is defined here");
        return;
    }
    if (size.traits & M1_DOUBTFUL ||
        (is_this_one && (uint32_t)m1_word_to_int(size.word) != entry->size && !entry->is_excused)) {
        m1_report(as, M1_E_UNKNOWN_SIZE, span, "the size of '%s' must be settled above this line",
                  entry->name.text);
    } else if (m1_word_to_int(size.word) < 0) {
        m1_report(as, M1_E_UNKNOWN_SIZE, span, "the size of '%s' is negative", entry->name.text);
    }
    declare(as, name, entry, m1_word_is_negative(size.word) ? 0 : size.word);
    entry->is_array = true;
}

const M1Cell *m1_run_dimension(M1Assembler *as, const M1Cell *cell) {
    M1Expression item = m1_statement_operand(as, cell);
    do {
        if (m1_cell_is_sound(as, item.cell) && as->pass.mode != M1_MODE_DEFINE) {
            declare_array(as, item);
        }
    } while (m1_list_next(as, &item));
    return item.cell + 1;
}

const M1Cell *m1_run_variables(M1Assembler *as, const M1Cell *cell) {
    M1Variables *variables = &as->pass.variables;
    m1_storage_place(as, &as->unit.variable_blocks, variables->block++,
                     variables->waiting.count > 0, cell);
    variables->are_any |= variables->waiting.count > 0;
    if (variables->last_block.start && variables->are_any && !variables->is_told &&
        !as->has_fields) {
        variables->is_told = true;
        M1Diagnostic *report = m1_report(
            as, M1_W_SECOND_VARIABLES, cell->span,
            "with a second 'variables', simtools macro1 gives the variables other addresses");
        m1_diag_note(as->diags, report, variables->last_block,
                     "here each line takes those declared above it; with only one, both agree");
    }
    variables->last_block = cell->span;
    for (size_t i = 0; i < variables->waiting.count; i++) {
        M1Entry *entry = variables->waiting.items[i];
        if (entry->role != M1_ROLE_VARIABLE) {
            continue; // It has turned out to be a tag.
        }
        if (!as->pass.is_final && !as->pass.core.is_unknown) {
            entry->value = m1_value_of_address(m1_core_address(as), M1_NAMED);
        }
        M1Event *event = m1_core_reserve(as, M1_EVENT_VARIABLE, entry->size, cell->span);
        if (event) {
            event->subject = entry->span;
        }
    }
    variables->waiting.count = 0;
    return cell + 1;
}

void m1_variables_check_placed(M1Assembler *as) {
    for (size_t i = 0; i < as->pass.variables.waiting.count; i++) {
        const M1Entry *entry = as->pass.variables.waiting.items[i];
        if (entry->role == M1_ROLE_VARIABLE && as->unit.kind != M1_UNIT_SYMBOLS) {
            m1_report(as, M1_E_NO_VARIABLES, entry->span,
                      "no 'variables' line follows '%s', so it has no place\n"
                      "write 'variables' after the last instruction, above 'start'",
                      entry->name.text);
            return;
        }
    }
}
