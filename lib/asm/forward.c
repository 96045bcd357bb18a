// Pass 1 takes what is undefined as 0, and pass 2 begins with the values that pass 1 left. So in
//
//         sub nx1
//     nx1=mtb nob
//     mtb,    0
//
// the `sub` gets a value of nx1 that was never right, as it did in Spacewar! 4. The word is kept,
// since published programs hold it. Each such assignment leaves a doubt, which points to the doubt
// of the symbol that it used, and the warning follows that chain back to the missing symbol.

#include "asm/state.h"

enum { LINKS_SHOWN = 6 };

struct M1Doubt {
    const M1Entry *entry;
    M1Span span; // The assignment.
    M1Word word;
    const M1Entry *blamed; // The symbol that made it doubtful; NULL for a constant or the location.
    const M1Doubt *cause;  // That symbol's own doubt, unless it was undefined or unplaced.
    const M1Doubt *root;   // The end of that chain,
    uint32_t length;       // and how long it is.
    bool is_storage;       // The value needs the address of a constant or a variable.
};

const M1Doubt *m1_forward_doubt(M1Assembler *as, const M1Entry *entry, M1Span span, M1Value value) {
    M1Doubt *doubt = M1_NEW(as->arena, M1Doubt, 1);
    const M1Entry *blamed = as->pass.evaluation.blamed;
    const M1Doubt *cause = blamed ? blamed->doubt : NULL;
    *doubt = (M1Doubt){entry,
                       span,
                       value.word,
                       blamed,
                       cause,
                       cause ? cause->root : doubt,
                       cause ? cause->length + 1 : 1,
                       value.traits & M1_UNPLACED};
    return doubt;
}

void m1_forward_use(M1Assembler *as, M1Entry *entry, M1Span span) {
    if (as->pass.mode == M1_MODE_DEFINE && !as->dialect.compiles_macros) {
        return;
    }
    uint32_t *is_known = m1_map_at(&as->pass.forward.places, as->arena, span.start);
    if (!*is_known) {
        *is_known = true;
        M1_PUSH(as->arena, &as->pass.forward.uses) =
            (M1StaleUse){entry, entry->doubt, entry->value.word, span, m1_context_frame(as)};
    }
}

static void explain_link(M1Assembler *as, M1Diagnostic *report, const M1Doubt *doubt) {
    const char *name = doubt->entry->name.text;
    if (!doubt->blamed) {
        m1_diag_note(as->diags, report, doubt->span,
                     "'%s' comes from %s, which pass 1 did not know at this line", name,
                     doubt->is_storage ? "an address" : "the location");
    } else if (doubt->cause) {
        m1_diag_note(as->diags, report, doubt->span,
                     "pass 1 made '%s' %o from '%s', which was then %o", name, doubt->word,
                     doubt->blamed->name.text, doubt->cause->word);
    } else {
        m1_diag_note(as->diags, report, doubt->span,
                     "pass 1 made '%s' %o from '%s', which %s at this line and counted as 0", name,
                     doubt->word, doubt->blamed->name.text,
                     doubt->blamed->role == M1_ROLE_VARIABLE ? "had no address yet"
                                                             : "was still undefined");
    }
}

static void explain_chain(M1Assembler *as, M1Diagnostic *report, const M1Doubt *doubt) {
    const M1Doubt *root = doubt->root;
    for (int shown = 0; doubt != root && shown < LINKS_SHOWN; shown++, doubt = doubt->cause) {
        explain_link(as, report, doubt);
    }
    if (doubt != root) {
        m1_diag_note(as->diags, report, (M1Span){0}, "and so on, through %u more assignments",
                     doubt->length - 1);
    }
    explain_link(as, report, root);
    if (root->blamed && root->blamed->span.start && root->blamed != root->entry) {
        m1_diag_note(as->diags, report, root->blamed->span, "'%s' is only defined here, as %o",
                     root->blamed->name.text, root->blamed->value.word);
    }
}

// Returns whether the symbol that the chain began without is one of those in it.
static bool is_circular(M1Assembler *as, const M1Doubt *doubt) {
    m1_count_steps(as, doubt->length, doubt->span);
    const M1Entry *missing = doubt->root->blamed;
    for (; doubt; doubt = doubt->cause) {
        if (doubt->entry == missing) {
            return true;
        }
    }
    return false;
}

void m1_forward_explain(M1Assembler *as) {
    for (size_t i = 0; i < as->pass.forward.uses.count && !as->unit.is_stopped; i++) {
        const M1StaleUse *use = &as->pass.forward.uses.items[i];
        const M1Entry *missing = use->doubt->root->blamed;
        const char *name = use->entry->name.text;
        M1Word final = use->entry->value.word;
        M1DiagId id = use->doubt->is_storage ? M1_E_FORWARD_STORAGE : M1_W_FORWARD_REFERENCE;
        // A symbol that is never defined has had its own error.
        if ((missing && missing->role == M1_ROLE_NONE) || as->unit.has_cycle ||
            !m1_report_is_wanted(as, id, use->span)) {
            continue;
        }
        M1Diagnostic *report = NULL;
        bool is_cycle = is_circular(as, use->doubt);
        if (use->word != final || use->doubt->is_storage) {
            report =
                m1_report(as, id, use->span,
                          "'%s' is %o here, which is its value from pass 1; its final value is %o",
                          name, use->word, final);
        } else if (is_cycle) {
            report = m1_report(as, id, use->span,
                               "'%s' is %o here only because pass 1 began it without a value: "
                               "it depends on itself",
                               name, use->word);
        }
        if (report) {
            report->frame = use->frame;
            explain_chain(as, report, use->doubt);
            m1_diag_note(
                as->diags, report, (M1Span){0}, "%s",
                use->doubt->is_storage ? "use it only below its assignment"
                : is_cycle             ? "give it a value above this line"
                           : "move the assignments below what they use, or give --resolve-forward");
        }
    }
}

static void report_cycle(M1Assembler *as, const M1Doubt *first) {
    M1Diagnostic *report =
        m1_report(as, M1_E_FORWARD_CYCLE, first->span,
                  "'%s' depends on itself, and can never be settled", first->entry->name.text);
    const M1Doubt *next = first->blamed->doubt;
    for (int shown = 0; next != first && shown < LINKS_SHOWN; shown++, next = next->blamed->doubt) {
        m1_diag_note(as->diags, report, next->span, "it needs '%s', which needs '%s'",
                     next->entry->name.text, next->blamed->name.text);
    }
    as->unit.has_cycle = true;
}

// No further pass would settle what is still doubtful. Following the blame from one such symbol to
// the next ends at one that is undefined, which pass 2 reports, or comes round again.
void m1_forward_report_cycle(M1Assembler *as) {
    M1Map trails = {0};
    for (size_t i = 0;
         i < as->table.symbols.count && as->pass.forward.doubts && !as->unit.has_cycle; i++) {
        const M1Doubt *doubt = as->table.symbols.items[i]->doubt;
        for (; doubt && doubt->blamed && !doubt->is_storage; doubt = doubt->blamed->doubt) {
            uint32_t *trail = m1_map_at(&trails, as->arena, (uintptr_t)doubt);
            if (*trail == i + 1) {
                report_cycle(as, doubt);
            }
            if (*trail) {
                break;
            }
            *trail = (uint32_t)i + 1;
        }
    }
}
