// The bars around the panes, their menus and the theme.

import { byId, inputById } from "./dom.js";
import { model } from "./model.js";
import { state } from "./state.js";
import { counted } from "./text.js";
import { roundName, worstSeverity } from "./wording.js";

const MENUS = ["switches", "results", "tools"];

export function drawFrame() {
  const { data, diagnostics, nodes, steps } = model;
  document.title = `${data.name}: annotated tree`;
  byId("title").textContent = data.name;
  inputById("progress").max = String(steps.length);
  byId("legend-computed").hidden = !nodes.some((node) => node.isComputed);
  const shortfalls = Object.entries(data.omitted).filter(([, count]) => count).map(([noun, count]) => counted(count, noun));
  Object.assign(byId("omitted"), {
    hidden: !shortfalls.length,
    textContent: `This is more than one page holds. Left out: ${shortfalls.join(", ")}. The JSON format has the whole tree.`,
  });
  const bySeverity = [...Map.groupBy(diagnostics, ({ severity }) => severity)];
  Object.assign(byId("problems"), {
    hidden: !diagnostics.length,
    className: worstSeverity(diagnostics),
    textContent: bySeverity.map(([severity, found]) => counted(found.length, severity)).join(", "),
  });
}

export function drawProgress() {
  const { steps } = model;
  const step = steps[state.step - 1];
  // With rounds, a value has several steps.
  const noun = model.data.steps.some(Array.isArray) ? "step" : "value";
  inputById("progress").valueAsNumber = state.step;
  byId("count").textContent = `${state.step.toLocaleString("en")} of ${counted(steps.length, noun)}`;
  const attempt = state.step < steps.length || state.value === step?.value ? step?.attempt : null;
  byId("round").textContent = attempt ? roundName(attempt) : "";
}

/** @param {string} id */
export const isMenuOpen = (id) => byId(id).classList.contains("open");

/**
 * Opens one menu, or none, and closes the others.
 *
 * @param {string} [wanted]
 */
export function openMenu(wanted) {
  for (const id of MENUS) {
    byId(id).classList.toggle("open", id === wanted);
    document.querySelector(`button[aria-controls="${id}"]`)?.setAttribute("aria-expanded", String(id === wanted));
  }
}

export const isAnyMenuOpen = () => MENUS.some(isMenuOpen);

/** @param {string} id */
export const toggleMenu = (id) => openMenu(isMenuOpen(id) ? undefined : id);

/** @param {"dark" | "light"} theme */
export function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
}

export function switchTheme() {
  const { colorScheme } = document.documentElement.style;
  const isDark = colorScheme ? colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  setTheme(isDark ? "light" : "dark");
}
