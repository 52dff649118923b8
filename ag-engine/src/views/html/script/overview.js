// Draws a tree that is too far out to read as a map: outlines, and tags wherever there is room.

/** @import { TreeNode, Value } from "./types.js" */
import { rowText, textWidth } from "./boxes.js";
import { camera, inView, viewX, viewY } from "./camera.js";
import { classes, shape } from "./dom.js";
import { drawEdges } from "./edges.js";
import { thinned } from "./lists.js";
import { model } from "./model.js";
import { state } from "./state.js";
import { shortened } from "./text.js";
import { excerpt, isPending, worstSeverity } from "./wording.js";

const MAX_OUTLINES = 4000;
const MAX_TAGS = 300;
// The tags of a larger tree quote the input, to find the way by. Those of a smaller one have values.
const SMALL_TREE = 120;
const TAG_CHARACTERS = 24;
const ROW_CHARACTERS = [14, 22, 32, 60];
const TAG_LINE = 13;
// The size of a tag's text, against a box's.
const TAG_TEXT = 11 / 13;

/** @typedef {{ text: string, value?: Value }} Line */
/** @typedef {{ lines: Line[], left: number, top: number, width: number, height: number }} Tag */

const isLargeTree = () => model.nodes.length > SMALL_TREE;

/** @param {TreeNode} node */
function onScreen({ box }) {
  const width = Math.max(2, box.width * camera.across);
  const height = Math.max(2, box.height * camera.down);
  return { left: viewX(box.x, camera.across) - width / 2, top: viewY(box.y, camera.down), width, height };
}

/**
 * @param {TreeNode[]} boxes
 * @param {TreeNode[]} edges
 */
export function drawOverview(boxes, edges) {
  const tags = placeTags(boxes);
  const untagged = boxes.filter((node) => !tags.has(node));
  const faulty = untagged.filter(({ diagnostics }) => diagnostics.length);
  return [
    drawEdges(edges, camera.across, camera.down),
    drawOutlines("", untagged),
    drawOutlines("found", untagged.filter((node) => state.found.has(node))),
    ...[...tags].map(([node, tag]) => drawTag(node, tag)),
    drawOutlines(`faulty ${worstSeverity(faulty.flatMap(({ diagnostics }) => diagnostics))}`, faulty),
    drawOutlines("chosen", untagged.filter((node) => node === state.node)),
    drawOutlines("pointed", []),
  ];
}

/** @param {TreeNode[]} nodes */
export function outlinePath(nodes) {
  const outline = (/** @type {TreeNode} */ node) => {
    const { left, top, width, height } = onScreen(node);
    return `M${left} ${top}h${width}v${height}h${-width}z`;
  };
  return thinned(nodes, MAX_OUTLINES).map(outline).join("");
}

/** @type {(kind: string, nodes: TreeNode[]) => Element} */
const drawOutlines = (kind, nodes) => shape("path", { class: `overview ${kind}`, d: outlinePath(nodes) });

/**
 * Nodes with larger subtrees choose first.
 *
 * @param {TreeNode[]} boxes
 */
function placeTags(boxes) {
  /** @type {Map<TreeNode, Tag>} */
  const tags = new Map();
  const candidates = boxes.toSorted((a, b) => b.size - a.size).slice(0, MAX_TAGS);
  // A literal goes without its quotes, since it has the least room.
  const name = (/** @type {TreeNode} */ { label }) => ({ text: shortened(label.replace(/^"(\S+)"$/, "$1"), TAG_CHARACTERS) });
  if (isLargeTree()) {
    // A node that is nearly all of its parent tells nothing new.
    for (const node of candidates.filter(({ size, parent }) => !parent || size < 0.8 * parent.size)) {
      const quotation = { text: excerpt(node, TAG_CHARACTERS) };
      placeTag(tags, node, node.kind === "nonterminal" && quotation.text ? [name(node), quotation] : [name(node)]);
    }
    return tags;
  }
  for (const node of candidates) placeTag(tags, node, [name(node)]);
  // A few characters of each value come first, and then more wherever there is still room.
  for (const limit of ROW_CHARACTERS) {
    for (const node of candidates) {
      const rows = node.box.rows.map((value) => ({ text: shortened(rowText(value).join(""), limit), value }));
      const lines = [name(node), ...rows];
      const least = Math.max(2, tags.get(node)?.lines.length ?? 0);
      // Synthesized values come last, and say the most.
      while (lines.length >= least && !placeTag(tags, node, lines)) lines.splice(1, 1);
    }
  }
  return tags;
}

/**
 * Gives a node this tag, unless it would touch another node's.
 *
 * @param {Map<TreeNode, Tag>} tags
 * @param {TreeNode} node
 * @param {Line[]} lines
 */
function placeTag(tags, node, lines) {
  const outline = onScreen(node);
  const centre = outline.left + outline.width / 2;
  if (centre < 0 || centre > camera.width) return false;
  const width = Math.max(...lines.map(({ text }) => textWidth(text))) * TAG_TEXT + 8;
  const height = lines.length * TAG_LINE + 4;
  const left = Math.max(2, Math.min(centre - width / 2, camera.width - width - 2));
  const { top } = outline;
  if (top + height > camera.height) return false;
  // A large tree needs gaps, for its shape to show.
  const gap = isLargeTree() ? 10 : 2;
  for (const [owner, other] of tags) {
    const isBeside = left > other.left + other.width + gap || other.left > left + width + gap;
    const isAboveOrBelow = top > other.top + other.height + gap || other.top > top + height + gap;
    if (owner !== node && !isBeside && !isAboveOrBelow) return false;
  }
  tags.set(node, { lines, left, top, width, height });
  return true;
}

/**
 * @param {TreeNode} node
 * @param {Tag} tag
 */
function drawTag(node, { lines, left, top, width, height }) {
  const drawLine = (/** @type {Line} */ { text, value }, /** @type {number} */ index) => {
    const place = { x: width / 2, y: (index + 1) * TAG_LINE - 1 };
    if (!value) return shape("text", { ...place, class: index ? "note" : "label" }, text);
    const flags = { value, [value.role]: true, pending: isPending(value) };
    return shape("text", { ...place, class: classes(flags), "data-value": value.id }, text);
  };
  const flags = {
    node, tag: true, [node.kind]: true, computed: node.isComputed,
    chosen: node === state.node, found: state.found.has(node),
    [`faulty ${worstSeverity(node.diagnostics)}`]: node.diagnostics.length,
  };
  return shape("g", { class: classes(flags), transform: `translate(${left} ${top})`, "data-node": node.id },
    shape("rect", { class: "box", width, height, rx: 4 }),
    ...lines.map(drawLine),
  );
}

/**
 * The node whose outline is nearest a point of the pane. An outline is too small to have to hit.
 *
 * @param {number} x
 * @param {number} y
 */
export function nearestNode(x, y) {
  let nearest = null;
  let least = Infinity;
  for (const node of inView().boxes) {
    const { left, top, width, height } = onScreen(node);
    const distance = Math.hypot(Math.max(0, left - x, x - left - width), Math.max(0, top - y, y - top - height));
    if (distance < least) [nearest, least] = [node, distance];
  }
  return nearest;
}
