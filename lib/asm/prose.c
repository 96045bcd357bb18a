// Macro drops some text unread: a title, a comment, and whatever follows the last `start`. People
// put code there by mistake, and prose where code is due. The functions here tell the two apart by
// the form of a line, and by how many of its names the program has.

#include "asm/state.h"

#include "pdp1/instructions.h"

// The count for a cell that could not be assembled whatever its names meant.
enum { NEVER_CODE = 100 };

static bool is_permanent(M1Assembler *as, const char *text, size_t length) {
    char lower[sizeof m1_instructions->name];
    for (size_t i = 0; i < length && i < sizeof lower; i++) {
        lower[i] = (char)(text[i] | 0x20);
    }
    const M1Entry *entry = length < sizeof lower ? m1_symbols_find(as, lower, length) : NULL;
    return entry && entry->role == M1_ROLE_PERMANENT;
}

static bool is_known(const M1Name *name) {
    const M1Entry *entry = m1_name_entry(name);
    return entry->role != M1_ROLE_NONE || entry->is_declared || entry->is_macro_name;
}

// Counts the names in a cell that mean nothing. `tag` is one that its own line defines, or NULL.
static unsigned count_unknown_names(M1Assembler *as, const M1Cell *cell, const M1Term *tag) {
    if (cell->kind != M1_CELL_EXPRESSION || !m1_cell_size(cell)) {
        return NEVER_CODE;
    }
    for (const M1Remark *remark = m1_cell_remarks(as, cell); remark < m1_cell_remarks(as, cell + 1);
         remark++) {
        if (remark->kind != M1_REMARK_DOT_OVERBAR && remark->kind != M1_REMARK_SLASH_ALONE) {
            return NEVER_CODE;
        }
    }
    unsigned count = 0;
    for (const M1Term *term = m1_cell_terms(as, cell); term < m1_cell_terms(as, cell + 1); term++) {
        const M1Name *name = term->kind == M1_TERM_NAME ? term->name : NULL;
        if (name && name->fit != M1_FIT_LOOSE && m1_lookup_syllable(as, term)) {
            term += m1_pseudo_takes_characters(name->pseudo); // Its data may look like a name.
        } else if (name && !term->has_overbar && !(tag && name == tag->name)) {
            count += !is_known(name) && !is_known(name->lower);
        }
    }
    return count;
}

static bool is_expression(M1Assembler *as, const M1Cell *cell, const M1Term *tag, unsigned slack) {
    return cell->end <= M1_END_NEWLINE && count_unknown_names(as, cell, tag) <= slack;
}

// Returns the name that begins the cell, with no sign before it, or NULL.
static const M1Name *head_of(const M1Assembler *as, const M1Cell *cell) {
    return cell->has_head ? m1_cell_terms(as, cell)->name : NULL;
}

// A pseudo-instruction that is a whole statement, such as `decimal`, counts as an instruction.
static bool is_instruction(M1Assembler *as, const M1Cell *cell, const M1Term *tag, unsigned slack) {
    const M1Name *head = head_of(as, cell);
    if (head && head->fit == M1_FIT_WHOLE) {
        return cell->is_name && cell->end <= M1_END_NEWLINE &&
               (head->pseudo >= M1_PSEUDO_CONSTANTS || m1_pseudo_is_radix(head->pseudo));
    }
    const M1Entry *entry = head ? m1_name_entry(head->lower) : NULL;
    return entry && entry->role == M1_ROLE_PERMANENT && entry->value.instructions &&
           is_expression(as, cell, tag, slack);
}

static const M1Term *tag_of(const M1Assembler *as, const M1Cell *cell) {
    return cell->end == M1_END_COMMA && !cell->space_before_end ? m1_cell_name(as, cell) : NULL;
}

// Returns whether any of these blanks stands straight before the cell, on its line.
static bool follows(const M1Assembler *as, const M1Cell *cell, const char *blanks) {
    M1Span at = cell->span;
    for (; !m1_source_begins_line(as->diags->sources, at); at.start--) {
        char before = m1_source_text(as->diags->sources, at)[-1];
        if (before != ' ' || strchr(blanks, ' ')) {
            return strchr(blanks, before);
        }
    }
    return false;
}

// `slack` is how many names may mean nothing.
static bool has_form_of_code(M1Assembler *as, const M1Cell *cell, const M1Cell *end,
                             unsigned slack) {
    const M1Cell *next = cell + 1;
    if (cell == end) {
        return false;
    }
    if (cell->end == M1_END_EQUALS) {
        return cell->is_name && !cell->space_before_end &&
               is_expression(as, next, m1_cell_terms(as, cell), 0);
    }
    if (cell->end == M1_END_SLASH) {
        // `100/5` and `3/4/63` could be origins too, but nobody writes one so.
        return count_unknown_names(as, cell, NULL) <= slack &&
               (next == end || next->gap != M1_GAP_NONE || next->kind != M1_CELL_EXPRESSION ||
                tag_of(as, next) || is_instruction(as, next, NULL, slack) ||
                (follows(as, next, " ") && is_expression(as, next, NULL, 0)));
    }
    const M1Term *tag = tag_of(as, cell);
    cell += tag != NULL;
    return cell < end && follows(as, cell, "\t") && is_instruction(as, cell, tag, slack);
}

bool m1_prose_is_code(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    return has_form_of_code(as, cell, end, 0);
}

// Returns whether `define` or `dimension` has a name after it, and then only short ones.
static bool has_list(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    M1Expression first = m1_statement_operand(as, cell);
    const M1Cell *last = m1_cell_last_of_list(first.cell);
    bool fits = last < end && first.first < first.end && last->end <= M1_END_NEWLINE;
    for (const M1Term *term = first.first + 1; fits && term < m1_cell_terms(as, last + 1); term++) {
        if (term->kind == M1_TERM_CONSTANT) {
            break;
        }
        fits = term->length <= M1_SHORT_NAME && (term < first.end ? term == first.first + 1 : true);
    }
    return fits;
}

bool m1_prose_may_be_code(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    if (cell == end || has_form_of_code(as, cell, end, 1)) {
        return cell < end;
    }
    const M1Term *tag = tag_of(as, cell);
    cell += tag != NULL;
    if (cell == end || cell->kind != M1_CELL_EXPRESSION) {
        return tag;
    }
    bool is_set_off = tag || follows(as, cell, "\t");
    const M1Name *head = head_of(as, cell);
    M1Pseudo keyword = head && head->fit == M1_FIT_WHOLE ? head->pseudo : M1_PSEUDO_NONE;
    if (keyword == M1_PSEUDO_DEFINE || keyword == M1_PSEUDO_DIMENSION) {
        return has_list(as, cell, end);
    }
    if (keyword == M1_PSEUDO_REPEAT || keyword == M1_PSEUDO_TEXT) {
        const char *after = m1_source_text(as->diags->sources, cell->span) + head->length;
        int next = after[strspn(after, " ")] | 0x20;
        return is_set_off && *after == ' ' && (next < 'a' || next > 'z');
    }
    return is_instruction(as, cell, tag, follows(as, cell, " ") && !tag) ||
           (is_set_off && is_expression(as, cell, tag, 0));
}

bool m1_prose_may_be_title(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    unsigned unknown_names = 0;
    for (const M1Cell *at = cell; at < end && at->kind == M1_CELL_EXPRESSION; at++) {
        const M1Name *head = head_of(as, at);
        if (at->end == M1_END_EQUALS || (head && head->fit != M1_FIT_LOOSE) ||
            (follows(as, at, "\t") && is_instruction(as, at, NULL, NEVER_CODE))) {
            return false;
        }
        unknown_names += count_unknown_names(as, at, NULL);
    }
    return unknown_names > follows(as, cell + (tag_of(as, cell) && cell + 1 < end), "\t") &&
           !has_form_of_code(as, cell, end, 1);
}

// Returns whether a comment's words are code that the slash puts out of use on purpose.
static bool is_commented_out(M1Assembler *as, M1Span comment) {
    const char *text = m1_source_text(as->diags->sources, comment);
    const char *first = text + strspn(text, "/ ");
    const char *end = text + comment.length;
    while (end > first && end[-1] == ' ') {
        end--;
    }
    return first == end || end[-1] == ',' || end[-1] == '/' ||
           is_permanent(as, first, strcspn(first, " \t+-(,."));
}

// In a macro's body a tab ends a comment, as it does everywhere in DEC's MACRO. Elsewhere the
// comment takes the whole line.
const M1Cell *m1_run_comment(M1Assembler *as, const M1Cell *cell) {
    if (as->context.macro || as->dialect.comment_ends_at_tab) {
        m1_remark_report(as, M1_REMARK_CODE_AFTER_COMMENT,
                         (M1Span){cell->span.start + cell->span.length, 1});
        return cell + 1;
    }
    const M1Cell *end = m1_cell_after(cell, M1_GAP_LINE);
    const M1Cell *tail = cell + 1;
    if (as->pass.is_final && tail < end && head_of(as, tail) && !head_of(as, tail)->pseudo &&
        is_instruction(as, tail, NULL, 0) && !is_commented_out(as, cell->span)) {
        m1_remark_report(as, M1_REMARK_CODE_IN_COMMENT, tail->span);
    }
    return end;
}
