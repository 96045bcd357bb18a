/* The scanner. Macro is read a character at a time in two places that a reader must watch for: a
   slash is a comment where a statement could begin and ends an origin anywhere else, and after
   `char`, `flexo` and `text` any character is data. The scanner keeps its own note of both, and
   hears nothing from the grammar or the symbol table. A keyword is a name like any other.

   Each token goes straight into the cell that is being built. The grammar is told only of those
   that it has a use for: the parentheses, and the end of the cell. */

%option reentrant prefix="m1_yy" extra-type="M1Parser *"
%option 8bit full ecs align never-interactive nodefault
%option noyywrap noinput nounput nounistd noyyalloc noyyrealloc noyyfree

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

/* This follows each rule. It ends a cell that has outgrown the limit, and the parse then stops. */
#define YY_BREAK if (p->tree->terms.count > M1_MOST_SYLLABLES) return M1_SCANNED_END; break;

#define OFFSET (p->span.start + (uint32_t)(yytext - p->buffer))
#define MATCH ((M1Span){OFFSET, (uint32_t)yyleng})
#define SYLLABLE without_spaces(MATCH, yytext)
#define AFTER (p->text + (yytext - p->buffer) + yyleng) /* the text that follows the match */

/* Makes the match so many characters long. It may grow, since the buffer holds the whole text. */
#define TAKE(length) yyless(length)

/* Ends the cell at this match. `gap` is what lies between that cell and the next. */
#define END_CELL(end, gap) return *offset = OFFSET, end_cell(p, end, gap)

static inline int end_cell(M1Parser *p, M1CellEnd end, M1Gap gap) {
    p->cell->end = (uint8_t)end;
    p->scan.next_gap = (uint8_t)gap;
    return M1_SCANNED_END;
}

static inline M1Span without_spaces(M1Span span, const char *text) {
    for (; *text == ' '; text++) {
        span = (M1Span){span.start + 1, span.length - 1};
    }
    return span;
}

/* Returns whether the statement so far is one name of more than three characters. */
static bool follows_long_name(const M1Parser *p) {
    const M1Term *name = m1_build_sole_name(p);
    return name && !name->has_overbar && name->name->length > M1_SHORT_NAME &&
           (p->cell->gap != M1_GAP_NONE || p->cell[-1].end != M1_END_EQUALS);
}
%}

%x TITLE CHARACTERS TEXT TEXT_END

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
    M1Span line = {OFFSET, directive ? 0 : (uint32_t)yyleng};
    TAKE(0);
    BEGIN(INITIAL);
    if (!m1_kind_ends_branch(directive)) {
        scan->in_prose = scan->title == M1_TITLE_SURE;
        scan->title = M1_TITLE_NONE;
        m1_build_marker(p, M1_CELL_TITLE, line);
        p->cell->is_sure_title = scan->in_prose;
        END_CELL(M1_END_TAB, directive ? M1_GAP_LINE : M1_GAP_NONE);
    }
}

" "+

[\t\n]+ {
    M1Gap gap = M1_GAP_TAB;
    int tabs = 0;
    while (yytext[tabs] == '\t') {
        tabs++;
    }
    if (tabs < yyleng) {
        gap = M1_GAP_LINE;
        scan->in_prose = false;
        if (M1_RARELY(scan->title)) {
            TAKE(tabs + 1);
            BEGIN(TITLE);
        }
    }
    if (!scan->at_statement) {
        END_CELL(tabs ? M1_END_TAB : M1_END_NEWLINE, gap);
    }
    p->cell->gap = gap > p->cell->gap ? (uint8_t)gap : p->cell->gap;
}

"," { END_CELL(M1_END_COMMA, M1_GAP_NONE); }
"=" { END_CELL(M1_END_EQUALS, M1_GAP_NONE); }

"/" {
    const char *after = AFTER;
    if (scan->at_statement) {
        int length = 1 + (int)strcspn(after, "\t\n");
        TAKE(length);
        /* In a macro's body a tab ends a comment, so any text after one is read as if it were code. */
        after = AFTER;
        if (*after == '\t' && !strchr("/\n", after[strspn(after, "\t ")])) {
            scan->in_prose = true;
            m1_build_marker(p, M1_CELL_COMMENT, MATCH);
            END_CELL(M1_END_TAB, M1_GAP_TAB);
        }
    } else if (after[-2] != ' ' || (p->syntax->spaced_slash_is_origin && !follows_long_name(p))) {
        END_CELL(M1_END_SLASH, M1_GAP_NONE);
    } else {
        TAKE(0); /* The cell ends, and the slash is then read again. */
        p->cell->comment_after_space = true;
        p->has_slash_alone = strchr("\t\n", after[strspn(after, " ")]) && !follows_long_name(p);
        END_CELL(M1_END_TAB, M1_GAP_TAB);
    }
}

" "*[0-9]+"."? {
    M1Span span = SYLLABLE;
    m1_token_number(p, m1_build_term(p, M1_TERM_NUMBER, span), span);
}

" "*{ALNUM}+ {
    M1Span span = SYLLABLE;
    const M1Name *name = m1_token_name(p, span);
    if (M1_RARELY(name->pseudo)) {
        m1_token_keyword(p, name, span);
        BEGIN(!scan->characters ? INITIAL : name->pseudo == M1_PSEUDO_TEXT ? TEXT : CHARACTERS);
    }
    m1_build_term(p, M1_TERM_NAME, span)->name = name;
}

" "*({ALNUM}|{OVERBAR})+ |
" "*({ALNUM}|{MIDDLE_DOT})+ |
"."[0-9]*[A-Za-z_]{ALNUM}* { m1_token_marked_name(p, SYLLABLE); }

"#"[A-Za-z].* {
    if (m1_directive_begins(p, OFFSET)) {
        if (scan->at_statement) {
            m1_directive_build(p, OFFSET);
        } else {
            TAKE(0); /* Data has taken the newline above, and its cell is still open. */
        }
        END_CELL(M1_END_NEWLINE, M1_GAP_LINE);
    }
}

    /* Braces do not nest, but an inner pair is taken in, so that the formula can say so. */
"{"([^{}\n]|"{"[^}\n]*"}"?)*"}"? { m1_build_braces(p, MATCH); }
"." { m1_build_term(p, M1_TERM_LOCATION, MATCH); }
[(\[] {
    m1_build_term(p, *yytext == '(' ? M1_TERM_CONSTANT : M1_TERM_GROUP, MATCH);
    *offset = OFFSET;
    return M1_SCANNED_OPEN;
}
[\])] { *offset = OFFSET; return M1_SCANNED_CLOSE; }
{OPERATOR}({OPERATOR}|" ")* {
    if (yytext[yyleng - 1] == ' ' && *AFTER == '/') {
        TAKE(yyleng - 1); /* The space belongs to the slash. */
    }
    m1_build_operators(p, MATCH);
}

    /* What follows a semicolon or a hash is most likely a comment, and so is no further fault. */
(";"|"# ").* |
{CHARACTER} { m1_token_stray(p, MATCH); }

<CHARACTERS,TEXT>.|\n {
    TAKE((int)scan->characters);
    scan->characters = 0;
    m1_build_term(p, M1_TERM_CHARACTERS, MATCH);
    BEGIN(YY_START == TEXT ? TEXT_END : INITIAL);
}

    /* The closing delimiter of a text also ends its statement. */
<TEXT_END>.|\n {
    TAKE(0);
    BEGIN(INITIAL);
    END_CELL(M1_END_TAB, M1_GAP_NONE);
}

    /* A cell is open here only if data has taken the last newline. */
<<EOF>> {
    *offset = p->span.start + p->span.length - 1;
    return scan->at_statement ? 0 : end_cell(p, M1_END_NEWLINE, M1_GAP_LINE);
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
