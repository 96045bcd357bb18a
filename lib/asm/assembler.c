// Units and their passes. Pass 1 finds the tags, pools and variables; pass 2 walks the same tree
// with those known, and makes the events.

#include "asm/assembler.h"

#include "asm/assign.h"
#include "asm/define.h"
#include "asm/ends.h"
#include "asm/expression.h"
#include "asm/forward.h"
#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/statement.h"
#include "asm/tag.h"
#include "asm/variables.h"
#include "lint/lint.h"

enum { FIRST_LOCATION = 4, MOST_SETTLING_PASSES = 1000 };

// These two answer the lint's questions about names.
static M1Meaning meaning_of_term(void *context, const M1Term *name) {
    M1Assembler *as = context;
    const M1Argument *dummy = m1_walk_dummy(as, name);
    if (dummy) {
        return (M1Meaning){.is_dummy = true, .value = dummy->value};
    }
    M1Operation operation = m1_lookup_operation(as, name, false);
    if (operation.macro || operation.pseudo) {
        return (M1Meaning){.is_operation = true};
    }
    return (M1Meaning){.value = m1_lookup_symbol(as, name)->value};
}

static M1Meaning meaning_of_text(void *context, const char *text, size_t length) {
    M1Assembler *as = context;
    const M1Name *name = m1_name_find(&as->syntax.names, text, length);
    const M1Entry *entry = name ? name->entry : NULL;
    const M1Macro *macro = m1_walk_macro(as);
    for (size_t i = 0; entry && macro && i < macro->dummies.count; i++) {
        if (macro->dummies.items[i] == entry) {
            return (M1Meaning){.is_dummy = true, .value = macro->arguments[i].value};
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
    as->dialect = options->dialect ? options->dialect : m1_dialect_named("default");
    as->options.variables_in_definition_order |= as->dialect->binds_at_definition;
    as->syntax = (M1Syntax){as->dialect, diags, {.arena = arena}};
    as->next_location = FIRST_LOCATION;
    as->lint = m1_lint_new(diags, (M1LintHost){as, meaning_of_term, meaning_of_text});
    m1_define_permanent(as);
    return as;
}

static void begin_unit(M1Assembler *as, M1UnitKind kind, M1Assembly *assembly) {
    as->kind = kind;
    as->assembly = assembly;
    as->is_stopped = as->has_cycle = false;
    as->first_pass = as->pass_number + 1;
    as->first_macro_words = 0;
    as->pools.count = as->variable_blocks.count = 0;
    as->saved.count = as->body_tags.count = 0;
}

static void begin_pass(M1Assembler *as, const M1Tree *tree, bool is_final) {
    as->pass_number++;
    as->pass = (M1Pass){.is_final = is_final,
                        .unit_tree = tree,
                        .location = as->next_location,
                        .undefined_code = "usw"};
    m1_walk_enter(as, NULL, NULL);
    // What earlier units defined stands before the first line, in every pass.
    for (size_t i = 0; i < as->saved.count; i++) {
        M1Saved *saved = &as->saved.items[i];
        saved->before.macro = saved->entry->macro;
        saved->before.prefix = saved->entry->prefix;
        *saved->entry = saved->before;
    }
    as->saved.count = 0;
}

static void walk_pass(M1Assembler *as, const M1Tree *tree, bool is_final) {
    begin_pass(as, tree, is_final);
    m1_statement_walk(as, tree->cells.items, tree->cells.items + tree->cells.count - 1);
    if (!is_final) {
        m1_tag_define_uncalled(as);
        m1_variables_end_pass(as);
        as->first_macro_words = as->pass.tables.words;
    }
}

// Pass 1 again and again, each time with what the last one found, until no more is learnt.
static void settle(M1Assembler *as, const M1Tree *tree) {
    uint32_t steps = 0;
    uint32_t doubts = 0;
    uint32_t passes = 0;
    for (uint32_t before = UINT32_MAX; as->pass.doubts && as->pass.doubts < before;) {
        before = as->pass.doubts;
        steps += as->pass.steps;
        doubts += as->pass.doubts;
        if (++passes > MOST_SETTLING_PASSES || steps > M1_MOST_STEPS ||
            doubts > M1_MOST_RECORDS / 2) {
            m1_diag_report(as->diags, M1_E_LIMIT, tree->cells.items[0].span,
                           "the forward assignments are not settled after %u passes; "
                           "put them in the order in which they depend on one another",
                           passes - 1);
            as->is_stopped = true;
        }
        walk_pass(as, tree, false);
        if (as->is_stopped) {
            return;
        }
    }
    if (passes && !as->pass.doubts) {
        walk_pass(as, tree, false); // for what was assigned from tags that the last pass moved
    }
    m1_forward_report_cycle(as);
}

static void assemble(M1Assembler *as, const M1Tree *tree) {
    walk_pass(as, tree, false);
    if (as->options.resolve_forward && !as->is_stopped) {
        settle(as, tree);
    }
    if (as->is_stopped) {
        return;
    }
    m1_variables_check_placed(as);
    M1_RESERVE(as->arena, &as->assembly->events, as->pass.records);
    as->owners = M1_NEW(as->arena, uint32_t, M1_CORE_WORDS);
    walk_pass(as, tree, true);
    if (!as->is_stopped) {
        m1_forward_explain(as);
        m1_ends_check_start(as);
    }
    as->next_location = as->pass.location;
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
        as->next_location = FIRST_LOCATION; // wherever a source of symbols ended
    }
    const M1Tree *tree = m1_syntax_parse_files(&as->syntax, files, count, kind != M1_UNIT_PROGRAM);
    if (tree) {
        assemble(as, tree);
    }
    assembly->is_cut_short = !tree || as->is_stopped;
    assembly->symbols = m1_asm_symbols(as);
    m1_lint_end(as->lint, assembly);
    return assembly;
}

// Makes ready to walk a few cells on their own, and returns the first if they are as many as
// wanted.
static const M1Cell *begin_fragment(M1Assembler *as, M1Span span, size_t cells,
                                    const char *wanted) {
    const M1Tree *tree = m1_syntax_parse_fragment(&as->syntax, span);
    if (!tree) {
        return NULL;
    }
    begin_unit(as, M1_UNIT_SYMBOLS, NULL);
    begin_pass(as, tree, true);
    const M1Cell *first = tree->cells.items;
    bool fits = tree->cells.count == cells + 1;
    for (size_t i = 0; fits && i < cells; i++) {
        fits = first[i].kind == M1_CELL_EXPRESSION &&
               (i + 1 < cells ? first[i].end == M1_END_EQUALS : first[i].end <= M1_END_NEWLINE);
    }
    if (!fits) {
        m1_diag_report(as->diags, M1_E_BAD_EXPRESSION, span, "this is not %s", wanted);
    }
    return fits ? first : NULL;
}

void m1_asm_define(M1Assembler *as, const M1File *file) {
    M1Span span = m1_source_span(file, 0, file->size - (file->size > 0));
    const M1Cell *cell = begin_fragment(as, span, 2, "NAME=VALUE");
    if (cell) {
        m1_assign(as, cell);
        const M1Term *term = m1_walk_sole_name(as, cell);
        if (term) {
            m1_lookup_own(as, term->name)->is_from_options = true;
        }
    }
}

bool m1_asm_evaluate(M1Assembler *as, M1Span expression, uint32_t location, M1Word *value) {
    const M1Cell *cell = begin_fragment(as, expression, 1, "an expression");
    if (!cell) {
        return false;
    }
    as->pass.location = location;
    M1Value found = m1_expression(as, cell, 0, "");
    *value = found.word;
    return !(found.traits & M1_UNKNOWN);
}

void m1_asm_import(M1Assembler *as, const M1Symbol *symbol) {
    M1Name *name = m1_name_intern(&as->syntax.names, symbol->name, strlen(symbol->name));
    M1Entry *entry = m1_lookup_entry(as, name);
    if (entry->role == M1_ROLE_IMPORTED && entry->value.word != symbol->value) {
        entry->is_ambiguous = true;
    }
    // The tape's `sub` may be all that is left of `subtotal`, so it replaces no instruction.
    if (entry->role == M1_ROLE_NONE || entry->is_spare) {
        begin_unit(as, M1_UNIT_SYMBOLS, NULL);
        as->pass_number++;
        M1Value value = {.word = symbol->value, .traits = M1_OPERAND | M1_NAMED};
        m1_define(as, entry, M1_ROLE_IMPORTED, value, symbol->span);
        name->is_symbol = true;
    }
}

static M1SymbolKind kind_of(const M1Entry *entry) {
    switch (entry->role) {
    case M1_ROLE_TAG:
        return M1_SYMBOL_TAG;
    case M1_ROLE_VARIABLE:
        return M1_SYMBOL_VARIABLE;
    case M1_ROLE_IMPORTED:
        return M1_SYMBOL_FROM_TAPE;
    case M1_ROLE_MACRO_TAG:
        return M1_SYMBOL_MACRO_TAG;
    default:
        return entry->value.traits & M1_ADDRESS ? M1_SYMBOL_ASSIGNED_ADDRESS : M1_SYMBOL_ASSIGNED;
    }
}

M1Symbols m1_asm_symbols(M1Assembler *as) {
    M1Symbols symbols = {0};
    M1_RESERVE(as->arena, &symbols, as->symbols.count);
    for (size_t i = 0; i < as->symbols.count; i++) {
        const M1Entry *entry = as->symbols.items[i];
        if (entry->role != M1_ROLE_NONE) {
            M1_PUSH(as->arena, &symbols) = (M1Symbol){entry->name->text, entry->value.word,
                                                      kind_of(entry), entry->size, entry->span};
        }
    }
    return symbols;
}
