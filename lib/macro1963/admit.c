// The checker sees each statement before it is assembled, and admits only what DEC's MACRO is known
// to take in the same sense as the engine. Every switch here and in spelling.c refuses by default.
// So a statement, a syllable or a pseudo-instruction that is added to the language is refused
// unasked.

#include "macro1963/model.h"

enum { MOST_POOLS = 7 };

void m1_1963_mute(M1Assembler *as, M1Span span) {
    const M1Cell *cell = m1_1963_model(as)->statement.cell;
    M1Span first = cell ? cell->span : span;
    bool is_within = span.start - first.start < first.length;
    as->unit.refused = is_within ? first : span;
}

M1Diagnostic *m1_1963_refuse(M1Assembler *as, const char *code, M1Span span, const char *format,
                             ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *report = m1_report_va(as, M1_E_NOT_1963, span, format, values);
    va_end(values);
    if (report) {
        report->code = code;
    }
    m1_1963_mute(as, span);
    return report;
}

static void refuse_in_body(M1Assembler *as, const char *code, const M1Cell *cell,
                           const char *what) {
    if (as->context.macro) {
        m1_1963_refuse(as, code, cell->span, "DEC's MACRO allows no %s in a macro", what);
    }
}

// Admits the cells of a list, from an operand on.
static void admit_list(M1Assembler *as, M1Expression item) {
    do {
        m1_1963_admit_terms(as, item);
    } while (m1_list_next(as, &item));
}

static void admit_tag(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = m1_cell_name(as, cell);
    if (!term) {
        m1_1963_admit_terms(as, m1_cell_expression(as, cell, 0));
        return;
    }
    m1_1963_admit_remarks(as, cell);
    const M1Entry *entry = m1_term_entry(as, term);
    if (!m1_1963_admit_name(as, term)) {
        return;
    }
    if (as->context.macro && term->name->has_capital) {
        m1_1963_refuse(as, m1_term_dummy(as, term) ? "" : "uds", cell->span,
                       "in a macro, DEC's MACRO takes no label with a capital");
    } else if (term->has_overbar && !term->has_dot_overbar) {
        m1_1963_refuse(as, entry->role == M1_ROLE_NONE ? "mdt" : "mdv", cell->span,
                       "DEC's MACRO would make a variable of this label too");
    } else if (entry->role == M1_ROLE_PERMANENT || entry->role == M1_ROLE_VARIABLE) {
        m1_1963_refuse(
            as, "mdt", cell->span, "'%s' is a %s, and cannot be a label", term->name->text,
            entry->role == M1_ROLE_VARIABLE ? "variable" : "permanent symbol of DEC's MACRO");
    }
}

static void admit_assignment(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = m1_cell_name(as, cell);
    m1_1963_admit_remarks(as, cell);
    if (term && m1_1963_admit_name(as, term)) {
        const M1Entry *entry = m1_term_entry(as, term);
        if (term->has_overbar && !term->has_dot_overbar) {
            m1_1963_refuse(as, "ipa", cell->span, "DEC's MACRO assigns to no name with an overbar");
        } else if (as->context.macro && !term->name->has_capital) {
            m1_1963_refuse(as, "ilf", cell->span,
                           "in a macro, DEC's MACRO assigns only to a dummy, which has a capital");
        } else if (as->context.macro && !m1_cell_size(cell + 1)) {
            m1_1963_refuse(as, "", cell->span,
                           "in a macro, DEC's MACRO would take the next word for the value");
        } else if (!as->context.macro && entry->role == M1_ROLE_VARIABLE &&
                   entry->pass >= as->unit.first_pass) {
            m1_1963_refuse(as, "mdt", cell->span, "'%s' is a variable, and cannot be assigned",
                           term->name->text);
        }
    }
    m1_1963_admit_terms(as, m1_cell_expression(as, cell + 1, 0));
}

static void admit_call(M1Assembler *as, const M1Cell *cell) {
    const M1Cell *last = m1_cell_last_of_list(cell);
    const char *after = m1_source_text(as->diags->sources, last->span) + last->span.length;
    if (m1_cell_terms(as, cell)->name->has_underscore) {
        m1_1963_admit_name(as, m1_cell_terms(as, cell));
    }
    admit_list(as, m1_cell_expression(as, cell, 1));
    if (m1_cell_size(cell) == 1 && !cell->is_name && !cell->has_remarks) {
        m1_1963_refuse(as, "", cell->span, "DEC's MACRO needs an argument after this sign");
    } else if (last->comment_after_space ||
               (last->end == M1_END_COMMA && after[strspn(after, ", ")] == '/')) {
        m1_1963_refuse(as, "ilf", last->span,
                       "after a call, DEC's MACRO needs a tab before a comment");
    } else if (last - cell > M1_1963_MOST_DUMMIES) {
        m1_1963_refuse(as, "tmp", m1_source_join(cell->span, last->span),
                       "DEC's MACRO allows a call at most %d arguments", M1_1963_MOST_DUMMIES + 1);
    }
}

// Admits what stands between two commas of a definition's header.
static void admit_dummy(M1Assembler *as, M1Expression item) {
    const M1Cell *cell = item.cell;
    const M1Term *term = item.first;
    m1_1963_admit_remarks(as, cell);
    if (term == item.end || (cell->end == M1_END_COMMA && !m1_cell_goes_on(cell, M1_END_COMMA))) {
        m1_1963_refuse(as, term == item.end ? "ids" : "", cell->span,
                       "DEC's MACRO needs a dummy on each side of a comma");
    } else if (term->kind != M1_TERM_NAME) {
        m1_1963_refuse(as, "ids", m1_term_span(term), "a dummy must be a name");
    } else if (term->name->length > M1_SHORT_NAME) {
        m1_1963_refuse(as, "ipi", m1_term_span(term),
                       "a dummy has at most three characters in DEC's MACRO");
    } else if (!term->name->has_capital) {
        m1_1963_refuse(as, "ids", m1_term_span(term), "a dummy must have a capital in DEC's MACRO");
    } else if (term + 1 < item.end) {
        m1_1963_refuse(as, "uds", m1_term_span(term + 1),
                       "DEC's MACRO needs a comma between two dummies");
    } else if (term->has_overbar) {
        m1_1963_refuse(as, "", m1_term_span(term),
                       "DEC's MACRO would make a variable of this dummy");
    } else if (cell->space_before_end ||
               term->start + term->length != cell->span.start + cell->span.length) {
        m1_1963_refuse(as, "uds", cell->span,
                       "DEC's MACRO loses a dummy that a space or a sign follows");
    } else {
        m1_1963_admit_name(as, term);
    }
}

static void admit_definition(M1Assembler *as, const M1Cell *cell) {
    M1Expression item = m1_statement_operand(as, cell);
    const M1Term *term = item.first++;
    if (term == item.end || term->kind != M1_TERM_NAME) {
        return; // The engine reports that.
    }
    M1Entry *entry = m1_symbols_macro_entry(as, term->name);
    if (term->name->has_underscore) {
        m1_1963_admit_name(as, term);
    } else if (term->name->length <= M1_SHORT_NAME) {
        m1_1963_refuse(as, "ilf", m1_term_span(term),
                       "the name of a macro has at least four characters in DEC's MACRO");
        entry->is_excused = true;
    } else if (entry->name.fit == M1_FIT_WHOLE ||
               (entry->name.fit == M1_FIT_ABBREVIATION && entry->name.length == M1_LONG_NAME)) {
        m1_1963_refuse(as, "mdm", m1_term_span(term), "'%s' is a pseudo-instruction",
                       term->name->text);
    }
    m1_1963_admit_remarks(as, item.cell);
    for (bool more = item.first < item.end || item.cell->end == M1_END_COMMA; more;
         more = m1_list_next(as, &item)) {
        admit_dummy(as, item);
    }
    const M1Cell *end = m1_macro_find_end(as, item.cell);
    if (end && (!end->is_name || end->end > M1_END_NEWLINE)) {
        m1_1963_refuse(as, "", end->span, "DEC's MACRO needs a tab or a new line after this");
    }
}

// The count is known by now, and so the range can be judged too.
void m1_1963_admit_count(M1Assembler *as, M1Value count) {
    const M1Cell *cell = m1_statement_operand(as, m1_1963_model(as)->statement.cell).cell;
    const M1Cell *end = m1_repeat_range_end(as, cell);
    uint32_t turns = m1_word_is_negative(count.word) ? 0 : count.word;
    if (count.traits & M1_DOUBTFUL) {
        m1_1963_refuse(as, count.traits & M1_UNKNOWN ? "usr" : "", cell->span,
                       "DEC's MACRO must know a repeat count in pass 1");
    } else if (as->context.macro && m1_1963_model(as)->settling_level == 1) {
        m1_report(as, M1_W_MACRO_SYMBOL, cell->span,
                  "DEC's MACRO settles this count at the definition, with each dummy as 0; "
                  "write the repeat round the call");
    }
    if (end->gap < M1_GAP_LINE && turns != 1) {
        m1_1963_refuse(as, turns ? "ilf" : "ils", end->span,
                       "DEC's MACRO takes this for part of the repeat; give it a line of its own");
    }
    for (cell++; turns == 0 && cell < end; cell++) {
        bool defines = m1_statement_is(as, cell, M1_PSEUDO_DEFINE);
        m1_count_steps(as, cell->span.length / 16, cell->span);
        if (defines ||
            memchr(m1_source_text(as->diags->sources, cell->span), '\n', cell->span.length)) {
            m1_1963_refuse(as, defines ? "ilf" : "", cell->span,
                           "DEC's MACRO would skip only to the end of this line");
        }
    }
}

// Words go on at 0 after 7777, but the addresses of constants and variables would go on at 10000.
static void admit_block(M1Assembler *as, const M1Cell *cell, size_t words) {
    if (as->pass.is_final && as->pass.core.location + words > M1_FIELD_WORDS) {
        m1_report(as, M1_E_PAST_END_OF_CORE, cell->span, "this lies past 7777, the end of core");
    }
}

static void admit_constants(M1Assembler *as, const M1Cell *cell) {
    refuse_in_body(as, "ilf", cell, "'constants'");
    if (as->pass.pool.block == MOST_POOLS) {
        m1_1963_refuse(as, "tmc", cell->span, "DEC's MACRO allows at most %d 'constants'",
                       MOST_POOLS);
    } else if (as->context.repeats) {
        m1_1963_refuse(as, "ils", cell->span,
                       "DEC's MACRO loses its place after 'constants' in a repeat");
    }
    admit_block(as, cell, as->pass.pool.constants.count);
}

static void admit_variables(M1Assembler *as, const M1Cell *cell) {
    const M1Variables *variables = &as->pass.variables;
    const M1Blocks *blocks = &as->unit.variable_blocks;
    uint32_t first = blocks->count ? blocks->items[0] : M1_NO_ADDRESS;
    refuse_in_body(as, "ilf", cell, "'variables'");
    if (variables->block) {
        m1_1963_refuse(as, "tmv", cell->span, "DEC's MACRO allows only one 'variables'");
    } else if (as->pass.is_final && first != m1_core_address(as)) {
        m1_1963_refuse(as, first == M1_NO_ADDRESS ? "ilf" : "vld", cell->span,
                       "pass 1 did not find this 'variables' at %o, as DEC's MACRO requires",
                       as->pass.core.location);
        as->pass.core.is_move_told = true;
    }
    size_t words = 0;
    for (size_t i = 0; i < variables->waiting.count && !as->context.macro; i++) {
        words += variables->waiting.items[i]->size;
    }
    admit_block(as, cell, words);
}

static void admit_pseudo(M1Assembler *as, const M1Cell *cell, M1Pseudo pseudo) {
    const M1Term *keyword = m1_cell_terms(as, cell);
    const char *name = m1_name_of_pseudo(pseudo);
    if (!strchr(" \t\n", *m1_term_text_after(as, keyword))) {
        m1_1963_refuse(as, "", m1_term_span(keyword), "DEC's MACRO needs a space after '%s'", name);
    }
    switch (pseudo) {
    case M1_PSEUDO_DEFINE:
        admit_definition(as, cell);
        return;
    case M1_PSEUDO_TERMINATE:
        return; // It is a stray one, which the engine reports.
    case M1_PSEUDO_TEXT:
        m1_1963_admit_text(as, cell);
        return;
    case M1_PSEUDO_DIMENSION:
        refuse_in_body(as, "", cell, "'dimension'");
        admit_list(as, m1_statement_operand(as, cell));
        if (m1_cell_last_of_list(m1_statement_operand(as, cell).cell)->end == M1_END_COMMA) {
            m1_1963_refuse(as, "ilf", cell->span, "DEC's MACRO needs another array after a comma");
        }
        return;
    case M1_PSEUDO_REPEAT:
        if (as->context.repeats) {
            m1_1963_refuse(as, "ilr", cell->span, "DEC's MACRO allows no repeat inside a repeat");
        }
        m1_1963_admit_terms(as, m1_statement_operand(as, cell));
        return;
    case M1_PSEUDO_START:
        if (as->context.repeats) {
            m1_1963_refuse(as, "ils", cell->span, "DEC's MACRO allows no 'start' in a repeat");
        } else if (cell->comment_after_space) {
            m1_1963_refuse(as, "ilf", cell->span, "DEC's MACRO needs a tab before this comment");
        }
        m1_1963_admit_terms(as, m1_cell_expression(as, cell, 1));
        return;
    case M1_PSEUDO_CONSTANTS:
        admit_constants(as, cell);
        break;
    case M1_PSEUDO_VARIABLES:
        admit_variables(as, cell);
        break;
    case M1_PSEUDO_EXPUNGE:
        refuse_in_body(as, "", cell, "'expunge'");
        if (as->pass.variables.waiting.count && !as->pass.is_final) {
            m1_1963_refuse(as, "", cell->span,
                           "DEC's MACRO cannot expunge variables that wait for their places");
        }
        break;
    case M1_PSEUDO_NOINPUT:
        refuse_in_body(as, "", cell, "'noinput'");
        break;
    default:
        m1_1963_refuse(as, "ipi", m1_term_span(keyword), "DEC's MACRO has no '%s'", name);
        return;
    }
    m1_1963_admit_remarks(as, cell);
    if (m1_cell_size(cell) > 1) {
        m1_1963_refuse(as, "", m1_term_span(keyword + 1), "'%s' takes no operand", name);
    }
}

void m1_1963_admit(M1Assembler *as, const M1Statement *statement) {
    const M1Cell *cell = statement->cell;
    switch (statement->kind) {
    case M1_STATEMENT_TITLE:
        if (cell->gap == M1_GAP_FILE && as->pass.tapes.is_open) {
            m1_report_last(as, m1_1963_refuse(as, "", cell->span,
                                              "DEC's MACRO needs a 'start' at the end of the file "
                                              "before this one"));
        }
        break;
    case M1_STATEMENT_COMMENT:
        break;
    case M1_STATEMENT_ORIGIN:
        refuse_in_body(as, "ilf", cell, "origin");
        m1_1963_admit_terms(as, m1_cell_expression(as, cell, 0));
        break;
    case M1_STATEMENT_WORD:
        m1_1963_admit_terms(as, m1_cell_expression(as, cell, 0));
        break;
    case M1_STATEMENT_TAG:
        admit_tag(as, cell);
        break;
    case M1_STATEMENT_ASSIGNMENT:
        admit_assignment(as, cell);
        break;
    case M1_STATEMENT_CALL:
        admit_call(as, cell);
        break;
    case M1_STATEMENT_PSEUDO:
        admit_pseudo(as, cell, statement->pseudo);
        break;
    default:
        m1_report_last(as, m1_1963_refuse(as, "", cell->span, "DEC's MACRO has no such statement"));
        break;
    }
}
