// Scenarios in which a reader opens a value, and follows it to where it came from.

import { all, chosenLabel, click, clickSource, follow, given, has, linked, one, press, same, sourceMarked, textOf, texts, title, withText } from "./driver.js";

const result = () => textOf(one("#details .result"));
const equation = () => textOf(one(".equation"));

export function scopes() {
  clickSource(16, "held");
  press("ArrowUp", "ArrowUp");
  same(linked("values").filter((text) => text.includes("table")).map((text) => text.split(" ")[0]), ["Target.table.in", "Target.table.out"]);
  follow("values", "table.in");
  for (const entry of ["held: integer", "i: index", "a: vector", "pivot: integer"]) has(result(), entry);
  follow("origin");
  has(sourceMarked("chosen"), "held: integer");

  clickSource(22, "pivot");
  press("ArrowUp", "ArrowUp", "v");
  same([result().includes("i: integer"), result().includes("held")], [true, false]);
  clickSource(22, "high");
  press("ArrowUp", "ArrowUp");
  same(texts(".value").filter((text) => text.includes("?")), []);

  press("Home");
  follow("values", "block");
  same([result(), texts(".result .note")], ["Program.block = (empty)", ["(empty)"]]);
  follow("readers");
}

export function wholeValues() {
  const code = given();
  same(code.length > 2000, true);
  follow("values", "P.code");
  same(result(), code);
  click(withText(".expand", `Open all ${code.split("\n").length} lines`));
  same([texts("#whole[open] pre"), getComputedStyle(one("#whole pre")).whiteSpace], [[code], "pre"]);
  click(one("#whole button"));
  same(all("dialog[open]").length, 0);
  click(all(".reads .link")[31]);
  has(result(), "\n");
  has(code, result());
}

export function parameters() {
  clickSource(7, "anchor");
  press("ArrowUp", "v");
  for (const symbol of ["Name", "Member"]) {
    same(linked("reads"), [`${symbol}.lookup(anchor) = Some(Decl@4:5)`]);
    follow("reads");
    same(result(), `${symbol}.lookup(anchor) = Some(Decl@4:5)`);
  }
  has(equation(), "Member.lookup(name) = Decl.member(name)");
  follow("reads", "Decl.member(anchor)");
  has(result(), "Decl.member(first) = Some(Decl@3:5)\n");

  // Nothing under a field of type `int` looks a name up.
  clickSource(13, "x");
  press("ArrowUp");
  follow("values", "lookup");
  same(result(), "Decl.lookup = (not needed)");
}

export function collections() {
  clickSource(13, "x");
  press("ArrowUp");
  follow("values", "Decl.uses");
  same([title(), linked("reads").length], ["Collection at 13:20", 1]);
  follow("reads", "d->uses += Name");
  same([title(), sourceMarked("chosen"), linked("readers")], ["Contribution at 7:5", "anchor.x", ["Decl.uses = [Name@7:5]"]]);
  follow("reads", "Name.decl");
}

export function copies() {
  clickSource(2, "for");
  press("ArrowUp");
  follow("values", "child Plain");
  follow("targets");
  same(title(), "Computed node at 2:1");
  follow("values", "S.code");
  has(result(), "S.code = { row = 1; while ((row <= 3))");
  press("ArrowDown", "ArrowUp");
  follow("maker");
  same(title(), "Child at 2:1");

  clickSource(4, "row");
  follow("copies");
  same([chosenLabel(), all(".node.chosen.computed:not(.original)").length], ['id "row"', 1]);
  press("ArrowUp");
  has(linked("values").join(), "E.code = row");
  follow("original");
  same([all(".node.chosen.original:not(.computed)").length, sourceMarked("chosen"), linked("copies").length], [1, "row", 1]);
}

/** Takes every step, and gives what each showed. None may read what is still to come. */
function stepThrough() {
  const steps = [];
  do {
    press("n");
    const round = textOf(one("#round"));
    if (round !== "Starting value") same(linked("reads").filter((text) => text.endsWith("= …")), []);
    steps.push({ round, place: title(), value: all("#details .result").map(textOf).join() });
  } while (!/^(\d+) of \1 /.test(textOf(one("#count"))));
  return steps;
}

export function rounds() {
  const steps = stepThrough();
  same([...new Set(steps.map(({ round }) => round))], ["", "Starting value", "Round 1 of 2", "Round 2 of 2"]);
  const ofBody = steps.filter(({ place }) => place === "Leaving along a chain at 3:15");
  same(ofBody.at(0)?.value, "S.live.out = {}");
  same(ofBody.at(-1)?.value, 'S.live.out = {"i", "n", "sum"}');

  clickSource(3, "{");
  press("ArrowUp");
  follow("values", "live.out");
  same(linked("rounds"), ofBody.map(({ value }) => value));
  follow("rounds");
  same([result(), texts("#round")], ["S.live.out = {}", ["Starting value"]]);
}

export function cyclicCalls() {
  same(stepThrough().some(({ round, value }) => round === "Starting value" && value.includes("first_ancestor")), true);
}

export function causes() {
  for (const name of ["inner", "outer"]) {
    click(withText("#source .message", `warning: ${name}`));
    has(result(), `.${name} = 4`);
    same(texts("#details .message"), [`warning: ${name}`]);
  }
}

export function failure() {
  press("d");
  follow("report");
  same([result(), linked("reads")], ["T.val = ? (not computed)", ["T.val = 99999999999", "F.val = 99999999999"]]);
  has(textOf(one("#details")), "Its equation failed.");
  follow("readers");
  has(textOf(one("#details")), "The evaluation stopped");
}

export function scheme() {
  same([texts(".empty .label"), texts(".action .label"), all(".action .fold").length], [["ε"], ["{ print(id.lexeme) }"], 0]);
  click(one(".empty"));
  press("ArrowUp");
  same(linked("values"), ["R.n = 0"]);
  click(one(".action"));
  follow("statements");
  same([equation(), linked("reads")], ["print(id.lexeme)", ["id.lexeme = a"]]);
  press("d");
  follow("report", "too long");
  same(linked("reads"), ["R.n = 2"]);
}

export function actions() {
  same(texts(".empty .label"), ["ε"]);
  click(withText(".value", "↑ instr = 102"));
  same(linked("readers"), ["backpatch(B.truelist, M.instr)"]);
}
