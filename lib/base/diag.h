// Diagnostics as data. Any part of the library reports into one list, which knows the user's -W
// settings, keeps one report for each cause and place, and is turned into text at the end.

#ifndef M1_BASE_DIAG_H
#define M1_BASE_DIAG_H

#include "base/map.h"
#include "base/source.h"

typedef enum {
#define ERROR(id, name) M1_E_##id,
#define WARNING(id, name) M1_W_##id,
#include "base/diagnostics.def"
#undef ERROR
#undef WARNING
    M1_DIAG_KINDS
} M1DiagId;

typedef struct {
    char name[24];
    bool is_warning;
} M1DiagKind;

typedef struct {
    M1Span span; // This is nowhere for plain advice.
    const char *text;
} M1Note;

// A cure that an editor can apply: `text` takes the place of the span.
typedef M1Note M1Fix;

typedef struct {
    M1DiagId id;
    bool is_error;
    const char *code; // What DEC's MACRO types for it, or "". The 1963 dialect fills it in.
    M1Span span;
    const M1Frame *frame;     // The calls of macros that led to it.
    const M1Frame *inclusion; // The #include lines that led to it.
    const char *text;
    M1_VECTOR(M1Note) notes;
    M1_VECTOR(M1Fix) fixes; // Any one of them will do, and the likeliest is first.
} M1Diagnostic;

// So many errors are kept, and as many warnings. Further ones are only counted.
enum { M1_DIAG_MOST_KEPT = 100 };

// Start one as `M1Diagnostics diags = {.sources = sources};`.
typedef struct {
    M1Sources *sources;
    const M1Frame *inclusion; // The #include lines that the assembler is inside, for each report.
    bool no_warnings;         // -w
    bool all_are_errors;      // -Werror
    bool show_macro_codes;    // add MACRO's three-letter codes
    struct {
        bool is_off, is_error, is_never_error;
    } settings[M1_DIAG_KINDS];
    M1_VECTOR(M1Diagnostic *) kept;
    M1Map seen;
    size_t errors, warnings;
} M1Diagnostics;

const M1DiagKind *m1_diag_kind(M1DiagId id);

// Obeys what follows -W: NAME, no-NAME, error, error=NAME, no-error=NAME or all. If it names no
// warning, returns false and sets *nearest to a similar name, or to NULL.
bool m1_diag_configure(M1Diagnostics *diags, const char *setting, const char **nearest);

// Returns whether a report would be kept, or counted as an error. Ask before any costly work on its
// wording.
bool m1_diag_wanted(const M1Diagnostics *diags, M1DiagId id, M1Span span);

// Returns NULL if the report is switched off, was made before at this place, or is one too many.
// The text is made safe when it is shown, so it may hold anything from a user's file. If the format
// has a second line, that is advice, and becomes the first note unless it comes out empty.
M1Diagnostic *m1_diag_report(M1Diagnostics *diags, M1DiagId id, M1Span span, const char *format,
                             ...) M1_PRINTF(4, 5);
M1Diagnostic *m1_diag_vreport(M1Diagnostics *diags, M1DiagId id, M1Span span, const char *format,
                              va_list values) M1_PRINTF(4, 0);

// Adds a note to a report, unless that is NULL.
void m1_diag_note(M1Diagnostics *diags, M1Diagnostic *report, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5);

// Adds a fix to a report, unless that is NULL. The commands do not show it, so add a note too.
void m1_diag_fix(M1Diagnostics *diags, M1Diagnostic *report, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5);

// Forgets the reports, and keeps the settings.
void m1_diag_clear(M1Diagnostics *diags);

// Returns the outermost call that led to a span inside a macro, or the span itself if it is in
// none.
static inline M1Span m1_diag_outermost(M1Span span, const M1Frame *frame) {
    for (; frame; frame = frame->caller) {
        span = frame->call;
    }
    return span;
}

#endif
