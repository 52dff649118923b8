// Draws the part of the tree that is in view, so that the cost does not grow with the tree.

// With more boxes than this in view, only their outlines are drawn.
const MAX_BOXES = 500;
const MAX_ARROWS = 100;

// Positions are relative to the camera, since SVG has too few digits for a large tree's own.
const viewX = (x) => Math.round((x - camera.x) * 10) / 10;
const viewY = (y) => Math.round((y - camera.y) * 10) / 10;

function drawTree() {
  const { boxes, edges } = inView();
  const parts = boxes.length > MAX_BOXES || camera.scale < 0.1 ? overview(boxes, edges) : [
    shape("path", { class: "edges", d: edges.map(edgePath).join("") }),
    ...boxes.map(drawNode),
    ...drawArrows(),
  ];
  byId("scene").setAttribute("transform", `scale(${camera.scale})`);
  byId("scene").replaceChildren(...parts);
  markHoveredBox();
}

/** The nodes whose boxes are in view, and those whose edges to their parents may be. */
function inView() {
  const [left, right] = [camera.x, camera.x + camera.width / camera.scale];
  const [top, bottom] = [camera.y, camera.y + camera.height / camera.scale];
  const [boxes, edges] = [[], []];
  const first = Math.max(0, firstIndex(layout.levels, (level) => level[0].y > top) - 1);
  const last = firstIndex(layout.levels, (level) => level[0].y > bottom);
  for (const level of layout.levels.slice(first, last + 1)) {
    for (const node of level) {
      if (node.y < bottom && node.x + node.width > left && node.x - node.width < right) boxes.push(node);
      const from = node.parent?.x;
      if (node.parent && Math.max(from, node.x) > left && Math.min(from, node.x) < right) edges.push(node);
    }
  }
  return { boxes, edges: thinned(edges, 4 * MAX_BOXES) };
}

function thinned(items, limit) {
  const stride = Math.ceil(items.length / limit);
  return items.filter((_, index) => index % stride === 0);
}

function edgePath({ x, y, parent }) {
  const [foot, fork] = [parent.y + parent.height, y - GAP_DOWN];
  // It clears the taller boxes of the parent's level before it turns.
  return `M${viewX(parent.x)} ${viewY(foot)}V${viewY(fork)}L${viewX(x)} ${viewY(y)}`;
}

function overview(boxes, edges) {
  const outline = ({ x, y, width, height }) => `M${viewX(x - width / 2)} ${viewY(y)}h${width}v${height}h${-width}z`;
  const d = thinned(boxes, 8 * MAX_BOXES).map(outline).join("") + edges.map(edgePath).join("");
  const chosen = state.node?.isPlaced ? outline(state.node) : "";
  return [shape("path", { class: "overview", d }), shape("path", { class: "overview chosen", d: chosen })];
}

const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

function drawNode(node) {
  const { width, height } = node;
  const group = shape("g", {
    class: classes({ node, token: !node.production, computed: node.isComputed, original: node.isOriginal, folded: node.isFolded, chosen: node === state.node }),
    transform: `translate(${viewX(node.x - width / 2)} ${viewY(node.y)})`,
    "data-node": node.id,
  },
    shape("rect", { class: "box", width, height, rx: node.production ? 5 : 12 }),
    shape("text", { class: "label", x: width / 2, y: 17.5 }, node.label),
    ...node.rows.map(drawRow),
  );
  if (node.children.length) group.append(drawFoldHandle(node));
  if (node.cut) group.append(shape("text", { class: "cut", x: width / 2, y: height + 22 }, `${node.cut} cut`));
  if (node.diagnostics.length) group.append(drawBadge(node));
  return group;
}

function drawRow(value, row) {
  const chosen = state.value;
  const flags = {
    value, [value.role]: true, chosen: value === chosen, pending: value.id >= state.computed,
    read: chosen?.reads.includes(value), reader: value.reads.includes(chosen),
  };
  const y = HEADING - 2 + row * ROW;
  return shape("g", { class: classes(flags), "data-value": value.id },
    shape("rect", { x: 3, y, width: value.node.width - 6, height: ROW, rx: 3 }),
    shape("text", { x: PADDING, y: y + 13.5 }, rowText(value, valueText(value))),
  );
}

function drawFoldHandle(node) {
  const text = node.isFolded ? `+${node.size - 1}` : "−";
  const width = 6 + 7 * text.length;
  return shape("g", { class: "fold", transform: `translate(${node.width / 2} ${node.height + 2})` },
    shape("rect", { x: -width / 2, y: -6, width, height: 13, rx: 6.5 }),
    shape("text", { y: 4.5 }, text),
  );
}

const worstSeverity = (found) => (found.some(({ severity }) => severity === "error") ? "error" : "warning");

function drawBadge(node) {
  return shape("g", { class: worstSeverity(node.diagnostics) },
    shape("title", {}, node.diagnostics.map(({ message }) => message).join("\n")),
    shape("circle", { class: "badge", cx: node.width - 1, cy: 1, r: 7.5 }),
    shape("text", { x: node.width - 1, y: 5 }, "!"),
  );
}

function drawArrows() {
  const chosen = state.value;
  if (!chosen?.node.isPlaced) return [];
  const placed = (others) => others.filter(({ node }) => node.isPlaced).slice(0, MAX_ARROWS);
  return [
    ...placed(chosen.reads).map((read) => drawArrow(read, chosen, "read")),
    ...placed(chosen.readers).map((reader) => drawArrow(chosen, reader, "reader")),
  ];
}

function drawArrow(from, to, kind) {
  // Boxes that are well apart use the sides that face each other. Others share a side.
  const across = to.node.x - from.node.x;
  const isApart = Math.abs(across) >= (from.node.width + to.node.width) / 2 + GAP_ACROSS;
  const towards = Math.sign(Math.round(across));
  const shared = (to.node.y < from.node.y ? -towards : towards) || (kind === "read" ? -1 : 1);
  const [fromSide, toSide] = isApart ? [towards, -towards] : [shared, shared];
  const [[x1, y1], [x2, y2]] = [port(from, fromSide), port(to, toSide)];
  const bend = 36;
  const outside = shared * (Math.max(shared * x1, shared * x2) + bend);
  const [pull1, pull2] = isApart ? [x1 + fromSide * bend, x2 + toSide * bend] : [outside, outside];
  return shape("path", { class: `arrow ${kind}`, d: `M${x1} ${y1}C${pull1} ${y1} ${pull2} ${y2} ${x2} ${y2}` });
}

/** Where an arrow meets a value's row; for a value without one, its node's heading. */
function port(value, side) {
  const { x, y, width, rows } = value.node;
  return [viewX(x + side * width / 2), viewY(y + HEADING - 2 + (rows.indexOf(value) + 0.5) * ROW)];
}

function markHoveredBox() {
  treePane.querySelector(".hover")?.classList.remove("hover");
  let node = state.hover;
  while (node && !node.isPlaced) node = node.parent;
  if (node) treePane.querySelector(`[data-node="${node.id}"]`)?.classList.add("hover");
}
