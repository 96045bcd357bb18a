// The parsed form of a source, which never changes once it is built. It is a run of cells. A cell
// is an expression and the character that ended it, so the line
//
//     go,  move a+1,(5
//
// is three cells: `go` and `move a+1`, which end in commas, and `(5`. The tree does not say that
// the first is a tag and the others a call, since that depends on what `move` means. Whatever is
// wrong or odd in the text is kept as a remark on its cell, and reported only if that is assembled.

#ifndef M1_SYNTAX_TREE_H
#define M1_SYNTAX_TREE_H

#include "base/source.h"
#include "formula/formula.h"
#include "syntax/names.h"

typedef enum {
    M1_TERM_NAME,
    M1_TERM_NUMBER,
    M1_TERM_LOCATION,
    M1_TERM_CHARACTERS, // What follows `char`, `flexo` or `text`, with the blanks before it.
                        // In a directive, what stands between quotes.
    M1_TERM_CONSTANT,   // These two open an expression, which runs to its CLOSE or the cell's end.
    M1_TERM_GROUP,
    M1_TERM_FORMULA, // `{a+1}`. A term for each operand follows it, and then a CLOSE.
    M1_TERM_CLOSE,
} M1TermKind;

typedef enum { M1_OPERATOR_ADD, M1_OPERATOR_TIMES, M1_OPERATOR_AND, M1_OPERATOR_OR } M1Operator;

// These bits mark a number that cannot be read in one of the two radixes.
enum { M1_NUMBER_TOO_BIG = 1 << 20, M1_NUMBER_NOT_OCTAL = 1 << 21 };

// A syllable, with the operator that joins it to those before it.
typedef struct {
    union {
        const M1Name *name;
        const M1Formula *formula;
        struct {
            uint32_t octal, decimal; // The radix is not known until the number is assembled.
        };
    };
    uint32_t start;
    uint16_t length;
    uint8_t kind;      // An M1TermKind.
    unsigned join : 2; // An M1Operator.
    bool is_negated : 1;
    bool has_overbar : 1;
    bool has_dot_overbar : 1;
} M1Term;

// A TITLE or a COMMENT has no terms. It says that the rest of its line may be prose: that is parsed
// like any other text, and the assembler decides whether to skip it.
typedef enum {
    M1_CELL_EXPRESSION,
    M1_CELL_TITLE,   // Spans a line that begins a file, or follows what may be `start`.
    M1_CELL_COMMENT, // Spans a comment as far as a tab that has more text after it.
    // A directive is one cell, with its formula, name or text for terms.
    M1_CELL_INCLUDE,
    M1_CELL_ASSERT,
    M1_CELL_ERROR,
    M1_CELL_IF,
    M1_CELL_IFDEF,
    M1_CELL_IFNDEF,
    M1_CELL_ELIF,
    M1_CELL_ELSE,
    M1_CELL_ENDIF,
} M1CellKind;

static inline bool m1_kind_opens_condition(M1CellKind kind) {
    return kind >= M1_CELL_IF && kind <= M1_CELL_IFNDEF;
}

static inline bool m1_kind_ends_branch(M1CellKind kind) {
    return kind >= M1_CELL_ELIF;
}

typedef enum { M1_END_TAB, M1_END_NEWLINE, M1_END_COMMA, M1_END_SLASH, M1_END_EQUALS } M1CellEnd;

// What lies between a cell and the one before it.
typedef enum { M1_GAP_NONE, M1_GAP_TAB, M1_GAP_LINE, M1_GAP_FILE } M1Gap;

typedef struct {
    uint32_t first_term, first_remark; // Its terms and its remarks run to the next cell's first.
    M1Span span;
    uint8_t kind, end, gap;
    bool is_name : 1; // It is one name, with no sign.
    // It begins with a name that could be a macro or a keyword: that has no sign or overbar, and no
    // comma or `=` straight after it.
    bool has_head : 1;
    bool may_be_pseudo : 1; // That name begins like a pseudo-instruction.
    bool has_overbar : 1;
    bool has_remarks : 1;
    bool space_before_end : 1;
    bool comment_after_space : 1;
    bool is_sure_title : 1; // This TITLE begins the first file, or `start` came in full before it.
} M1Cell;

typedef enum {
    M1_REMARK_NONE,
#define REMARK(id, diagnostic, message, advice) M1_REMARK_##id,
#include "syntax/remarks.def"
#undef REMARK
} M1RemarkKind;

typedef struct {
    M1Span span;
    M1RemarkKind kind;
} M1Remark;

typedef struct {
    M1_VECTOR(M1Cell) cells; // The last only marks the end.
    M1_VECTOR(M1Term) terms;
    M1_VECTOR(M1Remark) remarks;
    size_t lines, bytes; // These are of the text that it came from.
} M1Tree;

static inline const M1Cell *m1_tree_end(const M1Tree *tree) {
    return tree->cells.items + tree->cells.count - 1;
}

// Returns how many terms the cell has.
static inline uint32_t m1_cell_size(const M1Cell *cell) {
    return cell[1].first_term - cell->first_term;
}

// Returns whether the cell ends in the given character, and another follows it directly.
static inline bool m1_cell_goes_on(const M1Cell *cell, M1CellEnd end) {
    return cell->end == end && cell[1].gap == M1_GAP_NONE && cell[1].kind == M1_CELL_EXPRESSION;
}

// Returns whether a tab, and then an expression, follow the cell on its line.
static inline bool m1_cell_has_tab_after(const M1Cell *cell) {
    return cell[1].gap == M1_GAP_TAB && cell[1].kind == M1_CELL_EXPRESSION;
}

// Returns the first cell after this one that has at least the given gap before it.
static inline const M1Cell *m1_cell_after(const M1Cell *cell, M1Gap gap) {
    do {
        cell++;
    } while (cell->gap < gap);
    return cell;
}

// Returns the last cell of a list that commas separate.
static inline const M1Cell *m1_cell_last_of_list(const M1Cell *cell) {
    while (m1_cell_goes_on(cell, M1_END_COMMA)) {
        cell++;
    }
    return cell;
}

static inline M1Span m1_term_span(const M1Term *term) {
    return (M1Span){term->start, term->length};
}

#endif
