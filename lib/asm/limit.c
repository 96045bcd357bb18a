// Stopping at a limit.

#include "asm/limit.h"

#include "asm/report.h"

void m1_limit_reached(M1Assembler *as, M1Span span, const char *what, int limit) {
    if (!as->is_stopped) {
        M1Diagnostic *made =
            m1_diag_report(as->diags, M1_E_LIMIT, span,
                           "the program expands to more than the limit of %d %s", limit, what);
        if (made) {
            made->frame = m1_report_frame(as);
        }
    }
    as->is_stopped = true;
}
