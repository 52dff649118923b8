// Starts the playground on a link, or else on earlier work, or else on the first classic.

import { byId } from "./dom";
import { Engine } from "./engine/engine";
import { notify } from "./frame/notice";
import { listenToSplitter } from "./frame/splitter";
import { Playground } from "./playground";
import { classics } from "./work/examples";
import { fromFragment, isLink } from "./work/link";
import { attempt, keptWorks, unkept, windowsWork } from "./work/shelf";

async function start() {
  listenToSplitter();
  const engine = new Engine();
  const resources = await engine.resources();
  const playground = new Playground(engine, resources);

  /** `otherwise` runs if the address has no link that can be read. */
  async function followLink(otherwise: () => void) {
    if (!isLink(location.hash)) return otherwise();
    const work = await fromFragment(location.hash);
    // Left there, the link would undo every edit at the next reload.
    attempt(() => history.replaceState(null, "", location.href.split("#")[0]));
    if (work) return playground.openShared(work);
    otherwise();
    notify("This link is damaged, cut short or too large, so it was not opened.");
  }

  addEventListener("hashchange", () => void followLink(() => {}));
  await followLink(() => playground.open(windowsWork() ?? keptWorks()[0] ?? unkept(classics(resources)[0].work)));
}

start().catch((error: Error) => {
  byId("status").textContent = `The playground could not start (${error.message}). It needs a browser from 2024 or later.`;
});
