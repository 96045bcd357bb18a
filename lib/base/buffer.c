// Writing numbers and formatted text into buffers. A listing holds thousands of numbers, so those
// have functions of their own, which are many times quicker than printf.

#include "base/buffer.h"

#include <stdio.h>

void m1_buffer_octal(M1Buffer *buffer, uint32_t value, unsigned least_digits) {
    unsigned digits = 1;
    for (uint32_t rest = value >> 3; rest; rest >>= 3) {
        digits++;
    }
    digits = digits > least_digits ? digits : least_digits;
    m1_buffer_put_octal(m1_buffer_extend(buffer, digits), value, digits);
}

void m1_buffer_decimal(M1Buffer *buffer, uint64_t value, unsigned least_width) {
    unsigned digits = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) {
        digits++;
    }
    unsigned width = digits > least_width ? digits : least_width;
    char *to = m1_buffer_extend(buffer, width);
    for (; digits; digits--, value /= 10) {
        to[--width] = (char)('0' + value % 10);
    }
    while (width) {
        to[--width] = ' ';
    }
}

void m1_buffer_vprintf(M1Buffer *buffer, const char *format, va_list values) {
    char text[256];
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(text, sizeof text, format, again);
    va_end(again);
    if (length >= (int)sizeof text) {
        vsnprintf(m1_buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, values);
    } else if (length > 0) {
        m1_buffer_append(buffer, text, (size_t)length);
    }
}

void m1_buffer_printf(M1Buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    m1_buffer_vprintf(buffer, format, values);
    va_end(values);
}

const char *m1_buffer_vformat(M1Arena *arena, const char *format, va_list values) {
    M1Buffer text = {.arena = arena};
    m1_buffer_vprintf(&text, format, values);
    return m1_buffer_string(&text);
}

const char *m1_buffer_format(M1Arena *arena, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = m1_buffer_vformat(arena, format, values);
    va_end(values);
    return text;
}

char *m1_buffer_string(M1Buffer *buffer) {
    *m1_buffer_extend(buffer, 0) = '\0';
    return buffer->items;
}
