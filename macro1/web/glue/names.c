// Hover, definition and completion, which are the language server's answers in the page's form.
// src/core/replies.ts has their shapes.

#include "glue.h"

#include "query/names.h"

// Returns 0, which is nowhere, if the file was not read.
static uint32_t offset_of(uint32_t line, uint32_t column) {
    const M1File *file = m1_web_named_source();
    return file ? m1_query_offset(&m1_web.query, file, (M1Position){line, column}) : 0;
}

void m1_web_hover(uint32_t line, uint32_t column) {
    M1Hover hover = m1_query_hover(&m1_web.query, offset_of(line, column));
    M1Buffer *out = m1_web_begin_reply();
    m1_web_begin_remark(
        out, (M1Message){m1_query_range(&m1_web.query, hover.span), hover.text ? hover.text : ""});
    m1_buffer_char(out, '}');
}

void m1_web_definition(uint32_t line, uint32_t column) {
    M1NameUses places = m1_query_definitions(&m1_web.query, offset_of(line, column));
    M1Span first = places.count ? places.items[0].span : (M1Span){0};
    m1_web_write_range(m1_web_begin_reply(), "", m1_query_range(&m1_web.query, first));
}

void m1_web_completions(uint32_t line, uint32_t column) {
    uint32_t offset = offset_of(line, column);
    M1Completions found = offset ? m1_query_completions(&m1_web.query, offset) : (M1Completions){0};
    M1Buffer *out = m1_web_begin_reply();
    m1_buffer_printf(out, "{\"typed\":%u,\"options\":[", found.typed);
    M1_EACH (M1NameItem, item, found.items) {
        m1_json_separate(out);
        m1_json_string(out, "{\"label\":", item->name);
        m1_json_string(out, ",\"detail\":", item->detail ? item->detail : "");
        m1_buffer_char(out, '}');
    }
    m1_buffer_text(out, "]}");
}
