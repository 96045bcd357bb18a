// Giving symbols their values: the permanent ones and tags, and what all definitions share.

#include "asm/walker.h"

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
            entry->value.traits = M1_OPERAND | M1_NAMED;
        } else if (row->group == M1_GROUP_INDIRECT) {
            entry->value.traits = M1_HAS_INDIRECT;
        } else {
            entry->value.instructions = 1;
            entry->value.opcode = (uint8_t)(row->word >> 12);
        }
    }
    as->call_location = entry_named(as, "R");
    as->indirect = entry_named(as, "i");
}

static void forget(M1Assembler *as, M1Entry *entry) {
    as->symbol_count -= entry->role != M1_ROLE_NONE;
    entry->role = M1_ROLE_NONE;
    entry->doubt = NULL;
}

// It acts in the first pass only, so what the program defines below it lasts into pass 2.
void m1_define_expunge(M1Assembler *as, const M1Cell *cell) {
    if (as->pass_number != as->first_pass) {
        return;
    }
    if (as->dialect->refuses_extensions && as->pass.variables.count) {
        m1_walk_refuse(as, "", cell->span,
                       "DEC's MACRO cannot expunge variables that wait for their places");
    }
    m1_walk_charge(as, m1_instruction_count + as->symbols.count, cell->span);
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
        m1_walk_record(as, span);
        M1_PUSH(as->arena, &as->assembly->references) =
            (M1Reference){name->text, m1_diag_outermost(span, m1_walk_frame(as)), defines};
    }
}

// simtools macro1 makes one symbol of two such names, unless both are tags, which it refuses.
static void note_long_name(M1Assembler *as, M1Entry *entry) {
    M1Prefix *prefix = m1_lookup_prefix(as, entry->name, M1_LONG_NAME);
    const M1Entry *other = prefix->symbols[0];
    prefix->symbols[other != NULL] = entry;
    if (other && (other->role != M1_ROLE_TAG || entry->role != M1_ROLE_TAG) &&
        strncmp(other->name->text, entry->name->text, M1_LONG_NAME) == 0) {
        M1Diagnostic *report = m1_walk_report(as, M1_W_SIX_CHARACTERS, entry->span,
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
        m1_walk_refuse(as, role == M1_ROLE_VARIABLE ? "mdv" : "mdt", m1_term_span(term),
                       "'%s' is a permanent symbol of DEC's MACRO, and cannot be a %s",
                       term->name->text, what);
        return false;
    }
    M1Diagnostic *report =
        m1_walk_report(as, M1_W_SHADOWED_INSTRUCTION, m1_term_span(term),
                       "the %s '%s' hides the permanent symbol (%06o), above this line too", what,
                       term->name->text, entry->value.word);
    m1_diag_note(as->diags, report, (M1Span){0}, "each '%s' is now the %s; give that another name",
                 term->name->text, what);
    if (entry == as->indirect) {
        as->hiding_indirect = m1_lookup_own(as, term->name);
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
        M1Diagnostic *report =
            m1_walk_report(as, M1_E_RESERVED_NAME, m1_term_span(term),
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
            M1Diagnostic *report = m1_walk_report(
                as, M1_E_MOVED, span, "the label '%s' is at %o in pass 1, but at %o in pass 2",
                name, entry->value.word, value);
            m1_walk_advise(as, m1_walk_coded(report, "mdt"),
                           "an origin or a repeat count above it uses a symbol that is only "
                           "settled later; define that first");
        }
        as->pass.is_move_told = true;
        return;
    }
    M1Diagnostic *report =
        m1_walk_report(as, M1_E_DUPLICATE_LABEL, span,
                       "'%s' is defined twice: as %o, and here as %o; a label has one value", name,
                       entry->value.word, value);
    if (entry->span.start == span.start) {
        m1_walk_advise(as, report, "this line is assembled more than once");
    } else if (entry->span.start) {
        m1_diag_note(as->diags, report, entry->span, "the other definition is here");
    }
}

// A variable that turns out to be a tag or an assigned symbol is that, and takes no room.
bool m1_define_yields(const M1Assembler *as, const M1Entry *entry) {
    return entry->role == M1_ROLE_VARIABLE && entry->value.traits & M1_UNPLACED &&
           entry->size == 1 && !as->dialect->refuses_extensions;
}

static void set_tag(M1Assembler *as, const M1Term *term, M1Role role, M1Word word) {
    M1Entry *entry = m1_lookup_own(as, term->name);
    M1Span span = m1_term_span(term);
    bool is_settling =
        !as->pass.is_final && entry->pass != as->pass_number && entry->span.start == span.start;
    bool is_free = entry->role <= M1_ROLE_PERMANENT || m1_define_yields(as, entry) || is_settling;
    if (is_free && !m1_define_is_allowed(as, term, role)) {
        return;
    }
    if (!is_free && (entry->value.word != word || entry->value.traits & M1_UNPLACED)) {
        if (as->pass.is_final || !(entry->value.traits & M1_PROVISIONAL)) {
            m1_define_report_duplicate(as, entry, word, span);
        }
        return;
    }
    if (is_free || entry->span.start == span.start) {
        uint16_t traits = M1_OPERAND | M1_NAMED | (role == M1_ROLE_TAG ? M1_ADDRESS : M1_OFFSET);
        m1_define(as, entry, role, (M1Value){.word = word, .traits = traits}, span);
    }
}

static void name_location(M1Assembler *as, const M1Term *term) {
    M1Pass *pass = &as->pass;
    if (term->has_overbar && !term->has_dot_overbar) {
        if (as->dialect->refuses_extensions) {
            m1_walk_refuse(as, "", m1_term_span(term),
                           "DEC's MACRO would make a variable of this label too");
        } else {
            m1_walk_report(as, M1_W_OVERBAR_ON_LABEL, m1_term_span(term),
                           "the overbar on the label '%s' is ignored; remove it", term->name->text);
        }
    }
    if (pass->defining && !as->dialect->binds_at_definition) {
        if (as->pass_number == as->first_pass) {
            M1_PUSH(as->arena, &as->body_tags) = (M1BodyTag){term, pass->defining, pass->location};
        }
    } else if (pass->defining) {
        set_tag(as, term, M1_ROLE_MACRO_TAG, pass->location & M1_ADDRESS_MASK);
    } else if (pass->call) {
        set_tag(as, term, M1_ROLE_MACRO_TAG,
                (pass->location - pass->call->origin) & M1_ADDRESS_MASK);
    } else if (!pass->location_is_unknown) {
        set_tag(as, term, M1_ROLE_TAG, pass->location & M1_ADDRESS_MASK);
    } else if (m1_define_is_allowed(as, term, M1_ROLE_TAG) &&
               m1_lookup_own(as, term->name)->role == M1_ROLE_NONE) {
        m1_lookup_own(as, term->name)->span = m1_term_span(term);
        m1_lookup_own(as, term->name)->wanted = pass->origin_wants;
        pass->doubts++;
    }
}

void m1_define_uncalled_tags(M1Assembler *as) {
    for (size_t i = 0; i < as->body_tags.count; i++) {
        const M1BodyTag *tag = &as->body_tags.items[i];
        M1Entry *entry = m1_lookup_own(as, tag->term->name);
        if (!tag->macro->was_called && entry->role == M1_ROLE_NONE) {
            M1Value value = {.word = tag->offset & M1_ADDRESS_MASK,
                             .traits = M1_OPERAND | M1_NAMED | M1_OFFSET};
            m1_define(as, entry, M1_ROLE_MACRO_TAG, value, m1_term_span(tag->term));
        }
    }
    as->body_tags.count = 0;
}

static void check_location(M1Assembler *as, const M1Cell *cell) {
    M1Pass *pass = &as->pass;
    pass->undefined_is_allowed = true;
    M1Value value = m1_expression(as, cell, 0, "usw");
    pass->undefined_is_allowed = false;
    uint32_t location = pass->location & M1_ADDRESS_MASK;
    uint32_t offset = pass->call && !pass->defining
                          ? (location - pass->call->origin) & M1_ADDRESS_MASK
                          : location;
    if (value.traits & M1_UNKNOWN && pass->blamed && pass->is_final && !pass->blamed->is_excused) {
        M1Diagnostic *report =
            m1_walk_report(as, M1_W_UNDEFINED_CHECK, cell->span,
                           "'%s' is not defined, so this comma checks nothing and defines nothing",
                           pass->blamed->name->text);
        m1_walk_advise(as, report, "a label is one name with the comma straight after it");
    } else if (!(value.traits & M1_DOUBTFUL) && !pass->location_is_unknown && !pass->is_move_told &&
               value.word != location && value.word != offset) {
        bool follows_failure = cell->gap == M1_GAP_NONE && pass->failed_check == cell - 1;
        pass->failed_check = cell;
        if (follows_failure) {
            return;
        }
        M1Diagnostic *report = m1_walk_report(
            as, M1_E_LOCATION_CHECK, cell->span,
            "the comma checks that the location is %o, but it is %o", value.word, location);
        m1_walk_advise(
            as, report,
            "a tab or a new line separates words; commas are for labels and a macro's arguments");
    }
}

void m1_define_tag(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = m1_walk_sole_name(as, cell);
    if (m1_walk_is_bound(as) || !m1_walk_is_sound(as, cell)) {
        return;
    }
    const M1Argument *dummy = term ? m1_walk_dummy(as, term) : NULL;
    as->pass.surprises += dummy != NULL;
    if (as->pass.defining && as->dialect->short_names && term && term->name->has_capital) {
        m1_walk_refuse(as, dummy ? "" : "uds", cell->span,
                       "in a macro, DEC's MACRO takes no label with a capital");
    } else if (dummy && dummy->name && !as->pass.defining) {
        // The call has named a label of its own, which is no offset.
        if (!as->pass.location_is_unknown) {
            set_tag(as, dummy->name, M1_ROLE_TAG, as->pass.location & M1_ADDRESS_MASK);
        }
    } else if (!term || dummy) {
        check_location(as, cell);
    } else if (cell->space_before_end) {
        M1Diagnostic *report = m1_walk_report(as, M1_E_BAD_EXPRESSION, cell->span,
                                              "no space may stand between a label and its comma");
        m1_walk_coded(report, m1_undefined_code(as, term->name->length, false));
        m1_lookup_own(as, term->name)->is_excused = true;
    } else {
        name_location(as, term);
    }
}
