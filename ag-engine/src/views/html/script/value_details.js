// The details of a value: its equation, what it read and what reads it.

/** @import { Step, Value } from "./types.js" */
import { element } from "./dom.js";
import { hint, link, links, nodeLink, section, statement, titleAt, valueLink, valueLinks } from "./links.js";
import { model } from "./model.js";
import { drawMessage } from "./source.js";
import { state } from "./state.js";
import { visible } from "./text.js";
import { wholeValue } from "./whole_value.js";
import { isPending, isUnneeded, roundName } from "./wording.js";

/** @param {Value} value */
const isCollection = (value) => value.role === "synthesized" && !value.equation && model.data.isOnDemand;

/** @param {Value} value */
export function valueDetails(value) {
  const hasText = value.role !== "check" && value.role !== "child";
  const remark = hasText ? remarkOn(value) : "";
  const head = section("head", titleAt(kindOf(value), value.node),
    ...(hasText ? wholeValue(value) : []),
    ...value.diagnostics.map(drawMessage),
    ...(remark ? [hint(remark)] : []),
  );
  const isChild = value.role === "child";
  return [
    head,
    equationSection(value),
    isChild && value.targets.length > 0 && section("targets", "It computed", ...links(value.targets, nodeLink)),
    (!isChild || value.reads.length > 0) && readsSection(value),
    isChild && copiedSection(value),
    value.source && value.source !== value.reads[0] && section("origin", "It is only a copy of", valueLink(value.source)),
    !isChild && value.targets.length > 0 && section("targets", "It refers to", ...links(value.targets, nodeLink)),
    value.steps.some(({ attempt }) => attempt) && section("rounds", "Its rounds", ...links(value.steps, stepLink)),
    (hasText || value.readers.length > 0) && readersSection(value),
  ];
}

/** @param {Value} value */
function kindOf(value) {
  if (value.role === "check") {
    if (value.readers.length) return "Contribution";
    return value.diagnostics.length || /\b(ensure|error|warning)!/.test(value.equation) ? "Check" : "Action";
  }
  if (value.end) return value.role === "inherited" ? "Entering along a chain" : "Leaving along a chain";
  if (isCollection(value)) return "Collection";
  return value.role[0].toUpperCase() + value.role.slice(1);
}

/**
 * Why it has no value, or what the current step has done to it.
 *
 * @param {Value} value
 */
function remarkOn(value) {
  const step = model.steps.at(state.step - 1);
  if (state.step > 0 && step?.value === value && step.attempt) {
    const { round, before, result } = step.attempt;
    if (!round) return "Starting value. It is on a cycle, so it is read before it is computed.";
    const outcome = !before ? "its first value" : before.text === result.text ? "unchanged" : "changed";
    return `${roundName(step.attempt)} towards a fixed point: ${outcome}.`;
  }
  if (value.results.length) return "";
  if (isUnneeded(value)) return "It is computed on demand, and nothing asked for it.";
  if (value.diagnostics.length) return "Its equation failed.";
  if (value.role === "local" && value.node.values.some((other) => other.name === value.name && other.results.length)) {
    return "Another rule assigns it again, and only the last value is kept.";
  }
  return model.data.hasFailed ? "The evaluation stopped before it got here." : "No rule gave it a value.";
}

/** @param {Value} value */
function equationSection(value) {
  const title = value.generated ? `Equation (${value.generated})` : value.role === "check" ? "Statement" : "Equation";
  if (value.equation) {
    const place = value.owner ? [hint(`in ${visible(value.owner.production)}`)] : [];
    return section("rule", title, element("pre", "equation", visible(value.equation)), ...place);
  }
  if (isCollection(value)) return section("rule", title, hint("It starts as its declaration says, and += statements add to it."));
  const isGiven = value.role === "inherited" && !value.node.parent;
  return section("rule", title, hint(isGiven ? "None: its declaration or the caller gives it." : "None in this production."));
}

/** @param {Value} value */
function readsSection(value) {
  if (isCollection(value)) {
    const contributions = value.reads.length || value.lost.reads ? valueLinks(value.reads, value.lost.reads) : [hint("Nothing")];
    return section("reads", "It read the statements that add to it", ...contributions);
  }
  const isEarly = !isPending(value) && value.steps.length > 0 && value.reads.some(isPending);
  const excuse = isEarly ? [hint("… comes later: the equation did not read it yet, or read it with other arguments.")] : [];
  return section("reads", "It read", ...valueLinks(value.reads, value.lost.reads), ...excuse);
}

/** @param {Value} value */
function readersSection(value) {
  const title = value.role === "check" ? "It adds to" : "It is read by";
  return section("readers", title, ...valueLinks(value.readers, value.lost.readers));
}

/** @param {Value} child */
function copiedSection(child) {
  const originals = child.node.children.filter((node) => node.isOriginal && node.kind === "nonterminal");
  return originals.length > 0 && section("originals", "The originals of this node", ...links(originals, nodeLink));
}

/** @param {Step} step */
function stepLink({ index, value, attempt }) {
  const className = `${value.role} ${index === state.step - 1 ? "current" : ""}`;
  const name = attempt ? roundName(attempt).toLowerCase() : "";
  return link({ step: index }, className, name, ...statement(value, attempt ? [attempt.result] : value.results));
}
