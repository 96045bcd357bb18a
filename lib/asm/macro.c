// Macro definitions. The body is walked once when it is defined, with nothing assembled, to note
// what each syllable means there: which are dummies, the radix, and the values of symbols. A call
// uses as much of that as the dialect binds.

#include "asm/macro.h"

#include "asm/define.h"
#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/remarks.h"
#include "asm/report.h"
#include "asm/statement.h"
#include "asm/tables.h"

const M1Cell *m1_macro_end(const M1Cell *header) {
    const M1Cell *cell = header;
    for (int open = 1; open;
         open += (cell->kind == M1_CELL_DEFINE) - (cell->kind == M1_CELL_TERMINATE)) {
        cell++;
    }
    return cell;
}

// MACRO knows a dummy by its having a capital, and not by which letters are capitals.
static M1Entry *dummy_entry(M1Assembler *as, M1Name *name) {
    bool folds = as->dialect->short_names && name->has_capital;
    return m1_lookup_entry(as, folds ? m1_name_in_case(&as->syntax.names, name, true) : name);
}

static void add_dummy(M1Assembler *as, M1Macro *macro, M1Entry *entry, M1Span span) {
    M1_PUSH(as->arena, &macro->dummies) = entry;
    if (!entry->slot) {
        entry->slot = (uint32_t)macro->dummies.count;
    } else {
        m1_report(as, M1_W_HIDDEN_DUMMY, span,
                  "'%s' is already %s, so this argument can never be used; give it another name",
                  entry->name->text, entry->slot == 1 ? "the location of the call" : "a dummy");
    }
    if (macro->dummies.count > 1) {
        m1_tables_take_slot(as, span);
    }
}

// Notes which terms of the body, from a cell on, are dummies.
static void bind_dummies(M1Assembler *as, const M1Macro *macro, const M1Cell *from) {
    const M1Term *end = m1_walk_terms(as, macro->end);
    m1_limit_steps(as, (size_t)(end - m1_walk_terms(as, from)), from->span);
    for (const M1Term *term = m1_walk_terms(as, from); term < end; term++) {
        if (term->kind == M1_TERM_NAME) {
            m1_walk_binding(macro, term)->slot = dummy_entry(as, term->name)->slot;
        }
    }
}

void m1_macro_add_local(M1Assembler *as, const M1Term *term, const M1Cell *after) {
    M1Macro *macro = as->pass.defining;
    if (!term->name->has_capital) {
        m1_report_refusal(as, "ilf", m1_term_span(term),
                          "in a macro, DEC's MACRO assigns only to a dummy, which has a capital");
    } else if (macro->dummies.count <= as->dialect->most_dummies + 1U) {
        add_dummy(as, macro, dummy_entry(as, term->name), m1_term_span(term));
        m1_walk_binding(macro, term)->slot = (uint32_t)macro->dummies.count;
        bind_dummies(as, macro, after);
    }
}

static void check_dummy(M1Assembler *as, const M1Term *term, bool follows_comma) {
    M1Span span = m1_term_span(term);
    if (term->name->length > M1_SHORT_NAME) {
        m1_report_refusal(as, "ipi", span, "a dummy has at most three characters in DEC's MACRO");
    } else if (!term->name->has_capital) {
        m1_report_refusal(as, "ids", span, "a dummy must have a capital in DEC's MACRO");
    } else if (!follows_comma) {
        m1_report_refusal(as, "uds", span, "DEC's MACRO needs a comma between two dummies");
    } else if (term->has_overbar) {
        m1_report_refusal(as, "", span, "DEC's MACRO would make a variable of this dummy");
    }
}

static bool is_followed(const M1Cell *cell, const M1Term *last) {
    return cell->space_before_end ||
           last->start + last->length != cell->span.start + cell->span.length;
}

static void read_dummies(M1Assembler *as, M1Macro *macro) {
    macro->dummies.count = 0;
    add_dummy(as, macro, as->call_location, macro->header->span);
    for (const M1Cell *cell = macro->header; cell < macro->body; cell++) {
        const M1Term *terms = m1_walk_terms(as, cell);
        size_t first = cell == macro->header;
        bool is_sound = m1_remarks_pass(as, cell);
        bool is_list = is_sound && cell->end <= M1_END_COMMA;
        for (size_t i = first; is_list && i < m1_cell_size(cell); i++) {
            is_list = terms[i].kind == M1_TERM_NAME && !terms[i].is_negated &&
                      terms[i].join == M1_OPERATOR_ADD;
            if (is_list && as->dialect->short_names) {
                check_dummy(as, &terms[i], i == first);
            }
            if (is_list) {
                add_dummy(as, macro, dummy_entry(as, terms[i].name), m1_term_span(&terms[i]));
            }
        }
        if (as->dialect->refuses_extensions && m1_cell_size(cell) > first &&
            is_followed(cell, &terms[m1_cell_size(cell) - 1])) {
            m1_report_refusal(as, "uds", cell->span,
                              "DEC's MACRO loses a dummy that a space or a sign follows");
        } else if (!is_list && is_sound) {
            M1Diagnostic *report = m1_report(as, M1_E_BAD_DEFINITION, cell->span,
                                             "the dummies must be names, separated by commas");
            m1_report_code(report, cell->end <= M1_END_COMMA ? "ids" : "ilf");
        } else if (as->dialect->refuses_extensions &&
                   (cell->end == M1_END_COMMA
                        ? m1_cell_size(cell) == first || cell + 1 == macro->body
                        : !first && !m1_cell_size(cell))) {
            m1_report_refusal(as, m1_cell_size(cell) == first ? "ids" : "", cell->span,
                              "DEC's MACRO needs a dummy on each side of a comma");
        }
    }
    macro->parameters = (uint32_t)macro->dummies.count - 1;
}

static void read_body(M1Assembler *as, M1Macro *macro) {
    M1Pass *pass = &as->pass;
    size_t terms = macro->end->first_term - macro->body->first_term;
    size_t slots =
        macro->dummies.count + (as->dialect->most_dummies ? as->dialect->most_dummies + 1U : 0);
    if (!macro->bindings) {
        macro->bindings = M1_NEW(as->arena, M1Binding, terms + 1);
        macro->arguments = M1_NEW(as->arena, M1Argument, slots);
    }
    for (size_t i = 0; i < terms; i++) {
        macro->bindings[i] =
            (M1Binding){.value.traits = M1_UNKNOWN, .is_decimal = pass->is_decimal};
    }
    for (size_t i = 0; i < slots; i++) {
        macro->arguments[i] =
            (M1Argument){.value.traits = M1_OMITTED, .level = 1, .is_origin = i == 0};
    }
    bind_dummies(as, macro, macro->body);

    uint32_t location = pass->location;
    uint32_t repeats = pass->repeats;
    bool location_is_unknown = pass->location_is_unknown;
    m1_walk_enter(as, NULL, macro);
    pass->definitions++;
    pass->is_compiling = as->dialect->binds_at_definition;
    pass->location = pass->repeats = 0;
    pass->location_is_unknown = false;
    m1_statement_walk(as, macro->body, macro->end);
    macro->size = pass->location;
    m1_walk_enter(as, NULL, NULL);
    pass->is_compiling = false;
    pass->location = location;
    pass->repeats = repeats;
    pass->location_is_unknown = location_is_unknown;
}

static void note_prefix(M1Assembler *as, M1Entry *entry, size_t length) {
    if (entry->name->length >= length) {
        M1Entry **oldest = m1_lookup_prefix(as, entry->name, length)->macros;
        if (!oldest[1]) {
            oldest[oldest[0] != NULL] = entry;
        }
    }
}

// The macro that a definition makes, or NULL if its name is taken.
static M1Macro *claim_name(M1Assembler *as, const M1Cell *header, const M1Term *term) {
    M1Entry *entry = m1_lookup_macro_entry(as, term->name);
    M1Macro *macro = entry->macro;
    M1Span span = m1_term_span(term);
    if (as->dialect->short_names && term->name->length <= M1_SHORT_NAME) {
        m1_report_refusal(as, "ilf", span,
                          "the name of a macro has at least four characters in DEC's MACRO");
        entry->is_excused = true;
    } else if (as->dialect->short_names && entry->name->fit != M1_FIT_LOOSE &&
               (entry->name->length == M1_LONG_NAME || entry->name->fit == M1_FIT_WHOLE)) {
        m1_report_refusal(as, "mdm", span, "'%s' is a pseudo-instruction", term->name->text);
    } else if (macro && macro->pass >= as->first_pass &&
               (macro->header != header || macro->pass == as->pass_number)) {
        M1Diagnostic *report = m1_report(as, M1_E_DUPLICATE_MACRO, span,
                                         "the macro '%s' is defined twice", term->name->text);
        m1_diag_note(as->diags, report, macro->header->span, "the first definition is here");
        return NULL;
    }
    if (macro && macro->header == header) {
        return macro;
    }
    if (!macro) {
        note_prefix(as, entry, M1_SHORT_NAME);
        note_prefix(as, entry, M1_LONG_NAME);
    }
    entry->macro = M1_NEW(as->arena, M1Macro, 1);
    *entry->macro =
        (M1Macro){.name = term->name, .tree = as->pass.tree, .header = header, .shadowed = macro};
    M1_PUSH(as->arena, &as->macros) = entry->macro;
    entry->macro->number = (uint32_t)as->macros.count;
    return entry->macro;
}

const M1Cell *m1_macro_define(M1Assembler *as, const M1Cell *header) {
    const M1Cell *end = m1_macro_end(header);
    const M1Term *name = m1_walk_terms(as, header);
    m1_limit_steps(as, (size_t)(end - header), header->span);
    if (m1_walk_macro(as)) {
        m1_report(as, M1_E_BAD_DEFINITION, header->span,
                  "a macro cannot be defined inside another");
        return end + 1;
    }
    if (!m1_cell_size(header) || name->kind != M1_TERM_NAME || name->has_overbar ||
        name->is_negated) {
        m1_report(as, M1_E_BAD_DEFINITION, header->span, "'define' needs the name of a macro");
        return end + 1;
    }
    M1Macro *macro = claim_name(as, header, name);
    if (macro) {
        for (macro->body = header + 1; m1_cell_goes_on(macro->body - 1, M1_END_COMMA);) {
            macro->body++;
        }
        macro->end = end;
        macro->is_unfinished = true;
        macro->pass = as->pass_number;
        m1_define_reference(as, macro->name, m1_term_span(name), true);
        m1_tables_begin_macro(as, macro);
        read_dummies(as, macro);
        read_body(as, macro);
        m1_tables_end_macro(as, macro);
        for (size_t i = 0; i < macro->dummies.count; i++) {
            macro->dummies.items[i]->slot = 0;
        }
        macro->is_unfinished = false;
    }
    m1_remarks_pass(as, end);
    return end + 1;
}
