// Buttons that lead to a value, a node or a step. `pointer.js` follows them.

/** @import { Content } from "./dom.js" */
/** @import { Diagnostic, Result, TreeNode, Value } from "./types.js" */
import { button, element } from "./dom.js";
import { position } from "./positions.js";
import { drawMessage } from "./source.js";
import { state } from "./state.js";
import { counted, shortened } from "./text.js";
import { currentResults, excerpt, qualifier, summary } from "./wording.js";

const LINKS_AT_ONCE = 100;
const STATEMENT_CHARACTERS = 200;

/** @param {string} text */
export const hint = (text) => element("p", "hint", text);

/** @type {(className: string, title: string, ...content: Content[]) => HTMLElement} */
export const section = (className, title, ...content) => element("section", className, element("h2", "", title), ...content);

/**
 * @param {string} kind
 * @param {TreeNode} node
 */
export function titleAt(kind, node) {
  const place = position(node.start);
  return place ? `${kind} at ${place}` : kind;
}

/**
 * @param {Record<string, number>} goal Its `value`, `node` or `step`.
 * @param {string} className
 * @param {string} aside
 * @param {Content[]} content
 */
export function link(goal, className, aside, ...content) {
  const made = element("button", `link ${className}`, element("small", "", aside), element("span", "", ...content));
  Object.assign(made.dataset, goal);
  return made;
}

/**
 * Such as `E.val = 3`.
 *
 * @param {Value} value
 * @param {Result[]} results
 * @returns {Content[]}
 */
export function statement(value, results) {
  if (value.role === "check") return [shortened(value.equation, STATEMENT_CHARACTERS)];
  if (value.role === "child") return [`child ${value.name}`];
  const [text, note] = summary(value, results);
  return [qualifier(value), text, element("i", "note", note)];
}

/**
 * @param {Value} value
 * @param {string} [aside]
 */
export function valueLink(value, aside = whereabouts(value.node)) {
  // Of several calls, the one that the reader is following comes first.
  const followed = state.value && currentResults(state.value)[0]?.given;
  const results = currentResults(value).toSorted((a, b) => Number(b.given === followed) - Number(a.given === followed));
  return link({ value: value.id }, value.role, aside, ...statement(value, results));
}

/**
 * @param {TreeNode} node
 * @param {string} [aside]
 */
export function nodeLink(node, aside = whereabouts(node)) {
  const quotation = node.kind === "nonterminal" ? ` ${excerpt(node, 30)}` : ` in ${shortened(node.parent?.production ?? "", 40)}`;
  return link({ node: node.id }, "", aside, shortened(node.production || node.label, 80), element("i", "note", quotation));
}

/**
 * Nested nodes often start at one place, so kinship tells them apart better than position.
 *
 * @param {TreeNode} node
 */
function whereabouts(node) {
  const from = state.node;
  if (node === from || (!from && !node.parent)) return state.value ? "same node" : "";
  const kin = node === from?.parent ? "parent " : node.parent === from ? "child " : node.parent === from?.parent ? "sibling " : "";
  return (kin || (node.isComputed ? "computed " : "")) + position(node.start);
}

/**
 * A link for each item. A long list grows as it is asked to.
 *
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} linkTo
 * @param {number} lost How many more the page has no room for.
 * @returns {HTMLElement[]}
 */
export function links(items, linkTo, lost = 0) {
  const listed = items.slice(0, LINKS_AT_ONCE).map((item) => linkTo(item));
  const rest = items.slice(LINKS_AT_ONCE);
  if (!rest.length) return lost ? [...listed, hint(`${counted(lost, "value")} left out`)] : listed;
  const more = button("more", `${rest.length.toLocaleString("en")} more`, () => {
    const next = links(rest, linkTo, lost);
    more.replaceWith(...next);
    next[0].focus();
  });
  return [...listed, more];
}

/**
 * @param {Value[]} values
 * @param {number} lost
 */
export const valueLinks = (values, lost = 0) => (values.length || lost ? links(values, valueLink, lost) : [hint("No values")]);

/**
 * A message, and the way to the equation that reported it.
 *
 * @param {Diagnostic} diagnostic
 */
export function messageWithCause(diagnostic) {
  const cause = diagnostic.cause ? [valueLink(diagnostic.cause, "reported by")] : [];
  return element("div", `report ${diagnostic.severity}`, drawMessage(diagnostic), ...cause);
}
