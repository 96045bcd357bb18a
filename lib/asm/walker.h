// The state of an assembly, for the files that walk the tree. Others use assembler.h.

#ifndef M1_ASM_WALKER_H
#define M1_ASM_WALKER_H

#include "asm/assembler.h"
#include "asm/entry.h"
#include "lint/lint.h"
#include "pdp1/instructions.h"
#include "syntax/syntax.h"

// The address of each `constants`, or each `variables`.
typedef M1_VECTOR(uint32_t) M1Blocks;

typedef struct {
    M1Value value;
    M1Span use;
} M1Constant;

typedef struct {
    M1Entry *entry;
    M1Entry before;
} M1Saved;

typedef struct {
    M1Entry *entry;
    const M1Doubt *doubt;
    M1Word word;
    M1Span span;
    const M1Frame *frame;
} M1StaleUse;

typedef struct {
    const M1Term *term;
    const M1Macro *macro;
    uint32_t offset;
} M1BodyTag;

typedef struct {
    M1Entry *entry;
    uint32_t address;
} M1Placement;

// A dummy or constant of a bound word, which is added after the rest.
typedef struct {
    M1Word word;
    uint32_t level;
} M1LateWord;

typedef enum { M1_ITEM_WORD, M1_ITEM_CONSTANT, M1_ITEM_ASSIGNMENT } M1Item;

typedef struct {
    uint32_t words, bits, slots;
    uint32_t last_start;
    bool is_spoilt; // a constant has been stored over the end of the macros
    const M1Macro *grown;
    bool has_clashed;
} M1Tables;

// All that begins afresh with each pass.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): there is only one
    bool is_final;
    uint32_t steps, records, depth, definitions;
    uint32_t surprises;  // statements that may do something else at the next call
    const M1Term *terms; // of the tree being walked
    const M1Tree *tree, *unit_tree;
    M1Call *call;
    M1Macro *defining; // its body is being read, and nothing is assembled
    bool is_compiling; // so it is, to be bound; this lasts into the macros that it calls
    // These follow from the three above; see m1_walk_enter.
    bool is_binding, is_careful;
    const M1Term *body_terms;
    M1Binding *bindings;
    M1Argument *arguments;
    uint32_t repeats; // that the walk is inside, in this body or in the source proper

    uint32_t location;
    uint32_t words; // stored so far
    bool location_is_unknown;
    const M1Entry *origin_wants; // why
    bool is_overflow_told, is_move_told, is_dot_told;
    const M1Cell *failed_check; // the last comma that found the wrong location
    bool is_decimal;
    bool calls_are_decimal;   // the radix as it would be if it followed the calls
    M1Span inherited_decimal; // the title of a file that began in decimal and has not said so

    const char *undefined_code; // MACRO's, for the expression being evaluated
    bool undefined_is_allowed;
    const M1Term *loose_head; // the last name that began a statement and was no symbol
    M1Entry *blamed;          // the first symbol to make that expression doubtful
    uint32_t constant_depth;
    uint32_t doubts; // assignments that were left provisional

    uint32_t pool, pool_uses, variable_block;
    M1_VECTOR(M1Constant) constants; // of the open pool
    M1Map constant_places;
    M1_VECTOR(M1Placement) placements;
    M1_VECTOR(M1Entry *) variables; // declared since the last `variables`
    M1_VECTOR(M1StaleUse) stale_uses;
    M1Map stale_places;
    M1_VECTOR(M1LateWord) late_words;
    uint32_t settling_level; // of the last bound sum
    M1Tables tables;

    uint32_t first_of_tape;      // the index of this tape's first event
    uint32_t overwritten_to;     // the address after the last word that overwrote another, plus one
    M1Span earlier_start, start; // the last two that gave an address
    M1Span last_start;
} M1Pass;

struct M1Assembler {
    M1Arena *arena;
    M1Diagnostics *diags;
    M1AsmOptions options;
    const M1Dialect *dialect;
    M1Syntax syntax;
    M1Lint *lint;
    M1_VECTOR(M1Entry *) symbols; // the program's own, in the order of their first definition
    M1_VECTOR(M1Macro *) macros;
    M1Entry *call_location, *indirect; // R and i
    uint32_t pass_number, first_pass;  // counted over all units; the first of this unit
    uint32_t next_location;
    M1Span expunge;        // the last
    uint32_t symbol_count; // with the permanent ones
    uint32_t comparisons;  // spent on suggesting names

    // The unit
    M1UnitKind kind;
    M1Assembly *assembly;
    bool is_stopped;                 // by a limit, or a fault that leaves nothing to go on with
    uint32_t first_macro_words;      // the room that the macros took in pass 1
    bool has_cycle;                  // of assignments, which has been reported
    M1Blocks pools, variable_blocks; // as pass 1 found them
    M1_VECTOR(M1Saved) saved;        // symbols of earlier units that this one changes
    M1_VECTOR(M1BodyTag) body_tags;
    uint32_t *owners; // for each address, the last event that used it, plus one

    M1Pass pass;
};

static inline const M1Term *m1_walk_terms(const M1Assembler *as, const M1Cell *cell) {
    return as->pass.terms + cell->first_term;
}

// The cell's term, if it is just one name.
static inline const M1Term *m1_walk_sole_name(const M1Assembler *as, const M1Cell *cell) {
    return cell->is_name ? m1_walk_terms(as, cell) : NULL;
}

// The macro whose body the walk is in, or NULL.
static inline M1Macro *m1_walk_macro(const M1Assembler *as) {
    return as->pass.defining ? as->pass.defining : as->pass.call ? as->pass.call->macro : NULL;
}

static inline M1Binding *m1_walk_binding(const M1Macro *macro, const M1Term *term) {
    return &macro->bindings[term - (macro->tree->terms.items + macro->body->first_term)];
}

// Makes the walk be in a call, a definition, a call inside a definition, or neither.
static inline void m1_walk_enter(M1Assembler *as, M1Call *call, M1Macro *defining) {
    M1Pass *pass = &as->pass;
    pass->call = call;
    pass->defining = defining;
    const M1Macro *macro = m1_walk_macro(as);
    pass->tree = macro ? macro->tree : pass->unit_tree;
    pass->terms = pass->tree->terms.items;
    pass->body_terms = macro ? m1_walk_terms(as, macro->body) : NULL;
    pass->bindings = macro ? macro->bindings : NULL;
    pass->arguments = macro ? macro->arguments : NULL;
    pass->is_binding = macro && as->dialect->binds_at_definition;
    pass->is_careful =
        pass->is_binding || defining || (as->options.keep_references && pass->is_final);
}

// The argument that a term stands for, if it is a dummy.
static inline M1Argument *m1_walk_dummy(const M1Assembler *as, const M1Term *term) {
    uint32_t slot = as->pass.bindings ? as->pass.bindings[term - as->pass.body_terms].slot : 0;
    return slot ? &as->pass.arguments[slot - 1] : NULL;
}

// Whether a call is adding arguments into a body that its definition settled.
static inline bool m1_walk_is_bound(const M1Assembler *as) {
    return as->pass.call && !as->pass.defining && as->dialect->binds_at_definition;
}

// Whether the walk is in a body that cannot move the location or change a symbol.
static inline bool m1_walk_only_makes_words(const M1Assembler *as) {
    return as->pass.defining || m1_walk_is_bound(as);
}

// Whether words are really being made, so that events and warnings about them count.
static inline bool m1_walk_is_real(const M1Assembler *as) {
    return as->pass.is_final && !as->pass.defining && !as->pass.is_compiling;
}

// Whether the lint is told of what is made now. A source that only lends its symbols is not judged.
static inline bool m1_walk_is_linted(const M1Assembler *as) {
    return m1_walk_is_real(as) && as->kind != M1_UNIT_SYMBOLS && !as->is_stopped;
}

// Shows the lint a cell's expression, which follows `skipped` terms.
static inline void m1_walk_lint(const M1Assembler *as, M1LintUse use, M1Value value,
                                const M1Cell *cell, size_t skipped) {
    if (m1_walk_is_linted(as)) {
        m1_lint_expression(as->lint,
                           &(M1LintExpression){use, value, cell, m1_walk_terms(as, cell) + skipped,
                                               m1_walk_terms(as, cell + 1), as->pass.location,
                                               as->pass.is_decimal});
    }
}

// The word for what has no value yet.
static inline M1Word m1_walk_nothing(const M1Assembler *as) {
    return as->dialect->undefined_is_minus_zero ? M1_MINUS_ZERO : 0;
}

static inline M1Word m1_walk_add(const M1Assembler *as, M1Word a, M1Word b) {
    return (a & b) == M1_MINUS_ZERO && as->dialect->minus_zeros_cancel ? 0 : m1_word_add(a, b);
}

#endif
