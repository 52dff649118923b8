// Takes the manual's picture of the built playground, and writes it to the path that is its argument.

import { Reader, launch } from "./tests/browser.js";

const browser = await launch();
const reader = await Reader.arrive(browser, [], { viewport: { width: 1400, height: 700 } });
await reader.seesInTree("19");
await reader.tree.locator("[data-value]", { hasText: /val\s*=\s*15/ }).last().click();
await reader.page.waitForSelector("#input .chosen");
await reader.page.screenshot({ path: process.argv[2] });
await browser.close();
