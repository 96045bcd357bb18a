// Driving the scanner and the grammar over the files of a program.

#include "syntax/syntax.h"

#include "base/text.h"
#include "syntax/parser.h"

// Real sources have a cell and two syllables in about this many bytes.
enum { BYTES_FOR_A_CELL = 10, BYTES_FOR_A_TERM = 6 };

static bool parse_text(const M1Syntax *syntax, M1Parser *parser, const char *text, M1Span span) {
    parser->text = text;
    parser->base = parser->last_end = span.start;
    parser->size = span.length;
    parser->is_begun = parser->is_folding_told = parser->ends_tape = false;
    parser->at_statement = parser->is_first_tape = true;
    parser->gap = M1_GAP_FILE;
    parser->last_kind = -1;
    if (m1_scan_and_parse(parser)) {
        return true;
    }
    if (parser->overflow.start) {
        bool has_many_names = syntax->names.count > M1_MOST_NAMES;
        m1_diag_report(syntax->diags, M1_E_LIMIT, parser->overflow,
                       "the program has more than %d %s",
                       has_many_names ? M1_MOST_NAMES : M1_MOST_SYLLABLES,
                       has_many_names ? "names" : "statements and syllables");
    } else {
        m1_diag_report(syntax->diags, M1_E_LIMIT, (M1Span){parser->last_end - 1, 1},
                       "parentheses or definitions nest too deep; the limit is %d",
                       M1_DEEPEST_NESTING);
    }
    return false;
}

static M1Parser new_parser(M1Syntax *syntax) {
    M1Arena *arena = syntax->names.arena;
    return (M1Parser){.dialect = syntax->dialect,
                      .arena = arena,
                      .names = &syntax->names,
                      .tree = M1_NEW(arena, M1Tree, 1)};
}

static const M1Tree *end_tree(const M1Parser *parser) {
    M1Tree *tree = parser->tree;
    M1_RESERVE(parser->arena, &tree->terms, 1);
    M1_PUSH(parser->arena, &tree->cells) =
        (M1Cell){.first_term = (uint32_t)tree->terms.count, .gap = M1_GAP_FILE};
    return tree;
}

// Even an empty line takes a row of the listing.
static bool has_too_many_lines(const M1Syntax *syntax, const M1File *const *files, size_t count) {
    size_t lines = 0;
    for (size_t i = 0; i < count; i++) {
        lines += m1_text_count_lines(files[i]->text, files[i]->size);
        if (lines > M1_MOST_LINES) {
            m1_diag_report(syntax->diags, M1_E_LIMIT, m1_source_span(files[i], 0, 0),
                           "with this file the program has more than %d lines", M1_MOST_LINES);
            return true;
        }
    }
    return false;
}

const M1Tree *m1_syntax_parse_files(M1Syntax *syntax, const M1File *const *files, size_t count,
                                    bool start_is_optional) {
    M1Parser parser = new_parser(syntax);
    M1Tree *tree = parser.tree;
    parser.start_is_optional = start_is_optional;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += files[i]->size;
    }
    if (has_too_many_lines(syntax, files, count)) {
        return NULL;
    }
    M1_RESERVE(parser.arena, &tree->cells, size / BYTES_FOR_A_CELL);
    M1_RESERVE(parser.arena, &tree->terms, size / BYTES_FOR_A_TERM);
    // Whether `star` is `start` depends on whether any line defines it, so a rare source is read
    // again with that known.
    for (int reading = 0; reading == 0 || (reading == 1 && m1_keyword_reconsider(&parser));
         reading++) {
        tree->cells.count = tree->terms.count = tree->remarks.count = 0;
        parser.cell = (M1Cell){0};
        for (size_t i = 0; i < count; i++) {
            if (!parse_text(syntax, &parser, files[i]->text,
                            m1_source_span(files[i], 0, files[i]->size))) {
                return NULL;
            }
        }
    }
    return end_tree(&parser);
}

const M1Tree *m1_syntax_parse_fragment(M1Syntax *syntax, M1Span span) {
    M1Parser parser = new_parser(syntax);
    parser.is_fragment = true;
    char *text = m1_arena_alloc(parser.arena, span.length + 3);
    memcpy(text, m1_source_text(syntax->diags->sources, span), span.length);
    text[span.length++] = '\n';
    return parse_text(syntax, &parser, text, span) ? end_tree(&parser) : NULL;
}
