// What the mouse and the keys do, and the start of the page.

const PAN_STEP = 80, ZOOM_STEP = 1.3;

function refresh() {
  markSource("chosen", state.node);
  drawDetails();
  drawTree();
  byId("progress").value = state.computed;
  byId("count").textContent = `${state.computed.toLocaleString("en")} of ${counted(values.length, "value")}`;
}

/** Chooses a node, and perhaps one of its values, and shows it in both panes. */
function choose(node, value = null) {
  if (!node) return;
  Object.assign(state, { node, value });
  if (!node.isPlaced) {
    for (let above = node.parent; above; above = above.parent) above.isFolded = false;
    placeNodes();
  }
  bringIntoView(node);
  refresh();
  tellHost({ explorer: "select", start: node.start, end: node.end });
}

function goTo(node, value = null) {
  choose(node, value);
  scrollToChosen();
}

function chooseNothing() {
  Object.assign(state, { node: null, value: null, computed: values.length });
  refresh();
}

function hover(node = null) {
  if (node === state.hover) return;
  state.hover = node;
  markSource("hover", node);
  markHoveredBox();
}

/** Lays the tree out again, keeping one node where it is on the screen. */
function rearrangeAround(node) {
  const { x, y } = node;
  placeNodes();
  camera.x += node.x - x;
  camera.y += node.y - y;
}

function toggleFold(node) {
  if (!node.children.length) return;
  node.isFolded = !node.isFolded;
  rearrangeAround(node);
  goTo(node);
}

function unfoldAll() {
  for (const node of nodes) node.isFolded = false;
  rearrangeAround(state.node ?? root);
}

function stepTo(count) {
  state.computed = Math.max(0, Math.min(values.length, count));
  const value = values[state.computed - 1];
  if (value) return goTo(value.node, value);
  Object.assign(state, { node: null, value: null });
  refresh();
}

let visitedDiagnostics = 0;
function nextDiagnostic() {
  if (!diagnostics.length) return;
  const diagnostic = diagnostics[visitedDiagnostics++ % diagnostics.length];
  goTo(diagnostic.node);
  diagnostic.element?.scrollIntoView({ block: "nearest" });
}

function nextValue() {
  const node = state.node ?? root;
  goTo(node, node.values[node.values.indexOf(state.value) + 1]);
}

function neighbour(direction) {
  if (document.activeElement === sourcePane) {
    const at = tokens.indexOf(state.node);
    if (at >= 0) return tokens[at + direction];
    return tokens[firstIndex(tokens, (token) => token.start >= (state.node?.start ?? 0))];
  }
  const level = layout.levels[state.node?.depth];
  return level ? level[level.indexOf(state.node) + direction] : root;
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const redrawing = (action) => () => { action(); drawTree(); };

// Each has a button with this id, and keys that work anywhere.
const commands = [
  // From the end, a step starts again.
  ["forward", ["n"], () => stepTo(state.computed % (values.length || 1) + 1)],
  ["back", ["p"], () => stepTo(state.computed - 1)],
  ["zoom-in", ["+", "="], redrawing(() => zoom(ZOOM_STEP))],
  ["zoom-out", ["-"], redrawing(() => zoom(1 / ZOOM_STEP))],
  ["fit", ["0"], redrawing(fitTree)],
  ["unfold", ["u"], redrawing(unfoldAll)],
  ["problems", ["d"], nextDiagnostic],
  ["theme", ["t"], switchTheme],
  ["keys", ["?"], () => byId("help").showModal()],
];
const globalKeys = { v: nextValue, Escape: chooseNothing };

// Buttons and the slider have their own uses for these.
const paneKeys = {
  ArrowUp: () => goTo(state.node ? state.node.parent : root),
  ArrowDown: () => goTo(state.node ? state.node.children[0] : root),
  ArrowLeft: () => goTo(neighbour(-1)),
  ArrowRight: () => goTo(neighbour(1)),
  Home: () => goTo(root),
  Enter: () => toggleFold(state.node ?? root),
  " ": () => toggleFold(state.node ?? root),
};
const panKeys = {
  ArrowUp: redrawing(() => pan(0, -PAN_STEP)),
  ArrowDown: redrawing(() => pan(0, PAN_STEP)),
  ArrowLeft: redrawing(() => pan(-PAN_STEP, 0)),
  ArrowRight: redrawing(() => pan(PAN_STEP, 0)),
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("help").open) return;
  const isInPane = [treePane, sourcePane, document.body].includes(event.target);
  const action = globalKeys[event.key] ?? (isInPane && (event.shiftKey ? panKeys : paneKeys)[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
}

function listen() {
  for (const [id, keys, action] of commands) {
    byId(id).addEventListener("click", action);
    for (const key of keys) globalKeys[key] = action;
  }
  addEventListener("keydown", onKey);
  byId("progress").addEventListener("input", ({ target }) => stepTo(target.valueAsNumber));

  const nodeAt = (target) => nodes[target.closest("[data-node]")?.dataset.node];
  const valueAt = (target) => values[target.closest("[data-value]")?.dataset.value];
  watchGestures(drawTree);
  treePane.addEventListener("click", ({ target }) => {
    if (target.closest(".fold")) toggleFold(nodeAt(target));
    else if (nodeAt(target)) goTo(nodeAt(target), valueAt(target));
  });
  sourcePane.addEventListener("click", ({ target }) => choose(nodeUnder(target)));
  detailsPane.addEventListener("click", ({ target }) => {
    const value = valueAt(target);
    if (value) goTo(value.node, value);
  });
  const finders = [[treePane, nodeAt], [sourcePane, nodeUnder], [detailsPane, (target) => valueAt(target)?.node]];
  for (const [pane, find] of finders) {
    pane.addEventListener("pointerover", ({ target }) => hover(find(target)));
    pane.addEventListener("pointerleave", () => hover());
  }
}

function drawFrame() {
  document.title = `${data.name}: annotated tree`;
  byId("title").textContent = data.name;
  byId("progress").max = values.length;
  byId("legend-computed").hidden = !nodes.some((node) => node.isComputed);
  const shortfalls = Object.entries(data.omitted).filter(([, count]) => count).map(([noun, count]) => counted(count, noun));
  Object.assign(byId("omitted"), {
    hidden: !shortfalls.length,
    textContent: `This is more than one page holds. Left out: ${shortfalls.join(", ")}. The JSON format has the whole tree.`,
  });
  const bySeverity = [...Map.groupBy(diagnostics, ({ severity }) => severity)];
  Object.assign(byId("problems"), {
    hidden: !diagnostics.length,
    className: worstSeverity(diagnostics),
    textContent: bySeverity.map(([severity, found]) => counted(found.length, severity)).join(", "),
  });
}

