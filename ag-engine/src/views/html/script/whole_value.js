// Shows a value in full, as `--attr` prints it.

/** @import { Content } from "./dom.js" */
/** @import { Result, Value } from "./types.js" */
import { button, byId, element } from "./dom.js";
import { hint } from "./links.js";
import { counted, linesOf, visible } from "./text.js";
import { blankNote, currentResults, missingNote, qualifier } from "./wording.js";

// A longer value may not fit the pane, and so can be opened over the page.
const SHORT_VALUE = 120;

/** @param {Value} value */
export function wholeValue(value) {
  const results = currentResults(value);
  const name = `${qualifier(value)}${value.name}${value.end}`;
  const className = `result ${value.role}`;
  if (!results.length) return [element("pre", className, `${name} = `, element("i", "note", missingNote(value)))];

  const { content } = results[0].text;
  const lines = results.length === 1 ? linesOf(content).length : 1;
  // Lines keep their columns, under the name.
  const draw = () => (lines > 1
    ? element("pre", `${className} lines`, visible(content))
    : element("pre", className, ...results.flatMap((result, index) => assignment(name, result, index))));
  const title = name + (lines > 1 ? visible(results[0].given) : "");

  const parts = [];
  if (lines > 1) parts.push(element("p", `name ${value.role}`, `${title} =`));
  parts.push(draw());
  if (lines > 1 || results.length > 2 || content.length > SHORT_VALUE) {
    const extent = lines > 1 ? counted(lines, "line") : results.length > 1 ? counted(results.length, "call") : "";
    parts.unshift(button("expand", extent ? `Open all ${extent}` : "Open it all", () => openWhole(title, draw())));
  }
  if (results.some(({ text }) => text.isCut)) parts.push(hint("The page has no room for the rest. The JSON format has it whole."));
  if (value.lost.calls) parts.push(hint(`${counted(value.lost.calls, "call")} left out`));
  return parts;
}

/**
 * @param {string} name
 * @param {Result} result
 * @param {number} index
 * @returns {Content[]}
 */
function assignment(name, { given, text }, index) {
  const blank = blankNote(text);
  const content = blank ? element("i", "note", blank) : visible(text.content) + (text.isCut ? "…" : "");
  return [`${index ? "\n" : ""}${name}${visible(given)} = `, content];
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function openWhole(title, content) {
  byId("whole-title").textContent = title;
  content.tabIndex = 0;
  byId("whole-text").replaceChildren(content);
  /** @type {HTMLDialogElement} */ (byId("whole")).showModal();
}
