// What the reader has chosen.

/** @import { Diagnostic, TreeNode, Value } from "./types.js" */

export const state = {
  /** @type {TreeNode | null} */
  node: null,
  /** @type {Value | null} */
  value: null,
  /** @type {TreeNode | null} */
  hover: null,
  /** @type {Diagnostic | null} The last one visited. */
  diagnostic: null,
  /** How many steps have been taken. */
  step: 0,
  /** @type {Map<string, boolean>} For each attribute whose switch was used, whether boxes show it. */
  switched: new Map(),
  showsCopies: true,
  /** @type {Set<TreeNode | Value>} What the search matches, and the nodes of such values. */
  found: new Set(),
};
