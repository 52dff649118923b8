// Choosing, folding and stepping, and what is redrawn for each.

/** @import { Diagnostic, TreeNode, Value } from "./types.js" */
import { sizeBoxes } from "./boxes.js";
import { bringIntoView, camera, fitTree } from "./camera.js";
import { drawDetails } from "./details.js";
import { drawProgress } from "./frame.js";
import { tellHost } from "./host.js";
import { placeNodes } from "./layout.js";
import { model } from "./model.js";
import { markSource, revealSource } from "./source.js";
import { state } from "./state.js";
import { canFold, drawTree, markHoveredBox } from "./tree.js";

export function refresh() {
  markSource("chosen", state.node);
  drawDetails();
  drawTree();
  drawProgress();
}

/**
 * Chooses a node, and perhaps one of its values, and shows it in the tree.
 *
 * @param {TreeNode} node
 * @param {Value | null} value
 */
export function choose(node, value = null) {
  Object.assign(state, { node, value });
  if (!node.box.isPlaced) {
    for (let above = node.parent; above; above = above.parent) above.isFolded = false;
    placeNodes();
  }
  bringIntoView(node, value ? node.box.rows.indexOf(value) : -1);
  refresh();
  tellHost({ explorer: "select", start: node.start, end: node.end });
}

/**
 * The same, and shows it in the source too.
 *
 * @param {TreeNode | null | undefined} node
 * @param {Value | null} value
 */
export function goTo(node, value = null) {
  if (!node) return;
  choose(node, value);
  // While the reader looks into a diagnostic, its text stays in view.
  const offence = state.diagnostic?.start ?? -1;
  revealSource(node.start <= offence && offence <= node.end ? offence : node.start);
}

export function chooseNothing() {
  Object.assign(state, { node: null, value: null, diagnostic: null, step: model.steps.length });
  refresh();
}

/** @param {TreeNode | null} node */
export function hover(node) {
  if (node === state.hover) return;
  state.hover = node;
  markSource("hover", node);
  markHoveredBox();
}

/**
 * Lays the tree out again. It is fitted if it was, and else one node stays where it is on the screen.
 *
 * @param {TreeNode} anchor
 */
function rearrange(anchor = state.node ?? model.root) {
  const { x, y } = anchor.box;
  placeNodes();
  camera.x += anchor.box.x - x;
  camera.y += anchor.box.y - y;
  if (camera.isFitted) fitTree();
}

/** For when the rows of the boxes have changed, or their size. */
export function resizeBoxes() {
  sizeBoxes();
  rearrange();
  drawTree();
}

/** @param {TreeNode} node */
export function toggleFold(node) {
  if (!canFold(node)) return;
  node.isFolded = !node.isFolded;
  camera.isFitted = false;
  rearrange(node);
  goTo(node);
}

export function unfoldAll() {
  for (const node of model.nodes) node.isFolded = false;
  rearrange();
  drawTree();
}

/** @param {number} count */
export function stepTo(count) {
  state.step = Math.max(0, Math.min(model.steps.length, count));
  state.diagnostic = null;
  if (state.step > 0) {
    const { value } = model.steps[state.step - 1];
    goTo(value.node, value);
  } else {
    Object.assign(state, { node: null, value: null });
    refresh();
  }
}

/** @param {Diagnostic} diagnostic */
export function goToCause(diagnostic) {
  state.diagnostic = diagnostic;
  goTo(diagnostic.cause?.node ?? diagnostic.node, diagnostic.cause);
}

export function nextDiagnostic() {
  const { diagnostics } = model;
  if (!diagnostics.length) return;
  const visited = state.diagnostic ? diagnostics.indexOf(state.diagnostic) : -1;
  state.diagnostic = diagnostics[(visited + 1) % diagnostics.length];
  goTo(state.diagnostic.node);
}

export function nextValue() {
  const node = state.node ?? model.root;
  const current = state.value ? node.values.indexOf(state.value) : -1;
  goTo(node, node.values.at(current + 1));
}
