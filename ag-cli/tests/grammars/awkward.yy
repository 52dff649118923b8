// Names that Rust has too, code that hides braces, and conflicts of both kinds.
%require "3.2"
%language "c++"
%define api.value.type variant
%code requires { struct S { const char *s = "\"}"; }; }
%token END 0 _("end of file")
%token <std::map<int, std::vector<int>>> a 300
%token PLUS "+", Self
%printer { yyo << '}'; } <*> <>;
%%
crate: type END;
type: %empty | type as | type error;
%left '+';
as: self '\n' | self_ '\012' | if-then.else '\''
  ;
  | as1 "+" '+' <int>{ /* } */ $$ = 1; } {} Self // }
  ;
self: a 'a' | a;
self_: a;
if-then.else: '\\' type
as1: '\x41' as1 as1 | a a
