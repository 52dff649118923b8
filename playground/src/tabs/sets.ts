// Nullable, FIRST and FOLLOW.

import { element } from "../dom";
import { type Tab, arrowed, grid, section } from "./tab";

/** As `agc table --format json` has them, with the order of the symbols. */
export interface Sets {
  terminals: string[];
  nonterminals: string[];
  productions: string[];
  first_production: number;
  augmented: boolean;
  nullable: string[];
  first: Record<string, string[]>;
  follow: Record<string, string[]>;
}

/** The most terminals in all the sets that each get a box. */
const MAX_BOXED = 5_000;

export const setsTab: Tab<Sets> = {
  hint: "The terminals that can begin each nonterminal, and those that can come after it.",
  files: () => [
    { title: "The sets as LaTeX", format: "latex", name: "sets.tex" },
    { title: "The sets as text", format: "text", name: "sets.txt" },
  ],
  show(panel, sets) {
    const size = [sets.first, sets.follow].flatMap(Object.values).reduce((sum, own) => sum + own.length, 0);
    const set = (terminals: string[]) => (
      size > MAX_BOXED ? terminals.join(" ") : element("span", "set", terminals.map((name) => element("code", "", name)))
    );
    const nullable = new Set(sets.nullable);
    const table = grid(["", "FIRST", "FOLLOW", "nullable"], sets.nonterminals, (name) => [
      name,
      set(nullable.has(name) ? [...sets.first[name], "ε"] : sets.first[name]),
      set(sets.follow[name]),
      nullable.has(name) ? "yes" : "no",
    ]);
    panel.replaceChildren(table, productions(sets));
  },
};

export function productions(sets: Sets): HTMLElement {
  const lines = sets.productions.map((production, index) => `${sets.first_production + index}. ${arrowed(production)}`);
  return section("Productions", element("pre", "", lines.join("\n")));
}
