// An LL or LR table, with its conflicts and its item sets.

import { type Content, element, plural } from "../dom";
import { CHOICES } from "../work/work";
import { type Sets, productions } from "./sets";
import { type Tab, arrowed, grid, omitted, pictures, section, verdict } from "./tab";

type Row = Record<string, (string | number)[]>;
type Item = { item: string; lookaheads: string[] };
type Conflict = { where: string; choices: string[]; example: string; notes: string[] };

type Table = Sets & { conflicts: number; examples: Conflict[] } & (
  { items: Item[][]; table: Row[] } | { items?: undefined; table: Record<string, Row> }
);

const MAX_STATES = 300;

export const tablesTab: Tab<Table> = {
  hint: "A cell with two entries is a conflict.",
  choice: ["table", "Method"],
  files: ({ table }) => [
    { title: "The table as LaTeX", format: "latex", name: "table.tex" },
    { title: "The table as text", format: "text", name: "table.txt" },
    ...(table === "ll1" ? [] : pictures("The automaton", "automaton")),
  ],
  show(panel, found, work) {
    const summary = `Its table has ${plural(found.conflicts, "conflict")}.`;
    const parts = [verdict(`Is it ${CHOICES.table[work.table]}?`, found.conflicts === 0, summary), table(found)];
    if (found.examples.length) parts.push(section("Conflicts", element("div", "cards", found.examples.map(conflict))));
    parts.push(productions(found));
    if (found.items) parts.push(states(found.items));
    panel.replaceChildren(...parts);
  },
};

function table(found: Table): HTMLElement {
  const { terminals, nonterminals } = found;
  if (!found.items) {
    const rows = grid(["", ...terminals], nonterminals, (name) => [name, ...cells(found.table[name], terminals)]);
    return section("The number of the production to expand by", rows);
  }
  // No state has a transition on the `S'` of an augmented grammar.
  const symbols = [...terminals, ...nonterminals.slice(found.augmented ? 1 : 0)];
  const rows = grid(["state", ...symbols], found.table, (row, state) => [String(state), ...cells(row, symbols)]);
  for (const cell of rows.querySelectorAll(`tr > :nth-child(${terminals.length + 2})`)) cell.classList.add("goto");
  return section("ACTION and GOTO", element("p", "faint", "s4 shifts and goes to state 4. r2 reduces by production 2."), rows);
}

function cells(row: Row, symbols: string[]): Content[] {
  return symbols.map((symbol) => {
    const entries = Object.hasOwn(row, symbol) ? row[symbol] : [];
    return entries.length > 1 ? element("b", "conflict", entries.join(" / ")) : entries.join();
  });
}

function conflict({ where, choices, example, notes }: Conflict): HTMLElement {
  const lines = [...choices.map(arrowed), "", `example: ${example}`, ...notes];
  return element("div", "card error", element("h4", "", `In ${where}`), element("pre", "", lines.join("\n")));
}

function states(all: Item[][]): HTMLElement {
  const line = ({ item, lookaheads }: Item) => arrowed(item) + (lookaheads.length ? `,  ${lookaheads.join(" ")}` : "");
  const card = (items: Item[], state: number) => (
    element("div", "card", element("h4", "", `State ${state}`), element("pre", "", items.map(line).join("\n")))
  );
  const cards = element("div", "cards small", all.slice(0, MAX_STATES).map(card));
  return section("Item sets", cards, omitted(all.length - MAX_STATES, "more state"));
}
