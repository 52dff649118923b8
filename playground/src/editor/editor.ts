// A CodeMirror editor that underlines faults, and marks the text of the tree's chosen node.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Action, type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { byId, element, prose } from "../dom";
import type { Fault, Fix, Place } from "../engine/protocol";

const setMark = StateEffect.define<DecorationSet>();
const chosenText = Decoration.mark({ class: "chosen" });
const mark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged }) {
    return effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : old);
  },
  provide: (field) => EditorView.decorations.from(field),
});

interface Settings {
  label: string;
  placeholder: string;
  extensions: Extension;
  edited(text: string): void;
}

export class Editor {
  private readonly name: Place["editor"];
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** The text that the faults are about. */
  private judged?: Text;

  constructor(name: Place["editor"], settings: Settings) {
    this.name = name;
    this.extensions = [
      settings.extensions,
      mark,
      EditorView.lineWrapping,
      history(),
      highlightSpecialChars(),
      placeholder(settings.placeholder),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": settings.label }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && settings.edited(state.doc.toString())),
    ];
    this.view = new EditorView({ parent: byId(name) });
  }

  /** Starts afresh. This is no edit, and cannot be undone. */
  open(text: string) {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** Underlines the places that are in this editor. */
  underline(faults: Fault[]) {
    const underlines = faults.flatMap((fault) => fault.places.flatMap((place, index): Diagnostic[] => {
      if (place.editor !== this.name) return [];
      // A place in the other editor than the fault's own is where the mistake may well be.
      const isMain = index === 0 || place.editor !== fault.places[0].editor;
      const message = isMain ? fault.message : place.label || fault.message;
      const advice = isMain ? [...fault.notes, ...(fault.help ? [fault.help] : [])] : [];
      const renderMessage = () => element("span", "", [message, ...advice].map((line) => element("p", "", prose(line))));
      const action = (fix: Fix): Action => ({ name: fix.place.label, apply: () => this.apply(fix) });
      const extras = index === 0 ? { source: fault.code ?? undefined, actions: fault.fixes.map(action) } : {};
      return [{ ...this.within(place), severity: isMain ? fault.severity : "hint", message, renderMessage, ...extras }];
    }));
    this.judged = this.view.state.doc;
    this.view.dispatch(setDiagnostics(this.view.state, underlines));
  }

  /** Makes a fix, unless the text has changed since it was offered. */
  apply({ place, text }: Fix) {
    if (!this.judged?.eq(this.view.state.doc)) return;
    this.view.dispatch({ changes: { ...this.within(place), insert: text }, scrollIntoView: true });
    this.view.focus();
  }

  lineOf(place: Place): number {
    return this.view.state.doc.lineAt(this.within(place).from).number;
  }

  goTo(place: Place) {
    const { from, to } = this.within(place);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  /** Marks a range that counts bytes of UTF-8, as the tree's spans do. */
  markBytes(start: number, end: number) {
    const bytes = new TextEncoder().encode(this.view.state.doc.toString());
    const inUtf16 = (offset: number) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, offset)).length;
    const [from, to] = [inUtf16(start), inUtf16(end)];
    const marks = from < to ? Decoration.set(chosenText.range(from, to)) : Decoration.none;
    this.view.dispatch({ effects: setMark.of(marks) });
  }

  private within({ from, to }: Place) {
    const { length } = this.view.state.doc;
    return { from: Math.min(from, length), to: Math.min(Math.max(from, to), length) };
  }
}
