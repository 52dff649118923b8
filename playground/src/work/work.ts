// The whole state of the playground, which a link carries and the browser keeps.

const TABLES = { ll1: "LL(1)", lr0: "LR(0)", slr: "SLR(1)", lalr: "LALR(1)", lr1: "LR(1)" };

/** Each choice, with the titles of its values. */
export const CHOICES = {
  notation: { auto: "Automatic", sdd: "Rules (.sdd)", bnf: "BNF", ebnf: "EBNF", yacc: "Yacc", rust: "Rust spec" },
  tab: { tree: "Tree", output: "Output", class: "Class", graph: "Dependencies", sets: "FIRST & FOLLOW", tables: "Tables", steps: "Parse steps" },
  scope: { input: "This input", productions: "Each production" },
  table: TABLES,
  parser: { any: "Any LR table", ...TABLES, backtrack: "Backtracking" },
};

export type Choice = keyof typeof CHOICES;

export type Work = { [Key in Choice]: keyof (typeof CHOICES)[Key] } & {
  grammar: string;
  input: string;
  /** The values of what the root inherits, by name. */
  given: Record<string, string>;
  /** Of an ambiguous input, from 0. */
  result: number;
  /** Of the stepped parse, from 0. */
  step: number;
};

export const BLANK: Work = {
  grammar: "", input: "", given: {}, result: 0, step: 0,
  notation: "auto", tab: "tree", scope: "input", table: "slr", parser: "any",
};

const MAX_GIVEN = 100;

/** Work from a link or from storage, where anything may stand. What does not fit has its default. */
export function checkedWork(value: unknown): Work | undefined {
  const fields = Object(value);
  if (typeof fields.grammar !== "string" || typeof fields.input !== "string") return undefined;
  const count = (number: number) => (Number.isSafeInteger(number) && number > 0 ? number : 0);
  const given = typeof fields.given === "object" ? Object.entries<string>(fields.given ?? {}) : [];
  const chosen = Object.entries(CHOICES)
    .filter(([key, titles]) => Object.keys(titles).includes(fields[key]))
    .map(([key]) => [key, fields[key]]);
  return {
    ...BLANK,
    ...Object.fromEntries(chosen),
    grammar: asEdited(fields.grammar),
    input: asEdited(fields.input),
    given: Object.fromEntries(given.filter(([, text]) => typeof text === "string").slice(0, MAX_GIVEN)),
    result: count(fields.result),
    step: count(fields.step),
  };
}

/** The editors know one line end, and offsets must be theirs. */
function asEdited(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n");
}
