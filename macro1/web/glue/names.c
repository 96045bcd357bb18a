// Hover, definition and completion, which are the language server's answers in the page's form.
// src/core/replies.ts has their shapes.

#include "glue.h"

#include "json.h"
#include "query/names.h"

// Returns 0, which is nowhere, if the file was not read.
static uint32_t offset_of(uint32_t line, uint32_t column) {
    const M1File *file = m1_web_named_source();
    return file ? m1_query_offset(&m1_web.query, file, (M1Position){line, column}) : 0;
}

void m1_web_hover(uint32_t line, uint32_t column) {
    uint32_t offset = offset_of(line, column);
    M1Hover hover = offset ? m1_query_hover(&m1_web.query, offset) : (M1Hover){0};
    M1Buffer *out = m1_web_begin_reply();
    m1_buffer_text(out, "{\"text\":");
    m1_json_string(out, hover.text ? hover.text : "");
    m1_buffer_text(out, ",\"range\":");
    m1_web_write_range(out, hover.text ? m1_query_range(&m1_web.query, hover.span) : (M1Range){0});
    m1_buffer_char(out, '}');
}

void m1_web_definition(uint32_t line, uint32_t column) {
    M1Query *query = &m1_web.query;
    uint32_t offset = offset_of(line, column);
    const M1Mention *name = offset ? m1_query_name_at(query, offset) : NULL;
    M1Spans places = name ? m1_query_definitions(query, name) : (M1Spans){0};
    M1Range range = places.count
                        ? m1_query_range(query, places.items[0])
                        : (M1Range){.file = offset ? m1_query_included_at(query, offset) : NULL};
    m1_web_write_range(m1_web_begin_reply(), range);
}

void m1_web_completions(uint32_t line, uint32_t column) {
    uint32_t offset = offset_of(line, column);
    M1Completions found = offset ? m1_query_completions(&m1_web.query, offset) : (M1Completions){0};
    M1Buffer *out = m1_web_begin_reply();
    m1_buffer_printf(out, "{\"typed\":%u,\"options\":[", found.typed);
    for (size_t i = 0; i < found.items.count; i++) {
        const M1NameItem *item = &found.items.items[i];
        m1_json_separate(out);
        m1_buffer_text(out, "{\"label\":");
        m1_json_string(out, item->name);
        m1_buffer_text(out, ",\"detail\":");
        m1_json_string(out, item->detail ? item->detail : "");
        m1_buffer_char(out, '}');
    }
    m1_buffer_text(out, "]}");
}
