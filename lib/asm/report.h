// Diagnostics from inside the walk.

#ifndef M1_ASM_REPORT_H
#define M1_ASM_REPORT_H

#include "asm/walker.h"

// A report carries the present calls, and is NULL if it is not to be made now.
bool m1_report_is_wanted(const M1Assembler *as, M1DiagId id, M1Span span);
M1Diagnostic *m1_report(M1Assembler *as, M1DiagId id, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5) __attribute__((cold));
// An error for what the dialect does not have, with MACRO's code.
M1Diagnostic *m1_report_refusal(M1Assembler *as, const char *code, M1Span span, const char *format,
                                ...) M1_PRINTF(4, 5) __attribute__((cold));
M1Diagnostic *m1_report_code(M1Diagnostic *report, const char *code);
void m1_report_advice(M1Assembler *as, M1Diagnostic *report, const char *advice);
const M1Frame *m1_report_frame(M1Assembler *as);
const char *m1_report_text(M1Assembler *as, M1Span span);

#endif
