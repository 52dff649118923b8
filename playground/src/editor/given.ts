// A field for each attribute that the root inherits, as `--set` gives them to `agc`.

import { byId, element } from "../dom";

type Given = Record<string, string>;

export function showGiven(names: string[], given: Given, edited: (given: Given) => void) {
  const list = byId("given");
  list.hidden = names.length === 0;
  const fields = () => [...list.querySelectorAll("input")];
  // Making them again would take the focus from the one that is being typed in.
  if (names.join() === fields().map((field) => field.name).join()) return;
  list.replaceChildren("The root inherits", ...names.map((name) => {
    const field = element("input");
    field.name = name;
    field.value = Object.hasOwn(given, name) ? given[name] : "";
    field.placeholder = "a value";
    field.addEventListener("input", () => edited(Object.fromEntries(fields().map((own) => [own.name, own.value]))));
    return element("label", "", element("code", "", name), " = ", field);
  }));
}
