// Joins the parts: a change to the work is kept and sent to the engine, and the answer is shown.

import { lineNumbers } from "@codemirror/view";
import { byId, options } from "./dom";
import { Editor } from "./editor/editor";
import { showGiven } from "./editor/given";
import { highlighting } from "./editor/highlight";
import { type Editors, showProblems, showPrompt } from "./editor/problems";
import type { Engine } from "./engine/engine";
import { latestOnly } from "./engine/latest";
import type { Answer, Fault, Request, Resources } from "./engine/protocol";
import { menu } from "./frame/menu";
import { notify } from "./frame/notice";
import { save, share } from "./frame/share";
import { followTheme } from "./frame/theme";
import { classTab } from "./tabs/class";
import { graphTab } from "./tabs/graph";
import { outputTab } from "./tabs/output";
import { setsTab } from "./tabs/sets";
import { stepsTab } from "./tabs/steps";
import type { File } from "./tabs/tab";
import { tablesTab } from "./tabs/tables";
import { treeTab } from "./tabs/tree";
import { Views } from "./tabs/views";
import { OTHERS, classics } from "./work/examples";
import { type Kept, keep, keptWorks, unkept } from "./work/shelf";
import { BLANK, CHOICES, type Work } from "./work/work";

const RUNAWAY_HELP = "look for a function that calls itself without end, or try a shorter input; any edit starts again";

export class Playground {
  private kept = unkept(BLANK);
  private readonly engine: Engine;
  private readonly editors: Editors;
  private readonly views: Views;
  private readonly notation = byId<HTMLSelectElement>("notation");
  private readonly submit: (request: Request) => void;
  private readonly updateMenu: (current: Kept) => void;

  constructor(engine: Engine, resources: Resources) {
    this.engine = engine;
    this.editors = {
      grammar: new Editor("grammar", {
        label: "Grammar and rules",
        placeholder: "E -> E1 + num   E.val = E1.val + num.val",
        extensions: [lineNumbers(), highlighting],
        edited: (grammar) => this.edit({ grammar }),
      }),
      input: new Editor("input", {
        label: "Input",
        placeholder: "A sentence of the grammar",
        extensions: [],
        edited: (input) => this.edit({ input }),
      }),
    };
    const tree = treeTab(resources.explorer, {
      selected: (start, end, input) => input === this.kept.work.input && this.editors.input.markBytes(start, end),
    });
    const steps = stepsTab((step) => this.record({ step }, false));
    this.views = new Views(
      { tree, output: outputTab, class: classTab, graph: graphTab, sets: setsTab, tables: tablesTab, steps },
      { chose: (change) => this.choose(change), download: (request, file) => void this.download(request, file) },
    );
    this.submit = latestOnly(engine, {
      answered: (request, answer) => this.show(request, answer),
      stopped: (request, reason) => this.showStop(request, reason),
      busy: (isBusy) => (byId("views").ariaBusy = String(isBusy)),
    });
    this.updateMenu = menu({ "The classics": classics(resources), "Other grammars": OTHERS }, (kept) => this.open(kept));
    followTheme(tree.setTheme);
    this.notation.append(...options(CHOICES.notation));
    this.notation.addEventListener("change", () => this.choose({ notation: this.notation.value as Work["notation"] }));
    byId("share").addEventListener("click", () => void share(this.kept.work));
    // Another window has kept something.
    addEventListener("storage", () => this.updateMenu(this.kept));
  }

  /** Replaces all that the window shows. */
  open(kept: Kept) {
    const isLeavingWork = !kept.key && this.kept.key;
    notify(isLeavingWork ? "What you wrote is kept in the menu, under “Your work”." : "");
    this.kept = kept;
    const { work } = kept;
    keep(kept, false);
    this.editors.grammar.open(work.grammar);
    this.editors.input.open(work.input);
    this.notation.value = work.notation;
    showGiven([], {}, () => {});
    this.updateMenu(kept);
    this.views.forget();
    this.views.turnTo(work);
    this.submit(work);
  }

  openShared(work: Work) {
    this.open(unkept(work));
    if (keptWorks().length) notify("This is a shared link. What you wrote before is kept in the menu, under “Your work”.");
  }

  private edit(change: Partial<Work>) {
    const { key } = this.kept;
    this.record(change, true);
    this.submit(this.kept.work);
    if (key !== this.kept.key) this.updateMenu(this.kept);
  }

  private choose(change: Partial<Work>) {
    this.record(change.parser ? { ...change, step: 0 } : change, false);
    if (change.tab) this.views.turnTo(this.kept.work);
    this.submit(this.kept.work);
  }

  private record(change: Partial<Work>, isEdit: boolean) {
    this.kept.work = { ...this.kept.work, ...change };
    if (!keep(this.kept, isEdit)) notify("This browser will not keep your work. Press Share for a link that holds it.");
  }

  private show(request: Request, answer: Answer) {
    this.views.show(request, answer);
    const { grammar, input, given } = this.kept.work;
    // The places of its faults are in other texts, and a newer answer is on its way.
    if (request.grammar !== grammar || request.input !== input) return;

    const isAboutInput = (fault: Fault) => fault.places[0]?.editor === "input";
    const lacksInput = !input.trim() && answer.results === null && answer.faults.every(isAboutInput);
    if (!grammar.trim()) showPrompt(this.editors, "Write a grammar, or open an example from the menu.");
    else if (lacksInput) showPrompt(this.editors, "Type an input to see its tree.");
    else showProblems(this.editors, answer);

    if (answer.inputs) showGiven(answer.inputs, given, (values) => this.edit({ given: values }));
    byId("needs-agc").hidden = answer.notation !== "rust";
    const detected = request.notation === "auto" && grammar.trim();
    this.notation.options[0].text = detected ? `Auto: ${CHOICES.notation[answer.notation]}` : CHOICES.notation.auto;
  }

  private showStop(request: Request, message: string) {
    const fault: Fault = { severity: "error", code: null, message, notes: [], help: RUNAWAY_HELP, places: [], fixes: [] };
    showProblems(this.editors, { faults: [fault], brief: [] });
    this.views.show(request, { content: null, refusal: null, results: null });
  }

  private async download(request: Request, { format, name }: File) {
    const stopped = ({ message }: Error) => ({ content: null, refusal: message });
    const { content, refusal } = await this.engine.ask({ ...request, file: format }).catch(stopped);
    if (typeof content === "string") save(name, content);
    else notify(`There is no ${name}: ${refusal ?? "the texts have errors"}.`);
  }
}
