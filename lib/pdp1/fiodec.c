// One table gives what each code prints in each case; DEC calls this set Concise III. Finding the
// key for a character is a search of that table.

#include "pdp1/fiodec.h"

#include "base/text.h"

// clang-format off
static const char glyphs[2][64][4] = {{
    " ", "1", "2", "3", "4", "5", "6", "7",   "8", "9", "",  "",  "",  "",   "",   "",
    "0", "/", "s", "t", "u", "v", "w", "x",   "y", "z", "",  ",", "",  "",   "\t", "",
    "·", "j", "k", "l", "m", "n", "o", "p",   "q", "r", "",  "",  "-", ")",  "‾",  "(",
    "",  "a", "b", "c", "d", "e", "f", "g",   "h", "i", "",  ".", "",  "\b", "",   "\n",
}, {
    " ", "\"", "'", "~", "⊃", "∨", "∧", "<",  ">", "↑", "",  "",  "",  "",   "",   "",
    "→", "?", "S", "T", "U", "V", "W", "X",   "Y", "Z", "",  "=", "",  "",   "\t", "",
    "_", "J", "K", "L", "M", "N", "O", "P",   "Q", "R", "",  "",  "+", "]",  "|",  "[",
    "",  "A", "B", "C", "D", "E", "F", "G",   "H", "I", "",  "×", "",  "\b", "",   "\n",
}};

static const struct { char ascii; uint16_t meant; } stand_ins[] = {
    {'\\', u'‾'}, {'@', u'·'}, {'*', u'×'}, {'^', u'↑'},
    {'&', u'∧'},  {'!', u'∨'}, {'#', u'⊃'}, {'`', u'→'},
};
// clang-format on

static bool prints(const char *glyph, uint32_t code_point) {
    if ((uint8_t)glyph[0] < 0x80) {
        return glyph[0] && (uint32_t)glyph[0] == code_point;
    }
    return m1_text_next(&glyph, glyph + sizeof glyphs[0][0]) == code_point;
}

M1Key m1_fiodec_key(uint32_t code_point) {
    for (size_t i = 0; i < M1_COUNT(stand_ins); i++) {
        if (code_point == (uint32_t)stand_ins[i].ascii) {
            code_point = stand_ins[i].meant;
        }
    }
    for (uint8_t code = 0; code < 64; code++) {
        if (prints(glyphs[0][code], code_point)) {
            bool caseless = code == M1_FIODEC_SPACE || code == M1_FIODEC_BACKSPACE;
            return (M1Key){code, caseless ? M1_CASE_EITHER : M1_CASE_LOWER};
        }
        if (prints(glyphs[1][code], code_point)) {
            return (M1Key){code, M1_CASE_UPPER};
        }
    }
    return (M1Key){M1_FIODEC_UNUSED, M1_CASE_NO_KEY};
}

M1Key m1_fiodec_source_key(uint32_t code_point) {
    return m1_fiodec_key(code_point == '~' ? '\\' : code_point);
}

unsigned m1_fiodec_type(M1Key key, bool *upper, uint8_t codes[2]) {
    unsigned count = 0;
    if (key.shift == (*upper ? M1_CASE_LOWER : M1_CASE_UPPER)) {
        *upper = !*upper;
        codes[count++] = *upper ? M1_FIODEC_UPPER : M1_FIODEC_LOWER;
    }
    codes[count++] = key.code;
    return count;
}

const char *m1_fiodec_glyph(unsigned code, bool upper) {
    return glyphs[upper][code & 077];
}
