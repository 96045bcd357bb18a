// Bytes above ASCII are copied as they are. The page is UTF-8, and its reader mends any that are
// not.

#include "json.h"

void m1_json_escape(M1Buffer *out, M1Bytes text) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        if (byte < ' ' || byte == '"' || byte == '\\' || byte == '<') {
            m1_buffer_printf(out, "\\u%04x", byte);
        } else {
            m1_buffer_char(out, byte);
        }
    }
}

void m1_json_string(M1Buffer *out, const char *before, const char *text) {
    m1_buffer_text(out, before);
    m1_buffer_char(out, '"');
    m1_json_escape(out, m1_bytes_of(text));
    m1_buffer_char(out, '"');
}

void m1_json_separate(M1Buffer *out) {
    if (out->count && out->items[out->count - 1] != '[') {
        m1_buffer_char(out, ',');
    }
}
