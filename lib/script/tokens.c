// Dividing a line of a script into tokens. A word is any run of the characters that Macro allows in
// a syllable, so it is the assembler that decides what is a symbol and what is a number.

#include "script/tokens.h"

#include "base/text.h"

#include <strings.h>

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

static bool is_in_word(char c) {
    return m1_text_is_in_name(c) || c & 0x80 || c == '.' || c == '\\' || c == '~';
}

static const char *end_of_string(const char *text, const char *end) {
    for (text++; text < end; text++) {
        if (*text == '"') {
            return text + 1;
        }
        text += *text == '\\' && text + 1 < end;
    }
    return NULL;
}

static bool is_double_sign(const char *text) {
    return (text[1] == '=' && strchr("<>!=", text[0])) || (text[0] == '+' && text[1] == '-');
}

static void scan(M1Line *line, const char *text) {
    while (text < line->end && is_space(*text)) {
        text++;
    }
    M1LineTokenKind kind = M1_TOKEN_SIGN;
    const char *end = text + 1;
    if (text == line->end || *text == '#') {
        kind = M1_TOKEN_END;
        end = text;
    } else if (*text == '"') {
        kind = M1_TOKEN_STRING;
        end = end_of_string(text, line->end);
    } else if (*text == '{' && memchr(text, '}', (size_t)(line->end - text))) {
        kind = M1_TOKEN_FORMULA;
        end = strchr(text, '}') + 1;
    } else if (*text == '$' || is_in_word(*text)) {
        kind = *text == '$' ? M1_TOKEN_VARIABLE : M1_TOKEN_WORD;
        while (end < line->end && is_in_word(*end)) {
            end++;
        }
    } else {
        end += end < line->end && is_double_sign(text);
    }
    line->next = (M1LineToken){kind, text, (size_t)((end ? end : line->end) - text)};
    if (!end) {
        m1_line_fail(line, m1_line_span(line, line->next), "this text has no closing quote");
    }
}

M1Line m1_line_begin(M1Diagnostics *diags, const M1File *file, const char *text, const char *end) {
    M1Line line = {.diags = diags, .file = file, .end = end, .taken_end = text};
    scan(&line, text);
    return line;
}

M1LineToken m1_line_take(M1Line *line) {
    M1LineToken token = line->next;
    if (token.kind != M1_TOKEN_END) {
        line->taken_end = token.text + token.length;
        scan(line, line->taken_end);
    }
    return token;
}

static bool is_next(const M1Line *line, const char *text, size_t length) {
    return line->next.length == length && strncasecmp(line->next.text, text, length) == 0;
}

bool m1_line_sees(const M1Line *line, const char *text) {
    return is_next(line, text, strlen(text));
}

bool m1_line_takes(M1Line *line, const char *text) {
    return m1_line_sees(line, text) && m1_line_take(line).length;
}

void m1_line_need(M1Line *line, const char *text) {
    m1_line_choose(line, text, true);
}

int m1_line_choose(M1Line *line, const char *choices, bool is_needed) {
    const char *choice = choices;
    for (int index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (is_next(line, choice, length)) {
            m1_line_take(line);
            return index;
        }
        choice += length + (choice[length] == '|');
    }
    if (is_needed) {
        M1Buffer list = {.arena = line->diags->sources->arena};
        for (choice = choices; *choice; choice += *choice == '|') {
            int length = (int)strcspn(choice, "|");
            const char *joint = choice == choices ? "" : choice[length] ? ", " : " or ";
            m1_buffer_printf(&list, "%s'%.*s'", joint, length, choice);
            choice += length;
        }
        m1_line_lacks(line, m1_buffer_string(&list));
    }
    return -1;
}

M1LineToken m1_line_take_raw(M1Line *line) {
    if (line->next.kind != M1_TOKEN_STRING && line->next.kind != M1_TOKEN_END) {
        line->next.kind = M1_TOKEN_WORD;
        line->next.length = strcspn(line->next.text, " \t\n");
    }
    return m1_line_take(line);
}

void m1_line_skip_to(M1Line *line, const char *text) {
    line->taken_end = text;
    scan(line, text);
}

M1Line m1_line_ahead(const M1Line *line) {
    M1Line ahead = *line;
    ahead.has_failed = true;
    return ahead;
}

M1Span m1_line_span(const M1Line *line, M1LineToken token) {
    return m1_source_span(line->file, (size_t)(token.text - line->file->text), token.length);
}

M1Span m1_line_span_from(const M1Line *line, M1LineToken first) {
    first.length = line->taken_end > first.text ? (size_t)(line->taken_end - first.text) : 0;
    return m1_line_span(line, first);
}

void m1_line_abandon(M1Line *line) {
    line->has_failed = true;
    line->next = (M1LineToken){M1_TOKEN_END, line->end, 0};
}

void m1_line_fail(M1Line *line, M1Span span, const char *format, ...) {
    if (!line->has_failed) {
        va_list values;
        va_start(values, format);
        m1_diag_vreport(line->diags, M1_E_SCRIPT, span, format, values);
        va_end(values);
    }
    m1_line_abandon(line);
}

void m1_line_lacks(M1Line *line, const char *what) {
    enum { MOST_QUOTED = 40 };
    M1LineToken found = line->next;
    if (found.kind == M1_TOKEN_END) {
        m1_line_fail(line, m1_line_span(line, found), "expected %s at the end of the line", what);
    } else {
        m1_line_fail(line, m1_line_span(line, found), "expected %s, not '%.*s'", what,
                     found.length < MOST_QUOTED ? (int)found.length : MOST_QUOTED, found.text);
    }
}
