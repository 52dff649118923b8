// Links, and work that outlasts a window.

import assert from "node:assert/strict";
import { ADDRESS, Reader, TABS, linkTo } from "./browser.js";
import { scenario } from "./scenario.js";

const MINE = "S -> mine num  S.val = S.base + num.val\n";

scenario("a link carries the whole state", async (reader) => {
  const { page } = reader;
  await reader.paste(MINE, "mine 2");
  await page.fill("#given input", "40");
  await reader.turnTo("steps");
  await reader.choose("parser", "ll1");
  await page.click("text=Step ›");
  await page.click("#share");
  await page.waitForSelector("#link[open]");
  const link = await page.inputValue("#link-text");
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));

  await reader.visit(link);
  await reader.sees("#status", /S\.val = 42/);
  await reader.sees(".now", /match mine/);
});

scenario("work survives a reload, a link and a second window", async (reader) => {
  const { page } = reader;
  await reader.paste(MINE, "mine 2");
  await page.reload();
  await reader.settled();
  await reader.sees("#grammar", /mine num/);

  const other = await new Reader(await page.context().newPage()).visit(ADDRESS);
  await other.write("input", "mine 3");
  await reader.write("input", "mine 4");
  await reader.visit(linkTo({ grammar: "S -> theirs", input: "" }));
  await reader.sees("#notice", /Your work/);
  await reader.write("input", "theirs");
  await page.reload();
  await reader.settled();
  await reader.sees("#input", /theirs/);

  const keys = await page.locator("optgroup[label='Your work'] option").evaluateAll((all) => all.map((own) => own.getAttribute("value")));
  const inputs = [];
  for (const key of keys) {
    await reader.choose("examples", String(key));
    inputs.push(await reader.text("#input .cm-content"));
  }
  assert.deepEqual(inputs, ["theirs", "mine 4", "mine 3"]);
});

scenario("text from a link stays text", async (reader) => {
  const markup = "</script><i/id=planted><img/src=x/onerror=alert(1)>";
  const grammar = `S -> "${markup}" __proto__ { S.v = S.constructor || "${markup}"; print("${markup}"); error("${markup}") }`;
  reader.page.on("dialog", () => assert.fail("a script ran"));
  await reader.visit(linkTo({ grammar, input: `${markup} __proto__`, given: { constructor: markup }, tab: markup, step: 1e9, result: -1 }));
  await reader.seesInTree("</script>");
  assert((await reader.text("#problems")).includes(markup));
  for (const tab of TABS) {
    await reader.turnTo(tab);
    assert(await reader.page.isVisible(`#panel-${tab}`), tab);
    for (const frame of reader.page.frames()) assert.equal(await frame.locator("#planted, [onerror]").count(), 0);
  }
  await reader.visit(linkTo({ grammar: "S -> a\r\n\ud800", input: "\udc00\0" }));
  await reader.sees("#status", /error/);
});

scenario("a link that is damaged or a bomb is refused", async (reader) => {
  await reader.paste(MINE, "mine 2");
  const bomb = linkTo({ grammar: "a".repeat(50_000_000), input: "" });
  for (const link of [bomb, linkTo({ grammar: MINE, input: "" }).slice(0, -9), linkTo({ grammar: 1 }), `${ADDRESS}#work=%%`]) {
    await reader.visit(link);
    await reader.sees("#notice", /not opened/);
    await reader.sees("#grammar", /mine num/);
  }
});
