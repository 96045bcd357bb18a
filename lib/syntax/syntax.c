// Runs the scanner and the grammar over each text in turn, and keeps the tree within the limits.

#include "syntax/syntax.h"

#include "syntax/parser.h"

// Real sources have a cell, and a term, in about so many bytes.
enum { BYTES_FOR_A_CELL = 10, BYTES_FOR_A_TERM = 6 };

static M1Parser new_parser(M1Syntax *syntax, size_t size) {
    M1Arena *arena = syntax->names.arena;
    M1Tree *tree = M1_NEW(arena, M1Tree, 1);
    M1_RESERVE(arena, &tree->cells, size / BYTES_FOR_A_CELL);
    M1_RESERVE(arena, &tree->terms, size / BYTES_FOR_A_TERM + 1);
    M1_RESERVE(arena, &tree->remarks, 1);
    tree->bytes = size;
    M1Parser parser = {.syntax = syntax, .arena = arena, .tree = tree};
    m1_build_new_cell(&parser, M1_GAP_FILE);
    return parser;
}

static bool parse_text(M1Parser *parser, const char *text, M1Span span, M1TitleDue title) {
    parser->text = text;
    parser->span = span;
    parser->scan = (M1ScanState){.at_statement = true, .title = title};
    parser->last_end = span.start;
    if (m1_scan_and_parse(parser)) {
        parser->cell->gap = M1_GAP_FILE;
        return true;
    }
    M1Diagnostics *diags = parser->syntax->diags;
    M1Span place = {parser->last_end - 1, 1};
    if (parser->syntax->names.count > M1_MOST_NAMES) {
        m1_diag_report(diags, M1_E_LIMIT, place, "the program has more than %d names",
                       M1_MOST_NAMES);
    } else if (!m1_parser_fits(parser)) {
        m1_diag_report(diags, M1_E_LIMIT, place,
                       "the program has more than %d statements and syllables", M1_MOST_SYLLABLES);
    } else {
        m1_diag_report(diags, M1_E_LIMIT, place, "parentheses nest too deep; the limit is %d",
                       M1_DEEPEST_NESTING);
    }
    return false;
}

const M1Tree *m1_syntax_parse_files(M1Syntax *syntax, const M1File *const *files, size_t count) {
    size_t size = 0;
    size_t lines = 0;
    for (size_t i = 0; i < count; i++) {
        size += files[i]->size;
        lines += files[i]->lines;
        if (lines > M1_MOST_LINES) {
            m1_diag_report(syntax->diags, M1_E_LIMIT, m1_source_span(files[i], 0, 0),
                           "with this file the program has more than %d lines", M1_MOST_LINES);
            return NULL;
        }
    }
    M1Parser parser = new_parser(syntax, size);
    parser.tree->lines = lines;
    for (size_t i = 0; i < count; i++) {
        M1TitleDue title = i == 0 || parser.scan.has_start ? M1_TITLE_SURE : M1_TITLE_POSSIBLE;
        if (!parse_text(&parser, files[i]->text, m1_source_span(files[i], 0, files[i]->size),
                        title)) {
            return NULL;
        }
    }
    return parser.tree;
}

const M1Tree *m1_syntax_parse_included(M1Syntax *syntax, const M1File *file) {
    M1Parser parser = new_parser(syntax, file->size);
    parser.tree->lines = file->lines;
    return parse_text(&parser, file->text, m1_source_span(file, 0, file->size), M1_TITLE_NONE)
               ? parser.tree
               : NULL;
}

const M1Tree *m1_syntax_parse_fragment(M1Syntax *syntax, M1Span span) {
    M1Parser parser = new_parser(syntax, span.length);
    char *text = m1_arena_alloc(parser.arena, span.length + 2);
    memcpy(text, m1_source_text(syntax->diags->sources, span), span.length);
    text[span.length++] = '\n';
    return parse_text(&parser, text, span, M1_TITLE_NONE) ? parser.tree : NULL;
}
