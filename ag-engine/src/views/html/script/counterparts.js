// Carries what the reader has chosen over to a new tree, as far as the two are alike.

/** @import { TreeNode } from "./types.js" */
import { state } from "./state.js";
import { symbolOf } from "./wording.js";

/**
 * For each old node, the new one with the same symbols along the same path from the root.
 *
 * @param {TreeNode} oldRoot
 * @param {TreeNode} newRoot
 */
function counterparts(oldRoot, newRoot) {
  const pairs = new Map([[oldRoot, newRoot]]);
  for (const [before, after] of pairs) {
    before.children.forEach((child, index) => {
      const other = after.children.at(index);
      if (other && symbolOf(other) === symbolOf(child)) pairs.set(child, other);
    });
  }
  return pairs;
}

/**
 * Moves the folds and the selection. Gives an old node and its new one, for the camera to hold to.
 *
 * @param {TreeNode} oldRoot
 * @param {TreeNode} newRoot
 */
export function carryOver(oldRoot, newRoot) {
  const pairs = counterparts(oldRoot, newRoot);
  for (const [before, after] of pairs) after.isFolded = before.isFolded && after.size > 1;
  const { node: oldNode, value: oldValue } = state;
  const node = (oldNode && pairs.get(oldNode)) ?? null;
  const value = node?.values.find(({ name, role }) => name === oldValue?.name && role === oldValue.role) ?? null;
  Object.assign(state, { node, value });
  return oldNode && node ? [oldNode, node] : [oldRoot, newRoot];
}
