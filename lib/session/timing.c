// The simulator keeps a time and a count for each address. Here they are added up twice, once by
// routine and once by source line, and each set of rows is sorted and written as a table.

#include "session/timing.h"

#include "base/text.h"
#include "session/describe.h"
#include "session/duration.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    uint32_t address; // of the routine, or the first of the line
    uint64_t time, count;
} Row;

typedef struct {
    Row *items;
    size_t count;
} Rows;

// Returns a key that is the same for all the words of one source line. A word that has no line gets
// a key of its own.
static uint64_t line_key(const M1Program *program, uint32_t address) {
    M1Span span = m1_describe_span(program, address);
    return span.start ? span.start - m1_source_place(program->sources, span).offset
                      : (uint64_t)(address + 1) << 32;
}

static int costlier_first(const void *first, const void *second) {
    const Row *a = first;
    const Row *b = second;
    if (a->time != b->time) {
        return a->time > b->time ? -1 : 1;
    }
    return (a->address > b->address) - (a->address < b->address);
}

static Rows gather(M1Arena *arena, const M1Session *session, bool by_routine) {
    const M1Profile *profile = session->profile;
    Rows rows = {.items = M1_NEW(arena, Row, profile->end + 1)};
    M1Map numbers = {0};
    for (uint32_t address = 0; address < profile->end; address++) {
        const M1ProfileEntry *entry = &profile->at[address];
        if (!entry->count) {
            continue;
        }
        uint32_t *number = m1_map_at(
            &numbers, arena, by_routine ? entry->routine : line_key(session->program, address));
        if (!*number) {
            rows.items[rows.count++] = (Row){.address = by_routine ? entry->routine : address};
            *number = (uint32_t)rows.count;
        }
        rows.items[*number - 1].time += entry->time;
        rows.items[*number - 1].count += entry->count;
    }
    qsort(rows.items, rows.count, sizeof *rows.items, costlier_first);
    return rows;
}

static void write_table(M1Buffer *out, const M1Session *session, bool by_routine) {
    enum { PLACE_WIDTH = 20 };
    Rows rows = gather(out->arena, session, by_routine);
    uint64_t total = 0;
    for (size_t i = 0; i < rows.count; i++) {
        total += rows.items[i].time;
    }
    m1_buffer_printf(out, "%13s %6s %13s %s\n", "microseconds", "share", "instructions",
                     by_routine ? "     calls  routine" : " line");
    for (size_t i = 0; i < rows.count; i++) {
        Row row = rows.items[i];
        uint64_t share = total ? (row.time * 1000 + total / 2) / total : 0;
        m1_buffer_printf(out, "%13" PRIu64 " %3" PRIu64 ".%" PRIu64 "%% %13" PRIu64 " ", row.time,
                         share / 10, share % 10, row.count);
        if (by_routine) {
            m1_buffer_printf(out, "%10" PRIu64 " ", session->profile->at[row.address].calls);
            row.address = m1_describe_routine(session->program, row.address);
        }
        m1_buffer_char(out, ' ');
        size_t start = out->count;
        m1_describe_address(out, session->program, row.address);
        M1Place place = m1_source_place(session->program->sources,
                                        m1_describe_span(session->program, row.address));
        if (place.file || !by_routine) {
            m1_describe_tab(out, start, PLACE_WIDTH);
        }
        if (by_routine) {
            m1_source_show_place(out, place);
        } else if (place.file) {
            m1_source_show_line(out, place);
        } else {
            m1_describe_instruction(out, session, row.address);
        }
        m1_buffer_char(out, '\n');
    }
}

void m1_timing_profile(M1Buffer *out, const M1Session *session) {
    write_table(out, session, true);
    m1_buffer_char(out, '\n');
    write_table(out, session, false);
}

bool m1_timing_frames(M1Buffer *out, const M1Session *session) {
    const M1Frames *frames = &session->frames;
    uint64_t count = frames->count;
    if (!count) {
        return false;
    }
    m1_buffer_printf(out, "%" PRIu64 " frame%s from %s: least ", count, m1_text_plural(count),
                     m1_describe_place(session, frames->address));
    m1_duration_show(out, frames->least);
    m1_buffer_text(out, ", mean ");
    m1_duration_show(out, (frames->total + count / 2) / count);
    m1_buffer_text(out, ", greatest ");
    m1_duration_show(out, frames->greatest);
    m1_buffer_char(out, '\n');
    return true;
}
