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
  const diagnostics = data.diagnostics.map(([severity, start, end, message, cause]) => ({
    severity, start, end,
    message: texts[message].content + (texts[message].isCut ? "…" : ""),
    node: nodeCovering(root, start, end),
    cause: cause === null ? null : values[cause],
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
