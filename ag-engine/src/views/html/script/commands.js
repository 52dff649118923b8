// What the buttons of the bars and the keys do.

import { fitTree, pan, zoom } from "./camera.js";
import { around, byId, inputById } from "./dom.js";
import { isAnyMenuOpen, openMenu, switchTheme, toggleMenu } from "./frame.js";
import { isEmbedded } from "./host.js";
import { layout } from "./layout.js";
import { firstIndex } from "./lists.js";
import { model } from "./model.js";
import { chooseNothing, goTo, nextDiagnostic, nextValue, stepTo, toggleFold, unfoldAll } from "./selection.js";
import { state } from "./state.js";
import { drawTree } from "./tree.js";

const PAN_STEP = 80;
const ZOOM_STEP = 1.3;

/** @typedef {() => unknown} Action */

/** @param {Action} action */
const redrawing = (action) => () => {
  action();
  drawTree();
};

/** @type {[id: string, keys: string[], action: Action][]} Each has a button with this id. */
const COMMANDS = [
  // From the end, a step starts again.
  ["forward", ["n"], () => stepTo(state.step % (model.steps.length || 1) + 1)],
  ["back", ["p"], () => stepTo(state.step - 1)],
  ["zoom-in", ["+", "="], redrawing(() => zoom(ZOOM_STEP))],
  ["zoom-out", ["-"], redrawing(() => zoom(1 / ZOOM_STEP))],
  ["fit", ["0"], redrawing(fitTree)],
  ["unfold", ["u"], unfoldAll],
  ["problems", ["d"], nextDiagnostic],
  ["show", ["a"], () => toggleMenu("switches")],
  ["more", [], () => toggleMenu("tools")],
  ["theme", ["t"], () => isEmbedded() || switchTheme()],
  ["keys", ["?"], () => /** @type {HTMLDialogElement} */ (byId("help")).showModal()],
];

/** @type {Record<string, Action>} */
const PLAIN_KEYS = {
  ...Object.fromEntries(COMMANDS.flatMap(([, keys, action]) => keys.map((key) => [key, action]))),
  v: nextValue,
  "/": () => inputById("search").focus(),
  Escape: () => (isAnyMenuOpen() ? openMenu() : chooseNothing()),
};

/** @type {Record<string, Action>} The slider has its own use for these. */
const MOVING_KEYS = {
  ArrowUp: () => goTo(state.node ? state.node.parent : model.root),
  ArrowDown: () => goTo(state.node ? state.node.children[0] : model.root),
  ArrowLeft: () => goTo(neighbour(-1)),
  ArrowRight: () => goTo(neighbour(1)),
  Home: () => goTo(model.root),
};

/** @type {Record<string, Action>} */
const PANNING_KEYS = {
  ArrowUp: redrawing(() => pan(0, -PAN_STEP)),
  ArrowDown: redrawing(() => pan(0, PAN_STEP)),
  ArrowLeft: redrawing(() => pan(-PAN_STEP, 0)),
  ArrowRight: redrawing(() => pan(PAN_STEP, 0)),
};

/** @param {1 | -1} direction */
function neighbour(direction) {
  const { node } = state;
  if (document.activeElement === byId("source")) {
    const at = node ? model.tokens.indexOf(node) : -1;
    return model.tokens[at >= 0 ? at + direction : firstIndex(model.tokens, ({ start }) => start >= (node?.start ?? 0))];
  }
  if (!node) return model.root;
  const level = layout.levels[node.depth];
  return level[level.indexOf(node) + direction];
}

/**
 * A key works wherever the focus is, unless what has the focus needs it.
 *
 * @param {KeyboardEvent} event
 * @returns {Action | undefined}
 */
function actionOf(event) {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (around(event, "#search") || document.querySelector("dialog[open]")) return undefined;
  if (key === "Enter" || key === " ") return around(event, "button, input") ? undefined : () => toggleFold(state.node ?? model.root);
  if (key in MOVING_KEYS && around(event, "#progress")) return undefined;
  return (event.shiftKey ? PANNING_KEYS : MOVING_KEYS)[key] ?? PLAIN_KEYS[key];
}

export function listenToCommands() {
  for (const [id, , action] of COMMANDS) byId(id).addEventListener("click", action);
  // A form could close a dialog, but not in a sandboxed frame.
  for (const dialog of document.querySelectorAll("dialog")) dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  byId("progress").addEventListener("input", () => stepTo(inputById("progress").valueAsNumber));
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
