// Entries, and the rules that all definitions share: which names may be defined, and what a second
// definition means. The names of the instructions are ordinary entries, made before the first unit.
// At the end of a unit, the entries become the plain list of symbols that other tools read.

#include "asm/state.h"

#include "pdp1/instructions.h"

M1Entry *m1_symbols_named(M1Assembler *as, const char *text) {
    return m1_name_entry(m1_name_intern(&as->syntax.names, text, strlen(text)));
}

M1Entry *m1_symbols_find(M1Assembler *as, const char *text, size_t length) {
    return m1_name_entry(m1_name_find(&as->syntax.names, text, length));
}

// Returns the entry of the name's first characters in lower case.
static M1Entry *prefix_entry(M1Assembler *as, const M1Name *name, size_t length) {
    name = name->lower;
    return m1_name_entry(
        name->length <= length ? name : m1_name_intern(&as->syntax.names, name->text, length));
}

M1Family *m1_symbols_family(M1Assembler *as, const M1Name *name, size_t length) {
    M1Entry *entry = prefix_entry(as, name, length);
    if (!entry->family) {
        entry->family = M1_NEW(as->arena, M1Family, 1);
    }
    return entry->family;
}

M1Entry *m1_symbols_macro_entry(M1Assembler *as, const M1Name *name) {
    return as->dialect.short_names ? prefix_entry(as, name, M1_LONG_NAME) : m1_name_entry(name);
}

void m1_symbols_define_permanent(M1Assembler *as) {
    uint8_t needed = as->dialect.instruction_flags;
    for (size_t i = 0; i < m1_instruction_count; i++) {
        const M1Instruction *row = &m1_instructions[i];
        if ((row->flags & needed) != needed) {
            continue;
        }
        M1Entry *entry = m1_symbols_named(as, row->name);
        entry->role = M1_ROLE_PERMANENT;
        entry->is_spare = !(row->flags & (M1_IN_SIMTOOLS | needed));
        entry->is_newcomer = !(row->flags & (M1_IN_SIMTOOLS | M1_IN_MACRO));
        entry->was_permanent = true;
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
        as->table.defined++;
    }
}

// `expunge` acts in the first pass only, so what the program defines below it lasts into pass 2.
const M1Cell *m1_run_expunge(M1Assembler *as, const M1Cell *cell) {
    M1SymbolTable *table = &as->table;
    if (as->pass.number != as->unit.first_pass) {
        return cell + 1;
    }
    const M1Names *names = &as->syntax.names;
    table->expunge = cell->span;
    m1_count_steps(as, names->count, cell->span);
    for (size_t i = 0; i < names->capacity; i++) {
        M1Entry *entry = m1_name_entry(names->slots[i]);
        if (entry && entry->role != M1_ROLE_NONE && !entry->is_from_options) {
            entry->role = M1_ROLE_NONE;
            entry->doubt = NULL;
            entry->is_expunged = true;
            table->defined--;
        }
    }
    return cell + 1;
}

void m1_symbols_restore(M1Assembler *as) {
    M1_EACH (M1SavedEntry, saved, as->table.saved) {
        saved->before.macro = saved->entry->macro;
        saved->before.family = saved->entry->family;
        *saved->entry = saved->before;
    }
    as->table.saved.count = 0;
}

// simtools macro1 makes one symbol of two names that agree in six characters, unless both are tags.
static void join_family(M1Assembler *as, M1Entry *entry) {
    M1Family *family = m1_symbols_family(as, &entry->name, M1_LONG_NAME);
    const M1Entry *other = family->symbols[0];
    family->symbols[other != NULL] = entry;
    if (other && (other->role != M1_ROLE_TAG || entry->role != M1_ROLE_TAG) &&
        strncmp(other->name.text, entry->name.text, M1_LONG_NAME) == 0) {
        M1Diagnostic *report = m1_report(as, M1_W_SIX_CHARACTERS, entry->span,
                                         "'%s' and '%s' are two symbols here, but one to "
                                         "simtools macro1, which counts six characters",
                                         entry->name.text, other->name.text);
        m1_diag_note(as->diags, report, other->span,
                     "'%s' is defined here; make them differ sooner", other->name.text);
    }
}

void m1_symbols_define(M1Assembler *as, M1Entry *entry, M1Role role, M1Value value, M1Span span) {
    if (entry->pass < as->unit.first_pass && entry->role > M1_ROLE_PERMANENT) {
        M1_PUSH(as->arena, &as->table.saved) = (M1SavedEntry){entry, *entry};
    }
    as->table.defined += entry->role == M1_ROLE_NONE;
    entry->role = (uint8_t)role;
    entry->value = value;
    entry->span = span;
    entry->pass = as->pass.number;
    entry->doubt = NULL;
    entry->is_declared = true;
    entry->is_spare = entry->is_newcomer = entry->is_ambiguous = entry->is_from_options = false;
    entry->is_from_macro = as->context.call != NULL;
    if (!entry->is_listed) {
        entry->is_listed = true;
        M1_PUSH(as->arena, &as->table.symbols) = entry;
        if (entry->name.length >= M1_LONG_NAME && !entry->name.has_underscore) {
            join_family(as, entry);
        }
    }
    m1_mention_symbol(as, entry, span, true);
}

static void warn_of_hiding(M1Assembler *as, const M1Entry *hidden, M1Role role,
                           const M1Term *term) {
    const char *what = role == M1_ROLE_VARIABLE ? "variable" : "label";
    m1_report(as, M1_W_SHADOWED_INSTRUCTION, m1_term_span(term),
              "the %s '%s' hides the permanent symbol (%06o), above this line too\n"
              "each '%s' is now the %s; give that another name",
              what, term->name->text, hidden->value.word, term->name->text, what);
    if (hidden->value.traits & M1_HAS_INDIRECT) {
        m1_lint_hide_indirect(as->lint, term);
    }
}

bool m1_symbols_may_define(M1Assembler *as, M1Entry *entry, M1Role role, const M1Term *term) {
    if (entry->name.fit == M1_FIT_WHOLE ||
        (entry->role == M1_ROLE_NONE && m1_macro_visible(as, entry))) {
        M1Diagnostic *report =
            m1_report(as, M1_E_RESERVED_NAME, m1_term_span(term),
                      "'%s' is a %s; give the symbol another name", term->name->text,
                      entry->macro ? "macro" : "pseudo-instruction");
        if (entry->macro) {
            m1_diag_note(as->diags, report, entry->macro->span, "the macro is defined here");
        }
        entry->is_excused = true;
        return false;
    }
    entry->is_local = term->name->is_local;
    const M1Entry *lower = m1_name_entry(entry->name.lower);
    if (role != M1_ROLE_ASSIGNED && entry->role <= M1_ROLE_PERMANENT &&
        lower->role == M1_ROLE_PERMANENT && !lower->is_spare) {
        warn_of_hiding(as, lower, role, term);
    }
    return true;
}

void m1_symbols_report_duplicate(M1Assembler *as, const M1Entry *entry, M1Word value, M1Span span) {
    const char *name = entry->name.text;
    bool is_same_line = entry->span.start == span.start;
    if (is_same_line && entry->pass != as->pass.number) {
        if (!as->pass.core.is_move_told) {
            m1_report(as, M1_E_MOVED_LABEL, span,
                      "the label '%s' is at %o in pass 1, but at %o in pass 2\n"
                      "an origin or a repeat count above it uses a symbol that is only settled "
                      "later; define that first",
                      name, entry->value.word, value);
        }
        as->pass.core.is_move_told = true;
        return;
    }
    M1Diagnostic *report = m1_report(
        as, M1_E_DUPLICATE_LABEL, span,
        "'%s' is defined twice: as %o, and here as %o; a label has one value\n%s", name,
        entry->value.word, value, is_same_line ? "this line is assembled more than once" : "");
    if (!is_same_line && entry->span.start) {
        m1_diag_note(as->diags, report, entry->span, "the other definition is here");
    }
}

// Returns whether an assigned value names an address. That of `p=i x` is none, though it is as
// great as one in field 1.
static bool is_address(const M1Assembler *as, M1Value value) {
    if (!as->has_fields) {
        return value.traits & M1_ADDRESS && value.word < M1_FIELD_WORDS;
    }
    return value.place.count == 1 && !value.instructions &&
           m1_address_field(value.word) == m1_address_field(value.place.sum);
}

static M1SymbolKind kind_of(const M1Assembler *as, const M1Entry *entry) {
    switch (entry->role) {
    case M1_ROLE_TAG:
        return M1_SYMBOL_TAG;
    case M1_ROLE_VARIABLE:
        return M1_SYMBOL_VARIABLE;
    case M1_ROLE_IMPORTED:
        return entry->value.place.count ? M1_SYMBOL_ADDRESS_FROM_TAPE : M1_SYMBOL_FROM_TAPE;
    case M1_ROLE_MACRO_TAG:
        return M1_SYMBOL_MACRO_TAG;
    default:
        return is_address(as, entry->value) ? M1_SYMBOL_ASSIGNED_ADDRESS : M1_SYMBOL_ASSIGNED;
    }
}

M1Symbols m1_asm_symbols(M1Assembler *as) {
    M1Symbols symbols = {0};
    M1_RESERVE(as->arena, &symbols, as->table.symbols.count);
    for (size_t i = 0; i < as->table.symbols.count; i++) {
        const M1Entry *entry = as->table.symbols.items[i];
        if (entry->role != M1_ROLE_NONE) {
            M1_PUSH(as->arena, &symbols) =
                (M1Symbol){entry->name.text, entry->value.word, kind_of(as, entry),
                           entry->size,      entry->span,       entry->is_local};
        }
    }
    return symbols;
}
