// Most faults are met in both passes and at every call of a macro. A report is made each time, and
// the list of diagnostics keeps one for each place. These functions add the chain of calls, and
// hold a report back where it would mislead.

#ifndef M1_ASM_REPORT_H
#define M1_ASM_REPORT_H

#include "asm/dialect.h"
#include "base/diag.h"

// Returns NULL if the report is not kept. All the functions that add to one accept that.
M1Diagnostic *m1_report(M1Assembler *as, M1DiagId id, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5) __attribute__((cold));
M1Diagnostic *m1_report_va(M1Assembler *as, M1DiagId id, M1Span span, const char *format,
                           va_list values) M1_PRINTF(4, 0);

// Returns whether a report would be kept. Ask before any costly work on its wording.
bool m1_report_is_wanted(const M1Assembler *as, M1DiagId id, M1Span span);

// Reports that the program is too big, and stops the assembly.
void m1_report_limit(M1Assembler *as, M1Span span, const char *what, int limit)
    __attribute__((cold));

// Says that the rest of the program cannot be judged after this error, such as a `define` that is
// never terminated. It is still assembled, for an editor's sake, but gives no more messages.
void m1_report_last(M1Assembler *as, const M1Diagnostic *report);

// The same for something that is left open, except in an editor, where that is the usual state.
void m1_report_unfinished(M1Assembler *as, const M1Diagnostic *report);

// Returns the diagnostic that a remark's row names.
M1DiagId m1_remark_diagnostic(M1RemarkKind kind);

// These report a remark, as that diagnostic or as another.
M1Diagnostic *m1_remark_report(M1Assembler *as, M1RemarkKind kind, M1Span span);
M1Diagnostic *m1_remark_report_as(M1Assembler *as, M1DiagId id, M1RemarkKind kind, M1Span span);

// Reports a cell's remarks, and returns whether none of them is an error.
bool m1_remark_report_all(M1Assembler *as, const M1Cell *cell, bool is_word);

#endif
