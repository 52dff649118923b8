// What clicking and pointing do in the panes.

import { around, byId } from "./dom.js";
import { openMenu } from "./frame.js";
import { pointOf } from "./gestures.js";
import { model } from "./model.js";
import { nearestNode } from "./overview.js";
import { choose, goTo, goToCause, hover, stepTo, toggleFold } from "./selection.js";
import { diagnosticUnder, nodeUnder } from "./source.js";
import { isOverview } from "./tree.js";

/**
 * The item that an element around an event's target names, as in `data-node="3"`.
 *
 * @template T
 * @param {Event} event
 * @param {string} kind
 * @param {T[]} items
 */
function named(event, kind, items) {
  const index = around(event, `[data-${kind}]`)?.getAttribute(`data-${kind}`);
  return index ? items[Number(index)] : null;
}

/** @param {Event} event */
const linkedValue = (event) => named(event, "value", model.values);

/** @param {Event} event */
const linkedNode = (event) => linkedValue(event)?.node ?? named(event, "node", model.nodes);

/** @param {MouseEvent} event */
const drawnNode = (event) => linkedNode(event) ?? (isOverview() ? nearestNode(...pointOf(event)) : null);

/** @param {MouseEvent} event */
function clickTree(event) {
  const node = drawnNode(event);
  if (node && around(event, ".fold")) toggleFold(node);
  else goTo(node, linkedValue(event));
}

/** @param {MouseEvent} event */
function clickSource(event) {
  const [diagnostic, node] = [diagnosticUnder(event), nodeUnder(event)];
  if (linkedNode(event)) goTo(linkedNode(event));
  else if (diagnostic) goToCause(diagnostic);
  else if (node) choose(node);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const step = named(event, "step", model.steps);
  if (step) stepTo(step.index + 1);
  else goTo(linkedNode(event), linkedValue(event));
}

/** @param {MouseEvent} event */
function followMatch(event) {
  if (!linkedNode(event)) return;
  followLink(event);
  openMenu();
  byId("tree").focus({ preventScroll: true });
}

export function listenToPointer() {
  /** @type {[id: string, click: (event: MouseEvent) => void, find: typeof drawnNode][]} */
  const panes = [
    ["tree", clickTree, drawnNode],
    ["source", clickSource, (event) => linkedNode(event) ?? nodeUnder(event)],
    ["details", followLink, linkedNode],
    ["results", followMatch, linkedNode],
  ];
  for (const [id, click, find] of panes) {
    // A finger does not hover, and a drag has enough to do.
    const point = (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || event.buttons || hover(find(event));
    byId(id).addEventListener("click", click);
    byId(id).addEventListener("pointerover", point);
    byId(id).addEventListener("pointermove", point);
    byId(id).addEventListener("pointerleave", () => hover(null));
  }
  addEventListener("pointerdown", (event) => around(event, "header") || openMenu());
}
