// Sizes the boxes and places the unfolded part of the tree, in linear time and without recursion.

const ROW = 18, PADDING = 8, HEADING = 26, GAP_ACROSS = 16, GAP_DOWN = 38;
const ROW_CHARACTERS = 32;

// `levels` has the placed nodes by depth, from left to right. A node's `x` is its centre.
const layout = { levels: [], left: 0, right: 0, bottom: 0 };

const ruler = document.createElement("canvas").getContext("2d");
const codeFont = getComputedStyle(byId("tree"));
ruler.font = `bold ${codeFont.fontSize} ${codeFont.fontFamily}`;
const cellWidth = ruler.measureText("0").width;

function textWidth(text) {
  return /^[ -~↑↓…]*$/.test(text) ? text.length * cellWidth : ruler.measureText(text).width;
}

function rowText(value, text) {
  const characters = [...text.slice(0, 2 * ROW_CHARACTERS + 1)];
  const cut = characters.length > ROW_CHARACTERS ? `${characters.slice(0, ROW_CHARACTERS - 1).join("")}…` : text;
  return `${value.role === "inherited" ? "↓" : "↑"} ${value.name} = ${cut}`;
}

function sizeBoxes() {
  for (const node of nodes) {
    const widths = node.rows.map((value) => textWidth(rowText(value, value.text || "?")));
    node.width = Math.ceil(Math.max(14, textWidth(node.label), ...widths)) + 2 * PADDING;
    node.height = HEADING + (node.rows.length && node.rows.length * ROW + 3);
  }
}

const openChildren = (node) => (node.isFolded ? [] : node.children);

function placeNodes() {
  for (const node of nodes) node.isPlaced = !node.parent || (node.parent.isPlaced && !node.parent.isFolded);
  const placed = nodes.filter((node) => node.isPlaced);
  for (const node of placed.toReversed()) packChildren(node);
  Object.assign(layout, { levels: [], left: 0, right: 0, bottom: 0 });
  let top = 0;
  for (const node of placed) {
    if (!layout.levels[node.depth]) {
      if (node.parent) top = layout.bottom + GAP_DOWN;
      layout.levels.push([]);
    }
    layout.levels[node.depth].push(node);
    node.x = node.parent ? node.parent.x + node.offset : 0;
    node.y = top;
    layout.left = Math.min(layout.left, node.x - node.width / 2);
    layout.right = Math.max(layout.right, node.x + node.width / 2);
    layout.bottom = Math.max(layout.bottom, top + node.height);
  }
}

/**
 * Sets the children side by side, as close as their outlines allow, and gives the node its outline.
 * An outline has the extent of each level, deepest first, relative to `shift`.
 */
function packChildren(node) {
  const children = openChildren(node);
  let outline = null;
  for (const child of children) {
    child.offset = outline ? clearance(outline, child.outline) : 0;
    child.outline.shift += child.offset;
    outline = outline ? merged(outline, child.outline) : child.outline;
    child.outline = null;
  }
  outline ??= { lefts: [], rights: [], shift: 0 };
  const centre = (children.at(-1)?.offset ?? 0) / 2;
  for (const child of children) child.offset -= centre;
  outline.shift -= centre;
  outline.lefts.push(-node.width / 2 - outline.shift);
  outline.rights.push(node.width / 2 - outline.shift);
  node.outline = outline;
}

function clearance(left, right) {
  let overlap = -Infinity;
  for (let level = Math.min(left.rights.length, right.lefts.length); level > 0; level--) {
    overlap = Math.max(overlap, left.rights.at(-level) - right.lefts.at(-level));
  }
  return overlap + left.shift - right.shift + GAP_ACROSS;
}

/** Writes the shallower outline into the deeper, so the cost is that of the shallower. */
function merged(left, right) {
  const [deep, shallow, side] = left.lefts.length >= right.lefts.length ? [left, right, "rights"] : [right, left, "lefts"];
  const skipped = deep[side].length - shallow[side].length;
  shallow[side].forEach((x, level) => { deep[side][skipped + level] = x + shallow.shift - deep.shift; });
  return deep;
}
