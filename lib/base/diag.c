// Collecting diagnostics. The assembler meets a faulty line in both passes, and in every call of
// the macro that holds it, so each report is remembered by its kind and place, and a repeat is
// dropped. Whether a warning is off, or counts as an error, is decided here and nowhere else.

#include "base/diag.h"

#include "base/text.h"

static const M1DiagKind kinds[] = {
#define ERROR(id, name) {name, false},
#define WARNING(id, name) {name, true},
#include "base/diagnostics.def"
};

const M1DiagKind *m1_diag_kind(M1DiagId id) {
    return &kinds[id];
}

static bool take_prefix(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

bool m1_diag_configure(M1Diagnostics *diags, const char *setting, const char **nearest) {
    if (strcmp(setting, "all") == 0 || strcmp(setting, "extra") == 0) {
        return true; // every warning is on already, but people type these from habit
    }
    bool negated = take_prefix(&setting, "no-");
    if (strcmp(setting, "error") == 0) {
        diags->all_are_errors = !negated;
        return true;
    }
    bool about_errors = take_prefix(&setting, "error=");
    M1NearestName search = {.wanted = setting, .too_far = 3};
    for (size_t id = 0; id < M1_DIAG_KINDS; id++) {
        if (!kinds[id].is_warning || !m1_text_offer_name(&search, kinds[id].name) ||
            strcmp(setting, kinds[id].name) != 0) {
            continue;
        }
        if (about_errors) {
            diags->settings[id].is_error = !negated;
            diags->settings[id].is_never_error = negated;
        }
        if (!about_errors || !negated) {
            diags->settings[id].is_off = negated;
        }
        return true;
    }
    *nearest = search.best;
    return false;
}

static bool is_off(const M1Diagnostics *diags, M1DiagId id) {
    return kinds[id].is_warning && (diags->no_warnings || diags->settings[id].is_off);
}

static bool is_error(const M1Diagnostics *diags, M1DiagId id) {
    return !kinds[id].is_warning || diags->settings[id].is_error ||
           (diags->all_are_errors && !diags->settings[id].is_never_error);
}

static uint64_t key_of(M1DiagId id, M1Span span) {
    return (uint64_t)id << 32 | span.start;
}

bool m1_diag_wanted(const M1Diagnostics *diags, M1DiagId id, M1Span span) {
    return !is_off(diags, id) && !m1_map_get(&diags->seen, key_of(id, span)) &&
           (is_error(diags, id) || diags->warnings < M1_DIAG_MOST_KEPT);
}

// The first line of the format is filled in alone, since the values may hold newlines too.
static void fill_in(M1Arena *arena, M1Diagnostic *report, const char *format, va_list values)
    M1_PRINTF(3, 0);
static void fill_in(M1Arena *arena, M1Diagnostic *report, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    report->text =
        m1_buffer_vformat(arena, m1_arena_string(arena, format, strcspn(format, "\n")), again);
    va_end(again);
    const char *rest = m1_buffer_vformat(arena, format, values) + strlen(report->text);
    if (rest[0] && rest[1]) {
        M1_PUSH(arena, &report->notes) = (M1Note){.text = rest + 1};
    }
}

M1Diagnostic *m1_diag_vreport(M1Diagnostics *diags, M1DiagId id, M1Span span, const char *format,
                              va_list values) {
    if (is_off(diags, id) || m1_map_get(&diags->seen, key_of(id, span))) {
        return NULL;
    }
    // A report that is not kept is remembered too, or the second pass would count it again.
    M1Arena *arena = diags->sources->arena;
    *m1_map_at(&diags->seen, arena, key_of(id, span)) = span.start != 0;
    size_t *count = is_error(diags, id) ? &diags->errors : &diags->warnings;
    // A limit ends the work, so it is told however much came before it.
    if (++*count > M1_DIAG_MOST_KEPT && id != M1_E_LIMIT) {
        return NULL;
    }
    M1Diagnostic *report = M1_NEW(arena, M1Diagnostic, 1);
    *report = (M1Diagnostic){.id = id,
                             .is_error = is_error(diags, id),
                             .code = "",
                             .span = span,
                             .inclusion = diags->inclusion || !span.start
                                              ? diags->inclusion
                                              : m1_source_file(diags->sources, span)->inclusion};
    fill_in(arena, report, format, values);
    M1_PUSH(arena, &diags->kept) = report;
    return report;
}

M1Diagnostic *m1_diag_report(M1Diagnostics *diags, M1DiagId id, M1Span span, const char *format,
                             ...) {
    va_list values;
    va_start(values, format);
    M1Diagnostic *report = m1_diag_vreport(diags, id, span, format, values);
    va_end(values);
    return report;
}

void m1_diag_note(M1Diagnostics *diags, M1Diagnostic *report, M1Span span, const char *format,
                  ...) {
    if (!report) {
        return;
    }
    M1Arena *arena = diags->sources->arena;
    va_list values;
    va_start(values, format);
    M1Note note = {span, m1_buffer_vformat(arena, format, values)};
    va_end(values);
    M1_PUSH(arena, &report->notes) = note;
}

void m1_diag_fix(M1Diagnostics *diags, M1Diagnostic *report, M1Span span, const char *format, ...) {
    if (!report) {
        return;
    }
    M1Arena *arena = diags->sources->arena;
    va_list values;
    va_start(values, format);
    M1Fix fix = {span, m1_buffer_vformat(arena, format, values)};
    va_end(values);
    M1_PUSH(arena, &report->fixes) = fix;
}

void m1_diag_clear(M1Diagnostics *diags) {
    diags->kept.count = 0;
    diags->seen = (M1Map){0};
    diags->errors = 0;
    diags->warnings = 0;
}
