/* The grammar of cells. It knows nothing of statements, and it refuses nothing: what is wrong in a
   source becomes remarks in the tree. Its work is to pair the parentheses, which is not trivial,
   since the end of a cell closes any that are open. The scanner adds the syllables between them. */

%require "3.6"
%define api.pure full
%define api.prefix {m1_yy}
%define api.token.prefix {M1_SCANNED_}
%define api.token.raw
%define api.value.type {uint32_t}
%expect 0
%param {void *scanner}
%parse-param {M1Parser *p}

%code requires {
#include "syntax/parser.h"
}

%code provides {
int m1_yylex(uint32_t *offset, void *scanner);
}

%code {
/* Each open parenthesis takes two places on the stack. */
#define YYINITDEPTH (2 * M1_DEEPEST_NESTING + 8)
#define YYMAXDEPTH YYINITDEPTH
#define m1_yyerror(scanner, p, message) ((void)yynerrs)
/* Only OPEN has a value, which is its offset. The scanner leaves each token here, and no rule that
   reads it needs to look ahead. */
#define TOKEN (&p->token)
#define GROW(built) do { if (!(built)) YYABORT; } while (0)
}

%token TITLE COMMENT DIRECTIVE OPEN CLOSE END

%%

/* The text so far, up to a place where no parenthesis is open. */
source
    : %empty                    {}
    | source pair
    | source CLOSE              { m1_build_close(p, 0, TOKEN); }
    | source END                { GROW(m1_build_cell(p, TOKEN)); }
    | source unclosed END       { GROW(m1_build_cell(p, TOKEN)); }
    | source TITLE              { GROW(m1_build_marker(p, M1_CELL_TITLE, TOKEN)); }
    | source COMMENT            { GROW(m1_build_marker(p, M1_CELL_COMMENT, TOKEN)); }
    | source DIRECTIVE          { GROW(m1_directive_build(p, TOKEN)); }
    ;

inner
    : %empty                    {}
    | inner pair
    ;

pair
    : open inner CLOSE          { m1_build_close(p, $1, TOKEN); }
    ;

unclosed
    : open inner                { m1_build_unclosed(p, $1); }
    | open inner unclosed       { m1_build_unclosed(p, $1); }
    ;

open
    : OPEN                      { GROW(m1_build_term(p, *TOKEN)); $$ = $1; }
    ;
