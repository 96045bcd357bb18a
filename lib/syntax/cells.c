// Building cells and tapes. On the way it notes which names the program defines, since the first
// pass must know a later symbol from an abbreviation.

#include "syntax/guess.h"
#include "syntax/parser.h"

void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span) {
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

void m1_build_keyword(M1Parser *parser, M1CellKind kind, const M1Token *token) {
    parser->cell.kind = (uint8_t)kind;
    parser->cell.span.start = token->term.start;
    parser->last_end = token->end;
    if (token->remark) {
        m1_build_remark(parser, token->remark, m1_token_span(token));
    }
}

static void declare_list(M1Parser *parser, const M1Cell *cell, const M1Term *terms, size_t count) {
    for (size_t i = 0; i < count && terms[i].kind == M1_TERM_NAME; i++) {
        if (parser->list == M1_CELL_DIMENSION) {
            terms[i].name->is_symbol = true;
        } else if (i == 0 && cell->kind == M1_CELL_DEFINE) {
            m1_keyword_declare_macro(parser, terms[i].name);
        } else {
            terms[i].name->is_dummy = true;
        }
    }
}

M1_APART static void declare_names(M1Parser *parser, const M1Cell *cell) {
    const M1Term *terms = parser->tree->terms.items;
    size_t count = parser->tree->terms.count - cell->first_term;
    if (cell->gap != M1_GAP_NONE || cell->kind != M1_CELL_EXPRESSION) {
        parser->only_tags = true;
        parser->list = cell->kind;
    }
    if (cell->kind == M1_CELL_START && !parser->open_definitions) {
        parser->tape_start = 0;
        parser->is_first_tape = false;
    }
    if (count && (parser->list == M1_CELL_DEFINE || parser->list == M1_CELL_DIMENSION)) {
        declare_list(parser, cell, terms + cell->first_term, count);
    } else if (cell->end >= M1_END_COMMA && cell->kind == M1_CELL_EXPRESSION) {
        if (cell->is_name && !cell->space_before_end &&
            (cell->end == M1_END_EQUALS || (cell->end == M1_END_COMMA && parser->only_tags))) {
            terms[cell->first_term].name->is_symbol = true;
        }
        parser->only_tags &= cell->end == M1_END_SLASH || (count == 1 && !cell->space_before_end);
    }
}

static inline bool add_cell(M1Parser *parser, const M1Token *ending) {
    M1Tree *tree = parser->tree;
    uint32_t start = parser->cell.span.start;
    M1Cell *cell = &M1_PUSH(parser->arena, &tree->cells);
    *cell = (M1Cell){
        .first_term = parser->cell.first_term,
        .remarks = parser->cell.remarks,
        .span = start ? (M1Span){start, parser->last_end - start} : (M1Span){ending->term.start, 1},
        .kind = parser->cell.kind,
        .end = ending->ending,
        .gap = ending->gap,
        .is_name = parser->last_start == start && parser->last_kind == M1_TERM_NAME &&
                   parser->last_syllable_end == parser->last_end,
        .space_before_end = start && parser->last_end < ending->term.start,
        .comment_after_space = ending->is_comment,
    };
    // A word on its own declares nothing.
    if (cell->end > M1_END_NEWLINE || cell->gap == M1_GAP_NONE ||
        cell->kind != M1_CELL_EXPRESSION) {
        declare_names(parser, cell);
    }
    parser->cell = (M1Cell){.first_term = (uint32_t)tree->terms.count};
    parser->remarked = 0;
    parser->last_kind = -1;
    return m1_parser_fits(parser, cell->span);
}

bool m1_build_cell(M1Parser *parser, const M1Token *ending) {
    if (parser->join.end) {
        m1_build_end_expression(parser);
    }
    if (ending->remark) {
        m1_build_remark(parser, ending->remark, m1_token_span(ending));
    }
    return add_cell(parser, ending);
}

bool m1_build_last_syllable(M1Parser *parser, const M1Token *token) {
    m1_build_syllable(parser, token);
    return add_cell(parser, token);
}

bool m1_build_whole_cell(M1Parser *parser, M1CellKind kind, const M1Token *token) {
    m1_build_keyword(parser, kind, token);
    if (kind == M1_CELL_TEXT) {
        m1_codes_text(parser, token);
    } else if (kind == M1_CELL_TITLE) {
        parser->tape = parser->tree->cells.count;
        parser->tape_start = token->term.start;
        if (token->remark == M1_REMARK_TITLE_IS_CODE) {
            parser->last_end = token->term.start;
        }
    } else if (token->remark == M1_REMARK_OPEN_TEXT) {
        parser->tape_start = 0; // it took the `start` line, which is then no second fault
        parser->open_text = true;
    }
    return add_cell(parser, token);
}

static void add_remark_cell(M1Parser *parser, M1RemarkKind kind, M1Span span) {
    M1Token token = {.term.start = span.start,
                     .end = span.start + span.length,
                     .remark = (uint8_t)kind,
                     .gap = M1_GAP_LINE};
    m1_build_whole_cell(parser, M1_CELL_REMARK, &token);
}

// The body has taken the rest of the file, `start` line and all.
void m1_build_unterminated(M1Parser *parser, const M1Token *define) {
    M1Token end = {.term.start = define->term.start, .end = define->end, .gap = M1_GAP_LINE};
    m1_build_whole_cell(parser, M1_CELL_TERMINATE, &end);
    add_remark_cell(parser, parser->open_text ? M1_REMARK_OPEN_TEXT : M1_REMARK_UNTERMINATED,
                    m1_token_span(parser->open_text ? &parser->keyword : define));
    parser->tape_start = 0;
}

static void drop_open_tape(M1Parser *parser) {
    M1Tree *tree = parser->tree;
    tree->cells.count = parser->tape;
    tree->terms.count = parser->cell.first_term = tree->cells.items[parser->tape].first_term;
}

void m1_build_end_file(M1Parser *parser) {
    uint32_t start = parser->tape_start;
    uint32_t end = parser->base + parser->size;
    parser->tape_start = 0;
    parser->open_text = false;
    if (!start) {
        return;
    }
    if (parser->is_first_tape) {
        if (!parser->start_is_optional) {
            add_remark_cell(parser, M1_REMARK_NO_START, (M1Span){end - 1, 1});
        }
        return;
    }
    const char *text = m1_parser_text(parser, start);
    const char *code = m1_guess_trailing_code(parser->names, text, end - start);
    bool is_unread = parser->dialect->text_after_start_is_unread;
    drop_open_tape(parser);
    if (code) {
        add_remark_cell(parser, is_unread ? M1_REMARK_UNREAD : M1_REMARK_AFTER_START,
                        (M1Span){start + (uint32_t)(code - text), (uint32_t)strcspn(code, "\n")});
    }
}
