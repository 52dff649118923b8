// Makes the steps from their rows.

/** @import { Data } from "./data.js" */
/** @import { Attempt, Printed, Result, Step, Value } from "./types.js" */

/**
 * @param {Data} data
 * @param {Printed[]} texts
 * @param {Value[]} values
 */
export function readSteps(data, texts, values) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {(value: Value, attempt: Attempt | null) => void} */
  const addStep = (value, attempt) => {
    const step = { index: steps.length, value, attempt };
    if (!value.steps.length) value.due = step.index;
    steps.push(step);
    value.steps.push(step);
  };
  for (const row of data.steps) {
    if (typeof row === "number") {
      const value = values[row];
      if (!value.isPassedOn && (value.results.length || value.targets.length)) addStep(value, null);
      continue;
    }
    const fixedPoint = { rounds: row.at(-1)?.[1] ?? 0, end: steps.length + row.length };
    /** @type {Map<string, Result>} */
    const latest = new Map();
    for (const [value, round, given, text] of row) {
      const result = { given: texts[given].content, text: texts[text] };
      const call = `${value} ${given}`;
      addStep(values[value], { fixedPoint, round, result, before: latest.get(call) ?? null });
      latest.set(call, result);
    }
  }
  // What is only passed on appears together with what it is passed from, which is nearer the root.
  const passed = values.filter(({ isPassedOn }) => isPassedOn).sort((a, b) => a.node.depth - b.node.depth);
  for (const value of passed) value.due = value.reads.at(0)?.due ?? -1;
  return steps;
}
