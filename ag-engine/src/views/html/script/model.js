// The tree that the page shows, as linked objects.

/** @import { Data } from "./data.js" */
/** @import { Model } from "./types.js" */
import { nodeCovering, readNodes } from "./read_nodes.js";
import { readSteps } from "./read_steps.js";
import { readValues } from "./read_values.js";

/** @type {Model} Nothing looks at it before the first `readModel`. */
export let model;

/** @param {Data} data */
export function readModel(data) {
  const texts = readTexts(data);
  const nodes = readNodes(data, texts);
  const values = readValues(data, texts, nodes);
  const root = nodes[0];
  const tokens = nodes.filter((node) => node.kind === "token" && !node.isComputed).sort((a, b) => a.start - b.start);
  const wording = (/** @type {number} */ text) => texts[text].content + (texts[text].isCut ? "…" : "");
  const diagnostics = data.diagnostics.map(([severity, start, end, message, cause, extras = {}]) => ({
    severity, start, end,
    message: wording(message),
    node: nodeCovering(root, start, end),
    cause: cause === null ? null : values[cause],
    code: extras.code === undefined ? null : wording(extras.code),
    labels: (extras.labels ?? []).map(([start, end, message, place]) => ({
      message: wording(message), place: wording(place), node: nodeCovering(root, start, end),
    })),
    notes: (extras.notes ?? []).map(wording),
    advice: (extras.advice ?? []).map(wording),
  }));
  for (const diagnostic of diagnostics) {
    diagnostic.node.diagnostics.push(diagnostic);
    diagnostic.cause?.diagnostics.push(diagnostic);
  }
  model = { data, root, nodes, tokens, values, steps: readSteps(data, texts, values), diagnostics };
}

/** @param {Data} data */
function readTexts({ texts, pieces, cutTexts }) {
  const cut = new Set(cutTexts);
  return texts.map((text, index) => ({
    content: typeof text === "string" ? text : text.map(([first, count]) => pieces.slice(first, first + count).join("")).join(""),
    isCut: cut.has(index),
  }));
}
