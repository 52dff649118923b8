// Makes the values from their rows, and links them to their nodes and to each other.

/** @import { Data, ValueRow } from "./data.js" */
/** @import { Printed, TreeNode, Value } from "./types.js" */

// Every call below a node may pass through it, so only so many are gathered there.
const MAX_PASSED_CALLS = 50;
const ROLE_ORDER = ["inherited", "synthesized", "local", "child", "check"];

/**
 * @param {Data} data
 * @param {Printed[]} texts
 * @param {TreeNode[]} nodes
 */
export function readValues(data, texts, nodes) {
  /** @type {(row: ValueRow, id: number) => Value} */
  const readValue = ([node, attribute, text, equation, generated, owner, , extras = {}], id) => {
    const [name, end, role, isShown] = data.attributes[attribute];
    const calls = (extras.calls ?? []).map(([given, result]) => ({ given: texts[given].content, text: texts[result] }));
    return {
      id, node: nodes[node], attribute, name, end, role, isShown,
      results: text === null ? calls : [{ given: "", text: texts[text] }],
      isPassedOn: extras.isPassedOn ?? false,
      equation: texts[equation].content,
      generated: texts[generated].content,
      owner: owner === null ? null : nodes[owner],
      targets: (extras.targets ?? []).map((target) => nodes[target]),
      lost: { calls: extras.lostCalls ?? 0, reads: extras.lostReads ?? 0, readers: extras.lostReaders ?? 0 },
      reads: [], readers: [], source: null, diagnostics: [], steps: [], due: -1,
    };
  };
  const values = data.values.map(readValue);
  for (const value of values) {
    const [, , , , , , reads] = data.values[value.id];
    value.node.values.push(value);
    value.reads = reads.map((read) => values[read]);
    for (const read of value.reads) read.readers.push(value);
    value.source = sourceOf(value);
  }
  for (const node of nodes.toReversed()) {
    node.values.sort((a, b) => ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role) || a.attribute - b.attribute);
    node.values.forEach(gatherCalls);
  }
  return values;
}

/**
 * A value is a copy if all it read was a namesake that prints the same.
 *
 * @param {Value} value
 */
function sourceOf({ name, reads, results }) {
  const [read, result] = [reads.at(0), results.at(0)];
  if (!read || !result || reads.length > 1 || result.given) return null;
  const isCopy = read.name === name && read.results[0]?.text === result.text && !result.text.isCut;
  return isCopy ? read.source ?? read : null;
}

/**
 * A `context` with parameters keeps a call only where it is made and where it is answered. This
 * shows it at the nodes between too, given that those below have been done.
 *
 * @param {Value} value
 */
function gatherCalls(value) {
  if (value.generated !== "context" || !(value.isPassedOn || value.results[0]?.given)) return;
  const known = new Set(value.results.map(({ given }) => given));
  for (const reader of value.readers.filter(({ generated }) => generated === "context")) {
    for (const result of reader.results) {
      if (known.has(result.given)) continue;
      known.add(result.given);
      if (value.results.length < MAX_PASSED_CALLS) value.results.push(result);
      else value.lost.calls++;
    }
  }
}
