// Reporting from inside the walk. Most things are seen in both passes and at every call, so this is
// also where a report is held back until it is sure, and the list keeps one for each place.

#include "asm/report.h"

static bool is_audible(const M1Assembler *as, M1DiagId id) {
    if (as->is_stopped || (as->pass.defining && !as->dialect->binds_at_definition)) {
        return false; // such a body is judged when it is called
    }
    return !m1_diag_kind(id)->is_warning || as->kind != M1_UNIT_SYMBOLS;
}

bool m1_report_is_wanted(const M1Assembler *as, M1DiagId id, M1Span span) {
    return is_audible(as, id) && m1_diag_wanted(as->diags, id, span);
}

static const M1Frame *frame_of(M1Assembler *as, M1Call *call) {
    if (call && !call->frame) {
        M1Frame *frame = M1_NEW(as->arena, M1Frame, 1);
        *frame = (M1Frame){frame_of(as, call->caller), call->macro->name->text, call->span};
        call->frame = frame;
    }
    return call ? call->frame : NULL;
}

const M1Frame *m1_report_frame(M1Assembler *as) {
    M1Call *call = as->pass.call;
    return !call ? NULL : call->frame ? call->frame : frame_of(as, call);
}

static M1Diagnostic *report(M1Assembler *as, M1DiagId id, M1Span span, const char *format,
                            va_list values) M1_PRINTF(4, 0);
static M1Diagnostic *report(M1Assembler *as, M1DiagId id, M1Span span, const char *format,
                            va_list values) {
    M1Diagnostic *made =
        is_audible(as, id) ? m1_diag_vreport(as->diags, id, span, format, values) : NULL;
    if (made) {
        made->frame = m1_report_frame(as);
    }
    return made;
}

M1Diagnostic *m1_report(M1Assembler *as, M1DiagId id, M1Span span, const char *format, ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *made = report(as, id, span, format, values);
    va_end(values);
    return made;
}

M1Diagnostic *m1_report_refusal(M1Assembler *as, const char *code, M1Span span, const char *format,
                                ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *made = report(as, M1_E_NOT_1963, span, format, values);
    va_end(values);
    return m1_report_code(made, code);
}

M1Diagnostic *m1_report_code(M1Diagnostic *report, const char *code) {
    if (report) {
        report->code = code;
    }
    return report;
}

void m1_report_advice(M1Assembler *as, M1Diagnostic *report, const char *advice) {
    m1_diag_note(as->diags, report, (M1Span){0}, "%s", advice);
}

const char *m1_report_text(M1Assembler *as, M1Span span) {
    return m1_source_quote(as->diags->sources, span);
}
