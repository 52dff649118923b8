// The line between the editors and the tabs, which can be dragged or moved with the arrow keys.

import { byId } from "../dom";

export function listenToSplitter() {
  const splitter = byId("splitter");
  let percent = 36;
  const moveTo = (wanted: number) => {
    percent = Math.round(Math.max(20, Math.min(wanted, 75)));
    splitter.ariaValueNow = String(percent);
    document.body.style.setProperty("--split", `${percent}%`);
  };
  splitter.addEventListener("pointerdown", ({ pointerId }) => splitter.setPointerCapture(pointerId));
  splitter.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (splitter.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
  });
  splitter.addEventListener("keydown", ({ key }) => moveTo(percent + ({ ArrowLeft: -4, ArrowRight: 4 }[key] ?? 0)));
  moveTo(percent);
}
