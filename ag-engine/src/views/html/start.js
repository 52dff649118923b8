// Starts the page, and talks to the page that holds it in a frame, if one does.

function tellHost(message) {
  if (parent !== window) parent.postMessage(message, "*");
}

function show(given) {
  const isFirst = !data;
  readData(given);
  drawFrame();
  measurePane();
  drawSource();
  sizeBoxes();
  placeNodes();
  if (isFirst || fittingScale() >= READABLE_SCALE) openingView();
  refresh();
  if (isFirst) listen();
}

addEventListener("message", ({ source, data: message }) => {
  if (source !== parent || parent === window) return;
  if (message?.explorer === "show") show(message.data);
  if (message?.explorer === "theme") document.documentElement.style.colorScheme = message.theme;
  if (message?.explorer === "embed") document.body.classList.add("embedded");
});

const ownData = JSON.parse(byId("data").textContent);
if (ownData) show(ownData);
tellHost({ explorer: "ready" });
