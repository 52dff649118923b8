// The dependency graph, as the picture and the text of `agc graph`.

import { element } from "../dom";
import { type Tab, pictures, section } from "./tab";

/** A browser takes too long over a larger picture. */
const MAX_SVG_LENGTH = 3_000_000;

export const graphTab: Tab<{ svg: string; text: string }> = {
  hint: "An arrow leads from a value to each value that needs it.",
  choice: ["scope", "Graph of"],
  files: () => pictures("The graph", "graph"),
  show(panel, { svg, text }) {
    const old = panel.querySelector("img");
    if (old) URL.revokeObjectURL(old.src);
    const tooLarge = element("p", "faint", "This graph is too large to draw here. Download it, or shorten the input.");
    const drawn = svg.length > MAX_SVG_LENGTH ? tooLarge : picture(svg, Boolean(panel.querySelector(".whole")));
    panel.replaceChildren(drawn, section("As text", element("pre", "", text)));
  },
};

/** As an image, in which nothing can run. */
function picture(svg: string, isWhole: boolean): HTMLElement {
  const image = element("img");
  image.alt = "The dependency graph. The text below says the same.";
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const frame = element("button", isWhole ? "picture whole" : "picture", image);
  frame.title = "Switch between fitted and full size";
  frame.addEventListener("click", () => frame.classList.toggle("whole"));
  return frame;
}
