// The grammar's actions, which add terms and cells to the tree. The signs and operators before a
// syllable wait until it comes, and are stored in its term. Wherever two syllables are joined
// wrongly, or not at all, the cell gets a remark.

#include "syntax/parser.h"

// A cell keeps only the first remark of each kind.
M1_APART void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span) {
    M1Tree *tree = parser->tree;
    if (parser->remarked >> kind & 1) {
        return;
    }
    parser->remarked |= UINT64_C(1) << kind;
    if (parser->cell.remarks) {
        tree->remarks.items[tree->remarks.count - 1].is_last = false;
    } else {
        parser->cell.remarks = (uint32_t)tree->remarks.count + 1;
    }
    M1_PUSH(parser->arena, &tree->remarks) = (M1Remark){span, (uint8_t)kind, true};
}

static void take_remark(M1Parser *parser, const M1SourceToken *token) {
    if (token->remark) {
        m1_build_remark(parser, token->remark, m1_token_span(token));
    }
}

static inline void extend_cell(M1Parser *parser, const M1SourceToken *token, bool ends_syllable) {
    bool is_first = !parser->cell.span.start;
    if (is_first) {
        parser->cell.span.start = token->term.start;
        parser->cell.has_head =
            ends_syllable && token->term.kind == M1_TERM_NAME && !token->term.has_overbar;
    }
    parser->cell.is_name = is_first && ends_syllable && token->term.kind == M1_TERM_NAME;
    parser->last_end = token->end;
    parser->last_kind = token->term.kind;
    parser->after_syllable = ends_syllable;
}

static M1Operator operator_of(char character) {
    return character == '*'   ? M1_OPERATOR_TIMES
           : character == '&' ? M1_OPERATOR_AND
           : character == '!' ? M1_OPERATOR_OR
                              : M1_OPERATOR_ADD;
}

void m1_build_join(M1Parser *parser, const M1SourceToken *token) {
    M1SourceToken join = *token;
    uint32_t start = token->term.start;
    const char *text = m1_parser_text(parser, start);
    join.term.join = operator_of(text[0]) & 3U;
    bool touches = parser->after_syllable && parser->last_end == start;
    uint32_t minus = 0;
    for (uint32_t at = start; at < token->end; at++, text++) {
        if (operator_of(*text) != M1_OPERATOR_ADD && (at > start || !touches)) {
            m1_build_remark(parser, M1_REMARK_MISPLACED_OPERATOR, (M1Span){at, 1});
        } else if (*text == ' ' && join.term.join != M1_OPERATOR_ADD) {
            m1_build_remark(parser, M1_REMARK_MISPLACED_OPERATOR, (M1Span){start, 1});
        } else if (*text == ' ' && minus) {
            join.remark = M1_REMARK_SPACE_AFTER_MINUS; // This counts only if a syllable follows.
        } else if (minus) {
            m1_build_remark(parser, M1_REMARK_DOUBLE_SIGN, (M1Span){minus, at + 1 - minus});
        }
        if (*text == '-') {
            minus = at;
            join.term.is_negated = !join.term.is_negated;
        }
    }
    parser->join = join;
    extend_cell(parser, token, false);
}

// The token's term, which is the last, stands straight after another syllable. Only a name may be
// touched: by a parenthesis, as in `lac(5`, or by anything if it is a keyword, as in `start.`.
M1_APART static void check_touching(M1Parser *parser, const M1SourceToken *token) {
    const M1Term *term = &parser->tree->terms.items[parser->tree->terms.count - 1];
    const M1Name *name = parser->last_kind == M1_TERM_NAME ? term[-1].name : NULL;
    bool is_keyword = name && parser->cell.is_name && name->fit != M1_FIT_LOOSE &&
                      (name->pseudo == M1_PSEUDO_START || name->pseudo == M1_PSEUDO_REPEAT);
    bool may_touch =
        is_keyword || (name && (term->kind == M1_TERM_CONSTANT || term->kind == M1_TERM_GROUP ||
                                term->kind == M1_TERM_CHARACTERS));
    if (parser->last_kind == M1_TERM_CHARACTERS) {
        m1_build_remark(parser, M1_REMARK_AFTER_CHARACTERS, m1_token_span(token));
    } else if (!may_touch) {
        m1_build_remark(parser, M1_REMARK_TOUCHING,
                        (M1Span){parser->last_start, token->end - parser->last_start});
    }
}

bool m1_build_syllable(M1Parser *parser, const M1SourceToken *token) {
    M1Term *term = &M1_PUSH(parser->arena, &parser->tree->terms);
    *term = token->term;
    bool opens = term->kind == M1_TERM_CONSTANT || term->kind == M1_TERM_GROUP;
    take_remark(parser, token);
    if (term->length > M1_LONGEST_SYLLABLE && term->kind != M1_TERM_CHARACTERS) {
        m1_build_remark(parser, M1_REMARK_LONG_SYLLABLE, m1_token_span(token));
    }
    if (parser->join.end) {
        term->join = parser->join.term.join;
        term->is_negated = parser->join.term.is_negated;
        take_remark(parser, &parser->join);
        parser->join.end = 0;
    } else if (parser->last_end == term->start && parser->after_syllable) {
        check_touching(parser, token);
    }
    parser->last_start = term->start;
    parser->cell.has_overbar |= term->has_overbar;
    extend_cell(parser, token, !opens);
    return parser->tree->terms.count <= M1_MOST_SYLLABLES; // The rest is checked at the cell's end.
}

// The operands of a formula become terms, so that they are bound and looked up like any others.
bool m1_build_formula(M1Parser *parser, const M1SourceToken *token, M1Span text) {
    M1SourceToken whole = *token;
    text.length = text.length < M1_LONGEST_SYLLABLE ? text.length : M1_LONGEST_SYLLABLE;
    const M1Formula *formula = whole.term.formula =
        m1_formula_parse(parser->arena, m1_parser_text(parser, text.start), text);
    m1_build_syllable(parser, &whole);
    for (size_t i = 0; i < formula->operands.count; i++) {
        M1Operand operand = formula->operands.items[i];
        const char *spelling = m1_parser_text(parser, operand.span.start);
        M1SourceToken part = {.term = {.start = operand.span.start,
                                       .length = (uint16_t)operand.span.length,
                                       .is_negated = operand.sign < 0}};
        if (operand.kind == M1_OPERAND_NUMBER) {
            part.term.kind = M1_TERM_NUMBER;
            m1_token_number(&part, spelling, operand.span.length);
        } else if (operand.kind == M1_OPERAND_LOCATION) {
            part.term.kind = M1_TERM_LOCATION;
        } else {
            part.term.name = m1_name_intern(&parser->syntax->names, spelling, operand.span.length);
        }
        M1_PUSH(parser->arena, &parser->tree->terms) = part.term;
    }
    M1_PUSH(parser->arena, &parser->tree->terms) =
        (M1Term){.start = token->end - 1, .length = 1, .kind = M1_TERM_CLOSE};
    return m1_parser_fits(parser);
}

bool m1_build_braces(M1Parser *parser, const M1SourceToken *token) {
    M1Span inside = {token->term.start + 1, m1_token_span(token).length - 1};
    if (*m1_parser_text(parser, token->end - 1) == '}') {
        inside.length--;
    } else {
        m1_build_remark(parser, M1_REMARK_OPEN_BRACE, (M1Span){token->term.start, 1});
    }
    return m1_build_formula(parser, token, inside);
}

// A minus at the end of an expression is the sign of a zero, and a plus there is nothing.
static void end_expression(M1Parser *parser) {
    M1SourceToken *join = &parser->join;
    if (!join->end) {
        return;
    }
    if (join->term.join != M1_OPERATOR_ADD) {
        m1_build_remark(parser, M1_REMARK_MISPLACED_OPERATOR, (M1Span){join->term.start, 1});
    }
    if (join->term.is_negated || join->term.join != M1_OPERATOR_ADD) {
        M1_PUSH(parser->arena, &parser->tree->terms) = join->term;
    }
    join->end = 0;
}

// `opener` is the offset of what it closes, or 0.
void m1_build_close(M1Parser *parser, uint32_t opener, const M1SourceToken *closer) {
    end_expression(parser);
    bool is_bracket = *m1_parser_text(parser, closer->term.start) == ']';
    if (!opener && !is_bracket) {
        m1_build_remark(parser, M1_REMARK_STRAY_PARENTHESIS, m1_token_span(closer));
    } else if (!opener || is_bracket != (*m1_parser_text(parser, opener) == '[')) {
        m1_build_remark(parser, M1_REMARK_STRAY_BRACKET, m1_token_span(closer));
    }
    if (opener) {
        M1_PUSH(parser->arena, &parser->tree->terms) = closer->term;
    }
    parser->last_start = opener ? opener : closer->term.start;
    extend_cell(parser, closer, true);
}

void m1_build_unclosed(M1Parser *parser, uint32_t opener) {
    if (*m1_parser_text(parser, opener) == '[') {
        m1_build_remark(parser, M1_REMARK_OPEN_BRACKET, (M1Span){opener, 1});
    }
}

void m1_build_fault(M1Parser *parser, const M1SourceToken *token) {
    take_remark(parser, token);
    extend_cell(parser, token, false);
}

bool m1_build_cell(M1Parser *parser, const M1SourceToken *ending) {
    end_expression(parser);
    take_remark(parser, ending);
    M1Cell *cell = &M1_PUSH(parser->arena, &parser->tree->cells);
    *cell = parser->cell;
    uint32_t start = cell->span.start;
    cell->span =
        start ? (M1Span){start, parser->last_end - start} : (M1Span){ending->term.start, 1};
    cell->end = ending->ending;
    cell->gap = ending->gap;
    cell->space_before_end = start && parser->last_end < ending->term.start;
    cell->comment_after_space = ending->is_comment;
    if (cell->end == M1_END_COMMA || cell->end == M1_END_EQUALS) {
        cell->has_head &=
            parser->tree->terms.count > cell->first_term + 1 || cell->space_before_end;
    }
    parser->cell = (M1Cell){.first_term = (uint32_t)parser->tree->terms.count};
    parser->remarked = 0;
    parser->after_syllable = false;
    return m1_parser_fits(parser);
}

bool m1_build_marker(M1Parser *parser, M1CellKind kind, const M1SourceToken *token) {
    parser->cell.kind = (uint8_t)kind;
    parser->cell.is_sure_title = kind == M1_CELL_TITLE && parser->scan.in_prose;
    extend_cell(parser, token, false);
    return m1_build_cell(parser, token);
}
