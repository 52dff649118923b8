// A parse, one step at a time.

import { type Content, button, element } from "../dom";
import { type Tab, arrowed, grid, omitted } from "./tab";

interface Steps {
  titles: string[];
  rows: string[][];
  omitted: number;
}

/** How many steps the table lists at once. */
const PAGE = 100;

/** `moved` hears of each step that the reader goes to. */
export function stepsTab(moved: (step: number) => void): Tab<Steps> {
  let steps: Steps = { titles: [], rows: [], omitted: 0 };
  let current = 0;

  const slider = element("input");
  slider.type = "range";
  slider.ariaLabel = "Step";
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const count = element("span", "count");
  const forward = button("Step ›", () => goTo(current + 1));
  forward.className = "primary";
  const now = element("dl", "now");
  now.ariaLive = "polite";
  const controls = element("div", "controls", button("‹ Back", () => goTo(current - 1)), forward, slider, count);
  const list = element("div", "list");

  controls.addEventListener("keydown", (event) => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (change && event.target !== slider) goTo(current + change);
  });
  list.addEventListener("click", ({ target }) => {
    const row = (target as Element).closest<HTMLTableRowElement>("tbody tr");
    if (row) goTo(current - (current % PAGE) + row.sectionRowIndex);
  });

  function goTo(step: number) {
    draw(step);
    moved(current);
  }

  function draw(step: number) {
    const { titles, rows } = steps;
    current = Math.max(0, Math.min(step, rows.length - 1));
    slider.max = String(rows.length - 1);
    slider.value = String(current);
    count.textContent = `${current + 1} of ${rows.length + steps.omitted}`;
    now.replaceChildren(...titles.flatMap((title, column) => [element("dt", "", title), element("dd", "", cell(rows[current][column]))]));

    const first = current - (current % PAGE);
    const page = rows.slice(first, first + PAGE);
    const table = grid(["", ...titles], page, (row, index) => [String(first + index + 1), ...row.map(cell)]);
    const { scrollTop } = list;
    list.replaceChildren(table, ...omitted(rows.length + steps.omitted - first - page.length, "more step"));
    const row = table.querySelectorAll<HTMLElement>("tbody tr")[current - first];
    row.className = "current";
    // Not `scrollIntoView`, which on a phone would also scroll the editor out of sight.
    const lowest = row.offsetTop + 2 * row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(scrollTop, lowest), row.offsetTop - row.offsetHeight);
  }

  return {
    hint: "Watch the parser work. The handle is marked.",
    choice: ["parser", "Method"],
    show(panel, content, { step }) {
      if (!controls.isConnected) panel.append(controls, now, list);
      steps = content;
      draw(step);
    },
  };
}

/** The handle, which the workbench puts between `«` and `»`, is marked. */
function cell(text: string): Content {
  const [, before, handle] = /^([^«]*)«(.*)»$/.exec(text) ?? [];
  return handle === undefined ? arrowed(text) : element("span", "", before, element("mark", "", handle || "ε"));
}
