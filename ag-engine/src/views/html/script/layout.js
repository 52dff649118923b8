// Places the unfolded part of the tree, in linear time and without recursion.

/** @import { TreeNode } from "./types.js" */
import { sizes } from "./boxes.js";
import { model } from "./model.js";

export const GAP_ACROSS = 16;

/**
 * The extent of each level of a subtree, deepest first, relative to `shift`.
 *
 * @typedef {{ lefts: number[], rights: number[], shift: number }} Contour
 */

export const layout = {
  /** @type {TreeNode[][]} The placed nodes by depth, from left to right. */
  levels: [],
  left: 0,
  right: 0,
  bottom: 0,
};

/** @param {TreeNode} node */
const openChildren = (node) => (node.isFolded ? [] : node.children);

export function placeNodes() {
  for (const { box } of model.nodes) box.isPlaced = false;
  const placed = [model.root];
  for (const node of placed) for (const child of openChildren(node)) placed.push(child);

  /** @type {Contour[]} */
  const contours = new Array(model.nodes.length);
  for (const node of placed.toReversed()) contours[node.id] = packChildren(node, contours);

  Object.assign(layout, { levels: [], left: 0, right: 0, bottom: 0 });
  const { gap } = sizes();
  let levelTop = 0;
  for (const node of placed) {
    const { box, parent, depth } = node;
    if (!layout.levels[depth]) {
      if (parent) levelTop = layout.bottom + gap;
      layout.levels.push([]);
    }
    layout.levels[depth].push(node);
    box.isPlaced = true;
    box.x = parent ? parent.box.x + box.x : 0;
    box.y = levelTop;
    layout.left = Math.min(layout.left, box.x - box.width / 2);
    layout.right = Math.max(layout.right, box.x + box.width / 2);
    layout.bottom = Math.max(layout.bottom, levelTop + box.height);
  }
}

/**
 * Sets the children side by side, as close as their contours allow, and gives the node's contour.
 * It leaves each child's `x` relative to the node's.
 *
 * @param {TreeNode} node
 * @param {Contour[]} contours
 */
function packChildren(node, contours) {
  const children = openChildren(node);
  /** @type {Contour | null} */
  let contour = null;
  for (const { id, box } of children) {
    box.x = contour ? clearance(contour, contours[id]) : 0;
    contours[id].shift += box.x;
    contour = contour ? merged(contour, contours[id]) : contours[id];
  }
  contour ??= { lefts: [], rights: [], shift: 0 };
  const centre = (children.at(-1)?.box.x ?? 0) / 2;
  for (const { box } of children) box.x -= centre;
  contour.shift -= centre;
  contour.lefts.push(-node.box.width / 2 - contour.shift);
  contour.rights.push(node.box.width / 2 - contour.shift);
  return contour;
}

/** @type {(left: Contour, right: Contour) => number} */
const clearance = (left, right) => {
  let overlap = -Infinity;
  for (let level = Math.min(left.rights.length, right.lefts.length); level > 0; level--) {
    overlap = Math.max(overlap, left.rights[left.rights.length - level] - right.lefts[right.lefts.length - level]);
  }
  return overlap + left.shift - right.shift + GAP_ACROSS;
};

/**
 * Writes the shallower contour into the deeper, so the cost is that of the shallower.
 *
 * @param {Contour} left
 * @param {Contour} right
 */
function merged(left, right) {
  const [deep, shallow] = left.lefts.length >= right.lefts.length ? [left, right] : [right, left];
  const side = deep === left ? "rights" : "lefts";
  const skipped = deep[side].length - shallow[side].length;
  shallow[side].forEach((x, level) => {
    deep[side][skipped + level] = x + shallow.shift - deep.shift;
  });
  return deep;
}
