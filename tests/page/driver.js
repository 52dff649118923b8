// Uses the page as a reader does, through events and the DOM. The scenarios are written with this.

/**
 * @template T
 * @param {T | null | undefined} found
 * @param {string} what
 */
export function present(found, what) {
  if (found === null || found === undefined) throw new Error(`there is no ${what}`);
  return found;
}

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** @param {string} selector */
export const one = (selector) => present(all(selector).at(0), selector);
/** @param {Node | null} node */
export const textOf = (node) => node?.textContent ?? "";
/** @param {string} selector */
export const texts = (selector) => all(selector).map(textOf);
/** @type {(selector: string, text: string) => HTMLElement} */
export const withText = (selector, text) => present(all(selector).find((found) => textOf(found) === text), `${selector} with ${text}`);
/** @param {string} list A section of the details. */
export const linked = (list) => texts(`#details .${list} .link > span`);
/** @param {string} mark */
export const sourceMarked = (mark) => texts(`#source .${mark}`).join("");
export const boxes = () => all(".box").map((box) => box.getBoundingClientRect());
export const title = () => textOf(one("#details h2"));
export const given = () => JSON.parse(textOf(one("#given")));
export const chosenLabel = () => textOf(one(".node.chosen .label"));

/**
 * @param {Element} target
 * @param {new (type: string, options: object) => Event} Type
 * @param {string} type
 */
export const fire = (target, Type, type, options = {}) => target.dispatchEvent(new Type(type, { bubbles: true, cancelable: true, ...options }));

/**
 * As with a real click, a button takes the focus.
 *
 * @param {HTMLElement} target
 */
export function click(target) {
  target.closest("button")?.focus();
  fire(target, MouseEvent, "click");
}

/** @type {(clientX: number, clientY: number) => void} */
export const clickAt = (clientX, clientY) => {
  fire(present(document.elementFromPoint(clientX, clientY), "element there"), MouseEvent, "click", { clientX, clientY });
};

/** @param {string[]} keys */
export function press(...keys) {
  for (const key of keys) fire(document.activeElement ?? document.body, KeyboardEvent, "keydown", { key });
}

/** @type {(line: number, text: string) => void} */
export const clickSource = (line, text) => click(withText(`.line[data-number="${line}"] span`, text));

/**
 * Follows the first link of a section that has some text.
 *
 * @param {string} list
 */
export function follow(list, text = "") {
  const link = all(`#details .${list} .link`).find((found) => textOf(found).includes(text));
  click(present(link, `link to "${text}" among the ${list} of ${textOf(one("#details"))}`));
}

/** @type {(actual: unknown, expected: unknown) => void} */
export const same = (actual, expected) => {
  const [found, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (found !== wanted) throw new Error(`${found} is not ${wanted}`);
};

/** @type {(text: string, part: string) => void} */
export const has = (text, part) => {
  if (!text.includes(part)) throw new Error(`${JSON.stringify(text)} lacks ${JSON.stringify(part)}`);
};

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function boxesAreApart() {
  same(boxes().some((a, index, rest) => rest.slice(0, index).some((b) => overlap(a, b))), false);
}

/** @type {(target: Element, pane: string) => void} */
export const isInView = (target, pane) => {
  const [inner, outer] = [target.getBoundingClientRect(), one(pane).getBoundingClientRect()];
  const isInside = inner.top >= outer.top - 1 && inner.bottom <= Math.min(outer.bottom, innerHeight) + 1
    && inner.left >= outer.left - 1 && inner.right <= Math.min(outer.right, innerWidth) + 1;
  if (!isInside) throw new Error(`${textOf(target)} is out of view in ${pane}`);
};

/**
 * Runs a scenario, and gives its verdict to `host.js`.
 *
 * @param {() => unknown} scenario
 */
export async function run(scenario) {
  let verdict = "passed";
  const fail = (/** @type {unknown} */ error) => {
    verdict = error instanceof Error ? `${error.message}\n${error.stack}` : String(error);
  };
  addEventListener("error", ({ error, message }) => fail(error ?? message));
  try {
    // A frame may get its size only after it has loaded.
    while (!innerWidth) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    await scenario();
  } catch (error) {
    fail(error);
  }
  parent.postMessage({ verdict }, "*");
}
