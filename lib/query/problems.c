// The diagnostics as an editor shows them: the same texts and notes that the commands print, each
// with its range.

#include "base/render.h"
#include "query/query.h"

static M1Message message_of(M1Query *query, M1Span span, const char *text) {
    M1Buffer shown = {.arena = m1_query_arena(query)};
    M1Range range = m1_query_range(query, span);
    if (span.start && !range.file) { // an editor cannot point at a frame of a tape
        m1_source_show_place(&shown, m1_source_place(query->diags->sources, span));
        m1_buffer_text(&shown, ": ");
    }
    m1_render_text(&shown, text);
    return (M1Message){range, m1_buffer_string(&shown)};
}

M1Problems m1_query_problems(M1Query *query) {
    M1Arena *arena = m1_query_arena(query);
    M1Problems problems = {0};
    m1_render_sort(query->diags);
    for (size_t i = 0; i < query->diags->kept.count; i++) {
        const M1Diagnostic *report = query->diags->kept.items[i];
        M1Problem problem = {.report = report,
                             .message = message_of(query, report->span, report->text)};
        M1Notes notes = m1_render_notes(arena, report);
        M1_EACH (M1Note, note, notes) {
            M1_PUSH(arena, &problem.notes) = message_of(query, note->span, note->text);
        }
        M1_PUSH(arena, &problems) = problem;
    }
    return problems;
}
