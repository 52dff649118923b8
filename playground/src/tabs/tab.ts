// What every tab has, and the parts that several use.

import { type Content, element, plural } from "../dom";
import type { Choice, Work } from "../work/work";

export interface Tab<Shown = never> {
  /** What it shows, for someone who has not met it. */
  hint: string;
  /** The choice that stands above it, with its label. */
  choice?: [Choice, string];
  files?(work: Work): File[];
  /** `Shown` is what `wasm/src/tabs.rs` gives for it. */
  show(panel: HTMLElement, content: Shown, work: Work): void;
}

export interface File {
  title: string;
  /** As `wasm/src/files.rs` knows it. */
  format: string;
  name: string;
}

/** The most cells of one table that are laid out. */
const MAX_CELLS = 20_000;

export function pictures(what: string, stem: string): File[] {
  return [
    { title: `${what} as SVG`, format: "svg", name: `${stem}.svg` },
    { title: `${what} as DOT, for Graphviz`, format: "dot", name: `${stem}.dot` },
    { title: `${what} as TikZ, for LaTeX`, format: "tikz", name: `${stem}.tex` },
  ];
}

export function section(title: string, ...content: (Content | Content[])[]): HTMLElement {
  return element("section", "", element("h3", "", title), ...content);
}

/** A table with a row for each item, as far as there is room. The first cell heads its row. */
export function grid<Item>(titles: string[], items: Item[], cells: (item: Item, index: number) => Content[]): HTMLElement {
  const shown = items.slice(0, Math.floor(MAX_CELLS / titles.length));
  const row = (item: Item, index: number) => (
    element("tr", "", cells(item, index).map((cell, column) => element(column ? "td" : "th", "", cell)))
  );
  const head = element("thead", "", element("tr", "", titles.map((title) => element("th", "", title))));
  const table = element("table", "", head, element("tbody", "", shown.map(row)));
  return element("div", "grid", table, omitted(items.length - shown.length, "more row"));
}

export function omitted(count: number, noun: string): Content[] {
  return count > 0 ? [element("p", "faint", `… and ${plural(count, noun)}`)] : [];
}

/** A question with its answer, and the reasons. */
export function verdict(title: string, holds: boolean | null, ...reasons: Content[]): HTMLElement {
  const answer = holds === null ? "unknown" : holds ? "yes" : "no";
  return element("div", "card", element("h4", "", title, " ", element("span", `pill ${answer}`, answer)), element("p", "", reasons));
}

export function arrowed(production: string): string {
  return production.replace(" -> ", " → ");
}
