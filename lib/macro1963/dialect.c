// The engine hands each statement to this file. The checker sees it first. Then the engine
// assembles it after all, but for the few that MACRO does in another way: tags and assignments in a
// body, and an assignment that pass 1 cannot work out. Last, any new error is labelled with MACRO's
// code.

#include "macro1963/macro1963.h"

#include "macro1963/model.h"
#include "pdp1/instructions.h"

// What MACRO types for the faults that the engine finds.
static const char codes[M1_DIAG_KINDS][4] = {
    [M1_E_ASSIGNMENT_END] = "ilf",  [M1_E_BAD_ASSIGNMENT] = "ipa",
    [M1_E_BAD_DEFINITION] = "ilf",  [M1_E_BAD_DIMENSION] = "ilf",
    [M1_E_BAD_REPEAT] = "ilf",      [M1_E_CALL_END] = "ilf",
    [M1_E_DUPLICATE_ARRAY] = "mdd", [M1_E_DUPLICATE_LABEL] = "mdt",
    [M1_E_DUPLICATE_MACRO] = "mdm", [M1_E_EARLY_CALL] = "ipi",
    [M1_E_LOCATION_CHECK] = "mdt",  [M1_E_MISPLACED_TITLE] = "ipi",
    [M1_E_MOVED_LABEL] = "mdt",     [M1_E_NEGATIVE_REPEAT] = "ilr",
    [M1_E_SPACED_LABEL] = "usw",    [M1_E_START_END] = "ilf",
    [M1_E_START_IN_MACRO] = "ils",  [M1_E_STRAY_TERMINATE] = "ilf",
    [M1_E_UNKNOWN_SIZE] = "usa",    [M1_E_UNTERMINATED_MACRO] = "ils",
};

static void begin_pass(M1Assembler *as) {
    if (!as->dialect_state) {
        as->dialect_state = M1_NEW(as->arena, M1Model, 1);
    }
    M1Tables *tables = &m1_1963_model(as)->tables;
    *tables = (M1Tables){.first_words = as->pass.number == as->unit.first_pass ? 0 : tables->words};
}

static void compile_word(M1Assembler *as, M1Word word, M1Span span) {
    m1_tables_add(as, M1_ITEM_WORD, word, span);
}

// A tag in a body is defined once, by the definition.
static const M1Cell *run_tag(M1Assembler *as, const M1Cell *cell) {
    const M1Term *name = m1_cell_name(as, cell);
    if (as->context.kind == M1_CONTEXT_CALL) {
        return cell + 1;
    }
    if (as->context.macro && name && !cell->has_remarks && !cell->space_before_end) {
        m1_tag_define(as, m1_term_entry(as, name), name, M1_ROLE_MACRO_TAG, m1_core_address(as));
        return cell + 1;
    }
    m1_run_tag(as, cell);
    const M1Entry *blamed = as->pass.evaluation.blamed;
    unsigned traits = name || cell->has_remarks ? 0 : m1_1963_model(as)->last_sum.traits;
    if ((traits & M1_DOUBTFUL) == M1_UNPLACED && !as->pass.core.is_unknown) {
        m1_1963_refuse(
            as, "mdt", cell->span,
            "in pass 1, DEC's MACRO checks a wrong address for this constant or variable");
    } else if (traits & M1_UNKNOWN && as->pass.is_final && blamed && blamed->is_declared &&
               !blamed->is_excused) {
        m1_1963_refuse(as, "mdt", cell->span, "pass 1 could give '%s' no value for this check",
                       blamed->name.text);
    }
    return cell + 1;
}

static const M1Cell *run_origin(M1Assembler *as, const M1Cell *cell) {
    bool was_unknown = as->pass.core.is_unknown;
    const M1Cell *next = m1_run_origin(as, cell);
    M1Value origin = m1_1963_model(as)->last_sum;
    if (origin.traits & M1_UNPLACED && !was_unknown) {
        m1_1963_refuse(as, "", cell->span,
                       "in pass 1, DEC's MACRO has a wrong address for this constant or variable");
    }
    // MACRO marks a location that it does not know by its sign.
    as->pass.core.is_unknown |= m1_word_is_negative(origin.word) && !as->pass.is_final;
    return next;
}

// MACRO knows a variable that has no address yet by its being -0.
static void check_mistaken_variable(M1Assembler *as, const M1Entry *entry, M1Expression right) {
    for (const M1Term *term = right.first; term < right.end; term++) {
        if (term->has_overbar && entry->value.word == M1_MINUS_ZERO && as->pass.is_final) {
            m1_report(
                as, M1_E_TABLES_CLASH, m1_term_span(term),
                "'%s' is -0, so this overbar would make DEC's MACRO give it a variable's room too",
                entry->name.text);
        }
    }
}

static const M1Cell *run_assignment(M1Assembler *as, const M1Cell *cell) {
    const M1Term *name = m1_cell_name(as, cell);
    M1Expression right = m1_cell_expression(as, cell + 1, 0);
    if (!name || cell->has_remarks || cell->space_before_end || right.first == right.end ||
        right.cell->end > M1_END_NEWLINE) {
        return m1_run_assignment(as, cell); // It assigns nothing, and may be an error.
    }
    M1Value value = *m1_expression_value(as, right, M1_FOR_ASSIGNMENT);
    m1_pass_lint(as);
    if (as->context.macro) {
        m1_1963_assign_dummy(as, name, value, cell->span);
        return cell + 2;
    }
    M1Entry *entry = m1_term_entry(as, name);
    const M1Entry *blamed = as->pass.evaluation.blamed;
    check_mistaken_variable(as, entry, right);
    if (!(value.traits & M1_UNKNOWN)) {
        m1_assign_symbol(as, name, value, right.cell->span);
        return cell + 2;
    }
    as->pass.forward.doubts++;
    if (entry->role == M1_ROLE_NONE) {
        entry->span = m1_term_span(name);
        entry->wanted = blamed && blamed->wanted ? blamed->wanted : blamed;
    }
    return cell + 2;
}

static const M1Cell *run_call(M1Assembler *as, const M1Cell *cell, M1Macro *macro) {
    M1Model *model = m1_1963_model(as);
    if (as->context.macro) {
        // An abbreviation in a body means the macro that it did at the definition.
        uint32_t *callee = m1_map_at(&model->settled, as->arena, cell->span.start);
        *callee = as->context.call && *callee ? *callee : macro->number + 1;
        macro = as->table.macros.items[*callee - 1];
    }
    uint32_t slots = model->tables.slots;
    m1_1963_begin_body(as, macro->parameters);
    const M1Cell *next = m1_run_call(as, cell, macro);
    m1_tables_use_macro(as, macro, m1_source_join(cell->span, next[-1].span));
    model->tables.slots = as->context.kind == M1_CONTEXT_DEFINITION ? slots : model->tables.slots;
    return next;
}

static const M1Cell *run_define(M1Assembler *as, const M1Cell *cell) {
    M1Expression header = m1_statement_operand(as, cell);
    if (as->context.macro || header.first == header.end || header.first->kind != M1_TERM_NAME) {
        return m1_run_define(as, cell);
    }
    m1_tables_begin_macro(as);
    const M1Term *end = m1_cell_terms(as, m1_cell_last_of_list(header.cell) + 1);
    for (const M1Term *dummy = header.first + 1; dummy < end; dummy++) {
        m1_tables_take_slot(as, m1_term_span(dummy));
    }
    m1_1963_begin_body(as, 0);
    const M1Cell *next = m1_run_define(as, cell);
    const M1Macro *macro = m1_symbols_macro_entry(as, header.first->name)->macro;
    if (macro) {
        m1_tables_end_macro(as, macro);
    }
    return next;
}

// The last `start` wins, even if it has no address.
static const M1Cell *run_start(M1Assembler *as, const M1Cell *cell) {
    if (as->pass.mode != M1_MODE_EMIT) {
        return m1_run_start(as, cell);
    }
    m1_1963_check_reader(as, cell);
    const M1Cell *next = m1_run_start(as, cell);
    M1Value address = m1_1963_model(as)->last_sum;
    as->unit.assembly->image.start = address.word & M1_ADDRESS_MASK;
    return next;
}

static const M1Cell *run_statement(M1Assembler *as, M1Statement statement) {
    const M1Cell *cell = statement.cell;
    switch (statement.kind) {
    case M1_STATEMENT_TAG:
        return run_tag(as, cell);
    case M1_STATEMENT_ORIGIN:
        return run_origin(as, cell);
    case M1_STATEMENT_ASSIGNMENT:
        return run_assignment(as, cell);
    case M1_STATEMENT_CALL:
        return run_call(as, cell, statement.macro);
    default:
        return statement.pseudo == M1_PSEUDO_DEFINE  ? run_define(as, cell)
               : statement.pseudo == M1_PSEUDO_START ? run_start(as, cell)
                                                     : m1_statement_run(as, statement);
    }
}

static const M1Cell *run(M1Assembler *as, M1Statement statement) {
    size_t reported = as->diags->kept.count;
    m1_1963_model(as)->statement = statement;
    if (as->context.kind != M1_CONTEXT_CALL) {
        m1_1963_admit(as, &statement);
    }
    const M1Cell *next = run_statement(as, statement);
    m1_tables_check(as, statement.cell->span);
    for (; reported < as->diags->kept.count; reported++) {
        M1Diagnostic *report = as->diags->kept.items[reported];
        report->code = *report->code ? report->code : codes[report->id];
    }
    return next;
}

const M1Dialect *m1_dialect_named(const char *name) {
    static const M1Dialect by_default = {0};
    static const M1Dialect june_1963 = {
        .spaced_slash_is_origin = true,
        .takes_keystrokes = true,
        .comment_ends_at_tab = true,
        .title_is_never_code = true,
        .text_after_start_is_unread = true,
        .short_names = true,
        .location_wraps = true,
        .missing_pool_is_at_zero = true,
        .compiles_macros = true,
        .punches_title = true,
        .instruction_flags = M1_IN_MACRO,
        .begin_pass = begin_pass,
        .compile_word = compile_word,
        .run = run,
        .add_up = m1_1963_add_up,
    };
    return strcmp(name, "1963") == 0      ? &june_1963
           : strcmp(name, "default") == 0 ? &by_default
                                          : NULL;
}
