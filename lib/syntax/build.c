// The actions of the scanner and the grammar, which add terms and cells to the tree. The signs and
// operators before a syllable wait until it comes, and are stored in its term. Wherever two
// syllables are joined wrongly, or not at all, the cell gets a remark.

#include "syntax/parser.h"

// A cell keeps only the first remark of each kind.
M1_APART void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span) {
    M1Tree *tree = parser->tree;
    for (size_t i = parser->cell->first_remark; i < tree->remarks.count; i++) {
        if (tree->remarks.items[i].kind == kind) {
            return;
        }
    }
    parser->cell->has_remarks = true;
    M1_PUSH(parser->arena, &tree->remarks) = (M1Remark){span, kind};
}

static inline void extend_cell(M1Parser *parser, M1Span span, bool ends_syllable) {
    parser->cell->span.start = parser->cell->span.start ? parser->cell->span.start : span.start;
    parser->last_end = span.start + span.length;
    parser->syllable_end = ends_syllable ? parser->last_end : 0;
    parser->scan.at_statement = false;
}

// Adds a term with nothing but its kind and its place.
static inline M1Term *push_term(M1Parser *parser, M1TermKind kind, M1Span span) {
    M1Term *term = &M1_PUSH(parser->arena, &parser->tree->terms);
    *term = (M1Term){.start = span.start,
                     .length = span.length < UINT16_MAX ? (uint16_t)span.length : UINT16_MAX,
                     .kind = (uint8_t)kind};
    return term;
}

// Returns the cell's first term if that is a name with nothing before it, or else NULL.
static inline const M1Term *first_name(const M1Parser *parser) {
    const M1Term *term = &parser->tree->terms.items[parser->cell->first_term];
    return parser->cell->first_term < parser->tree->terms.count && term->kind == M1_TERM_NAME &&
                   term->start == parser->cell->span.start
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

void m1_build_operators(M1Parser *parser, M1Span span) {
    uint32_t start = span.start;
    const char *text = m1_parser_text(parser, start);
    M1Operators found = {.span = span, .join = operator_of(text[0])};
    bool touches = parser->syllable_end == start;
    uint32_t minus = 0;
    for (uint32_t at = start; at < start + span.length; at++, text++) {
        if (operator_of(*text) != M1_OPERATOR_ADD && (at > start || !touches)) {
            m1_build_remark(parser, M1_REMARK_MISPLACED_OPERATOR, (M1Span){at, 1});
        } else if (*text == ' ' && found.join != M1_OPERATOR_ADD) {
            m1_build_remark(parser, M1_REMARK_MISPLACED_OPERATOR, (M1Span){start, 1});
        } else if (*text == ' ' && minus) {
            found.has_space_after_minus = true; // This counts only if a syllable follows.
        } else if (minus) {
            m1_build_remark(parser, M1_REMARK_DOUBLE_SIGN, (M1Span){minus, at + 1 - minus});
        }
        if (*text == '-') {
            minus = at;
            found.is_negated = !found.is_negated;
        }
    }
    parser->waiting = found;
    extend_cell(parser, span, false);
}

static inline void take_operators(M1Parser *parser, M1Term *term) {
    term->join = parser->waiting.join & 3U;
    term->is_negated = parser->waiting.is_negated;
    parser->waiting.span.start = 0;
}

// The last term, which has this span, stands straight after another syllable. Only a name may be
// touched: by a parenthesis, as in `lac(5`, or by anything if it is a keyword, as in `start.`.
M1_APART static void check_touching(M1Parser *parser, M1TermKind kind, M1Span span) {
    const M1Term *last = &parser->tree->terms.items[parser->tree->terms.count - 1];
    bool follows_term = parser->cell->first_term + 1 < parser->tree->terms.count &&
                        last[-1].start == parser->last_start; // A stray `)` has made no term.
    const M1Name *name = follows_term && last[-1].kind == M1_TERM_NAME ? last[-1].name : NULL;
    bool is_keyword = name && m1_build_sole_name(parser) && name->fit != M1_FIT_LOOSE &&
                      (name->pseudo == M1_PSEUDO_START || name->pseudo == M1_PSEUDO_REPEAT);
    bool may_touch =
        is_keyword ||
        (name && (kind == M1_TERM_CONSTANT || kind == M1_TERM_GROUP || kind == M1_TERM_CHARACTERS));
    if (follows_term && last[-1].kind == M1_TERM_CHARACTERS) {
        m1_build_remark(parser, M1_REMARK_AFTER_CHARACTERS, span);
    } else if (!may_touch) {
        m1_build_remark(parser, M1_REMARK_TOUCHING,
                        m1_source_join((M1Span){parser->last_start, 0}, span));
    }
}

M1_INLINED M1Term *m1_build_term(M1Parser *parser, M1TermKind kind, M1Span span) {
    M1Term *term = push_term(parser, kind, span);
    if (M1_RARELY(span.length > M1_LONGEST_SYLLABLE) && kind != M1_TERM_CHARACTERS) {
        m1_build_remark(parser, M1_REMARK_LONG_SYLLABLE, span);
    }
    if (parser->waiting.span.start) {
        if (parser->waiting.has_space_after_minus) {
            m1_build_remark(parser, M1_REMARK_SPACE_AFTER_MINUS, parser->waiting.span);
        }
        take_operators(parser, term);
    } else if (parser->syllable_end == span.start) {
        check_touching(parser, kind, span);
    }
    parser->last_start = span.start;
    extend_cell(parser, span, kind != M1_TERM_CONSTANT && kind != M1_TERM_GROUP);
    return term;
}

// The operands of a formula become terms, so that they are bound and looked up like any others.
void m1_build_formula(M1Parser *parser, M1Span whole, M1Span text) {
    text.length = text.length < M1_LONGEST_SYLLABLE ? text.length : M1_LONGEST_SYLLABLE;
    const M1Formula *formula =
        m1_formula_parse(parser->arena, m1_parser_text(parser, text.start), text);
    m1_build_term(parser, M1_TERM_FORMULA, whole)->formula = formula;
    for (size_t i = 0; i < formula->operands.count; i++) {
        M1Operand operand = formula->operands.items[i];
        M1Term *term = push_term(parser, M1_TERM_NAME, operand.span);
        term->is_negated = operand.sign < 0;
        if (operand.kind == M1_OPERAND_NUMBER) {
            term->kind = M1_TERM_NUMBER;
            m1_token_number(parser, term, operand.span);
        } else if (operand.kind == M1_OPERAND_LOCATION) {
            term->kind = M1_TERM_LOCATION;
        } else {
            term->name = m1_token_name(parser, operand.span);
        }
    }
    push_term(parser, M1_TERM_CLOSE, (M1Span){parser->last_end - 1, 1});
}

void m1_build_braces(M1Parser *parser, M1Span span) {
    bool is_closed = *m1_parser_text(parser, span.start + span.length - 1) == '}';
    if (!is_closed) {
        m1_build_remark(parser, M1_REMARK_OPEN_BRACE, (M1Span){span.start, 1});
    }
    m1_build_formula(parser, span, (M1Span){span.start + 1, span.length - 1 - is_closed});
}

// An expression ends in an operator. A minus is then the sign of a zero, and a plus is nothing.
M1_APART static void end_in_operator(M1Parser *parser) {
    M1Operators last = parser->waiting;
    if (last.join != M1_OPERATOR_ADD) {
        m1_build_remark(parser, M1_REMARK_MISPLACED_OPERATOR, (M1Span){last.span.start, 1});
    }
    if (last.is_negated || last.join != M1_OPERATOR_ADD) {
        take_operators(parser, push_term(parser, M1_TERM_NUMBER, last.span));
    }
    parser->waiting.span.start = 0;
}

// `opener` is the offset of what it closes, or 0.
void m1_build_close(M1Parser *parser, uint32_t opener, uint32_t closer) {
    M1Span span = {closer, 1};
    if (parser->waiting.span.start) {
        end_in_operator(parser);
    }
    bool is_bracket = *m1_parser_text(parser, closer) == ']';
    if (!opener && !is_bracket) {
        m1_build_remark(parser, M1_REMARK_STRAY_PARENTHESIS, span);
    } else if (!opener || is_bracket != (*m1_parser_text(parser, opener) == '[')) {
        m1_build_remark(parser, M1_REMARK_STRAY_BRACKET, span);
    }
    if (opener) {
        push_term(parser, M1_TERM_CLOSE, span);
    }
    parser->last_start = opener ? opener : closer;
    extend_cell(parser, span, true);
}

void m1_build_unclosed(M1Parser *parser, uint32_t opener) {
    if (*m1_parser_text(parser, opener) == '[') {
        m1_build_remark(parser, M1_REMARK_OPEN_BRACKET, (M1Span){opener, 1});
    }
}

void m1_build_fault(M1Parser *parser, M1RemarkKind kind, M1Span span) {
    m1_build_remark(parser, kind, span);
    extend_cell(parser, span, false);
}

void m1_build_marker(M1Parser *parser, M1CellKind kind, M1Span span) {
    parser->cell->kind = (uint8_t)kind;
    extend_cell(parser, span, false);
}

M1_INLINED void m1_build_new_cell(M1Parser *parser, M1Gap gap) {
    M1Tree *tree = parser->tree;
    parser->cell = &M1_PUSH(parser->arena, &tree->cells);
    *parser->cell = (M1Cell){.first_term = (uint32_t)tree->terms.count,
                             .first_remark = (uint32_t)tree->remarks.count,
                             .gap = (uint8_t)gap};
    parser->syllable_end = 0;
}

M1_INLINED bool m1_build_cell(M1Parser *parser, uint32_t ending) {
    M1Cell *cell = parser->cell;
    if (M1_RARELY(parser->waiting.span.start)) {
        end_in_operator(parser);
    }
    if (M1_RARELY(parser->has_slash_alone)) {
        m1_build_remark(parser, M1_REMARK_SLASH_ALONE, (M1Span){ending, 1});
        parser->has_slash_alone = false;
    }
    const M1Term *head = first_name(parser);
    if (M1_RARELY(!cell->span.start)) {
        cell->span = (M1Span){ending, 1};
    } else {
        cell->span.length = parser->last_end - cell->span.start;
        cell->space_before_end = parser->last_end < ending;
    }
    if (head) {
        cell->is_name = head->length == cell->span.length;
        bool is_defined = (cell->end == M1_END_COMMA || cell->end == M1_END_EQUALS) &&
                          parser->tree->terms.count == cell->first_term + 1 &&
                          !cell->space_before_end;
        if (!head->has_overbar && !is_defined) {
            cell->has_head = true;
            cell->may_be_pseudo = head->name->pseudo;
        }
    }
    parser->scan.at_statement = cell->end != M1_END_EQUALS;
    m1_build_new_cell(parser, parser->scan.next_gap);
    return m1_parser_fits(parser);
}
