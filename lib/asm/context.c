// The stack of contexts lives on C's own stack: each walk keeps the outer context, and puts it
// back.

#include "asm/state.h"

M1Context m1_context_of(const M1Tree *tree) {
    return (M1Context){.tree = tree,
                       .first = tree->cells.items,
                       .end = m1_tree_end(tree),
                       .terms = tree->terms.items};
}

M1_INLINED M1Context m1_context_of_body(M1Macro *macro, M1Call *call) {
    const M1Term *terms = macro->tree->terms.items;
    return (M1Context){.kind = call ? M1_CONTEXT_CALL : M1_CONTEXT_DEFINITION,
                       .tree = macro->tree,
                       .first = macro->body,
                       .end = macro->end,
                       .terms = terms,
                       .body_terms = terms + macro->body->first_term,
                       .cause = call ? call->span : macro->span,
                       .macro = macro,
                       .call = call};
}

void m1_context_walk(M1Assembler *as, const M1Context *inner, uint32_t turns) {
    M1Context outer = as->context;
    const M1Cell *first = inner->first;
    const M1Cell *end = inner->end;
    if (outer.depth > M1_DEEPEST_NESTING && turns) {
        m1_report_limit(as, inner->cause, "calls, repeats, conditions and files inside one another",
                        M1_DEEPEST_NESTING);
    }
    as->context = *inner;
    as->context.depth = outer.depth + 1;
    size_t steps = 1 + (size_t)(end - first) + end->first_term - first->first_term;
    for (; turns && !as->unit.is_stopped; turns--) {
        m1_count_steps(as, steps, inner->cause);
        m1_statement_walk(as, first, end);
    }
    as->context = outer;
}

void m1_context_walk_text(M1Assembler *as, M1Span span) {
    enum { STEPS_FOR_A_PARSE = 1000 };
    m1_count_steps(as, STEPS_FOR_A_PARSE + span.length, span);
    const M1Tree *tree = m1_syntax_parse_fragment(&as->syntax, span);
    if (tree) {
        M1Context text = m1_context_of(tree);
        text.cause = span;
        m1_context_walk(as, &text, 1);
    }
}

const M1Frame *m1_context_frame(M1Assembler *as) {
    return m1_call_frame(as->arena, as->context.call);
}
