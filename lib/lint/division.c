// Outside braces a slash never divides. Straight after an expression it makes an origin, and after
// a space it begins a comment, so both of these assemble without complaint:
//
//     mid,    wid/2        the location becomes wid, and 2 is stored there
//     half=wid / 2         half is wid
//
// The checks here look for a slash that has a plain number, or the name of one, after it.

#include "base/text.h"
#include "lint/checks.h"

#include <ctype.h>
#include <stdlib.h>

// A comment that is longer than this is prose.
enum { LONGEST_DIVISOR = 60 };

#define ADVICE                                                                                     \
    "to divide while assembling, use braces, as in '{n / 2}'; at run time, use 'div' or a shift"

static bool is_plain_number(M1Meaning meaning) {
    return !meaning.is_operation && meaning.value.traits & M1_OPERAND &&
           !meaning.value.instructions && !meaning.value.place.count;
}

// Returns whether the expression before the slash is more like a dividend than an origin. An origin
// is usually an address, or a number at the start of its line, and has no tag before it.
static bool is_dividend(M1Lint *lint, const M1Evaluation *origin, bool divisor_touches) {
    const M1Cell *cell = origin->cell;
    M1Value value = origin->value;
    bool has_tag = cell->gap <= M1_GAP_TAB && cell[-1].end == M1_END_COMMA;
    if (value.instructions || value.traits & M1_CONSTANT) {
        return value.word < M1_ADDRESSES; // -Worigin-range tells of the others.
    }
    if (value.place.count) {
        return divisor_touches && has_tag && cell->is_name;
    }
    if (value.traits & M1_NAMED) {
        return divisor_touches || has_tag;
    }
    return divisor_touches && !m1_source_begins_line(lint->diags->sources, cell->span);
}

void m1_lint_check_origin(M1Lint *lint, const M1Evaluation *origin) {
    const M1Cell *next = origin->cell + 1;
    const M1Term *divisor = origin->end;
    if (next->gap != M1_GAP_NONE || next->kind != M1_CELL_EXPRESSION || !m1_cell_size(next) ||
        next->end == M1_END_COMMA || next->end == M1_END_EQUALS ||
        (divisor->kind == M1_TERM_NUMBER && divisor->decimal < 2) ||
        m1_lint_meaning(lint, divisor).is_characters || divisor->kind == M1_TERM_LOCATION ||
        !is_plain_number(m1_lint_meaning(lint, divisor))) {
        return;
    }
    M1Span span = origin->cell->span;
    if (is_dividend(lint, origin, next->span.start == span.start + span.length + 1)) {
        M1_LINT_WARN(
            lint, M1_W_SLASH_FOR_DIVISION, m1_source_join(span, next->span),
            "a slash does not divide; this makes the location %o, and stores a word there\n" ADVICE,
            origin->value.word);
    }
}

// Returns the length of the number, or name of a number, that a text begins with, or else 0. The
// value of a number is read in decimal.
static size_t read_number(M1Lint *lint, const char *text, unsigned long *value) {
    size_t length = 0;
    size_t digits = 0;
    for (; length < LONGEST_DIVISOR && m1_text_is_in_name(text[length]); length++) {
        digits += isdigit((uint8_t)text[length]) != 0;
    }
    if (length && digits == length) {
        *value = strtoul(text, NULL, 10);
        return length + (text[length] == '.');
    }
    M1Meaning meaning =
        length ? lint->host.meaning_of_text(lint->host.context, text, length) : (M1Meaning){0};
    *value = meaning.value.word;
    return is_plain_number(meaning) ? length : 0;
}

void m1_lint_check_comment(M1Lint *lint, const M1Evaluation *expression) {
    M1Span span = expression->cell->span;
    M1Value value = expression->value;
    const char *slash = m1_lint_text_after(lint, span) + 1;
    if (*slash != '/' || !(value.traits & M1_OPERAND)) {
        return; // Several spaces set the comment off, or there is nothing to divide.
    }
    if (value.place.count && slash[1] != ' ') {
        return; // `lac max /377777` tells what is at the address.
    }
    // The whole comment must be numbers with operators between them.
    const char *at = slash;
    unsigned long divisor = 0;
    do {
        at += 1 + (at[1] == ' ');
        unsigned long number = 0;
        size_t length = read_number(lint, at, &number);
        divisor = divisor ? divisor : number;
        if (!length || at - slash > LONGEST_DIVISOR) {
            return;
        }
        at += length;
        span.length = expression->cell->span.length + 1 + (uint32_t)(at - slash);
        at += *at == ' ' && strchr("+-*", at[1]);
    } while (*at == '+' || *at == '-' || *at == '*');
    for (int spaces = 0; *at == ' ' && spaces < LONGEST_DIVISOR; spaces++) {
        at++;
    }
    // `n=12 / 10` only repeats the value, in decimal.
    M1Word dividend = value.instructions ? value.word & M1_ADDRESS_MASK : value.word;
    if (strchr("\n\t/)]", *at) && divisor > 1 && divisor != dividend) {
        M1_LINT_WARN(lint, M1_W_SLASH_FOR_DIVISION, span,
                     "a slash does not divide; after a space it begins a comment\n" ADVICE);
    }
}
