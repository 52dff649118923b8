// What the rules gave: the root's values, what was printed, the code and the symbol table.

import { element } from "../dom";
import { type Tab, grid, omitted, section } from "./tab";

interface Output {
  values: [name: string, value: string][];
  printed: string;
  code: string[];
  symbols: [name: string, entry: string][];
}

const MAX_VALUES = 50;

export const outputTab: Tab<Output> = {
  hint: "What the rules computed, printed and generated.",
  show(panel, { values, printed, code, symbols }) {
    const text = (title: string, lines: string) => section(title, element("pre", "value", lines));
    const parts = values.slice(0, MAX_VALUES).map(([name, value]) => text(name, value));
    if (printed) parts.push(text("Printed", printed));
    if (code.length) parts.push(text("Code", code.join("\n")));
    if (symbols.length) parts.push(section("Symbol table", grid(["name", "entry"], symbols, (row) => row)));
    if (!parts.length) parts.push(element("p", "faint", "The root has no values, and the rules printed nothing."));
    panel.replaceChildren(...parts, ...omitted(values.length - MAX_VALUES, "more value"));
  },
};
