// The state of an assembly, and what the files that walk the tree call in one another. Others use
// assembler.h.

#ifndef M1_ASM_WALKER_H
#define M1_ASM_WALKER_H

#include "asm/assembler.h"
#include "pdp1/instructions.h"
#include "syntax/syntax.h"

// Limits on the work of one unit, so that runaway expansion is refused quickly.
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum {
    M1_MOST_STEPS = 40000000,  // statements and syllables walked in a pass
    M1_MOST_RECORDS = 2000000, // words, origins, assignments and calls in a pass
};
#else // a fuzzer has no time for those
enum { M1_MOST_STEPS = 200000, M1_MOST_RECORDS = 20000 };
#endif

// What went into a value, for the passes and the warnings to go by.
enum {
    M1_UNKNOWN = 1 << 0,     // something undefined or faulty, taken as 0
    M1_PROVISIONAL = 1 << 1, // a symbol that pass 1 assigned from something undefined
    M1_UNPLACED = 1 << 2,    // a constant or variable that has no address yet
    M1_ADDRESS = 1 << 3,     // a tag, variable or constant, `.` or R
    M1_NAMED = 1 << 4,       // a symbol that is no instruction
    M1_OPERAND = 1 << 5,     // any syllable but an instruction, `i` or an omitted argument
    M1_OMITTED = 1 << 6,
    M1_HAS_INDIRECT = 1 << 7,
    M1_OFFSET = 1 << 8,     // a tag of a macro's body
    M1_COMPUTED = 1 << 9,   // an operator: the writer is working on the bits
    M1_SUBTRACTS = 1 << 10, // an instruction or `i`
    M1_DOUBTFUL = M1_UNKNOWN | M1_PROVISIONAL | M1_UNPLACED,
};

typedef struct {
    M1Word word;
    uint16_t traits;
    uint8_t opcode;      // the top six bits of the first instruction in it
    int8_t instructions; // those added, less those subtracted
} M1Value;

typedef enum {
    M1_ROLE_NONE,
    M1_ROLE_PERMANENT,
    M1_ROLE_ASSIGNED,
    M1_ROLE_IMPORTED,
    M1_ROLE_TAG,
    M1_ROLE_MACRO_TAG,
    M1_ROLE_VARIABLE,
} M1Role;

typedef struct M1Macro M1Macro;
typedef struct M1Doubt M1Doubt;
typedef struct M1Prefix M1Prefix;

// What a name means.
struct M1Entry {
    M1Value value;
    uint8_t role;             // an M1Role
    bool is_listed : 1;       // among the assembler's symbols
    bool is_spare : 1;        // a permanent symbol that programs may take for their own
    bool is_excused : 1;      // its being undefined has been told, or follows from another fault
    bool is_from_macro : 1;   // a macro's body assigned it last
    bool is_from_options : 1; // -D
    bool is_ambiguous : 1;    // a symbol tape gave it two values
    bool is_array : 1;
    uint32_t pass; // in which it was last defined or declared
    uint32_t size; // of a variable
    uint32_t slot; // while a definition is read: its number as a dummy, from 1
    M1Span span;
    M1Name *name;
    M1Macro *macro;
    const M1Doubt *doubt;  // why its value is provisional
    const M1Entry *wanted; // the symbol for lack of which pass 1 left this one undefined
    M1Prefix *prefix;      // the longer names that begin with this one
};

struct M1Prefix {
    M1Entry *macros[2]; // the oldest two
    M1Entry *symbols[2];
    M1Entry *taker; // the first name that this one, from a symbol tape, stood in for
};

// What a syllable of a macro's body meant when the definition was read.
typedef struct {
    M1Value value;
    uint32_t slot; // as a dummy, from 1
    union {
        uint32_t callee; // at the head of a call, the number of the macro
        uint32_t count;  // at the head of a repeat count, its value
    };
    bool is_decimal;
} M1Binding;

typedef struct {
    M1Value value;
    const M1Term *name; // the argument, if it is one name
    uint16_t level;     // see bound.c
    bool is_origin;     // R, as the call left it
} M1Argument;

// Counts that a call adds to.
typedef struct {
    uint32_t words, constants, records, steps, surprises;
} M1Shape;

struct M1Macro {
    const M1Name *name;
    const M1Tree *tree;
    const M1Cell *header, *body, *end;
    M1Macro *shadowed; // an earlier unit's macro of this name
    uint32_t number, pass;
    uint32_t parameters;               // the dummies that a call gives
    uint32_t size;                     // in words, as far as the definition tells
    uint32_t table_start, table_words; // see tables.c
    M1Shape shape;                     // of every call in this pass, until another macro is defined
    uint32_t shape_pass, shape_definitions;
    bool is_unfinished, is_active, was_called;
    M1_VECTOR(M1Entry *) dummies; // R, the parameters, and any that the body makes
    M1Argument *arguments;        // one set will do, since no macro calls itself
    M1Binding *bindings;          // for each term of the body
};

typedef struct M1Call {
    struct M1Call *caller;
    M1Macro *macro;
    M1Span span;
    uint32_t depth; // from 1
    uint32_t origin;

    uint32_t first_word;  // the count of words at its origin
    bool tab_follows;     // its name, and then more
    uint32_t given;       // arguments
    const M1Frame *frame; // made when something needs it
} M1Call;

// The address of each `constants`, or each `variables`.
typedef M1_VECTOR(uint32_t) M1Blocks;

typedef struct {
    M1Word word;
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
    M1Span span;
    const M1Frame *frame;
} M1Site;

typedef struct {
    M1Site site;
    M1Word word;
} M1NarrowMask;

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
typedef struct {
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
    M1Site skip; // the last word, if it may skip the next
    uint32_t skip_ends;
    uint32_t told_skip;
    M1_VECTOR(M1NarrowMask) narrow_masks; // shifts by 3 or 7, which may be meant as masks
    M1Map mask_places;
    bool writes_masks;
} M1Pass;

struct M1Assembler {
    M1Arena *arena;
    M1Diagnostics *diags;
    M1AsmOptions options;
    const M1Dialect *dialect;
    M1Syntax syntax;
    M1_VECTOR(M1Entry *) symbols; // the program's own, in the order of their first definition
    M1_VECTOR(M1Macro *) macros;
    M1Entry *call_location, *indirect; // R and i
    const M1Entry *hiding_indirect;    // a tag or variable named i
    uint32_t pass_number, first_pass;  // counted over all units; the first of this unit
    uint32_t next_location;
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

// The word for what has no value yet.
static inline M1Word m1_walk_nothing(const M1Assembler *as) {
    return as->dialect->undefined_is_minus_zero ? M1_MINUS_ZERO : 0;
}

static inline M1Word m1_walk_add(const M1Assembler *as, M1Word a, M1Word b) {
    return (a & b) == M1_MINUS_ZERO && as->dialect->minus_zeros_cancel ? 0 : m1_word_add(a, b);
}

// statement.c
void m1_walk(M1Assembler *as, const M1Cell *cell, const M1Cell *end);
// The cell after the rest of a faulty statement.
const M1Cell *m1_walk_skip(M1Assembler *as, const M1Cell *cell);
// Walks cells one level further in, as a body or a range, which `span` is the cause of.
void m1_walk_inside(M1Assembler *as, const M1Cell *cell, const M1Cell *end, M1Span span);

// report.c. A report carries the present calls, and is NULL if it is not to be made now.
bool m1_walk_wants(const M1Assembler *as, M1DiagId id, M1Span span);
M1Diagnostic *m1_walk_report(M1Assembler *as, M1DiagId id, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5) __attribute__((cold));
// An error for what the dialect does not have, with MACRO's code.
M1Diagnostic *m1_walk_refuse(M1Assembler *as, const char *code, M1Span span, const char *format,
                             ...) M1_PRINTF(4, 5) __attribute__((cold));
M1Diagnostic *m1_walk_coded(M1Diagnostic *report, const char *code);
void m1_walk_advise(M1Assembler *as, M1Diagnostic *report, const char *advice);
const M1Frame *m1_walk_frame(M1Assembler *as);
const char *m1_walk_text(M1Assembler *as, M1Span span);
const char *m1_walk_spelling(M1Assembler *as, M1Word word);
void m1_walk_stop(M1Assembler *as, M1Span span, const char *what, int limit) __attribute__((cold));

static inline void m1_walk_charge(M1Assembler *as, size_t steps, M1Span span) {
    as->pass.steps += (uint32_t)steps;
    if (as->pass.steps > M1_MOST_STEPS) {
        m1_walk_stop(as, span, "statements and syllables", M1_MOST_STEPS);
    }
}

static inline void m1_walk_record(M1Assembler *as, M1Span span) {
    if (++as->pass.records > M1_MOST_RECORDS) {
        m1_walk_stop(as, span, "words, assignments and calls", M1_MOST_RECORDS);
    }
}

// remarks.c: tells a cell's remarks, and returns whether none of them is an error.
bool m1_remarks_tell(M1Assembler *as, const M1Cell *cell);

static inline bool m1_walk_is_sound(M1Assembler *as, const M1Cell *cell) {
    return !cell->remarks || m1_remarks_tell(as, cell);
}

// expression.c: leaves the cursor at `end`, or at the CLOSE of an enclosing constant or group.
M1Value m1_expression_sum(M1Assembler *as, const M1Term **cursor, const M1Term *end);

// `skipped` terms at the head of the cell are no part of the expression.
static inline M1Value m1_expression(M1Assembler *as, const M1Cell *cell, size_t skipped,
                                    const char *undefined_code) {
    as->pass.undefined_code = undefined_code;
    as->pass.blamed = NULL;
    if (!m1_walk_is_sound(as, cell)) {
        return (M1Value){.traits = M1_UNKNOWN | M1_OPERAND};
    }
    const M1Term *first = m1_walk_terms(as, cell) + skipped;
    return m1_expression_sum(as, &first, m1_walk_terms(as, cell + 1));
}

// syllable.c: leaves the cursor at the syllable's last term.
M1Value m1_syllable(M1Assembler *as, const M1Term **cursor, const M1Term *end);

// lookup.c
typedef struct {
    M1Macro *macro;
    M1Pseudo pseudo;
} M1Operation;

M1Entry *m1_lookup_new_entry(M1Assembler *as, M1Name *name);

static inline M1Entry *m1_lookup_entry(M1Assembler *as, M1Name *name) {
    return name->entry ? name->entry : m1_lookup_new_entry(as, name);
}

// The entry under which a name is defined as a symbol.
static inline M1Entry *m1_lookup_own(M1Assembler *as, M1Name *name) {
    bool folds = name->has_capital && as->dialect->short_names;
    return m1_lookup_entry(as, folds ? m1_name_in_case(&as->syntax.names, name, false) : name);
}

M1Prefix *m1_lookup_prefix(M1Assembler *as, M1Name *name, size_t length);
M1Entry *m1_lookup_macro_entry(M1Assembler *as, M1Name *name);
M1Macro *m1_lookup_visible(const M1Assembler *as, const M1Entry *entry);
// The symbol that a name with no definition as written stands for, or else its own entry.
M1Entry *m1_lookup_symbol(M1Assembler *as, const M1Term *term);
// The macro or pseudo-instruction that a name stands for, if any.
M1Operation m1_lookup_operation(M1Assembler *as, const M1Term *term, bool tells);
M1Pseudo m1_lookup_radix(M1Assembler *as, const M1Term *term);

// undefined.c
void m1_undefined_report(M1Assembler *as, const M1Term *term, M1Entry *entry);
// MACRO's code for a name that it does not know, where the walk now stands.
const char *m1_undefined_code(const M1Assembler *as, size_t length, bool has_capital);

// define.c
void m1_define_permanent(M1Assembler *as);
void m1_define_expunge(M1Assembler *as, const M1Cell *cell);
void m1_define_tag(M1Assembler *as, const M1Cell *cell);
void m1_define_uncalled_tags(M1Assembler *as);
// Gives an entry a role and a value. The name is one that m1_define_is_allowed has passed.
void m1_define(M1Assembler *as, M1Entry *entry, M1Role role, M1Value value, M1Span span);
bool m1_define_is_allowed(M1Assembler *as, const M1Term *term, M1Role role);
void m1_define_reference(M1Assembler *as, const M1Name *name, M1Span span, bool defines);
bool m1_define_yields(const M1Assembler *as, const M1Entry *entry);
void m1_define_report_duplicate(M1Assembler *as, const M1Entry *entry, M1Word value, M1Span span);

// assign.c. This and the like return the cell after their statement.
const M1Cell *m1_assign(M1Assembler *as, const M1Cell *cell);

// macro.c
const M1Cell *m1_macro_define(M1Assembler *as, const M1Cell *header);
const M1Cell *m1_macro_end(const M1Cell *header);
void m1_macro_add_local(M1Assembler *as, const M1Term *term, const M1Cell *after);

// call.c
const M1Cell *m1_call(M1Assembler *as, M1Macro *macro, const M1Cell *cell);

// repeat.c
const M1Cell *m1_repeat(M1Assembler *as, const M1Cell *cell, const M1Cell *end);

// storage.c
M1Value m1_storage_constant(M1Assembler *as, M1Word word, M1Span use);
void m1_storage_constants(M1Assembler *as, const M1Cell *cell);
void m1_storage_mark(M1Assembler *as, const M1Term *term, M1Entry *entry);
const M1Cell *m1_storage_dimension(M1Assembler *as, const M1Cell *cell);
void m1_storage_variables(M1Assembler *as, const M1Cell *cell);
void m1_storage_end_pass(M1Assembler *as);
void m1_storage_check_variables(M1Assembler *as);

// core.c
M1Event *m1_core_event(M1Assembler *as, M1EventKind kind, M1Word value, M1Span span);
M1Event *m1_core_store(M1Assembler *as, M1EventKind kind, M1Word word, M1Span span);
M1Event *m1_core_reserve(M1Assembler *as, M1EventKind kind, uint32_t count, M1Span span);
void m1_core_pass_over(M1Assembler *as, uint32_t words, M1Span span);
const M1Cell *m1_core_origin(M1Assembler *as, const M1Cell *cell);
void m1_core_title(M1Assembler *as, const M1Cell *cell);
void m1_core_start(M1Assembler *as, const M1Cell *cell);
void m1_core_check_start(M1Assembler *as);

// bound.c
void m1_bound_set_aside(M1Assembler *as, const M1Term *term, M1Value *value);
M1Word m1_bound_add_late(M1Assembler *as, M1Word sum, size_t first, M1Span span);
// What a dummy is to hold when it is given a value: by a call, with `old` NULL, or by assignment.
M1Argument m1_bound_keep(M1Assembler *as, M1Value value, const M1Argument *old, M1Span span);

// tables.c
void m1_tables_check(M1Assembler *as, M1Span span);
void m1_tables_begin_macro(M1Assembler *as, M1Macro *macro);
void m1_tables_take_slot(M1Assembler *as, M1Span span);
void m1_tables_add_dummies(M1Assembler *as, size_t count, M1Span span);
void m1_tables_add(M1Assembler *as, M1Item item, M1Word word, M1Span span);
void m1_tables_end_macro(M1Assembler *as, M1Macro *macro);
void m1_tables_store_constant(M1Assembler *as, M1Span use);
void m1_tables_use_macro(M1Assembler *as, const M1Macro *macro, M1Span span);

// reader.c
void m1_reader_check(M1Assembler *as, const M1Cell *start);

// forward.c
const M1Doubt *m1_forward_doubt(M1Assembler *as, const M1Entry *entry, M1Span span, M1Value value);
void m1_forward_use(M1Assembler *as, M1Entry *entry, M1Span span);
void m1_forward_explain(M1Assembler *as);
void m1_forward_report_cycle(M1Assembler *as);

// lint.c
void m1_lint_word(M1Assembler *as, M1Value value, M1Span span);
void m1_lint_statement(M1Assembler *as, M1Value value, const M1Cell *cell);
void m1_lint_call(M1Assembler *as, const M1Call *call, M1Site skip);
void m1_lint_end(M1Assembler *as);

#endif
