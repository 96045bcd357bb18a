// People bring the habits of other assemblers to Macro, and the errors that follow do not help:
// `include "x"` is an undefined symbol and two stray quotes, and then every name from that file is
// undefined too. So when a unit is complete, its errors are looked at again. Where one stands on a
// known habit, it becomes a message that gives our spelling, and the errors that it caused go.
//
// This only guesses from the text of a line, so it only ever changes messages.

#include "lint/checks.h"
#include "syntax/syntax.h"

#include <ctype.h>
#include <strings.h>

// A directive of other assemblers. Any of its names may have '.', '%' or '#' before it.
typedef struct {
    const char *names; // These are known with or without such a mark.
    const char
        *marked_names; // These are likely names for a program's own macros, so they need one.
    const char *advice;
} Directive;

// These words open a condition, begin another branch of it, and close it.
#define OPENERS " if ifdef ifndef ifeq ifne "
#define DIVIDERS " else elif elsif elseif elifdef elifndef "
#define CLOSERS " endif endc "

static const Directive directives[] = {
    {" include ", " import ", "write '#include \"file\"', on a line of its own"},
    {OPENERS DIVIDERS CLOSERS, "",
     "write '#if', '#ifdef' or '#ifndef', then '#elif' or '#else', and '#endif', each on a line of "
     "its own"},
    {" assert ", " error ", "write '#assert condition' or '#error \"text\"'"},
    {" equ ", " define set ",
     "write 'name=value' for a symbol, or 'define name' and 'terminate' around a macro"},
    {" macro endm endmacro ", "", "write 'define name A,B', then the body, then 'terminate'"},
    {" endr ", " rept ", "write 'repeat n, statement', on one line"},
    {"", " org ", "a slash sets the location, as in '100/'"},
    {" dw db ", " word byte ", "a number alone makes a word; put a tab between two"},
    {" ds ", " space block res ", "write '. 10/' to pass over words, or 'dimension name(10)'"},
    {"", " ascii asciz string ", "write 'text .abc.', with any character for the dots"},
    {"", " end ", "end the source with 'start' and the address at which the program begins"},
};

// A longer line is no habit, and is not read to its end.
enum { LONGEST_LINE = 400 };

typedef struct {
    M1Span span;
    const Directive *directive; // This is NULL if the habit is within an expression.
    const char *message, *advice;
    M1Fix fix; // Its text is NULL if no one change will do.
} Habit;

// One line of a source, and its offset.
typedef struct {
    M1Arena *arena;
    const char *text;
    uint32_t start;
} Line;

static M1Span span_in(Line line, const char *first, const char *end) {
    return (M1Span){line.start + (uint32_t)(first - line.text), (uint32_t)(end - first)};
}

// Returns the directive that a word names. `name` is the word without its mark.
static const Directive *directive_named(const char *word, const char *name) {
    char after = name[m1_lint_name_length(name)];
    bool is_ours = m1_directive_kind(word); // The assembler judges those for itself.
    for (size_t i = 0; i < M1_COUNT(directives) && !is_ours && after != ',' && after != '='; i++) {
        if (m1_lint_is_among(name, directives[i].names) ||
            (name > word && m1_lint_is_among(name, directives[i].marked_names))) {
            return &directives[i];
        }
    }
    return NULL;
}

static const char *after_mark(const char *word) {
    const char *name = word + (*word == '.' || *word == '%' || *word == '#');
    return name + (*word == '#' && *name == ' ');
}

// A word with no mark is no directive if the program defines it.
static bool find_directive(M1Lint *lint, Line line, Habit *habit) {
    const char *word = m1_lint_first_statement(line.text);
    const char *second = word + m1_lint_name_length(word);
    second += *second == ':';
    second += strspn(second, " \t");
    if (second > word && m1_lint_is_among(second + (*second == '.'), " equ macro ")) {
        word = second; // These follow the name that they define.
    }
    const char *name = after_mark(word);
    const char *end = name + m1_lint_name_length(name);
    M1Meaning meaning = lint->host.meaning_of_text(lint->host.context, name, (size_t)(end - name));
    const Directive *directive = directive_named(word, name);
    if (!directive || (name == word && (meaning.is_operation || meaning.value.traits))) {
        return false;
    }
    *habit =
        (Habit){.span = span_in(line, word, end),
                .directive = directive,
                .message = m1_buffer_format(line.arena, "'%.*s' is a directive of other assemblers",
                                            (int)(end - word), word),
                .advice = directive->advice};
    return true;
}

// A misspelt `#else` among skipped lines would drop the branch after it in silence. Those lines may
// be prose, so a bare `else` counts only if it is alone, and they may hold whole conditions of
// another assembler.
void m1_lint_skipped(M1Lint *lint, const M1Cell *cell, const M1Cell *end) {
    for (size_t open = 0; cell < end; cell = m1_cell_after(cell, M1_GAP_LINE)) {
        Line line = {lint->arena, m1_source_text(lint->diags->sources, cell->span),
                     cell->span.start};
        const char *word = m1_lint_first_statement(line.text);
        const char *name = after_mark(word);
        const char *rest = name + m1_lint_name_length(name);
        bool is_alone = strchr("/\n", rest[strspn(rest, " \t")]);
        open += m1_lint_is_among(name, OPENERS);
        open -= open && m1_lint_is_among(name, CLOSERS);
        if (open || cell->kind != M1_CELL_EXPRESSION || !m1_lint_is_among(name, DIVIDERS)) {
            continue;
        }
        Habit habit;
        if (*word == '#' || ((name > word || is_alone || !m1_lint_is_among(name, " else ")) &&
                             find_directive(lint, line, &habit))) {
            M1_LINT_WARN(lint, M1_E_BAD_DIRECTIVE, span_in(line, word, rest),
                         "'%.*s' begins no branch; write '#else' or '#elif' on a line of its own",
                         (int)(rest - word), word);
        }
    }
}

// Our own directives are never a title, but another assembler's are.
void m1_lint_check_title(M1Lint *lint, M1Span title) {
    Line line = {lint->arena, m1_source_text(lint->diags->sources, title), title.start};
    Habit habit;
    if (!title.length || !find_directive(lint, line, &habit)) {
        return;
    }
    const char *word = m1_source_text(lint->diags->sources, habit.span);
    const char *rest = word + habit.span.length;
    if (after_mark(word) == word + 1 || strchr("\"<", rest[strspn(rest, " \t")])) {
        M1_LINT_WARN(lint, M1_W_TITLE_IS_CODE, habit.span, "%s, so this line is only the title\n%s",
                     habit.message, habit.advice);
    }
}

// Finds `.next,`, with which other assemblers make a local label. `name` is the one with the dot.
static bool find_dotted_tag(Line line, const char *name, Habit *habit) {
    int length = *name == '.' ? (int)m1_lint_name_length(name + 1) : 0;
    if (!length || !strchr(",:", name[1 + length])) {
        return false;
    }
    *habit =
        (Habit){.span = span_in(line, name, name + 1 + length),
                .message = m1_buffer_format(
                    line.arena, "a dot does not make the label '%.*s' local", length, name + 1),
                .advice = m1_buffer_format(line.arena,
                                           "a local name begins with an underscore; write '_%.*s,'",
                                           length, name + 1)};
    return true;
}

// Finds `0x1f` or `$1f`.
static bool find_hexadecimal(Line line, const char *at, Habit *habit) {
    const char *digits = *at == '$' ? at + 1 : strncasecmp(at, "0x", 2) == 0 ? at + 2 : NULL;
    size_t length = digits ? m1_lint_name_length(digits) : 0;
    bool is_inside_name = at > line.text && isalnum((uint8_t)at[-1]);
    if (!length || is_inside_name || strspn(digits, "0123456789abcdefABCDEF") != length) {
        return false;
    }
    M1Fix fix = {span_in(line, at, digits + length),
                 m1_buffer_format(line.arena, "{0x%.*s}", (int)length, digits)};
    *habit = (Habit){fix.span, NULL, "a hexadecimal number is known only inside braces",
                     m1_buffer_format(line.arena, "write '%s'", fix.text), fix};
    return true;
}

// Finds an operator of C between two operands, as in `a<<2` and `a | b`.
static bool find_operator(Line line, const char *at, Habit *habit) {
    static const char operand_ends[] = " \t\n,=/()[]";
    size_t length = *at == '%' && !isalpha((uint8_t)at[1]) ? 1 : strspn(at, "<>|^");
    if (!length || length > 2 || (length == 1 && (*at == '<' || *at == '>'))) {
        return false;
    }
    // The advice takes in all that touches the operands, as far as any bracket.
    const char *left = at - (at > line.text && at[-1] == ' ');
    const char *first = left;
    while (first > line.text && !strchr(operand_ends, first[-1])) {
        first--;
    }
    const char *right = at + length + (at[length] == ' ');
    const char *end = right + strcspn(right, operand_ends);
    if (left == line.text || strchr(" \t,=", left[-1]) || strchr(" \t\n", *right)) {
        return false;
    }
    *habit = (Habit){.span = span_in(line, at, at + length),
                     .message = m1_buffer_format(
                         line.arena, "'%.*s' is an operator only inside braces", (int)length, at),
                     .advice = "put the whole calculation in braces, where parentheses group"};
    if (*at == '%') {
        habit->message = "'%' is no operator";
        habit->advice = "for a remainder, write '{mod(a, b)}'";
    } else if (first < left && end > right) {
        habit->fix = (M1Fix){span_in(line, first, end),
                             m1_buffer_format(line.arena, "{%.*s}", (int)(end - first), first)};
        habit->advice = m1_buffer_format(line.arena, "write '%s'", habit->fix.text);
    }
    return true;
}

// Returns whether a report stands on a habit.
static bool find_habit(M1Lint *lint, const M1Diagnostic *report, Habit *habit) {
    M1Place place = m1_source_place(lint->diags->sources, report->span);
    bool is_error = !m1_diag_kind(report->id)->is_warning;
    if (!place.file || place.file->is_tape || place.length > LONGEST_LINE ||
        !(is_error || report->id == M1_W_DOT_AS_OVERBAR) || report->id == M1_E_LIMIT) {
        return false;
    }
    Line line = {lint->arena, place.text, report->span.start - place.offset};
    const char *at = place.text + place.offset;
    bool is_unknown = report->id == M1_E_STRAY_CHARACTER || report->id == M1_E_UNDEFINED_SYMBOL;
    return find_directive(lint, line, habit) || find_dotted_tag(line, at, habit) ||
           (is_unknown && (find_hexadecimal(line, at, habit) || find_operator(line, at, habit)));
}

// A program that assembles in spite of a habit keeps a mere warning.
static void reword(M1Lint *lint, M1Diagnostic *report, const Habit *habit) {
    if (!m1_diag_kind(report->id)->is_warning) {
        report->id = M1_E_OTHER_SPELLING;
    }
    report->span = habit->span;
    report->text = habit->message;
    report->code = "";
    report->notes.count = report->fixes.count = 0;
    if (habit->fix.text) {
        M1_PUSH(lint->arena, &report->fixes) = habit->fix;
    }
    m1_diag_note(lint->diags, report, (M1Span){0}, "%s", habit->advice);
}

// The first warning of a dot may be at a use, as in `jmp .next`. Moves it to the tag, if one
// exists.
static void move_to_dotted_tag(M1Lint *lint, M1Diagnostic *report) {
    M1Place place = m1_source_place(lint->diags->sources, report->span);
    const char *name = place.text + place.offset;
    const char *end = place.file->text + place.file->size;
    for (const char *line = place.text; line < end; line += strcspn(line, "\n") + 1) {
        const char *word = line + strspn(line, " \t");
        if (strncmp(word, name, report->span.length) == 0 && word[report->span.length] == ',') {
            report->span.start = place.file->base + (uint32_t)(word - place.file->text);
            return;
        }
    }
}

// A condition seems never to end if its `endif` lacks the '#'. Moves the error to such a line.
static void move_to_bare_endif(M1Lint *lint, M1Diagnostic *report) {
    M1Place place = m1_source_place(lint->diags->sources, report->span);
    const char *end = place.file->text + place.file->size;
    for (const char *line = place.text; line < end; line += strcspn(line, "\n") + 1) {
        const char *word = line + strspn(line, " \t");
        if (m1_lint_is_among(word + (*word == '.' || *word == '%'), CLOSERS)) {
            report->span = m1_source_span(place.file, (size_t)(word - place.file->text), 1);
            return;
        }
    }
}

void m1_lint_explain_habits(M1Lint *lint) {
    M1Diagnostics *diags = lint->diags;
    size_t count = diags->kept.count;
    Habit *habits = M1_NEW(lint->arena, Habit, count);
    bool has_failed_directive = false;
    bool has_failed_tag = false;
    for (size_t i = 0; i < count; i++) {
        M1Diagnostic *report = diags->kept.items[i];
        M1Diagnostic moved = *report;
        if (report->id == M1_W_DOT_AS_OVERBAR) {
            move_to_dotted_tag(lint, &moved);
        } else if (report->id == M1_E_BAD_CONDITION) {
            move_to_bare_endif(lint, &moved);
        }
        if (find_habit(lint, &moved, &habits[i])) {
            reword(lint, report, &habits[i]);
            has_failed_directive |= habits[i].directive && report->id == M1_E_OTHER_SPELLING;
            has_failed_tag |= report->id == M1_E_OTHER_SPELLING &&
                              *m1_source_text(diags->sources, report->span) == '.';
        }
    }
    // Once a directive has been misread, nothing else that was reported can be trusted. Each kind
    // of directive is told of once.
    bool is_told[M1_COUNT(directives)] = {false};
    if (has_failed_directive) {
        diags->errors = diags->warnings = 0;
    }
    diags->kept.count = 0;
    for (size_t i = 0; i < count; i++) {
        M1Diagnostic *report = diags->kept.items[i];
        const Directive *directive = habits[i].directive;
        bool keeps = !has_failed_directive && !(has_failed_tag && habits[i].message);
        if (report->id == M1_E_OTHER_SPELLING) {
            keeps = !directive || !is_told[directive - directives];
        }
        if (keeps && directive) {
            is_told[directive - directives] = true;
        }
        size_t *total = report->is_error ? &diags->errors : &diags->warnings;
        *total = *total + keeps - !has_failed_directive;
        if (keeps) {
            diags->kept.items[diags->kept.count++] = report;
        }
    }
}
