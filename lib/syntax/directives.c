// A directive is a line that begins with `#`, and has none of Macro's own syntax. The scanner takes
// the whole line, and this file makes one cell of it:
//
//     #include "file"        #ifdef name        #if formula        #assert formula, "message"

#include "base/text.h"
#include "syntax/parser.h"

static const char names[][9] = {
    [M1_CELL_INCLUDE] = "#include", [M1_CELL_ASSERT] = "#assert", [M1_CELL_ERROR] = "#error",
    [M1_CELL_IF] = "#if",           [M1_CELL_IFDEF] = "#ifdef",   [M1_CELL_IFNDEF] = "#ifndef",
    [M1_CELL_ELIF] = "#elif",       [M1_CELL_ELSE] = "#else",     [M1_CELL_ENDIF] = "#endif",
};

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

const char *m1_directive_name(M1CellKind kind) {
    return names[kind];
}

M1CellKind m1_directive_kind(const char *line) {
    line = skip_blanks(line);
    size_t length = *line == '#' ? 1 + m1_text_name_length(line + 1) : 0;
    for (M1CellKind kind = M1_CELL_INCLUDE; length && kind < M1_COUNT(names); kind++) {
        if (strlen(names[kind]) == length && memcmp(names[kind], line, length) == 0) {
            return kind;
        }
    }
    return M1_CELL_EXPRESSION;
}

bool m1_directive_begins(M1Parser *parser, uint32_t offset) {
    const char *hash = m1_parser_text(parser, offset);
    const char *before = hash;
    while (before > parser->text && (before[-1] == ' ' || before[-1] == '\t')) {
        before--;
    }
    bool begins_line = before == parser->text || before[-1] == '\n';
    bool is_known = m1_directive_kind(hash);
    if (is_known != begins_line) {
        m1_build_fault(parser,
                       is_known ? M1_REMARK_MISPLACED_DIRECTIVE : M1_REMARK_UNKNOWN_DIRECTIVE,
                       m1_parser_span(parser, hash, 1 + m1_text_name_length(hash + 1)));
    } else if (!is_known) {
        m1_build_fault(parser, M1_REMARK_STRAY_CHARACTER, (M1Span){offset, 1});
    }
    return is_known && begins_line;
}

// Returns the span of the text from `first` to `end`, less any blanks at its end.
static M1Span trimmed(const M1Parser *parser, const char *first, const char *end) {
    while (end > first && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    return m1_parser_span(parser, first, (size_t)(end - first));
}

// Each of these three adds a term, and returns the place after it, or NULL if there is none.

static const char *take_quoted(M1Parser *parser, const char *at, char opener, char closer) {
    const char *end = *at == opener ? at + 1 + strcspn(at + 1, (char[]){closer, '\n', '\0'}) : NULL;
    if (!end || *end != closer || end == at + 1) {
        return NULL;
    }
    m1_build_term(parser, M1_TERM_CHARACTERS,
                  m1_parser_span(parser, at + 1, (size_t)(end - at - 1)));
    parser->last_end++;
    return end + 1;
}

static const char *take_name(M1Parser *parser, const char *at) {
    size_t length = m1_text_name_length(at);
    if (strspn(at, "0123456789") == length) {
        return NULL;
    }
    M1Span span = m1_parser_span(parser, at, length);
    m1_build_term(parser, M1_TERM_NAME, span)->name = m1_token_name(parser, span);
    return at + length;
}

// A slash divides in a formula, so only a tab and a slash begin a comment there.
static const char *take_formula(M1Parser *parser, const char *at, bool may_have_message) {
    const char *end = at;
    for (; *end != '\n'; end++) {
        const char *next = end + 1 + (*end == '\t' || *end == ',' ? strspn(end + 1, " ") : 0);
        if ((*end == '\t' && *next == '/') ||
            (may_have_message && (*end == '"' || (*end == ',' && *skip_blanks(next) == '"')))) {
            break;
        }
    }
    M1Span formula = trimmed(parser, at, end);
    m1_build_formula(parser, formula, formula);
    return end;
}

// Adds the directive's terms, and returns the place after them. If one is missing, sets the remark
// for that and returns NULL.
static const char *take_operands(M1Parser *parser, M1CellKind kind, const char *at,
                                 M1RemarkKind *missing) {
    *missing = M1_REMARK_NO_MESSAGE;
    switch (kind) {
    case M1_CELL_INCLUDE:
        *missing = M1_REMARK_NO_FILE_NAME;
        return *at == '<' ? take_quoted(parser, at, '<', '>') : take_quoted(parser, at, '"', '"');
    case M1_CELL_IFDEF:
    case M1_CELL_IFNDEF:
        *missing = M1_REMARK_NO_NAME;
        return take_name(parser, at);
    case M1_CELL_IF:
    case M1_CELL_ELIF:
        return take_formula(parser, at, false);
    case M1_CELL_ASSERT:
        at = take_formula(parser, at, true);
        return *at == ','   ? take_quoted(parser, skip_blanks(at + 1), '"', '"')
               : *at == '"' ? NULL
                            : at;
    case M1_CELL_ERROR:
        return take_quoted(parser, at, '"', '"');
    default:
        return at;
    }
}

void m1_directive_build(M1Parser *parser, uint32_t offset) {
    const char *hash = m1_parser_text(parser, offset);
    M1Span name = m1_parser_span(parser, hash, 1 + m1_text_name_length(hash + 1));
    M1CellKind kind = m1_directive_kind(hash);
    M1ScanState *scan = &parser->scan;
    scan->conditions += m1_kind_opens_condition(kind);
    scan->conditions -= kind == M1_CELL_ENDIF && scan->conditions;
    scan->next_directive = NULL;
    scan->has_open_text &= !scan->conditions && kind != M1_CELL_ENDIF;

    m1_build_marker(parser, kind, name);
    M1RemarkKind missing = M1_REMARK_NONE;
    const char *rest = take_operands(parser, kind, skip_blanks(hash + name.length), &missing);
    rest = rest ? skip_blanks(rest) : NULL;
    if (!rest) {
        m1_build_remark(parser, missing, name);
    } else if (*rest != '\n' && *rest != '/') {
        m1_build_remark(parser, M1_REMARK_AFTER_DIRECTIVE,
                        trimmed(parser, rest, rest + strcspn(rest, "\n")));
    }
}
