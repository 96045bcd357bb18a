// FIO-DEC has a code for each key and two more for the shifts, so one character may take two codes.
// That is why `flexo`, which holds three codes, can end after one, two or three characters.

#include "syntax/characters.h"

#include "base/text.h"

enum { LONGEST_CHARACTER = 4 }; // in bytes of UTF-8

static uint32_t next_character(const char **cursor) {
    return m1_text_next(cursor, *cursor + strnlen(*cursor, LONGEST_CHARACTER));
}

bool m1_characters_fold(const M1Name *keyword, const char *data, const char *end) {
    char last = keyword->text[keyword->length - 1];
    bool folds = last >= 'A' && last <= 'Z';
    for (; data < end && folds; data++) {
        folds = *data < 'a' || *data > 'z';
    }
    return folds;
}

M1Key m1_characters_key(M1Flexowriter *keyboard, bool folds, const char **cursor) {
    uint32_t point = next_character(cursor);
    return m1_fiodec_cached(keyboard->cache,
                            keyboard->takes_keystrokes ? m1_fiodec_source_key : m1_fiodec_key,
                            folds && point >= 'A' && point <= 'Z' ? point - 'A' + 'a' : point);
}

static M1Characters read_char(M1Flexowriter *keyboard, const M1Name *keyword, const char *text) {
    static const char positions[] = "rml";
    const char *position = text + strspn(text, " \t");
    bool folds = m1_characters_fold(keyword, position, position + 2);
    const char *found = strchr(positions, *position | (folds ? 0x20 : 0));
    if (!found) {
        return (M1Characters){.remark = M1_REMARK_NO_POSITION};
    }
    const char *after = position + 1;
    M1Key key = m1_characters_key(keyboard, folds, &after);
    return (M1Characters){(M1Word)key.code << M1_CODE_BITS * (found - positions),
                          (size_t)(after - text),
                          key.shift == M1_CASE_UPPER    ? M1_REMARK_UPPER_CHARACTER
                          : key.shift == M1_CASE_NO_KEY ? M1_REMARK_NO_KEY
                                                        : M1_REMARK_NONE,
                          position + 1};
}

static M1Characters read_flexo(M1Flexowriter *keyboard, const M1Name *keyword, const char *text) {
    const char *at = text + 1;
    bool folds = m1_characters_fold(keyword, at, at + strnlen(at, M1_CODES_IN_WORD));
    M1Characters data = {.remark = *at == ' ' ? M1_REMARK_FLEXO_SPACE : M1_REMARK_NONE};
    uint8_t codes[M1_CODES_IN_WORD + 1] = {0};
    bool upper = false;
    for (unsigned count = 0; count < M1_CODES_IN_WORD;) {
        const char *after = at;
        M1Key key = m1_characters_key(keyboard, folds, &after);
        count += m1_fiodec_type(key, &upper, codes + count);
        if (count > M1_CODES_IN_WORD) {
            break; // Only its shift had room.
        }
        if (*at == '\t' || *at == '\n') {
            data.remark = data.culprit ? data.remark : M1_REMARK_SHORT_FLEXO;
            codes[count - 1] = keyboard->takes_keystrokes ? key.code : 0;
            break;
        }
        if (key.shift == M1_CASE_NO_KEY && !data.culprit) {
            data = (M1Characters){.remark = M1_REMARK_NO_KEY, .culprit = at};
        }
        at = after;
    }
    data.word = (M1Word)(codes[0] << 2 * M1_CODE_BITS | codes[1] << M1_CODE_BITS | codes[2]);
    data.length = (size_t)(at - text);
    return data;
}

M1Characters m1_characters_read(M1Flexowriter *keyboard, const M1Name *keyword, const char *text) {
    return (keyword->pseudo == M1_PSEUDO_FLEXO ? read_flexo : read_char)(keyboard, keyword, text);
}

const char *m1_characters_close_text(const char *text, const char *limit) {
    const char *at = text + strspn(text, " \t");
    if (*at == '\n' && !limit) {
        return NULL;
    }
    for (uint32_t delimiter = next_character(&at); limit ? at < limit : *at != '\n';) {
        if (next_character(&at) == delimiter) {
            return at;
        }
    }
    return NULL;
}
