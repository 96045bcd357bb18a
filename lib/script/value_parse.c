// Parsing a value takes two steps, because `10` is eight beside a word and ten beside a count. The
// first builds the tree and leaves its numbers as text. The second, called settling, gives each
// node a kind from what it is added to or compared with, and only then reads the numbers. A part
// that is plain Macro goes to the assembler in one piece, so it means what it does in a source.

#include "script/value.h"

#include "session/duration.h"

#include <strings.h>

enum { MOST_NODES = 200 }; // in a line, which also bounds the recursion

#define GAUGES "$ac|$io|$pc|$overflow|$flags|$tw|$instructions|$punched|$time|$elapsed"

typedef struct {
    M1ValueScope *scope;
    M1Line *line;
    unsigned brackets; // inside which no word is a keyword
} Parser;

static M1Node *parse_value(Parser *p);
static void settle(Parser *p, M1Node *node, M1Kind kind);

static M1Arena *arena_of(const Parser *p) {
    return p->scope->session->line.arena;
}

static M1Node *new_node(Parser *p, M1NodeType type, M1Kind kind) {
    M1Node *node = M1_NEW(arena_of(p), M1Node, 1);
    *node = (M1Node){.type = type, .kind = kind, .varies = type > M1_NODE_CONSTANT};
    if (++p->scope->nodes > MOST_NODES) {
        m1_line_fail(p->line, m1_line_span(p->line, p->line->next),
                     "this line has more than %d terms and signs", MOST_NODES);
    }
    return node;
}

// To Macro a space is a plus, so the script does its own sum where one follows a sign.
static bool has_loose_sign(const Parser *p, const M1Node *node, const M1Node *operand) {
    if (node->is_by_space || p->line->has_failed) {
        return false;
    }
    char before = m1_source_text(p->line->diags->sources, operand->span)[-1];
    return before == ' ' || before == '\t';
}

// Makes `node` an operation, of the kind of its first operand that has one.
static M1Node *operate(Parser *p, M1Node *node, M1LineToken first, M1Node *left, M1Node *right) {
    const M1Node *last = right ? right : left;
    node->left = left;
    node->right = right;
    node->kind = node->kind ? node->kind : left->kind ? left->kind : last->kind;
    if (left->kind == M1_KIND_TIME && last->kind == M1_KIND_TIME && node->type == M1_NODE_DIVIDE) {
        node->kind = M1_KIND_COUNT;
    } else if (last->kind == M1_KIND_TIME && node->type == M1_NODE_MULTIPLY) {
        node->kind = M1_KIND_TIME;
    }
    node->varies = left->varies || last->varies || node->type == M1_NODE_CONTENT;
    node->is_macro = left->is_macro && last->is_macro && node->type >= M1_NODE_NEGATE &&
                     node->type <= M1_NODE_SUBTRACT && !has_loose_sign(p, node, last);
    node->span = m1_line_span_from(p->line, first);
    return node;
}

static uint32_t *number_of_variable(M1ValueScope *scope, const char *name, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = m1_map_extend(hash ^ (uint8_t)(name[i] | 040), 0);
    }
    return m1_map_at(&scope->variable_numbers, scope->session->line.arena, hash);
}

M1Variable *m1_value_variable(M1ValueScope *scope, const char *name, size_t length, M1Kind kind) {
    M1Arena *arena = scope->session->line.arena;
    uint32_t *number = number_of_variable(scope, name, length);
    if (!*number) {
        M1_PUSH(arena, &scope->variables) = M1_NEW(arena, M1Variable, 1);
        *number = (uint32_t)scope->variables.count;
    }
    M1Variable *variable = scope->variables.items[*number - 1];
    variable->kind = kind;
    return variable;
}

static M1Node *parse_variable(Parser *p) {
    int gauge = m1_line_choose(p->line, GAUGES, false);
    if (gauge >= 0) {
        M1Node *node = new_node(p, M1_NODE_GAUGE,
                                gauge >= M1_GAUGE_TIME           ? M1_KIND_TIME
                                : gauge >= M1_GAUGE_INSTRUCTIONS ? M1_KIND_COUNT
                                                                 : M1_KIND_WORD);
        node->gauge = (M1Gauge)gauge;
        p->scope->session->keeps_punched |= gauge == M1_GAUGE_PUNCHED;
        return node;
    }
    M1LineToken name = m1_line_take(p->line);
    uint32_t number = *number_of_variable(p->scope, name.text, name.length);
    if (!number) {
        m1_line_fail(p->line, m1_line_span(p->line, name),
                     "'%.*s' is no register, and no 'let' has given it a value", (int)name.length,
                     name.text);
        return new_node(p, M1_NODE_CONSTANT, M1_KIND_WORD);
    }
    M1Variable *variable = p->scope->variables.items[number - 1];
    M1Node *node = new_node(p, M1_NODE_VARIABLE, variable->kind);
    node->variable = variable;
    return node;
}

static M1ValueRange parse_range(Parser *p, bool may_be_single) {
    M1ValueRange range = {.first = parse_value(p)};
    int joint = m1_line_choose(p->line, "to|+-", !may_be_single);
    range.second = joint < 0 ? range.first : parse_value(p);
    range.is_centred = joint == 1;
    return range;
}

static M1Node *parse_points(Parser *p) {
    M1Node *node = new_node(p, M1_NODE_POINTS, M1_KIND_COUNT);
    node->ranges = M1_NEW(arena_of(p), M1ValueRange, M1_AXES);
    p->scope->counts_points = true;
    if (!m1_line_takes(p->line, "(") || m1_line_takes(p->line, ")")) {
        return node;
    }
    unsigned brackets = p->brackets;
    p->brackets = 0;
    do {
        M1Span name = m1_line_span(p->line, p->line->next);
        int axis = m1_line_choose(p->line, "x|y|intensity", true);
        M1ValueRange *range = &node->ranges[axis < 0 ? 0 : axis];
        if (range->first) {
            m1_line_fail(p->line, name, "this is given twice");
        }
        *range = parse_range(p, true);
        settle(p, range->first, M1_KIND_COUNT);
        settle(p, range->second, M1_KIND_COUNT);
    } while (m1_line_takes(p->line, ","));
    p->brackets = brackets;
    m1_line_need(p->line, ")");
    return node;
}

static M1Node *parse_bracketed(Parser *p, const char *closing) {
    p->brackets++;
    M1Node *inside = parse_value(p);
    p->brackets--;
    m1_line_need(p->line, closing);
    return inside;
}

static bool is_symbol(const Parser *p, const char *text, size_t length) {
    const M1Symbols *symbols = &p->scope->session->program->symbols;
    for (size_t i = 0; i < symbols->count; i++) {
        const char *name = symbols->items[i].name;
        if (strncasecmp(name, text, length) == 0 && !name[length]) {
            return true;
        }
    }
    return false;
}

static bool is_time(const Parser *p, M1LineToken word) {
    uint64_t time = 0;
    return m1_duration_parse(word.text, word.length, &time) &&
           !is_symbol(p, word.text, word.length);
}

// A script is in no routine, so a local name must have its routine's name in front.
static void refuse_short_local(Parser *p, M1LineToken word) {
    const M1Symbols *symbols = &p->scope->session->program->symbols;
    for (size_t i = 0; i < symbols->count; i++) {
        const char *name = symbols->items[i].name;
        size_t length = strlen(name);
        if (symbols->items[i].is_local && length > word.length &&
            strncasecmp(name + length - word.length, word.text, word.length) == 0) {
            m1_line_fail(p->line, m1_line_span(p->line, word),
                         "a local name is written with its routine's name in front, as in '%s'",
                         name);
            return;
        }
    }
}

static M1Node *parse_word(Parser *p) {
    M1LineToken word = p->line->next;
    if (word.text[0] == '_' && !is_symbol(p, word.text, word.length)) {
        refuse_short_local(p, word);
    }
    bool is_call = word.text[word.length] == '(';
    if (m1_line_sees(p->line, "points") && (is_call || !is_symbol(p, word.text, word.length))) {
        m1_line_take(p->line);
        return parse_points(p);
    }
    if (is_call && (m1_line_sees(p->line, "abs") || m1_line_sees(p->line, "screen"))) {
        bool is_abs = m1_line_choose(p->line, "screen|abs", true) == 1;
        M1Node *node = new_node(p, is_abs ? M1_NODE_ABS : M1_NODE_SCREEN,
                                is_abs ? M1_KIND_UNKNOWN : M1_KIND_COUNT);
        m1_line_take(p->line);
        return operate(p, node, word, parse_bracketed(p, ")"), NULL);
    }
    if (m1_line_takes(p->line, ".")) {
        M1Node *node = new_node(p, M1_NODE_GAUGE, M1_KIND_WORD);
        node->gauge = M1_GAUGE_PC;
        return node;
    }
    if (m1_line_choose(p->line, "ac|io|pc", false) < 0) {
        m1_line_take(p->line);
    } else if (!is_symbol(p, word.text, word.length)) {
        m1_line_fail(p->line, m1_line_span(p->line, word), "the register is written $%.2s",
                     word.text);
    }
    bool may_be_shift = word.length == 2 && (word.text[1] | 040) == 's'; // as in `ral 1s`
    M1Node *node = new_node(p, M1_NODE_MACRO,
                            !may_be_shift && is_time(p, word) ? M1_KIND_TIME : M1_KIND_UNKNOWN);
    node->is_macro = !node->kind && word.text[word.length - 1] != '.';
    return node;
}

// Returns a copy of a formula's text in which each `$name` and `[address]` looks like one name, and
// so becomes an operand. The copy is as long as the text, so spans hold for both.
static const char *disguise_operands(Parser *p, const char *text, size_t length) {
    char *copy = m1_arena_string(arena_of(p), text, length);
    unsigned depth = 0;
    for (size_t i = 0; i < length; i++) {
        depth += text[i] == '[';
        if (depth || text[i] == '$') {
            copy[i] = 'x';
        }
        depth -= depth && text[i] == ']';
    }
    return copy;
}

static M1Node *parse_operand(Parser *p, const M1Operand *operand) {
    const char *text = m1_source_text(p->line->diags->sources, operand->span);
    if (operand->kind == M1_OPERAND_DEFINED) {
        M1Node *node = new_node(p, M1_NODE_CONSTANT, M1_KIND_WORD);
        node->constant.number = is_symbol(p, text, operand->span.length);
        return node;
    }
    M1Line line = m1_line_begin(p->line->diags, p->line->file, text, text + operand->span.length);
    M1Node *node = m1_value_parse(p->scope, &line, M1_KIND_WORD);
    if (line.next.kind != M1_TOKEN_END) {
        m1_line_lacks(&line, "a sign");
    }
    if (line.has_failed) {
        m1_line_abandon(p->line);
    }
    return node;
}

// Braces mean what they do in a source, but their operands may also be the script's own.
static M1Node *parse_formula(Parser *p) {
    M1LineToken inside = m1_line_take(p->line);
    inside.text++;
    inside.length -= 2;
    M1Node *node = new_node(p, M1_NODE_FORMULA, M1_KIND_WORD);
    const M1Formula *formula = node->formula =
        m1_formula_parse(arena_of(p), disguise_operands(p, inside.text, inside.length),
                         m1_line_span(p->line, inside));
    if (formula->fault.message) {
        m1_line_fail(p->line, formula->fault.span, "%s", formula->fault.message);
    }
    node->varies = false;
    node->operands = M1_NEW(arena_of(p), M1Node *, formula->operands.count);
    for (size_t i = 0; i < formula->operands.count && !p->line->has_failed; i++) {
        node->operands[i] = parse_operand(p, &formula->operands.items[i]);
        node->varies |= node->operands[i]->varies;
    }
    return node;
}

static M1Node *parse_term(Parser *p) {
    M1LineToken first = p->line->next;
    M1Node *node = NULL;
    if (m1_line_takes(p->line, "-")) {
        node = new_node(p, M1_NODE_NEGATE, M1_KIND_UNKNOWN);
        return operate(p, node, first, parse_term(p), NULL);
    }
    if (m1_line_takes(p->line, "[")) {
        node = new_node(p, M1_NODE_CONTENT, M1_KIND_WORD);
        return operate(p, node, first, parse_bracketed(p, "]"), NULL);
    }
    if (m1_line_takes(p->line, "(")) {
        node = new_node(p, M1_NODE_GROUP, M1_KIND_UNKNOWN);
        return operate(p, node, first, parse_bracketed(p, ")"), NULL);
    }
    if (first.kind == M1_TOKEN_VARIABLE) {
        node = parse_variable(p);
    } else if (first.kind == M1_TOKEN_WORD) {
        node = parse_word(p);
    } else if (first.kind == M1_TOKEN_FORMULA) {
        node = parse_formula(p);
    } else {
        m1_line_lacks(p->line, "a value");
        node = new_node(p, M1_NODE_CONSTANT, M1_KIND_WORD);
    }
    node->span = m1_line_span_from(p->line, first);
    return node;
}

static M1Node *parse_product(Parser *p) {
    M1LineToken first = p->line->next;
    M1Node *left = parse_term(p);
    for (int sign; (sign = m1_line_choose(p->line, "*|/|&", false)) >= 0;) {
        M1Node *node = new_node(p, (M1NodeType)(M1_NODE_MULTIPLY + sign), M1_KIND_UNKNOWN);
        left = operate(p, node, first, left, parse_term(p));
    }
    return left;
}

// As in Macro, a space adds.
static bool goes_on_by_space(const Parser *p) {
    M1Line ahead = m1_line_ahead(p->line);
    return ahead.next.kind == M1_TOKEN_VARIABLE || ahead.next.kind == M1_TOKEN_FORMULA ||
           m1_line_sees(&ahead, "[") ||
           (ahead.next.kind == M1_TOKEN_WORD &&
            (p->brackets || m1_line_choose(&ahead, "in|to|hits|when|within|changes", false) < 0));
}

static M1Node *parse_value(Parser *p) {
    M1LineToken first = p->line->next;
    M1Node *left = parse_product(p);
    for (int sign; (sign = m1_line_choose(p->line, "+|-", false)) >= 0 || goes_on_by_space(p);) {
        M1Node *node = new_node(p, sign == 1 ? M1_NODE_SUBTRACT : M1_NODE_ADD, M1_KIND_UNKNOWN);
        node->is_by_space = sign < 0;
        left = operate(p, node, first, left, parse_product(p));
    }
    if (m1_line_sees(p->line, "(")) {
        m1_line_fail(p->line, m1_line_span(p->line, p->line->next),
                     "a script has no constants, and a group needs a sign before it; "
                     "'[[x] & 7777]' is the word that the instruction at x refers to");
    }
    return left;
}

static bool read_decimal(const char *text, size_t length, uint64_t *number) {
    enum { MOST_DIGITS = 18 };
    length -= text[length - 1] == '.';
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9' || i == MOST_DIGITS) {
            return false;
        }
        *number = *number * 10 + (uint64_t)(text[i] - '0');
    }
    return true;
}

static void settle_constant(Parser *p, M1Node *node, M1Kind kind) {
    const M1Program *program = p->scope->session->program;
    const char *text = m1_source_text(program->sources, node->span);
    size_t length = node->span.length;
    uint64_t number = 0;
    node->type = M1_NODE_CONSTANT;
    if (kind == M1_KIND_WORD && node->is_macro) {
        M1Word word = 0;
        if (!m1_asm_evaluate(program->assembler, node->span, 0, &word)) {
            m1_line_abandon(p->line);
        }
        node->constant = m1_value_from_word(word);
        return;
    }
    if (kind == M1_KIND_TIME ? !m1_duration_parse(text, length, &number)
                             : !read_decimal(text, length, &number)) {
        m1_line_fail(p->line, node->span, "expected %s, not '%.*s'",
                     kind == M1_KIND_TIME ? M1_DURATION_FORM : "a decimal number", (int)length,
                     text);
    }
    node->constant = (M1Quantity){(int64_t)number, false};
}

// Words and counts mix, but times do not.
static void need_like(M1Line *line, const M1Node *node, M1Kind kind) {
    if ((kind == M1_KIND_TIME) != (node->kind == M1_KIND_TIME)) {
        m1_line_fail(line, node->span,
                     kind == M1_KIND_TIME ? "expected a time here" : "a time will not do here");
    }
}

// Gives a kind to each part that has none of its own, and reads the numbers.
static void settle(Parser *p, M1Node *node, M1Kind kind) {
    if (p->line->has_failed || node->type == M1_NODE_CONSTANT) {
        return;
    }
    if (node->type == M1_NODE_VARIABLE && kind == M1_KIND_TIME) {
        kind = M1_KIND_COUNT; // a bare number has no unit
    }
    kind = node->kind = node->kind ? node->kind : kind;
    if (node->type == M1_NODE_MACRO || (node->is_macro && kind == M1_KIND_WORD)) {
        settle_constant(p, node, kind);
        return;
    }
    if (node->is_by_space && kind != M1_KIND_WORD) {
        m1_line_fail(p->line, node->right->span, "expected a sign before this, or nothing more");
    }
    bool scales_time = kind == M1_KIND_TIME && node->type >= M1_NODE_MULTIPLY;
    bool time_is_right = scales_time && !node->left->kind && node->right->kind;
    if (node->left) {
        bool takes_word = node->type == M1_NODE_CONTENT || node->type == M1_NODE_SCREEN;
        settle(p, node->left, takes_word ? M1_KIND_WORD : time_is_right ? M1_KIND_COUNT : kind);
    }
    if (node->right) {
        settle(p, node->right, scales_time ? M1_KIND_COUNT : kind);
    }
    if (node->right && node->type <= M1_NODE_SUBTRACT) {
        need_like(p->line, node->right, kind);
    }
}

static void settle_whole(Parser *p, M1Node *node, M1LineToken first, M1Kind kind) {
    bool is_bare_time = node->type == M1_NODE_MACRO && is_time(p, first);
    settle(p, node, kind ? kind : is_bare_time ? M1_KIND_TIME : M1_KIND_WORD);
    need_like(p->line, node, kind ? kind : node->kind);
}

M1Node *m1_value_parse(M1ValueScope *scope, M1Line *line, M1Kind kind) {
    Parser p = {scope, line, 0};
    M1LineToken first = line->next;
    M1Node *node = parse_value(&p);
    settle_whole(&p, node, first, kind);
    return node;
}

M1Condition m1_value_parse_condition(M1ValueScope *scope, M1Line *line) {
    Parser p = {scope, line, 0};
    M1Condition condition = {.subject = parse_value(&p)};
    int relation = m1_line_takes(line, "==") ? 0 : m1_line_choose(line, "=|!=|<|<=|>|>=|in", true);
    condition.relation = relation < 0 ? M1_EQUAL : (M1Relation)relation;
    if (relation == M1_IN) {
        condition.object = parse_range(&p, false);
    } else {
        condition.object.first = condition.object.second = parse_value(&p);
    }
    M1Node *nodes[] = {condition.subject, condition.object.first, condition.object.second};
    M1Kind kind = M1_KIND_WORD;
    bool varies = false;
    for (size_t i = M1_COUNT(nodes); i--;) {
        kind = nodes[i]->kind ? nodes[i]->kind : kind;
        varies |= nodes[i]->varies;
    }
    for (size_t i = 0; i < M1_COUNT(nodes); i++) {
        settle(&p, nodes[i], kind);
        need_like(line, nodes[i], kind);
    }
    if (!varies) {
        m1_line_fail(
            line, condition.subject->span,
            "this compares two fixed numbers; the word at an address is written [address]");
    }
    return condition;
}

enum { AS_WORD = 1, AS_COUNT = 2 };

// The ways in which a tree can be read, if it is all bare numbers.
static unsigned readings_of(const Parser *p, const M1Node *node) {
    enum { WORD_DIGITS = 6 };
    if (!node) {
        return AS_WORD | AS_COUNT;
    }
    if (node->kind || node->is_by_space || p->line->has_failed) {
        return 0;
    }
    if (node->type != M1_NODE_MACRO) {
        return readings_of(p, node->left) & readings_of(p, node->right);
    }
    const char *text = m1_source_text(p->line->diags->sources, node->span);
    uint64_t number = 0;
    if (!read_decimal(text, node->span.length, &number)) {
        return 0;
    }
    bool is_octal =
        strspn(text, "01234567") == node->span.length && node->span.length <= WORD_DIGITS;
    return is_octal || !node->is_macro ? AS_WORD | AS_COUNT : AS_COUNT;
}

// Returns the kind of the value.
static M1Kind parse_readings(Parser *p, M1Node **value, M1Node **as_count) {
    M1Line again = *p->line;
    size_t nodes = p->scope->nodes;
    *value = *as_count = parse_value(p);
    unsigned readings = readings_of(p, *value);
    settle_whole(p, *value, again.next, readings == AS_COUNT ? M1_KIND_COUNT : M1_KIND_UNKNOWN);
    if (!(readings & AS_WORD) || p->line->has_failed) {
        return (*value)->kind;
    }
    p->scope->nodes = nodes;
    *as_count = m1_value_parse(p->scope, &again, M1_KIND_COUNT);
    return M1_KIND_UNKNOWN;
}

M1Variable *m1_value_parse_assignment(M1ValueScope *scope, M1Line *line, M1Node **value,
                                      M1Node **as_count) {
    Parser p = {scope, line, 0};
    M1LineToken name = line->next;
    if (m1_line_choose(line, GAUGES, false) >= 0) {
        m1_line_fail(line, m1_line_span(line, name),
                     "this name is the machine's; 'deposit' sets a register");
    } else if (name.kind != M1_TOKEN_VARIABLE || name.length < 2) {
        m1_line_lacks(line, "a name such as $x");
    }
    m1_line_take(line);
    m1_line_need(line, "=");
    M1Kind kind = parse_readings(&p, value, as_count);
    return m1_value_variable(scope, name.text, name.length, kind);
}
