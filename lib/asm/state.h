// The whole state of an assembler, for the files that do its work. Other code uses assembler.h.
// Each part is declared in the header of the file that owns it. The parts live for different times:
// the symbol table for all units, M1Unit for one program or patch, and M1Pass for one pass over it.

#ifndef M1_ASM_STATE_H
#define M1_ASM_STATE_H

#include "asm/assembler.h"
#include "asm/context.h"
#include "asm/core.h"
#include "asm/directives.h"
#include "asm/fields.h"
#include "asm/forward.h"
#include "asm/lookup.h"
#include "asm/mentions.h"
#include "asm/report.h"
#include "asm/statement.h"
#include "asm/storage.h"
#include "asm/tapes.h"
#include "lint/lint.h"
#include "syntax/syntax.h"

// These limit the work of one pass, so that runaway expansion is refused quickly.
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum {
    M1_MOST_STEPS = 40000000,  // Steps are statements and syllables.
    M1_MOST_RECORDS = 2000000, // Records are words, origins, assignments and calls.
};
#else
enum { M1_MOST_STEPS = 200000, M1_MOST_RECORDS = 20000 };
#endif

// What becomes of the statements that are walked.
typedef enum {
    M1_MODE_MEASURE, // They move the location and define symbols, as in pass 1.
    M1_MODE_EMIT,    // They also make events and are shown to the lint, as in pass 2.
    M1_MODE_DEFINE,  // They are a body at its definition, and only count words from 0.
} M1Mode;

typedef struct {
    uint32_t number; // Passes are counted over all units, from 1.
    bool is_final;   // A symbol that is undefined now is an error.
    bool keeps_mentions;
    M1Mode mode;
    uint32_t steps, records, calls;
    size_t lines, bytes;   // Of source. A file counts each time that it is included.
    const M1Name *routine; // The last ordinary tag, to which local names belong.
    uint64_t told_once;    // A bit for each remark that is reported only once, and has been.
    M1Evaluation evaluation;
    M1Value held; // See m1_pass_hold.
    M1Radix radix;
    M1Core core;
    M1Pool pool;
    M1Variables variables;
    M1FieldReports field_reports;
    M1Forward forward;
    M1Tapes tapes;
} M1Pass;

// A tag in a body, kept in case the macro is never called.
typedef struct {
    const M1Term *term;
    const M1Macro *macro;
    uint32_t offset;
} M1BodyTag;

typedef struct {
    M1UnitKind kind;
    M1Assembly *assembly; // NULL for a lone expression or -D.
    uint32_t first_pass;
    bool is_stopped; // It has passed a limit.
    bool is_muted;   // See m1_report_last.
    bool has_cycle;  // Of assignments, and that has been reported.
    M1Span refused;  // The last text that was refused whole, and needs no further messages.
    M1Span misplaced_title;
    M1TitleCause title_cause;
    M1_VECTOR(M1Entry *) locals;
    M1Map local_indexes; // From a scope and a name to an index in those, plus one.
    M1_VECTOR(M1Assertion) assertions;
    M1Map titles; // From a title's place to whether it is code, plus one.
    M1Blocks pools, variable_blocks;
    M1_VECTOR(M1BodyTag) body_tags;
    M1_ADDRESS_TABLE(uint32_t) owners; // For each address, the last event that used it, plus one.
} M1Unit;

struct M1Assembler {
    M1Arena *arena;
    M1Diagnostics *diags;
    M1AsmOptions options;
    M1Dialect dialect;
    void *dialect_state;
    M1Syntax syntax;
    M1Lint *lint;
    M1SymbolTable table;
    M1Includes includes;
    uint32_t next_field, next_location; // Where the last unit ended.
    bool has_fields;    // Some address lies beyond field 0, in this unit or an earlier one.
    uint32_t guesswork; // What has been spent on making messages more helpful.
    M1Unit unit;
    M1Pass pass;
    M1Context context;
};

static inline void m1_count_steps(M1Assembler *as, size_t steps, M1Span span) {
    as->pass.steps += (uint32_t)steps;
    if (as->pass.steps > M1_MOST_STEPS) {
        m1_report_limit(as, span, "statements and syllables", M1_MOST_STEPS);
    }
}

static inline void m1_count_record(M1Assembler *as, M1Span span) {
    if (++as->pass.records > M1_MOST_RECORDS) {
        m1_report_limit(as, span, "words, assignments and calls", M1_MOST_RECORDS);
    }
}

// Returns whether there is time for a guess of this cost. So a huge program with many errors takes
// no longer than one with few.
static inline bool m1_count_guess(M1Assembler *as, uint32_t cost) {
    enum { MOST_GUESSWORK = 2000000 };
    as->guesswork += as->guesswork < MOST_GUESSWORK ? cost : 0;
    return as->guesswork < MOST_GUESSWORK;
}

static inline const M1Term *m1_cell_terms(const M1Assembler *as, const M1Cell *cell) {
    return as->context.terms + cell->first_term;
}

static inline const M1Remark *m1_cell_remarks(const M1Assembler *as, const M1Cell *cell) {
    return as->context.tree->remarks.items + cell->first_remark;
}

// Returns the cell's term if it is just one name, or NULL.
static inline const M1Term *m1_cell_name(const M1Assembler *as, const M1Cell *cell) {
    return cell->is_name ? m1_cell_terms(as, cell) : NULL;
}

static inline M1Expression m1_cell_expression(const M1Assembler *as, const M1Cell *cell,
                                              size_t skipped) {
    return (M1Expression){cell, m1_cell_terms(as, cell) + skipped, m1_cell_terms(as, cell + 1)};
}

// Moves on to the next item of a list that commas separate, and returns whether there is one.
// A list ends with its context, since the terms after a body have no bindings.
static inline bool m1_list_next(const M1Assembler *as, M1Expression *item) {
    bool goes_on = m1_cell_goes_on(item->cell, M1_END_COMMA) && item->cell + 1 < as->context.end;
    *item = goes_on ? m1_cell_expression(as, item->cell + 1, 0) : *item;
    return goes_on;
}

// Reports the cell's remarks, and returns whether it can be assembled.
static inline bool m1_cell_is_sound(M1Assembler *as, const M1Cell *cell) {
    return !M1_RARELY(cell->has_remarks) || m1_remark_report_all(as, cell, false);
}

// Returns the source text that follows a term. It runs to the end of the file.
static inline const char *m1_term_text_after(const M1Assembler *as, const M1Term *term) {
    return m1_source_text(as->diags->sources, m1_term_span(term)) + term->length;
}

// The term must lie in the body of the present context.
static inline M1Binding *m1_term_binding(const M1Assembler *as, const M1Term *term) {
    return &as->context.macro->bindings[term - as->context.body_terms];
}

// Returns the dummy that a term stands for, or NULL.
static inline M1Dummy *m1_term_dummy(const M1Assembler *as, const M1Term *term) {
    return as->context.macro ? m1_term_binding(as, term)->dummy : NULL;
}

// Returns the entry under which the name is, or would be, defined as a symbol.
static inline M1Entry *m1_term_entry(M1Assembler *as, const M1Term *term) {
    if (term->name->is_local) {
        return m1_scope_entry(as, term->name);
    }
    return m1_name_entry(as->dialect.short_names ? term->name->lower : term->name);
}

// Returns whether this unit defines the symbol, but this pass has not yet come to the line.
static inline bool m1_entry_lies_ahead(const M1Assembler *as, const M1Entry *entry) {
    return entry->pass != as->pass.number && entry->pass >= as->unit.first_pass;
}

// A source that only lends its symbols is not judged.
static inline bool m1_pass_is_linted(const M1Assembler *as) {
    return as->pass.mode == M1_MODE_EMIT && as->unit.kind != M1_UNIT_SYMBOLS && !as->unit.is_muted;
}

// Shows the lint the expression that has just been evaluated.
static inline void m1_pass_lint(const M1Assembler *as) {
    if (m1_pass_is_linted(as)) {
        m1_lint_expression(as->lint, &as->pass.evaluation);
    }
}

// Gives a syllable's value somewhere to lie, if it is not that of a symbol or a dummy.
static inline M1Value *m1_pass_hold(M1Assembler *as, M1Value value) {
    as->pass.held = value;
    return &as->pass.held;
}

#endif
