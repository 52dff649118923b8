// Which part of the tree is in view, and how large.

/** @import { TreeNode } from "./types.js" */
import { forFingers, sizes } from "./boxes.js";
import { byId } from "./dom.js";
import { layout } from "./layout.js";
import { firstIndex } from "./lists.js";

const MAX_SCALE = 3;
const FIT_SCALE = 1.25;
// A chosen node is shown at least so large.
const READABLE_SCALE = 0.75;
// Any smaller, and the tree is drawn as an overview.
const BOX_SCALE = 0.55;
const MARGIN = 28;

export const camera = {
  // The point of the layout at the pane's top left corner.
  x: 0,
  y: 0,
  scale: 1,
  // The scales of the two axes. An overview stretches one, to fill the pane.
  across: 1,
  down: 1,
  width: 0,
  height: 0,
  // Whether it follows the size of the tree and the pane, as it does until the reader moves it.
  isFitted: true,
};

export const isFarOut = () => camera.scale < BOX_SCALE;

/** @type {(length: number, extent: number) => number} */
const scaleToFit = (length, extent) => Math.max(length - 2 * MARGIN, length * 0.9, 1) / extent;
const fitAcross = () => scaleToFit(camera.width, layout.right - layout.left);
const fitDown = () => scaleToFit(camera.height, layout.bottom);
const fittingScale = () => Math.min(FIT_SCALE, fitAcross(), fitDown());

export const fitsReadably = () => fittingScale() >= READABLE_SCALE;

/** @param {number} scale */
function setScale(scale) {
  camera.scale = scale;
  const stretched = (/** @type {number} */ fitting) => (isFarOut() ? Math.max(scale, Math.min(1, fitting)) : scale);
  camera.across = stretched(fitAcross());
  camera.down = stretched(fitDown());
}

/** @type {(x: number, y: number) => void} */
const centreOn = (x, y) => {
  camera.x = x - camera.width / 2 / camera.across;
  camera.y = y - camera.height / 2 / camera.down;
};

export function fitTree() {
  setScale(fittingScale());
  centreOn((layout.left + layout.right) / 2, layout.bottom / 2);
  camera.isFitted = true;
}

export function measurePane() {
  const { width, height } = byId("tree").getBoundingClientRect();
  camera.x -= (width - camera.width) / 2 / camera.across;
  Object.assign(camera, { width, height });
}

/**
 * @param {number} right In pixels.
 * @param {number} down
 */
export function pan(right, down) {
  camera.x += right / camera.across;
  camera.y += down / camera.down;
  camera.isFitted = false;
}

/**
 * Zooms about a point of the pane.
 *
 * @param {number} factor
 */
export function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
  const least = Math.min(fittingScale(), BOX_SCALE);
  pan(x, y);
  setScale(Math.min(MAX_SCALE, Math.max(least, camera.scale * factor)));
  pan(-x, -y);
}

/**
 * Shows a node large enough to read. Of a box too tall for the pane, it shows the given row.
 *
 * @param {TreeNode} node
 * @param {number} row Or -1 for the heading.
 */
export function bringIntoView({ box }, row) {
  const isTooSmall = camera.scale < (forFingers.matches ? 1 : READABLE_SCALE);
  if (isTooSmall) setScale(1);
  const [width, height] = [camera.width / camera.scale, camera.height / camera.scale];
  const isTall = box.height + sizes().handle > height;
  const [start, length] = isTall ? [box.y + sizes().heading + row * sizes().row, sizes().row] : [box.y, box.height + sizes().handle];
  const left = box.x - box.width / 2;
  const isInView = left >= camera.x && left + box.width <= camera.x + width && start >= camera.y && start + length <= camera.y + height;
  if (isInView && !isTooSmall) return;
  centreOn(box.x, start + length / 2);
  // Names matter more than the ends of values, and the sky above the root not at all.
  camera.x = Math.min(camera.x, left - 4);
  camera.y = Math.max(camera.y, -MARGIN);
  if (isTall) camera.y = Math.max(box.y - 4, Math.min(camera.y, box.y + box.height + 4 - height));
  camera.isFitted = false;
}

/** The nodes whose boxes are in view, and those whose edges to their parents may be. */
export function inView() {
  const [left, right] = [camera.x, camera.x + camera.width / camera.across];
  const bottom = camera.y + camera.height / camera.down;
  const first = Math.max(0, firstIndex(layout.levels, (level) => level[0].box.y > camera.y) - 1);
  const last = firstIndex(layout.levels, (level) => level[0].box.y > bottom);
  const near = layout.levels.slice(first, last + 1).flat();
  return {
    boxes: near.filter(({ box }) => box.y < bottom && box.x + box.width > left && box.x - box.width < right),
    edges: near.filter(({ box, parent }) => parent && Math.max(parent.box.x, box.x) > left && Math.min(parent.box.x, box.x) < right),
  };
}

// Positions are relative to the camera, since SVG has too few digits for a large tree's own.
export const viewX = (/** @type {number} */ x, scale = 1) => Math.round((x - camera.x) * scale * 10) / 10;
export const viewY = (/** @type {number} */ y, scale = 1) => Math.round((y - camera.y) * scale * 10) / 10;
