// Which part of the tree is in view: panning and zooming.

const MAX_SCALE = 3, FIT_SCALE = 1.25, READABLE_SCALE = 0.6, MARGIN = 32;
const treePane = byId("tree");

// `x` and `y` are the point of the layout at the pane's top left corner.
const camera = { x: 0, y: 0, scale: 1, width: 0, height: 0 };

function measurePane() {
  const { width, height } = treePane.getBoundingClientRect();
  camera.x -= (width - camera.width) / 2 / camera.scale;
  Object.assign(camera, { width, height });
}

function centreOn(x, y) {
  camera.x = x - camera.width / 2 / camera.scale;
  camera.y = y - camera.height / 2 / camera.scale;
}

function fittingScale() {
  const room = (length) => Math.max(length - 2 * MARGIN, MARGIN);
  return Math.min(FIT_SCALE, room(camera.width) / (layout.right - layout.left), room(camera.height) / layout.bottom);
}

function fitTree() {
  camera.scale = fittingScale();
  centreOn((layout.left + layout.right) / 2, layout.bottom / 2);
}

/** Shows the whole tree if it can then be read, and otherwise its top. */
function openingView() {
  if (fittingScale() >= READABLE_SCALE) return fitTree();
  camera.scale = 0.85;
  centreOn(root.x, 0);
  camera.y = -MARGIN;
}

function pan(right, down) {
  camera.x += right / camera.scale;
  camera.y += down / camera.scale;
}

/** Zooms about a point of the pane. */
function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
  pan(x, y);
  camera.scale = Math.min(MAX_SCALE, Math.max(fittingScale() / 2, camera.scale * factor));
  pan(-x, -y);
}

function bringIntoView(node) {
  const isTooSmall = camera.scale < READABLE_SCALE / 2;
  if (isTooSmall) camera.scale = 1;
  const [left, top] = [node.x - node.width / 2 - camera.x, node.y - camera.y];
  const fits = (start, length, room) => start >= 0 && (start + length) * camera.scale <= room;
  if (isTooSmall || !fits(left, node.width, camera.width) || !fits(top, node.height, camera.height)) {
    centreOn(node.x, node.y + node.height / 2);
  }
}

/** Drag pans, and the wheel or a pinch zooms. */
function watchGestures(redraw) {
  const pointers = new Map();
  let travelled = 0;
  const zoomAt = (factor, { clientX, clientY }) => {
    const { left, top } = treePane.getBoundingClientRect();
    zoom(factor, clientX - left, clientY - top);
  };
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  treePane.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, event);
    travelled = 0;
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    // A hand that shakes a little is still clicking.
    if (travelled + distance(last, event) < 4) return;
    travelled += distance(last, event);
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (other) zoomAt(distance(event, other) / (distance(last, other) || 1), other);
    else pan(last.clientX - event.clientX, last.clientY - event.clientY);
    pointers.set(event.pointerId, event);
    redraw();
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
  treePane.addEventListener("click", (event) => {
    if (travelled) event.stopImmediatePropagation();
    travelled = 0;
  }, true);
  treePane.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
    zoomAt(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event);
    redraw();
  }, { passive: false });
  new ResizeObserver(() => { measurePane(); redraw(); }).observe(byId("picture"));
}
