// Inside the script language: one line, taken a token at a time. Only the first fault in a line is
// reported, and the line then seems to have ended; so no caller needs to check after each step.

#ifndef M1_SCRIPT_TOKENS_H
#define M1_SCRIPT_TOKENS_H

#include "base/diag.h"

typedef enum {
    M1_TOKEN_END,      // of the line, or a comment
    M1_TOKEN_WORD,     // a keyword, symbol, number or time
    M1_TOKEN_VARIABLE, // with its $
    M1_TOKEN_STRING,   // with its quotes
    M1_TOKEN_FORMULA,  // with its braces
    M1_TOKEN_SIGN,
} M1LineTokenKind;

typedef struct {
    M1LineTokenKind kind;
    const char *text;
    size_t length;
} M1LineToken;

typedef struct {
    M1Diagnostics *diags;
    const M1File *file;
    const char *end;       // of the line
    const char *taken_end; // of the last token taken
    M1LineToken next;
    bool has_failed;
} M1Line;

M1Line m1_line_begin(M1Diagnostics *diags, const M1File *file, const char *text, const char *end);

M1LineToken m1_line_take(M1Line *line);

// Whether the next token is this keyword, in either case, or this sign. The second then takes it,
// and the third fails if it is not.
bool m1_line_sees(const M1Line *line, const char *text);
bool m1_line_takes(M1Line *line, const char *text);
void m1_line_need(M1Line *line, const char *text);

// Takes one of "on|off", and returns its place. If there is none: -1, after failing if `is_needed`.
int m1_line_choose(M1Line *line, const char *choices, bool is_needed);

// Takes all up to the next space as one word, unless it is a string.
M1LineToken m1_line_take_raw(M1Line *line);

// Takes all that comes before `text`, which lies further on in the line.
void m1_line_skip_to(M1Line *line, const char *text);

// Returns a copy of the line that can be read on without effect, and that reports nothing.
M1Line m1_line_ahead(const M1Line *line);

M1Span m1_line_span(const M1Line *line, M1LineToken token);

// From the start of a token to the end of the last one taken.
M1Span m1_line_span_from(const M1Line *line, M1LineToken first);

void m1_line_fail(M1Line *line, M1Span span, const char *format, ...) M1_PRINTF(3, 4);

// Fails with "expected `what`", at the next token.
void m1_line_lacks(M1Line *line, const char *what);

// Fails for a reason that has been reported already.
void m1_line_abandon(M1Line *line);

#endif
