/* The scanner. Macro is read a character at a time in two places that a reader must watch for: a
   slash is a comment where a statement could begin and ends an origin anywhere else, and after
   `char`, `flexo` and `text` any character is data. The scanner keeps its own note of both, and
   hears nothing from the grammar or the symbol table. A keyword is a name like any other.

   Syllables and operators go straight into the cell that is being built. The grammar is given only
   the tokens that it has a use for: parentheses, and whatever ends a cell. */

%option reentrant prefix="m1_yy" extra-type="M1Parser *"
%option 8bit full never-interactive nodefault
%option noyywrap nounput nounistd noyyalloc noyyrealloc noyyfree

%top{
#include "parse.h"

/* These are for flex's own code. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
}

%{
#define YY_DECL int m1_yylex(uint32_t *offset, void *yyscanner)
#define YY_USER_INIT BEGIN(yyextra->scan.title ? TITLE : INITIAL)
#define YY_INPUT(buffer, result, size) ((result) = 0)
#define YY_FATAL_ERROR(message) m1_arena_exhausted(yyget_extra(yyscanner)->arena)

#define LENGTH ((size_t)yyleng)
#define AFTER (p->text + (yytext - p->buffer) + yyleng) /* the text that follows the match */
#define TOKEN(kind) token_of(p, kind, yytext, LENGTH)
#define GROW(built) do { if (!(built)) return M1_SCANNED_M1_YYerror; } while (0)

/* Returns a token that covers the text, less any spaces before it. */
static inline M1SourceToken token_of(const M1Parser *p, M1TermKind kind, const char *text, size_t length) {
    for (; kind <= M1_TERM_NUMBER && *text == ' '; text++) {
        length--;
    }
    return m1_token_at(kind, p->span.start + (uint32_t)(text - p->buffer), length);
}

/* Returns whether the statement so far is one name of more than three characters. */
static bool follows_long_name(const M1Parser *p) {
    const M1Term *name = m1_build_sole_name(p);
    return name && !name->has_overbar && name->name->length > M1_SHORT_NAME &&
           (p->scan.gap != M1_GAP_NONE || p->tree->cells.items[p->tree->cells.count - 1].end != M1_END_EQUALS);
}

/* Hands the grammar a token that ends a cell. `gap` is what lies between that cell and the next. */
static inline int finish(M1Parser *p, M1SourceToken token, int kind, M1CellEnd end, M1Gap gap) {
    p->token = token;
    p->cell.end = (uint8_t)end;
    p->cell.gap = p->scan.gap;
    p->scan.gap = (uint8_t)gap;
    return kind;
}
%}

%x TITLE COMMENT CHARACTERS TEXT TEXT_END

ALNUM       [A-Za-z0-9_]
OVERBAR     [\\~]|\xe2\x80\xbe|\xcc\x85
MIDDLE_DOT  @|\xc2\xb7
MORE        [\x80-\xbf]
CHARACTER   .|[\xc2-\xdf]{MORE}|[\xe0-\xef]{MORE}{2}|[\xf0-\xf4]{MORE}{3}
OPERATOR    [-+*&!]

%%

    M1Parser *p = yyextra;
    M1ScanState *scan = &p->scan;

    /* A title is marked, and then read again as if it were code. A directive is never one: the title
       is then empty, or it comes after the end of the branch that had the `start`. */
<TITLE>" "*\n
<TITLE>.+ {
    M1CellKind directive = m1_directive_kind(yytext);
    M1SourceToken token = token_of(p, M1_TERM_CHARACTERS, yytext, directive ? 0 : LENGTH);
    yyless(0);
    BEGIN(INITIAL);
    if (!m1_kind_ends_branch(directive)) {
        scan->in_prose = scan->title == M1_TITLE_SURE;
        scan->title = M1_TITLE_NONE;
        return finish(p, token, M1_SCANNED_TITLE, M1_END_TAB, directive ? M1_GAP_LINE : M1_GAP_NONE);
    }
}

" "+

[\t\n]+ {
    M1Gap gap = M1_GAP_TAB;
    size_t tabs = 0;
    while (yytext[tabs] == '\t') {
        tabs++;
    }
    if (tabs < LENGTH) {
        gap = M1_GAP_LINE;
        scan->in_prose = false;
        if (scan->title) {
            yyless((int)tabs + 1);
            BEGIN(TITLE);
        }
    }
    if (!scan->at_statement) {
        return finish(p, TOKEN(M1_TERM_CLOSE), M1_SCANNED_END, tabs ? M1_END_TAB : M1_END_NEWLINE, gap);
    }
    scan->gap = gap > scan->gap ? (uint8_t)gap : scan->gap;
}

"," { return finish(p, TOKEN(M1_TERM_CLOSE), M1_SCANNED_END, M1_END_COMMA, M1_GAP_NONE); }
"=" { return finish(p, TOKEN(M1_TERM_CLOSE), M1_SCANNED_END, M1_END_EQUALS, M1_GAP_NONE); }

"/" {
    const char *after = AFTER;
    M1SourceToken token = TOKEN(M1_TERM_CLOSE);
    if (!scan->at_statement &&
        (after[-2] != ' ' || (p->syntax->spaced_slash_is_origin && !follows_long_name(p)))) {
        return finish(p, token, M1_SCANNED_END, M1_END_SLASH, M1_GAP_NONE);
    }
    yyless(0);
    BEGIN(COMMENT);
    if (!scan->at_statement) {
        p->cell.comment_after_space = true;
        if (strchr("\t\n", after[strspn(after, " ")]) && !follows_long_name(p)) {
            token.remark = M1_REMARK_SLASH_ALONE;
        }
        return finish(p, token, M1_SCANNED_END, M1_END_TAB, M1_GAP_TAB);
    }
}

    /* In a macro's body a tab ends a comment, so any text after one is read as if it were code. */
<COMMENT>[^\t\n]+ {
    const char *after = AFTER;
    BEGIN(INITIAL);
    if (*after == '\t' && !strchr("/\n", after[strspn(after, "\t ")])) {
        scan->in_prose = true;
        return finish(p, TOKEN(M1_TERM_CHARACTERS), M1_SCANNED_COMMENT, M1_END_TAB, M1_GAP_TAB);
    }
}

" "*[0-9]+"."? {
    M1SourceToken token = TOKEN(M1_TERM_NUMBER);
    m1_token_number(p, &token);
    GROW(m1_build_syllable(p, &token));
}

" "*{ALNUM}+ {
    M1SourceToken token = TOKEN(M1_TERM_NAME);
    const M1Name *name = m1_token_name(p, &token);
    if (M1_RARELY(name->pseudo)) {
        token.remark = m1_token_keyword(p, name, token.end);
        BEGIN(!scan->characters ? INITIAL : name->pseudo == M1_PSEUDO_TEXT ? TEXT : CHARACTERS);
    }
    GROW(m1_build_syllable(p, &token));
}

" "*({ALNUM}|{OVERBAR})+ |
" "*({ALNUM}|{MIDDLE_DOT})+ |
"."[0-9]*[A-Za-z_]{ALNUM}* {
    M1SourceToken token = TOKEN(M1_TERM_NAME);
    if (m1_token_marked_name(p, &token)) {
        GROW(m1_build_syllable(p, &token));
    } else {
        m1_build_fault(p, &token);
    }
}

"#"[A-Za-z].* {
    M1SourceToken token = TOKEN(M1_TERM_CLOSE);
    if (!m1_directive_token(p, &token)) {
        m1_build_fault(p, &token);
    } else if (scan->at_statement) {
        return finish(p, token, M1_SCANNED_DIRECTIVE, M1_END_NEWLINE, M1_GAP_LINE);
    } else {
        yyless(0); /* Data has taken the newline above, and its cell is still open. */
        return finish(p, token, M1_SCANNED_END, M1_END_NEWLINE, M1_GAP_LINE);
    }
}

    /* Braces do not nest, but an inner pair is taken in, so that the formula can say so. */
"{"([^{}\n]|"{"[^}\n]*"}"?)*"}"? { GROW(m1_build_braces(p, TOKEN(M1_TERM_FORMULA))); }
"." { GROW(m1_build_term(p, TOKEN(M1_TERM_LOCATION))); }
[(\[] {
    p->token = TOKEN(*yytext == '(' ? M1_TERM_CONSTANT : M1_TERM_GROUP);
    *offset = p->token.term.start;
    return M1_SCANNED_OPEN;
}
[\])] { p->token = TOKEN(M1_TERM_CLOSE); return M1_SCANNED_CLOSE; }
{OPERATOR}({OPERATOR}|" ")* {
    if (yytext[yyleng - 1] == ' ' && *AFTER == '/') {
        yyless(yyleng - 1); /* The space belongs to the slash. */
    }
    m1_build_join(p, TOKEN(M1_TERM_NUMBER));
}

    /* What follows a semicolon or a hash is most likely a comment, and so is no further fault. */
(";"|"# ").* |
{CHARACTER} {
    M1SourceToken token = TOKEN(M1_TERM_CLOSE);
    m1_token_stray(p, &token);
    m1_build_fault(p, &token);
}

<CHARACTERS,TEXT>.|\n {
    GROW(m1_build_term(p, token_of(p, M1_TERM_CHARACTERS, yytext, scan->characters)));
    while (--scan->characters) {
        input(yyscanner);
    }
    BEGIN(YY_START == TEXT ? TEXT_END : INITIAL);
}

    /* The closing delimiter of a text also ends its statement. */
<TEXT_END,COMMENT>.|\n {
    M1SourceToken token = TOKEN(M1_TERM_CLOSE);
    yyless(0);
    BEGIN(INITIAL);
    return finish(p, token, M1_SCANNED_END, M1_END_TAB, M1_GAP_NONE);
}

<<EOF>> {
    if (scan->at_statement) {
        return 0;
    }
    /* Data has taken the last newline. */
    M1SourceToken token = m1_token_at(M1_TERM_CLOSE, p->span.start + p->span.length - 1, 0);
    return finish(p, token, M1_SCANNED_END, M1_END_NEWLINE, M1_GAP_LINE);
}

%%

/* Flex's memory comes from the arena too. It grows nothing, since its one buffer holds all. */
void *yyalloc(size_t size, void *scanner) {
    return m1_arena_alloc(yyget_extra(scanner)->arena, size);
}

void *yyrealloc(void *block, size_t size, void *scanner) {
    return NULL;
}

void yyfree(void *block, void *scanner) {
}

bool m1_scan_and_parse(M1Parser *parser) {
    yyscan_t scanner = NULL;
    size_t size = parser->span.length;
    parser->buffer = memcpy(m1_arena_alloc(parser->arena, size + 2), parser->text, size);
    yylex_init_extra(parser, &scanner);
    yy_scan_buffer(parser->buffer, size + 2, scanner);
    return m1_yyparse(scanner, parser) == 0;
}
