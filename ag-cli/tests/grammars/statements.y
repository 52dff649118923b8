/* Statements with a dangling else. */
%{
#include <stdio.h>
static const char *closer = "%}"; /* nor does this end it: %} */
%}
%union { int number; char *name; }
%token <number> NUM "number"
%token <name> ID
%token IF "if" ELSE "else" ASSIGN ":="
%type <number> exp
%nonassoc '<'
%left '+' '-'
%left '*'
%precedence NEG
%start program
%expect 1
%%
exp: NUM | ID { $$ = lookup($1); }
   | exp[l] '<' exp[r] { $$ = $l < $r; }
   | exp '+' exp | exp '-' exp | exp '*' exp
   | '-' exp { $$ = -$2; } %prec NEG
   ;
program: %empty | program stmt
stmt: ID ASSIGN exp ';'
    | "if" '(' exp ')' stmt
    | IF '(' exp ')' stmt "else" stmt
    | '{' { if (enter('}')) puts("}"); } program '}' { leave(); }
    | error ';'
%%
int main(void) { return yyparse(); }
