/* The grammar of a formula. The precedence is C's, from the weakest operator to the strongest. */

%require "3.6"
%define api.pure full
%define api.prefix {m1_formula_yy}
%define api.token.prefix {M1_FORMULA_TOKEN_}
%define api.value.type {M1FormulaPart}
%expect 0
%param {M1FormulaParser *p}

%code requires {
#include "formula/tree.h"
}

%code provides {
int m1_formula_yylex(M1FormulaPart *token, M1FormulaParser *parser);
}

%code {
/* An open call takes four places on the stack. That never grows, so the parser allocates nothing. */
#define YYINITDEPTH (4 * M1_FORMULA_DEEPEST + 8)
#define YYMAXDEPTH YYINITDEPTH
#define m1_formula_yyerror(p, message) ((void)yynerrs)
}

%token NAME NUMBER HEXADECIMAL LOCATION OPEN CLOSE COMMA STRAY

%left EITHER
%left BOTH
%left OR
%left XOR
%left AND
%left EQUALITY
%left RELATION
%left SHIFT
%left PLUS MINUS
%left PRODUCT
%precedence PREFIX

%%

formula
    : NAME                              { $$ = m1_formula_operand(p, M1_OPERAND_NAME, $1); }
    | NUMBER                            { $$ = m1_formula_operand(p, M1_OPERAND_NUMBER, $1); }
    | LOCATION                          { $$ = m1_formula_operand(p, M1_OPERAND_LOCATION, $1); }
    | HEXADECIMAL                       { $$ = m1_formula_hexadecimal(p, $1); }
    | OPEN formula CLOSE                { $$ = m1_formula_group($1, $2, $3); }
    | NAME OPEN arguments CLOSE         { $$ = m1_formula_call(p, $1, $3, $4); }
    | PREFIX formula                    { $$ = m1_formula_prefix(p, $1, $2); }
    | MINUS formula %prec PREFIX        { $$ = m1_formula_prefix(p, $1, $2); }
    | PLUS formula %prec PREFIX         { $$ = m1_formula_group($1, $2, $2); }
    | formula PRODUCT formula           { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula PLUS formula              { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula MINUS formula             { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula SHIFT formula             { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula RELATION formula          { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula EQUALITY formula          { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula AND formula               { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula XOR formula               { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula OR formula                { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula BOTH formula              { $$ = m1_formula_infix(p, $1, $2, $3); }
    | formula EITHER formula            { $$ = m1_formula_infix(p, $1, $2, $3); }
    ;

arguments
    : formula
    | arguments COMMA formula           { $$ = m1_formula_append($1, $3); }
    ;
