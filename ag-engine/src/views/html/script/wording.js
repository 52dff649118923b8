// What nodes and values are called, and how a value reads at the current step.

/** @import { Attempt, Diagnostic, Printed, Result, TreeNode, Value } from "./types.js" */
import { firstIndex } from "./lists.js";
import { model } from "./model.js";
import { decode } from "./positions.js";
import { state } from "./state.js";
import { abridged, counted, shortened } from "./text.js";

const BRIEF_CHARACTERS = 32;

/** @type {WeakMap<Printed, string>} */
const briefs = new WeakMap();

/** @param {Value} value */
export const isPending = (value) => value.due >= state.step;

/**
 * What it has at the current step, which within a fixed point may not be final.
 *
 * @param {Value} value
 */
export function currentResults(value) {
  if (isPending(value)) return [];
  const taken = firstIndex(value.steps, ({ index }) => index >= state.step);
  const attempt = value.steps[taken - 1]?.attempt;
  const isProvisional = attempt && state.step <= attempt.fixedPoint.end && state.step < model.steps.length;
  return isProvisional ? [attempt.result] : value.results;
}

/** @param {Value} value */
export const isUnneeded = (value) => !value.results.length && model.data.isOnDemand && !model.data.hasFailed;

/**
 * What stands for a value with nothing to see, or null if it has something.
 *
 * @param {Printed} text
 */
export function blankNote({ content }) {
  if (content.trim()) return null;
  return content ? `(blank: ${shortened(JSON.stringify(content), 20)})` : "(empty)";
}

/** @param {Value} value */
export const missingNote = (value) => (isPending(value) ? "…" : isUnneeded(value) ? "(not needed)" : "? (not computed)");

/** @param {Printed} text */
function brief(text) {
  const known = briefs.get(text) ?? (text.isCut ? shortened : abridged)(text.content, BRIEF_CHARACTERS);
  briefs.set(text, known);
  return known;
}

/**
 * A value on one line, in two parts: `name(arguments) = text`, and then the page's own words.
 *
 * @param {Value} value
 * @param {Result[]} results
 * @returns {[string, string]}
 */
export function summary(value, results = currentResults(value)) {
  const result = results.at(0);
  const start = `${value.name}${value.end}${shortened(result?.given ?? "", BRIEF_CHARACTERS)} = `;
  if (!result) return [start, missingNote(value)];
  const others = results.length > 1 ? ` +${counted(results.length - 1 + value.lost.calls, "call")}` : "";
  const blank = blankNote(result.text);
  return blank ? [start, blank + others] : [start + brief(result.text), others];
}

/** @param {TreeNode} node */
export const symbolOf = (node) => (node.kind === "token" ? node.label.replace(/(?<=^[^"]+) ".*/s, "") : node.label);

/**
 * What comes before the name of a value, away from its box.
 *
 * @param {Value} value
 */
export const qualifier = (value) => (value.role === "local" ? "let " : `${symbolOf(value.node)}.`);

/**
 * The start of the input under a node.
 *
 * @param {TreeNode} node
 * @param {number} limit
 */
export function excerpt({ start, end }, limit) {
  const text = decode(start, Math.min(end, start + 16 * limit));
  return shortened(text.replace(/\s+/g, " "), limit);
}

/** @param {Attempt} attempt */
export const roundName = ({ round, fixedPoint }) => (round ? `Round ${round} of ${fixedPoint.rounds}` : "Starting value");

/** @param {Diagnostic[]} diagnostics */
export const worstSeverity = (diagnostics) => (diagnostics.some(({ severity }) => severity === "error") ? "error" : "warning");
