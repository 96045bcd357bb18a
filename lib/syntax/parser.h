// What the scanner, the grammar and their helpers share. Others use syntax.h.

#ifndef M1_SYNTAX_PARSER_H
#define M1_SYNTAX_PARSER_H

#include "pdp1/fiodec.h"
#include "syntax/syntax.h"

typedef struct {
    M1Term term;
    uint32_t end;   // the offset after it, since a term's length has a ceiling
    uint8_t remark; // an M1RemarkKind
    uint8_t ending; // an M1End
    uint8_t gap;    // of the cell that it ends or is
    bool is_comment;
} M1Token;

typedef struct {
    const M1Dialect *dialect;
    M1Arena *arena;
    M1Names *names;
    M1Tree *tree;
    bool start_is_optional;

    // The text being read
    const char *text;
    uint32_t base, size;
    bool is_fragment; // it has no title

    // The scanner's place in it
    bool is_begun;
    bool at_statement; // where a statement may begin
    bool at_macro_name;
    bool after_long_name; // which is all of the statement so far
    bool ends_tape;       // this statement is `start`
    bool is_intricate;    // this cell has a keyword or a parenthesis
    bool start_is_bare;
    bool is_folding_told;
    uint8_t gap;
    uint32_t open_definitions;
    M1KeyCache keys;
    M1Token keyword; // of the character data being read
    uint32_t delimiter, text_start, text_end;
    bool folds;                   // its capitals to lower case
    M1_VECTOR(M1Name *) doubtful; // names that were taken for keywords, or might have been

    // The cell being built
    M1Cell cell;
    uint64_t remarked;                      // a bit for each kind of remark that it has
    uint32_t last_end;                      // of its last token
    uint32_t last_start, last_syllable_end; // of its last syllable
    int last_kind;       // that syllable's M1TermKind, or -1 where an expression begins
    M1Token join;        // the operator that waits for a syllable, if `end` is not 0
    bool only_tags;      // came before it in the statement
    uint8_t list;        // the kind of the cell whose list of names it continues
    size_t tape;         // the index of the open tape's title
    uint32_t tape_start; // that title's offset, or 0 when no tape is open
    bool is_first_tape;
    bool open_text;  // a text has taken the rest of the file
    M1Span overflow; // where the tree grew past its limit
} M1Parser;

static inline const char *m1_parser_text(const M1Parser *parser, uint32_t offset) {
    return parser->text + (offset - parser->base);
}

static inline M1Span m1_token_span(const M1Token *token) {
    return (M1Span){token->term.start, token->end - token->term.start};
}

// Whether the tree is still within the limits. If not, that is blamed on `span`.
static inline bool m1_parser_fits(M1Parser *parser, M1Span span) {
    const M1Tree *tree = parser->tree;
    if (tree->cells.count + tree->terms.count + tree->remarks.count > M1_MOST_SYLLABLES ||
        parser->names->count > M1_MOST_NAMES) {
        parser->overflow = span;
        return false;
    }
    return true;
}

// scan.l: parses the parser's text into its tree. False if it nests or grows past the limits.
bool m1_scan_and_parse(M1Parser *parser);

// keywords.c
M1Pseudo m1_keyword_of(M1Parser *parser, M1Token *token, char next);
void m1_keyword_declare_macro(M1Parser *parser, M1Name *name);
bool m1_keyword_reconsider(M1Parser *parser);

// syllables.c: each completes a token from its text.
void m1_syllable_number(M1Token *token, const char *text, size_t length);
void m1_syllable_marked(M1Parser *parser, M1Token *token, const char *text, size_t length);
void m1_syllable_stray(M1Token *token, const char *text, size_t length);

// codes.c: character data. The first two return how much of the text they took.
size_t m1_codes_character(M1Parser *parser, M1Token *token, const char *text, size_t length);
size_t m1_codes_flexo(M1Parser *parser, M1Token *token, const char *text, size_t length);
void m1_codes_open_text(M1Parser *parser, const char *text, size_t length);
bool m1_codes_close_text(M1Parser *parser, const char *text, size_t length);
void m1_codes_text(M1Parser *parser, const M1Token *token);

// terms.c and cells.c: the grammar's actions. Those with a result say whether the tree still fits.
bool m1_build_syllable(M1Parser *parser, const M1Token *token);
void m1_build_join(M1Parser *parser, const M1Token *token);
void m1_build_close(M1Parser *parser, const M1Token *opener, const M1Token *closer);
void m1_build_unclosed(M1Parser *parser, const M1Token *opener);
void m1_build_end_expression(M1Parser *parser);
void m1_build_fault(M1Parser *parser, const M1Token *token);
void m1_build_remark(M1Parser *parser, M1RemarkKind kind, M1Span span);
void m1_build_keyword(M1Parser *parser, M1CellKind kind, const M1Token *token);
bool m1_build_cell(M1Parser *parser, const M1Token *ending);
bool m1_build_last_syllable(M1Parser *parser, const M1Token *token);
bool m1_build_whole_cell(M1Parser *parser, M1CellKind kind, const M1Token *token);
void m1_build_unterminated(M1Parser *parser, const M1Token *define);
void m1_build_end_file(M1Parser *parser);

#endif
