// A report is held back in three cases. A macro's body is judged where it is called and not where
// it is defined. A source that only lends its symbols gives no warnings. And after an error that
// spoils a line or the rest of the program, whatever else is wrong there follows from it.

#include "asm/state.h"

static bool lies_in(M1Span span, M1Span outer) {
    return span.start - outer.start < outer.length;
}

static bool is_audible(const M1Assembler *as, M1DiagId id, M1Span span) {
    if (as->unit.is_muted || (as->pass.mode == M1_MODE_DEFINE && !as->dialect.compiles_macros)) {
        return false;
    }
    if (m1_diag_kind(id)->is_warning) {
        return as->unit.kind != M1_UNIT_SYMBOLS && !lies_in(span, as->unit.refused);
    }
    return id == M1_E_NOT_1963 || id == M1_E_UNDEFINED_SYMBOL || !lies_in(span, as->unit.refused);
}

bool m1_report_is_wanted(const M1Assembler *as, M1DiagId id, M1Span span) {
    return is_audible(as, id, span) && m1_diag_wanted(as->diags, id, span);
}

// One error stands for all those in a line that was meant as the title.
static void report_misplaced_title(M1Assembler *as) {
    static const char *const causes[][2] = {
        [M1_TITLE_IS_TAKEN] =
            {"the tape has its title already",
             "the title is the first line, even if that is a comment or only a tab; "
             "move this line to the top, or begin it with a slash"},
        [M1_TITLE_IN_OPEN_TAPE] = {"the file before this one goes on here",
                                   "end that file with 'start', or begin this line with a slash"},
        [M1_TITLE_IN_INCLUDED_FILE] = {"an included file has no title",
                                       "begin this line with a slash"},
    };
    const char *const *cause = causes[as->unit.title_cause];
    m1_diag_report(as->diags, M1_E_MISPLACED_TITLE, as->unit.misplaced_title,
                   "this line reads as a title, but it is assembled, since %s\n%s", cause[0],
                   cause[1]);
}

static M1Diagnostic *with_calls(M1Assembler *as, M1Diagnostic *report) {
    if (report) {
        report->frame = m1_context_frame(as);
    }
    return report;
}

M1Diagnostic *m1_report_va(M1Assembler *as, M1DiagId id, M1Span span, const char *format,
                           va_list values) {
    if (!is_audible(as, id, span)) {
        return NULL;
    }
    if (lies_in(span, as->unit.misplaced_title) && !m1_diag_kind(id)->is_warning) {
        report_misplaced_title(as);
        as->unit.refused = as->unit.misplaced_title;
        return NULL;
    }
    return with_calls(as, m1_diag_vreport(as->diags, id, span, format, values));
}

M1Diagnostic *m1_report(M1Assembler *as, M1DiagId id, M1Span span, const char *format, ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *report = m1_report_va(as, id, span, format, values);
    va_end(values);
    return report;
}

void m1_report_last(M1Assembler *as, const M1Diagnostic *report) {
    as->unit.is_muted |= report != NULL;
}

void m1_report_unfinished(M1Assembler *as, const M1Diagnostic *report) {
    m1_report_last(as, as->options.is_being_typed ? NULL : report);
}

void m1_report_limit(M1Assembler *as, M1Span span, const char *what, int limit) {
    if (!as->unit.is_muted) {
        with_calls(as, m1_diag_report(as->diags, M1_E_LIMIT, span,
                                      "the program expands to more than the limit of %d %s", limit,
                                      what));
    }
    as->unit.is_stopped = as->unit.is_muted = true;
}
