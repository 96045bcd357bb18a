// The two ends of a source tape: its title, and the `start` that gives the address at which the
// program begins. The parser marks each line that could be a title, and it is one if no tape is
// open when the walk comes to it. So a file that lacks `start` goes on in the next.

#include "asm/state.h"

// Returns the first cell from here on that is no part of a comment, in the same file.
static const M1Cell *skip_comments(const M1Cell *cell) {
    while ((cell->kind == M1_CELL_TITLE || cell->kind == M1_CELL_COMMENT) &&
           cell->gap != M1_GAP_FILE) {
        cell = cell->kind == M1_CELL_COMMENT ? m1_cell_after(cell, M1_GAP_LINE) : cell + 1;
    }
    return cell;
}

static M1Span span_of_line(M1Assembler *as, const M1Cell *cell) {
    const char *text = m1_source_text(as->diags->sources, cell->span);
    return (M1Span){cell->span.start, (uint32_t)strcspn(text, "\n")};
}

// Returns the next `start` in this file, or #include that may hold one, or else the first cell of
// the next file.
static const M1Cell *find_start(M1Assembler *as, const M1Cell *cell) {
    while (cell->gap != M1_GAP_FILE && cell->kind != M1_CELL_INCLUDE &&
           !m1_statement_is(as, cell, M1_PSEUDO_START)) {
        cell = skip_comments(cell + 1);
    }
    return cell;
}

// What follows a file's last `start` may be comments and one line of prose. Returns the first cell
// of anything more, or NULL.
static const M1Cell *trailing_code(M1Assembler *as, const M1Cell *title) {
    const M1Cell *first = skip_comments(title + 1);
    while (first->kind == M1_CELL_ENDIF) {
        first = skip_comments(first + 1);
    }
    if (first->gap == M1_GAP_FILE) {
        return NULL;
    }
    const M1Cell *end = m1_cell_after(first, M1_GAP_LINE);
    return first->kind != M1_CELL_EXPRESSION || skip_comments(end)->gap != M1_GAP_FILE ||
                   m1_prose_may_be_code(as, first, end)
               ? first
               : NULL;
}

// Returns whether no further tape begins at this title, but only the text after the last one.
static bool ends_file(M1Assembler *as, const M1Cell *title) {
    const M1Cell *end = m1_cell_after(title, M1_GAP_LINE);
    const M1Cell *next =
        find_start(as, skip_comments(m1_prose_is_code(as, title + 1, end) ? title + 1 : end));
    if (next->gap != M1_GAP_FILE) {
        return false;
    }
    const M1Cell *code = trailing_code(as, title);
    bool is_unread = as->dialect.text_after_start_is_unread;
    if (code && !is_unread && (next != m1_tree_end(as->context.tree) || as->diags->inclusion)) {
        return false; // This tape goes on in the next file, or in the one that includes this.
    }
    if (code) {
        m1_remark_report(as, is_unread ? M1_REMARK_UNREAD : M1_REMARK_AFTER_START,
                         span_of_line(as, code));
    }
    return true;
}

// Returns whether the title is assembled. Pass 1 decides, since pass 2 knows more names.
static bool is_code(M1Assembler *as, const M1Cell *title, const M1Cell *end) {
    uint32_t *decision = m1_map_at(&as->unit.titles, as->arena, title->span.start);
    if (!*decision) {
        *decision = 1U + (!as->dialect.title_is_never_code && m1_prose_is_code(as, title + 1, end));
    }
    if (*decision == 2) {
        m1_remark_report(as, M1_REMARK_TITLE_IS_CODE, title->span);
    } else if (as->pass.is_final && m1_prose_may_be_code(as, title + 1, end)) {
        m1_remark_report(as, M1_REMARK_CODE_IS_TITLE, title->span);
    }
    return *decision == 2;
}

void m1_tapes_suspect_title(M1Assembler *as, const M1Cell *cell, M1TitleCause cause) {
    if (cell < as->context.end && cell->kind == M1_CELL_EXPRESSION &&
        m1_prose_may_be_title(as, cell, m1_cell_after(cell, M1_GAP_LINE))) {
        as->unit.misplaced_title = span_of_line(as, cell);
        as->unit.title_cause = cause;
    }
}

// Words after a `start` in an included file open a tape again, with no title.
static bool is_open(const M1Assembler *as) {
    return as->pass.tapes.is_open || as->pass.core.location != as->pass.tapes.end_location;
}

const M1Cell *m1_run_title(M1Assembler *as, const M1Cell *cell) {
    const M1Cell *end = m1_cell_after(cell, M1_GAP_LINE);
    bool is_title = !is_open(as) && !as->context.macro;
    if (is_title && cell->gap != M1_GAP_FILE && ends_file(as, cell)) {
        return m1_cell_after(cell, M1_GAP_FILE);
    }
    bool is_assembled = !is_title || is_code(as, cell, end);
    if (is_title) {
        M1Span span = {cell->span.start, is_assembled ? 0 : cell->span.length};
        as->pass.tapes.is_open = true;
        m1_count_record(as, span);
        if (m1_core_event(as, M1_EVENT_TITLE, 0, span)) {
            as->pass.core.first_of_tape = (uint32_t)as->unit.assembly->events.count;
        }
        if (cell->gap == M1_GAP_FILE && as->pass.radix.is_decimal) {
            as->pass.radix.inherited = span;
        }
        if (span.length && (cell + 1 == end || cell[1].kind == M1_CELL_COMMENT)) {
            m1_tapes_suspect_title(as, skip_comments(end), M1_TITLE_IS_TAKEN);
        }
    } else if (cell->gap == M1_GAP_FILE && cell + 1 < end) {
        m1_tapes_suspect_title(as, cell + 1, M1_TITLE_IN_OPEN_TAPE);
    }
    if (is_assembled && cell->is_sure_title) {
        m1_symbols_declare(as, cell + 1, end);
    }
    return is_assembled ? cell + 1 : end;
}

static void set_start(M1Assembler *as, const M1Cell *cell, M1Value value) {
    M1Tapes *tapes = &as->pass.tapes;
    bool is_whole = as->has_fields && value.word < M1_ADDRESSES && !value.instructions;
    M1Event *event = m1_core_event(
        as, M1_EVENT_START, is_whole ? value.word : value.word & M1_ADDRESS_MASK, cell->span);
    if (!event) {
        return;
    }
    if (value.word != event->value && !(value.traits & M1_UNKNOWN)) {
        m1_report(as, M1_W_START_ADDRESS, cell->span,
                  "%o is no address, so the program starts at %o", value.word, event->value);
    }
    event->place = value.place;
    event->has_address = m1_cell_size(cell) > 1;
    if (event->has_address) {
        as->unit.assembly->image.start = event->value;
        as->unit.assembly->image.has_start = true;
        tapes->earlier_start = tapes->start;
        tapes->start = cell->span;
    }
    tapes->last_start = cell->span;
}

const M1Cell *m1_run_start(M1Assembler *as, const M1Cell *cell) {
    if (as->context.macro) {
        m1_report(as, M1_E_START_IN_MACRO, cell->span, "'start' cannot stand in a macro");
        return cell + 1;
    }
    M1Value value = *m1_expression_value(as, m1_cell_expression(as, cell, 1), M1_FOR_START);
    const M1Cell *rest = cell + 1;
    const M1Cell *end = m1_cell_after(cell, M1_GAP_LINE);
    if (cell->end > M1_END_NEWLINE) {
        m1_report(as, M1_E_START_END, cell->span,
                  "the address after 'start' must end with a tab or the line");
    } else if (rest < end && rest->kind == M1_CELL_EXPRESSION &&
               (m1_cell_size(cell) == 1 || m1_prose_is_code(as, rest, end))) {
        m1_remark_report(as, M1_REMARK_START_THEN_TAB, rest->span);
    }
    m1_count_record(as, cell->span);
    set_start(as, cell, value);
    as->pass.tapes.is_open = false;
    as->pass.tapes.end_location = as->pass.core.location;
    return end;
}

void m1_tapes_check_end(M1Assembler *as) {
    const M1Tapes *tapes = &as->pass.tapes;
    const M1Assembly *assembly = as->unit.assembly;
    if (as->unit.kind != M1_UNIT_PROGRAM || as->options.start_is_optional) {
        return;
    }
    if (is_open(as)) {
        size_t count = assembly->file_count;
        while (count > 1 && !assembly->files[count - 1]->size) {
            count--;
        }
        const M1File *last = assembly->files[count - 1];
        m1_report(as, M1_E_NO_START, m1_source_span(last, last->size - 1, 1),
                  "the source ends without a 'start' line\n"
                  "end it with 'start' and the address at which the program begins");
    } else if (!tapes->start.start) {
        if (tapes->last_start.start && as->diags->errors == 0) {
            m1_report(as, M1_W_START_ADDRESS, tapes->last_start,
                      "no 'start' gives an address, so the program starts at 0; write the "
                      "address after it");
        }
    } else if (tapes->start.start != tapes->last_start.start || tapes->earlier_start.start) {
        bool last_is_bare = tapes->start.start != tapes->last_start.start;
        M1Diagnostic *report =
            m1_report(as, M1_W_START_ADDRESS, last_is_bare ? tapes->start : tapes->earlier_start,
                      "a tape before the last gives a start address; all the tapes load, and "
                      "the program starts at %o",
                      assembly->image.start);
        m1_diag_note(as->diags, report, tapes->last_start,
                     "other assemblers differ here; give the address on this last 'start' only");
    }
}
