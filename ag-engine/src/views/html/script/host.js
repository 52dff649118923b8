// Talks to the page that has this one in a frame, if one does. `docs/page.md` lists the messages.

/** @import { Data } from "./data.js" */
import { setTheme } from "./frame.js";

const isFramed = window.parent !== window;

export const isEmbedded = () => document.body.classList.contains("embedded");

/** @param {{ explorer: "ready" } | { explorer: "select", start: number, end: number }} message */
export function tellHost(message) {
  // A sandboxed frame cannot name its parent's origin.
  if (isFramed) window.parent.postMessage(message, "*");
}

/** @param {(data: Data) => void} show */
export function listenToHost(show) {
  addEventListener("message", ({ source, data: message }) => {
    if (!isFramed || source !== window.parent) return;
    if (message?.explorer === "show" && message.data?.nodes?.length) show(message.data);
    if (message?.explorer === "theme" && ["dark", "light"].includes(message.theme)) setTheme(message.theme);
    if (message?.explorer === "embed") document.body.classList.add("embedded");
  });
  tellHost({ explorer: "ready" });
}
