// Scenarios in which a reader finds the way: by keys, from an overview, on a phone, by a search.

import { all, boxes, boxesAreApart, chosenLabel, click, clickAt, fire, follow, has, isInView, linked, one, overlap, present, press, same, sourceMarked, textOf, texts, title, withText } from "./driver.js";

const labelHeight = () => one(".node.chosen .label").getBoundingClientRect().height;

export function focus() {
  click(one("#fit"));
  press("ArrowDown", "ArrowDown");
  same(chosenLabel(), "E");
  follow("values");
  follow("reads", "T.val");
  press("ArrowLeft");
  same(chosenLabel(), '"+"');
  click(one("#show"));
  one("#attributes input").focus();
  press("ArrowLeft");
  same([chosenLabel(), sourceMarked("chosen")], ["E", "23 * 5"]);
}

export function overview() {
  same(all(".tag").length > 20, true);
  boxesAreApart();
  for (const tag of all(".tag .box")) isInView(tag, "#tree");
  click(present(all(".tag").find((tag) => textOf(tag).includes("procedure quicksort")), "tag for quicksort"));
  same([title(), all(".tag").length, labelHeight() >= 12], ["Node at 10:1", 0, true]);

  // Each of these outlines leads to a node of its own.
  const reached = new Set();
  for (const index of [5, 50, 150, 300, 450]) {
    click(one("#fit"));
    const outline = present(one(".overview").getAttribute("d"), "outline").split("z")[index];
    const [left, top, width, height] = outline.split(/[Mhv ]/).slice(1).map(Number);
    const pane = one("#tree").getBoundingClientRect();
    clickAt(pane.left + left + width / 2, pane.top + top + height / 2);
    isInView(one(".node.chosen .box"), "#tree");
    reached.add(one(".node.chosen").dataset.node);
  }
  same(reached.size, 5);

  // However far out the tree was, a step can be read.
  for (let times = 0; times < 5; times++) {
    press("0", ..."+".repeat(2 * times), "n");
    same(labelHeight() >= 9, true);
  }
}

export function phone() {
  const offences = ["x", "twin", "break", "shown", "r", "'x'", "2", "lost"];
  for (const offence of offences) {
    click(withText("#problems", "8 errors"));
    same(sourceMarked("chosen"), offence);
    const text = one("#source .chosen");
    isInView(text, "#source");
    isInView(one("#details .message"), "#details");
    follow("report");
    isInView(text, "#source");
    isInView(one(".reads h2"), "#details");
    follow("reads");
    isInView(one(".reads h2"), "#details");
  }
  press("Home");
  follow("values", "symbols");
  isInView(one(".reads .link"), "#details");

  for (const target of all("button, input, .fold").filter((found) => found.checkVisibility())) {
    const { width, height } = target.getBoundingClientRect();
    same([textOf(target), Math.min(width, height) >= 43.5], [textOf(target), true]);
  }
  same(all(".value rect").every((row) => row.getBoundingClientRect().height >= 31.5), true);
  same(overlap(one("#legend").getBoundingClientRect(), one("#tree").getBoundingClientRect()), false);
  for (const part of all("header > *, footer > *").filter((found) => found.checkVisibility())) isInView(part, "body");
}

export function switches() {
  const rowsOf = (/** @type {string} */ name) => texts(".value").filter((text) => text.includes(` ${name} = `)).length;
  click(one("#show"));
  const before = rowsOf("env");
  one("#copies").click();
  same([rowsOf("env") > 0, rowsOf("env") < before], [true, true]);
  for (const name of ["env", "ast", "table"]) withText("#attributes label", name).click();
  same([rowsOf("env"), rowsOf("type") > 0, all(".tag").length], [0, true, 0]);
  for (const box of all(".box")) isInView(box, "#tree");
  press("Home");
  has(linked("values").join(), "P.ast");
  click(one("#show-none"));
  same([all(".value").length, boxes().length > 20], [0, true]);
}

export function searching() {
  const type = (/** @type {string} */ text) => {
    Object.assign(one("#search"), { value: text });
    fire(one("#search"), InputEvent, "input");
  };
  press("/");
  same(document.activeElement?.id, "search");
  type("PIVOT");
  same(texts("#results small").slice(0, 3), ["11:5", "22:5", "26:18"]);
  press("n", "Enter", "Enter");
  same([title(), all(".node.chosen.found").length], ["Token at 22:5", 1]);
  type("type = boolean");
  click(one("#results .link"));
  same([texts("#details .result"), sourceMarked("chosen")], [["Expr.type = boolean"], "low < high"]);
  press("/");
  type("<b>(");
  same(texts("#found"), ["0"]);
  press("Escape");
  same(all(".found").length, 0);
}
