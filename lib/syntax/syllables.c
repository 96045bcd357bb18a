// Numbers, names with marks, and characters that have no place in a program.

#include "syntax/parser.h"

#include "base/text.h"
#include "pdp1/word.h"

#include <string.h>

static uint32_t append_digit(uint32_t value, uint32_t radix, uint32_t digit) {
    value = value * radix + digit;
    return value > M1_WORD_MASK ? M1_NUMBER_TOO_BIG : value;
}

void m1_syllable_number(M1Token *token, const char *text, size_t length) {
    bool has_point = text[length - 1] == '.';
    uint32_t octal = 0;
    uint32_t decimal = 0;
    uint32_t all_digits = 0;
    for (size_t i = 0; i < length - has_point; i++) {
        uint32_t digit = (uint32_t)(text[i] - '0');
        octal = append_digit(octal, 8, digit);
        decimal = append_digit(decimal, 10, digit);
        all_digits |= digit;
    }
    token->term.octal = has_point ? decimal : octal | (all_digits & 8 ? M1_NUMBER_NOT_OCTAL : 0);
    token->term.decimal = decimal;
}

static bool is_letter(char character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

// Typescripts show the overbar as a dot before the name. DEC's MACRO counts that dot as one of the
// name's three characters, and otherwise ignores it.
static void read_dot(M1Parser *parser, M1Token *token, const char *text, size_t length) {
    token->remark = M1_REMARK_DOT_OVERBAR;
    if (!parser->dialect->refuses_extensions) {
        token->term.has_dot_overbar = true;
    } else if (text[0] == '.' && length <= M1_SHORT_NAME && !parser->open_definitions) {
        token->term.has_overbar = false;
        token->remark = M1_REMARK_DOT_IGNORED;
    }
}

void m1_syllable_marked(M1Parser *parser, M1Token *token, const char *text, size_t length) {
    char brief[32];
    char *letters = length <= sizeof brief ? brief : m1_arena_alloc(parser->arena, length);
    size_t count = 0;
    bool has_letter = false;
    bool has_dot = false;
    for (size_t i = 0; i < length; i++) {
        has_letter |= is_letter(text[i]);
        has_dot |= text[i] == '.' || text[i] == '@' || text[i] == "·"[0];
        if (is_letter(text[i]) || (text[i] >= '0' && text[i] <= '9')) {
            letters[count++] = text[i];
        }
    }
    if (!has_letter) {
        token->remark = M1_REMARK_LONE_OVERBAR;
        if (has_dot) {
            size_t digits = strspn(text, "0123456789");
            token->term.start += (uint32_t)digits;
            m1_syllable_stray(token, text + digits, length - digits);
        }
        return;
    }
    token->term.name = m1_name_intern(parser->names, letters, count);
    token->term.has_overbar = true;
    if (has_dot) {
        read_dot(parser, token, text, length);
    }
    token->term.name->is_symbol |= token->term.has_overbar;
}

void m1_syllable_stray(M1Token *token, const char *text, size_t length) {
    const char *after = text;
    uint32_t point = m1_text_next(&after, text + length);
    bool is_dash = (point >= 0x2010 && point <= 0x2015) || point == 0x2212 || point == 0xad;
    token->remark = point == ';' || (point == '#' && length > 1) ? M1_REMARK_SEMICOLON
                    : point == ':'                               ? M1_REMARK_COLON
                    : is_dash                                    ? M1_REMARK_DASH
                                                                 : M1_REMARK_STRAY_CHARACTER;
    token->end = token->term.start + (uint32_t)(after - text);
}
