// Finds nodes by their symbols and tokens, and values by their names and texts.

/** @import { Printed, TreeNode, Value } from "./types.js" */
import { byId, inputById } from "./dom.js";
import { openMenu } from "./frame.js";
import { hint, links, nodeLink, valueLink } from "./links.js";
import { model } from "./model.js";
import { position } from "./positions.js";
import { goTo } from "./selection.js";
import { state } from "./state.js";
import { drawTree } from "./tree.js";
import { qualifier } from "./wording.js";

/** @typedef {{ node: TreeNode, value: Value | null }} Match */

/** @type {Match[]} */
let matches = [];
// The index of the last one visited.
let currentMatch = -1;

/**
 * Nodes come first, then values by name, then values by text; each in the order of the source.
 * `name = text` asks for both.
 *
 * @param {string} query In lower case.
 */
function findMatches(query) {
  const has = (/** @type {string} */ text) => text.toLowerCase().includes(query);
  const nameOf = (/** @type {Value} */ value) => `${qualifier(value)}${value.name}${value.end}`.toLowerCase();
  const [, name, wanted] = /^([^\s=]+)\s*=\s*(.*)$/.exec(query) ?? [];
  const [holdsQuery, holdsWanted] = [holder(query), holder(wanted ?? "")];

  /** @param {Value} value */
  const isNamed = (value) => {
    if (value.role === "check") return false;
    if (name) return `.${nameOf(value).replace("let ", "")}.`.includes(`.${name}.`) && holdsWanted(value);
    return query.includes(".") ? nameOf(value).includes(query) : has(value.name);
  };
  /** @param {Value} value */
  const isMentioned = (value) => (value.role === "check" ? has(value.equation) : holdsQuery(value))
    || value.diagnostics.some(({ message }) => has(message));

  /** @type {Match[][]} */
  const groups = [
    model.nodes.filter(({ label }) => has(label)).map((node) => ({ node, value: null })),
    model.values.filter(isNamed).map((value) => ({ node: value.node, value })),
    model.values.filter((value) => !isNamed(value) && isMentioned(value)).map((value) => ({ node: value.node, value })),
  ];
  return groups.flatMap((group) => group.sort((a, b) => a.node.start - b.node.start || a.node.depth - b.node.depth));
}

/**
 * Tests whether a value has some text in it. A text that many share is searched once.
 *
 * @param {string} wanted
 */
function holder(wanted) {
  /** @type {Map<Printed, boolean>} */
  const known = new Map();
  return (/** @type {Value} */ { results }) => results.some(({ given, text }) => {
    if (!known.has(text)) known.set(text, text.content.toLowerCase().includes(wanted));
    return known.get(text) || given.toLowerCase().includes(wanted);
  });
}

/** Looks for what the field has, and marks it. The caller redraws the tree. */
export function search() {
  const query = inputById("search").value.trim().toLowerCase();
  matches = query ? findMatches(query) : [];
  currentMatch = -1;
  state.found = new Set(matches.flatMap(({ node, value }) => (value ? [node, value] : [node])));
  byId("found").textContent = query ? matches.length.toLocaleString("en") : "";
  const linkTo = (/** @type {Match} */ { node, value }) => (value ? valueLink(value, position(node.start)) : nodeLink(node, position(node.start)));
  byId("results").replaceChildren(...(matches.length ? links(matches, linkTo) : [hint("No symbol, token or value has this.")]));
}

/** @param {1 | -1} direction */
function visitMatch(direction) {
  if (!matches.length) return;
  currentMatch = currentMatch < 0 && direction < 0 ? matches.length - 1 : (currentMatch + direction + matches.length) % matches.length;
  byId("found").textContent = `${currentMatch + 1} of ${matches.length.toLocaleString("en")}`;
  openMenu();
  goTo(matches[currentMatch].node, matches[currentMatch].value);
}

export function listenToSearch() {
  const field = inputById("search");
  const listMatches = () => openMenu(field.value.trim() ? "results" : undefined);
  field.addEventListener("click", listMatches);
  field.addEventListener("input", () => {
    search();
    drawTree();
    listMatches();
  });
  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") visitMatch(event.shiftKey ? -1 : 1);
    else if (event.key === "ArrowDown") visitMatch(1);
    else if (event.key === "ArrowUp") visitMatch(-1);
    else if (event.key === "Escape") leaveSearch();
    else return;
    event.preventDefault();
  });
}

function leaveSearch() {
  inputById("search").value = "";
  search();
  drawTree();
  openMenu();
  byId("tree").focus();
}
