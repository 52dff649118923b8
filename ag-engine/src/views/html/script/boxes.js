// Chooses the rows of each box, and measures it.

/** @import { Result, Value } from "./types.js" */
import { byId } from "./dom.js";
import { model } from "./model.js";
import { state } from "./state.js";
import { shortened } from "./text.js";
import { isUnneeded, summary } from "./wording.js";

export const PADDING = 8;
const LABEL_CHARACTERS = 60;

/** `style/small.css` has the same query. */
export const forFingers = matchMedia("(pointer: coarse), (max-width: 480px)");

// `handle` is the height of what folds a node, and `gap` the least room between levels.
const MOUSE_SIZES = { heading: 26, row: 18, handle: 16, gap: 38 };
const FINGER_SIZES = { heading: 36, row: 32, handle: 44, gap: 60 };

export const sizes = () => (forFingers.matches ? FINGER_SIZES : MOUSE_SIZES);

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
let cellWidth = 0;

/** @param {string} text */
export function textWidth(text) {
  return /^[ -~↑↓…·ε]*$/.test(text) ? text.length * cellWidth : ruler.measureText(text).width;
}

/** @param {string} label */
export const boxLabel = (label) => shortened(label, LABEL_CHARACTERS);

/**
 * The two parts of a row, as `summary` has them.
 *
 * @param {Value} value
 * @param {Result[]} [results]
 */
export function rowText(value, results) {
  const [text, note] = summary(value, results);
  const mark = value.role === "inherited" ? "↓" : value.role === "local" ? "·" : "↑";
  return [`${mark} ${text}`, note];
}

/**
 * Whether a box could have a row for it. The tuple of `(A.x, A.y) = ...` has none, as its parts do.
 *
 * @param {Value} value
 */
export const canBeRow = (value) => value.role !== "check" && value.role !== "child" && !value.name.startsWith("(") && !isUnneeded(value);

/** @param {Value} value */
export const isSwitchedOn = (value) => state.switched.get(value.name) ?? value.isShown;

export function sizeBoxes() {
  const { fontSize, fontFamily } = getComputedStyle(byId("tree"));
  ruler.font = `bold ${fontSize} ${fontFamily}`;
  cellWidth = ruler.measureText("0").width;
  const { heading, row, handle } = sizes();
  for (const { box, label, values } of model.nodes) {
    box.rows = values.filter((value) => canBeRow(value) && isSwitchedOn(value) && (state.showsCopies || !value.source));
    const content = Math.max(textWidth(boxLabel(label)), ...box.rows.map(rowWidth));
    box.width = Math.max(30, handle, Math.ceil(content) + 2 * PADDING);
    box.height = heading + (box.rows.length && box.rows.length * row + 3);
  }
}

/**
 * Enough for every step, so that stepping moves no box.
 *
 * @param {Value} value
 */
function rowWidth(value) {
  const widthWith = (/** @type {Result[]} */ results) => textWidth(rowText(value, results).join(""));
  let width = widthWith(value.results);
  for (const { attempt } of value.steps) if (attempt) width = Math.max(width, widthWith([attempt.result]));
  return width;
}
