// The menu of examples and of earlier work.

import { byId, element } from "../dom";
import type { Example } from "../work/examples";
import { type Kept, keptWorks, unkept } from "../work/shelf";
import type { Work } from "../work/work";

const MAX_TITLE = 36;

/** Gives the function that brings the menu up to date with what the window shows. */
export function menu(groups: Record<string, Example[]>, open: (kept: Kept) => void): (current: Kept) => void {
  const select = byId<HTMLSelectElement>("examples");
  const examples = Object.values(groups).flat();
  select.addEventListener("change", () => {
    const example = examples.find(({ name }) => name === select.value);
    const kept = example ? unkept(example.work) : keptWorks().find(({ key }) => key === select.value);
    if (kept) open(kept);
  });

  return (current) => {
    const own = keptWorks().map(({ key, time, work }) => new Option(titleOf(work, time), key));
    const lists = Object.entries(groups).map(([label, list]) => group(label, list.map(({ title, name }) => new Option(title, name))));
    const prompt = Object.assign(new Option("Examples…", ""), { disabled: true });
    select.replaceChildren(prompt, ...lists, ...(own.length ? [group("Your work", own)] : []));
    const isShown = ({ work }: Example) => work.grammar === current.work.grammar && work.input === current.work.input;
    select.value = current.key || (examples.find(isShown)?.name ?? "");
  };
}

function group(label: string, options: HTMLOptionElement[]): HTMLElement {
  return Object.assign(element("optgroup", "", options), { label });
}

function titleOf({ grammar }: Work, time: number): string {
  const words = grammar.slice(0, 200).replace(/^\W+/, "").replaceAll(/\s+/g, " ").slice(0, MAX_TITLE);
  return `${new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" })} · ${words}`;
}
