// Opens the built playground from disk in Chromium, and does what a reader does.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ADDRESS = new URL("../dist/index.html", import.meta.url).href;
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const TABS = ["tree", "output", "class", "graph", "sets", "tables", "steps"];

export function findChromium() {
  const name = process.env.CHROMIUM ?? "chromium";
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  return [...onPath, name].find((path) => existsSync(path));
}

export function launch() {
  const executablePath = findChromium();
  assert(executablePath, "put chromium on the PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A link, made without the playground's own code. @param {object} work */
export function linkTo(work) {
  return `${ADDRESS}#work=${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

/** One window of the playground. */
export class Reader {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.tree = page.frameLocator("iframe");
  }

  /**
   * A window with empty storage. `mishaps` gets each error in a script, and each request to the network.
   * @param {Browser} browser @param {string[]} mishaps @param {BrowserContextOptions} options
   */
  static async arrive(browser, mishaps, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1360, height: 800 }, offline: true, ...options });
    context.on("weberror", (error) => mishaps.push(String(error.error().stack)));
    context.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || mishaps.push(request.url()));
    return new Reader(await context.newPage()).visit(ADDRESS);
  }

  /** @param {string} address */
  async visit(address) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    return this.settled();
  }

  async settled() {
    await this.page.waitForSelector("#views[aria-busy=false]");
    return this;
  }

  /** @param {string} id @param {string | { index: number }} value */
  async choose(id, value) {
    await this.page.selectOption(`#${id}`, value);
    await this.settled();
  }

  /** @param {string} name */
  async turnTo(name) {
    await this.page.click(`#tab-${name}`);
    await this.settled();
  }

  /** Replaces an editor's text. @param {"grammar" | "input"} editor @param {string} text */
  async write(editor, text) {
    await this.page.focus(`#${editor} .cm-content`);
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.waitForFunction(
      ([key, wanted]) => JSON.parse(sessionStorage["attrgram:window"]).work[key] === wanted, [editor, text]);
    await this.settled();
  }

  /** @param {string} grammar @param {string} input */
  async paste(grammar, input) {
    await this.write("grammar", grammar);
    await this.write("input", input);
  }

  /** @param {string} selector */
  text(selector) {
    return this.page.innerText(selector);
  }

  /** @param {string} selector @param {RegExp} pattern */
  async sees(selector, pattern) {
    assert(await this.page.isVisible(selector), `${selector} is hidden`);
    assert.match(await this.text(selector), pattern);
  }

  /** Waits for a text in the tree's picture. @param {string | RegExp} hasText */
  seesInTree(hasText) {
    return this.tree.locator("#scene", { hasText }).waitFor();
  }

  /** @param {"grammar" | "input"} editor */
  async underlined(editor) {
    return (await this.page.locator(`#${editor} .cm-lintRange-error`).allInnerTexts()).join("");
  }

  /** @param {string} title */
  async download(title) {
    await this.page.click("#download summary");
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.page.getByRole("button", { name: title }).click()]);
    return readFileSync(await file.path(), "utf8");
  }
}
