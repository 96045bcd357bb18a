// Mentions of one thing share a subject, which is a pair of numbers: that of the macro to which the
// thing belongs, and that of its name. A symbol has only the second, and a macro only the first.

#include "asm/state.h"

static uint64_t subject_of(uint32_t macro_plus_one, const M1Name *name) {
    return (uint64_t)macro_plus_one << 32 | (name ? name->number + 1 : 0);
}

// Past the limit mentions are dropped, since they must not make a sound program fail.
static void add(M1Assembler *as, M1Mention mention) {
    M1Assembly *assembly = as->unit.assembly;
    if (assembly->mentions.count < M1_MOST_RECORDS) {
        mention.has_value &= as->context.kind != M1_CONTEXT_DEFINITION;
        M1_PUSH(as->arena, &assembly->mentions) = mention;
    }
}

M1_INLINED void m1_mention_in_listing(M1Assembler *as, const M1Entry *entry, M1Span span,
                                      bool defines) {
    if (as->options.keep_references && as->pass.mode == M1_MODE_EMIT && !entry->is_of_one_call) {
        m1_count_record(as, span);
        M1_PUSH(as->arena, &as->unit.assembly->references) =
            (M1Reference){entry->macro ? entry->macro->name->text : entry->name.text,
                          m1_diag_outermost(span, m1_context_frame(as)), defines};
    }
}

static void add_symbol(M1Assembler *as, const M1Entry *entry, M1Span span, bool defines) {
    M1MentionKind kind = entry->role == M1_ROLE_PERMANENT ? M1_MENTION_INSTRUCTION
                         : entry->is_of_one_call          ? M1_MENTION_OF_ONE_CALL
                         : entry->role == M1_ROLE_NONE    ? M1_MENTION_UNDEFINED
                                                          : M1_MENTION_SYMBOL;
    // All definitions share one scope, so there an entry does not tell whose it is.
    bool is_shared = entry->is_of_one_call && as->context.kind == M1_CONTEXT_DEFINITION;
    uint32_t owner = is_shared ? as->context.macro->number + 1 : entry->owner;
    add(as, (M1Mention){.kind = (uint8_t)kind,
                        .defines = defines,
                        .has_value = entry->role && !(entry->value.traits & M1_DOUBTFUL),
                        .value = entry->value.word,
                        .span = span,
                        .subject = subject_of(owner, &entry->name),
                        .name = entry->name.text});
}

M1_APART static void note_symbol(M1Assembler *as, const M1Entry *entry, M1Span span, bool defines) {
    if (entry->role > M1_ROLE_PERMANENT) {
        m1_mention_in_listing(as, entry, span, defines);
    }
    if (as->pass.keeps_mentions) {
        add_symbol(as, entry, span, defines);
    }
}

M1_INLINED void m1_mention_symbol(M1Assembler *as, const M1Entry *entry, M1Span span,
                                  bool defines) {
    if (M1_RARELY(as->options.keep_references || as->options.keep_mentions)) {
        note_symbol(as, entry, span, defines);
    }
}

void m1_mention_dummy(M1Assembler *as, const M1Macro *macro, const M1Dummy *dummy, M1Span span,
                      bool defines) {
    add(as, (M1Mention){.kind = M1_MENTION_DUMMY,
                        .defines = defines,
                        .has_value = !defines && !(dummy->value.traits & M1_UNKNOWN),
                        .value = dummy->value.word,
                        .span = span,
                        .subject = subject_of(macro->number + 1, &dummy->entry->name),
                        .name = dummy->entry->name.text});
}

static M1Mention of_macro(const M1Macro *macro, M1Span span, bool defines) {
    return (M1Mention){.kind = M1_MENTION_MACRO,
                       .defines = defines,
                       .span = span,
                       .subject = subject_of(macro->number + 1, NULL),
                       .name = macro->name->text};
}

void m1_mention_operation(M1Assembler *as, M1Operation operation, M1Span span) {
    if (operation.macro) {
        add(as, of_macro(operation.macro, span, false));
    } else if (operation.pseudo) {
        add(as, (M1Mention){.kind = M1_MENTION_PSEUDO,
                            .span = span,
                            .name = m1_name_of_pseudo(operation.pseudo)});
    }
}

void m1_mention_constant(M1Assembler *as, M1Span span, M1Value address) {
    add(as, (M1Mention){.kind = M1_MENTION_CONSTANT,
                        .has_value = !(address.traits & M1_UNKNOWN),
                        .value = address.word,
                        .span = span,
                        .name = ""});
}

void m1_mention_name(M1Assembler *as, const M1Term *term, bool defines) {
    const M1Dummy *dummy = m1_term_dummy(as, term);
    const M1Entry *entry = m1_term_entry(as, term);
    M1Macro *macro = m1_symbols_macro_entry(as, term->name)->macro;
    if (dummy) {
        m1_mention_dummy(as, as->context.macro, dummy, m1_term_span(term), false);
    } else if (macro && entry->role == M1_ROLE_NONE) {
        add(as, of_macro(macro, m1_term_span(term), false));
    } else {
        add_symbol(as, entry, m1_term_span(term), defines);
    }
}

// The walk of a definition has noted the names that it evaluated. It passes over those that only a
// call would define.
static void mention_defined_names(M1Assembler *as, const M1Macro *macro) {
    for (const M1Cell *cell = macro->body; cell < macro->end; cell++) {
        M1Statement statement = m1_statement_at(as, cell);
        if (statement.kind == M1_STATEMENT_CALL) {
            cell = m1_cell_last_of_list(cell);
        } else if (cell->is_name && (statement.kind == M1_STATEMENT_TAG ||
                                     statement.kind == M1_STATEMENT_ASSIGNMENT)) {
            m1_mention_name(as, m1_cell_name(as, cell), true);
        }
    }
}

void m1_mention_definition(M1Assembler *as, M1Macro *macro, M1Span name, M1Span whole) {
    M1Mention mention = of_macro(macro, name, true);
    add(as, mention);
    M1_PUSH(as->arena, &as->unit.assembly->macros) = (M1MacroOutline){
        mention.name, mention.subject, name, m1_source_join(name, macro->body[-1].span), whole};

    M1Context outer = as->context;
    as->context = m1_context_of_body(macro, NULL);
    mention_defined_names(as, macro);
    as->context = outer;
}
