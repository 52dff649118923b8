// Draws the part of the tree that is in view, so that the cost does not grow with the tree.

/** @import { TreeNode, Value } from "./types.js" */
import { drawArrows } from "./arrows.js";
import { PADDING, boxLabel, forFingers, rowText, sizes } from "./boxes.js";
import { camera, inView, isFarOut, viewX, viewY } from "./camera.js";
import { byId, classes, shape } from "./dom.js";
import { drawEdges } from "./edges.js";
import { drawOverview, outlinePath } from "./overview.js";
import { state } from "./state.js";
import { isPending, worstSeverity } from "./wording.js";

// With more boxes than this in view, the tree is drawn as an overview.
const MAX_BOXES = 500;

export const isOverview = () => byId("tree").classList.contains("far");

export function drawTree() {
  const { boxes, edges } = inView();
  const isFar = isFarOut() || boxes.length > MAX_BOXES;
  const parts = isFar ? drawOverview(boxes, edges) : [drawEdges(edges), ...boxes.map(drawNode), ...drawArrows()];
  byId("tree").classList.toggle("far", isFar);
  byId("scene").setAttribute("transform", `scale(${isFar ? 1 : camera.scale})`);
  byId("scene").replaceChildren(...parts);
  markHoveredBox();
}

/** @param {TreeNode} node */
function drawNode(node) {
  const { x, y, width, height, rows } = node.box;
  const flags = {
    node, [node.kind]: true, computed: node.isComputed, original: node.isOriginal,
    folded: node.isFolded, chosen: node === state.node, found: state.found.has(node),
  };
  const place = `translate(${viewX(x - width / 2)} ${viewY(y)})`;
  const group = shape("g", { class: classes(flags), transform: place, "data-node": node.id },
    shape("rect", { class: "box", width, height, rx: node.kind === "token" ? 12 : 5 }),
    shape("text", { class: "label", x: width / 2, y: sizes().heading / 2 + 4.5 }, boxLabel(node.label)),
    ...rows.map(drawRow),
  );
  if (canFold(node)) group.append(drawFoldHandle(node));
  if (node.lostChildren) group.append(shape("text", { class: "cut", x: width / 2, y: height + sizes().gap - 12 }, `${node.lostChildren} cut`));
  if (node.diagnostics.length) group.append(drawBadge(node));
  return group;
}

/** @param {TreeNode} node */
export const canFold = (node) => node.size > 1;

/**
 * @param {Value} value
 * @param {number} index
 */
function drawRow(value, index) {
  const chosen = state.value;
  const flags = {
    value, [value.role]: true, chosen: value === chosen, pending: isPending(value), found: state.found.has(value),
    read: chosen?.reads.includes(value), reader: chosen && value.reads.includes(chosen),
  };
  const { heading, row } = sizes();
  const y = heading - 2 + index * row;
  const [text, note] = rowText(value);
  return shape("g", { class: classes(flags), "data-value": value.id },
    shape("rect", { x: 3, y, width: value.node.box.width - 6, height: row, rx: 3 }),
    shape("text", { x: PADDING, y: y + row / 2 + 4.5 }, text, note && shape("tspan", { class: "note" }, note)),
  );
}

/** @param {TreeNode} node */
function drawFoldHandle({ box, isFolded, size }) {
  const text = isFolded ? `+${size - 1}` : "−";
  // What can be hit is larger than what is drawn.
  const reach = Math.max(24, sizes().handle);
  const height = forFingers.matches ? 26 : 14;
  const width = height - 5 + 7 * text.length;
  const hitWidth = Math.max(reach, width);
  return shape("g", { class: "fold", transform: `translate(${box.width / 2} ${box.height - 3})` },
    shape("rect", { class: "reach", x: -hitWidth / 2, width: hitWidth, height: reach }),
    shape("rect", { class: "knob", x: -width / 2, width, height, rx: height / 2 }),
    shape("text", { y: height / 2 + 4 }, text),
  );
}

/** @param {TreeNode} node */
function drawBadge({ box, diagnostics }) {
  return shape("g", { class: worstSeverity(diagnostics) },
    shape("title", {}, diagnostics.map(({ message }) => message).join("\n")),
    shape("circle", { class: "badge", cx: box.width - 1, cy: 1, r: 7.5 }),
    shape("text", { x: box.width - 1, y: 5 }, "!"),
  );
}

export function markHoveredBox() {
  const scene = byId("scene");
  scene.querySelector(".hover")?.classList.remove("hover");
  let node = state.hover;
  while (node && !node.box.isPlaced) node = node.parent;
  const drawn = node && scene.querySelector(`[data-node="${node.id}"]`);
  drawn?.classList.add("hover");
  scene.querySelector(".pointed")?.setAttribute("d", outlinePath(node && !drawn ? [node] : []));
}
