// The ends of a source tape: its title and its `start`, and where the program then starts.

#include "asm/ends.h"

#include "asm/core.h"
#include "asm/expression.h"
#include "asm/limit.h"
#include "asm/reader.h"
#include "asm/remarks.h"
#include "asm/report.h"
#include "syntax/guess.h"

void m1_ends_title(M1Assembler *as, const M1Cell *cell) {
    m1_remarks_pass(as, cell);
    m1_limit_record(as, cell->span);
    const char *title = m1_source_text(as->diags->sources, cell->span);
    if (!cell->remarks && m1_guess_title_may_be_code(&as->syntax.names, title, cell->span.length)) {
        m1_remarks_tell_one(as, (M1Remark){cell->span, M1_REMARK_CODE_IS_TITLE, true});
    }
    if (m1_core_event(as, M1_EVENT_TITLE, 0, cell->span)) {
        as->pass.first_of_tape = (uint32_t)as->assembly->events.count;
    }
    if (cell->gap == M1_GAP_FILE && as->pass.is_decimal) {
        as->pass.inherited_decimal = cell->span;
    }
}

void m1_ends_start(M1Assembler *as, const M1Cell *cell) {
    M1Pass *pass = &as->pass;
    if (m1_walk_macro(as) || (pass->repeats && as->dialect->refuses_extensions)) {
        m1_report_code(m1_report(as, M1_E_BAD_START, cell->span, "'start' cannot stand in a %s",
                                 m1_walk_macro(as) ? "macro" : "repeat"),
                       "ils");
        return;
    }
    M1Value value = m1_expression(as, cell, 0, "uss");
    if (cell->end > M1_END_NEWLINE) {
        m1_report_code(m1_report(as, M1_E_BAD_START, cell->span,
                                 "the address after 'start' must end with a tab or the line"),
                       "ilf");
    }
    m1_limit_record(as, cell->span);
    M1Event *event = m1_core_event(as, M1_EVENT_START, value.word & M1_ADDRESS_MASK, cell->span);
    if (!event) {
        return;
    }
    event->place = value.place;
    if (value.traits & M1_UNKNOWN) {
        value.word = 0;
    }
    if (value.word > M1_ADDRESS_MASK && as->dialect->refuses_extensions) {
        m1_report_refusal(as, "", cell->span,
                          "%o is no address, and DEC's MACRO would punch no jump to it",
                          value.word);
    } else if (value.word > M1_ADDRESS_MASK) {
        m1_report(as, M1_W_START_ADDRESS, cell->span,
                  "%o is no address, so the program starts at %o", value.word, event->value);
    }
    m1_reader_check(as, cell);
    M1Image *image = &as->assembly->image;
    event->has_address = m1_cell_size(cell) > 0;
    if (event->has_address || as->dialect->last_start_wins) {
        image->start = event->value;
        image->has_start |= event->has_address;
    }
    if (event->has_address) {
        pass->earlier_start = pass->start;
        pass->start = cell->span;
    }
    pass->last_start = cell->span;
}

void m1_ends_check_start(M1Assembler *as) {
    const M1Pass *pass = &as->pass;
    uint32_t address = as->assembly->image.start;
    if (as->kind != M1_UNIT_PROGRAM || !pass->last_start.start) {
        return;
    }
    if (!pass->start.start) {
        if (as->diags->errors == 0) {
            m1_report(as, M1_W_START_ADDRESS, pass->last_start,
                      "no 'start' gives an address, so the program starts at 0; write the "
                      "address after it");
        }
        return;
    }
    bool last_is_bare = pass->start.start != pass->last_start.start;
    if (last_is_bare || pass->earlier_start.start) {
        M1Diagnostic *report =
            m1_report(as, M1_W_START_ADDRESS, last_is_bare ? pass->start : pass->earlier_start,
                      "a tape before the last gives a start address; all the tapes load, and "
                      "the program starts at %o",
                      address);
        m1_diag_note(as->diags, report, pass->last_start,
                     "other assemblers differ here; give the address on this last 'start' only");
    }
}
