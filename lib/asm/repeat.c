// `repeat count, range` assembles the rest of its line so many times. The count is worked out once,
// and the range is walked afresh at each turn, so an assignment in it can change the next word.

#include "asm/state.h"

const M1Cell *m1_repeat_range_end(M1Assembler *as, const M1Cell *count) {
    const M1Cell *cell = count + 1;
    for (; cell < as->context.end && cell->gap < M1_GAP_LINE; cell++) {
        if (cell->kind == M1_CELL_COMMENT && !as->context.macro &&
            !as->dialect.comment_ends_at_tab) {
            break;
        }
        // A definition that begins in the range belongs to it whole.
        if (m1_statement_is(as, cell, M1_PSEUDO_DEFINE)) {
            const M1Cell *end = m1_macro_find_end(as, m1_statement_operand(as, cell).cell);
            cell = end ? end : cell;
        }
    }
    return cell;
}

static uint32_t count_of(M1Assembler *as, M1Expression count, M1Span span) {
    const M1Cell *cell = count.cell;
    M1Value value = *m1_expression_value(as, count, M1_FOR_COUNT);
    as->pass.forward.doubts += value.traits & M1_DOUBTFUL && as->pass.mode != M1_MODE_DEFINE;
    if (count.first == count.end || (cell->end != M1_END_COMMA && cell->end != M1_END_TAB) ||
        cell->comment_after_space) {
        m1_report(as, M1_E_BAD_REPEAT, span,
                  "'repeat' needs a count and then a comma\n"
                  "as in 'repeat 3, ral 1s'");
        return 0;
    }
    if (m1_word_to_int(value.word) < 0 && !(value.traits & M1_DOUBTFUL)) {
        m1_report(as, M1_E_NEGATIVE_REPEAT, span, "the repeat count is negative: -%o",
                  m1_word_negate(value.word));
    }
    return m1_word_is_negative(value.word) ? 0 : value.word;
}

static void check_range(M1Assembler *as, const M1Context *range, uint32_t count) {
    for (const M1Cell *cell = range->first; cell < range->end; cell++) {
        if (count == 0 && m1_statement_is(as, cell, M1_PSEUDO_START)) {
            m1_report(as, M1_E_BAD_START, cell->span,
                      "a tape ends at 'start', so that cannot be skipped");
            as->unit.is_muted = true;
        }
        if (range->call && m1_cell_has_tab_after(cell - 1) && count != 1 &&
            !as->dialect.compiles_macros && (cell > range->first || cell[-1].end == M1_END_COMMA)) {
            m1_report(
                as, M1_W_REPEAT_TAB, cell->span,
                "this is repeated too; in a macro, simtools macro1 ends the range at the tab\n"
                "if it should be assembled once, give it a line of its own");
            return;
        }
    }
}

const M1Cell *m1_run_repeat(M1Assembler *as, const M1Cell *cell) {
    M1Expression operand = m1_statement_operand(as, cell);
    M1Context range = as->context;
    range.first = operand.cell + 1;
    range.end = m1_repeat_range_end(as, operand.cell);
    range.cause = m1_source_join(cell->span, operand.cell->span);
    range.repeats++;
    uint32_t count = count_of(as, operand, range.cause);
    if (as->pass.mode == M1_MODE_EMIT) {
        check_range(as, &range, count);
    }
    if (as->pass.mode == M1_MODE_DEFINE && !as->dialect.compiles_macros) {
        // One turn shows the size and binds the terms, which a call with another count will need.
        uint32_t first = as->pass.core.location;
        m1_context_walk(as, &range, 1);
        as->pass.core.location = first + (as->pass.core.location - first) * count;
    } else {
        m1_context_walk(as, &range, count);
    }
    return range.end;
}
