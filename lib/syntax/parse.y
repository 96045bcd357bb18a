/* The grammar of cells. It knows nothing of statements, and it refuses nothing: what is wrong in a
   source becomes remarks in the tree. Its work is to pair the parentheses, which is not trivial,
   since the end of a cell closes any that are open. The scanner adds all else to the cell. */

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
}

/* The value of each token is its offset in the sources. */
%token OPEN CLOSE END

%%

/* The text so far, up to a place where no parenthesis is open. */
source
    : %empty                    {}
    | source pair
    | source CLOSE              { m1_build_close(p, 0, $2); }
    | source END                { if (!m1_build_cell(p, $2)) YYABORT; }
    | source unclosed END       { if (!m1_build_cell(p, $3)) YYABORT; }
    ;

pair
    : OPEN inner CLOSE          { m1_build_close(p, $1, $3); }
    ;

inner
    : %empty                    {}
    | inner pair
    ;

unclosed
    : OPEN inner                { m1_build_unclosed(p, $1); }
    | OPEN inner unclosed       { m1_build_unclosed(p, $1); }
    ;
