// Each line's address and word, gathered from the events. They need not come in the order of the
// lines, so they are first summed in a table with a row for each line.

#include "pdp1/instructions.h"
#include "query/query.h"

uint32_t m1_query_microseconds(const M1Event *event) {
    return event->kind == M1_EVENT_WORD && event->is_instruction
               ? m1_instruction_time(event->value, event->names_step)
               : 0;
}

static uint32_t words_taken(const M1Event *event) {
    if (event->kind == M1_EVENT_VARIABLE || event->kind == M1_EVENT_RESERVE) {
        return event->value;
    }
    return m1_event_stores(event);
}

M1FileWords m1_query_words(M1Query *query, const M1File *file) {
    size_t lines = file->lines;
    M1LineWords *table = M1_NEW(m1_query_arena(query), M1LineWords, lines + 1);
    M1_QUERY_EACH (query, M1Event, event, events) {
        M1Span span = m1_diag_outermost(event->span, event->frame);
        if (!words_taken(event) || !m1_query_is_in(file, span)) {
            continue;
        }
        M1Place place = m1_source_place(query->diags->sources, span);
        M1LineWords *row = &table[place.line - 1];
        if (!row->count) {
            *row = (M1LineWords){place.line - 1, event->address, .has_word = m1_event_stores(event),
                                 .word = event->value,
                                 .text = {span.start - place.offset, place.length}};
        }
        row->count += words_taken(event);
        row->microseconds += m1_query_microseconds(event);
    }
    M1FileWords words = {table, 0, lines};
    for (size_t line = 0; line < lines; line++) {
        if (table[line].count) {
            words.items[words.count++] = table[line];
        }
    }
    return words;
}
