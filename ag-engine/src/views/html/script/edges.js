// Draws the lines from parents to children.

/** @import { TreeNode } from "./types.js" */
import { sizes } from "./boxes.js";
import { viewX, viewY } from "./camera.js";
import { shape } from "./dom.js";
import { thinned } from "./lists.js";

const MAX_EDGES = 2000;

/** @param {TreeNode[]} children */
export function drawEdges(children, across = 1, down = 1) {
  const { gap } = sizes();
  const path = (/** @type {TreeNode} */ { box, parent }) => {
    if (!parent) return "";
    // It starts behind the parent, whose tag may be shorter than its box.
    const start = `${viewX(parent.box.x, across)} ${viewY(parent.box.y, down) + 1}`;
    // It clears the taller boxes of the parent's level before it turns.
    return `M${start}V${viewY(box.y - gap, down)}L${viewX(box.x, across)} ${viewY(box.y, down)}`;
  };
  return shape("path", { class: "edges", d: thinned(children, MAX_EDGES).map(path).join("") });
}
