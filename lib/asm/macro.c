// `define` names a macro and its dummies, and `terminate` ends its body. The body is walked once
// here, with nothing assembled and nothing reported. That notes what each term means at this point:
// which are dummies, the radix of numbers, and the values of symbols.

#include "asm/state.h"

M1Macro *m1_macro_visible(const M1Assembler *as, const M1Entry *entry) {
    M1Macro *macro = entry->macro;
    bool lies_ahead = macro && macro->pass != as->pass.number && macro->pass >= as->unit.first_pass;
    return lies_ahead || (macro && macro->is_unfinished) ? macro->shadowed : macro;
}

const M1Cell *m1_macro_find_end(M1Assembler *as, const M1Cell *header) {
    // These cells are not those of the body that the walk may be in, so they have no bindings.
    M1Macro *outer = as->context.macro;
    as->context.macro = NULL;
    const M1Cell *cell = header;
    for (unsigned open = 1; open && ++cell < as->context.end;) {
        cell = m1_condition_pass_over(as, cell, as->context.end);
        if (cell[-1].end == M1_END_EQUALS) {
            continue;
        }
        if (m1_statement_is(as, cell, M1_PSEUDO_DEFINE)) {
            cell = m1_cell_last_of_list(m1_statement_operand(as, cell).cell);
            open++;
        } else {
            open -= m1_statement_is(as, cell, M1_PSEUDO_TERMINATE);
        }
    }
    as->context.macro = outer;
    m1_count_steps(as, (size_t)(cell - header), header->span);
    return cell < as->context.end ? cell : NULL;
}

// DEC's MACRO knows a dummy by its having a capital, and not by which letters are capitals.
static M1Entry *dummy_entry(M1Assembler *as, const M1Name *name) {
    if (!as->dialect.short_names || !name->has_capital || name->length > M1_SHORT_NAME) {
        return m1_name_entry(name);
    }
    char upper[M1_SHORT_NAME + 1] = "";
    for (size_t i = 0; i < name->length; i++) {
        upper[i] = (char)(name->text[i] >= 'a' ? name->text[i] - 'a' + 'A' : name->text[i]);
    }
    return m1_symbols_named(as, upper);
}

static void add_dummy(M1Assembler *as, M1Macro *macro, M1Entry *entry, M1Span span) {
    M1_PUSH(as->arena, &macro->dummies) = (M1Dummy){.entry = entry, .value.traits = M1_OMITTED};
    if (macro->dummies.count > 1 && M1_RARELY(as->pass.keeps_mentions)) { // R is written nowhere.
        m1_mention_dummy(as, macro, &macro->dummies.items[macro->dummies.count - 1], span, true);
    }
    if (!entry->slot) {
        entry->slot = (uint32_t)macro->dummies.count;
    } else {
        m1_report(as, M1_W_HIDDEN_DUMMY, span,
                  "'%s' is already %s, so this argument can never be used; give it another name",
                  entry->name.text, entry->slot == 1 ? "the location of the call" : "a dummy");
    }
}

// Notes which terms of the body are dummies, from a cell on.
static void bind_dummies(M1Assembler *as, const M1Macro *macro, const M1Cell *from) {
    const M1Term *body = m1_cell_terms(as, macro->body);
    const M1Term *end = m1_cell_terms(as, macro->end);
    m1_count_steps(as, (size_t)(end - m1_cell_terms(as, from)), from->span);
    for (const M1Term *term = m1_cell_terms(as, from); term < end; term++) {
        uint32_t slot = term->kind == M1_TERM_NAME ? dummy_entry(as, term->name)->slot : 0;
        macro->bindings[term - body].dummy = slot ? &macro->dummies.items[slot - 1] : NULL;
    }
}

void m1_macro_add_dummy(M1Assembler *as, const M1Term *name, const M1Cell *from) {
    M1Macro *macro = as->context.macro;
    const M1Dummy *unmoved = macro->dummies.items;
    add_dummy(as, macro, dummy_entry(as, name->name), m1_term_span(name));
    for (M1Binding *binding = macro->bindings;
         binding < m1_term_binding(as, m1_cell_terms(as, macro->end)); binding++) {
        binding->dummy = binding->dummy ? macro->dummies.items + (binding->dummy - unmoved) : NULL;
    }
    m1_term_binding(as, name)->dummy = &macro->dummies.items[macro->dummies.count - 1];
    bind_dummies(as, macro, from);
}

static void read_dummies(M1Assembler *as, M1Macro *macro, M1Expression item) {
    macro->dummies.count = 0;
    add_dummy(as, macro, m1_symbols_named(as, "R"), macro->span);
    item.first++;
    do {
        bool is_sound = m1_cell_is_sound(as, item.cell);
        bool is_list = is_sound && item.cell->end <= M1_END_COMMA;
        for (const M1Term *term = item.first; is_list && term < item.end; term++) {
            is_list =
                term->kind == M1_TERM_NAME && !term->is_negated && term->join == M1_OPERATOR_ADD;
            if (is_list) {
                add_dummy(as, macro, dummy_entry(as, term->name), m1_term_span(term));
            }
            if (is_list && term > m1_cell_terms(as, item.cell) && m1_pass_is_linted(as)) {
                m1_lint_dummy(as->lint, term);
            }
        }
        if (is_sound && !is_list) {
            m1_report(as, M1_E_BAD_DEFINITION, item.cell->span,
                      "the dummies must be names, separated by commas");
        }
    } while (m1_list_next(as, &item));
    macro->parameters = (uint32_t)macro->dummies.count - 1;
}

static void read_body(M1Assembler *as, M1Macro *macro) {
    size_t terms = macro->end->first_term - macro->body->first_term;
    for (size_t i = 0; i < terms; i++) {
        macro->bindings[i] =
            (M1Binding){.value.traits = M1_UNKNOWN, .is_decimal = as->pass.radix.is_decimal};
    }
    bind_dummies(as, macro, macro->body);

    M1Core core = as->pass.core;
    M1Mode mode = as->pass.mode;
    as->pass.core = (M1Core){0};
    as->pass.mode = M1_MODE_DEFINE;
    M1Context body = m1_context_of_body(macro, NULL);
    m1_context_walk(as, &body, 1);
    macro->size = as->pass.core.location;
    as->pass.core = core;
    as->pass.mode = mode;
}

// Returns the macro that a definition makes, which a later pass finds again, or NULL if its name is
// taken.
static M1Macro *claim_name(M1Assembler *as, const M1Cell *header, const M1Term *name) {
    M1Entry *entry = m1_symbols_macro_entry(as, name->name);
    M1Macro *old = entry->macro;
    bool is_this_one = old && old->header == header && old->pass != as->pass.number;
    if (is_this_one) {
        return old;
    }
    if (old && old->pass >= as->unit.first_pass) {
        M1Diagnostic *report = m1_report(as, M1_E_DUPLICATE_MACRO, m1_term_span(name),
                                         "the macro '%s' is defined twice", name->name->text);
        m1_diag_note(as->diags, report, old->span, "the first definition is here");
        return NULL;
    }
    if (!old && entry->name.length >= M1_SHORT_NAME && !entry->name.has_underscore) {
        M1Family *family = m1_symbols_family(as, &entry->name, M1_SHORT_NAME);
        M1_PUSH(as->arena, &family->macros) = entry;
    }
    entry->macro = M1_NEW(as->arena, M1Macro, 1);
    *entry->macro = (M1Macro){.name = name->name,
                              .tree = as->context.tree,
                              .header = header,
                              .shadowed = old,
                              .number = (uint32_t)as->table.macros.count};
    M1_PUSH(as->arena, &as->table.macros) = entry->macro;
    return entry->macro;
}

// Returns the macro with its dummies read, or NULL after a report.
static M1Macro *read_header(M1Assembler *as, const M1Cell *cell, M1Expression header) {
    const M1Term *name = header.first;
    M1Span span = m1_source_join(cell->span, header.cell->span);
    if (as->context.macro) {
        m1_report(as, M1_E_BAD_DEFINITION, span, "a macro cannot be defined inside another");
        return NULL;
    }
    if (name == header.end || name->kind != M1_TERM_NAME || name->has_overbar || name->is_negated) {
        m1_report(as, M1_E_BAD_DEFINITION, span, "'define' needs the name of a macro");
        return NULL;
    }
    M1Macro *macro = claim_name(as, cell, name);
    if (macro) {
        macro->span = span;
        macro->body = m1_cell_last_of_list(header.cell) + 1;
        macro->is_unfinished = true;
        macro->pass = as->pass.number;
        m1_mention_in_listing(as, m1_symbols_macro_entry(as, macro->name), m1_term_span(name),
                              true);
        read_dummies(as, macro, header);
    }
    return macro;
}

// Returns the cell after `terminate`. Whatever shares its cell is a comment or the next statement.
static const M1Cell *pass_terminate(M1Assembler *as, const M1Cell *cell) {
    const M1Term *keyword = m1_cell_terms(as, cell);
    m1_lookup_operation(as, keyword, true);
    if (cell->is_name) {
        return cell->end == M1_END_SLASH ? m1_cell_after(cell, M1_GAP_LINE) : cell + 1;
    }
    m1_report(as, M1_W_EXTRA_ARGUMENT, m1_term_span(keyword),
              "'%s' takes no name, so what follows it is assembled as the next statement\n"
              "remove that, or give it a line of its own",
              keyword->name->text);
    const M1Cell *after = m1_cell_after(cell, M1_GAP_TAB);
    uint32_t start = keyword->start + keyword->length;
    M1Span rest = m1_source_join((M1Span){start, 0}, after[-1].span);
    rest.length += after[-1].end > M1_END_NEWLINE;
    m1_context_walk_text(as, rest);
    return after;
}

const M1Cell *m1_run_define(M1Assembler *as, const M1Cell *cell) {
    M1Expression header = m1_statement_operand(as, cell);
    const M1Cell *last = m1_cell_last_of_list(header.cell);
    M1Macro *macro = read_header(as, cell, header);
    const M1Cell *end = m1_macro_find_end(as, last);
    if (macro) {
        const M1Cell *body_end = end ? end : macro->body;
        if (macro->end != body_end) {
            macro->end = body_end;
            macro->bindings =
                M1_NEW(as->arena, M1Binding, body_end->first_term - macro->body->first_term + 1);
        }
        read_body(as, macro);
        if (M1_RARELY(as->pass.keeps_mentions)) {
            m1_mention_definition(as, macro, m1_term_span(header.first),
                                  m1_source_join(cell->span, end ? end->span : last->span));
        }
        for (size_t i = 0; i < macro->dummies.count; i++) {
            macro->dummies.items[i].entry->slot = 0;
            macro->dummies.items[i].entry->is_excused |= !end; // The body is taken for plain code.
        }
        macro->is_unfinished = false;
    }
    if (!end) {
        M1Diagnostic *report =
            m1_report(as, M1_E_UNTERMINATED_MACRO, m1_term_span(m1_cell_terms(as, cell)),
                      "this 'define' is never terminated\n%s",
                      as->context.is_branch
                          ? "end the macro's body with 'terminate', in the same branch of the '#if'"
                          : "end the macro's body with 'terminate'");
        m1_report_unfinished(as, report);
        return last + 1;
    }
    return as->context.macro ? end + 1 : pass_terminate(as, end);
}

// A definition takes its own `terminate`, so the walk meets only those that have none.
const M1Cell *m1_run_terminate(M1Assembler *as, const M1Cell *cell) {
    const M1Term *keyword = m1_cell_terms(as, cell);
    m1_report(as, M1_E_STRAY_TERMINATE, m1_term_span(keyword), "'%s' has no 'define' before it",
              keyword->name->text);
    return m1_cell_after(cell, M1_GAP_TAB);
}
