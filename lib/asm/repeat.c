// The statement `repeat count, range`, whose range is the rest of the line.

#include "asm/repeat.h"

#include "asm/expression.h"
#include "asm/limit.h"
#include "asm/macro.h"
#include "asm/report.h"
#include "asm/statement.h"

static const M1Cell *end_of_range(M1Assembler *as, const M1Cell *repeat, const M1Cell *end) {
    const M1Cell *cell = repeat + 1;
    while (cell < end && cell->gap < M1_GAP_LINE) {
        cell = (cell->kind == M1_CELL_DEFINE ? m1_macro_end(cell) : cell) + 1;
    }
    m1_limit_steps(as, (size_t)(cell - repeat), repeat->span);
    return cell;
}

static uint32_t count_of(M1Assembler *as, const M1Cell *cell) {
    M1Value value = m1_expression(as, cell, 0, "usr");
    as->pass.doubts += value.traits & M1_DOUBTFUL && !as->pass.defining;
    as->pass.surprises +=
        m1_cell_size(cell) != 1 || m1_walk_terms(as, cell)->kind != M1_TERM_NUMBER;
    if (!m1_cell_size(cell) || (cell->end != M1_END_COMMA && cell->end != M1_END_TAB) ||
        cell->comment_after_space) {
        M1Diagnostic *report =
            m1_report(as, M1_E_BAD_REPEAT, cell->span, "'repeat' needs a count and then a comma");
        m1_report_advice(as, m1_report_code(report, cell->end > M1_END_COMMA ? "ilf" : ""),
                         "as in 'repeat 3, ral 1s'");
        return 0;
    }
    if (value.traits & M1_DOUBTFUL && as->dialect->refuses_extensions && !m1_walk_is_bound(as)) {
        m1_report_refusal(as, value.traits & M1_UNKNOWN ? "usr" : "", cell->span,
                          "DEC's MACRO must know a repeat count in pass 1");
    }
    if (m1_word_to_int(value.word) < 0 && !(value.traits & M1_DOUBTFUL)) {
        m1_report_code(m1_report(as, M1_E_BAD_REPEAT, cell->span,
                                 "the repeat count is negative: -%o", m1_word_negate(value.word)),
                       "ilr");
    }
    if (as->pass.is_compiling && as->pass.settling_level == 1) {
        m1_report(as, M1_W_MACRO_SYMBOL, cell->span,
                  "DEC's MACRO settles this count at the definition, with each dummy as 0; "
                  "write the repeat round the call");
    }
    return m1_word_is_negative(value.word) ? 0 : value.word;
}

static bool leaves_line(M1Assembler *as, const M1Cell *cell) {
    m1_limit_steps(as, cell->span.length / 16, cell->span);
    return cell->kind == M1_CELL_DEFINE ||
           memchr(m1_source_text(as->diags->sources, cell->span), '\n', cell->span.length);
}

static void check_range(M1Assembler *as, const M1Cell *repeat, const M1Cell *end, uint32_t count) {
    if (as->dialect->refuses_extensions && end->gap < M1_GAP_LINE && count != 1) {
        m1_report_refusal(
            as, count ? "ilf" : "ils", end->span,
            "DEC's MACRO takes this for part of the repeat; give it a line of its own");
    }
    for (const M1Cell *cell = repeat + 1; cell < end; cell++) {
        if (count == 0 && cell->kind == M1_CELL_START && m1_walk_is_real(as)) {
            m1_report(as, M1_E_BAD_START, cell->span,
                      "a tape ends at 'start', so that cannot be skipped");
        }
        if (as->dialect->refuses_extensions && count == 0 && leaves_line(as, cell)) {
            m1_report_refusal(as, cell->kind == M1_CELL_DEFINE ? "ilf" : "", cell->span,
                              "DEC's MACRO would skip only to the end of this line");
        }
        if (as->pass.call && cell->gap == M1_GAP_TAB && cell->kind != M1_CELL_REMARK &&
            count != 1 && as->pass.is_final && !as->dialect->binds_at_definition &&
            (cell > repeat + 1 || repeat->end == M1_END_COMMA)) {
            M1Diagnostic *report = m1_report(
                as, M1_W_REPEAT_TAB, cell->span,
                "this is repeated too; in a macro, simtools macro1 ends the range at the tab");
            m1_report_advice(as, report,
                             "if it should be assembled once, give it a line of its own");
            return;
        }
    }
}

// A definition that binds nothing needs only the size of the range, and what its syllables mean,
// even if the count is 0 here: a call may give another.
static void survey(M1Assembler *as, const M1Cell *repeat, const M1Cell *end, uint32_t count) {
    uint32_t first = as->pass.location;
    m1_statement_walk_inside(as, repeat + 1, end, 1, repeat->span);
    as->pass.location = first + (as->pass.location - first) * count;
}

const M1Cell *m1_repeat(M1Assembler *as, const M1Cell *cell, const M1Cell *end) {
    end = end_of_range(as, cell, end);
    uint32_t count = 0;
    if (m1_walk_is_bound(as) && m1_cell_size(cell)) {
        count = m1_walk_binding(as->pass.call->macro, m1_walk_terms(as, cell))->count;
    } else {
        count = count_of(as, cell);
    }
    if (as->pass.defining && m1_cell_size(cell)) {
        m1_walk_binding(as->pass.defining, m1_walk_terms(as, cell))->count = count;
    }
    if (as->pass.repeats && as->dialect->refuses_extensions) {
        m1_report_refusal(as, "ilr", cell->span, "DEC's MACRO allows no repeat inside a repeat");
        return end;
    }
    check_range(as, cell, end, count);
    as->pass.repeats++;
    if (as->pass.defining && !as->pass.is_compiling) {
        survey(as, cell, end, count);
    } else {
        m1_statement_walk_inside(as, cell + 1, end, count, cell->span);
    }
    as->pass.repeats--;
    return end;
}
