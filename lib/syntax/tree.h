// The parsed form of sources, which both passes walk. It is a run of cells, each an expression and
// the character that ended it; the walker decides whether commas make tags or arguments. Whatever
// is wrong or odd in the text is kept as a remark on its cell, and is told only if that is walked.

#ifndef M1_SYNTAX_TREE_H
#define M1_SYNTAX_TREE_H

#include "base/source.h"
#include "syntax/names.h"

typedef enum {
    M1_TERM_NAME,
    M1_TERM_NUMBER,
    M1_TERM_LOCATION,
    M1_TERM_CODES,    // `char`, `flexo` or a word of `text`; also the 0 after a trailing sign
    M1_TERM_CONSTANT, // these two open an expression, which runs to its CLOSE or the cell's end
    M1_TERM_GROUP,
    M1_TERM_CLOSE,
} M1TermKind;

typedef enum { M1_OPERATOR_ADD, M1_OPERATOR_TIMES, M1_OPERATOR_AND, M1_OPERATOR_OR } M1Operator;

// Marks on a reading of a number.
enum { M1_NUMBER_TOO_BIG = 1 << 20, M1_NUMBER_NOT_OCTAL = 1 << 21 };

// A syllable, with the operator that joins it to those before it.
typedef struct {
    union {
        M1Name *name;
        struct {
            uint32_t octal, decimal; // the radix is known only when the number is walked
        };
        uint32_t codes;
    };
    uint32_t start;
    uint16_t length;
    uint8_t kind;      // an M1TermKind
    unsigned join : 2; // an M1Operator
    bool is_negated : 1;
    bool has_overbar : 1;
    bool has_dot_overbar : 1;
} M1Term;

typedef enum {
    M1_CELL_EXPRESSION,
    M1_CELL_TITLE,
    M1_CELL_DEFINE, // the macro's name; its dummies, body and TERMINATE follow
    M1_CELL_TERMINATE,
    M1_CELL_REPEAT,
    M1_CELL_START,
    M1_CELL_TEXT,
    M1_CELL_DIMENSION,
    M1_CELL_REMARK, // nothing but its remarks
} M1CellKind;

typedef enum { M1_END_TAB, M1_END_NEWLINE, M1_END_COMMA, M1_END_SLASH, M1_END_EQUALS } M1End;

// What lies between a cell and the one before it.
typedef enum { M1_GAP_NONE, M1_GAP_TAB, M1_GAP_LINE, M1_GAP_FILE } M1Gap;

typedef struct {
    uint32_t first_term; // its terms run to the next cell's first
    uint32_t remarks;    // the index of its first, plus one
    M1Span span;
    uint8_t kind, end, gap;
    bool is_name : 1; // and nothing else
    bool space_before_end : 1;
    bool comment_after_space : 1;
} M1Cell;

typedef enum {
    M1_REMARK_NONE,
#define REMARK(id, diagnostic, strictly, message, advice) M1_REMARK_##id,
#include "syntax/remarks.def"
#undef REMARK
} M1RemarkKind;

typedef struct {
    M1Span span;
    uint8_t kind;
    bool is_last; // of its cell
} M1Remark;

typedef struct {
    M1_VECTOR(M1Cell) cells; // the last only marks the end
    M1_VECTOR(M1Term) terms;
    M1_VECTOR(M1Remark) remarks;
} M1Tree;

static inline uint32_t m1_cell_size(const M1Cell *cell) {
    return cell[1].first_term - cell->first_term;
}

// Whether the next cell follows this one's comma or `=` in the same statement.
static inline bool m1_cell_goes_on(const M1Cell *cell, M1End end) {
    return cell->end == end && cell[1].gap == M1_GAP_NONE && cell[1].kind == M1_CELL_EXPRESSION;
}

static inline M1Span m1_term_span(const M1Term *term) {
    return (M1Span){term->start, term->length};
}

#endif
