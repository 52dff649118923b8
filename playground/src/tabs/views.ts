// The row of tabs, the choices above the one in sight, and what it shows when there is nothing new.

import { button, byId, element, options, prose } from "../dom";
import type { Answer, Request } from "../engine/protocol";
import { CHOICES, type Work } from "../work/work";
import type { File, Tab } from "./tab";

type Name = Work["tab"];
const NAMES = Object.keys(CHOICES.tab) as Name[];

interface Listener {
  chose(change: Partial<Work>): void;
  download(request: Request, file: File): void;
}

export class Views {
  private readonly tabs: Record<Name, Tab>;
  private readonly listener: Listener;
  /** The request whose content each tab has. */
  private readonly shown = new Map<Name, Request>();
  private current: Name = "tree";

  constructor(tabs: Record<Name, Tab>, listener: Listener) {
    this.tabs = tabs;
    this.listener = listener;
    for (const name of NAMES) this.add(name);
    byId("tabs").addEventListener("keydown", (event) => this.moveByKey(event));
    const result = byId<HTMLSelectElement>("result");
    result.addEventListener("change", () => listener.chose({ result: result.selectedIndex }));
    addEventListener("click", ({ target }) => (target as Element).closest("summary") || closeDownloads());
    addEventListener("keydown", ({ key }) => key === "Escape" && closeDownloads());
    addEventListener("blur", closeDownloads);
  }

  /** What the tabs have belongs to other work. */
  forget() {
    this.shown.clear();
  }

  /** Brings the work's tab into sight. */
  turnTo(work: Work) {
    this.current = work.tab;
    for (const name of NAMES) {
      const isCurrent = name === work.tab;
      byId(`tab-${name}`).ariaSelected = String(isCurrent);
      byId(`tab-${name}`).tabIndex = isCurrent ? 0 : -1;
      byId(`panel-${name}`).hidden = !isCurrent || !this.shown.has(name);
    }
    byId("refusal").hidden = byId("stale").hidden = true;
    const { hint, choice } = this.tabs[work.tab];
    byId("hint").textContent = hint;
    byId("choices").replaceChildren();
    if (!choice) return;
    const [key, label] = choice;
    const select = element("select", "", options(CHOICES[key]));
    select.id = key;
    select.value = work[key];
    select.addEventListener("change", () => this.listener.chose({ [key]: select.value }));
    byId("choices").append(element("label", "", `${label} `, select));
  }

  show(request: Request, { content, refusal, results }: Pick<Answer, "content" | "refusal" | "results">) {
    const name = request.tab;
    if (name !== this.current) return;
    if (content !== null) this.shown.set(name, request);
    const shown = refusal ? undefined : this.shown.get(name);
    byId(`panel-${name}`).hidden = !shown;
    if (content !== null) this.tabs[name].show(byId(`panel-${name}`), content as never, request);

    byId("stale").hidden = !shown || content !== null;
    byId("refusal").hidden = Boolean(shown);
    const lines = (refusal ?? "Nothing to show yet\nThe line below the input says what is missing.").split("\n");
    byId("refusal").replaceChildren(...lines.map((line) => element("p", "", prose(line))));
    this.offerFiles(shown);
    offerResults(request, ["tree", "output"].includes(name) ? results ?? 0 : 0);
  }

  private add(name: Name) {
    const tab = button(CHOICES.tab[name], () => this.listener.chose({ tab: name }));
    Object.assign(tab, { id: `tab-${name}`, role: "tab" });
    tab.setAttribute("aria-controls", `panel-${name}`);
    byId("tabs").append(tab);
    const panel = element("div", "panel");
    Object.assign(panel, { id: `panel-${name}`, role: "tabpanel", ariaLabel: CHOICES.tab[name], hidden: true });
    byId("panels").prepend(panel);
  }

  private moveByKey(event: KeyboardEvent) {
    const at = NAMES.indexOf(this.current);
    const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined) return;
    event.preventDefault();
    const tab = NAMES.at(index % NAMES.length)!;
    this.listener.chose({ tab });
    byId(`tab-${tab}`).focus();
  }

  /** A download is of what is in sight, even if the texts have since gone wrong. */
  private offerFiles(shown?: Request) {
    const offer = (request: Request) => (this.tabs[request.tab].files?.(request) ?? [])
      .map((file) => button(file.title, () => this.listener.download(request, file)));
    const buttons = shown ? offer(shown) : [];
    byId("download").hidden = buttons.length === 0;
    byId("files").replaceChildren(...buttons);
  }
}

function closeDownloads() {
  byId<HTMLDetailsElement>("download").open = false;
}

function offerResults({ result }: Request, count: number) {
  const select = byId<HTMLSelectElement>("result");
  byId("result-label").hidden = count < 2;
  if (select.length !== count) select.replaceChildren(...Array.from({ length: count }, (_, index) => new Option(`${index + 1} of ${count}`)));
  select.selectedIndex = Math.min(result, count - 1);
}
