// A user's file is meant to be UTF-8, but a comment may hold any bytes. Decoding therefore never
// fails: a byte that fits no character comes back as a code point of its own, beyond Unicode's, and
// is shown in hex. Control characters are shown so too, since a terminal would obey them.

#include "base/text.h"

#include <strings.h>

enum { STRIDE = 64 }; // compilers vectorise a loop over so many bytes, if it has no early exit

uint32_t m1_text_next(const char **cursor, const char *end) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *at = (const uint8_t *)(*cursor)++;
    if (at[0] < 0x80) {
        return at[0];
    }
    int more = (at[0] >= 0xc0) + (at[0] >= 0xe0) + (at[0] >= 0xf0);
    bool sound = more > 0 && at[0] < 0xf8 && more <= end - *cursor;
    uint32_t point = at[0] & (0x3fU >> more);
    for (int i = 1; sound && i <= more; i++) {
        sound = (at[i] & 0xc0) == 0x80;
        point = point << 6 | (at[i] & 0x3fU);
    }
    if (!sound || point < least[more] || point >= M1_TEXT_STRAY_BYTE || point >> 11 == 0x1b) {
        return M1_TEXT_STRAY_BYTE + (uint32_t)at[0];
    }
    *cursor += more;
    return point;
}

static bool is_control(uint32_t point) {
    return (point < 0x20 && point != '\t') || (point >= 0x7f && point < 0xa0) ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

void m1_text_show(M1Buffer *out, const char *text, size_t length) {
    const char *end = text + length;
    const char *unwritten = text;
    while (text < end) {
        const char *character = text;
        uint32_t point = m1_text_next(&text, end);
        if (point < M1_TEXT_STRAY_BYTE && !is_control(point)) {
            continue;
        }
        m1_buffer_append(out, unwritten, (size_t)(character - unwritten));
        unwritten = text;
        if (point < M1_TEXT_STRAY_BYTE) {
            m1_buffer_printf(out, "<U+%04X>", (unsigned)point);
        } else {
            m1_buffer_printf(out, "<%02X>", (unsigned)(point - M1_TEXT_STRAY_BYTE));
        }
    }
    m1_buffer_append(out, unwritten, (size_t)(end - unwritten));
}

static inline uint8_t is_odd_byte(char character) {
    uint8_t byte = (uint8_t)character;
    return ((uint8_t)(byte - ' ') > '~' - ' ') & ((uint8_t)(byte - '\t') > '\n' - '\t');
}

bool m1_text_is_plain(const char *text, size_t length) {
    uint8_t odd = 0;
    for (; length >= STRIDE && !odd; length -= STRIDE, text += STRIDE) {
        for (size_t i = 0; i < STRIDE; i++) {
            odd |= is_odd_byte(text[i]);
        }
    }
    for (size_t i = 0; i < length && !odd; i++) {
        odd |= is_odd_byte(text[i]);
    }
    return !odd;
}

size_t m1_text_count_lines(const char *text, size_t length) {
    size_t lines = 0;
    for (; length >= STRIDE; length -= STRIDE, text += STRIDE) {
        uint8_t count = 0;
        for (size_t i = 0; i < STRIDE; i++) {
            count = (uint8_t)(count + (text[i] == '\n'));
        }
        lines += count;
    }
    for (size_t i = 0; i < length; i++) {
        lines += text[i] == '\n';
    }
    return lines;
}

size_t m1_text_name_length(const char *text) {
    size_t length = 0;
    while (m1_text_is_in_name(text[length])) {
        length++;
    }
    return length;
}

static bool same_letter(const char *a, const char *b) {
    return strncasecmp(a, b, 1) == 0;
}

// Only a few edits are ever allowed, so trying each kind at the first difference is quick.
unsigned m1_text_distance(const char *first, const char *second, unsigned most) {
    while (*first && same_letter(first, second)) {
        first++;
        second++;
    }
    if (!*first || !*second) {
        return (unsigned)strnlen(*first ? first : second, most + 1);
    }
    if (most == 0) {
        return 1;
    }
    bool swapped = same_letter(first, second + 1) && same_letter(first + 1, second);
    static const uint8_t edits[][2] = {{1, 1}, {1, 0}, {0, 1}, {2, 2}};
    unsigned best = most;
    for (size_t i = 0; i < M1_COUNT(edits) - !swapped; i++) {
        unsigned rest = m1_text_distance(first + edits[i][0], second + edits[i][1], most - 1);
        best = rest < best ? rest : best;
    }
    return best + 1;
}

bool m1_text_offer_name(M1NearestName *search, const char *name) {
    if (search->too_far == 0) {
        return false;
    }
    unsigned distance = m1_text_distance(search->wanted, name, search->too_far - 1);
    if (distance >= search->too_far) {
        return false;
    }
    search->too_far = distance;
    search->best = name;
    return true;
}
