// Evaluating a tree, and showing the result. A word takes part as the signed number that it stands
// for, so arithmetic does not wrap around; it becomes a word again only where one is needed.

#include "script/value.h"

#include "formula/operators.h"
#include "session/duration.h"

#include <inttypes.h>

// No number goes past this, so no sum of two overflows.
#define LARGEST (INT64_C(1) << 61)

void m1_value_fail(M1ValueScope *scope, M1DiagId id, M1Span span, const char *format, ...) {
    if (!scope->has_failed) {
        va_list values;
        va_start(values, format);
        m1_diag_vreport(scope->session->diags, id, span, format, values);
        va_end(values);
    }
    scope->has_failed = true;
}

static int64_t magnitude(int64_t number) {
    return number < 0 ? -number : number;
}

// As the machine's adder would have it.
static M1Word to_word(M1Quantity value) {
    return value.is_minus_zero ? M1_MINUS_ZERO
                               : m1_word_from_int((int32_t)(value.number % M1_WORD_MASK));
}

static M1Quantity read_gauge(const M1ValueScope *scope, M1Gauge gauge) {
    const M1Machine *machine = &scope->session->machine;
    const uint64_t readings[M1_GAUGES] = {
        machine->ac,    machine->io,        machine->pc,           machine->overflow,
        machine->flags, machine->test_word, machine->instructions, scope->session->punched.count,
        machine->time,  scope->elapsed,
    };
    return gauge < M1_GAUGE_INSTRUCTIONS ? m1_value_from_word((M1Word)readings[gauge])
                                         : (M1Quantity){(int64_t)readings[gauge], false};
}

static void bounds_of(M1ValueScope *scope, const M1ValueRange *range, int64_t *low, int64_t *high) {
    int64_t first = range->first ? m1_value_of(scope, range->first).number : -LARGEST;
    int64_t second = range->first ? m1_value_of(scope, range->second).number : LARGEST;
    *low = range->is_centred ? first - second : first;
    *high = range->is_centred ? first + second : second;
    if (*low > *high) {
        m1_value_fail(scope, M1_E_SCRIPT, range->second->span,
                      "this range is empty: its end is less than its beginning");
    }
}

static int64_t count_points(M1ValueScope *scope, const M1Node *node) {
    M1Region region;
    for (M1Axis axis = 0; axis < M1_AXES; axis++) {
        bounds_of(scope, &node->ranges[axis], &region.low[axis], &region.high[axis]);
    }
    return (int64_t)m1_tally_count(&scope->session->points, &region);
}

// The arithmetic is that of a formula, on numbers that are not limited to a word.
static int64_t calculate(M1ValueScope *scope, const M1Node *node, int64_t left, int64_t right) {
    M1Calculation calculation = node->type == M1_NODE_ADD        ? M1_DO_ADD
                                : node->type == M1_NODE_SUBTRACT ? M1_DO_SUBTRACT
                                : node->type == M1_NODE_MULTIPLY ? M1_DO_MULTIPLY
                                                                 : M1_DO_DIVIDE;
    const M1Number arguments[M1_MOST_OPERANDS] = {m1_number_from_int(left),
                                                  m1_number_from_int(right)};
    M1Number wide;
    int64_t result = 0;
    const char *fault = m1_calculate(calculation, arguments, &wide);
    if (fault) { // No result of two such numbers is too wide, so the divisor is zero.
        m1_value_fail(scope, M1_E_SCRIPT, node->right->span, "%s", fault);
    } else if (!m1_number_to_int(wide, LARGEST - 1, &result)) {
        m1_value_fail(scope, M1_E_SCRIPT, node->span, "this is too large");
    }
    return result;
}

typedef struct {
    M1ValueScope *scope;
    const M1Node *node;
} FormulaUse;

static bool read_operand(void *context, size_t index, M1Word *word) {
    const FormulaUse *use = context;
    *word = m1_value_word(use->scope, use->node->operands[index]);
    return true;
}

static M1Quantity evaluate_formula(M1ValueScope *scope, const M1Node *node) {
    M1FormulaResult result =
        m1_formula_evaluate(node->formula, read_operand, &(FormulaUse){scope, node});
    if (result.fault.message) {
        m1_value_fail(scope, M1_E_SCRIPT, result.fault.span, "%s", result.fault.message);
    }
    return m1_value_from_word(result.word);
}

M1Quantity m1_value_of(M1ValueScope *scope, const M1Node *node) {
    switch (node->type) {
    case M1_NODE_MACRO:
    case M1_NODE_CONSTANT:
        return node->constant;
    case M1_NODE_GAUGE:
        return read_gauge(scope, node->gauge);
    case M1_NODE_VARIABLE:
        return node->kind == M1_KIND_COUNT ? node->variable->as_count : node->variable->value;
    case M1_NODE_CONTENT:
        return m1_value_from_word(
            scope->session->machine.core[m1_value_address(scope, node->left)]);
    case M1_NODE_POINTS:
        return (M1Quantity){count_points(scope, node), false};
    case M1_NODE_FORMULA:
        return evaluate_formula(scope, node);
    case M1_NODE_GROUP:
        return m1_value_of(scope, node->left);
    case M1_NODE_ABS:
        return (M1Quantity){magnitude(m1_value_of(scope, node->left).number), false};
    case M1_NODE_SCREEN:
        return (M1Quantity){m1_value_of(scope, node->left).number / 0400, false};
    case M1_NODE_NEGATE:
        return (M1Quantity){-m1_value_of(scope, node->left).number, false};
    case M1_NODE_AND:
        return m1_value_from_word(to_word(m1_value_of(scope, node->left)) &
                                  to_word(m1_value_of(scope, node->right)));
    default: {
        int64_t left = m1_value_of(scope, node->left).number;
        return (M1Quantity){calculate(scope, node, left, m1_value_of(scope, node->right).number),
                            false};
    }
    }
}

M1Word m1_value_word(M1ValueScope *scope, const M1Node *node) {
    M1Quantity value = m1_value_of(scope, node);
    if (magnitude(value.number) > M1_WORD_MASK) {
        m1_value_fail(scope, M1_E_SCRIPT, node->span,
                      "this is %" PRId64 "., which does not fit in a word", value.number);
    }
    return to_word(value);
}

uint32_t m1_value_address(M1ValueScope *scope, const M1Node *node) {
    M1Word word = m1_value_word(scope, node);
    if (word >= M1_ADDRESSES) {
        m1_value_fail(scope, M1_E_SCRIPT, node->span,
                      "%06" PRIo32 " is no address; '& 7777' takes the address part of a word",
                      word);
        return 0;
    }
    return word;
}

static void show(M1Buffer *out, M1Quantity value, M1Kind kind) {
    int64_t number = value.number;
    if (kind == M1_KIND_TIME) {
        m1_buffer_text(out, number < 0 ? "-" : "");
        m1_duration_show(out, (uint64_t)magnitude(number));
    } else if (kind == M1_KIND_COUNT) {
        m1_buffer_printf(out, "%" PRId64, number);
    } else if (magnitude(number) >= M1_SIGN) {
        m1_buffer_printf(out, "%s%" PRIo64 " (%" PRId64 ".)", number < 0 ? "-" : "",
                         (uint64_t)magnitude(number), number);
    } else {
        m1_buffer_printf(out, "%06" PRIo32 " (%s%" PRId64 ".)", to_word(value),
                         value.is_minus_zero ? "-" : "", number);
    }
}

uint64_t m1_value_between(M1ValueScope *scope, const M1Node *node, uint64_t least, uint64_t most) {
    int64_t number = m1_value_of(scope, node).number;
    if (number >= 0 && (uint64_t)number >= least && (uint64_t)number <= most) {
        return (uint64_t)number;
    }
    M1Buffer bounds = {.arena = scope->session->line.arena};
    show(&bounds, (M1Quantity){(int64_t)least, false}, node->kind);
    m1_buffer_text(&bounds, " to ");
    show(&bounds, (M1Quantity){(int64_t)most, false}, node->kind);
    m1_value_fail(scope, M1_E_SCRIPT, node->span, "this must be from %s",
                  m1_buffer_string(&bounds));
    return least;
}

bool m1_value_holds(M1ValueScope *scope, const M1Condition *condition) {
    M1Quantity subject = m1_value_of(scope, condition->subject);
    if (condition->relation == M1_IN) {
        int64_t low = 0;
        int64_t high = 0;
        bounds_of(scope, &condition->object, &low, &high);
        return subject.number >= low && subject.number <= high;
    }
    M1Quantity object = m1_value_of(scope, condition->object.first);
    bool is_same = subject.number == object.number && subject.is_minus_zero == object.is_minus_zero;
    bool is_less = subject.number < object.number;
    bool is_more = subject.number > object.number;
    const bool outcomes[] = {
        [M1_EQUAL] = is_same,    [M1_UNEQUAL] = !is_same, [M1_LESS] = is_less,
        [M1_AT_MOST] = !is_more, [M1_MORE] = is_more,     [M1_AT_LEAST] = !is_less,
    };
    return outcomes[condition->relation];
}

void m1_value_show(M1Buffer *out, M1ValueScope *scope, const M1Node *node) {
    show(out, m1_value_of(scope, node), node->kind);
}

void m1_value_show_word(M1Buffer *out, M1Word word) {
    show(out, m1_value_from_word(word), M1_KIND_WORD);
}

void m1_value_show_demand(M1Buffer *out, M1ValueScope *scope, const M1Condition *condition) {
    static const char *const words[] = {
        "", "other than ", "less than ", "at most ", "more than ", "at least ", "from ",
    };
    m1_buffer_text(out, words[condition->relation]);
    if (condition->relation != M1_IN) {
        m1_value_show(out, scope, condition->object.first);
        return;
    }
    M1Quantity low = {0};
    M1Quantity high = {0};
    bounds_of(scope, &condition->object, &low.number, &high.number);
    show(out, low, condition->subject->kind);
    m1_buffer_text(out, " to ");
    show(out, high, condition->subject->kind);
}
