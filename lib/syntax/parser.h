// What the scanner (scan.l, tokens.c) and the grammar (parse.y, build.c) share. All other code uses
// syntax.h.

#ifndef M1_SYNTAX_PARSER_H
#define M1_SYNTAX_PARSER_H

#include "syntax/syntax.h"

typedef struct {
    M1Term term;
    uint32_t end;   // The offset after the token. A term's own length stops at 65,535.
    uint8_t remark; // An M1RemarkKind.
    // These are for a token that ends a cell.
    uint8_t ending; // An M1CellEnd.
    uint8_t gap;    // The M1Gap before that cell.
    bool is_comment;
} M1SourceToken;

// Whether the next line that is not blank is a title.
typedef enum { M1_TITLE_NONE, M1_TITLE_POSSIBLE, M1_TITLE_SURE } M1TitleDue;

// What the scanner remembers within one file.
typedef struct {
    bool at_statement;    // A statement may begin here.
    bool after_long_name; // The statement so far is one name of more than three characters.
    bool in_prose;        // The rest of the line may be prose, so no characters run on past it.
    bool has_open_text;   // A text was never closed.
    bool has_start;
    uint8_t gap; // The M1Gap before the present cell.
    M1TitleDue title;
    uint32_t conditions;        // How many #if lines are open.
    const char *next_directive; // Inside one of those, no text runs on past this line.
    size_t characters;          // How many bytes of data follow the name that was just read.
} M1ScanState;

typedef struct {
    M1Syntax *syntax;
    M1Arena *arena;
    M1Tree *tree;
    const char *text; // It ends in a newline and a NUL.
    M1Span span;
    char *buffer; // Flex writes into what it scans, so it gets this copy of the text.
    M1ScanState scan;
    M1SourceToken token; // The last that was scanned.

    // The cell that is being built
    M1Cell cell;
    uint64_t remarked;   // A bit for each kind of remark that it has.
    uint32_t last_end;   // The end of its last token.
    uint32_t last_start; // The start of its last syllable.
    bool after_syllable; // Its last token is the end of a syllable, of the kind below.
    uint8_t last_kind;
    M1SourceToken join; // The operators that wait for a syllable, if their `end` is not 0.
} M1Parser;

static inline const char *m1_parser_text(const M1Parser *parser, uint32_t offset) {
    return parser->text + (offset - parser->span.start);
}

static inline M1Span m1_token_span(const M1SourceToken *token) {
    return (M1Span){token->term.start, token->end - token->term.start};
}

static inline bool m1_parser_fits(const M1Parser *parser) {
    const M1Tree *tree = parser->tree;
    return tree->cells.count + tree->terms.count + tree->remarks.count <= M1_MOST_SYLLABLES &&
           parser->syntax->names.count <= M1_MOST_NAMES;
}

// Parses the parser's text into its tree. Returns false if it nests or grows past the limits.
bool m1_scan_and_parse(M1Parser *parser);

// These complete a token from its text (tokens.c).
void m1_token_number(M1SourceToken *token, const char *text, size_t length);
void m1_token_marked_name(M1Parser *parser, M1SourceToken *token, const char *text, size_t length);
void m1_token_keyword(M1Parser *parser, M1SourceToken *token);
void m1_token_stray(M1SourceToken *token, const char *text, size_t length);

// These are the grammar's actions (build.c). A result says whether the tree is within the limits.
bool m1_build_syllable(M1Parser *parser, const M1SourceToken *token);
void m1_build_join(M1Parser *parser, const M1SourceToken *token);
void m1_build_close(M1Parser *parser, uint32_t opener, const M1SourceToken *closer);
void m1_build_unclosed(M1Parser *parser, uint32_t opener);
void m1_build_fault(M1Parser *parser, const M1SourceToken *token);
bool m1_build_cell(M1Parser *parser, const M1SourceToken *ending);
bool m1_build_formula(M1Parser *parser, const M1SourceToken *token, M1Span text);
bool m1_build_braces(M1Parser *parser, const M1SourceToken *token);
void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span);
bool m1_build_marker(M1Parser *parser, M1CellKind kind, const M1SourceToken *token);

// Returns the kind of the directive that a line begins with, or else M1_CELL_EXPRESSION.
M1CellKind m1_directive_kind(const char *line);
// Completes a token that runs from `#` to the end of its line. Returns whether it is a directive.
bool m1_directive_token(M1Parser *parser, M1SourceToken *token);
bool m1_directive_build(M1Parser *parser, const M1SourceToken *token);

#endif
