// What a comma does outside a call: it names the location, or checks it.

#include "asm/tag.h"

#include "asm/define.h"
#include "asm/expression.h"
#include "asm/lookup.h"
#include "asm/remarks.h"
#include "asm/report.h"
#include "asm/undefined.h"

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
        // A tag in a macro's body is a distance, which becomes a place when R is added to it.
        M1PlaceSum place = {.sum = (uint16_t)word, .count = role == M1_ROLE_TAG};
        m1_define(as, entry, role, (M1Value){.word = word, .traits = traits, .place = place}, span);
    }
}

static void name_location(M1Assembler *as, const M1Term *term) {
    M1Pass *pass = &as->pass;
    if (term->has_overbar && !term->has_dot_overbar) {
        if (as->dialect->refuses_extensions) {
            bool is_new = m1_lookup_own(as, term->name)->role == M1_ROLE_NONE;
            m1_report_refusal(as, is_new ? "mdt" : "mdv", m1_term_span(term),
                              "DEC's MACRO would make a variable of this label too");
        } else {
            m1_report(as, M1_W_OVERBAR_ON_LABEL, m1_term_span(term),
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

void m1_tag_define_uncalled(M1Assembler *as) {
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
    bool is_undefined =
        value.traits & M1_UNKNOWN && pass->blamed && pass->is_final && !pass->blamed->is_excused;
    if (is_undefined && pass->blamed->name->is_symbol && as->dialect->refuses_extensions) {
        m1_report_refusal(as, "mdt", cell->span, "pass 1 could give '%s' no value for this check",
                          pass->blamed->name->text);
    } else if (is_undefined) {
        M1Diagnostic *report =
            m1_report(as, M1_W_UNDEFINED_CHECK, cell->span,
                      "'%s' is not defined, so this comma checks nothing and defines nothing",
                      pass->blamed->name->text);
        m1_report_advice(as, report, "a label is one name with the comma straight after it");
    } else if (!(value.traits & M1_DOUBTFUL) && !pass->location_is_unknown && !pass->is_move_told &&
               value.word != location && value.word != offset) {
        bool follows_failure = cell->gap == M1_GAP_NONE && pass->failed_check == cell - 1;
        pass->failed_check = cell;
        if (follows_failure) {
            return;
        }
        M1Diagnostic *report = m1_report(as, M1_E_LOCATION_CHECK, cell->span,
                                         "the comma checks that the location is %o, but it is %o",
                                         value.word, location);
        m1_report_advice(
            as, report,
            "a tab or a new line separates words; commas are for labels and a macro's arguments");
    }
}

void m1_tag(M1Assembler *as, const M1Cell *cell) {
    const M1Term *term = m1_walk_sole_name(as, cell);
    if (m1_walk_is_bound(as) || !m1_remarks_pass(as, cell)) {
        return;
    }
    const M1Argument *dummy = term ? m1_walk_dummy(as, term) : NULL;
    as->pass.surprises += dummy != NULL;
    if (as->pass.defining && as->dialect->short_names && term && term->name->has_capital &&
        term->name->length <= M1_SHORT_NAME) {
        m1_report_refusal(as, dummy ? "" : "uds", cell->span,
                          "in a macro, DEC's MACRO takes no label with a capital");
    } else if (dummy && dummy->name && !as->pass.defining) {
        // The call has named a label of its own, which is no offset.
        if (!as->pass.location_is_unknown) {
            set_tag(as, dummy->name, M1_ROLE_TAG, as->pass.location & M1_ADDRESS_MASK);
        }
    } else if (!term || dummy) {
        check_location(as, cell);
    } else if (cell->space_before_end) {
        M1Diagnostic *report = m1_report(as, M1_E_BAD_EXPRESSION, cell->span,
                                         "no space may stand between a label and its comma");
        m1_report_code(report, m1_undefined_code(as, term->name->length, false));
        m1_lookup_own(as, term->name)->is_excused = true;
    } else {
        name_location(as, term);
    }
}
