// The data that `data.rs` wrote, as linked objects, and what the reader has chosen.

const byId = (id) => document.getElementById(id);
let data, nodes, root, values, tokens, diagnostics;

function readData(given) {
  data = given;
  // Breadth first, so parents come before their children. Spans are in bytes.
  nodes = data.nodes.map(([parent, label, production, start, end, isComputed, cut, isOriginal], id) => ({
    id, parent, label, production: data.phrases[production], start, end, isComputed, cut, isOriginal,
    children: [], values: [], diagnostics: [], depth: 0, size: 1, isFolded: false,
  }));
  for (const node of nodes) {
    node.parent = nodes[node.parent];
    if (!node.parent) continue;
    node.parent.children.push(node);
    node.depth = node.parent.depth + 1;
  }
  for (const node of nodes.toReversed()) if (node.parent) node.parent.size += node.size;
  root = nodes[0];

  // In an order of evaluation. `text` is null for a value that was not computed.
  values = data.values.map(([node, attribute, text, equation, generated, owner, reads, lostReads, lostReaders, targets = []], id) => {
    const [name, role, isShown] = data.attributes[attribute];
    return {
      id, node: nodes[node], attribute, name, role, isShown, text, owner: nodes[owner],
      equation: data.phrases[equation], generated: data.phrases[generated],
      reads, readers: [], lostReads, lostReaders, targets: targets.map((id) => nodes[id]),
    };
  });
  for (const value of values) {
    value.node.values.push(value);
    value.reads = value.reads.map((id) => values[id]);
    for (const read of value.reads) read.readers.push(value);
  }
  for (const node of nodes) {
    node.values.sort((a, b) => (b.role === "inherited") - (a.role === "inherited") || a.attribute - b.attribute);
    node.rows = node.values.filter((value) => value.isShown);
  }

  // The tokens of the input, in its order.
  tokens = nodes.filter((node) => !node.production && !node.isComputed).sort((a, b) => a.start - b.start);

  diagnostics = data.diagnostics.map(([severity, start, end, message]) => (
    { severity, start, end, message, node: nodeCovering(start, end) }
  ));
  for (const diagnostic of diagnostics) diagnostic.node.diagnostics.push(diagnostic);
  Object.assign(state, { node: null, value: null, hover: null, computed: values.length });
}

// `computed` is how many values the stepping has reached.
const state = { node: null, value: null, hover: null, computed: 0 };

/** The index of the first item for which `isPast` holds, as it does for all that follow. */
function firstIndex(items, isPast) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The deepest node of the input's own that covers a span. */
function nodeCovering(start, end) {
  for (let node = root; ; ) {
    const children = node.children;
    const child = children[firstIndex(children, (child) => child.isComputed || child.end >= end)];
    if (!child || child.isComputed || child.start > start) return node;
    node = child;
  }
}

function valueText(value) {
  if (value.id >= state.computed) return "…";
  return value.text ?? "?";
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Text is only ever added as text nodes, here and in `shape`, so it cannot become markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("tree").namespaceURI, tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.append(...children);
  return made;
}
