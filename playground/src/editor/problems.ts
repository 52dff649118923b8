// Below the input: how it went, in one line, and the list of faults.

import { button, byId, element, plural, prose } from "../dom";
import type { Answer, Fault, Fix, Place } from "../engine/protocol";
import type { Editor } from "./editor";

export type Editors = Record<Place["editor"], Editor>;

export function showProblems(editors: Editors, { faults, brief }: Pick<Answer, "faults" | "brief">) {
  editors.grammar.underline(faults);
  editors.input.underline(faults);
  byId("problems").replaceChildren(...faults.map((fault) => problem(editors, fault)));

  const errors = faults.filter((fault) => fault.severity === "error").length;
  const results = brief.map((line) => element("code", "", line));
  byId("status").className = errors ? "error" : "good";
  byId("status").replaceChildren(...(errors ? [`✗ ${plural(errors, "error")}`] : ["✓ Accepted", ...results]));
}

/** In place of an error, for an editor that is still empty. */
export function showPrompt(editors: Editors, prompt: string) {
  showProblems(editors, { faults: [], brief: [] });
  byId("status").className = "";
  byId("status").textContent = prompt;
}

function problem(editors: Editors, { severity, code, message, notes, help, places, fixes }: Fault): HTMLElement {
  const link = (place: Place) => {
    const editor = editors[place.editor];
    const label = place.label ? [": ", ...prose(place.label)] : [];
    return button([`${place.editor}, line ${editor.lineOf(place)}`, ...label], () => editor.goTo(place));
  };
  const offer = (fix: Fix) => button(["Fix: ", ...prose(fix.place.label)], () => editors[fix.place.editor].apply(fix));
  return element(
    "li",
    severity,
    element("p", "headline", prose(message), code ? [" ", element("span", "kind", code)] : []),
    [...notes, ...(help ? [help] : [])].map((note) => element("p", "", prose(note))),
    places.map(link),
    fixes.map(offer),
  );
}
