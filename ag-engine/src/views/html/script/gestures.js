// Dragging pans the tree, and the wheel or a pinch zooms it.

import { pan, zoom } from "./camera.js";
import { byId } from "./dom.js";
import { drawTree } from "./tree.js";

// A hand that shakes by fewer pixels is still clicking.
const TREMOR = { mouse: 4, finger: 10 };

/** @type {(a: MouseEvent, b: MouseEvent) => number} */
const distanceBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * Where an event is in the tree's pane.
 *
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function pointOf({ clientX, clientY }) {
  const { left, top } = byId("tree").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export function listenToGestures() {
  const pane = byId("tree");
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let hasMoved = false;
  pane.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    hasMoved = false;
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    if (!hasMoved && distanceBetween(last, event) < TREMOR[event.pointerType === "touch" ? "finger" : "mouse"]) return;
    // Redrawing removes what a finger came down on, and the pane must go on hearing of it.
    if (!hasMoved && event.isTrusted) for (const id of pointers.keys()) pane.setPointerCapture(id);
    hasMoved = true;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (other) zoom(distanceBetween(event, other) / (distanceBetween(last, other) || 1), ...pointOf(other));
    else pan(last.clientX - event.clientX, last.clientY - event.clientY);
    pointers.set(event.pointerId, event);
    drawTree();
  });
  addEventListener("pointerup", ({ pointerId }) => pointers.delete(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  pane.addEventListener("click", (event) => {
    if (hasMoved) event.stopImmediatePropagation();
    hasMoved = false;
  }, true);
  pane.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
    zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), ...pointOf(event));
    drawTree();
  }, { passive: false });
}
