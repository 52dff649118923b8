// The source pane: the input in pieces that can be marked, with diagnostics under their lines.

/** @import { Diagnostic, DiagnosticLabel, TreeNode } from "./types.js" */
import { around, byId, element } from "./dom.js";
import { firstIndex } from "./lists.js";
import { model } from "./model.js";
import { decode, fileOf, input, lineOf } from "./positions.js";
import { nodeCovering } from "./read_nodes.js";
import { visible } from "./text.js";

// A browser lays out only the blocks that are in view.
const BLOCK_LINES = 100;

/** @typedef {{ start: number, end: number, span: HTMLElement }} Piece */

/** @type {Piece[]} In order. No token, diagnostic or line begins or ends inside one. */
let pieces = [];
/** @type {Record<"chosen" | "hover", Piece[]>} */
let marked = { chosen: [], hover: [] };
/** @type {WeakMap<EventTarget, Piece>} */
const pieceOf = new WeakMap();
/** @type {WeakMap<EventTarget, Diagnostic>} */
const diagnosticOf = new WeakMap();

export function drawSource() {
  const { bytes, lineStarts } = input;
  pieces = [];
  marked = { chosen: [], hover: [] };
  const isBoundary = new Uint8Array(bytes.length + 1);
  for (const { start, end } of [...model.nodes, ...model.diagnostics]) isBoundary[start] = isBoundary[end] = 1;
  const messages = Map.groupBy(model.diagnostics.filter(({ start }) => start <= bytes.length), ({ start }) => lineOf(start));
  const blocks = [];
  for (let line = 0; line < lineStarts.length; line++) {
    if (line % BLOCK_LINES === 0) blocks.push(element("div", lineStarts.length > BLOCK_LINES ? "block" : ""));
    const { name, firstLine } = fileOf(line);
    if (name && line === firstLine) blocks[blocks.length - 1].append(element("div", "file-name", name));
    blocks[blocks.length - 1].append(drawSourceLine(line, isBoundary), ...(messages.get(line) ?? []).map(drawMessage));
  }
  for (const { start, end, severity } of model.diagnostics) {
    for (const piece of piecesIn(start, end)) piece.span.classList.add(severity);
  }
  byId("source").style.setProperty("--gutter", `${String(lineStarts.length).length + 3.3}ch`);
  byId("source").replaceChildren(...blocks);
}

/**
 * @param {number} index
 * @param {Uint8Array} isBoundary
 */
function drawSourceLine(index, isBoundary) {
  const { bytes, lineStarts } = input;
  const line = element("div", "line");
  line.dataset.number = String(index - fileOf(index).firstLine + 1);
  let [start, end] = [lineStarts[index], bytes.length];
  if (index + 1 < lineStarts.length) {
    end = lineStarts[index + 1] - 1;
    if (bytes[end - 1] === 13) end--;
  }
  for (let at = start + 1; at <= end; at++) {
    if (at < end && !isBoundary[at]) continue;
    const piece = { start, end: at, span: element("span", "", visible(decode(start, at))) };
    pieces.push(piece);
    pieceOf.set(piece.span, piece);
    line.append(piece.span);
    start = at;
  }
  return line;
}

/** @param {Diagnostic} diagnostic */
export function drawMessage(diagnostic) {
  const { severity, code, labels, notes, advice } = diagnostic;
  const headline = `${severity}${code === null ? "" : `[${code}]`}: ${diagnostic.message}`;
  const remarks = [...advice.map((line) => `help: ${line}`), ...notes.map((note) => `note: ${note}`)];
  const message = element("div", `message ${severity}`, visible(headline),
    ...labels.map(drawDiagnosticLabel),
    ...remarks.map((remark) => element("div", "remark", visible(remark))));
  diagnosticOf.set(message, diagnostic);
  return message;
}

/**
 * A button that leads to the label's node. `pointer.js` follows it.
 *
 * @param {DiagnosticLabel} label
 */
function drawDiagnosticLabel({ message, place, node }) {
  const made = element("button", "elsewhere", visible(`${place}: ${message}`));
  made.dataset.node = String(node.id);
  return made;
}

/** @type {(start: number, end: number) => Piece[]} */
const piecesIn = (start, end) => pieces.slice(firstIndex(pieces, (piece) => piece.start >= start), firstIndex(pieces, (piece) => piece.end > end));

/**
 * Moves a mark to a node's text.
 *
 * @param {"chosen" | "hover"} mark
 * @param {TreeNode | null} node
 */
export function markSource(mark, node) {
  const [before, after] = [marked[mark], node ? piecesIn(node.start, node.end) : []];
  /** @type {(run: Piece[], piece: Piece) => boolean} */
  const lacks = (run, piece) => !run.length || piece.start < run[0].start || piece.end > run[run.length - 1].end;
  for (const piece of before) if (lacks(after, piece)) piece.span.classList.remove(mark);
  for (const piece of after) if (lacks(before, piece)) piece.span.classList.add(mark);
  marked[mark] = after;
}

/**
 * Brings the text at an offset into view, with room below it for a message.
 * `scrollIntoView` would also scroll a page that has this one in a frame.
 *
 * @param {number} offset
 */
export function revealSource(offset) {
  const pane = byId("source");
  const piece = pieces.at(firstIndex(pieces, ({ end }) => end > offset)) ?? pieces.at(-1);
  const scroll = () => {
    if (!piece) return;
    const [text, room] = [piece.span.getBoundingClientRect(), pane.getBoundingClientRect()];
    const isInView = text.top >= room.top && text.bottom <= room.bottom - room.height / 4;
    if (!isInView) pane.scrollTop += text.top - room.top - room.height / 4;
  };
  scroll();
  // Blocks that come into view get their real heights.
  if (input.lineStarts.length > BLOCK_LINES) requestAnimationFrame(scroll);
}

/** @param {Event} event */
export function diagnosticUnder(event) {
  const message = around(event, ".message");
  return (message && diagnosticOf.get(message)) ?? null;
}

/** @param {Event} event */
export function nodeUnder(event) {
  const piece = event.target && pieceOf.get(event.target);
  return piece ? nodeCovering(model.root, piece.start, piece.end) : diagnosticUnder(event)?.node ?? null;
}
