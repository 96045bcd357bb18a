// Characters as data: `char`, `flexo` and `text`.

#include "syntax/parser.h"

#include "base/text.h"
#include "pdp1/fiodec.h"
#include "syntax/guess.h"

enum { CODES_IN_WORD = 3, CODE_BITS = 6 };

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static bool is_capital(char character) {
    return character >= 'A' && character <= 'Z';
}

// After a keyword in capitals, data that is all in capitals is taken as lower case: the file was
// typed or converted so. MACRO agrees where that needs no shift, since it goes by the keys.
static void decide_folding(M1Parser *parser, const char *data, const char *end) {
    const M1Name *keyword = parser->keyword.term.name;
    parser->folds = is_capital(keyword->text[keyword->length - 1]);
    for (; data < end && parser->folds; data++) {
        parser->folds = parser->dialect->reads_keystrokes ? is_capital(*data) || *data == ' '
                                                          : *data < 'a' || *data > 'z';
    }
}

static M1Key key_of(M1Parser *parser, uint32_t point) {
    if (point >= 'A' && point <= 'Z' && parser->folds) {
        point += 'a' - 'A';
    }
    return m1_fiodec_cached(
        parser->keys, parser->dialect->reads_keystrokes ? m1_fiodec_source_key : m1_fiodec_key,
        point);
}

static uint32_t offset_of(const M1Parser *parser, const char *text) {
    return parser->base + (uint32_t)(text - parser->text);
}

// Makes the token a fault at the characters from `first` to `after`.
static void blame(const M1Parser *parser, M1Token *token, M1RemarkKind kind, const char *first,
                  const char *after) {
    token->remark = (uint8_t)kind;
    token->term.start = offset_of(parser, first);
    token->end = offset_of(parser, after);
}

static void end_syllable(const M1Parser *parser, M1Token *token, uint32_t codes,
                         const char *after) {
    if (parser->dialect->reads_keystrokes && token->term.name->has_capital && !parser->folds) {
        token->remark = M1_REMARK_SHIFTED_DATA;
    }
    token->term.kind = M1_TERM_CODES;
    token->term.codes = codes;
    token->end = offset_of(parser, after);
    token->term.length = (uint16_t)(token->end - token->term.start);
}

size_t m1_codes_character(M1Parser *parser, M1Token *token, const char *text, size_t length) {
    static const char positions[] = "rml";
    const char *end = text + length;
    const char *position = text + (parser->dialect->reads_keystrokes ? 1 : strspn(text, " \t"));
    decide_folding(parser, text, end);
    const char *found =
        position + 1 < end ? strchr(positions, *position | (parser->folds ? 0x20 : 0)) : NULL;
    if (!found) {
        end_syllable(parser, token, 0, text);
        token->remark = M1_REMARK_BAD_CHARACTER;
        return 0;
    }
    const char *after = position + 1;
    M1Key key = key_of(parser, m1_text_next(&after, end));
    end_syllable(parser, token, (uint32_t)key.code << CODE_BITS * (found - positions), after);
    if (key.shift == M1_CASE_UPPER || key.shift == M1_CASE_NO_KEY) {
        blame(parser, token,
              key.shift == M1_CASE_UPPER ? M1_REMARK_UPPER_CHARACTER : M1_REMARK_NO_KEY,
              position + 1, after);
    }
    return (size_t)(after - text);
}

size_t m1_codes_flexo(M1Parser *parser, M1Token *token, const char *text, size_t length) {
    const char *end = text + length;
    const char *at = text + 1;
    const char *keyless = NULL;
    decide_folding(parser, text, end);
    uint8_t codes[CODES_IN_WORD + 2] = {0};
    unsigned count = 0;
    bool upper = false;
    while (count < CODES_IN_WORD && at < end && !keyless) {
        const char *after = at;
        M1Key key = key_of(parser, m1_text_next(&after, end));
        count += m1_fiodec_type(key, &upper, codes + count);
        if (count > CODES_IN_WORD) {
            break; // only its shift had room
        }
        if (*at == '\t' || *at == '\n') {
            token->remark = M1_REMARK_SHORT_FLEXO;
            if (!parser->dialect->reads_keystrokes) {
                codes[count - 1] = 0;
                break;
            }
        }
        keyless = key.shift == M1_CASE_NO_KEY ? at : NULL;
        at = after;
    }
    if (text[1] == ' ' && !token->remark) {
        token->remark = M1_REMARK_FLEXO_SPACE;
    }
    end_syllable(parser, token,
                 (uint32_t)(codes[0] << 2 * CODE_BITS | codes[1] << CODE_BITS | codes[2]), at);
    if (keyless) {
        blame(parser, token, M1_REMARK_NO_KEY, keyless, at);
    }
    return (size_t)(at - text);
}

void m1_codes_open_text(M1Parser *parser, const char *text, size_t length) {
    const char *delimiter = text;
    parser->folds = false;
    while (delimiter + 1 < text + length && is_blank(*delimiter)) {
        delimiter++;
    }
    M1Token *keyword = &parser->keyword;
    if (delimiter - text > 1) {
        keyword->remark = M1_REMARK_TEXT_SPACE;
    }
    parser->delimiter = m1_text_next(&delimiter, text + length);
    if (parser->dialect->reads_keystrokes &&
        (keyword->term.name->has_capital ||
         key_of(parser, parser->delimiter).shift == M1_CASE_UPPER)) {
        keyword->remark = M1_REMARK_SHIFTED_DATA;
    }
    parser->text_start = offset_of(parser, text + length);
}

bool m1_codes_close_text(M1Parser *parser, const char *text, size_t length) {
    const char *after = text;
    uint32_t point = m1_text_next(&after, text + length);
    bool closes = point == parser->delimiter;
    if (!closes && parser->dialect->reads_keystrokes &&
        key_of(parser, point).code == key_of(parser, parser->delimiter).code) {
        blame(parser, &parser->keyword, M1_REMARK_DELIMITER_KEY, text, after);
        closes = true;
    }
    if (closes) {
        parser->text_end = offset_of(parser, text);
        parser->keyword.end = offset_of(parser, after);
    }
    return closes;
}

static void add_codes(M1Parser *parser, const M1Token *token, const uint8_t *codes, unsigned count,
                      unsigned *filled) {
    M1Tree *tree = parser->tree;
    for (unsigned i = 0; i < count; i++, *filled = (*filled + 1) % CODES_IN_WORD) {
        if (*filled == 0) {
            M1_PUSH(parser->arena, &tree->terms) =
                (M1Term){.kind = M1_TERM_CODES, .start = token->term.start};
        }
        tree->terms.items[tree->terms.count - 1].codes |=
            (uint32_t)codes[i] << CODE_BITS * (CODES_IN_WORD - 1 - *filled);
    }
}

void m1_codes_text(M1Parser *parser, const M1Token *token) {
    const char *end = m1_parser_text(parser, parser->text_end);
    unsigned filled = 0;
    bool upper = false;
    decide_folding(parser, m1_parser_text(parser, parser->text_start), end);
    for (const char *at = m1_parser_text(parser, parser->text_start); at < end;) {
        const char *character = at;
        M1Key key = key_of(parser, m1_text_next(&at, end));
        if (key.shift == M1_CASE_NO_KEY) {
            m1_build_remark(parser, M1_REMARK_NO_KEY,
                            (M1Span){offset_of(parser, character), (uint32_t)(at - character)});
        }
        if (*character == ' ' && *at == '\n' && at < end) {
            m1_build_remark(parser, M1_REMARK_TEXT_TRAILING_SPACE,
                            (M1Span){offset_of(parser, character), 1});
        }
        size_t line = *character == '\n' ? strcspn(at, "\n") : 0;
        if (line && memchr(at, '\t', line) && m1_guess_title_is_code(parser->names, at, line)) {
            m1_build_remark(parser, M1_REMARK_CODE_IN_TEXT,
                            (M1Span){offset_of(parser, at), (uint32_t)line});
        }
        uint8_t codes[2];
        add_codes(parser, token, codes, m1_fiodec_type(key, &upper, codes), &filled);
    }
    add_codes(parser, token, (const uint8_t[]){M1_FIODEC_LOWER}, upper, &filled);
    if (parser->folds && !parser->is_folding_told) {
        parser->is_folding_told = true;
        m1_build_remark(parser, M1_REMARK_FOLDED_TEXT, m1_term_span(&token->term));
    }
}
