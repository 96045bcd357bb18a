/* The grammar. It knows nothing of macro calls, and refuses nothing: what is wrong in a source
   reaches it as tokens too, and becomes remarks in the tree. */

%require "3.6"
%define api.pure full
%define api.prefix {m1_yy}
%define api.token.prefix {M1_TOKEN_}
%define api.value.type {M1Token}
%expect 0
%param {void *scanner}
%parse-param {M1Parser *p}

%code requires {
#include "syntax/parser.h"
}

%code provides {
int m1_yylex(M1Token *token, void *scanner);
}

%code {
/* Each open parenthesis takes two places on the stack. */
#define YYINITDEPTH (2 * M1_DEEPEST_NESTING + 8)
#define YYMAXDEPTH YYINITDEPTH
#define m1_yyerror(scanner, p, message) ((void)yynerrs)
#define GROW(built) do { if (!(built)) YYABORT; } while (0)
}

%token TITLE DEFINE TERMINATE UNTERMINATED REPEAT START DIMENSION TEXT REMARK
%token SYLLABLE LAST_SYLLABLE JOIN OPEN CLOSE FAULT END

%%

source
    : statements                        { m1_build_end_file(p); }
    ;

statements
    : %empty                            {}
    | statements LAST_SYLLABLE          { GROW(m1_build_last_syllable(p, &$2)); }
    | statements expression LAST_SYLLABLE { GROW(m1_build_last_syllable(p, &$3)); }
    | statements expression END         { GROW(m1_build_cell(p, &$3)); }
    | statements rare_cell
    | statements keyword cell
    | statements TITLE                  { GROW(m1_build_whole_cell(p, M1_CELL_TITLE, &$2)); }
    | statements TEXT                   { GROW(m1_build_whole_cell(p, M1_CELL_TEXT, &$2)); }
    | statements REMARK                 { GROW(m1_build_whole_cell(p, M1_CELL_REMARK, &$2)); }
    | statements definition TERMINATE   { GROW(m1_build_whole_cell(p, M1_CELL_TERMINATE, &$3)); }
    | statements definition UNTERMINATED { m1_build_unterminated(p, &$2); }
    ;

keyword
    : REPEAT                            { m1_build_keyword(p, M1_CELL_REPEAT, &$1); }
    | START                             { m1_build_keyword(p, M1_CELL_START, &$1); }
    | DIMENSION                         { m1_build_keyword(p, M1_CELL_DIMENSION, &$1); }
    ;

definition
    : define cell statements
    ;

define
    : DEFINE                            { m1_build_keyword(p, M1_CELL_DEFINE, &$1); }
    ;

cell
    : expression END                    { GROW(m1_build_cell(p, &$2)); }
    | rare_cell
    ;

/* Kept apart so that the usual cell takes no reduction of its own. */
rare_cell
    : END                               { GROW(m1_build_cell(p, &$1)); }
    | unclosed END                      { GROW(m1_build_cell(p, &$2)); }
    | expression unclosed END           { GROW(m1_build_cell(p, &$3)); }
    ;

expression
    : SYLLABLE                          { m1_build_syllable(p, &$1); }
    | item
    | CLOSE                             { m1_build_close(p, NULL, &$1); }
    | expression SYLLABLE               { GROW(m1_build_syllable(p, &$2)); }
    | expression item
    | expression CLOSE                  { m1_build_close(p, NULL, &$2); }
    ;

inner
    : %empty                            {}
    | inner SYLLABLE                    { GROW(m1_build_syllable(p, &$2)); }
    | inner item
    ;

item
    : JOIN                              { m1_build_join(p, &$1); }
    | FAULT                             { m1_build_fault(p, &$1); }
    | open inner CLOSE                  { m1_build_close(p, &$1, &$3); }
    ;

/* The end of a cell also closes a constant. */
unclosed
    : open inner                        { m1_build_unclosed(p, &$1); }
    | open inner unclosed               { m1_build_unclosed(p, &$1); }
    ;

open
    : OPEN                              { m1_build_syllable(p, &$1); }
    ;
