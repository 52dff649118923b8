// A test in a fresh window, which also fails on any script error or request to the network.

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions } from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Reader, findChromium, launch } from "./browser.js";

const skip = !findChromium() && !process.env.ATTRGRAM_REQUIRE_CHROMIUM && "there is no Chromium";

/** @type {Promise<Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

/**
 * @param {string} name
 * @param {(reader: Reader, context: TestContext) => Promise<void>} steps
 * @param {BrowserContextOptions} [options]
 */
export function scenario(name, steps, options) {
  test(name, { skip }, async (context) => {
    /** @type {string[]} */
    const mishaps = [];
    const reader = await Reader.arrive(await (browser ??= launch()), mishaps, options);
    context.after(() => reader.page.context().close());
    await steps(reader, context);
    assert.deepEqual(mishaps, []);
  });
}
