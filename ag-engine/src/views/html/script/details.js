// The details pane.

import { canBeRow } from "./boxes.js";
import { byId } from "./dom.js";
import { hint, section, valueLinks } from "./links.js";
import { model } from "./model.js";
import { nodeDetails } from "./node_details.js";
import { state } from "./state.js";
import { valueDetails } from "./value_details.js";

export function drawDetails() {
  const pane = byId("details");
  const hadFocus = document.hasFocus() && pane.contains(document.activeElement);
  const parts = state.value ? valueDetails(state.value) : state.node ? nodeDetails(state.node) : introduction();
  pane.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
  pane.scrollTop = 0;
  // The link that was followed is gone, and the keyboard must not lose its place.
  if (hadFocus) pane.focus({ preventScroll: true });
}

function introduction() {
  const shown = model.root.values.filter((value) => value.isShown && canBeRow(value));
  const results = shown.toSorted((a, b) => Number(a.role === "inherited") - Number(b.role === "inherited"));
  return [
    section("values", "Values at the root", ...valueLinks(results)),
    hint("Click a value to see its equation, what it read and what reads it. Drag to pan, and scroll or pinch to zoom."),
  ];
}
