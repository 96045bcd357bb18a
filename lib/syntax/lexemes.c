// Names, numbers and characters are the terms of the tree. Comments are what is left between its
// cells.

#include "syntax/lexemes.h"

#include "syntax/syntax.h"

typedef struct {
    M1Syntax syntax;
    const M1File *file;
    M1Lexemes lexemes;
    uint32_t done; // All before this offset has been dealt with.
    bool in_body;
} Cutter;

static const char *text_at(const Cutter *cutter, uint32_t offset) {
    return cutter->file->text + (offset - cutter->file->base);
}

static void add(Cutter *cutter, M1LexemeKind kind, uint32_t start, size_t length) {
    if (length && start >= cutter->done) {
        M1_PUSH(cutter->syntax.names.arena, &cutter->lexemes) =
            (M1Lexeme){{start, (uint32_t)length}, kind};
        cutter->done = start + (uint32_t)length;
    }
}

static void add_comments(Cutter *cutter, uint32_t end) {
    while (cutter->done < end) {
        const char *text = text_at(cutter, cutter->done);
        if (*text == '/') {
            add(cutter, M1_LEXEME_COMMENT, cutter->done, strcspn(text, "\t\n"));
        } else {
            cutter->done++;
        }
    }
}

static void add_name(Cutter *cutter, const M1Cell *cell, const M1Term *term) {
    const M1Name *name = term->name;
    bool is_defined = cell->is_name && (cell->end == M1_END_COMMA || cell->end == M1_END_EQUALS);
    bool is_keyword = name->fit != M1_FIT_LOOSE && !is_defined &&
                      (name->pseudo < M1_PSEUDO_DEFINE || term->start == cell->span.start);
    add(cutter,
        is_keyword   ? M1_LEXEME_KEYWORD
        : is_defined ? M1_LEXEME_DEFINED_NAME
                     : M1_LEXEME_NAME,
        term->start, term->length);
    if (!is_keyword) {
        return;
    }
    const char *after = text_at(cutter, cutter->done);
    if (m1_pseudo_takes_characters(name->pseudo) && *after == ' ') {
        add(cutter, M1_LEXEME_CHARACTERS, cutter->done,
            m1_characters_read(&cutter->syntax.keyboard, name, after).length);
    }
    cutter->in_body = name->pseudo == M1_PSEUDO_DEFINE ||
                      (cutter->in_body && name->pseudo != M1_PSEUDO_TERMINATE);
}

static void add_cell(Cutter *cutter, const M1Cell *cell, const M1Term *terms) {
    uint32_t end = cell->span.start + cell->span.length;
    const char *text = text_at(cutter, cell->span.start);
    if (cell->kind != M1_CELL_EXPRESSION) {
        add(cutter, M1_LEXEME_DIRECTIVE, cell->span.start,
            1 + strspn(text + 1, "abcdefghijklmnopqrstuvwxyz"));
    }
    for (const M1Term *term = terms; term < terms + m1_cell_size(cell); term++) {
        char first = *text_at(cutter, term->start);
        if (term->kind == M1_TERM_NAME) {
            add_name(cutter, cell, term);
        } else if (term->kind == M1_TERM_NUMBER && first >= '0' && first <= '9') {
            add(cutter, M1_LEXEME_NUMBER, term->start, term->length);
        } else if (term->kind == M1_TERM_CHARACTERS) {
            add(cutter, M1_LEXEME_CHARACTERS, term->start,
                term->length < UINT16_MAX ? term->length : end - term->start);
        }
    }
    if (cell->end == M1_END_SLASH && *text != '/') {
        end += (uint32_t)strcspn(text_at(cutter, end), "/") + 1;
    }
    cutter->done = end > cutter->done ? end : cutter->done;
}

M1Lexemes m1_syntax_lexemes(M1Sources *sources, const M1File *file, bool has_title) {
    M1Diagnostics unheard = {.sources = sources};
    Cutter cutter = {{.diags = &unheard, .names.arena = sources->arena}, file, .done = file->base};
    const M1Tree *tree = has_title ? m1_syntax_parse_files(&cutter.syntax, &file, 1)
                                   : m1_syntax_parse_included(&cutter.syntax, file);
    if (!tree) {
        return cutter.lexemes;
    }
    for (const M1Cell *cell = tree->cells.items; cell < m1_tree_end(tree); cell++) {
        uint32_t start = cell->span.start;
        add_comments(&cutter, start);
        bool is_comment = cell->kind == M1_CELL_COMMENT;
        if ((cell->is_sure_title && cell->span.length) || (is_comment && !cutter.in_body)) {
            add(&cutter, is_comment ? M1_LEXEME_COMMENT : M1_LEXEME_TITLE, start,
                strcspn(text_at(&cutter, start), "\n"));
            cell = m1_cell_after(cell, M1_GAP_LINE) - 1;
        } else if (!is_comment && cell->kind != M1_CELL_TITLE) {
            add_cell(&cutter, cell, tree->terms.items + cell->first_term);
        }
    }
    add_comments(&cutter, file->base + file->size);
    return cutter.lexemes;
}
