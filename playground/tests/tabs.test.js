// What the tabs show and hand out, and how they are reached.

import assert from "node:assert/strict";
import { PHONE, TABS } from "./browser.js";
import { scenario } from "./scenario.js";

scenario("the class comes with its reasons, even where nothing can run", async (reader) => {
  await reader.choose("examples", "declarations");
  await reader.turnTo("class");
  await reader.sees("#panel-class", /S-attributed\? no[^]*L\.in[^]*L-attributed\? yes/);
  await reader.write("grammar", "S -> A  A.i = A.s\nA -> a  A.s = A.i\n");
  await reader.sees("#panel-class", /Circular/);
  await reader.turnTo("graph");
  await reader.choose("scope", "productions");
  await reader.sees("#panel-graph", /A\.i.*A\.s/);
  await reader.page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
});

scenario("the sets and the tables are the Dragon book's", async (reader) => {
  await reader.choose("examples", "ll1");
  await reader.turnTo("sets");
  const row = await reader.page.locator("#panel-sets tbody tr").nth(3).innerText();
  assert.deepEqual(row.split(/\s+/), ["T'", "*", "ε", "+", ")", "$", "yes"]);
  await reader.turnTo("tables");
  await reader.sees("#panel-tables", /LL\(1\)\? yes/);

  await reader.write("grammar", "S -> L = R | R\nL -> * R | id\nR -> L\n");
  await reader.choose("table", "slr");
  await reader.sees("#panel-tables .conflict", /^s6 \/ r5$/);
  await reader.sees("#panel-tables", /state 2 on =: shift\/reduce/);
  await reader.choose("table", "lalr");
  await reader.sees("#panel-tables", /LALR\(1\)\? yes/);
});

scenario("a parse is stepped by keyboard, with each method", async (reader) => {
  const { page } = reader;
  await reader.paste("E -> E + T | T\nT -> id\n", "id + id");
  await page.focus("#tab-tree");
  await page.keyboard.press("ArrowLeft");
  await reader.settled();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await reader.sees(".now", /reduce by 3\. T → id/);
  await reader.sees(".now mark", /^id$/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  await reader.sees(".now", /accept/);

  await reader.choose("parser", "ll1");
  await reader.sees("#refusal", /not LL\(1\)[^]*Tables tab/);
  await reader.write("grammar", "E -> id R\nR -> + id R | ε\n");
  await reader.sees(".now", /expand by 1/);
  await reader.choose("parser", "backtrack");
  await reader.sees(".now", /try 1/);
  await page.focus("#grammar .cm-content");
  await page.keyboard.press("Tab");
  await page.waitForSelector("#input .cm-content:focus");
});

scenario("pictures can be downloaded", async (reader) => {
  for (const [tab, what] of [["tree", "tree"], ["graph", "graph"], ["tables", "automaton"]]) {
    await reader.turnTo(tab);
    assert.match(await reader.download(`The ${what} as SVG`), /<svg/);
    assert.match(await reader.download(`The ${what} as DOT`), /digraph/);
    assert.match(await reader.download(`The ${what} as TikZ`), /tikzpicture/);
  }
  assert.match(await reader.download("The table as LaTeX"), /\\begin/);
  await reader.turnTo("tree");
  await reader.page.setContent(await reader.download("The tree as a page"));
  await reader.page.locator("#scene", { hasText: /val\s*=\s*19/ }).waitFor();
});

scenario("the theme follows the system, and then the button", async (reader) => {
  const { page } = reader;
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(21, 24, 30)");
  await reader.seesInTree("val");
  await page.click("#theme");
  await page.frames()[1].waitForFunction(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
  await page.reload();
  await reader.settled();
  assert.equal(await paper(), "rgb(255, 255, 255)");
}, { colorScheme: "dark" });

scenario("on a phone nothing is too wide, and targets fit a finger", async (reader) => {
  await reader.choose("examples", "three_address_code");
  for (const tab of TABS) {
    await reader.page.tap(`#tab-${tab}`);
    await reader.settled();
    assert.equal(await reader.page.evaluate(() => document.documentElement.scrollWidth), 390, tab);
    const small = await reader.page.locator("button:visible, select:visible").evaluateAll(
      (targets) => targets.filter((target) => target.getBoundingClientRect().height < 40).map((target) => target.textContent));
    assert.deepEqual(small, []);
  }
}, PHONE);
