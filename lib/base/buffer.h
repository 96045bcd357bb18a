// Growing runs of bytes. The library prints nothing: tapes, listings and reports are all written
// into buffers, which the programs then put where they belong.

#ifndef M1_BASE_BUFFER_H
#define M1_BASE_BUFFER_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

// On Windows gcc takes plain `printf` for Microsoft's old formats, though it links the standard
// ones.
#if defined(__MINGW32__) && !defined(__clang__)
#define M1_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#else
#define M1_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#endif

// Bytes that something else owns.
typedef struct {
    const uint8_t *data;
    size_t size;
} M1Bytes;

static inline M1Bytes m1_bytes_of(const char *text) {
    return (M1Bytes){(const uint8_t *)text, strlen(text)};
}

// Start one as `M1Buffer out = {.arena = arena};`.
typedef struct {
    M1Arena *arena;
    char *items;
    size_t count, capacity;
} M1Buffer;

// Adds `size` bytes for the caller to fill.
static inline char *m1_buffer_extend(M1Buffer *buffer, size_t size) {
    M1_RESERVE(buffer->arena, buffer, buffer->count + size + 1);
    buffer->count += size;
    return buffer->items + buffer->count - size;
}

static inline void m1_buffer_char(M1Buffer *buffer, int byte) {
    *m1_buffer_extend(buffer, 1) = (char)byte;
}

static inline void m1_buffer_append(M1Buffer *buffer, const void *data, size_t size) {
    if (size) {
        memcpy(m1_buffer_extend(buffer, size), data, size);
    }
}

static inline void m1_buffer_text(M1Buffer *buffer, const char *text) {
    m1_buffer_append(buffer, text, strlen(text));
}

static inline void m1_buffer_fill(M1Buffer *buffer, int byte, size_t count) {
    memset(m1_buffer_extend(buffer, count), byte, count);
}

static inline M1Bytes m1_buffer_bytes(const M1Buffer *buffer) {
    return (M1Bytes){(const uint8_t *)buffer->items, buffer->count};
}

// Writes the low `digits` octal digits of a value at `to`.
static inline void m1_buffer_put_octal(char *to, uint32_t value, unsigned digits) {
    for (; digits; value >>= 3) {
        to[--digits] = (char)('0' + (value & 7));
    }
}

// These append a number as the formats "%0*o" and "%*u" would.
void m1_buffer_octal(M1Buffer *buffer, uint32_t value, unsigned least_digits);
void m1_buffer_decimal(M1Buffer *buffer, uint64_t value, unsigned least_width);

void m1_buffer_printf(M1Buffer *buffer, const char *format, ...) M1_PRINTF(2, 3);
void m1_buffer_vprintf(M1Buffer *buffer, const char *format, va_list values) M1_PRINTF(2, 0);

// Returns a formatted string, which lasts as long as the arena.
const char *m1_buffer_format(M1Arena *arena, const char *format, ...) M1_PRINTF(2, 3);
const char *m1_buffer_vformat(M1Arena *arena, const char *format, va_list values) M1_PRINTF(2, 0);

// Returns the contents as a string, which is good until the buffer next changes.
char *m1_buffer_string(M1Buffer *buffer);

#endif
