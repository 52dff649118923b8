// The details of a node: its production, its values, and its copies or its original.

/** @import { TreeNode } from "./types.js" */
import { element } from "./dom.js";
import { hint, links, messageWithCause, nodeLink, section, titleAt, valueLink, valueLinks } from "./links.js";
import { visible } from "./text.js";

const NODE_KINDS = { nonterminal: "Node", token: "Token", action: "Action", empty: "The empty string" };

/** @param {TreeNode} node */
export function nodeDetails(node) {
  const kind = node.isComputed && node.kind === "nonterminal" ? "Computed node" : NODE_KINDS[node.kind];
  const values = node.values.filter(({ role }) => role !== "check");
  const statements = node.kind === "action" ? rulesOfAction(node) : node.values.filter(({ role }) => role === "check");
  const head = section("head", titleAt(kind, node),
    element("pre", "", visible(node.kind === "nonterminal" ? node.production : node.label)),
    ...links(node.diagnostics, messageWithCause),
  );
  if (node.lostChildren) head.append(hint(`Past the page's limit, and left out: ${node.lostChildren} of its children.`));
  return [
    head,
    ...kinSections(node),
    (values.length > 0 || (node.kind === "nonterminal" && !node.isOriginal)) && section("values", "Values", ...valueLinks(values)),
    statements.length > 0 && section("statements", "Checks and actions", ...valueLinks(statements)),
  ];
}

/**
 * A mid-rule action is named by its rules, which are in its parent's production.
 *
 * @param {TreeNode} action
 */
function rulesOfAction({ label, parent }) {
  const near = parent ? [parent, ...parent.children].flatMap(({ values }) => values) : [];
  const isQuoted = (/** @type {string} */ rule) => `; ${label.slice(2, -2)}; `.includes(`; ${rule}; `);
  return near.filter(({ owner, equation }) => owner === parent && isQuoted(equation));
}

/**
 * The ways between an original, its copies and the equation that made them.
 *
 * @param {TreeNode} node
 */
function kinSections(node) {
  const others = node.family.filter((other) => other !== node);
  // A copy of a copy has an original that is computed itself.
  const original = node.family.find(({ isComputed }) => !isComputed) ?? node.family.find(({ isOriginal }) => isOriginal);
  const copies = others.filter((other) => other !== original && !other.isOriginal);
  const maker = makerOf(node);
  const copiesTitle = node.isOriginal ? "It is an original. Its copies have the values" : node.isComputed ? "Other copies" : "Its copies";
  return [
    copies.length > 0 && section("copies", copiesTitle, ...links(copies, nodeLink)),
    !copies.length && node.isOriginal && hint("An original, of which no copy is attributed."),
    original && original !== node && section("original", "It is a copy of", nodeLink(original, "original")),
    maker && section("maker", "It was computed by", valueLink(maker)),
  ];
}

/**
 * The `child` equation whose result a node is in.
 *
 * @param {TreeNode} node
 */
function makerOf(node) {
  for (let inner = node; inner.isComputed && inner.parent; inner = inner.parent) {
    const maker = inner.parent.values.find(({ role, targets }) => role === "child" && targets.includes(inner));
    if (maker) return maker;
  }
  return null;
}
