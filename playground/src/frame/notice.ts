// One line at the top, for what happened to the work as a whole.

import { byId } from "../dom";

/** An empty text hides it. */
export function notify(text: string) {
  byId("notice").hidden = !text;
  byId("notice-text").textContent = text;
}

byId("notice-close").addEventListener("click", () => notify(""));
