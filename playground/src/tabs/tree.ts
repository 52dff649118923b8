// The tree: the page of `--format html` in a frame, which is told of each new tree.

import { element } from "../dom";
import { type Tab, pictures } from "./tab";

interface Listener {
  /** A node was chosen. The offsets are bytes of `input`. */
  selected(start: number, end: number, input: string): void;
}

export function treeTab(explorer: string, listener: Listener): Tab<string> & { setTheme(theme: string): void } {
  const frame = element("iframe");
  frame.title = "The tree";
  // With no origin of its own it cannot reach the work that this page keeps.
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = explorer;

  let isReady = false;
  let theme = "";
  let shown = { data: "", input: "" };
  const tell = (message: object) => isReady && frame.contentWindow?.postMessage(message, "*");
  const tellTree = () => tell({ explorer: "show", data: JSON.parse(shown.data) });

  addEventListener("message", ({ source, data: message }) => {
    if (!source || source !== frame.contentWindow) return;
    if (message.explorer === "select") listener.selected(message.start, message.end, shown.input);
    if (message.explorer !== "ready") return;
    isReady = true;
    tell({ explorer: "embed" });
    tell({ explorer: "theme", theme });
    tellTree();
  });

  return {
    hint: "Click a value to see how it was computed.",
    files: () => [
      ...pictures("The tree", "tree"),
      { title: "The tree with its dependencies, as SVG", format: "arrows", name: "tree-arrows.svg" },
      { title: "The tree as a page to explore", format: "html", name: "tree.html" },
    ],
    show(panel, data, { input }) {
      if (!frame.isConnected) panel.append(frame);
      if (data === shown.data) return;
      shown = { data, input };
      tellTree();
    },
    setTheme(chosen) {
      theme = chosen;
      tell({ explorer: "theme", theme });
    },
  };
}
