// Inside the script language: values and conditions. Each is parsed once into a tree, and evaluated
// whenever its command is obeyed. Symbols and numbers are looked up in parsing, so that only what
// depends on the machine or on a variable is left for later.

#ifndef M1_SCRIPT_VALUE_H
#define M1_SCRIPT_VALUE_H

#include "formula/formula.h"
#include "script/tokens.h"
#include "session/session.h"

// The kind of a value decides how its numbers are read and shown: in octal, in decimal, or with a
// unit.
typedef enum { M1_KIND_UNKNOWN, M1_KIND_WORD, M1_KIND_COUNT, M1_KIND_TIME } M1Kind;

// A word counts as the signed number that it stands for, so that no arithmetic overflows.
typedef struct {
    int64_t number;
    bool is_minus_zero;
} M1Quantity;

// A gauge is a `$name` that reads the machine. The registers come first, and can be deposited in.
typedef enum {
    M1_GAUGE_AC,
    M1_GAUGE_IO,
    M1_GAUGE_PC,
    M1_GAUGE_OVERFLOW,
    M1_GAUGE_FLAGS,
    M1_GAUGE_TW,
    M1_GAUGE_INSTRUCTIONS,
    M1_GAUGE_PUNCHED,
    M1_GAUGE_TIME,
    M1_GAUGE_ELAPSED,
    M1_GAUGES,
} M1Gauge;

// A name from `let`. One that was given bare numbers has no kind. It keeps both readings, and each
// use takes its own.
typedef struct {
    M1Kind kind;
    M1Quantity value, as_count;
} M1Variable;

typedef enum {
    M1_NODE_MACRO, // a syllable or number whose kind is not known yet
    M1_NODE_CONSTANT,
    M1_NODE_GAUGE,
    M1_NODE_VARIABLE,
    M1_NODE_CONTENT,
    M1_NODE_POINTS,
    M1_NODE_FORMULA,
    M1_NODE_GROUP, // parentheses, which to the assembler would mean a constant
    M1_NODE_ABS,
    M1_NODE_SCREEN,
    M1_NODE_NEGATE,
    M1_NODE_ADD,
    M1_NODE_SUBTRACT,
    M1_NODE_MULTIPLY,
    M1_NODE_DIVIDE,
    M1_NODE_AND,
} M1NodeType;

typedef struct M1Node M1Node;

// `low to high`, or `middle +- radius`. With no first node it holds everything.
typedef struct {
    M1Node *first, *second;
    bool is_centred;
} M1ValueRange;

struct M1Node {
    M1NodeType type;
    M1Kind kind;
    bool is_macro;    // all of it is the assembler's to evaluate, if it proves to be a word
    bool varies;      // with the machine
    bool is_by_space; // an addition with no sign
    M1Span span;
    M1Node *left, *right;
    union {
        M1Quantity constant;
        M1Gauge gauge;
        M1Variable *variable;
        M1ValueRange *ranges; // for each M1Axis
        struct {
            const M1Formula *formula;
            M1Node **operands; // one for each of the formula's
        };
    };
};

// In the order of the choices that parse them.
typedef enum { M1_EQUAL, M1_UNEQUAL, M1_LESS, M1_AT_MOST, M1_MORE, M1_AT_LEAST, M1_IN } M1Relation;

typedef struct {
    M1Node *subject; // NULL for no condition
    M1Relation relation;
    M1ValueRange object; // one node, but for M1_IN
} M1Condition;

// What the values of a script refer to.
typedef struct {
    M1Session *session;
    M1Map variable_numbers; // from the hash of a name
    M1_VECTOR(M1Variable *) variables;
    uint64_t elapsed;   // in the last run
    size_t nodes;       // made for this line
    bool counts_points; // this line does
    bool has_failed;    // an evaluation has reported a fault
} M1ValueScope;

// Parsing. A kind of M1_KIND_UNKNOWN lets the value say, and a Macro expression alone is a word.
M1Node *m1_value_parse(M1ValueScope *scope, M1Line *line, M1Kind kind);
M1Condition m1_value_parse_condition(M1ValueScope *scope, M1Line *line);

// Takes `$name = VALUE`, and makes the variable if it is new. `as_count` is the value with its bare
// numbers in decimal, which may be the same node.
M1Variable *m1_value_parse_assignment(M1ValueScope *scope, M1Line *line, M1Node **value,
                                      M1Node **as_count);

// Returns the variable that has this name, $ and all, and makes it if it is new.
M1Variable *m1_value_variable(M1ValueScope *scope, const char *name, size_t length, M1Kind kind);

// Sets has_failed, and reports the fault if it is the first.
void m1_value_fail(M1ValueScope *scope, M1DiagId id, M1Span span, const char *format, ...)
    M1_PRINTF(4, 5);

// Evaluating. A fault, such as a division by zero, goes to m1_value_fail.
M1Quantity m1_value_of(M1ValueScope *scope, const M1Node *node);
M1Word m1_value_word(M1ValueScope *scope, const M1Node *node);
uint32_t m1_value_address(M1ValueScope *scope, const M1Node *node);
uint64_t m1_value_between(M1ValueScope *scope, const M1Node *node, uint64_t least, uint64_t most);
bool m1_value_holds(M1ValueScope *scope, const M1Condition *condition);

static inline M1Quantity m1_value_from_word(M1Word word) {
    return (M1Quantity){m1_word_to_int(word), word == M1_MINUS_ZERO};
}

// Appends the value of a node as "777772 (-5.)", "12" or "2.5s".
void m1_value_show(M1Buffer *out, M1ValueScope *scope, const M1Node *node);

// Appends a word in the same way.
void m1_value_show_word(M1Buffer *out, M1Word word);

// Appends what a condition asks of its subject, with the values filled in: "less than 12".
void m1_value_show_demand(M1Buffer *out, M1ValueScope *scope, const M1Condition *condition);

#endif
