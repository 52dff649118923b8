// Makes the tree from its rows.

/** @import { Data } from "./data.js" */
/** @import { Printed, TreeNode } from "./types.js" */
import { firstIndex } from "./lists.js";

/**
 * @param {Data} data
 * @param {Printed[]} texts
 */
export function readNodes(data, texts) {
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const [parent, label, production, start, end, extras = {}] of data.nodes) {
    const node = addNode(nodes, parent === null ? null : nodes[parent], texts[label].content, start, end);
    node.production = texts[production].content;
    node.kind = extras.isAction ? "action" : node.production ? "nonterminal" : "token";
    node.isComputed = extras.isComputed ?? false;
    node.isOriginal = extras.isOriginal ?? false;
    node.lostChildren = extras.lostChildren ?? 0;
    if (extras.firstCopy !== undefined) {
      node.family = nodes[extras.firstCopy].family;
      node.family.push(node);
    }
  }
  for (const node of nodes.toReversed()) if (node.parent) node.parent.size += node.size;
  for (const node of nodes.filter(derivesNothing)) {
    const leaf = addNode(nodes, node, "ε", node.start, node.start);
    leaf.isComputed = node.isComputed;
    leaf.isOriginal = node.isOriginal;
    // Computed children come last.
    node.children.unshift(...node.children.splice(-1));
  }
  return nodes;
}

/**
 * @param {TreeNode[]} nodes
 * @param {TreeNode | null} parent
 * @param {string} label
 * @param {number} start
 * @param {number} end
 */
function addNode(nodes, parent, label, start, end) {
  /** @type {TreeNode} */
  const node = {
    id: nodes.length, kind: "empty", label, production: "", start, end,
    parent, children: [], lostChildren: 0, depth: parent ? parent.depth + 1 : 0, size: 1,
    isComputed: false, isOriginal: false, family: [], values: [], diagnostics: [], isFolded: false,
    box: { rows: [], x: 0, y: 0, width: 0, height: 0, isPlaced: false },
  };
  nodes.push(node);
  parent?.children.push(node);
  return node;
}

/** @param {TreeNode} node */
function derivesNothing(node) {
  const isAttached = (/** @type {TreeNode} */ child) => child.isComputed && !node.isComputed;
  return node.kind === "nonterminal" && !node.lostChildren && node.children.every(isAttached);
}

/**
 * The deepest node of the input's own that covers a span.
 *
 * @param {TreeNode} root
 * @param {number} start
 * @param {number} end
 */
export function nodeCovering(root, start, end) {
  for (let node = root; ; ) {
    const child = node.children.at(firstIndex(node.children, (child) => child.isComputed || child.end >= end));
    if (!child || child.isComputed || child.kind === "empty" || child.start > start) return node;
    node = child;
  }
}
