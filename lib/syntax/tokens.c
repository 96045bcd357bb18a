// The scanner's patterns find where a token ends. The functions here work out what is in it: the
// value of a number, the name under an overbar, or how many characters after a keyword are data.

#include "syntax/parser.h"

#include "base/text.h"

static uint32_t append_digit(uint32_t value, uint32_t radix, uint32_t digit) {
    value = value * radix + digit;
    return value > M1_WORD_MASK ? M1_NUMBER_TOO_BIG : value;
}

M1_INLINED void m1_token_number(const M1Parser *parser, M1Term *term, M1Span span) {
    const char *text = m1_parser_text(parser, span.start);
    size_t length = span.length;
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
    term->octal = has_point ? decimal : octal | (all_digits & 8 ? M1_NUMBER_NOT_OCTAL : 0);
    term->decimal = decimal;
}

M1_INLINED const M1Name *m1_token_name(M1Parser *parser, M1Span span) {
    return m1_name_intern(&parser->syntax->names, m1_parser_text(parser, span.start), span.length);
}

// The overbar may stand anywhere in a name. Some typescripts show it as a dot.
void m1_token_marked_name(M1Parser *parser, M1Span span) {
    const char *text = m1_parser_text(parser, span.start);
    size_t length = span.length;
    char brief[32];
    char *letters = length <= sizeof brief ? brief : m1_arena_alloc(parser->arena, length);
    size_t count = 0;
    bool has_letter = false;
    bool has_dot = false;
    for (size_t i = 0; i < length; i++) {
        if (m1_text_is_in_name(text[i])) {
            letters[count++] = text[i];
            has_letter |= text[i] > '9';
        } else {
            has_dot |= text[i] == '.' || text[i] == '@' || text[i] == "·"[0];
        }
    }
    if (has_letter) {
        if (has_dot) {
            m1_build_remark(parser, M1_REMARK_DOT_OVERBAR, span);
        }
        M1Term *term = m1_build_term(parser, M1_TERM_NAME, span);
        term->name = m1_name_intern(&parser->syntax->names, letters, count);
        term->has_overbar = parser->cell->has_overbar = true;
        term->has_dot_overbar = has_dot;
    } else if (has_dot) {
        uint32_t digits = (uint32_t)strspn(text, "0123456789");
        m1_token_stray(parser, (M1Span){span.start + digits, span.length - digits});
    } else {
        m1_build_fault(parser, M1_REMARK_LONE_OVERBAR, span);
    }
}

// Returns how far a text may run. Inside a condition it stops at the next directive, since a line
// that is skipped need not be Macro, and may only happen to begin with the word `text`.
static const char *text_limit(M1Parser *parser, const char *at) {
    M1ScanState *scan = &parser->scan;
    if (!scan->conditions) {
        return parser->text + parser->span.length;
    }
    if (!scan->next_directive) {
        do {
            at += strcspn(at, "\n") + 1;
        } while (*at && !m1_directive_kind(at));
        scan->next_directive = at;
    }
    return scan->next_directive;
}

// Returns the length of a text, from the blanks after its keyword to its closing delimiter. A text
// that is never closed takes the rest of its line, so that the lines below are still read.
static size_t measure_text(M1Parser *parser, const M1Name *keyword, M1Span span) {
    enum { ASCII_CHARACTERS = 128 };
    const char *after = m1_parser_text(parser, span.start + span.length);
    M1ScanState *scan = &parser->scan;
    bool is_whole = keyword->fit == M1_FIT_WHOLE;
    // A line is searched at most once for each delimiter, so only stray characters come past this.
    if (!is_whole && scan->searched / ASCII_CHARACTERS > parser->span.length) {
        return 0;
    }
    bool may_run_on = is_whole && !scan->in_prose && !scan->has_open_text;
    const char *end =
        m1_characters_close_text(after, may_run_on ? text_limit(parser, after) : NULL);
    size_t length = end ? (size_t)(end - after) : strcspn(after, "\n");
    scan->searched += length;
    if (!is_whole) {
        // `tex .abc.` can only be a text, but `texture 101` and `text1 / and / or` are none.
        bool is_text = end && !m1_text_is_in_name(end[-1]) && strchr("\t\n", end[strspn(end, " ")]);
        return is_text ? length : 0;
    }
    if (!end) {
        m1_build_remark(parser, M1_REMARK_OPEN_TEXT, span);
        scan->has_open_text |= may_run_on;
    }
    return length;
}

// Returns the length of the data after `char` or `flexo`. An abbreviation might be a symbol, as in
// `lac char r1`. So if its data can be read as a name or a number, it is left to be one, and the
// assembler decides.
static size_t measure_word(M1Parser *parser, const M1Name *keyword, const char *after) {
    M1Characters data = m1_characters_read(&parser->syntax->keyboard, keyword, after);
    if (parser->scan.in_prose && memchr(after, '\n', data.length)) {
        return 0;
    }
    bool reads_as_name = *after == ' ' || !parser->scan.at_statement;
    for (size_t i = 1; i < data.length && *after == ' '; i++) {
        reads_as_name &= m1_text_is_in_name(after[i]);
    }
    bool is_only_blanks = data.remark == M1_REMARK_SHORT_FLEXO && after[1] == ' ';
    bool can_only_be_data = keyword->fit == M1_FIT_ABBREVIATION && !reads_as_name &&
                            !is_only_blanks && !m1_text_is_in_name(after[data.length]);
    return keyword->fit == M1_FIT_WHOLE || can_only_be_data ? data.length : 0;
}

void m1_token_keyword(M1Parser *parser, const M1Name *name, M1Span span) {
    M1ScanState *scan = &parser->scan;
    const char *after = m1_parser_text(parser, span.start + span.length);
    bool has_blank = *after == ' ' || *after == '\t';
    if (name->pseudo == M1_PSEUDO_START && scan->at_statement && *after != ',' && *after != '=') {
        bool is_sure = name->fit == M1_FIT_WHOLE && !scan->in_prose;
        scan->title = is_sure || scan->title == M1_TITLE_SURE ? M1_TITLE_SURE : M1_TITLE_POSSIBLE;
        scan->has_start |= is_sure;
        scan->in_prose |= is_sure;
    } else if (has_blank && name->pseudo == M1_PSEUDO_TEXT && scan->at_statement) {
        scan->characters = measure_text(parser, name, span);
    } else if (has_blank && m1_pseudo_takes_characters(name->pseudo)) {
        scan->characters = measure_word(parser, name, after);
    }
}

void m1_token_stray(M1Parser *parser, M1Span span) {
    const char *text = m1_parser_text(parser, span.start);
    const char *after = text;
    uint32_t point = m1_text_next(&after, text + span.length);
    bool is_dash = (point >= 0x2010 && point <= 0x2015) || point == 0x2212 || point == 0xad;
    M1RemarkKind kind = point == ';' || (point == '#' && span.length > 1) ? M1_REMARK_SEMICOLON
                        : point == ':'                                    ? M1_REMARK_COLON
                        : is_dash                                         ? M1_REMARK_DASH
                                  : M1_REMARK_STRAY_CHARACTER;
    m1_build_fault(parser, kind, (M1Span){span.start, (uint32_t)(after - text)});
}
