// The classes of the rules and of the grammar, with the reasons.

import { capitalised, element, plural, prose } from "../dom";
import { CHOICES, type Work } from "../work/work";
import { type Tab, section, verdict } from "./tab";

/** As `agc check --format json` has them. */
interface Attributes {
  class: string | null;
  meaning: string;
  why: string | null;
  s_attributed: boolean | null;
  l_attributed: boolean | null;
  s_attributed_reason: { text: string } | null;
  l_attributed_reason: { text: string } | null;
  as_read: string | null;
}

interface Classes {
  attributes: Attributes | null;
  /** For a Rust spec, what `agc check` prints. */
  report: string | null;
  /** Null where the table would be too large. */
  parsing: Record<Work["table"], { conflicts: number; states?: number } | null>;
}

export const classTab: Tab<Classes> = {
  hint: "Is it S-attributed? L-attributed? LL(1)? LR(1)?",
  show(panel, { attributes, report, parsing }) {
    const parts = [section("The grammar", element("div", "cards small", tables(parsing)))];
    if (attributes?.class) parts.unshift(section("The rules", element("div", "cards", rules(attributes, attributes.class))));
    if (attributes?.as_read) parts.push(section("How it was read", element("pre", "", attributes.as_read)));
    if (report) parts.push(section("How it would be evaluated", element("pre", "", report)));
    panel.replaceChildren(...parts);
  },
};

function rules(found: Attributes, name: string): HTMLElement[] {
  const why = found.why && name !== "circular" ? ` It is ${found.why}.` : "";
  return [
    verdict("S-attributed?", found.s_attributed, ...prose(found.s_attributed_reason?.text ?? "")),
    verdict("L-attributed?", found.l_attributed, ...prose(found.l_attributed_reason?.text ?? "")),
    element("div", "card", element("h4", "", `Class: ${capitalised(name)}`), element("p", "", prose(found.meaning + why))),
  ];
}

function tables(parsing: Classes["parsing"]): HTMLElement[] {
  return Object.entries(CHOICES.table).map(([method, title]) => {
    const counts = parsing[method as Work["table"]];
    if (!counts) return verdict(title, null, "too many states");
    const states = counts.states ? [element("br"), plural(counts.states, "state")] : [];
    return verdict(title, counts.conflicts === 0, plural(counts.conflicts, "conflict"), ...states);
  });
}
