// The examples of the menu: the classics, and one grammar in each other notation.

import { capitalised } from "../dom";
import type { Resources } from "../engine/protocol";
import { BLANK, type Work } from "./work";

export interface Example {
  name: string;
  title: string;
  work: Work;
}

export function classics(resources: Resources): Example[] {
  return resources.classics.map(({ name, sample, source }) => ({
    name,
    title: capitalised(name.replaceAll("_", " ")),
    work: { ...BLANK, grammar: source.replaceAll("\r\n", "\n"), input: sample },
  }));
}

function example(name: string, title: string, work: Partial<Work>): Example {
  return { name, title, work: { ...BLANK, ...work } };
}

export const OTHERS = [
  example("ll1", "An LL(1) grammar", {
    grammar: `E  -> T E'
E' -> + T E' | ε
T  -> F T'
T' -> * F T' | ε
F  -> ( E ) | id
`,
    input: "id + id * id", table: "ll1", parser: "ll1",
  }),
  example("dangling_else", "The dangling else", {
    grammar: `S -> if E then S
   | if E then S else S
   | other
E -> cond
`,
    input: "if cond then if cond then other else other", parser: "backtrack",
  }),
  example("ebnf", "Lists, in EBNF", {
    grammar: `list = "[", [ item, { ",", item } ], "]" ;
item = "a" | "b" | list ;
`,
    input: "[a, [b]]",
  }),
  example("yacc", "Precedence, in yacc", {
    grammar: `%token NUM
%left '+' '-'
%left '*'
%%
exp : exp '+' exp
    | exp '-' exp
    | exp '*' exp
    | NUM
    ;
`,
    input: "NUM + NUM * NUM", table: "lalr",
  }),
  example("rust", "A spec in Rust", {
    grammar: `#[grammar]
mod sum {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        syn val: i64 on E;

        E -> E1 "+" num  { E.val = E1.val + num.lexval; }
           | num         { E.val = num.lexval; }
    }
}
`,
    input: "1 + 2 + 3",
  }),
  example("blank", "A blank page", {}),
];
