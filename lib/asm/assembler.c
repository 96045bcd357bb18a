// A unit is assembled in two passes over one tree. Pass 1 finds the tags, and where the constants
// and variables lie. Pass 2 walks the tree again with those known, and makes the events.

#include "asm/state.h"

enum { FIRST_LOCATION = 4, MOST_SETTLING_PASSES = 1000 };

// These two answer the lint's questions about names.
static M1Meaning meaning_of_term(void *context, const M1Term *name) {
    M1Assembler *as = context;
    const M1Dummy *dummy = m1_term_dummy(as, name);
    if (dummy) {
        return (M1Meaning){.is_dummy = true, .value = dummy->value};
    }
    if (m1_pseudo_takes_characters(m1_lookup_syllable(as, name))) {
        const char *text = m1_term_text_after(as, name);
        M1Characters data = m1_characters_read(&as->syntax.keyboard, name->name, text);
        return (M1Meaning){.is_characters = data.length > 1, .value.word = data.word};
    }
    M1Operation operation = m1_lookup_operation(as, name, false);
    if (operation.macro || operation.pseudo) {
        return (M1Meaning){.is_operation = true};
    }
    return (M1Meaning){.value = m1_lookup_symbol(as, name)->value};
}

static M1Meaning meaning_of_text(void *context, const char *text, size_t length) {
    M1Assembler *as = context;
    const M1Entry *entry = m1_symbols_find(as, text, length);
    const M1Macro *macro = as->context.macro;
    for (size_t i = 0; entry && macro && i < macro->dummies.count; i++) {
        if (macro->dummies.items[i].entry == entry) {
            return (M1Meaning){.is_dummy = true, .value = macro->dummies.items[i].value};
        }
    }
    if (entry && entry->macro) {
        return (M1Meaning){.is_operation = true};
    }
    return entry && entry->role != M1_ROLE_NONE ? (M1Meaning){.value = entry->value}
                                                : (M1Meaning){0};
}

M1Assembler *m1_asm_new(M1Diagnostics *diags, const M1AsmOptions *options) {
    M1Arena *arena = diags->sources->arena;
    M1Assembler *as = M1_NEW(arena, M1Assembler, 1);
    as->arena = arena;
    as->diags = diags;
    as->options = *options;
    as->dialect = options->dialect ? *options->dialect : (M1Dialect){0};
    as->options.variables_in_definition_order |= as->dialect.compiles_macros;
    as->syntax.diags = diags;
    as->syntax.names = (M1Names){.arena = arena, .room = sizeof(M1Entry) - sizeof(M1Name)};
    as->syntax.keyboard.takes_keystrokes = as->dialect.takes_keystrokes;
    as->syntax.spaced_slash_is_origin = as->dialect.spaced_slash_is_origin;
    as->next_location = FIRST_LOCATION;
    as->lint = m1_lint_new(diags, (M1LintHost){as, meaning_of_term, meaning_of_text,
                                               &as->pass.radix.is_decimal, &as->context.call});
    m1_symbols_define_permanent(as);
    return as;
}

static void begin_unit(M1Assembler *as, M1UnitKind kind, M1Assembly *assembly) {
    as->unit = (M1Unit){.kind = kind, .assembly = assembly, .first_pass = as->pass.number + 1};
    as->table.saved.count = 0;
}

static void begin_pass(M1Assembler *as, const M1Tree *tree, bool is_final) {
    as->pass =
        (M1Pass){.number = as->pass.number + 1,
                 .is_final = is_final,
                 .keeps_mentions = is_final && as->unit.assembly && as->options.keep_mentions,
                 .mode = is_final && as->unit.assembly ? M1_MODE_EMIT : M1_MODE_MEASURE,
                 .lines = tree->lines,
                 .bytes = tree->bytes,
                 .tapes.end_location = as->next_location,
                 .core = {.field = as->next_field, .location = as->next_location}};
    as->context = m1_context_of(tree);
    m1_symbols_restore(as);
    if (as->dialect.begin_pass) {
        as->dialect.begin_pass(as);
    }
}

static void walk_pass(M1Assembler *as, const M1Tree *tree, bool is_final) {
    begin_pass(as, tree, is_final);
    if (as->pass.number == as->unit.first_pass) {
        m1_symbols_declare(as, as->context.first, as->context.end);
    }
    M1Context whole = as->context;
    m1_context_walk(as, &whole, 1);
    m1_tag_define_uncalled(as);
}

// For --resolve-forward, repeats pass 1 for as long as each leaves fewer doubts than the last.
static void settle(M1Assembler *as, const M1Tree *tree) {
    const M1Forward *forward = &as->pass.forward;
    uint32_t steps = 0;
    uint32_t doubts = 0;
    uint32_t passes = 0;
    for (uint32_t before = UINT32_MAX; forward->doubts && forward->doubts < before;) {
        before = forward->doubts;
        steps += as->pass.steps;
        doubts += forward->doubts;
        if (++passes > MOST_SETTLING_PASSES || steps > M1_MOST_STEPS ||
            doubts > M1_MOST_RECORDS / 2) {
            m1_diag_report(as->diags, M1_E_LIMIT, tree->cells.items[0].span,
                           "the forward assignments are not settled after %u passes; "
                           "put them in the order in which they depend on one another",
                           passes - 1);
            as->unit.is_stopped = as->unit.is_muted = true;
        }
        walk_pass(as, tree, false);
    }
    if (passes && !forward->doubts) {
        walk_pass(as, tree, false); // Something may be assigned from a tag that the last one moved.
    }
    m1_forward_report_cycle(as);
}

static void assemble(M1Assembler *as, const M1Tree *tree) {
    walk_pass(as, tree, false);
    if (as->options.resolve_forward && !as->unit.is_muted) {
        settle(as, tree);
    }
    if (as->unit.is_stopped) {
        return;
    }
    m1_variables_check_placed(as);
    M1_RESERVE(as->arena, &as->unit.assembly->events, as->pass.records);
    walk_pass(as, tree, true);
    m1_assert_deferred(as);
    m1_forward_explain(as);
    m1_tapes_check_end(as);
    as->next_field = as->pass.core.field;
    as->next_location = as->pass.core.location;
}

const M1Assembly *m1_asm_assemble(M1Assembler *as, const M1File *const *files, size_t count,
                                  M1UnitKind kind) {
    M1Assembly *assembly = M1_NEW(as->arena, M1Assembly, 1);
    assembly->sources = as->diags->sources;
    assembly->image = m1_image_empty(as->arena);
    assembly->files = files;
    assembly->file_count = count;
    begin_unit(as, kind, assembly);
    if (kind == M1_UNIT_PROGRAM) {
        as->next_field = 0; // A source of symbols may have come before it.
        as->next_location = FIRST_LOCATION;
    }
    const M1Tree *tree = m1_syntax_parse_files(&as->syntax, files, count);
    if (tree) {
        assemble(as, tree);
    }
    assembly->is_cut_short = !tree || as->unit.is_muted;
    assembly->symbols = m1_asm_symbols(as);
    m1_lint_end(as->lint, assembly);
    return assembly;
}

// Makes a unit of one statement. Returns its first cell if it is of the wanted kind, or else
// reports that and returns NULL.
static const M1Cell *begin_fragment(M1Assembler *as, M1Span span, M1StatementKind wanted) {
    const M1Tree *tree = m1_syntax_parse_fragment(&as->syntax, span);
    if (!tree) {
        return NULL;
    }
    begin_unit(as, M1_UNIT_SYMBOLS, NULL);
    begin_pass(as, tree, true);
    bool assigns = wanted == M1_STATEMENT_ASSIGNMENT;
    const M1Cell *first = as->context.first;
    if (as->context.end - first != 1 + assigns || first->kind != M1_CELL_EXPRESSION ||
        (assigns && first->end != M1_END_EQUALS) || first[assigns].end > M1_END_NEWLINE) {
        m1_diag_report(as->diags, M1_E_BAD_EXPRESSION, span, "this is not %s",
                       assigns ? "NAME=VALUE" : "an expression");
        return NULL;
    }
    return first;
}

void m1_asm_define(M1Assembler *as, const M1File *file) {
    M1Span span = m1_source_span(file, 0, file->size - (file->size > 0));
    const M1Cell *cell = begin_fragment(as, span, M1_STATEMENT_ASSIGNMENT);
    if (cell) {
        M1Statement statement = {.kind = M1_STATEMENT_ASSIGNMENT, .cell = cell};
        (as->dialect.run ? as->dialect.run : m1_statement_run)(as, statement);
        if (cell->is_name) {
            m1_term_entry(as, m1_cell_terms(as, cell))->is_from_options = true;
        }
    }
}

bool m1_asm_evaluate(M1Assembler *as, M1Span expression, uint32_t location, M1Word *value) {
    const M1Cell *cell = begin_fragment(as, expression, M1_STATEMENT_WORD);
    if (!cell) {
        return false;
    }
    as->pass.core.field = m1_address_field_start(location);
    as->pass.core.location = location - as->pass.core.field;
    M1Value found = *m1_expression_value(as, m1_cell_expression(as, cell, 0), M1_FOR_START);
    *value = found.word;
    return !(found.traits & M1_UNKNOWN);
}

void m1_asm_import(M1Assembler *as, const M1Symbol *symbol) {
    M1Entry *entry = m1_symbols_named(as, symbol->name);
    if (entry->role == M1_ROLE_IMPORTED && entry->value.word != symbol->value) {
        entry->is_ambiguous = true;
    }
    // The tape's `sub` may be all that is left of `subtotal`, so it replaces no instruction.
    if (entry->role == M1_ROLE_NONE || entry->is_spare) {
        begin_unit(as, M1_UNIT_SYMBOLS, NULL);
        as->pass = (M1Pass){.number = as->pass.number + 1};
        M1Value value = {.word = symbol->value, .traits = M1_OPERAND | M1_NAMED};
        if (symbol->kind < M1_SYMBOL_FROM_TAPE) {
            value = m1_value_of_address(symbol->value, M1_NAMED);
            as->has_fields |= symbol->value >= M1_FIELD_WORDS;
        }
        m1_symbols_define(as, entry, M1_ROLE_IMPORTED, value, symbol->span);
    }
}

void m1_asm_expect_fields(M1Assembler *as) {
    as->has_fields |= !as->dialect.location_wraps;
}
