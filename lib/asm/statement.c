// The walk over cells, which decides what kind of statement each one begins.

#include "asm/statement.h"

#include "asm/assign.h"
#include "asm/call.h"
#include "asm/constants.h"
#include "asm/core.h"
#include "asm/define.h"
#include "asm/ends.h"
#include "asm/expression.h"
#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/macro.h"
#include "asm/remarks.h"
#include "asm/repeat.h"
#include "asm/report.h"
#include "asm/tag.h"
#include "asm/undefined.h"
#include "asm/variables.h"
#include "lint/lint.h"

static void carry_out(M1Assembler *as, M1Pseudo pseudo, const M1Cell *cell) {
    const char *name = m1_name_of_pseudo(pseudo);
    as->pass.surprises++;
    if (m1_cell_size(cell) > 1) {
        M1Span span = m1_term_span(m1_walk_terms(as, cell) + 1);
        if (as->dialect->refuses_extensions) {
            m1_report_refusal(as, "", span, "'%s' takes no operand", name);
            m1_undefined_in_faulty(as, cell, 1, "usw");
        } else {
            m1_report(as, M1_W_EXTRA_ARGUMENT, span, "'%s' takes no operand; this is ignored",
                      name);
        }
    }
    if (m1_walk_only_makes_words(as)) {
        if (as->dialect->binds_at_definition) {
            bool stores = pseudo == M1_PSEUDO_CONSTANTS || pseudo == M1_PSEUDO_VARIABLES;
            m1_report_refusal(as, stores ? "ilf" : "", cell->span,
                              "DEC's MACRO allows no '%s' in a macro", name);
        }
    } else if (pseudo == M1_PSEUDO_CONSTANTS) {
        m1_constants_store(as, cell);
    } else if (pseudo == M1_PSEUDO_VARIABLES) {
        m1_variables_reserve(as, cell);
    } else if (pseudo == M1_PSEUDO_EXPUNGE) {
        m1_define_expunge(as, cell);
    } else {
        as->assembly->no_loader = true;
    }
}

// `decimal` and `octal` count as zero beside a syllable, but alone they make no word.
M1_APART static bool only_sets_radix(M1Assembler *as, const M1Cell *cell) {
    const M1Term *terms = m1_walk_terms(as, cell);
    for (size_t i = 0; i < m1_cell_size(cell); i++) {
        if (terms[i].kind != M1_TERM_NAME || !m1_lookup_radix(as, &terms[i])) {
            return false;
        }
    }
    return true;
}

// Whether pass 1 would learn nothing from a word but that it is one.
static inline bool is_inert(const M1Assembler *as, const M1Cell *cell) {
    const M1Term *end = m1_walk_terms(as, cell + 1);
    for (const M1Term *term = m1_walk_terms(as, cell); term < end; term++) {
        const M1Entry *entry = term->kind == M1_TERM_NAME ? term->name->entry : NULL;
        if (term->kind == M1_TERM_CONSTANT || (term->kind == M1_TERM_NAME && term->name->pseudo) ||
            (term->has_overbar &&
             !(entry && entry->role == M1_ROLE_VARIABLE && entry->pass == as->pass_number))) {
            return false;
        }
    }
    return true;
}

static inline __attribute__((always_inline)) void word(M1Assembler *as, const M1Cell *cell) {
    M1Value value = m1_expression(as, cell, 0, "usw");
    if (m1_cell_size(cell) &&
        (value.traits & M1_OPERAND || value.word || !only_sets_radix(as, cell))) {
        m1_walk_lint(as, M1_LINT_WORD, value, cell, 0);
        m1_core_word(as, value, cell->span);
    }
}

static inline bool begins_with_symbol(const M1Term *head) {
    const M1Entry *entry = head->name->entry;
    return entry && entry->role != M1_ROLE_NONE && !entry->macro;
}

static M1Operation operation_of(M1Assembler *as, const M1Cell *cell) {
    const M1Term *head = m1_walk_terms(as, cell);
    if (!m1_cell_size(cell) || head->kind != M1_TERM_NAME) {
        return (M1Operation){0};
    }
    // A name with a comma or `=` straight after it is being defined.
    bool is_defined = m1_cell_size(cell) == 1 && !cell->space_before_end &&
                      (cell->end == M1_END_COMMA || cell->end == M1_END_EQUALS);
    if (begins_with_symbol(head) || is_defined || head->start != cell->span.start ||
        head->has_overbar || m1_walk_dummy(as, head)) {
        return (M1Operation){0};
    }
    as->pass.loose_head = head;
    return m1_lookup_operation(as, head, true);
}

// `move a,b` with no such macro is a fault, and not the harmless check of the location that it
// would otherwise be. To MACRO, a short name is never a macro.
static bool is_unknown_call(M1Assembler *as, const M1Cell *cell, M1Operation operation) {
    const M1Term *head = m1_walk_terms(as, cell);
    if (cell->end != M1_END_COMMA || m1_cell_size(cell) < 2 || head != as->pass.loose_head ||
        operation.pseudo || cell->remarks || as->dialect->short_names) {
        return false;
    }
    const M1Entry *entry = m1_lookup_symbol(as, head);
    bool has_arguments = m1_cell_goes_on(cell, M1_END_COMMA);
    return entry->role == M1_ROLE_NONE && !entry->name->is_symbol && !m1_walk_dummy(as, head) &&
           !as->pass.defining &&
           (has_arguments || head->name->length > M1_SHORT_NAME || head->name->is_macro);
}

static const M1Cell *expression_statement(M1Assembler *as, const M1Cell *cell) {
    M1Operation operation = operation_of(as, cell);
    if (operation.macro) {
        return m1_call(as, operation.macro, cell);
    }
    if (cell->end == M1_END_EQUALS) {
        return m1_assign(as, cell);
    }
    bool is_radix = operation.pseudo == M1_PSEUDO_DECIMAL || operation.pseudo == M1_PSEUDO_OCTAL;
    if (operation.pseudo >= M1_PSEUDO_CONSTANTS && cell->end == M1_END_SLASH &&
        m1_cell_size(cell) == 1) {
        M1Diagnostic *report = m1_report(as, M1_E_BAD_EXPRESSION, cell->span, "'%s' is no origin",
                                         m1_name_of_pseudo(operation.pseudo));
        m1_report_advice(as, report, "put a tab before the slash of a comment");
        return m1_statement_skip(as, cell);
    }
    if (is_unknown_call(as, cell, operation)) {
        const M1Term *head = m1_walk_terms(as, cell);
        m1_undefined_report(as, head, m1_lookup_symbol(as, head));
        return m1_statement_skip(as, cell);
    }
    if (cell->end == M1_END_COMMA) {
        m1_tag(as, cell);
    } else if (cell->end == M1_END_SLASH) {
        return m1_core_origin(as, cell);
    } else if (operation.pseudo >= M1_PSEUDO_CONSTANTS && !is_radix) {
        if (m1_remarks_pass(as, cell)) {
            carry_out(as, operation.pseudo, cell);
        }
    } else {
        word(as, cell);
    }
    return cell + 1;
}

static void text(M1Assembler *as, const M1Cell *cell) {
    m1_remarks_pass(as, cell);
    if (as->dialect->refuses_extensions) {
        if (as->pass.repeats) {
            m1_report_refusal(as, "ilf", cell->span, "DEC's MACRO allows no 'text' in a repeat");
        }
        const char *after = m1_source_text(as->diags->sources, cell->span) + cell->span.length;
        size_t spaces = strspn(after, " ");
        m1_limit_steps(as, spaces, cell->span);
        after += spaces;
        if (*after != '\t' && *after != '\n') {
            m1_report_refusal(as, *after == '/' ? "ilf" : "", cell->span,
                              "DEC's MACRO needs a tab or a new line after a text");
        }
    }
    const M1Term *words = m1_walk_terms(as, cell);
    for (size_t i = 0; i < m1_cell_size(cell) && !as->is_stopped; i++) {
        m1_core_word(as, (M1Value){.word = words[i].codes}, cell->span);
    }
}

M1_APART static const M1Cell *statement(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    switch (cell->kind) {
    case M1_CELL_EXPRESSION:
        return expression_statement(as, cell);
    case M1_CELL_DEFINE:
        return m1_macro_define(as, cell);
    case M1_CELL_REPEAT:
        return m1_repeat(as, cell, end);
    case M1_CELL_DIMENSION:
        return m1_variables_dimension(as, cell);
    case M1_CELL_TITLE:
        m1_ends_title(as, cell);
        break;
    case M1_CELL_START:
        m1_ends_start(as, cell);
        break;
    case M1_CELL_TEXT:
        text(as, cell);
        break;
    default:
        m1_remarks_pass(as, cell);
        break;
    }
    return cell + 1;
}

// Most statements are.
static inline bool is_plain_word(const M1Assembler *as, const M1Cell *cell) {
    const M1Term *head = m1_walk_terms(as, cell);
    return cell->kind == M1_CELL_EXPRESSION && cell->end <= M1_END_NEWLINE && !cell->remarks &&
           m1_cell_size(cell) && (head->kind != M1_TERM_NAME || begins_with_symbol(head));
}

static inline __attribute__((always_inline)) void walk(M1Assembler *as, const M1Cell *cell,
                                                       const M1Cell *end) {
    while (cell < end && !as->is_stopped) {
        m1_limit_steps(as, 1 + m1_cell_size(cell), cell->span);
        as->pass.undefined_code = "usw";
        if (!is_plain_word(as, cell)) {
            bool is_assignment = cell->end == M1_END_EQUALS && cell->is_name;
            cell = is_assignment ? m1_assign(as, cell) : statement(as, cell, end);
        } else if (!as->pass.is_final && !as->pass.is_careful && is_inert(as, cell)) {
            m1_limit_record(as, cell->span);
            m1_core_pass_over(as, 1, cell++->span);
        } else {
            word(as, cell++);
        }
    }
}

const M1Cell *m1_statement_skip(M1Assembler *as, const M1Cell *cell) {
    for (cell++; cell->gap == M1_GAP_NONE && cell->kind == M1_CELL_EXPRESSION; cell++) {
        m1_limit_steps(as, 1, cell->span);
    }
    return cell;
}

void m1_statement_walk(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    walk(as, cell, end);
}

void m1_statement_walk_inside(M1Assembler *as, const M1Cell *cell, const M1Cell *end,
                              uint32_t turns, M1Span span) {
    if (++as->pass.depth > M1_DEEPEST_NESTING && turns) {
        m1_limit_reached(as, span, "calls and repeats inside one another", M1_DEEPEST_NESTING);
    }
    for (; turns && !as->is_stopped; turns--) {
        m1_limit_steps(as, 1, span);
        walk(as, cell, end);
    }
    as->pass.depth--;
}
