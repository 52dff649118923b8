// The details pane: the chosen node's values, or the chosen value's equation and dependencies.

const MAX_LINKS = 100;
const detailsPane = byId("details");

const heading = (text) => element("h2", "", text);
const hint = (text) => element("p", "hint", text);

function drawDetails() {
  const hadFocus = detailsPane.contains(document.activeElement);
  const parts = state.value ? valueDetails(state.value) : state.node ? nodeDetails(state.node) : introduction();
  detailsPane.replaceChildren(...parts);
  detailsPane.scrollTop = 0;
  // The link that was followed is gone, and the keyboard must not lose its place.
  if (hadFocus) (detailsPane.querySelector("button") ?? treePane).focus({ preventScroll: true });
}

function introduction() {
  return [
    heading("Values at the root"),
    links("values", root.rows),
    hint("Click a value to see its equation, what it read and what reads it. Drag to pan, and scroll to zoom."),
  ];
}

function nodeDetails(node) {
  const kind = node.isComputed ? "Computed node" : node.production ? "Node" : "Token";
  return [
    heading(`${kind}${placeOf(node)}`),
    element("pre", "", node.production || node.label),
    ...node.diagnostics.map(messageElement),
    ...(node.isOriginal ? [hint("An original: its copy in a computed child has the values.")] : []),
    ...(node.cut ? [hint(`Past the page's limit, and left out: ${node.cut} of its children.`)] : []),
    heading("Values"),
    links("values", node.values),
  ];
}

function valueDetails(value) {
  const role = value.role[0].toUpperCase() + value.role.slice(1);
  const parts = [heading(`${role}${placeOf(value.node)}`), element("pre", `result ${value.role}`, statement(value))];
  if (value.text === null && value.role !== "check" && value.role !== "child") {
    parts.push(hint("It has no value: an equation failed, or nothing needed it."));
  }
  parts.push(...value.node.diagnostics.map(messageElement), heading(value.generated ? `Equation (${value.generated})` : "Equation"));
  parts.push(value.equation ? element("pre", "equation", value.equation) : hint("None: the value comes from outside the tree."));
  if (value.owner) parts.push(hint(`in ${value.owner.production}`));
  return [
    ...parts,
    ...(value.targets.length ? [heading("It refers to"), element("div", "targets", ...value.targets.map(jump))] : []),
    heading("It read"), links("reads", value.reads, value.lostReads),
    heading("It is read by"), links("readers", value.readers, value.lostReaders),
  ];
}

function placeOf(node) {
  const at = position(node.start);
  return at && ` at ${at}`;
}

function statement(value) {
  if (value.role === "check") return "check";
  if (value.role === "child") return `child ${value.name}`;
  const name = value.role === "local" ? `let ${value.name}` : `${value.node.label.split(" ")[0]}.${value.name}`;
  return `${name} = ${valueText(value)}`;
}

function links(className, targets, lost = 0) {
  const list = element("div", className, ...targets.slice(0, MAX_LINKS).map(link));
  const unlisted = Math.max(0, targets.length - MAX_LINKS) + lost;
  if (unlisted) list.append(hint(`${counted(unlisted, "value")} left out`));
  else if (!targets.length) list.append(hint("No values"));
  return list;
}

/** Nested nodes often start at one place, so kinship tells them apart better than position. */
function whereabouts(node) {
  const from = state.node ?? root;
  if (node === from) return state.value ? "same node" : "";
  const kin = node === from.parent ? "parent " : node.parent === from ? "child " : node.parent === from.parent ? "sibling " : "";
  return kin + position(node.start);
}

function jump(node) {
  const button = element("button", "link", element("small", "", position(node.start)), node.production);
  button.addEventListener("click", (event) => {
    event.stopPropagation();
    goTo(node);
  });
  return button;
}

function link(value) {
  const button = element("button", `link ${value.role}`, element("small", "", whereabouts(value.node)), statement(value));
  button.dataset.value = value.id;
  return button;
}
