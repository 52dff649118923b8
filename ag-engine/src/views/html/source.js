// The source pane: the input in pieces that can be marked, with diagnostics under their lines.

// A browser lays out only the blocks that are in view.
const BLOCK_LINES = 100;
const sourcePane = byId("source");

// In order. No token, diagnostic or line begins or ends inside a piece.
const pieces = [];
const lineStarts = [0];
const pieceOf = new Map(), diagnosticOf = new Map();
const marked = { chosen: [], hover: [] };

let sourceBytes;
// It drops a leading byte order mark, which has nothing to show.
const decoder = new TextDecoder();
const decode = (start, end) => decoder.decode(sourceBytes.subarray(start, end));

function visible(text) {
  const disruptive = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
  return text.replace(disruptive, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

function drawSource() {
  sourceBytes = new TextEncoder().encode(data.source);
  [pieces.length, lineStarts.length, marked.chosen, marked.hover] = [0, 1, [], []];
  pieceOf.clear();
  diagnosticOf.clear();
  const isBoundary = new Uint8Array(sourceBytes.length + 1);
  for (const spans of [nodes, diagnostics]) for (const { start, end } of spans) isBoundary[start] = isBoundary[end] = 1;
  sourceBytes.forEach((byte, at) => { if (byte === 10) lineStarts.push(at + 1); });
  const messages = Map.groupBy(diagnostics.filter(({ start }) => start <= sourceBytes.length), ({ start }) => lineOf(start));
  const blocks = [];
  lineStarts.forEach((start, index) => {
    if (index % BLOCK_LINES === 0) blocks.push(element("div", lineStarts.length > BLOCK_LINES ? "block" : ""));
    blocks.at(-1).append(drawLine(start, index, isBoundary), ...(messages.get(index) ?? []).map(drawMessage));
  });
  for (const { start, end, severity } of diagnostics) {
    for (const piece of piecesIn(start, end)) piece.span.classList.add(severity);
  }
  sourcePane.style.setProperty("--gutter", `${String(lineStarts.length).length + 3.3}ch`);
  sourcePane.replaceChildren(...blocks);
}

function drawLine(start, index, isBoundary) {
  const line = element("div", "line");
  line.dataset.number = index + 1;
  let end = sourceBytes.length;
  if (index + 1 < lineStarts.length) {
    end = lineStarts[index + 1] - 1;
    if (sourceBytes[end - 1] === 13) end--;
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

const messageElement = ({ severity, message }) => element("div", `message ${severity}`, `${severity}: ${message}`);

function drawMessage(diagnostic) {
  diagnostic.element = messageElement(diagnostic);
  diagnosticOf.set(diagnostic.element, diagnostic);
  return diagnostic.element;
}

const lineOf = (offset) => firstIndex(lineStarts, (start) => start > offset) - 1;

/** `LINE:COLUMN` as diagnostics count them, or nothing past the source that the page holds. */
function position(offset) {
  if (offset > sourceBytes.length) return "";
  const line = lineOf(offset);
  return `${line + 1}:${[...decode(lineStarts[line], offset)].length + 1}`;
}

function piecesIn(start, end) {
  return pieces.slice(firstIndex(pieces, (piece) => piece.start >= start), firstIndex(pieces, (piece) => piece.end > end));
}

/** Moves the mark `chosen` or `hover` to a node's text. */
function markSource(mark, node) {
  const [before, after] = [marked[mark], node ? piecesIn(node.start, node.end) : []];
  const lacks = (run, piece) => !run.length || piece.start < run[0].start || piece.end > run.at(-1).end;
  for (const piece of before) if (lacks(after, piece)) piece.span.classList.remove(mark);
  for (const piece of after) if (lacks(before, piece)) piece.span.classList.add(mark);
  marked[mark] = after;
}

function scrollToChosen() {
  marked.chosen[0]?.span.scrollIntoView({ block: "nearest" });
}

function nodeUnder(target) {
  const piece = pieceOf.get(target);
  return piece ? nodeCovering(piece.start, piece.end) : diagnosticOf.get(target)?.node;
}
