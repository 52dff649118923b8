// Shows a tree, and starts the page with its own.

/** @import { Data } from "./data.js" */
import { forFingers, sizeBoxes } from "./boxes.js";
import { camera, fitTree, fitsReadably, inView, measurePane } from "./camera.js";
import { listenToCommands } from "./commands.js";
import { carryOver } from "./counterparts.js";
import { byId } from "./dom.js";
import { drawFrame } from "./frame.js";
import { listenToGestures } from "./gestures.js";
import { listenToHost } from "./host.js";
import { placeNodes } from "./layout.js";
import { model, readModel } from "./model.js";
import { listenToPointer } from "./pointer.js";
import { readInput } from "./positions.js";
import { listenToSearch, search } from "./search.js";
import { refresh, resizeBoxes } from "./selection.js";
import { drawSource } from "./source.js";
import { state } from "./state.js";
import { drawSwitches, listenToSwitches } from "./switches.js";
import { drawTree } from "./tree.js";

/** @param {Data} data */
function show(data) {
  const oldRoot = document.body.classList.contains("started") ? model.root : null;
  document.body.classList.add("started");
  readModel(data);
  readInput(data);
  Object.assign(state, { hover: null, diagnostic: null, step: model.steps.length });
  const [oldAnchor, anchor] = carryOver(oldRoot ?? model.root, model.root);

  drawFrame();
  drawSource();
  drawSwitches();
  search();
  measurePane();
  sizeBoxes();
  placeNodes();
  camera.x += anchor.box.x - oldAnchor.box.x;
  camera.y += anchor.box.y - oldAnchor.box.y;
  if (camera.isFitted || fitsReadably() || !inView().boxes.length) fitTree();
  refresh();
  if (!oldRoot) listen();
}

function listen() {
  listenToCommands();
  listenToGestures();
  listenToPointer();
  listenToSearch();
  listenToSwitches();
  forFingers.addEventListener("change", resizeBoxes);
  new ResizeObserver(followPane).observe(byId("picture"));
}

function followPane() {
  measurePane();
  if (camera.isFitted) fitTree();
  drawTree();
}

/** @type {Data | null} */
const ownData = JSON.parse(byId("data").textContent ?? "null");
if (ownData) show(ownData);
listenToHost(show);
