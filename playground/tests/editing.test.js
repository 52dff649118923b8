// The editors, the notations and the tree.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { TABS } from "./browser.js";
import { scenario } from "./scenario.js";

const SUM = "E -> E1 + num  E.val = E1.val + num.val\nE -> num  E.val = num.val\n";

/** Worked out from each definition and its sample. */
const OUTPUTS = {
  array_types: /array\(2, array\(3, integer\)\)[^]*24/,
  backpatching: /100: if x < 100 goto 106/,
  binary_fractions: /13\.25/,
  declarations: /id1\s+real\s+id2\s+real\s+id3\s+real/,
  desk_calculator: /L\.val\s+19/,
  postfix: /9 5 - 2 x \* \+/,
  syntax_tree: /\+.*-.*a.*4.*c/,
  three_address_code: /if i < n goto/,
  top_down_calculator: /val\s+10/,
  type_coercion: /real/,
};

scenario("the tree follows the input, and the last good one stays", async (reader) => {
  await reader.seesInTree(/val\s*=\s*19/);
  await reader.write("input", "6 * 7");
  await reader.seesInTree(/val\s*=\s*42/);
  await reader.write("grammar", "// 🙂 é\nE → num  E.val = X.val\n");
  assert.match(await reader.underlined("grammar"), /^X(\.val)?$/);
  await reader.sees("#problems", /grammar, line 2/);
  await reader.sees("#stale", /last version/);
  await reader.seesInTree(/val\s*=\s*42/);
  assert.match(await reader.download("The tree as DOT"), /42/);
});

scenario("a broken input is repaired, and its fix can be made", async (reader) => {
  await reader.write("input", "6 * ) 7");
  assert.equal(await reader.underlined("input"), ")");
  await reader.seesInTree(/val\s*=\s*42/);
  await reader.sees("#problems", /syntax/);
  await reader.page.hover("#input .cm-lintRange-error");
  await reader.page.click(".cm-diagnosticAction");
  await reader.page.waitForSelector("#status.good");
  await reader.sees("#input .cm-content", /^6 \* +7$/);

  await reader.paste("S -> ( S ) | 🙂 S | x", "🙂 ( 🙂 x");
  await reader.seesInTree("🙂");
  await reader.page.getByRole("button", { name: /^Fix/ }).click();
  await reader.page.waitForSelector("#status.good");
});

scenario("every classic is in the menu, and fills every tab", async (reader) => {
  const files = readdirSync(new URL("../../specs/textbook", import.meta.url)).toSorted();
  assert.deepEqual(files, Object.keys(OUTPUTS).map((name) => `${name}.sdd`));
  for (const [name, output] of Object.entries(OUTPUTS)) {
    await reader.choose("examples", name);
    await reader.sees("#status", /Accepted/);
    await reader.sees("#notation option:checked >> xpath=..", /Auto: Rules/);
    for (const tab of TABS) {
      await reader.page.dispatchEvent(`#tab-${tab}`, "click");
      await reader.settled();
      // A grammar that leaves a conflict has no table to step through.
      const shown = await reader.page.isVisible(`#panel-${tab}`) || tab === "steps" && /not LR/.test(await reader.text("#refusal"));
      assert(shown, `${name} has nothing in ${tab}`);
      if (tab === "output") await reader.sees("#panel-output", output);
    }
  }
});

scenario("offsets are right after characters of several bytes", async (reader) => {
  await reader.paste("S -> 🙂 é id  S.name = id.lexeme\n", "🙂 é abc");
  await reader.tree.locator("#scene .label", { hasText: "abc" }).click({ force: true });
  await reader.page.waitForSelector("#input .chosen");
  assert.equal(await reader.text("#input .chosen"), "abc");
  await reader.write("input", "🙂 é abc é");
  assert.equal(await reader.underlined("input"), "é");
});

scenario("the root's inherited attributes have fields", async (reader) => {
  await reader.paste("S -> num  S.val = S.base + num.val\n", "5");
  await reader.sees("#problems", /field below the input/);
  await reader.page.fill("#given input[name=base]", "100");
  await reader.seesInTree(/val\s*=\s*105/);
});

scenario("an ambiguous input offers each result", async (reader) => {
  await reader.paste("E -> E1 - E2  E.val = E1.val - E2.val\nE -> num  E.val = num.val\n", "9 - 5 - 2");
  await reader.sees("#problems", /ambiguous/);
  assert.doesNotMatch(await reader.text("#problems"), /--show/);
  const first = await reader.text("#status code");
  await reader.choose("result", { index: 1 });
  assert.deepEqual([first, await reader.text("#status code")].toSorted(), ["E.val = 2", "E.val = 6"]);

  await reader.choose("examples", "dangling_else");
  const tree = await reader.download("The tree as DOT");
  await reader.choose("result", { index: 1 });
  assert.notEqual(await reader.download("The tree as DOT"), tree);
});

scenario("each notation is told by its text, unless one is chosen", async (reader) => {
  const readAs = () => reader.page.textContent("#notation option");
  for (const [name, notation, label] of [["ll1", "BNF", "T'"], ["ebnf", "EBNF", "item"], ["yacc", "Yacc", "exp"], ["rust", "Rust spec", "num"]]) {
    await reader.choose("examples", name);
    assert.equal(await readAs(), `Auto: ${notation}`);
    await reader.sees("#status", /Accepted/);
    await reader.seesInTree(label);
  }
  for (const [grammar, notation] of [
    ["<a> ::= x <a> | y", "BNF"],
    ["E -> E+T | T\nT -> id", "BNF"],
    ['list ::= item ("," item)*\nitem ::= [a-z]+', "EBNF"],
    ["%left +\nE -> E + E | num", "Rules (.sdd)"],
    [`${SUM}E -> ( E1 )  E.val = E1.val +`, "Rules (.sdd)"],
    ["\ufeffS -> a { print(1) }", "Rules (.sdd)"],
  ]) {
    await reader.write("grammar", grammar);
    assert.equal(await readAs(), `Auto: ${notation}`, grammar);
  }
  await reader.paste("E -> E + num | num", "1 + 2");
  await reader.sees("#status", /1 error/);
  await reader.choose("notation", "sdd");
  await reader.sees("#status", /Accepted/);
});

scenario("a Rust spec is checked and parsed, and its equations are left to agc", async (reader) => {
  await reader.choose("examples", "rust");
  await reader.sees("#needs-agc", /needs agc/);
  await reader.turnTo("class");
  await reader.sees("#panel-class", /S-attributed\? yes/);
  await reader.turnTo("output");
  await reader.sees("#refusal", /needs agc/);
  await reader.write("grammar", '// é🙂\n#[grammar] mod m { rules! { syn v: u8 on S; S -> "a" Lost { S.v = 1; } } }');
  assert.equal(await reader.underlined("grammar"), "Lost");
});

scenario("a runaway is stopped, and the page goes on", async (reader) => {
  await reader.paste("function f(n) = f(n + 1)\nS -> num  S.val = f(num.val)\n", "1");
  await reader.sees("#problems", /does not end[^]*in this rule/);

  // Each of its many trees stays within the interpreter's own limits.
  const slow = "function f(n) = if n < 2 then 1 else f(n - 1) + f(n - 2)\nS -> E  S.v = f(26) + E.v\nE -> E1 - E2  E.v = 1\nE -> num  E.v = 1\n";
  await reader.paste(slow, "1");
  await reader.page.clock.install();
  await reader.page.keyboard.insertText(" - 1".repeat(8));
  await reader.page.waitForSelector("#views[aria-busy=true]");
  await reader.page.clock.fastForward(10_000);
  await reader.settled();
  await reader.sees("#problems", /stopped after 10 seconds/);

  await reader.write("grammar", `#[grammar] mod m { const A: bool = ${"!".repeat(9000)}true; }`);
  await reader.sees("#problems", /nested too deeply|more memory/);
  await reader.paste(SUM, "20 + 3");
  await reader.seesInTree(/val\s*=\s*23/);
});

scenario("the time from a keystroke to its tree is reported", async (reader, context) => {
  const { page } = reader;
  await reader.seesInTree("val");
  const frame = page.frames()[1];
  // This listener is the later one, so the tree is drawn by then. The frame after that shows it.
  await frame.evaluate(() => addEventListener("message", () => requestAnimationFrame(() => (document.body.dataset.drawn = String(Date.now())))));
  await page.evaluate(() => addEventListener("keydown", () => (document.body.dataset.pressed = String(Date.now())), true));
  for (const name of Object.keys(OUTPUTS)) {
    await reader.choose("examples", name);
    await page.focus("#input .cm-content");
    const times = [];
    for (let count = 0; count < 7; count++) {
      await page.waitForTimeout(60);
      await page.keyboard.press("Space");
      const pressed = Number(await page.getAttribute("body", "data-pressed"));
      await frame.waitForFunction((since) => Number(document.body.dataset.drawn) > since, pressed);
      times.push(Number(await frame.getAttribute("body", "data-drawn")) - pressed);
    }
    times.sort((a, b) => a - b);
    context.diagnostic(`${name}: median ${times[3]} ms, worst ${times[6]} ms`);
  }
});
