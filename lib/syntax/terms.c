// Building expressions: each syllable takes the operator before it, and what joins two syllables
// wrongly, or not at all, is remarked on.

#include "syntax/parser.h"

static void take_remark(M1Parser *parser, const M1Token *token) {
    if (token->remark) {
        m1_build_remark(parser, token->remark, m1_token_span(token));
    }
}

static void extend_cell(M1Parser *parser, const M1Token *token) {
    if (!parser->cell.span.start) {
        parser->cell.span.start = token->term.start;
    }
    parser->last_end = token->end;
}

static M1Operator operator_of(char character) {
    return character == '*'   ? M1_OPERATOR_TIMES
           : character == '&' ? M1_OPERATOR_AND
           : character == '!' ? M1_OPERATOR_OR
                              : M1_OPERATOR_ADD;
}

static void refuse_operator(M1Parser *parser, uint32_t at) {
    m1_build_remark(parser,
                    parser->dialect->refuses_extensions ? M1_REMARK_NO_OPERATOR
                                                        : M1_REMARK_MISPLACED_OPERATOR,
                    (M1Span){at, 1});
}

void m1_build_join(M1Parser *parser, const M1Token *token) {
    M1Token join = *token;
    const char *text = m1_parser_text(parser, token->term.start);
    join.term.join = operator_of(text[0]) & 3U;
    bool touches = parser->last_kind >= 0 && parser->last_end == token->term.start;
    uint32_t minus = 0;
    for (uint32_t at = token->term.start; at < token->end; at++, text++) {
        bool is_binary = operator_of(*text) != M1_OPERATOR_ADD;
        if (is_binary &&
            (at > token->term.start || !touches || parser->dialect->refuses_extensions)) {
            refuse_operator(parser, at);
        } else if (*text == ' ' && join.term.join != M1_OPERATOR_ADD) {
            refuse_operator(parser, token->term.start);
        } else if (*text == ' ' && minus) {
            join.remark = M1_REMARK_SPACE_AFTER_MINUS; // if a syllable follows
        } else if (minus) {
            m1_build_remark(parser, M1_REMARK_DOUBLE_SIGN, (M1Span){minus, at + 1 - minus});
        }
        if (*text == '-') {
            minus = at;
            join.term.is_negated = !join.term.is_negated;
        }
    }
    parser->join = join;
    extend_cell(parser, token);
}

// MACRO takes a parenthesis straight after anything else for a part of that.
static bool is_plain_symbol(const M1Term *term) {
    return !term->is_negated && term->name->length <= M1_SHORT_NAME;
}

M1_APART static void check_touching(M1Parser *parser, const M1Token *token) {
    bool opens = token->term.kind == M1_TERM_CONSTANT || token->term.kind == M1_TERM_GROUP;
    if (parser->last_kind == M1_TERM_CODES) {
        m1_build_remark(parser, M1_REMARK_AFTER_CODES, m1_token_span(token));
    } else if (!opens || parser->last_kind != M1_TERM_NAME ||
               (parser->dialect->refuses_extensions && parser->cell.kind != M1_CELL_DIMENSION &&
                !is_plain_symbol(&parser->tree->terms.items[parser->tree->terms.count - 2]))) {
        m1_build_remark(parser, M1_REMARK_TOUCHING,
                        (M1Span){parser->last_start, token->end - parser->last_start});
    }
}

bool m1_build_syllable(M1Parser *parser, const M1Token *token) {
    M1Term *term = &M1_PUSH(parser->arena, &parser->tree->terms);
    *term = token->term;
    take_remark(parser, token);
    if (term->length > M1_LONGEST_SYLLABLE) {
        m1_build_remark(parser, M1_REMARK_LONG_SYLLABLE, m1_token_span(token));
    }
    if (parser->join.end) {
        term->join = parser->join.term.join;
        term->is_negated = parser->join.term.is_negated;
        take_remark(parser, &parser->join);
        parser->join.end = 0;
    } else if (parser->last_end == term->start && parser->last_kind >= 0) {
        check_touching(parser, token);
    }
    if (term->kind == M1_TERM_GROUP && parser->dialect->refuses_extensions) {
        m1_build_remark(parser, M1_REMARK_NO_BRACKETS, m1_token_span(token));
    }
    bool opens = term->kind == M1_TERM_CONSTANT || term->kind == M1_TERM_GROUP;
    parser->last_kind = opens ? -1 : term->kind;
    parser->last_start = term->start;
    parser->last_syllable_end = token->end;
    extend_cell(parser, token);
    return m1_parser_fits(parser, m1_term_span(term));
}

// A minus with nothing after it is the sign of a zero, and such a plus is nothing.
void m1_build_end_expression(M1Parser *parser) {
    if (!parser->join.end) {
        return;
    }
    if (parser->join.term.join != M1_OPERATOR_ADD) {
        refuse_operator(parser, parser->join.term.start);
    }
    if (!parser->dialect->refuses_extensions) {
        parser->join.remark = M1_REMARK_NONE;
    }
    if (!parser->join.term.is_negated && parser->join.term.join == M1_OPERATOR_ADD) {
        parser->join.end = 0;
        return;
    }
    M1Token zero = {.term = {.kind = M1_TERM_CODES, .start = parser->join.term.start, .length = 1},
                    .end = parser->join.end};
    m1_build_syllable(parser, &zero);
}

void m1_build_close(M1Parser *parser, const M1Token *opener, const M1Token *closer) {
    m1_build_end_expression(parser);
    bool is_bracket = *m1_parser_text(parser, closer->term.start) == ']';
    if (!opener && !is_bracket) {
        m1_build_remark(parser, M1_REMARK_STRAY_PARENTHESIS, m1_token_span(closer));
    } else if (!opener || is_bracket != (opener->term.kind == M1_TERM_GROUP)) {
        m1_build_remark(parser, M1_REMARK_STRAY_BRACKET, m1_token_span(closer));
    }
    if (opener) {
        M1_PUSH(parser->arena, &parser->tree->terms) = closer->term;
    }
    parser->last_kind = M1_TERM_CLOSE;
    parser->last_start = opener ? opener->term.start : closer->term.start;
    extend_cell(parser, closer);
}

void m1_build_unclosed(M1Parser *parser, const M1Token *opener) {
    if (opener->term.kind == M1_TERM_GROUP) {
        m1_build_remark(parser, M1_REMARK_OPEN_BRACKET, m1_token_span(opener));
    }
}

void m1_build_fault(M1Parser *parser, const M1Token *token) {
    take_remark(parser, token);
    parser->last_kind = -1;
    extend_cell(parser, token);
}
