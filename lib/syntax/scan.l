/* The scanner. It hears nothing from the grammar: it keeps its own note of where a statement may
   begin and whether it is inside a definition. Its text is clean, and ends in a newline. */

%option reentrant prefix="m1_yy" extra-type="M1Parser *"
%option 8bit full ecs never-interactive nodefault
%option noyywrap noinput nounput nounistd

%top{
#include "parse.h"
#include "syntax/guess.h"

/* For flex's own code. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
}

%{
#define YY_DECL int m1_yylex(M1Token *token, void *yyscanner)
#define YY_INPUT(buffer, result, size) ((result) = 0)
#define YY_FATAL_ERROR(message) abort()
#define LENGTH ((size_t)yyleng)
#define NEXT (yyg->yy_hold_char)
/* Starts a token that is the matched text. */
#define MARK(kind) mark(p, token, kind, yytext, LENGTH)
/* Spaces are matched with the syllable after them, which halves the work for most lines. */
#define SKIP_SPACES() do { while (*yytext == ' ') { yytext++; yyleng--; } } while (0)
/* Returns a syllable, and with it the end of a plain cell: a third fewer tokens for most lines. */
#define RETURN_SYLLABLE()                                                                          \
    do {                                                                                           \
        char next = NEXT;                                                                          \
        if ((next != '\t' && next != '\n') || p->is_intricate) {                                   \
            return M1_TOKEN_SYLLABLE;                                                              \
        }                                                                                          \
        bool has_line = next == '\n';                                                              \
        const char *after = yy_cp + 1;                                                             \
        for (; *after == '\t' || *after == '\n'; after++) {                                        \
            has_line |= *after == '\n';                                                            \
        }                                                                                          \
        KEEP(after - yy_bp);                                                                       \
        return finish_at_blanks(p, token, M1_TOKEN_LAST_SYLLABLE, next, has_line);                 \
    } while (0)
/* Makes the match so many characters long. It may grow, since the whole text is in the buffer. */
#define KEEP(count) do { int kept = (int)(count); yyless(kept); } while (0)

static inline void mark(const M1Parser *p, M1Token *token, M1TermKind kind, const char *text,
                        size_t length) {
    uint32_t start = p->base + (uint32_t)(text - p->text);
    uint16_t brief = length < UINT16_MAX ? (uint16_t)length : UINT16_MAX;
    *token = (M1Token){.term = {.start = start, .length = brief, .kind = (uint8_t)kind},
                       .end = start + (uint32_t)length};
}

/* Returns a token that stands inside a cell. */
static inline int inside(M1Parser *p, int kind) {
    p->at_statement = p->at_macro_name = p->after_long_name = p->start_is_bare = false;
    return kind;
}

/* Returns a token that ends a cell, or is one. */
static inline int finish(M1Parser *p, M1Token *token, int kind, M1End end, M1Gap next) {
    token->ending = (uint8_t)end;
    token->gap = p->gap;
    p->gap = (uint8_t)next;
    p->at_statement = end != M1_END_EQUALS;
    p->at_macro_name = p->after_long_name = false;
    p->is_intricate = p->ends_tape;
    return kind;
}

/* The same for the tab or newline that begins a run of them. */
static inline int finish_at_blanks(M1Parser *p, M1Token *token, int kind, char first, bool has_line) {
    return finish(p, token, kind, first == '\t' ? M1_END_TAB : M1_END_NEWLINE,
                  has_line ? M1_GAP_LINE : M1_GAP_TAB);
}

static int remark(M1Parser *p, M1Token *token, M1RemarkKind kind) {
    token->remark = (uint8_t)kind;
    return finish(p, token, M1_TOKEN_REMARK, M1_END_TAB, M1_GAP_TAB);
}

/* Returns the length of a comment, and makes the token any remark that it calls for. */
static size_t comment(M1Parser *p, M1Token *token, const char *text) {
    if (p->open_definitions || p->dialect->comment_ends_at_tab) {
        size_t length = strcspn(text, "\t\n");
        if (!strchr("/\n", text[length + strspn(text + length, "\t ")])) {
            mark(p, token, 0, text + length, 1);
            token->remark = M1_REMARK_CODE_AFTER_COMMENT;
        }
        return length;
    }
    const char *end = text + strcspn(text, "\t\n");
    if (*end == '\t') {
        end = strchr(end, '\n');
        const char *tail = m1_guess_comment_tail(text, (size_t)(end - text));
        if (tail) {
            mark(p, token, 0, tail, strcspn(tail, "\t/\n"));
            token->remark = M1_REMARK_CODE_IN_COMMENT;
            return (size_t)(end - text);
        }
    }
    p->gap = p->gap > M1_GAP_LINE ? p->gap : M1_GAP_LINE;
    while (*end == '\n' || *end == '\t') {
        end++;
    }
    return (size_t)(end - text);
}

static bool slash_is_origin(const M1Parser *p, bool after_space) {
    return !after_space || (p->dialect->spaced_slash_is_origin && !p->after_long_name);
}
%}

%x TITLE AFTER_START MACRO_NAME TABS CHARACTER FLEXO TEXT_OPEN TEXT

ALNUM       [A-Za-z0-9]
OVERBAR     [\\~]|\xe2\x80\xbe|\xcc\x85
MIDDLE_DOT  @|\xc2\xb7
MORE        [\x80-\xbf]
CHARACTER   .|\n|[\xc2-\xdf]{MORE}|[\xe0-\xef]{MORE}{2}|[\xf0-\xf4]{MORE}{3}
OPERATOR    [-+*&!]

%%

    M1Parser *p = yyextra;
    if (!p->is_begun) {
        p->is_begun = true;
        BEGIN(p->is_fragment ? INITIAL : TITLE);
    }

<TITLE>" "*\n
<TITLE>.*\n {
    BEGIN(INITIAL);
    mark(p, token, 0, yytext, LENGTH - 1);
    if (m1_guess_title_is_code(p->names, yytext, LENGTH - 1)) {
        token->remark = M1_REMARK_CODE_IS_TITLE;
        if (!p->dialect->title_is_never_code) {
            token->remark = M1_REMARK_TITLE_IS_CODE;
            KEEP(0);
        }
    }
    return finish(p, token, M1_TOKEN_TITLE, M1_END_NEWLINE, M1_GAP_LINE);
}

" "+

[\t\n]+ {
    char first = yytext[0];
    bool has_line = first == '\n' || (yyleng > 1 && memchr(yytext, '\n', LENGTH));
    if (p->ends_tape) {
        KEEP(0);
        BEGIN(AFTER_START);
    }
    if (!p->at_statement) {
        MARK(0);
        return finish_at_blanks(p, token, M1_TOKEN_END, first, has_line);
    }
    M1Gap gap = has_line ? M1_GAP_LINE : M1_GAP_TAB;
    p->gap = gap > p->gap ? (uint8_t)gap : p->gap;
}

<AFTER_START>.*\n {
    BEGIN(TITLE);
    p->ends_tape = p->is_intricate = false;
    size_t blanks = strspn(yytext, " \t");
    size_t length = strcspn(yytext + blanks, "/\n");
    mark(p, token, 0, yytext + blanks, length);
    if (length && (p->start_is_bare || m1_guess_title_is_code(p->names, yytext, LENGTH - 1))) {
        return remark(p, token, M1_REMARK_START_THEN_TAB);
    }
}

"," { MARK(0); return finish(p, token, M1_TOKEN_END, M1_END_COMMA, M1_GAP_NONE); }
"=" {
    MARK(0);
    return finish(p, token, M1_TOKEN_END, M1_END_EQUALS, M1_GAP_NONE);
}

"/"" "* {
    bool after_space = yytext > p->text && yytext[-1] == ' ';
    bool is_empty = NEXT == '\t' || NEXT == '\n';
    mark(p, token, 0, yytext, 1);
    if (!p->at_statement && slash_is_origin(p, after_space)) {
        return finish(p, token, M1_TOKEN_END, M1_END_SLASH, M1_GAP_NONE);
    }
    KEEP(0);
    if (p->ends_tape) {
        BEGIN(AFTER_START);
    } else if (p->at_statement) {
        /* The C library finds the end of a comment several times faster than flex would. */
        *yytext = '/';
        KEEP(comment(p, token, yytext));
        if (token->remark) {
            return remark(p, token, token->remark);
        }
    }
    if (!p->at_statement) {
        token->is_comment = true;
        token->remark = is_empty && !p->after_long_name ? M1_REMARK_SLASH_ALONE : 0;
        return finish(p, token, M1_TOKEN_END, M1_END_TAB, M1_GAP_TAB);
    }
}

" "*[0-9]+"."? {
    SKIP_SPACES();
    MARK(M1_TERM_NUMBER);
    m1_syllable_number(token, yytext, LENGTH);
    inside(p, 0);
    RETURN_SYLLABLE();
}

" "*{ALNUM}+ {
    SKIP_SPACES();
    MARK(M1_TERM_NAME);
    M1Name *name = token->term.name = m1_name_intern(p->names, yytext, LENGTH);
    bool is_first = p->at_statement;
    M1Pseudo keyword = name->pseudo ? m1_keyword_of(p, token, NEXT) : M1_PSEUDO_NONE;
    p->is_intricate |= keyword != M1_PSEUDO_NONE;
    switch (keyword) {
    case M1_PSEUDO_DEFINE:
        BEGIN(MACRO_NAME);
        p->open_definitions++;
        return inside(p, M1_TOKEN_DEFINE);
    case M1_PSEUDO_TERMINATE:
        if (!p->open_definitions) {
            return remark(p, token, M1_REMARK_STRAY_TERMINATE);
        }
        p->open_definitions--;
        if (NEXT == ' ' && !strchr("\t\n/", yytext[LENGTH + 1 + strspn(yytext + LENGTH + 1, " ")])) {
            token->remark = M1_REMARK_AFTER_TERMINATE;
        }
        return finish(p, token, M1_TOKEN_TERMINATE, M1_END_TAB, M1_GAP_TAB);
    case M1_PSEUDO_REPEAT:
    case M1_PSEUDO_DIMENSION:
        BEGIN(NEXT == '\t' ? TABS : INITIAL);
        return inside(p, keyword == M1_PSEUDO_REPEAT ? M1_TOKEN_REPEAT : M1_TOKEN_DIMENSION);
    case M1_PSEUDO_START:
        inside(p, 0);
        p->ends_tape = !p->open_definitions && !p->is_fragment;
        p->start_is_bare = true;
        return M1_TOKEN_START;
    case M1_PSEUDO_TEXT:
    case M1_PSEUDO_FLEXO:
    case M1_PSEUDO_CHARACTER:
        p->keyword = *token;
        BEGIN(keyword == M1_PSEUDO_TEXT ? TEXT_OPEN : keyword == M1_PSEUDO_FLEXO ? FLEXO : CHARACTER);
        break;
    default:
        inside(p, 0);
        p->after_long_name = is_first && name->length > M1_SHORT_NAME;
        RETURN_SYLLABLE();
    }
}

" "*({ALNUM}|{OVERBAR})+ |
" "*({ALNUM}|{MIDDLE_DOT})+ |
"."[0-9]*[A-Za-z]{ALNUM}* {
    SKIP_SPACES();
    MARK(M1_TERM_NAME);
    m1_syllable_marked(p, token, yytext, LENGTH);
    if (!token->term.name) {
        return inside(p, M1_TOKEN_FAULT);
    }
    inside(p, 0);
    RETURN_SYLLABLE();
}

"." { MARK(M1_TERM_LOCATION); return inside(p, M1_TOKEN_SYLLABLE); }
[(\[] {
    MARK(*yytext == '(' ? M1_TERM_CONSTANT : M1_TERM_GROUP);
    p->is_intricate = true;
    return inside(p, M1_TOKEN_OPEN);
}
[\])] { MARK(M1_TERM_CLOSE); return inside(p, M1_TOKEN_CLOSE); }
{OPERATOR}({OPERATOR}|" ")* {
    KEEP(LENGTH - (NEXT == '/' && yytext[yyleng - 1] == ' '));
    MARK(0);
    return inside(p, M1_TOKEN_JOIN);
}

    /* What follows these is most likely meant as a comment, and is no further fault. */
(";"|"# ").* |
{CHARACTER} {
    MARK(0);
    m1_syllable_stray(token, yytext, LENGTH);
    return inside(p, M1_TOKEN_FAULT);
}

<TABS>\t+|.|\n { BEGIN(INITIAL); }

    /* The name of a macro may stand on a later line than its `define`. */
<MACRO_NAME>[ \t\n]+
<MACRO_NAME>"/"[^\t\n]*
<MACRO_NAME>. { KEEP(0); BEGIN(INITIAL); p->at_macro_name = true; }
<MACRO_NAME><<EOF>> {
    BEGIN(INITIAL);
    mark(p, token, 0, p->text + p->size - 1, 0);
    return finish(p, token, M1_TOKEN_END, M1_END_NEWLINE, M1_GAP_LINE);
}

<CHARACTER>[ \t]*{CHARACTER}{1,2} |
<FLEXO>{CHARACTER}{1,4} {
    bool is_flexo = YY_START == FLEXO;
    BEGIN(INITIAL);
    *token = p->keyword;
    KEEP((is_flexo ? m1_codes_flexo : m1_codes_character)(p, token, yytext, LENGTH));
    return inside(p, M1_TOKEN_SYLLABLE);
}

<TEXT_OPEN>[ \t]*{CHARACTER} {
    BEGIN(TEXT);
    m1_codes_open_text(p, yytext, LENGTH);
}
<TEXT>{CHARACTER} {
    if (m1_codes_close_text(p, yytext, LENGTH)) {
        BEGIN(INITIAL);
        *token = p->keyword;
        return finish(p, token, M1_TOKEN_TEXT, M1_END_TAB, M1_GAP_NONE);
    }
}
<TEXT><<EOF>> {
    BEGIN(INITIAL);
    *token = p->keyword;
    return remark(p, token, M1_REMARK_OPEN_TEXT);
}

    /* Never met, since the last line has its newline; but flex cannot know that. */
<TITLE,AFTER_START>.

<<EOF>> {
    mark(p, token, 0, p->text + p->size - (p->size > 0), 0);
    if (!p->at_statement) { /* after `=`, or data that took the last newline */
        return finish(p, token, M1_TOKEN_END, M1_END_NEWLINE, M1_GAP_LINE);
    }
    if (p->open_definitions) {
        p->open_definitions--;
        return M1_TOKEN_UNTERMINATED;
    }
    return 0;
}

%%

bool m1_scan_and_parse(M1Parser *parser) {
    yyscan_t scanner = NULL;
    /* flex marks the end of each token in the text itself, and puts the character back. */
    if (yylex_init_extra(parser, &scanner) != 0 ||
        !yy_scan_buffer((char *)parser->text, parser->size + 2, scanner)) {
        abort();
    }
    bool parsed = m1_yyparse(scanner, parser) == 0;
    struct yyguts_t *yyg = scanner;
    *yyg->yy_c_buf_p = yyg->yy_hold_char;
    yylex_destroy(scanner);
    return parsed;
}
