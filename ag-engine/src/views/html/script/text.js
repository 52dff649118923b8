// Makes any text fit to be shown.

// eslint-disable-next-line no-control-regex -- They are what it looks for.
const DISRUPTIVE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/**
 * Escapes what could hide or reorder text. Tabs and line breaks stay.
 *
 * @param {string} text
 */
export function visible(text) {
  return text.replaceAll("\r\n", "\n").replace(DISRUPTIVE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const linesOf = (text) => text.replace(/\r?\n$/, "").split(/\r?\n/);

/**
 * The start of a text, on one line.
 *
 * @param {string} text
 * @param {number} limit In characters.
 */
export function shortened(text, limit) {
  const characters = [...text.slice(0, 2 * limit + 1)];
  const kept = characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : text;
  return visible(kept).replace(/[\t\n]/g, " ");
}

/**
 * A value on one line. A long one keeps its end too, since that is where tables and lists grow.
 *
 * @param {string} text
 * @param {number} limit In characters.
 */
export function abridged(text, limit) {
  const lines = linesOf(text);
  if (lines.length > 1) {
    const count = `… ${counted(lines.length, "line")}`;
    const first = lines.find((line) => line.trim()) ?? "";
    return `${shortened(first.trim().replace(/\s+/g, " "), limit - count.length).replace(/…$/, "")} ${count}`;
  }
  const last = [...lines[0].slice(-2 * limit - 1)];
  if (last.length <= limit) return shortened(lines[0], limit);
  // Where they can, the two parts break between words.
  const room = Math.floor(limit * 0.35);
  const head = shortened(lines[0], room).replace(/ \S*…$/, "…");
  const tail = shortened(last.slice(room - limit).join(""), limit);
  return head + tail.replace(tail.includes(", ") ? /^.*?,(?= )/ : /^\S*(?= )/, "");
}
