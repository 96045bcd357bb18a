// Pass 1 must tell a later symbol from an abbreviation: `star` alone on a line is `start`, but not
// in a game that has a routine of that name further down. So before a stretch of the tree is
// assembled, a quick look through it marks the names that it defines. This gives no name a value.
// It goes into included files, but leaves the branches of a condition until one is chosen.

#include "asm/state.h"

// A program that has its own use for the name of a newer instruction never sees that instruction.
static void declare(M1Assembler *as, const M1Term *name) {
    if (name->name->is_local) {
        return; // It is no abbreviation, and its scope is not known yet.
    }
    M1Entry *entry = m1_term_entry(as, name);
    if (entry->is_newcomer) {
        *entry = (M1Entry){.name = entry->name,
                           .macro = entry->macro,
                           .family = entry->family,
                           .is_macro_name = entry->is_macro_name,
                           .was_permanent = as->context.is_branch};
    }
    entry->is_declared = true;
}

// Returns the pseudo-instruction that the cell plainly begins with.
static M1Pseudo keyword_of(const M1Assembler *as, const M1Cell *cell) {
    const M1Term *head = m1_cell_terms(as, cell);
    return cell->may_be_pseudo && head->name->fit != M1_FIT_LOOSE ? head->name->pseudo
                                                                  : M1_PSEUDO_NONE;
}

// Declares what `define` or `dimension` names, and returns the last cell of its list.
static const M1Cell *declare_list(M1Assembler *as, const M1Cell *cell, bool is_macro) {
    M1Expression item = m1_statement_operand(as, cell);
    bool has_more = true;
    while (has_more && item.first < item.end && item.first->kind == M1_TERM_NAME) {
        if (is_macro) {
            m1_symbols_macro_entry(as, item.first->name)->is_macro_name = true;
        } else {
            declare(as, item.first);
        }
        has_more = !is_macro && m1_list_next(as, &item);
    }
    return m1_cell_last_of_list(item.cell);
}

void m1_symbols_declare(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    bool in_body = as->context.macro != NULL;
    bool in_call = false; // A name before a comma may then be an argument, and no tag.
    for (; cell < end; cell++) {
        bool is_comment =
            cell->kind == M1_CELL_COMMENT && !in_body && !as->dialect.comment_ends_at_tab;
        if (is_comment || cell->is_sure_title) {
            cell = m1_cell_after(cell, M1_GAP_LINE) - 1;
            continue;
        }
        if (cell->kind >= M1_CELL_INCLUDE) {
            if (cell->kind == M1_CELL_INCLUDE && !in_body) {
                m1_include_declare(as, cell);
            }
            cell = m1_condition_pass_over(as, cell, end);
            continue;
        }
        in_call &= cell->gap == M1_GAP_NONE;
        M1Pseudo keyword = keyword_of(as, cell);
        if (keyword == M1_PSEUDO_DEFINE || keyword == M1_PSEUDO_DIMENSION) {
            cell = declare_list(as, cell, keyword == M1_PSEUDO_DEFINE);
        } else if (cell->is_name && !cell->space_before_end &&
                   (cell->end == M1_END_EQUALS || (cell->end == M1_END_COMMA && !in_call))) {
            declare(as, m1_cell_terms(as, cell));
        } else if (cell->has_overbar) {
            for (const M1Term *term = m1_cell_terms(as, cell); term < m1_cell_terms(as, cell + 1);
                 term++) {
                if (term->has_overbar) {
                    declare(as, term);
                }
            }
        }
        in_body = keyword == M1_PSEUDO_DEFINE || (in_body && keyword != M1_PSEUDO_TERMINATE);
        in_call |= cell->end == M1_END_COMMA && keyword != M1_PSEUDO_REPEAT &&
                   (m1_cell_size(cell) != 1 || cell->space_before_end);
    }
}
