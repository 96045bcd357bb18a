// Giving symbols their values: the permanent ones, and what all other definitions share.

#include "asm/define.h"

#include "asm/limit.h"
#include "asm/lookup.h"
#include "asm/report.h"
#include "asm/tables.h"
#include "asm/undefined.h"

static M1Entry *entry_named(M1Assembler *as, const char *name) {
    return m1_lookup_entry(as, m1_name_intern(&as->syntax.names, name, strlen(name)));
}

void m1_define_permanent(M1Assembler *as) {
    for (size_t i = 0; i < m1_instruction_count; i++) {
        const M1Instruction *row = &m1_instructions[i];
        if (!(row->flags & M1_IN_MACRO) && as->dialect->only_macros_permanent_symbols) {
            continue;
        }
        M1Entry *entry = entry_named(as, row->name);
        entry->role = M1_ROLE_PERMANENT;
        as->symbol_count++;
        entry->is_spare =
            !(row->flags & M1_IN_SIMTOOLS) && !as->dialect->permanent_symbols_are_fixed;
        entry->value.word = row->word;
        if (row->group == M1_GROUP_COUNT) {
            entry->value.traits = M1_OPERAND | M1_NAMED | M1_MASK;
        } else if (row->group == M1_GROUP_INDIRECT) {
            entry->value.traits = M1_HAS_INDIRECT;
        } else {
            entry->value.instructions = 1;
            entry->value.opcode = (uint8_t)(row->word >> 12);
            if (row->word == M1_OP_MUL || row->word == M1_OP_DIV) {
                entry->value.traits = row->flags & M1_ALIAS ? M1_STEP_NAME : M1_HARDWARE_NAME;
            }
        }
    }
    as->call_location = entry_named(as, "R");
    as->indirect = entry_named(as, "i");
}

static void forget(M1Assembler *as, M1Entry *entry) {
    as->symbol_count -= entry->role != M1_ROLE_NONE;
    entry->is_expunged |= entry->role != M1_ROLE_NONE;
    entry->role = M1_ROLE_NONE;
    entry->doubt = NULL;
}

// It acts in the first pass only, so what the program defines below it lasts into pass 2.
void m1_define_expunge(M1Assembler *as, const M1Cell *cell) {
    if (as->pass_number != as->first_pass) {
        return;
    }
    if (as->dialect->refuses_extensions && as->pass.variables.count) {
        m1_report_refusal(as, "", cell->span,
                          "DEC's MACRO cannot expunge variables that wait for their places");
    }
    as->expunge = cell->span;
    m1_limit_steps(as, m1_instruction_count + as->symbols.count, cell->span);
    for (size_t i = 0; i < m1_instruction_count; i++) {
        forget(as, entry_named(as, m1_instructions[i].name));
    }
    for (size_t i = 0; i < as->symbols.count; i++) {
        if (!as->symbols.items[i]->is_from_options) {
            forget(as, as->symbols.items[i]);
        }
    }
}

void m1_define_reference(M1Assembler *as, const M1Name *name, M1Span span, bool defines) {
    if (as->options.keep_references && as->assembly && m1_walk_is_real(as)) {
        m1_limit_record(as, span);
        M1_PUSH(as->arena, &as->assembly->references) =
            (M1Reference){name->text, m1_diag_outermost(span, m1_report_frame(as)), defines};
    }
}

// simtools macro1 makes one symbol of two such names, unless both are tags, which it refuses.
static void note_long_name(M1Assembler *as, M1Entry *entry) {
    M1Prefix *prefix = m1_lookup_prefix(as, entry->name, M1_LONG_NAME);
    const M1Entry *other = prefix->symbols[0];
    prefix->symbols[other != NULL] = entry;
    if (other && (other->role != M1_ROLE_TAG || entry->role != M1_ROLE_TAG) &&
        strncmp(other->name->text, entry->name->text, M1_LONG_NAME) == 0) {
        M1Diagnostic *report = m1_report(as, M1_W_SIX_CHARACTERS, entry->span,
                                         "'%s' and '%s' are two symbols here, but one to "
                                         "simtools macro1, which counts six characters",
                                         entry->name->text, other->name->text);
        m1_diag_note(as->diags, report, other->span,
                     "'%s' is defined here; make them differ sooner", other->name->text);
    }
}

void m1_define(M1Assembler *as, M1Entry *entry, M1Role role, M1Value value, M1Span span) {
    if (entry->pass < as->first_pass && entry->role > M1_ROLE_PERMANENT) {
        M1_PUSH(as->arena, &as->saved) = (M1Saved){entry, *entry};
    }
    if (entry->role == M1_ROLE_NONE) {
        as->symbol_count++;
        m1_tables_check(as, span);
    }
    entry->role = (uint8_t)role;
    entry->value = value;
    entry->span = span;
    entry->pass = as->pass_number;
    entry->doubt = NULL;
    entry->is_spare = entry->is_ambiguous = entry->is_from_options = false;
    entry->is_from_macro = as->pass.call != NULL;
    if (!entry->is_listed) {
        entry->is_listed = true;
        M1_PUSH(as->arena, &as->symbols) = entry;
        if (entry->name->length >= M1_LONG_NAME) {
            note_long_name(as, entry);
        }
    }
    m1_define_reference(as, entry->name, span, true);
}

static bool check_permanent(M1Assembler *as, const M1Term *term, M1Role role) {
    const M1Entry *entry = m1_name_in_case(&as->syntax.names, term->name, false)->entry;
    if (!entry || entry->role != M1_ROLE_PERMANENT || entry->is_spare) {
        return true;
    }
    const char *what = role == M1_ROLE_VARIABLE ? "variable" : "label";
    if (as->dialect->permanent_symbols_are_fixed) {
        m1_report_refusal(as, role == M1_ROLE_VARIABLE ? "mdv" : "mdt", m1_term_span(term),
                          "'%s' is a permanent symbol of DEC's MACRO, and cannot be a %s",
                          term->name->text, what);
        return false;
    }
    M1Diagnostic *report =
        m1_report(as, M1_W_SHADOWED_INSTRUCTION, m1_term_span(term),
                  "the %s '%s' hides the permanent symbol (%06o), above this line too", what,
                  term->name->text, entry->value.word);
    m1_diag_note(as->diags, report, (M1Span){0}, "each '%s' is now the %s; give that another name",
                 term->name->text, what);
    if (entry == as->indirect) {
        m1_lint_hide_indirect(as->lint, term);
    }
    return true;
}

bool m1_define_is_allowed(M1Assembler *as, const M1Term *term, M1Role role) {
    M1Name *name = term->name;
    M1Entry *entry = m1_lookup_own(as, name);
    if (as->dialect->short_names && name->length > M1_SHORT_NAME) {
        m1_undefined_report(as, term, entry);
        return false;
    }
    if (name->fit == M1_FIT_WHOLE ||
        (entry->role == M1_ROLE_NONE && m1_lookup_visible(as, entry))) {
        M1Diagnostic *report = m1_report(as, M1_E_RESERVED_NAME, m1_term_span(term),
                                         "'%s' is a %s; give the symbol another name", name->text,
                                         entry->macro ? "macro" : "pseudo-instruction");
        if (entry->macro) {
            m1_diag_note(as->diags, report, entry->macro->header->span,
                         "the macro is defined here");
        }
        entry->is_excused = true;
        return false;
    }
    return role == M1_ROLE_ASSIGNED || entry->role > M1_ROLE_PERMANENT ||
           check_permanent(as, term, role);
}

void m1_define_report_duplicate(M1Assembler *as, const M1Entry *entry, M1Word value, M1Span span) {
    const char *name = entry->name->text;
    if (entry->span.start == span.start && entry->pass != as->pass_number) {
        if (!as->pass.is_move_told) {
            M1Diagnostic *report = m1_report(
                as, M1_E_MOVED, span, "the label '%s' is at %o in pass 1, but at %o in pass 2",
                name, entry->value.word, value);
            m1_report_advice(as, m1_report_code(report, "mdt"),
                             "an origin or a repeat count above it uses a symbol that is only "
                             "settled later; define that first");
        }
        as->pass.is_move_told = true;
        return;
    }
    M1Diagnostic *report =
        m1_report(as, M1_E_DUPLICATE_LABEL, span,
                  "'%s' is defined twice: as %o, and here as %o; a label has one value", name,
                  entry->value.word, value);
    if (entry->span.start == span.start) {
        m1_report_advice(as, report, "this line is assembled more than once");
    } else if (entry->span.start) {
        m1_diag_note(as->diags, report, entry->span, "the other definition is here");
    }
}

// A variable that turns out to be a tag or an assigned symbol is that, and takes no room.
bool m1_define_yields(const M1Assembler *as, const M1Entry *entry) {
    return entry->role == M1_ROLE_VARIABLE && entry->value.traits & M1_UNPLACED &&
           entry->size == 1 && !as->dialect->refuses_extensions;
}
