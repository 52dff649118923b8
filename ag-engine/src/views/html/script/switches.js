// The menu of switches for which attributes the boxes show.

/** @import { Value } from "./types.js" */
import { canBeRow, isSwitchedOn } from "./boxes.js";
import { byId, element, inputById } from "./dom.js";
import { model } from "./model.js";
import { resizeBoxes } from "./selection.js";
import { state } from "./state.js";
import { visible } from "./text.js";

const valuesByName = () => Map.groupBy(model.values.filter(canBeRow), ({ name }) => name);

export function drawSwitches() {
  const isLocal = (/** @type {Value[]} */ values) => values.every(({ role }) => role === "local");
  const groups = [...valuesByName()].sort(([a, first], [b, second]) => Number(isLocal(first)) - Number(isLocal(second)) || a.localeCompare(b));
  byId("attributes").replaceChildren(...groups.map(([name, values]) => drawSwitch(name, values)));
}

/**
 * @param {string} name
 * @param {Value[]} values
 */
function drawSwitch(name, values) {
  const box = element("input", "");
  box.type = "checkbox";
  box.checked = values.some(isSwitchedOn);
  // `--only` can name the attribute of one symbol.
  box.indeterminate = box.checked && values.some((value) => value.role !== "local" && !isSwitchedOn(value));
  box.addEventListener("change", () => {
    state.switched.set(name, box.checked);
    resizeBoxes();
  });
  const roles = new Set(values.map(({ role }) => role));
  return element("label", roles.size === 1 ? values[0].role : "", box, visible(name));
}

/** @param {boolean} isOn */
function switchAll(isOn) {
  for (const name of valuesByName().keys()) state.switched.set(name, isOn);
  drawSwitches();
  resizeBoxes();
}

export function listenToSwitches() {
  byId("show-all").addEventListener("click", () => switchAll(true));
  byId("show-none").addEventListener("click", () => switchAll(false));
  inputById("copies").addEventListener("change", () => {
    state.showsCopies = inputById("copies").checked;
    resizeBoxes();
  });
}
