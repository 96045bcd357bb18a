// What the scanner (scan.l, tokens.c) and the grammar (parse.y, build.c) share. All other code uses
// syntax.h.

#ifndef M1_SYNTAX_PARSER_H
#define M1_SYNTAX_PARSER_H

#include "syntax/syntax.h"

// Whether the next line that is not blank is a title.
typedef enum { M1_TITLE_NONE, M1_TITLE_POSSIBLE, M1_TITLE_SURE } M1TitleDue;

// What the scanner remembers within one file.
typedef struct {
    bool at_statement;  // A statement may begin here.
    bool in_prose;      // The rest of the line may be prose, so no characters run on past it.
    bool has_open_text; // A text was never closed.
    bool has_start;
    uint8_t next_gap; // The M1Gap after the cell that has just ended.
    M1TitleDue title;
    uint32_t conditions;        // How many #if lines are open.
    const char *next_directive; // Inside one of those, no text runs on past this line.
    uint64_t searched;          // How many bytes have been searched for the ends of texts.
    size_t characters;          // How many bytes of data follow the name that was just read.
} M1ScanState;

// The signs and operators that wait for a syllable.
typedef struct {
    M1Span span; // This is nowhere if none wait.
    M1Operator join;
    bool is_negated, has_space_after_minus;
} M1Operators;

typedef struct {
    M1Syntax *syntax;
    M1Arena *arena;
    M1Tree *tree;
    const char *text; // It ends in a newline and a NUL.
    M1Span span;
    char *buffer; // Flex writes into what it scans, so it gets this copy of the text.
    M1ScanState scan;

    // The cell that is being built
    M1Cell *cell;          // It is the tree's last. Its span starts at 0 until it has a token.
    bool has_slash_alone;  // Its comment is only a slash, which may have been meant for an origin.
    uint32_t syllable_end; // The end of its last token if that ends a syllable, and otherwise 0.
    uint32_t last_start;   // The start of the last syllable.
    uint32_t last_end;     // The end of the last token.
    M1Operators waiting;
} M1Parser;

static inline const char *m1_parser_text(const M1Parser *parser, uint32_t offset) {
    return parser->text + (offset - parser->span.start);
}

static inline M1Span m1_parser_span(const M1Parser *parser, const char *text, size_t length) {
    return (M1Span){parser->span.start + (uint32_t)(text - parser->text), (uint32_t)length};
}

static inline bool m1_parser_fits(const M1Parser *parser) {
    const M1Tree *tree = parser->tree;
    return tree->cells.count + tree->terms.count + tree->remarks.count <= M1_MOST_SYLLABLES &&
           parser->syntax->names.count <= M1_MOST_NAMES;
}

// Parses the parser's text into its tree. Returns false if it nests or grows past the limits.
bool m1_scan_and_parse(M1Parser *parser);

// These read a token's text (tokens.c). The last two add a term or a fault to the cell.
void m1_token_number(const M1Parser *parser, M1Term *term, M1Span span);
const M1Name *m1_token_name(M1Parser *parser, M1Span span);
void m1_token_marked_name(M1Parser *parser, M1Span span);
void m1_token_stray(M1Parser *parser, M1Span span);

// Tells the scanner what follows a name that may be a keyword, before that is added to the cell.
void m1_token_keyword(M1Parser *parser, const M1Name *name, M1Span span);

// These add to the tree (build.c). The caller fills in the name or the number of a new term.
M1Term *m1_build_term(M1Parser *parser, M1TermKind kind, M1Span span);
void m1_build_operators(M1Parser *parser, M1Span span);
void m1_build_formula(M1Parser *parser, M1Span whole, M1Span text);
void m1_build_braces(M1Parser *parser, M1Span span);
void m1_build_close(M1Parser *parser, uint32_t opener, uint32_t closer);
void m1_build_unclosed(M1Parser *parser, uint32_t opener);
void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span);
void m1_build_fault(M1Parser *parser, M1RemarkKind kind, M1Span span);

// Makes the cell a title, a comment or a directive, which begins with this text.
void m1_build_marker(M1Parser *parser, M1CellKind kind, M1Span span);

// Begins a cell. The last one stays empty, and marks the end of the tree.
void m1_build_new_cell(M1Parser *parser, M1Gap gap);

// Ends the cell at this offset, and returns whether the tree is within the limits.
bool m1_build_cell(M1Parser *parser, uint32_t ending);

// Returns the cell's term if the cell so far is one name with no sign, or else NULL.
const M1Term *m1_build_sole_name(const M1Parser *parser);

// Returns whether the `#` at this offset begins a directive. If not, it adds a fault to the cell.
bool m1_directive_begins(M1Parser *parser, uint32_t offset);
void m1_directive_build(M1Parser *parser, uint32_t offset);

#endif
