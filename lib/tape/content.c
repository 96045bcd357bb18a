// Letters in text have the seventh hole, which neither kind of tape uses. A source tape has odd
// parity throughout, and an object tape has the eighth hole in every frame of its words.

#include "tape/content.h"

#include "base/text.h"
#include "tape/loader.h"

enum {
    SAMPLE = 1024, // frames with the eighth hole
    WIDE_SAMPLE = 64,
    BINARY_SAMPLE = 2048,
    FEWEST_CONTROLS = 16, // that make a file binary
    CTRL_Z = 0x1a,
    NO_BREAK_SPACE = 0xa0,
    BYTE_ORDER_MARK = 0xfeff,
    DIO_FRAME = M1_HOLE_8 | M1_OP_DIO >> 12,
    JMP_FRAME = M1_HOLE_8 | M1_OP_JMP >> 12,
};

static bool is_blank(M1Bytes bytes) {
    const char *end = (const char *)bytes.data + bytes.size;
    for (const char *at = (const char *)bytes.data; at < end;) {
        uint32_t point = m1_text_next(&at, end);
        bool is_space = point == ' ' || (point >= '\t' && point <= '\r') || point == NO_BREAK_SPACE;
        if (point && !is_space && point != CTRL_Z && point != BYTE_ORDER_MARK) {
            return false;
        }
    }
    return true;
}

// Returns whether the file begins as text in units of `width` bytes, with the low byte at `low`.
static bool is_wide(M1Bytes bytes, size_t width, size_t low) {
    size_t units = 0;
    size_t plain = 0;
    for (; units < WIDE_SAMPLE && (units + 1) * width <= bytes.size; units++) {
        uint32_t unit = 0;
        for (size_t i = 0; i < width; i++) {
            unit = unit << 8 | bytes.data[units * width + (low ? i : width - 1 - i)];
        }
        if (units == 0 && unit == BYTE_ORDER_MARK) {
            return true;
        }
        plain += unit >= '\t' && unit <= '~';
    }
    return plain >= 2 && plain * 2 > units;
}

// A file is text, whatever comes later, if its first line ends before any blank or binary frame.
static bool begins_as_text(M1Bytes bytes) {
    const char *end = (const char *)bytes.data + bytes.size;
    for (const char *at = (const char *)bytes.data; at < end;) {
        uint32_t point = m1_text_next(&at, end);
        if (point == '\n' || point == '\r') {
            return true;
        }
        if (!point || (point >= M1_TEXT_STRAY_BYTE && !(point & M1_HOLE_7))) {
            return false;
        }
    }
    return false;
}

static M1Content kind_of_tape(M1Bytes bytes) {
    size_t punched = 0;
    size_t seventh = 0;
    size_t eighth = 0;
    size_t even = 0;
    bool begins_with_word = false;
    for (size_t i = 0; i < bytes.size && eighth < SAMPLE; i++) {
        unsigned frame = bytes.data[i];
        punched += frame != 0;
        seventh += (frame & M1_HOLE_7) != 0;
        if (!frame || frame & M1_HOLE_7) {
            continue;
        }
        if (frame & M1_HOLE_8 && !eighth++) {
            begins_with_word = (frame == DIO_FRAME || frame == JMP_FRAME) && i + 2 < bytes.size &&
                               bytes.data[i + 1] & bytes.data[i + 2] & M1_HOLE_8;
        }
        even += !__builtin_parity(frame);
    }
    if (begins_with_word && seventh * 2 < punched) {
        return M1_CONTENT_OBJECT_TAPE; // both have even parity, so no source tape has them
    }
    if (seventh * 2 < punched && even * 8 <= punched - seventh) {
        return M1_CONTENT_SOURCE_TAPE;
    }
    return seventh * 4 < punched && eighth * 2 > punched ? M1_CONTENT_OBJECT_TAPE : M1_CONTENT_TEXT;
}

// Text in any encoding has next to no control characters. Compressed data has one in ten. A
// source may have anything in its comments, so a plain first line makes it text all the same.
static bool is_binary(M1Bytes bytes) {
    size_t size = bytes.size < BINARY_SAMPLE ? bytes.size : BINARY_SAMPLE;
    size_t line = 0;
    while (line < size && bytes.data[line] != '\n' && bytes.data[line] != '\r') {
        line++;
    }
    if (m1_text_is_plain((const char *)bytes.data, line)) {
        return false;
    }
    size_t controls = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = bytes.data[i];
        controls += byte && byte < ' ' && (byte < '\t' || byte > '\r') && byte != CTRL_Z;
    }
    return controls >= FEWEST_CONTROLS && controls * 25 > size &&
           !m1_content_may_be_source_tape(bytes);
}

M1Content m1_content_of(M1Bytes bytes) {
    if (!bytes.size || is_blank(bytes)) {
        return M1_CONTENT_BLANK;
    }
    if (is_wide(bytes, 4, 0) || is_wide(bytes, 4, 3)) {
        return M1_CONTENT_UTF32;
    }
    if (is_wide(bytes, 2, 0) || is_wide(bytes, 2, 1)) {
        return M1_CONTENT_UTF16;
    }
    bool is_text = begins_as_text(bytes) || m1_text_is_plain((const char *)bytes.data, bytes.size);
    M1Content content = is_text ? M1_CONTENT_TEXT : kind_of_tape(bytes);
    return content == M1_CONTENT_TEXT && is_binary(bytes) ? M1_CONTENT_BINARY : content;
}

bool m1_content_may_be_source_tape(M1Bytes bytes) {
    bool may_be = true;
    for (size_t i = 0; i < bytes.size && may_be; i++) {
        may_be =
            !(bytes.data[i] & M1_HOLE_7) && (!bytes.data[i] || __builtin_parity(bytes.data[i]));
    }
    return may_be;
}

const char *m1_content_name(M1Content content) {
    static const char names[][32] = {
        [M1_CONTENT_TEXT] = "text",
        [M1_CONTENT_BLANK] = "empty",
        [M1_CONTENT_UTF16] = "UTF-16 text",
        [M1_CONTENT_UTF32] = "UTF-32 text",
        [M1_CONTENT_OBJECT_TAPE] = "an object tape",
        [M1_CONTENT_SOURCE_TAPE] = "a FIO-DEC source tape",
        [M1_CONTENT_BINARY] = "a picture or other binary data",
    };
    return names[content];
}
