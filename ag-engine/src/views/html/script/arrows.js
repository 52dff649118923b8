// Draws arrows to the chosen value from what it read, and from it to what reads it.

/** @import { Value } from "./types.js" */
import { sizes } from "./boxes.js";
import { viewX, viewY } from "./camera.js";
import { shape } from "./dom.js";
import { GAP_ACROSS } from "./layout.js";
import { state } from "./state.js";

const MAX_ARROWS = 100;
const BEND = 36;

export function drawArrows() {
  const chosen = state.value;
  if (!chosen?.node.box.isPlaced) return [];
  const placed = (/** @type {Value[]} */ others) => others.filter(({ node }) => node.box.isPlaced).slice(0, MAX_ARROWS);
  return [
    ...placed(chosen.reads).map((read) => drawArrow(read, chosen, "read")),
    ...placed(chosen.readers).map((reader) => drawArrow(chosen, reader, "reader")),
  ];
}

/**
 * @param {Value} from
 * @param {Value} to
 * @param {"read" | "reader"} kind
 */
function drawArrow(from, to, kind) {
  const [start, end] = [from.node.box, to.node.box];
  // Boxes that are well apart use the sides that face each other. Others share a side.
  const isApart = Math.abs(end.x - start.x) >= (start.width + end.width) / 2 + GAP_ACROSS;
  const towards = Math.sign(Math.round(end.x - start.x));
  const shared = (end.y < start.y ? -towards : towards) || (kind === "read" ? -1 : 1);
  const [fromSide, toSide] = isApart ? [towards, -towards] : [shared, shared];
  const [[x1, y1], [x2, y2]] = [port(from, fromSide), port(to, toSide)];
  const outside = shared * (Math.max(shared * x1, shared * x2) + BEND);
  const [pull1, pull2] = isApart ? [x1 + fromSide * BEND, x2 + toSide * BEND] : [outside, outside];
  return shape("path", { class: `arrow ${kind}`, d: `M${x1} ${y1}C${pull1} ${y1} ${pull2} ${y2} ${x2} ${y2}` });
}

/**
 * Where an arrow meets a value's row; for a value without one, its node's heading.
 *
 * @param {Value} value
 * @param {number} side
 */
function port(value, side) {
  const { x, y, width, rows } = value.node.box;
  const { heading, row } = sizes();
  return [viewX(x + side * width / 2), viewY(y + heading - 2 + (rows.indexOf(value) + 0.5) * row)];
}
