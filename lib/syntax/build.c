// The actions of the scanner and the grammar, which add terms and cells to the tree. The signs and
// operators before a syllable wait until it comes, and are stored in its term. Wherever two
// syllables are joined wrongly, or not at all, the cell gets a remark.

#include "syntax/parser.h"

// A cell keeps only the first remark of each kind.
M1_APART void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span) {
    M1Tree *tree = parser->tree;
    if (parser->cell.remarked >> kind & 1) {
        return;
    }
    parser->cell.remarked |= UINT64_C(1) << kind;
    if (parser->cell.remarks) {
        tree->remarks.items[tree->remarks.count - 1].is_last = false;
    } else {
        parser->cell.remarks = (uint32_t)tree->remarks.count + 1;
    }
    M1_PUSH(parser->arena, &tree->remarks) = (M1Remark){span, (uint8_t)kind, true};
}

static inline void take_remark(M1Parser *parser, const M1SourceToken *token) {
    if (M1_RARELY(token->remark)) {
        m1_build_remark(parser, token->remark, m1_token_span(token));
    }
}

static inline void extend_cell(M1Parser *parser, const M1SourceToken *token, bool ends_syllable) {
    parser->cell.start = parser->cell.start ? parser->cell.start : token->term.start;
    parser->last_end = token->end;
    parser->cell.syllable_end = ends_syllable ? token->end : 0;
    parser->scan.at_statement = false;
}

// Returns the cell's first term if that is a name with nothing before it, or else NULL.
static inline const M1Term *first_name(const M1Parser *parser) {
    const M1Term *term = &parser->tree->terms.items[parser->cell.first_term];
    return parser->cell.first_term < parser->tree->terms.count && term->kind == M1_TERM_NAME &&
                   term->start == parser->cell.start
               ? term
               : NULL;
}

const M1Term *m1_build_sole_name(const M1Parser *parser) {
    const M1Term *name = first_name(parser);
    return name && name->start + name->length == parser->last_end ? name : NULL;
}

static M1Operator operator_of(char character) {
    return character == '*'   ? M1_OPERATOR_TIMES
           : character == '&' ? M1_OPERATOR_AND
           : character == '!' ? M1_OPERATOR_OR
                              : M1_OPERATOR_ADD;
}

void m1_build_join(M1Parser *parser, M1SourceToken join) {
    uint32_t start = join.term.start;
    const char *text = m1_parser_text(parser, start);
    join.term.join = operator_of(text[0]) & 3U;
    bool touches = parser->cell.syllable_end == start;
    uint32_t minus = 0;
    for (uint32_t at = start; at < join.end; at++, text++) {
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
    extend_cell(parser, &join, false);
}

// The last term, which has this span, stands straight after another syllable. Only a name may be
// touched: by a parenthesis, as in `lac(5`, or by anything if it is a keyword, as in `start.`.
M1_APART static void check_touching(M1Parser *parser, M1TermKind kind, M1Span span) {
    const M1Term *last = &parser->tree->terms.items[parser->tree->terms.count - 1];
    bool is_last = parser->cell.first_term + 1 < parser->tree->terms.count &&
                   last[-1].start == parser->last_start; // A stray `)` has made no term.
    const M1Name *name = is_last && last[-1].kind == M1_TERM_NAME ? last[-1].name : NULL;
    bool is_keyword = name && m1_build_sole_name(parser) && name->fit != M1_FIT_LOOSE &&
                      (name->pseudo == M1_PSEUDO_START || name->pseudo == M1_PSEUDO_REPEAT);
    bool may_touch =
        is_keyword ||
        (name && (kind == M1_TERM_CONSTANT || kind == M1_TERM_GROUP || kind == M1_TERM_CHARACTERS));
    if (is_last && last[-1].kind == M1_TERM_CHARACTERS) {
        m1_build_remark(parser, M1_REMARK_AFTER_CHARACTERS, span);
    } else if (!may_touch) {
        m1_build_remark(parser, M1_REMARK_TOUCHING,
                        m1_source_join((M1Span){parser->last_start, 0}, span));
    }
}

M1_INLINED bool m1_build_syllable(M1Parser *parser, const M1SourceToken *token) {
    M1TermKind kind = token->term.kind;
    M1Span span = m1_token_span(token);
    M1Term *term = &M1_PUSH(parser->arena, &parser->tree->terms);
    *term = token->term;
    take_remark(parser, token);
    if (M1_RARELY(span.length > M1_LONGEST_SYLLABLE) && kind != M1_TERM_CHARACTERS) {
        m1_build_remark(parser, M1_REMARK_LONG_SYLLABLE, span);
    }
    if (parser->join.end) {
        term->join = parser->join.term.join;
        term->is_negated = parser->join.term.is_negated;
        take_remark(parser, &parser->join);
        parser->join.end = 0;
    } else if (parser->cell.syllable_end == span.start) {
        check_touching(parser, kind, span);
    }
    parser->last_start = span.start;
    parser->cell.has_overbar |= token->term.has_overbar;
    extend_cell(parser, token, kind != M1_TERM_CONSTANT && kind != M1_TERM_GROUP);
    return parser->tree->terms.count <= M1_MOST_SYLLABLES; // The rest is checked at the cell's end.
}

bool m1_build_term(M1Parser *parser, M1SourceToken token) {
    return m1_build_syllable(parser, &token);
}

// The operands of a formula become terms, so that they are bound and looked up like any others.
bool m1_build_formula(M1Parser *parser, const M1SourceToken *token, M1Span text) {
    M1SourceToken whole = *token;
    text.length = text.length < M1_LONGEST_SYLLABLE ? text.length : M1_LONGEST_SYLLABLE;
    const M1Formula *formula = whole.term.formula =
        m1_formula_parse(parser->arena, m1_parser_text(parser, text.start), text);
    m1_build_term(parser, whole);
    for (size_t i = 0; i < formula->operands.count; i++) {
        M1Operand operand = formula->operands.items[i];
        M1SourceToken part = m1_token_at(M1_TERM_NAME, operand.span.start, operand.span.length);
        part.term.is_negated = operand.sign < 0;
        if (operand.kind == M1_OPERAND_NUMBER) {
            part.term.kind = M1_TERM_NUMBER;
            m1_token_number(parser, &part);
        } else if (operand.kind == M1_OPERAND_LOCATION) {
            part.term.kind = M1_TERM_LOCATION;
        } else {
            m1_token_name(parser, &part);
        }
        M1_PUSH(parser->arena, &parser->tree->terms) = part.term;
    }
    M1_PUSH(parser->arena, &parser->tree->terms) =
        (M1Term){.start = token->end - 1, .length = 1, .kind = M1_TERM_CLOSE};
    return m1_parser_fits(parser);
}

bool m1_build_braces(M1Parser *parser, M1SourceToken token) {
    M1Span inside = {token.term.start + 1, m1_token_span(&token).length - 1};
    if (*m1_parser_text(parser, token.end - 1) == '}') {
        inside.length--;
    } else {
        m1_build_remark(parser, M1_REMARK_OPEN_BRACE, (M1Span){token.term.start, 1});
    }
    return m1_build_formula(parser, &token, inside);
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

M1_INLINED bool m1_build_cell(M1Parser *parser, const M1SourceToken *ending) {
    if (M1_RARELY(parser->join.end)) {
        end_expression(parser);
    }
    take_remark(parser, ending);
    const M1OpenCell *cell = &parser->cell;
    M1Tree *tree = parser->tree;
    const M1Term *name = first_name(parser);
    M1Span span = cell->start ? (M1Span){cell->start, parser->last_end - cell->start}
                              : (M1Span){ending->term.start, 1};
    bool has_space = cell->start && parser->last_end < ending->term.start;
    bool is_defined = (cell->end == M1_END_COMMA || cell->end == M1_END_EQUALS) &&
                      tree->terms.count == cell->first_term + 1 && !has_space;
    M1_PUSH(parser->arena, &tree->cells) = (M1Cell){
        .first_term = cell->first_term,
        .remarks = cell->remarks,
        .span = span,
        .kind = cell->kind,
        .end = cell->end,
        .gap = cell->gap,
        .is_name = name && name->length == span.length,
        .has_head = name && !name->has_overbar && !is_defined,
        .has_overbar = cell->has_overbar,
        .space_before_end = has_space,
        .comment_after_space = cell->comment_after_space,
        .is_sure_title = cell->kind == M1_CELL_TITLE && parser->scan.in_prose,
    };
    parser->scan.at_statement = cell->end != M1_END_EQUALS;
    parser->cell = (M1OpenCell){.first_term = (uint32_t)tree->terms.count};
    return m1_parser_fits(parser);
}

bool m1_build_marker(M1Parser *parser, M1CellKind kind, const M1SourceToken *token) {
    parser->cell.kind = (uint8_t)kind;
    extend_cell(parser, token, false);
    return m1_build_cell(parser, token);
}
